# SPDX-License-Identifier: LGPL-2.1-or-later

"""What must go on while Python waits inside C: signal handlers, such as Ctrl-C's, and progress.

Python runs signal handlers only on its main thread, and only between its own instructions. So a
blocking call has C call back into Python now and then.
"""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Generator
from typing import Any, Callable

from . import native


class _ThreadState:
    def __init__(self) -> None:
        self.is_main = threading.get_ident() == threading.main_thread().ident
        self.is_blocking = False
        # Functions that run while a call blocks, and after it, until they return False.
        self.pollers: list[Callable[[], bool]] = []
        # The exceptions that wait for the blocking call to return.
        self.raised: list[BaseException] = []
        generator = self._answer()
        next(generator)
        self.callback = native.InterruptFunc(generator.send)

    def _answer(self) -> Generator[bool, Any, None]:
        """Yields whether the blocking call must end.

        A function would run the signal handlers on entry, before any try statement, and ctypes
        would discard their exception. A generator resumes inside its try statement.
        """
        while True:
            try:
                while True:
                    yield bool(self.raised)
                    signal.pthread_sigmask(signal.SIG_BLOCK, ())  # This runs the pending handlers.
                    self.run_pollers()
            except GeneratorExit:
                return
            except BaseException as error:
                self.raised.append(error)

    def run_pollers(self) -> None:
        for poll in self.pollers[:]:
            if poll in self.pollers:
                # It is out of the list while it runs, since it may block or raise.
                self.pollers.remove(poll)
                if poll():
                    self.pollers.append(poll)

    def raise_pending(self) -> None:
        error, self.raised[:] = self.raised[0], []
        raise error from None


class _Threads(threading.local):
    def __init__(self) -> None:
        self.state = _ThreadState()


_threads = _Threads()
_set_interrupt_func = native.set_interrupt_func


def poll_while_blocking(poll: Callable[[], bool]) -> None:
    """Has this thread's blocking calls run a function now and then, until it returns False."""
    _threads.state.pollers.append(poll)


def call_blocking(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a blocking function of Gocl. An exception from a signal handler cancels the call."""
    state = _threads.state
    is_outermost = not state.is_blocking and (state.is_main or state.pollers)
    try:
        if is_outermost:
            state.is_blocking = True
            _set_interrupt_func(state.callback, None)
        result = function(*arguments)
    finally:
        if is_outermost:
            state.is_blocking = False
            _set_interrupt_func(None, None)
        if state.raised:
            state.raise_pending()
    if state.pollers:
        state.run_pollers()
    return result


def call_dispatching(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls a function that runs Python callbacks, and raises a KeyboardInterrupt from one of them.

    PyGObject passes a callback's exception to sys.excepthook, and then carries on.
    """
    state = _threads.state
    if not state.is_main:
        return function(*arguments)
    previous = sys.excepthook

    def hook(kind: type[BaseException], error: BaseException, traceback: Any) -> None:
        # The overrides' own callbacks raise nothing, so their exception is a signal handler's.
        is_own = traceback is not None and (
            traceback.tb_frame.f_globals.get("__name__") == __package__ + ".main_context")
        if (is_own or issubclass(kind, KeyboardInterrupt)) and _threads.state is state:
            state.raised.append(error.with_traceback(traceback))
        else:
            previous(kind, error, traceback)

    try:
        sys.excepthook = hook
        return function(*arguments)
    finally:
        if sys.excepthook is hook:
            sys.excepthook = previous
        if state.raised:
            state.raise_pending()
