#!/usr/bin/env python3
# SPDX-License-Identifier: LGPL-2.1-or-later
"""make-declarations.py GIR: prints types/introspected.d.ts, as the overrides show the functions."""

import sys
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import conveniences
import gir

HEAD = """\
// Made from Gocl-1.0.gir by "make update-typescript". Do not edit.

declare module 'gi://Gocl' {
    import type Gio from 'gi://Gio';
    import type GLib from 'gi://GLib';
    import type GObject from 'gi://GObject';

    export namespace Gocl {"""

TYPES = {
    "filename": "string",
    "gboolean": "boolean",
    "gpointer": "unknown",
    "utf8": "string",
    "GLib.HashTable": "Record<string, string>",
    "GLib.Quark": "number",
    **dict.fromkeys(gir.SIGNED | gir.UNSIGNED | {"gdouble", "gfloat"}, "number"),
}

# What the overrides also take, by the kind of parameter.
INPUTS = {
    "bytes": "Data",
    "dtype": "DtypeLike",
    "file": "Gio.File | string",
    "literal": "string | number | bigint",
    "operand": "Operand",
    "range": "RangeLike",
    "raw": "Data | number[]",
    "type": "ElementType | (string & {})",
    "value": "Argument",
}

# These classes have the typed array that they download as a type parameter.
GENERIC = {"Array", "Buffer", "Image"}

# The overrides give these names to methods with other arguments, which gocl.d.ts declares.
REPLACED = {("Graph", "run"), ("Kernel", "call"), ("Kernel", "prepare"), ("Tensor", "fft")}


def type_of(value: gir.Value, is_input: bool = False) -> str:
    name = TYPES.get(value.type, value.type)
    if is_input:
        name = f"Partial<{name}>" if value.type in STRUCTS else INPUTS.get(value.kind, name)
        name += " | PixelFormatName" if value.type == "PixelFormat" else ""
    if value.kind == "raw":
        name = name if is_input else "Uint8Array"
    elif value.is_list:
        name += "[] | number" if value.takes_one and is_input else "[]"
    return name + (" | null" if value.is_nullable else "")


def result_of(function: gir.Function) -> str:
    types = [type_of(output) for output in function.outputs]
    return f"[{', '.join(types)}]" if len(types) > 1 else "".join(types) or "void"


def comment(text: str) -> Iterator[str]:
    if text:
        yield f"/** {text.replace('*/', '* /')} */"


def declare(function: gir.Function, prefix: str) -> Iterator[str]:
    inputs = function.inputs
    name = "'new'" if function.name == "new" else function.name
    required = [f"{v.name}: {type_of(v, True)}" for v in inputs]
    optional = [v.is_nullable or v.default is not None for v in inputs]
    usual = [text.replace(":", "?:", 1) if all(optional[i:]) else text
             for i, text in enumerate(required)]

    yield from comment(function.doc)
    if function.finish:
        required.append("callback: Gio.AsyncReadyCallback | null")
        yield f"{prefix}{name}({', '.join(usual)}): Promise<{result_of(function.finish)}>;"
        yield f"{prefix}{name}({', '.join(required)}): void;"
    else:
        yield f"{prefix}{name}({', '.join(usual)}): {result_of(function)};"

    # Any number of parameters by position, and the rest by name.
    if any(v.default is not None for v in inputs):
        named = [text.replace(":", "?:", 1) if is_optional else text
                 for text, is_optional in zip(required, optional)]
        finish = function.finish
        result = f"Promise<{result_of(finish)}>" if finish else result_of(function)
        for i in range(len(inputs)):
            rest = f"named: {{{', '.join(named[i:])}}}"
            yield f"{prefix}{name}({', '.join([*required[:i], rest])}): {result};"


def declare_operations() -> Iterator[tuple[str, str]]:
    """The static function and the method for each element-wise operation of tensors."""
    members = NAMESPACE.findall("enumeration[@name='TensorOp']/member")
    names = [member.attrib["name"] for member in members]
    for member, name in zip(members, names):
        # In the enum, those of two operands start at "add", and those of three at "clip".
        arity = 1 + sum(names.index(name) >= names.index(first) for first in ("add", "clip"))
        operands = [f"{letter}: Operand" for letter in "abc"[:arity]]
        aliases = [alias for alias, full in conveniences.TENSOR_ALIASES.items() if full == name]
        for each in (name, *aliases):
            for doc in comment(gir.summary(member)):
                yield doc, doc
            yield (f"static {each}({', '.join(operands)}): Tensor;",
                   f"{each}({', '.join(operands[1:])}): Tensor;")


def block(head: str, lines: list[str]) -> list[str]:
    return [f"{head} {{", *(f"    {line}" for line in lines), "}"]


def declare_class(element: Element) -> Iterator[str]:
    """Instances get an interface, to which gocl.d.ts adds members and overloads."""
    name = element.attrib["name"]
    statics = [f"constructor(properties?: Partial<{name}>);"]
    members: list[str] = []
    properties: list[str] = []
    for child in gir.visible(element, "property", *(["field"] if name in STRUCTS else [])):
        value = gir.value(child)
        is_fixed = child.get("writable") != "1" or child.get("construct-only") == "1"
        properties.append(value.name.replace("-", "_"))
        members += comment(gir.summary(child))
        members.append(f"{'readonly ' * is_fixed}{properties[-1]}: {type_of(value)};")
    for function in gir.functions(element):
        if not function.is_method:
            statics += declare(function, "static ")
        # A property hides the method of the same name.
        elif function.name not in properties and (name, function.name) not in REPLACED:
            members += declare(function, "")

    for static, method in declare_operations() if name == "Tensor" else []:
        statics.append(static)
        members.append(method)

    parent = element.get("parent")
    yield from comment(gir.summary(element))
    head = name + "<T extends TypedArray = TypedArray>" * (name in GENERIC)
    yield from block(f"class {head}", statics)
    yield from block(f"interface {head}" + (f" extends {parent}" if parent else ""), members)


def declare_enum(element: Element) -> Iterator[str]:
    name = element.attrib["name"]
    members = [(m.attrib["name"].upper(), m.get("value")) for m in element.findall("member")]
    yield from comment(gir.summary(element))
    if element.get("error-domain"):
        yield from block(f"class {name}", [
            "constructor(properties: {code: number, message: string});",
            *(f"static readonly {member}: {number};" for member, number in members)])
        yield f"interface {name} extends GLib.Error {{}}"
    else:
        yield from block(f"enum {name}", [f"{member} = {number}," for member, number in members])
        if functions := gir.functions(element):
            yield from block(f"namespace {name}",
                             [line for each in functions for line in declare(each, "function ")])


def declare_all() -> Iterator[str]:
    for element in gir.visible(NAMESPACE, "class", "record"):
        yield from declare_class(element)
    for element in gir.visible(NAMESPACE, "enumeration", "bitfield"):
        yield from declare_enum(element)
    for element in gir.visible(NAMESPACE, "callback"):
        callback = gir.function(element)
        inputs = ", ".join(f"{value.name}: {type_of(value)}" for value in callback.inputs)
        yield from comment(callback.doc)
        yield f"type {callback.name} = ({inputs}) => {result_of(callback)};"
    for element in gir.visible(NAMESPACE, "constant"):
        yield f"const {element.get('name')}: {type_of(gir.value(element))};"
    for function in gir.functions(NAMESPACE):
        yield from declare(function, "function ")


NAMESPACE = gir.load(sys.argv[1])
STRUCTS = gir.structs(NAMESPACE)
print(HEAD, *(" " * 8 + line for line in declare_all()), "    }\n}", sep="\n")
