#!/usr/bin/env python3
"""Prints the lists of files in Makefile.am, so that the Meson build needs none of its own.

    build-aux/read-lists.py [CONDITIONAL...]
    build-aux/read-lists.py --version

The Automake conditionals that are named are true, and all others false. Each line of the output is
a variable's name, a tab and its words. It adds files_read, and from configure.ac
checked_functions and library_version.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

TOP = Path(__file__).resolve().parent.parent
CONFIGURE = (TOP / "configure.ac").read_text(encoding="utf-8")
ASSIGNMENT = re.compile(r"(\w+) *(\+?)=(.*)")
REFERENCE = re.compile(r"\$\((\w+)\)")


def read_lines(name: str, conditionals: set[str]) -> Iterator[str]:
    """Gives the lines of a makefile and its includes, without those of false conditionals."""
    yield f"files_read += {name}"
    branches: list[bool] = []
    for line in (TOP / name).read_text(encoding="utf-8").replace("\\\n", " ").splitlines():
        keyword, _, argument = line.partition(" ")
        if keyword == "if":
            branches.append((argument.lstrip("!") in conditionals) != argument.startswith("!"))
        elif keyword == "else":
            branches[-1] = not branches[-1]
        elif keyword == "endif":
            branches.pop()
        elif all(branches) and keyword == "include":
            yield from read_lines(argument, conditionals)
        elif all(branches):
            yield line


def expand(text: str, variables: dict[str, str]) -> str:
    return REFERENCE.sub(lambda name: expand(variables.get(name[1], ""), variables), text)


def find_in_configure(pattern: str) -> list[str]:
    return re.findall(pattern, CONFIGURE)


def find_library_version() -> str:
    """Gives the suffix that libtool makes of current:revision:age."""
    current, revision, age = find_in_configure(r"GOCL_LT_VERSION\], \[(.*?)\]")[0].split(":")
    return f"{int(current) - int(age)}.{age}.{revision}"


def print_lists(conditionals: set[str]) -> None:
    variables: dict[str, str] = {}
    for line in read_lines("Makefile.am", conditionals):
        if assignment := ASSIGNMENT.match(line):
            name, appends, value = assignment.groups()
            variables[name] = f"{variables.get(name, '')} {value}" if appends else value
    variables["files_read"] += " configure.ac"
    variables["checked_functions"] = " ".join(find_in_configure(r"AC_CHECK_FUNCS\(\[(.*?)\]"))
    variables["library_version"] = find_library_version()
    for name, value in variables.items():
        print(name, " ".join(expand(value, variables).split()), sep="\t")


if __name__ == "__main__":
    if sys.argv[1:] == ["--version"]:
        print(*find_in_configure(r"m4_define\(\[gocl_\w+\], \[(\d+)\]"), sep=".")
    else:
        print_lists(set(sys.argv[1:]))
