"""Ctrl-C, in blocking calls and under asyncio. A timer's signal gets Ctrl-C's handler."""

import asyncio
import contextlib
import gc
import random
import signal
import time

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
device = context.get_device_by_index(0)
queue = device.get_default_queue()


@contextlib.contextmanager
def signalled(delay, handler=signal.default_int_handler):
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, delay)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


@contextlib.contextmanager
def held_buffer():
    """A buffer of one byte, and the event of a write of 1 that waits until the block ends."""
    buffer, hold = context.buffer("uchar", 1), Gocl.UserEvent.new()
    try:
        yield buffer, queue.write_buffer(buffer, 0, b"\1", [hold.get_event()])
    finally:
        hold.complete()


def test_every_kind_of_blocking_call_is_interrupted():
    with held_buffer() as (buffer, event):
        array = Gocl.Array.new_for_buffer(buffer, "uchar")
        for call in [event.wait_sync, buffer.download_sync, queue.finish_sync, array.item_sync,
                     lambda: buffer.read_sync(0, -1, None), lambda: bool(array),
                     lambda: buffer.download_sync(into=bytearray(1))]:
            with raises(KeyboardInterrupt, ""), signalled(0.01):
                call()
    equal(buffer.download_sync(), [1])


def test_an_interrupt_cancels_the_command_of_the_call():
    with held_buffer() as (buffer, _event), raises(KeyboardInterrupt, ""), signalled(0.01):
        buffer.upload_sync(b"\2")
    equal(buffer.download_sync(), [1])


def test_a_running_kernel_does_not_delay_the_interrupt():
    spin = context.build_sync("""kernel void spin (global uint *x, uint n) {
        uint h = *x; for (uint i = 0; i < n; i++) h = h * h + i; *x = h; }""").kernels.spin
    x, count, duration = context.buffer("uint", 1), 1 << 20, 0.0
    spin(1, x, 1).wait_sync()
    while duration < 0.4 and count < 1 << 31:
        count, start = count * 2, time.monotonic()
        spin(1, x, count).wait_sync()
        duration = time.monotonic() - start

    spin.set_arguments([x, count])
    for call in lambda: spin(1, x, count).wait_sync(), lambda: spin.run_sync(None, 1):
        with raises(KeyboardInterrupt, ""), signalled(0.01):
            call()
        end = queue.marker(None)
        equal(end.get_status(), Gocl.EventStatus.PENDING)
        with contextlib.suppress(GLib.Error):
            end.wait_sync()
        with contextlib.suppress(GLib.Error):  # The cancelled launch has left its output undefined.
            x.download_sync()


def test_a_handler_that_returns_lets_the_call_go_on():
    hold, other, seen = Gocl.UserEvent.new(), context.upload_sync(b"\7"), []

    def handle(_number, _frame):
        seen.extend(other.download_sync())
        hold.complete()

    with signalled(0.01, handle):
        equal(hold.get_event().wait_sync(), True)
    equal(seen, [7])


def test_a_pool_is_interrupted_in_its_handler_and_between_them():
    def defer(_pool, job):
        job.defer()
        held.append(job)

    def interrupt(pool, job):
        defer(pool, job)
        raise KeyboardInterrupt

    for handler, delay in (interrupt, 0), (defer, 0.01):
        pool, held = Gocl.DevicePool.new([device]), []
        pool.connect("job", handler)
        with raises(KeyboardInterrupt, ""), signalled(delay):
            pool.run_sync(4)


def test_no_interrupt_is_lost_under_asyncio():
    buffer, delays = context.buffer("int", 1), random.Random(1)

    async def transfer():
        await buffer.download()
        await asyncio.gather(buffer.write(0, b"1234"), buffer.download())

    async def work():
        signal.setitimer(signal.ITIMER_REAL, delays.uniform(0.0001, 0.002))
        while True:
            await transfer()

    # PyGObject prepares a function at its first call. If that is interrupted, version 3.50 drops
    # every later callback of the function.
    asyncio.run(transfer())

    # Python itself discards an exception that is raised in a finalizer, so none may run.
    kept = []
    gc.disable()
    for _ in range(400):
        with contextlib.closing(asyncio.new_event_loop()) as loop:
            loop.set_exception_handler(lambda *_: None)
            loop.call_later(10, loop.stop)
            with raises(KeyboardInterrupt, ""), signalled(0):
                loop.run_until_complete(work())
            kept.append((loop, asyncio.all_tasks(loop)))
    gc.enable()

    async def write_and_read():
        equal(bytes(await buffer.download()), b"1234")
        await buffer.write(0, b"5678")
        return await buffer.download()

    equal(bytes(asyncio.run(write_and_read())), b"5678")


tap.main(globals())
