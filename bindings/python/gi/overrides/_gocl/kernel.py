# SPDX-License-Identifier: LGPL-2.1-or-later

"""Programs, and kernels as callables."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gi.repository import GLib

from . import converters, event, layouts, operations
from .buffer import Buffer
from .introspected import Gocl, override
from .operations import Operation
from .sizes import to_range
from .values import pack, pack_bare

_launch = Gocl.Kernel.set_and_launch.__wrapped__
_set_arguments = Gocl.Kernel.set_arguments.__wrapped__

# The classes whose instances PyGObject puts in a GValue as they are.
_PLAIN = frozenset([int, float, Buffer])
_LAUNCH_OPTIONS = event.OPTIONS | {"sliced"}


def typed(type_name: str, numbers: Any) -> Any:
    """A number or a vector of a stated OpenCL type."""
    return Gocl.Value.new(type_name, numbers)


def local(size: int) -> Any:
    """The value of a local pointer: so many bytes for each work-group."""
    return Gocl.Value.new_local(size)


class _Kernels(Mapping[str, Any]):
    """A program's kernels, as attributes or items. Each look-up makes a new one."""

    def __init__(self, program: Program) -> None:
        self.__program = program

    def __getattribute__(self, name: str) -> Any:
        # A kernel may well be called "get" or "values".
        if name.startswith("_") or name not in self.__program.dup_kernel_names():
            return super().__getattribute__(name)
        return self.__program.get_kernel(name)

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def __getitem__(self, name: str) -> Any:
        try:
            return self.__program.get_kernel(name)
        except GLib.Error as error:
            raise KeyError(error.message) from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.__program.dup_kernel_names())

    def __len__(self) -> int:
        return len(self.__program.dup_kernel_names())

    def __dir__(self) -> list[str]:
        return list(self)


@override
class Program(Gocl.Program):
    @property
    def kernels(self) -> _Kernels:
        return _Kernels(self)


@override
class Kernel(Gocl.Kernel):
    # Gocl's threads never hold a kernel, so it may have attributes.
    @functools.cached_property
    def _names(self) -> list[str | None]:
        return [self.get_argument_name(index) for index in range(self.get_num_arguments())]

    def set_arguments(self, values: Sequence[Any] | None = None) -> Any:
        """Sets all arguments, to the values that a call of the kernel takes."""
        if type(values) is list and _PLAIN.issuperset(map(type, values)):
            try:
                return _set_arguments(self, values)
            except OverflowError:
                pass
        return super().set_arguments(values)

    def dtype(self, argument: str | int) -> Any:
        """The NumPy dtype of an argument or, for a pointer, of what it points to."""
        index = (self.find_argument(argument) if isinstance(argument, str)
                 else converters.to_integer(argument, "The argument"))
        if not 0 <= index < self.get_num_arguments():
            raise IndexError(f"Kernel '{self.get_name()}' has no argument {index}")
        data_type = self.get_argument_data_type(index)
        if data_type is None:
            raise TypeError(f"{self._describe(index)}: it has no layout that Gocl knows")
        return layouts.to_numpy(data_type)

    def _describe(self, index: int) -> str:
        return (f"Kernel '{self.get_name()}', argument {index} "
                f"({self.dup_argument_declaration(index)})")

    def _take_options(self, names: frozenset[str], count: int,
                      named: dict[str, Any]) -> dict[str, Any]:
        """Removes the options from named. The name of an argument after count others is none."""
        return {name: named.pop(name) for name in names.intersection(named)
                if name not in self._names[count:]}

    def _order(self, arguments: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
        if not named:
            return arguments
        by_index = dict(enumerate(arguments))
        for name, value in named.items():
            index = self._names.index(name) if name in self._names else self.find_argument(name)
            if index in by_index:
                raise TypeError(f"Kernel '{self.get_name()}' got argument '{name}' twice")
            by_index[index] = value
        missing = [str(name) for index, name in enumerate(self._names) if index not in by_index]
        if missing:
            raise TypeError(f"Kernel '{self.get_name()}' lacks a value for {', '.join(missing)}")
        return tuple(by_index[index] for index in range(len(by_index)))

    def _pack(self, arguments: tuple[Any, ...]) -> list[Any]:
        """Packs the arguments, with an error that names the one that is wrong."""
        packed = []
        for index, value in enumerate(arguments):
            is_known = index < len(self._names)
            try:
                if (is_known and (self.get_argument_type(index) or "").endswith("*")
                        and not isinstance(value, Gocl.Tensor)
                        and hasattr(value, "__getitem__") and getattr(value, "ndim", 1) > 0):
                    raise TypeError(f"it takes a buffer, not {type(value).__name__}; see "
                                    "Context.upload_sync()")
                packed.append(pack(value))
            except TypeError as error:
                if is_known:
                    raise TypeError(f"{self._describe(index)}: {error}") from None
                raise
        return packed

    def __call__(self, size: Any, /, *arguments: Any, local: Any = None, global_offset: Any = None,
                 queue: Any = None, wait_for: Any = None, **named: Any) -> event.Event:
        """Sets the arguments, launches over size work-items, and returns the event at once."""
        if named:
            options = self._take_options(_LAUNCH_OPTIONS, len(arguments), named)
            arguments = self._order(arguments, named)
            if options:
                sliced = options.pop("sliced", None)
                if sliced is None:
                    sliced = options.get("progress") is not None
                work = to_range(size, local, global_offset,
                                converters.to_boolean(sliced, "'sliced'"))
                return event.issue(lambda: self(work, *arguments, queue=queue, wait_for=wait_for),
                                   **options)

        work = to_range(size, local, global_offset)
        if queue is not None and not isinstance(queue, Gocl.Queue):
            raise converters.refuse(queue, "'queue'", "a Gocl.Queue")
        if wait_for is not None:
            wait_for = converters.to_objects(wait_for, "'wait_for'")
        launched: event.Event
        # Bare numbers are several times quicker, and suffice wherever the declared type is known.
        try:
            launched = _launch(self, queue, work, arguments if _PLAIN.issuperset(
                map(type, arguments)) else [pack_bare(value) for value in arguments], wait_for)
            return launched
        except (OverflowError, TypeError, GLib.Error):
            pass
        launched = _launch(self, queue, work, self._pack(arguments), wait_for)
        return launched

    def _prepare(self, size: Any, /, *arguments: Any, local: Any = None, global_offset: Any = None,
                 queue: Any = None, **named: Any) -> Operation:
        """Has the driver compile the kernel for a launch with these sizes, and runs nothing."""
        sliced = self._take_options(frozenset(["sliced"]), len(arguments), named).get("sliced")
        work = to_range(size, local, global_offset,
                        sliced is not None and converters.to_boolean(sliced, "'sliced'"))
        return Operation(super(), "prepare", queue, work, self._pack(self._order(arguments, named)),
                         then=lambda _: None, is_optional=True)

    # The introspected form begins with a queue or None.
    prepare, prepare_sync = operations.make_overloads(
        Gocl.Kernel, "prepare", _prepare, lambda arguments, _named: len(arguments) > 0
        and arguments[0] is not None and not isinstance(arguments[0], Gocl.Queue))
