# SPDX-License-Identifier: LGPL-2.1-or-later

"""Runs a private GLib main context inside any asyncio event loop, with no further thread."""

from __future__ import annotations

import ctypes
import select
import selectors
import sys
import threading
import weakref
from collections.abc import Sequence
from types import TracebackType
from typing import TYPE_CHECKING, Any, Callable

from gi.repository import GLib

from . import data, interrupts, native

if TYPE_CHECKING:
    import asyncio

_OWNERLESS_POLLING = 1
_threads = threading.local()


class _MainContext:
    """A thread's private main context, which that thread's asyncio loop iterates.

    Whenever there is work, the context's wake-up descriptor stays readable until an iteration has
    begun. So nothing is lost if a KeyboardInterrupt makes the loop skip an iteration.
    """

    def __init__(self) -> None:
        self.pointer = native.context_new(_OWNERLESS_POLLING)
        weakref.finalize(self, native.context_unref, self.pointer).atexit = False
        self._loop: asyncio.AbstractEventLoop | None = None
        self._timer: asyncio.Handle | None = None
        self._selector: Any = None
        self._timeout = (ctypes.c_int * 1)()
        self._descriptors = (native.PollFD * 1)()
        self._query()
        self._wake_up_fd = self._descriptors[0].fd

    def _query(self) -> int:
        """Stores the timeout and the descriptors to poll, and returns the number of descriptors."""
        while True:
            room = len(self._descriptors)
            count: int = native.context_query(self.pointer, GLib.MAXINT, self._timeout,
                                              self._descriptors, room)
            if count <= room:
                return count
            self._descriptors = (native.PollFD * count)()

    def attach(self, loop: asyncio.AbstractEventLoop) -> None:
        """Has the loop iterate the context whenever there is work."""
        if self._loop is not loop:
            self._stop_waiting()
            loop.add_reader(self._wake_up_fd, self.iterate, loop)
            self._loop = loop
            native.context_wake_up(self.pointer)

    def _stop_waiting(self) -> None:
        if self._timer is not None:
            self._timer.cancel()
            self._timer = None
        if self._selector is not None and self._loop is not None:
            selector, self._selector = self._selector, None
            self._loop.remove_reader(selector.fileno())
            selector.close()

    def _watch(self, loop: asyncio.AbstractEventLoop, descriptors: Sequence[Any]) -> None:
        """Watches the descriptors of other sources, such as a stream that a signal handler reads.

        They go in a selector of their own, since the loop allows only one reader of a descriptor.
        It is made anew for each iteration, as a closed descriptor's number may have been reused.
        """
        selector: Any = selectors.DefaultSelector()
        self._selector = selector
        for each in descriptors:
            events = ((selectors.EVENT_WRITE if each.events & select.POLLOUT else 0)
                      | (selectors.EVENT_READ if each.events & ~select.POLLOUT else 0))
            if events == 0 or each.fd == self._wake_up_fd:
                continue
            try:
                selector.register(each.fd, events)
            except (OSError, ValueError):  # poll() reports a regular file or a closed one at once.
                native.context_wake_up(self.pointer)
        loop.add_reader(selector.fileno(), self.iterate, loop)

    def iterate(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            self.attach(loop)
            self._stop_waiting()
            try:
                native.context_push(self.pointer)
                interrupts.call_dispatching(native.context_iterate, self.pointer, False)
                native.context_prepare(self.pointer, None)
                count = self._query()
            finally:
                native.context_pop(self.pointer)

            if count > 1:
                self._watch(loop, self._descriptors[:count])
            if self._timeout[0] == 0:
                native.context_wake_up(self.pointer)
            elif self._timeout[0] > 0:
                self._timer = loop.call_later(self._timeout[0] / 1000, self.iterate, loop)
            data.collect_loans()
        except BaseException as error:
            native.context_wake_up(self.pointer)
            _redeliver(loop, error.__traceback__)
            raise


def deliver(receive: Callable[[Any], None], _source: Any, result: Any, *_data: Any) -> None:
    """With receive bound, a Gio.AsyncReadyCallback that is called again if it is interrupted."""
    receive(result)


def _redeliver(loop: asyncio.AbstractEventLoop, traceback: TracebackType | None) -> None:
    """A signal handler may raise before the first line of deliver(), so its frame is needed."""
    while traceback is not None:
        frame, traceback = traceback.tb_frame, traceback.tb_next
        if frame.f_code is deliver.__code__:
            loop.call_soon(frame.f_locals["receive"], frame.f_locals["result"])


def get_running_loop() -> Any:
    """The running asyncio loop, or None. This spares other programs the import of asyncio."""
    asyncio = sys.modules.get("asyncio")
    return None if asyncio is None else asyncio._get_running_loop()


def _get_context() -> _MainContext:
    try:
        context: _MainContext = _threads.context
    except AttributeError:
        context = _threads.context = _MainContext()
    return context


def _is_glib_loop(loop: asyncio.AbstractEventLoop) -> bool:
    """PyGObject's own loop, from version 3.50, already runs the thread-default main context."""
    events = sys.modules.get("gi.events")
    return events is not None and isinstance(loop, events.GLibEventLoop)


def iterate(loop: asyncio.AbstractEventLoop) -> None:
    """Delivers the results that are ready, after polling briefly for that of a short command."""
    if not _is_glib_loop(loop):
        _get_context().iterate(loop)


def call_in(loop: asyncio.AbstractEventLoop | None, function: Callable[..., Any], /,
            *arguments: Any, **named: Any) -> Any:
    """Calls a function so that loop does the work that it leaves to the thread-default context."""
    if loop is None or _is_glib_loop(loop):
        return function(*arguments, **named)
    context = _get_context()
    context.attach(loop)
    try:
        native.context_push(context.pointer)
        return function(*arguments, **named)
    finally:
        native.context_pop(context.pointer)
