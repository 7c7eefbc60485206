"""Times Gocl from Python beside PyOpenCL, on the same device and in turns.

"make bench" runs this in the build folder, where it finds bench/bench-graph.
"""

import asyncio
import contextlib
import os
import re
import statistics
import subprocess
import sys
import time
from typing import Any, Callable

try:
    import gi
    import numpy as np
    import pyopencl as cl
except ImportError as missing:
    print(f"\nPython beside PyOpenCL: skipped, as {missing.name} is not installed")
    sys.exit()

gi.require_version("Gocl", "1.0")
from gi.repository import Gocl  # noqa: E402

SOURCE = "kernel void add (global int *x, int n) { x[get_global_id (0)] += n; }"
ROUNDS = 9
LAUNCHES = 5000
ROUND_TRIPS = 500
GRAPH_STEPS = 100
REPLAYS = 20

context = Gocl.Context.open_sync()
device = context.get_device_by_index(0)
is_gpu = device.get_device_type() == Gocl.DeviceType.GPU
peer_context = cl.Context([cl.Device.from_int_ptr(device.get_id())])
peer_queue = cl.CommandQueue(peer_context)


def compare(ours: Callable[[], object], peer: Callable[[], object]) -> list[float]:
    """The median seconds of each, after a round to warm up."""
    times: list[list[float]] = [[], []]
    for _ in range(ROUNDS + 1):
        for work, record in zip((ours, peer), times):
            start = time.perf_counter()
            work()
            record.append(time.perf_counter() - start)
    return [statistics.median(record[1:]) for record in times]


def report(name: str, unit: str, figures: list[float], at_most: float = 0,
           at_least: float = 0) -> None:
    ratio, target = figures[0] / figures[1], ""
    if at_most:
        target = f"<= {at_most}: {'met' if ratio <= at_most else 'MISSED'}"
    if at_least:
        target = f">= {at_least}: {'met' if ratio >= at_least else 'MISSED'}"
    print(f"{name:52} {figures[0]:9.2f} {figures[1]:9.2f} {unit:5} {ratio:6.2f}x  {target}")


def check(ours: Any, peer: Any, expected: Any) -> None:
    fetched = np.empty_like(expected)
    cl.enqueue_copy(peer_queue, fetched, peer)
    if not (np.array_equal(ours.download_sync(), expected) and np.array_equal(fetched, expected)):
        sys.exit("The results are wrong")


def make_buffers(data: Any) -> tuple[Any, Any]:
    flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
    return context.upload_sync(data), cl.Buffer(peer_context, flags, hostbuf=data)


def time_raw_loop() -> float:
    """The microseconds that bench-graph measures for as many launches from C, with no events."""
    output = subprocess.check_output(["bench/bench-graph"], text=True)
    return float(re.findall(r"a raw loop without events +\S+ +(\S+)", output)[0])


def time_launches() -> None:
    add = context.build_sync(SOURCE).kernels.add
    peer_add = cl.Kernel(cl.Program(peer_context, SOURCE).build(), "add")
    peer_add.set_scalar_arg_dtypes([None, np.int32])
    x, peer_x = make_buffers(np.zeros(1, np.int32))

    def stream(n: Any) -> None:
        for _ in range(LAUNCHES):
            event = add((1,), x, n, local=(1,))
        event.wait_sync()

    def peer_stream(n: Any) -> None:
        for _ in range(LAUNCHES):
            peer_add(peer_queue, (1,), (1,), peer_x, n)
        peer_queue.finish()

    def block() -> None:
        for _ in range(ROUND_TRIPS):
            add((1,), x, 1, local=(1,)).wait_sync()

    def run() -> None:
        for _ in range(ROUND_TRIPS):
            add.set_arguments([x, 1])
            add.run_sync(None, 1)

    def peer_block() -> None:
        for _ in range(ROUND_TRIPS):
            peer_add(peer_queue, (1,), (1,), peer_x, 1).wait()

    for name, n in ("Launch in a stream", 1), ("... with a NumPy scalar", np.int32(1)):
        times = compare(lambda: stream(n), lambda: peer_stream(n))
        report(name, "us", [each / LAUNCHES * 1e6 for each in times], at_most=1.5)
    for name, work in ("Launch, then block", block), ("The same by run_sync()", run):
        report(name, "us", [each / ROUND_TRIPS * 1e6 for each in compare(work, peer_block)],
               at_most=1.25)

    builder = context.graph()
    for _ in range(GRAPH_STEPS):
        builder.launch(add, 1, Gocl.slot("x"), Gocl.slot("n"), local=1)
    graph = builder.build()

    def replay() -> None:
        for _ in range(REPLAYS):
            graph(x=x, n=1).wait_sync()

    def peer_replay() -> None:
        for _ in range(REPLAYS):
            for _ in range(GRAPH_STEPS):
                peer_add(peer_queue, (1,), (1,), peer_x, 1)
            peer_queue.finish()

    times = [each / REPLAYS * 1e6 for each in compare(replay, peer_replay)]
    report(f"A graph of {GRAPH_STEPS} launches; PyOpenCL loops", "us", times, at_most=1)
    report("The same; a raw C loop without events", "us", [times[0], time_raw_loop()], at_most=1.05)
    total = 2 * LAUNCHES + 2 * ROUND_TRIPS + REPLAYS * GRAPH_STEPS
    check(x, peer_x, np.array([(ROUNDS + 1) * total], np.int32))


def time_awaits() -> None:
    add, x = context.build_sync(SOURCE).kernels.add, context.buffer("int", 1)
    other, one = context.buffer("int", 1), np.ones(1, np.int32)
    add.set_arguments([x, 1])
    cases: list[tuple[str, Callable[[], Any], Callable[[], Any]]] = [
        ("await kernel(...)", lambda: add(1, x, 1), lambda: add.run_sync(None, 1)),
        ("await kernel.run()", lambda: add.run(None, 1), lambda: add.run_sync(None, 1)),
        ("await buffer.upload()", lambda: other.upload(one), lambda: other.upload_sync(one)),
        ("await buffer.download()", other.download, other.download_sync)]

    async def await_each(call: Callable[[], Any]) -> None:
        for _ in range(ROUND_TRIPS):
            await call()

    def block(call: Callable[[], Any]) -> None:
        for _ in range(ROUND_TRIPS):
            call()

    print(f"{'':52} {'awaited':>9} {'_sync':>9}")
    with contextlib.closing(asyncio.new_event_loop()) as loop:
        for name, awaited, blocking in cases:
            times = compare(lambda: loop.run_until_complete(await_each(awaited)),
                            lambda: block(blocking))
            report(name, "us", [each / ROUND_TRIPS * 1e6 for each in times], at_most=2)
    if (x.download_sync()[0], other.download_sync()[0]) != (4 * (ROUNDS + 1) * ROUND_TRIPS, 1):
        sys.exit("The results are wrong")


def time_transfers() -> None:
    data = np.arange(1 << (26 if is_gpu else 24), dtype=np.uint32)
    x, peer_x = make_buffers(np.zeros_like(data))
    size = f"{data.nbytes >> 20} MiB"

    times = compare(lambda: x.write_sync(0, data),
                    lambda: cl.enqueue_copy(peer_queue, peer_x, data))
    report(f"Upload {size} of a NumPy array", "GB/s", [data.nbytes / each / 1e9 for each in times],
           at_least=2.5 if is_gpu else 0)
    reused = np.empty_like(data)
    times = compare(x.download_sync, lambda: cl.enqueue_copy(peer_queue, reused, peer_x))
    report(f"Download {size}; PyOpenCL reuses its array", "GB/s",
           [data.nbytes / each / 1e9 for each in times])
    check(x, peer_x, data)


print(f"\nPython beside PyOpenCL {cl.VERSION_TEXT} on {device.get_name()}, "
      f"with {len(os.sched_getaffinity(0))} cores")
print(f"{'':52} {'Gocl':>9} {'PyOpenCL':>9} {'':5} {'ratio':>7}  target")
time_launches()
time_transfers()
time_awaits()
