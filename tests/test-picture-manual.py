"""Checks that the manual's table of operations and Python's type stub are the library's.

With --update, rewrites them.
"""

import ast
import re
import sys
from pathlib import Path
from typing import Any

from support import tap

Gocl = tap.import_gocl()

TOP = Path(__file__).parent.parent
PAGE = TOP / "docs/reference/pictures.md"
HEADER = "| Operation | Does | Parameters |\n|---|---|---|\n"
TABLE = re.compile(re.escape(HEADER) + r"(?:\|.*\n)*")
STUB = TOP / "bindings/python/gocl/_picture.pyi"
METHODS = re.compile(r"(?<= writes them\n).*", re.DOTALL)
TYPES = {"gboolean": "bool", "gdouble": "float", "gint": "int", "GoclPicture": "Picture",
         "GoclPixelFormat": "str | int", "GVariant": "ArrayLike"}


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


def name_type(spec: Any, help_line: str) -> str:
    """A member of an enum is an int."""
    if spec.value_type.name in TYPES:
        return TYPES[spec.value_type.name]
    choices = re.split(", | or ", re.search(r"\(([^;)]*)", help_line)[1])
    return "Literal[" + ", ".join(f'"{choice}"' for choice in choices) + "] | int"


def make_method(name: str) -> str:
    # A resize takes either side alone.
    n_required = Gocl.Picture.operation_get_n_required(name) * (name != "resize")
    help_lines = Gocl.Picture.operation_describe(name).splitlines()[1:]
    parameters = [f"{spec.name}: {name_type(spec, help_lines[i])}{' = ...' * (i >= n_required)}"
                  for i, spec in enumerate(Gocl.Picture.operation_dup_parameters(name))]
    return (f"    def {name.replace('-', '_')}({', '.join(['self', *parameters])}) "
            "-> Picture: ...\n")


def make_methods() -> str:
    return "".join(map(make_method, Gocl.Picture.list_operations()))


def test_the_manual_lists_each_operation_as_the_library_does() -> None:
    tap.equal(TABLE.search(PAGE.read_text())[0].splitlines(), make_table().splitlines())


def test_the_stub_declares_each_method() -> None:
    tap.equal(METHODS.search(STUB.read_text())[0].splitlines(), make_methods().splitlines())
    declared = {node.name if isinstance(node, ast.FunctionDef) else node.target.id
                for node in ast.parse(STUB.read_text()).body[-1].body}
    existing = {name for cls in Gocl.Picture.__mro__[:2] for name in vars(cls)
                if not name.startswith("_") and not name.endswith("_finish")}
    tap.equal(declared ^ existing, {"__array__"})


if "--update" in sys.argv:
    PAGE.write_text(TABLE.sub(make_table(), PAGE.read_text()))
    STUB.write_text(METHODS.sub(make_methods(), STUB.read_text(), 1))
else:
    tap.main(globals())
