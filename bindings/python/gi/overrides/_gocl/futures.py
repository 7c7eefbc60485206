# SPDX-License-Identifier: LGPL-2.1-or-later

"""GIO's asynchronous calls as asyncio futures. Only programs that use asyncio import this."""

from __future__ import annotations

import asyncio
import functools
import threading
import time
from collections.abc import Generator
from typing import Any, Callable

from gi.repository import Gio

from . import main_context

# How long, in seconds, tasks may go on from one short command to the next before they yield.
_TIME_SLICE = 0.0005


class _Budget(threading.local):
    """Cooperative scheduling: a turn of the loop costs more than a short command takes.

    So an await first polls for its result, and yields only when the time slice is used up.
    """

    until = 0.0

    def pause(self) -> Generator[None, None, None]:
        """Lets the loop take a turn. The first task that resumes starts a new slice."""
        paused = time.monotonic()
        yield
        if self.until <= paused:
            self.until = time.monotonic() + _TIME_SLICE


budget = _Budget()
_new_cancellable = Gio.Cancellable.new

# PyGObject would load this class in the first callback, and discard a KeyboardInterrupt meanwhile.
_RESULT_CLASS = Gio.Task


class _Call(asyncio.Future[Any]):
    """The outcome of one call. Cancelling the future cancels that call, and nothing else."""

    __slots__ = ("cancellable", "finish", "link")
    cancellable: Gio.Cancellable
    finish: Callable[[Gio.AsyncResult], Any]
    # The caller's own cancellable, and the handler that passes its signal on.
    link: tuple[Gio.Cancellable, int] | None

    def cancel(self, msg: Any = None) -> bool:
        if not self.done():
            self.cancellable.cancel()
        return super().cancel(msg)

    def unlink(self) -> None:
        link, self.link = self.link, None
        if link is not None and link[1] != 0:
            link[0].disconnect(link[1])

    def resolve(self, result: Gio.AsyncResult) -> None:
        if self.link is not None:
            self.unlink()
        if not self.done() and not self.get_loop().is_closed():
            try:
                self.set_result(self.finish(result))
            except Exception as error:
                self.set_exception(error)

    def __await__(self) -> Generator[Any, None, Any]:
        if not self.done() and time.monotonic() >= budget.until:
            try:
                yield from budget.pause()
            except asyncio.CancelledError as error:
                self.cancel(*error.args[:1])
                raise
        if not self.done():
            main_context.iterate(self.get_loop())
        return self.result() if self.done() else (yield from super().__await__())


class _ExclusiveCall(_Call):
    """Like a task, this future counts as cancelled only once its call has ended."""

    _cancel_arguments: tuple[Any, ...] | None = None

    def cancel(self, msg: Any = None) -> bool:
        if self.done():
            return False
        self._cancel_arguments = (msg,)
        self.cancellable.cancel()
        return True

    def resolve(self, result: Gio.AsyncResult) -> None:
        if self._cancel_arguments is not None and not self.get_loop().is_closed():
            super().cancel(*self._cancel_arguments)
        super().resolve(result)

    __await__ = asyncio.Future.__await__


def start(loop: asyncio.AbstractEventLoop, begin: Callable[..., Any], arguments: Any,
          named: dict[str, Any] | None, finish: Callable[[Gio.AsyncResult], Any],
          cancellable: Gio.Cancellable | None, is_exclusive: bool = False) -> asyncio.Future[Any]:
    """Calls begin() now, with a cancellable and a callback after the arguments.

    If named is not None, they are passed as keywords.
    """
    future = (_ExclusiveCall if is_exclusive else _Call)(loop=loop)
    own = future.cancellable = _new_cancellable()
    future.finish, future.link = finish, None
    if cancellable is not None:
        future.link = cancellable, cancellable.connect(lambda *_: own.cancel())
    ready = functools.partial(main_context.deliver, future.resolve)
    try:
        if named is not None:
            main_context.call_in(loop, begin, *arguments, **named, cancellable=own, callback=ready)
        else:
            main_context.call_in(loop, begin, *arguments, own, ready)
    except BaseException:
        own.cancel()
        future.unlink()
        raise
    return future
