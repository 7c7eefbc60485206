# SPDX-License-Identifier: LGPL-2.1-or-later

"""The three ways to run an asynchronous call: awaited, with a callback, and blocking."""

from __future__ import annotations

import functools
from typing import Any, Callable

from gi.repository import Gio

from . import converters, main_context
from .introspected import Gocl

Callback = Callable[[Any, Any], Any]


@functools.lru_cache(maxsize=None)
def import_futures() -> Any:
    """The futures module. Importing it imports asyncio, which takes longer than all of Gocl."""
    from . import futures
    return futures


def require_loop() -> Any:
    loop = main_context.get_running_loop()
    if loop is None:
        raise RuntimeError("This call is for 'await' under asyncio, and no loop is running. To "
                           "block instead, add _sync to its name. Under GLib, pass callback=")
    return loop


def check_callback(callback: Any, name: str = "callback") -> None:
    if not callable(callback):
        raise converters.refuse(callback, f"'{name}'", "a function")


def check_cancellable(cancellable: Any) -> None:
    if cancellable is not None and not isinstance(cancellable, Gio.Cancellable):
        raise converters.refuse(cancellable, "'cancellable'", "a Gio.Cancellable")


def with_priority(priority: Any, function: Callable[..., Any], /, *arguments: Any,
                  **named: Any) -> Any:
    """Calls a function, and gives a priority to the commands that it issues."""
    if priority is None:
        return function(*arguments, **named)
    previous = Gocl.get_io_priority()
    try:
        Gocl.set_io_priority(converters.to_integer(priority, "'priority'"))
        return function(*arguments, **named)
    finally:
        Gocl.set_io_priority(previous)


class Operation:
    """A call of an asynchronous function or of its _sync twin, and a conversion of its result.

    An optional operation is useful even if nothing waits for it, so it needs no loop.
    """

    def __init__(self, source: Any, name: str, *arguments: Any,
                 then: Callable[[Any], Any] = lambda result: result,
                 is_optional: bool = False) -> None:
        self._source, self._name, self._arguments, self._then = source, name, arguments, then
        self._is_optional = is_optional

    def start(self, cancellable: Gio.Cancellable | None, callback: Callback | None = None) -> Any:
        """Returns a future or, given a callback, calls callback(result, error) from the loop."""
        check_cancellable(cancellable)
        begin = getattr(self._source, self._name)
        end = getattr(self._source, self._name + "_finish")
        loop, then = main_context.get_running_loop(), self._then
        if callback is None:
            if loop is None and self._is_optional:
                return begin(*self._arguments, cancellable)
            return import_futures().start(loop or require_loop(), begin, self._arguments, None,
                                          lambda result: then(end(result)), cancellable)
        check_callback(callback)
        notify = callback

        def on_ready(_source: Any, result: Gio.AsyncResult, *_data: Any) -> None:
            value, error = None, None
            try:
                value = then(end(result))
            except Exception as raised:
                error = raised
            notify(value, error)

        return main_context.call_in(loop, begin, *self._arguments, cancellable, on_ready)

    def run_sync(self, cancellable: Gio.Cancellable | None) -> Any:
        run = getattr(self._source, self._name + "_sync")
        return self._then(run(*self._arguments, cancellable))


def make_twins(describe: Callable[..., Operation]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """The asynchronous and the blocking method for a function that returns an Operation."""
    @functools.wraps(describe)
    def asynchronous(*arguments: Any, cancellable: Any = None, callback: Any = None,
                     priority: Any = None, **named: Any) -> Any:
        return with_priority(priority, describe(*arguments, **named).start, cancellable, callback)

    @functools.wraps(describe)
    def blocking(*arguments: Any, cancellable: Any = None, priority: Any = None,
                 **named: Any) -> Any:
        return with_priority(priority, describe(*arguments, **named).run_sync, cancellable)

    return asynchronous, blocking


def make_overloads(cls: Any, name: str, describe: Callable[..., Operation],
                   is_short: Callable[[tuple[Any, ...], dict[str, Any]], bool]) -> Any:
    """Like make_twins(), for a name that the introspected class cls also has.

    A call goes to the introspected method unless is_short(arguments, named) is true.
    """
    def overload(short: Callable[..., Any], full: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(describe)
        def call(self: Any, *arguments: Any, **named: Any) -> Any:
            return (short if is_short(arguments, named) else full)(self, *arguments, **named)
        return call

    asynchronous, blocking = make_twins(describe)
    return (overload(asynchronous, getattr(cls, name)),
            overload(blocking, getattr(cls, name + "_sync")))
