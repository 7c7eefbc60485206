#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""Prints what a GIR file promises to scripts, one fact a line: describe-gir.py FILE

The facts are chosen so that a compatible change only adds lines. For example, that a parameter
accepts null is a fact of its own, and so is each use that a property allows.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import gir

CALLABLES = ("callback", "constructor", "function", "method", "signal")
VERSION_CONSTANTS = ("MINOR_VERSION", "MICRO_VERSION")


def type_of(element: Element) -> str:
    inner = ",".join(type_of(child) for child in element if child.tag in ("type", "array"))
    if element.tag == "type":
        return element.get("name", "") + (f"<{inner}>" if inner else "")
    if element.tag == "array":
        return f"{element.get('name', '')}[{inner}]"
    return inner


def describe_value(element: Element) -> str:
    transfer = element.get("transfer-ownership", "none")
    words = [element.get("direction"), transfer != "none" and transfer, element.get("scope"),
             type_of(element), element.get("name")]
    return " ".join(word for word in words if word)


def describe_callable(path: str, element: Element) -> Iterator[str]:
    parameters = element.findall("parameters/parameter")
    result = " ".join(map(describe_value, element.findall("return-value")))
    throws = " throws" if element.get("throws") == "1" else ""
    yield f"{path} {element.tag}({', '.join(map(describe_value, parameters))}): {result}{throws}"
    for parameter in parameters:
        if parameter.get("nullable") == "1" and parameter.get("direction") != "out":
            yield f"{path} accepts null as {parameter.get('name')}"


def describe_property(path: str, element: Element) -> Iterator[str]:
    yield f"{path} is a {type_of(element)}"
    if element.get("readable") != "0":
        yield f"{path} can be read"
    if element.get("writable") == "1":
        yield f"{path} can be set at first"
        if element.get("construct-only") != "1":
            yield f"{path} can be set later"


def describe(scope: str, parent: Element) -> Iterator[str]:
    for element in gir.visible(parent, *{child.tag for child in parent}):
        name = element.get("shadows") or element.get("name", "")
        path = f"{scope}.{name}"
        if element.tag in CALLABLES:
            yield from describe_callable(path, element)
        elif element.tag in ("field", "property"):
            yield from describe_property(f"{path} {element.tag}", element)
        elif element.tag in ("constant", "member") and name not in VERSION_CONSTANTS:
            yield f"{path} = {element.get('value')}"
        elif element.tag == "implements":
            yield f"{scope} implements {name}"
        elif element.tag in ("bitfield", "class", "enumeration", "interface", "record"):
            detail = element.get("parent") or element.get("error-domain") or ""
            yield f"{path} {element.tag} {detail}".rstrip()
            yield from describe(path, element)


if __name__ == "__main__":
    print(*sorted(describe("Gocl", gir.load(sys.argv[1]))), sep="\n")
