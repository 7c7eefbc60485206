#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""make-signatures.py GIR: prints the table by which overrides/_Gocl/calls.js wraps functions."""

import json
import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import gir

KINDS = {
    "GLib.Bytes": "bytes",
    "GObject.Value": "value",
    "Gio.File": "file",
    "Range": "range",
    **dict.fromkeys(gir.SIGNED, "signed"),
    **dict.fromkeys(gir.UNSIGNED, "unsigned"),
}


def describe(value: gir.Value) -> dict[str, object]:
    is_raw = value.is_list and value.type == "guint8"
    return {
        "name": value.name,
        "kind": "raw" if is_raw else KINDS.get(value.type, "other"),
        "isList": value.is_list and not is_raw,
        "isNullable": value.is_nullable,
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
    namespace = gir.load(sys.argv[1])
    table = list(signatures(namespace, ""))
    for owner in gir.visible(namespace, "class", "record"):
        table += signatures(owner, owner.attrib["name"])
    print("// Made by make-signatures.py.\nvar SIGNATURES = [")
    print(",\n".join(json.dumps(signature) for signature in table))
    print("];")


if __name__ == "__main__":
    main()
