# SPDX-License-Identifier: LGPL-2.1-or-later
"""Reads Gocl's introspection data, and gives its functions as GJS shows them."""

from __future__ import annotations

from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import conveniences

SIGNED = {"gint", "gint8", "gint16", "gint32", "gint64", "glong", "gssize"}
UNSIGNED = {"guint", "guint8", "guint16", "guint32", "guint64", "gulong", "gsize"}
CONTAINERS = {"GLib.List", "GLib.SList"}

# How overrides/_Gocl/parameters.js checks and converts a parameter of these types.
KINDS = {
    "filename": "text",
    "gboolean": "boolean",
    "gdouble": "number",
    "gfloat": "number",
    "gpointer": "other",
    "utf8": "text",
    "Dtype": "dtype",
    "GLib.HashTable": "table",
    "GLib.Bytes": "bytes",
    "GObject.Value": "value",
    "Gio.File": "file",
    "Range": "range",
    **dict.fromkeys(SIGNED, "signed"),
    **dict.fromkeys(UNSIGNED, "unsigned"),
}


@dataclass
class Value:
    """A parameter, a result, a property or a field."""

    name: str
    type: str  # of the elements, for a list
    is_list: bool
    is_nullable: bool
    is_owned: bool
    is_of_tensor: bool = False
    default: object = None

    @property
    def takes_one(self) -> bool:
        return self.is_of_tensor and self.is_list and self.type in SIGNED

    @property
    def kind(self) -> str:
        if self.is_of_tensor and self.type == "GObject.Value":
            return "operand"
        if self.is_list and self.type == "guint8":
            return "raw"
        if self.type == "utf8" and self.name in ("type", "result_type"):
            return "type"
        if self.type == "utf8" and self.name == "identity":
            return "literal"
        return KINDS.get(self.type, "instance")


@dataclass
class Function:
    name: str
    is_method: bool
    doc: str
    inputs: list[Value]  # without the callback of an asynchronous function
    outputs: list[Value]
    finish: Function | None = None


def load(path: str) -> Element:
    """Gives the namespace element, with plain names for all tags and attributes."""
    root = ElementTree.parse(path).getroot()
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {k.rpartition("}")[2]: v for k, v in reversed(element.attrib.items())}
    return root.findall("namespace")[0]


def visible(parent: Element, *tags: str) -> list[Element]:
    return [
        child for child in parent
        if child.tag in tags and child.get("introspectable") != "0"
        and not {"shadowed-by", "is-gtype-struct-for", "private"} & set(child.attrib)
    ]


def summary(element: Element) -> str:
    """The first paragraph of its documentation, on one line."""
    return " ".join(element.findtext("doc", "").split("\n\n")[0].split())


def value(element: Element) -> Value:
    outer = next(child for child in element if child.tag in ("type", "array"))
    is_list = outer.tag == "array" or outer.get("name") in CONTAINERS
    return Value(element.get("name", ""), (outer[0] if is_list else outer).get("name", ""), is_list,
                 element.get("nullable") == "1", element.get("transfer-ownership") == "full")


def structs(namespace: Element) -> dict[str, list[str]]:
    """The records that a script fills in, with the names of their fields."""
    fields = {record.attrib["name"]: [field.attrib["name"] for field in visible(record, "field")]
              for record in visible(namespace, "record")}
    return {name: names for name, names in fields.items() if names}


def function(element: Element) -> Function:
    parameters = element.findall("parameters/parameter")
    hidden = {array.get("length") for array in element.iter("array")}
    hidden |= {parameter.get(role) for parameter in parameters for role in ("closure", "destroy")}
    shown = [parameter for i, parameter in enumerate(parameters) if str(i) not in hidden]
    outputs = element.findall("return-value") + [p for p in shown if p.get("direction") == "out"]
    return Function(
        element.get("shadows") or element.attrib["name"], element.tag == "method", summary(element),
        [value(p) for p in shown if p.get("direction") != "out"],
        [output for output in map(value, outputs) if output.type != "none"])


def add_conveniences(owner: str, function: Function) -> None:
    inputs = {value.name: value for value in function.inputs}
    if owner in conveniences.TENSOR_CLASSES:
        for value in function.inputs:
            value.is_of_tensor = True
            if value.type == "Dtype" and function.name != "astype":
                value.default = 0
    for name, default in conveniences.DEFAULTS.get(f"{owner}.{function.name}", {}).items():
        inputs[name].default = default


def functions(parent: Element) -> list[Function]:
    found = {f.name: f for f in map(function, visible(parent, "constructor", "function", "method"))}
    for start in found.values():
        add_conveniences(parent.get("name", ""), start)
        if start.inputs and start.inputs[-1].type == "Gio.AsyncReadyCallback":
            start.inputs.pop()
            start.finish = found[start.name.removesuffix("_async") + "_finish"]
    return list(found.values())
