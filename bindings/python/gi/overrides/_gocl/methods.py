# SPDX-License-Identifier: LGPL-2.1-or-later

"""Adapts every introspected function by its signature, so that few need an override."""

from __future__ import annotations

import functools
import re
from typing import Any

from gi import _gi

from . import (converters, data, interrupts, main_context, operations, properties, sizes,
               tensor_values, values)
from .converters import Converter
from .introspected import Gocl
from .operations import with_priority

_Tag = _gi.TypeTag
_INTEGERS = "INT8 UINT8 INT16 UINT16 INT32 UINT32 INT64 UINT64".split()
_TAG_NAMES = {**{getattr(_Tag, name): "integer" for name in _INTEGERS}, _Tag.BOOLEAN: "boolean",
              _Tag.FLOAT: "real", _Tag.DOUBLE: "real", _Tag.FILENAME: "filename",
              _Tag.GHASH: "table", _Tag.GLIST: "object[]", _Tag.UTF8: "text"}

# These functions have no callback, but leave work to the thread-default main context: the upload
# of a texture, progress reports, or the signals of the monitor or the devices that they return.
_USES_MAIN_CONTEXT = re.compile(r"Context\.get_device_by_index|DevicePool\.new_for_all_sync"
                                r"|ProgramMonitor\.new|Queue\.(release_gl_objects|wrap_sync)"
                                r"|Event\.watch_progress|Resources\.\w+(?<!_async)(?<!_finish)")
_BLOCKS = re.compile(r".*_sync|Resources\.(new|get_(cached_)?kernel(_from_source|_source)?)")

# The object refuses another call until this one has ended, even if this one was cancelled.
_EXCLUSIVE = frozenset(["DevicePool.run"])

# A function that returns one of these issues a command, and so takes priority=. It also takes
# cancellable= if its class has with_cancellable().
_COMMAND_RESULTS = frozenset(["Gocl.Array", "Gocl.Event"])

# For each kind of parameter: the class whose instances need no conversion, and the converter.
_CONVERTERS: dict[str, tuple[Any, Converter]] = {
    "boolean": (bool, converters.to_boolean),
    "byte[]": (bytes, converters.to_byte_array),
    "filename": (None, converters.to_path),
    "filename[]": (type(None), converters.to_paths),
    "Gio.File": (None, converters.to_file),
    "GLib.Bytes": (type(None), lambda value, _what: data.snapshot(value)),
    "GObject.Value": (float, lambda value, _what: values.pack(value)),
    "GObject.Value[]": (None, values.pack_all),
    "Gocl.Dtype": (Gocl.Dtype, tensor_values.to_dtype),
    "Gocl.PixelFormat": (Gocl.PixelFormat, converters.to_pixel_format),
    "Gocl.Range": (Gocl.Range, lambda value, _what: sizes.to_range(value)),
    "integer": (int, converters.to_integer),
    "integer[]": (type(None), converters.to_integers),
    "lent bytes": (None, lambda value, _what: data.lend(value)),
    "number type": (None, converters.to_number_type),
    "numbers": (None, values.pack_numbers),
    "object[]": (type(None), converters.to_objects),
    "operands": (None, values.pack_operands),
    "real": (float, converters.to_real),
    "scalar type": (type(None), converters.to_scalar_type),
    "table": (type(None), converters.to_text),
    "term": (float, tensor_values.pack_term),
    "terms": (None, tensor_values.pack_terms),
    "text": (type(None), converters.to_text),
    "text[]": (type(None), converters.to_texts),
    "writable bytes": (None, lambda value, _what: data.lend_writable(value)),
}

# The position and name of a parameter, its entry in _CONVERTERS, and what errors call it.
_Conversion = tuple[int, str, Any, Converter, str]


def _call_getter(info: Any, *names: str) -> Any:
    """Calls whichever of these getters info has: PyGObject 3.52 renamed some."""
    return next(getattr(info, name) for name in names if hasattr(info, name))()


def _get_kind(type_info: Any) -> str:
    """A key of _CONVERTERS, or the qualified name of a class."""
    tag = type_info.get_tag()
    if tag == _Tag.INTERFACE:
        interface = type_info.get_interface()
        if isinstance(interface, _gi.CallbackInfo):
            return "callback"
        return f"{interface.get_namespace()}.{interface.get_name()}"
    if tag != _Tag.ARRAY:
        return _TAG_NAMES.get(tag, "")
    item = type_info.get_param_type(0)
    kind = "byte[]" if item.get_tag() == _Tag.UINT8 else f"{_get_kind(item)}[]"
    return kind if kind in _CONVERTERS else "object[]"


def list_parameters(function: Any) -> dict[str, str]:
    """The kind of each parameter that Python passes, by name and in order."""
    parameters, lengths = {}, []
    arguments = function.get_arguments()
    for argument in arguments:
        type_info = _call_getter(argument, "get_type_info", "get_type")
        if type_info.get_tag() == _Tag.ARRAY:
            lengths.append(_call_getter(type_info, "get_array_length_index", "get_array_length"))
        if argument.get_direction() != _gi.Direction.OUT:
            parameters[argument.get_name()] = _get_kind(type_info)
    for index in lengths:
        if index >= 0:
            parameters.pop(arguments[index].get_name(), None)
    return parameters


def _refine_kind(title: str, parameter: str, kind: str) -> str:
    """Tells apart the uses of a type that need different conversions."""
    owner, _, name = title.partition(".")
    if kind == "text" and parameter in ("type", "result_type"):
        return "number type" if owner in ("Value", "DataType") else "scalar type"
    if kind == "GLib.Bytes" and name.endswith("_over_bytes"):
        return "writable bytes"
    # Only these functions report when they have finished reading their data.
    if kind == "GLib.Bytes" and name.startswith(("write", "unmap")):
        return "lent bytes"
    if owner in ("Tensor", "TensorGraph") and kind.startswith("GObject.Value"):
        return "terms" if kind.endswith("[]") else "term"
    if title == "Value.new_vector" and kind == "GObject.Value[]":
        return "numbers"
    return "operands" if kind == "GObject.Value[]" and owner == "Array" else kind


@functools.lru_cache(maxsize=None)
def _find_converter(kind: str) -> tuple[Any, Converter] | None:
    if kind in _CONVERTERS or not kind.startswith("Gocl."):
        return _CONVERTERS.get(kind)
    cls = getattr(Gocl, kind.removeprefix("Gocl."))
    is_enum = isinstance(cls, type) and issubclass(cls, int)
    return (cls, functools.partial(converters.to_enum, cls)) if is_enum else None


def _convert(conversions: list[_Conversion], arguments: Any, named: dict[str, Any]) -> Any:
    converted, count = list(arguments), len(arguments)
    for index, name, exact, convert, what in conversions:
        if index < count:
            if type(arguments[index]) is not exact:
                converted[index] = convert(arguments[index], what)
        elif name in named and type(named[name]) is not exact:
            named[name] = convert(named[name], what)
    return converted


def _wrap_plain(method: Any, conversions: list[_Conversion], options: list[str]) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        if named:
            if "priority" in named and "priority" in options:
                return with_priority(named.pop("priority"), call, *arguments, **named)
            if "cancellable" in options and (given := named.pop("cancellable", None)) is not None:
                arguments = (arguments[0].with_cancellable(given), *arguments[1:])
        return method(*_convert(conversions, arguments, named), **named)
    return call


def _wrap_blocking(method: Any, conversions: list[_Conversion]) -> Any:
    def call(*given: Any, **named: Any) -> Any:
        if "priority" in named:
            return with_priority(named.pop("priority"), call, *given, **named)
        try:
            arguments = _convert(conversions, given, named) if conversions else given
            return interrupts.call_blocking(
                functools.partial(method, **named) if named else method, *arguments)
        finally:
            arguments = ()  # A converted argument may be what keeps a loan in use.
            named.clear()
            data.collect_loans()
    return call


def _wrap_asynchronous(method: Any, conversions: list[_Conversion], finish: Any, position: int,
                       is_exclusive: bool) -> Any:
    """Under asyncio, a call without a callback returns a future. position is its cancellable's."""
    # A write or a launch is useful even if nothing waits for it. A result that is dropped is not.
    has_result = finish.get_return_type().get_tag() != _Tag.BOOLEAN
    is_method = finish.is_method()

    def call(*given: Any, **named: Any) -> Any:
        if "priority" in named:
            return with_priority(named.pop("priority"), call, *given, **named)
        loop = None
        if len(given) <= position + 1 and "callback" not in named:
            loop = operations.require_loop() if has_result else main_context.get_running_loop()
        arguments = _convert(conversions, given, named)
        if loop is None:
            return method(*arguments, **named)

        if len(arguments) > position and "cancellable" in named:
            raise TypeError(f"{call.__name__}() got 'cancellable' twice")
        cancellable = (arguments.pop() if len(arguments) > position
                       else named.pop("cancellable", None))
        if cancellable is not None:
            operations.check_cancellable(cancellable)
        end = functools.partial(finish, arguments[0]) if is_method and arguments else finish
        return operations.import_futures().start(
            loop, method, arguments, named if named or len(arguments) < position else None, end,
            cancellable, is_exclusive)
    return call


def _wrap_for_loop(method: Any) -> Any:
    def call(*arguments: Any, **named: Any) -> Any:
        return main_context.call_in(main_context.get_running_loop(), method, *arguments, **named)
    return call


def _adapt_function(owner: Any, function: Any, siblings: dict[str, Any]) -> None:
    name = function.get_name()
    title = f"{owner.__name__.rpartition('.')[2]}.{name}"
    method = original = getattr(owner, name)
    parameters = list_parameters(function)
    first = 1 if function.is_method() else 0

    conversions: list[_Conversion] = []
    for index, (parameter, kind) in enumerate(parameters.items(), first):
        found = _find_converter(_refine_kind(title, parameter, kind))
        if found is not None:
            conversions.append((index, parameter, *found, f"'{parameter}' of {title}()"))

    finish_name = name.removesuffix("_async") + "_finish"
    is_asynchronous = "callback" in parameters and "cancellable" in parameters
    if is_asynchronous and finish_name not in siblings:
        finish_name = name.removesuffix("_full") + "_finish"
    if is_asynchronous and finish_name in siblings:
        method = _wrap_asynchronous(method, conversions, getattr(owner, finish_name),
                                    first + list(parameters).index("cancellable"),
                                    title in _EXCLUSIVE)
    elif _BLOCKS.fullmatch(title):
        method = _wrap_blocking(method, conversions)
    else:
        options = []
        if _get_kind(function.get_return_type()) in _COMMAND_RESULTS:
            options.append("priority")
            if first and "with_cancellable" in siblings and "cancellable" not in parameters:
                options.append("cancellable")
        if conversions or options:
            method = _wrap_plain(method, conversions, options)
    if _USES_MAIN_CONTEXT.fullmatch(title):
        method = _wrap_for_loop(method)

    if method is not original:
        method.__name__ = method.__qualname__ = name
        method.__doc__ = f"{name}({', '.join(parameters)})"
        method.__wrapped__ = original
        is_static = isinstance(owner, type) and not first
        setattr(owner, name, staticmethod(method) if is_static else method)


def _adapt_fields(cls: Any, info: Any) -> None:
    """Lets a plain struct take its fields as keywords, and refuses unknown or unfit ones."""
    fields = {field.get_name(): _get_kind(_call_getter(field, "get_type_info", "get_type"))
              for field in info.get_fields()}

    def explain(name: str) -> str:
        return f"A {cls.__name__} has no field '{name}', only {', '.join(fields)}"

    def set_field(self: Any, name: str, value: Any) -> None:
        if name not in fields:
            raise AttributeError(explain(name))
        found = _find_converter(fields[name])
        super(cls, self).__setattr__(
            name, value if found is None else found[1](value, f"{cls.__name__}.{name}"))

    def initialize(self: Any, **named: Any) -> None:
        super(cls, self).__init__()
        for name, value in named.items():
            if name not in fields:
                raise TypeError(explain(name))
            set_field(self, name, value)

    cls.__setattr__, cls.__init__ = set_field, initialize


def _adapt_class(info: Any) -> None:
    cls = getattr(Gocl, info.get_name())
    functions = {method.get_name(): method for method in info.get_methods()}
    for function in functions.values():
        _adapt_function(cls, function, functions)
    if "close" in functions:
        cls.__enter__ = lambda self: self
        cls.__exit__ = lambda self, *_error: self.close()
    if isinstance(info, _gi.ObjectInfo):
        properties.adapt(cls, info)
    else:
        # PyGObject frees the struct when its wrapper goes, so these would free it twice.
        for name in {"free", "unref"} & set(functions):
            setattr(cls, name, lambda self: None)
        if info.get_fields():
            _adapt_fields(cls, info)


def adapt() -> None:
    """Adapts the classes and functions of the introspection module in place."""
    infos = _gi.Repository.get_default().get_infos("Gocl")
    functions = {info.get_name(): info for info in infos if isinstance(info, _gi.FunctionInfo)}
    for function in functions.values():
        _adapt_function(Gocl, function, functions)
    for info in infos:
        if isinstance(info, (_gi.ObjectInfo, _gi.StructInfo)) and info.get_methods():
            _adapt_class(info)
