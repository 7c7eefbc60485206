"""Checks that the manual's table of operations is the library's. With --update, rewrites it."""

import re
import sys
from pathlib import Path

from support import tap

Gocl = tap.import_gocl()

PAGE = Path(__file__).parent.parent / "docs/reference/pictures.md"
HEADER = "| Operation | Does | Parameters |\n|---|---|---|\n"
TABLE = re.compile(re.escape(HEADER) + r"(?:\|.*\n)*")


def make_row(name: str) -> str:
    def shorten(line: str) -> str:
        line = re.sub(r"\(gray8, .*\)", "(a [format](#formats))", line)
        line = line.replace("(a number from ", "(")
        return re.sub(r"^ *(\w+): (.)", lambda match: f"`{match[1]}`: {match[2].lower()}", line)

    parameters = map(shorten, Gocl.Picture.operation_describe(name).splitlines()[1:])
    summary = Gocl.Picture.operation_get_summary(name)
    return f"| `{name}` | {summary} | {'<br>'.join(parameters)} |\n"


def make_table() -> str:
    return HEADER + "".join(map(make_row, Gocl.Picture.list_operations()))


def test_the_manual_lists_each_operation_as_the_library_does() -> None:
    tap.equal(TABLE.search(PAGE.read_text())[0].splitlines(), make_table().splitlines())


if "--update" in sys.argv:
    PAGE.write_text(TABLE.sub(make_table(), PAGE.read_text()))
else:
    tap.main(globals())
