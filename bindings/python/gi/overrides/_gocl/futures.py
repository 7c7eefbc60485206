# SPDX-License-Identifier: LGPL-2.1-or-later

"""GIO's asynchronous calls as asyncio futures, on any event loop and with no further thread."""

from __future__ import annotations

import ctypes
import functools
import sys
import threading
import weakref
from typing import TYPE_CHECKING, Any, Callable

from gi.repository import Gio, GLib

from . import data, native

if TYPE_CHECKING:
    import asyncio

_OWNERLESS_POLLING = 1
_threads = threading.local()


class _Pump:
    """A thread's private main context, which that thread's asyncio loop runs.

    Gocl's threads reach a main context through its wake-up descriptor, so that is all it polls.
    """

    def __init__(self) -> None:
        self.context = native.context_new(_OWNERLESS_POLLING)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._next: asyncio.Handle | None = None
        self._wakeup = native.PollFD()
        native.context_query(self.context, GLib.MAXINT, ctypes.c_int(), self._wakeup, 1)
        weakref.finalize(self, native.context_unref, self.context).atexit = False

    def schedule(self, loop: asyncio.AbstractEventLoop, delay: float = 0) -> None:
        if self._loop is not loop:
            self._loop = loop
            loop.add_reader(self._wakeup.fd, self._turn, loop)
        if self._next is not None:
            self._next.cancel()
        if delay > 0:
            self._next = loop.call_later(delay, self._turn, loop)
        else:
            self._next = loop.call_soon(self._turn, loop)

    def _turn(self, loop: asyncio.AbstractEventLoop) -> None:
        priority, timeout = ctypes.c_int(), ctypes.c_int()
        native.context_push(self.context)
        try:
            native.context_iterate(self.context, False)
            native.context_prepare(self.context, priority)
            native.context_query(self.context, priority, timeout, None, 0)
        finally:
            native.context_pop(self.context)

        if timeout.value >= 0:
            self.schedule(loop, timeout.value / 1000)


def get_loop(is_needed: bool = True) -> Any:
    """The running loop, or None. Programs that do not use asyncio are spared its import."""
    try:
        return sys.modules["asyncio"].get_running_loop()
    except (KeyError, RuntimeError):
        if not is_needed:
            return None
    raise RuntimeError("This call is for 'await' under asyncio, and no loop is running. "
                       "To block instead, add _sync to its name")


def call_for(loop: asyncio.AbstractEventLoop, call: Callable[[], Any]) -> Any:
    """Makes a call whose work for the thread-default main context is done by loop."""
    if not hasattr(_threads, "pump"):
        _threads.pump = _Pump()
    native.context_push(_threads.pump.context)
    try:
        result = call()
    finally:
        native.context_pop(_threads.pump.context)
    _threads.pump.schedule(loop)
    return result


@functools.lru_cache(maxsize=None)
def _define_lingering_future() -> Any:
    import asyncio

    class LingeringFuture(asyncio.Future[Any]):
        """Like a task, it counts as cancelled only once its work has ended."""

        def __init__(self, loop: asyncio.AbstractEventLoop, work: Gio.Cancellable) -> None:
            super().__init__(loop=loop)
            self._work = work
            self._finish_cancelling: Callable[[], bool] | None = None

        def cancel(self, msg: Any = None) -> bool:
            if self.done():
                return False
            self._finish_cancelling = functools.partial(super().cancel, msg)
            self._work.cancel()
            return True

        def note_end(self) -> None:
            if self._finish_cancelling is not None:
                self._finish_cancelling()
                self._finish_cancelling = None

    return LingeringFuture


def start(loop: asyncio.AbstractEventLoop, begin: Callable[[Gio.Cancellable, Any], Any],
          finish: Callable[[Gio.AsyncResult], Any],
          cancellable: Gio.Cancellable | None, lingers: bool = False) -> asyncio.Future[Any]:
    """Calls begin(cancellable, callback) now. Cancelling the future cancels that call alone.

    A cancelled future is done at once or, if it lingers, when the call has ended.
    """
    own = Gio.Cancellable()
    future: asyncio.Future[Any] = (_define_lingering_future()(loop, own) if lingers
                                   else loop.create_future())
    handler = cancellable.connect(lambda *_: own.cancel()) if cancellable is not None else 0
    note_end = getattr(future, "note_end", lambda: None)

    def on_ready(_source: Any, result: Gio.AsyncResult, *_data: Any) -> None:
        if not loop.is_closed():
            note_end()
        if not future.done() and not loop.is_closed():
            try:
                future.set_result(finish(result))
            except (GLib.Error, TypeError, ValueError) as error:
                future.set_exception(error)

    def on_done(_future: asyncio.Future[Any]) -> None:
        if cancellable is not None and handler != 0:
            cancellable.disconnect(handler)
        if future.cancelled():
            own.cancel()
        data.collect_loans()

    future.add_done_callback(on_done)
    try:
        call_for(loop, lambda: begin(own, on_ready))
    except BaseException:
        future.cancel()
        note_end()
        raise
    return future


class Operation:
    """A call of a GIO triplet, and what becomes of its result: to be awaited, or to block on."""

    def __init__(self, source: Any, name: str, *arguments: Any,
                 then: Callable[[Any], Any] = lambda result: result) -> None:
        self._source, self._name, self._arguments, self._then = source, name, arguments, then

    def start(self, cancellable: Gio.Cancellable | None) -> asyncio.Future[Any]:
        begin, finish = (getattr(self._source, self._name + end) for end in ("", "_finish"))
        return start(get_loop(), lambda own, ready: begin(*self._arguments, own, ready),
                     lambda result: self._then(finish(result)), cancellable)

    def run_sync(self, cancellable: Gio.Cancellable | None) -> Any:
        run = getattr(self._source, self._name + "_sync")
        return self._then(run(*self._arguments, cancellable))


def make_twins(describe: Callable[..., Operation]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """The awaitable and the blocking form of a call. Each also takes cancellable=."""
    @functools.wraps(describe)
    def awaitable(*arguments: Any, cancellable: Any = None, **named: Any) -> Any:
        return describe(*arguments, **named).start(cancellable)

    @functools.wraps(describe)
    def blocking(*arguments: Any, cancellable: Any = None, **named: Any) -> Any:
        return describe(*arguments, **named).run_sync(cancellable)

    return awaitable, blocking
