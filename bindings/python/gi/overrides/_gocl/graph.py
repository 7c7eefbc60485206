# SPDX-License-Identifier: LGPL-2.1-or-later

"""Graphs: recorded launches, copies and fills."""

from __future__ import annotations

import functools
from typing import Any

from . import converters, dtypes, event
from .buffer import get_unit, is_number, to_extent, to_pattern
from .introspected import Gocl, override
from .sizes import check_count, to_range

_OPTIONS = event.OPTIONS | {"queue", "repeat", "wait_for"}


def _find_unit(dtype: Any, is_needed: bool, *ends: Any) -> int:
    """The size of the elements that offsets and lengths count."""
    if dtype is not None:
        return dtypes.get_item_size(dtype)
    for end in ends:
        if isinstance(end, (Gocl.Buffer, Gocl.Array)):
            return get_unit(end)
    if is_needed:
        raise TypeError("An offset or a length counts elements, so with a slot it needs dtype=")
    return 1


@override
class GraphBuilder(Gocl.GraphBuilder):
    def launch(self, kernel: Any, size: Any, /, *arguments: Any, local: Any = None,
               global_offset: Any = None, **named: Any) -> GraphBuilder:
        """Records a launch. Any argument may be a Gocl.slot()."""
        self.add_launch(kernel, to_range(size, local, global_offset), list(named),
                        [*arguments, *named.values()])
        return self

    def copy(self, source: Any, target: Any, *, offset: int = 0, target_offset: int = 0,
             length: int | None = None, dtype: Any = None) -> GraphBuilder:
        """Records a copy between buffers or slots, by default of the whole source."""
        unit = _find_unit(dtype, (offset, target_offset, length) != (0, 0, None), source, target)
        start, size = to_extent(offset, length, unit)
        self.add_copy(source, start, target, check_count(target_offset, "target offset") * unit,
                      size)
        return self

    def fill(self, target: Any, value: Any, *, offset: int = 0, length: int | None = None,
             dtype: Any = None) -> GraphBuilder:
        """Records that the elements of a buffer or a slot are set to a value or to a slot's."""
        unit = _find_unit(dtype, (offset, length) != (0, None), target)
        is_left_to_c = isinstance(value, Gocl.Slot) or (dtype is None and is_number(value))
        self.add_fill(target, *to_extent(offset, length, unit),
                      value if is_left_to_c else to_pattern(target, value, dtype))
        return self


@override
class Graph(Gocl.Graph):
    def __call__(self, /, *values: Any, **named: Any) -> event.Event:
        """Replays the graph with values for its slots, and returns the event at once."""
        slots = self.get_slot_names()[len(values):] if named else ()
        options = {name: named.pop(name) for name in _OPTIONS.intersection(named)
                   if name not in slots}
        queue, wait_for = options.pop("queue", None), options.pop("wait_for", None)
        repeat = check_count(options.pop("repeat", 1), "repeat")
        if queue is None:
            queue = self._get_default_queue()
        elif not isinstance(queue, Gocl.Queue):
            raise converters.refuse(queue, "'queue'", "a Gocl.Queue")
        return event.issue(functools.partial(queue.launch_graph, self, list(named),
                                             [*values, *named.values()], repeat, wait_for),
                           **options)

    def _get_default_queue(self) -> Any:
        context = self.get_context()
        if context is None:
            self.run_sync(None, None, [], 1)  # C explains that it came from a bare constructor.
        return context.get_device_by_index(0).get_default_queue()
