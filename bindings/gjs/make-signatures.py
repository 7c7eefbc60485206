#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""make-signatures.py GIR: prints the table by which overrides/_Gocl/calls.js wraps functions."""

import json
import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import gir

# The types for which a script may pass text.
TEXTS = {"utf8", "filename", "GLib.HashTable", "Gio.File"}


def describe(value: gir.Value) -> dict[str, object]:
    return {
        "name": value.name,
        "kind": value.kind,
        "isList": value.is_list and value.kind != "raw",
        "isNullable": value.is_nullable,
        **({"isText": True} if value.type in TEXTS else {}),
        **({"struct": value.type, "fields": STRUCTS[value.type]} if value.type in STRUCTS else {}),
        **({"enumeration": value.type} if value.type in ENUMS else {}),
        **({"bits": 32} if value.type in ("gint", "gint32", "guint", "guint32") else {}),
    }


def signatures(parent: Element, owner: str) -> Iterator[dict[str, object]]:
    for function in gir.functions(parent):
        allocates = any(output.is_owned for output in function.outputs)
        if function.inputs or function.finish or allocates or function.name.endswith("_sync"):
            yield {
                "owner": owner,
                "name": function.name,
                "isMethod": function.is_method,
                "parameters": [describe(value) for value in function.inputs],
                "finish": function.finish and function.finish.name,
                "allocates": allocates,
            }


def main() -> None:
    table = list(signatures(NAMESPACE, ""))
    for owner in gir.visible(NAMESPACE, "class", "record"):
        table += signatures(owner, owner.attrib["name"])
    print("// Made by make-signatures.py.\nvar SIGNATURES = [")
    print(",\n".join(json.dumps(signature) for signature in table))
    print("];")


NAMESPACE = gir.load(sys.argv[1])
STRUCTS = gir.structs(NAMESPACE)
ENUMS = {element.attrib["name"] for element in gir.visible(NAMESPACE, "enumeration", "bitfield")}
main()
