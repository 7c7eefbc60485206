# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl.DevicePool."""

from __future__ import annotations

import functools
from typing import Any

from gi.repository import GLib

from . import interrupts, main_context
from .introspected import Gocl, override


def _fail_deferred_job(_pool: Any, job: Any) -> None:
    """This does nothing to a job that has already returned its result."""
    job.return_error(GLib.Error.new_literal(
        Gocl.error_quark(), "Its handler did not return it, and run_sync() blocks the asyncio "
        "loop. To defer jobs, await run()", Gocl.Error.INVALID_ARGUMENT))


@override
class DevicePool(Gocl.DevicePool):
    def run_sync(self, n_jobs: int, cancellable: Any = None, *, priority: Any = None) -> Any:
        """Runs a batch. Under asyncio, a job that is left for later fails it."""
        run = functools.partial(super().run_sync, n_jobs, cancellable, priority=priority)
        if main_context.get_running_loop() is None:
            return interrupts.call_dispatching(run)
        handler = self.connect_after("job", _fail_deferred_job)
        try:
            return interrupts.call_dispatching(run)
        finally:
            self.disconnect(handler)
