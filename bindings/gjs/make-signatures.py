#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""make-signatures.py GIR: prints the tables from which the overrides wrap the API."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

import conveniences
import gir

Row = dict[str, object]


def describe(value: gir.Value) -> Row:
    bits = re.fullmatch(r"gu?int(\d*)", value.type)
    return {
        "name": value.name,
        "kind": KINDS.get(value.type, value.kind) if value.kind == "instance" else value.kind,
        "type": value.type if "." in value.type or value.type.islower() else f"Gocl.{value.type}",
        "isList": value.is_list and value.kind != "raw",
        "isNullable": value.is_nullable,
        **({"bits": int(bits[1] or 32)} if bits else {}),
        **({"default": value.default} if value.default is not None else {}),
        **({"takesOne": True} if value.takes_one else {}),
    }


def signatures(parent: Element, owner: str) -> Iterator[Row]:
    for function in gir.functions(parent):
        yield {
            "owner": owner,
            "name": function.name,
            "isMethod": function.is_method,
            "parameters": [describe(value) for value in function.inputs],
            "finish": function.finish and function.finish.name,
            "allocates": any(output.is_owned for output in function.outputs),
        }


def writable(owner: Element) -> Iterator[Row]:
    """The properties of a class, or the fields of a struct, that a script can set."""
    for member in gir.visible(owner, "property" if owner.tag == "class" else "field"):
        if member.get("writable") == "1":
            yield {"owner": owner.attrib["name"], **describe(gir.value(member))}


def print_table(name: str, rows: Iterable[Row]) -> None:
    print(f"var {name} = [", ",\n".join(map(json.dumps, rows)), "];", sep="\n")


def names(*tags: str) -> list[str]:
    return [element.attrib["name"] for element in gir.visible(NAMESPACE, *tags)]


NAMESPACE = gir.load(sys.argv[1])
OWNERS = gir.visible(NAMESPACE, "class", "record", "enumeration")
KINDS = {
    **dict.fromkeys(gir.structs(NAMESPACE), "struct"),
    **dict.fromkeys(names("enumeration", "bitfield"), "enum"),
    **dict.fromkeys(names("callback"), "callback"),
}

print("// Made by make-signatures.py.")
print_table("SIGNATURES", [*signatures(NAMESPACE, ""),
                           *(row for o in OWNERS for row in signatures(o, o.attrib["name"]))])
print_table("PROPERTIES", (row for owner in OWNERS for row in writable(owner)))
print_table("TENSOR_ALIASES", ({"alias": alias, "name": name}
                               for alias, name in conveniences.TENSOR_ALIASES.items()))
