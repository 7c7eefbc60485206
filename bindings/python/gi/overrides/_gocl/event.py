# SPDX-License-Identifier: LGPL-2.1-or-later

"""Events, the options of the calls that return one, and Gocl.Latest."""

from __future__ import annotations

import collections
import functools
import time
from collections.abc import Awaitable, Generator
from typing import Any, Callable

from gi.repository import Gio, GLib

from . import data, interrupts, main_context, native, operations
from .introspected import Gocl, override
from .operations import Operation

_PENDING = Gocl.EventStatus.PENDING
_wait_sync = Gocl.Event.wait_sync.__wrapped__

# The options of issue(), which a kernel's argument or a graph's slot of the same name overrides.
OPTIONS = frozenset(["callback", "cancellable", "priority", "progress"])


@override
class Event(Gocl.Event):
    def wait_sync(self, cancellable: Any = None) -> Any:
        """Blocks until the command has ended."""
        # This does what the adapted method does, in less time.
        try:
            return interrupts.call_blocking(_wait_sync, self, cancellable)
        finally:
            data.collect_loans()

    def __await__(self) -> Generator[Any, None, Any]:
        budget = operations.import_futures().budget
        if time.monotonic() >= budget.until:
            yield from budget.pause()
        if self.poll():
            return _wait_sync(self, None)
        return (yield from Operation(self, "wait").start(None).__await__())


@override
class UserEvent(Gocl.UserEvent):
    def complete(self, reason: GLib.Error | None = None) -> bool:
        """Ends the event: with success, or with the reason for its failure."""
        # PyGObject 3.42 refuses None for a GError.
        if reason is None:
            return native.complete_user_event(self)
        return bool(super().complete(reason))


def _report_progress(event: Any, progress: Callable[[float], Any]) -> None:
    """Calls progress(fraction) from the thread's loop or from its blocking calls."""
    reported = 0.0

    def report(fraction: float) -> None:
        nonlocal reported
        if fraction > reported:
            reported = fraction
            progress(fraction)

    def poll() -> bool:
        is_pending = event.get_status() == _PENDING
        report(event.get_progress())
        return bool(is_pending)

    event.watch_progress(report)
    if main_context.get_running_loop() is None and GLib.main_depth() == 0:
        interrupts.poll_while_blocking(poll)


def _cancel_all(events: collections.deque[Any], *_source: Any) -> None:
    for event in list(events):
        event.cancel()


def _cancel_with(event: Any, cancellable: Any) -> None:
    """One handler serves all events of a cancellable, as no loop may be there to disconnect it."""
    events = getattr(cancellable, "_gocl_events", None)
    if events is None:
        events = cancellable._gocl_events = collections.deque()
        cancellable.connect(functools.partial(_cancel_all, events))
    while events and events[0].get_status() != _PENDING:
        events.popleft()
    events.append(event)
    if cancellable.is_cancelled():
        event.cancel()


def issue(submit: Callable[[], Event], *, callback: Any = None, cancellable: Any = None,
          priority: Any = None, progress: Any = None) -> Event:
    """Issues a command by submit(), with the options that every such call takes."""
    for name, function in ("callback", callback), ("progress", progress):
        if function is not None:
            operations.check_callback(function, name)
    operations.check_cancellable(cancellable)
    if cancellable is not None:
        cancellable.set_error_if_cancelled()

    event: Event = operations.with_priority(priority, submit)
    if cancellable is not None:
        _cancel_with(event, cancellable)
    if progress is not None:
        _report_progress(event, progress)
    if callback is not None:
        Operation(event, "wait").start(None, callback)
    return event


# The event loop holds its tasks only weakly.
_requests: set[Any] = set()


@override
class Latest(Gocl.Latest):
    def run(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Any:
        """A task that awaits function(*arguments, **named) once the running request has ended.

        Its result is None if a newer request replaces it before then.
        """
        operations.check_callback(function, "function")
        loop, cancellable = operations.require_loop(), Gio.Cancellable()
        turn, is_released = self.acquire(cancellable), False
        import asyncio

        def release(_turn: Any = None) -> None:
            nonlocal is_released
            if not is_released and not turn.cancelled() and turn.exception() is None:
                is_released = True
                self.release()

        async def serve() -> Any:
            try:
                await asyncio.shield(turn)
            except GLib.Error as error:
                if error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.CANCELLED):
                    return None
                raise
            try:
                result = function(*arguments, **named)
                return await result if isinstance(result, Awaitable) else result
            finally:
                release()

        def end(task: Any) -> None:
            # A task that is cancelled while it waits may have been given its turn already.
            _requests.discard(task)
            cancellable.cancel()
            turn.add_done_callback(release)

        task = loop.create_task(serve())
        _requests.add(task)
        task.add_done_callback(end)
        return task
