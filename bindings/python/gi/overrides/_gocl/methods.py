# SPDX-License-Identifier: LGPL-2.1-or-later

"""Adapts every introspected method by its signature, so that none needs an override of its own."""

from __future__ import annotations

import os
import re
from typing import Any, Callable

from gi import _gi
from gi.repository import Gio

from . import data, futures, sizes, values

Converter = Callable[[Any], Any]

_TAGS = {_gi.TypeTag.FILENAME: "filename", _gi.TypeTag.GHASH: "GLib.HashTable",
         _gi.TypeTag.UINT8: "guint8", _gi.TypeTag.UTF8: "utf8"}

# These have no callback, but leave work to the thread-default main context: the upload of a
# texture, or the signals of the monitor or the devices that they make.
_CONTEXT_USERS = re.compile(r"Context\.get_device_by_index|DevicePool\.new_for_all_sync"
                            r"|ProgramMonitor\.new|Queue\.(release_gl_objects|wrap_sync)"
                            r"|Resources\.\w+(?<!_async)(?<!_finish)")

# Until one of these has ended, even if it was cancelled, its object refuses the next.
_EXCLUSIVE = frozenset(["DevicePool.run"])


def _ask(info: Any, *names: str) -> Any:
    """Calls whichever of these getters info has: PyGObject 3.52 renamed some."""
    return next(getattr(info, name) for name in names if hasattr(info, name))()


def _get_name(type_info: Any) -> str | None:
    if type_info.get_tag() == _gi.TypeTag.INTERFACE:
        return f"{type_info.get_interface().get_namespace()}.{type_info.get_interface().get_name()}"
    return _TAGS.get(type_info.get_tag())


def _to_text(value: Any) -> Any:
    """C would take text, also that in a list or a table, to end at a NUL."""
    if isinstance(value, str):
        if "\0" in value:
            at = value.index("\0")
            raise ValueError(f"The text has a NUL character after {value[max(at - 30, 0):at]!r}")
    elif isinstance(value, (list, tuple, dict)):
        for item in value.items() if isinstance(value, dict) else value:
            _to_text(item)
    return value


def _to_path(value: Any) -> Any:
    return _to_text(os.fspath(value) if isinstance(value, os.PathLike) else value)


def _to_byte_array(value: Any) -> Any:
    """PyGObject would take each element of an array for one byte."""
    if value is None or isinstance(value, (bytes, list, tuple)):
        return value
    return data.view_object(value).tobytes()


def _to_file(value: Any) -> Any:
    place = _to_path(value)
    if not isinstance(place, str):
        return place
    is_uri = place.startswith(("resource://", "file://"))
    return Gio.File.new_for_uri(place) if is_uri else Gio.File.new_for_path(place)


def _to_type_name(dtype: Any) -> Any:
    """C names what it cannot hold, such as a complex number, whose parts are of a known type."""
    if dtype is None or isinstance(dtype, str):
        return _to_text(dtype)
    name = data.get_type_name(dtype)
    is_scalar = name is not None and data.get_item_size(name) == data.get_item_size(dtype)
    return name if is_scalar else getattr(dtype, "__name__", str(dtype))


# By a parameter's type.
_CONVERTERS: dict[str, Converter] = {
    "Gio.File": _to_file,
    "GLib.Bytes": lambda value: None if value is None else data.snapshot(value),
    "GLib.HashTable": _to_text,
    "GObject.Value": values.pack,
    "GObject.Value[]": values.pack_all,
    "Gocl.Range": sizes.to_range,
    "filename": _to_path,
    "filename[]": _to_text,
    "guint8[]": _to_byte_array,
    "type name": _to_type_name,
    "utf8": _to_text,
    "utf8[]": _to_text,
}


def _list_parameters(function: Any) -> dict[str, str]:
    """The type of each parameter that Python passes, by name and in order."""
    parameters, lengths = {}, []
    arguments = function.get_arguments()
    for argument in arguments:
        type_info = _ask(argument, "get_type_info", "get_type")
        name = _get_name(type_info) or ""
        if type_info.get_tag() == _gi.TypeTag.ARRAY:
            name = f"{_get_name(type_info.get_param_type(0))}[]"
            lengths.append(_ask(type_info, "get_array_length_index", "get_array_length"))
        elif name == "utf8" and argument.get_name() in ("type", "result_type"):
            name = "type name"
        if argument.get_direction() != _gi.Direction.OUT:
            parameters[argument.get_name()] = name
    for index in lengths:
        if index >= 0:
            parameters.pop(arguments[index].get_name(), None)
    return parameters


def _with_converters(method: Any, converters: list[tuple[int, str, Converter]]) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        converted = list(arguments)
        for index, name, convert in converters:
            if index < len(converted):
                converted[index] = convert(converted[index])
            elif name in named:
                named[name] = convert(named[name])
        return method(*converted, **named)
    return call


def _with_collection(method: Any) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        finally:
            data.collect_loans()
    return call


def _with_loop(method: Any) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        loop = futures.get_loop(is_needed=False)
        if loop is None:
            return method(*arguments, **named)
        return futures.call_for(loop, lambda: method(*arguments, **named))
    return call


def _with_future(method: Any, finish: Any, position: int, lingers: bool) -> Any:
    """With no callback, under asyncio, the call gives a future. Its cancellable is at position."""
    # A write or a launch that nobody waits for is of use, but a result that nobody gets is not.
    has_result = finish.get_return_type().get_tag() != _gi.TypeTag.BOOLEAN

    def call(*arguments: Any, **named: Any) -> Any:
        has_callback = len(arguments) > position + 1 or "callback" in named
        loop = None if has_callback else futures.get_loop(is_needed=has_result)
        if loop is None:
            return method(*arguments, **named)

        cancellable = named.pop("cancellable", None)
        if len(arguments) > position:
            arguments, cancellable = arguments[:position], arguments[position]
        source = arguments[:1] if finish.is_method() else ()
        return futures.start(
            loop, lambda own, ready: method(*arguments, cancellable=own, callback=ready, **named),
            lambda result: finish(*source, result), cancellable, lingers)
    return call


def _adapt(cls: Any, function: Any, functions: dict[str, Any]) -> None:
    name = function.get_name()
    method = original = getattr(cls, name)
    parameters = _list_parameters(function)
    first = 1 if function.is_method() else 0

    table = dict(_CONVERTERS)
    if name.endswith("_over_bytes"):
        table["GLib.Bytes"] = data.lend_writable
    elif name.startswith(("write", "unmap")):  # Only these tell when they have read their data.
        table["GLib.Bytes"] = data.lend
    if "names" in parameters:
        table["GObject.Value[]"] = values.pack_operands
    converters = [(index, parameter, table[kind])
                  for index, (parameter, kind) in enumerate(parameters.items(), first)
                  if kind in table]
    if converters:
        method = _with_converters(method, converters)
    finish_name = name.removesuffix("_async") + "_finish"
    if finish_name in functions and "cancellable" in parameters:
        method = _with_future(method, getattr(cls, finish_name),
                              first + list(parameters).index("cancellable"),
                              lingers=f"{cls.__name__}.{name}" in _EXCLUSIVE)
    elif name.endswith("_sync"):
        method = _with_collection(method)
    if _CONTEXT_USERS.fullmatch(f"{cls.__name__}.{name}"):
        method = _with_loop(method)

    if method is not original:
        method.__name__ = method.__qualname__ = name
        method.__doc__ = f"{name}({', '.join(parameters)})"
        method.__wrapped__ = original
        setattr(cls, name, staticmethod(method) if isinstance(cls, type) and not first else method)


def adapt(module: Any) -> None:
    """Adapts the classes and functions of an introspection module in place."""
    infos = _gi.Repository.get_default().get_infos("Gocl")
    functions = {info.get_name(): info for info in infos if isinstance(info, _gi.FunctionInfo)}
    for function in functions.values():
        _adapt(module, function, functions)

    for info in infos:
        if isinstance(info, (_gi.ObjectInfo, _gi.StructInfo)) and info.get_methods():
            cls = getattr(module, info.get_name())
            functions = {method.get_name(): method for method in info.get_methods()}
            for function in functions.values():
                _adapt(cls, function, functions)
            if "close" in functions:
                cls.__enter__ = lambda self: self
                cls.__exit__ = lambda self, *_error: self.close()
