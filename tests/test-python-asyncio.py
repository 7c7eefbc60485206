"""Gocl under asyncio, and under GLib's own loop."""

import array
import asyncio
import concurrent.futures
import inspect
import os
import pathlib
import time
from functools import partial
from unittest import mock

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
from gi.repository import Gio, GLib  # noqa: E402

SOURCE = "kernel void add (global int *x, int n) { x[get_global_id (0)] += n; }"
context = Gocl.Context.open_sync()
queue = context.get_device_by_index(0).get_default_queue()


def make_held_buffer():
    """A buffer whose commands wait for the user event."""
    buffer, hold = context.buffer("uchar", 1), Gocl.UserEvent.new()
    queue.write_buffer(buffer, 0, b"\1", [hold.get_event()])
    return buffer, hold


async def test_a_whole_script_is_awaited():
    own = await Gocl.Context.open()
    program = await own.build(SOURCE)
    x = await own.upload(array.array("i", [1, 2, 3]))
    await program.kernels.add(3, x, 10)
    equal(await x.download(), [11, 12, 13])


async def test_a_program_is_loaded_from_a_path():
    path = pathlib.Path("añadir 1.cl")
    path.write_text(SOURCE.replace("+= n", "+= N"))
    x = context.buffer("int", 1)
    for program in await context.load(path, "-DN=2"), context.load_sync(path, "-DN=3"):
        await program.kernels.add(1, x, 0)
    context.load_sync(Gio.File.new_for_path(str(path)), "-DN=4").kernels.add(1, x, 0)
    equal(await x.download(), [9])
    equal(Gocl.Resources.new().get_kernel(path, None, "-DN=1").get_name(), "add")
    with raises(TypeError, "text, not PosixPath.*load"):
        context.build_sync(path)


async def test_introspected_calls_without_a_callback_are_awaited():
    host = await Gocl.HostMemory.new(context, 2)
    buffer = context.buffer("uchar", 2)
    await buffer.write(0, b"ab", None)
    await buffer.read_into(offset=0, host=host)
    equal(host.view(), [97, 98])
    equal((await buffer.read(1, -1, cancellable=Gio.Cancellable())).get_data(), b"b")


async def test_functions_and_lists_are_awaited():
    devices = await Gocl.list_devices()
    own = await Gocl.Context.new_for_devices(devices[:1])
    equal(own.get_device_by_index(0).get_name(), devices[0].get_name())


async def test_resources_are_awaited():
    resources = await Gocl.Resources.new_async(Gocl.DeviceType.DEFAULT)
    kernel = await resources.get_kernel_from_source_async(SOURCE, None, None)
    equal(kernel.get_name(), "add")


def test_every_asynchronous_call_is_adapted():
    owners = [Gocl, *(cls for cls in map(Gocl.__getattr__, dir(Gocl._introspection_module))
                      if isinstance(cls, type))]
    starts = [getattr(owner, name + "_async", None) or getattr(owner, name, None)
              for owner in owners for end in dir(owner)
              if (name := end.removesuffix("_finish")) not in (end, "init")]
    starts = [start for start in starts if start is not None]
    assert len(starts) > 15
    equal([start for start in starts if not hasattr(start, "__wrapped__")], [])


async def test_calls_take_effect_in_the_order_they_were_made():
    buffer, reads = context.buffer("int", 1), []
    for number in range(2000):
        buffer.write(0, array.array("i", [number]))
        reads.append(buffer.download())
    equal([part[0] for part in await asyncio.gather(*reads)], list(range(2000)))


async def test_errors_are_raised_by_the_await():
    with raises(GLib.Error, "undeclared|undefined"):
        await context.build("kernel void k (global int *x) { *x = oops; }")
    with raises(GLib.Error, "4"):
        await context.buffer("uchar", 4).read(9, 1)
    with raises(TypeError, "buffer object"):
        context.buffer("uchar", 4).write(0, 5)


async def test_the_loop_runs_and_then_sleeps_while_a_call_waits():
    buffer, hold = make_held_buffer()
    loop = asyncio.get_running_loop()
    loop.call_later(0.1, hold.complete, None)
    with mock.patch.object(loop, "_run_once", wraps=loop._run_once) as turn:
        equal(await buffer.download(), [1])
    assert 0 < turn.call_count < 20, turn.call_count


async def test_cancelling_a_task_cancels_its_command_alone():
    buffer, hold = make_held_buffer()
    shared = Gio.Cancellable()
    with raises(asyncio.TimeoutError, ""):
        await asyncio.wait_for(buffer.write(0, b"\2", shared), 0.01)
    assert not shared.is_cancelled()
    hold.complete(None)
    equal(await buffer.download(), [1])


async def test_a_pool_runs_again_after_a_timeout():
    pool, held = await Gocl.DevicePool.new_for_all(), []

    def hold(_pool, job):
        job.defer()
        held.append(job)

    async def run_in_task():
        await pool.run(4)

    for run in lambda: pool.run(4), run_in_task:
        handler = pool.connect("job", hold)
        with raises(asyncio.TimeoutError, ""):
            await asyncio.wait_for(run(), 0.05)
        pool.disconnect(handler)
        handler = pool.connect("job", lambda _pool, job: job.return_bytes(None))
        equal(await pool.run(2), True)
        pool.disconnect(handler)


async def test_a_blocking_pool_does_not_wait_for_the_loop_that_it_blocks():
    pool, loop = await Gocl.DevicePool.new_for_all(), asyncio.get_running_loop()

    def on_job(_pool, job):
        job.defer()
        if job.get_index() < 2:
            job.return_bytes(None)
        else:
            loop.call_soon_threadsafe(job.return_bytes, None)

    pool.connect("job", on_job)
    equal(pool.run_sync(2, None), True)
    with raises(GLib.Error, r"Job 2 failed.*await run\(\)"):
        pool.run_sync(3, None)
    equal(await pool.run(3), True)
    equal(await asyncio.to_thread(pool.run_sync, 3, None), True)


async def test_an_awaited_event_gives_its_outcome_whenever_it_ends():
    loop, failure = asyncio.get_running_loop(), GLib.Error("no luck", "test", 1)
    for end in lambda *call: call[0](call[1]), loop.call_soon, partial(loop.call_later, 0.01):
        good, bad = Gocl.UserEvent.new(), Gocl.UserEvent.new()
        end(good.complete, None)
        equal(await good.get_event(), True)
        end(bad.complete, failure)
        with raises(GLib.Error, "no luck"):
            await bad.get_event()


async def test_a_cancellable_ends_the_await():
    buffer, hold = make_held_buffer()
    cancellable = Gio.Cancellable()
    download = buffer.download(cancellable=cancellable)
    cancellable.cancel()
    with raises(GLib.Error, "cancelled"):
        await download
    with raises(GLib.Error, "cancelled"):
        await buffer.download(cancellable=cancellable)
    hold.complete(None)


def test_a_loop_that_closed_with_calls_pending_does_not_harm_the_next():
    buffer, hold = make_held_buffer()

    async def abandon():
        buffer.download()

    async def read():
        return await buffer.download()

    asyncio.run(abandon())
    hold.complete(None)
    equal(asyncio.run(read()), [1])


def test_each_thread_may_have_a_loop():
    async def echo(number):
        return (await (await context.upload(bytes([number]))).download())[0]

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        equal(list(pool.map(lambda n: asyncio.run(echo(n)), range(100))), list(range(100)))


def test_a_missing_sync_is_explained():
    buffer = context.buffer("uchar", 1)
    for call in Gocl.Context.open, Gocl.list_devices, lambda: buffer.read(0, -1):
        with raises(RuntimeError, "add _sync"):
            call()
    buffer.write(0, b"\7")
    equal(buffer.download_sync(), [7])


def test_callbacks_come_in_the_glib_loop():
    buffer, loop, got = context.upload_sync(b"abc"), GLib.MainLoop(), []

    def on_read(source, result, extra):
        got.append((source.read_finish(result).get_data(), extra))
        loop.quit()

    buffer.read(0, -1, None, on_read, "extra")
    loop.run()
    equal(got, [(b"abc", "extra")])


async def test_the_signals_of_a_monitor_come_in_the_asyncio_loop():
    path, reloaded = pathlib.Path("watched.cl"), asyncio.Future()
    path.write_text(SOURCE)
    program = await context.load(path)
    pathlib.Path("saved.cl").write_text(SOURCE + " kernel void other (void) {}")
    pathlib.Path("saved.cl").replace(path)
    monitor = Gocl.ProgramMonitor.new(program)
    output, into = os.pipe()
    stream = Gio.UnixInputStream.new(output, True)

    def on_read(source, result):
        reloaded.set_result(source.read_bytes_finish(result).get_data())

    # The handler's own I/O goes to the same main context, which must then poll the pipe too.
    def on_reloaded(*_):
        stream.read_bytes_async(9, GLib.PRIORITY_DEFAULT, None, on_read)
        loop.call_later(0.05, os.write, into, b"late")

    loop = asyncio.get_running_loop()
    monitor.connect("reloaded", on_reloaded)
    equal(await asyncio.wait_for(reloaded, 120), b"late")
    monitor.cancel()
    os.close(into)


async def test_short_commands_in_a_row_do_not_starve_the_loop():
    buffer, add = context.buffer("int", 1), (await context.build(SOURCE)).kernels.add
    for call in buffer.download, lambda: add(1, buffer, 1):
        timer, deadline = asyncio.ensure_future(asyncio.sleep(0.01)), time.monotonic() + 30
        while not timer.done():
            assert time.monotonic() < deadline
            await call()


def test_the_other_tests_pass_on_glibs_own_event_loop():
    try:
        from gi.events import GLibEventLoopPolicy
    except ImportError:
        raise tap.Skip("PyGObject has its own event loop only from 3.50") from None
    # The one left out counts calls of a private method, which that loop uses differently.
    tests = [test for test in globals().values() if inspect.iscoroutinefunction(test)
             and test is not test_the_loop_runs_and_then_sleeps_while_a_call_waits]
    policy = GLibEventLoopPolicy()
    asyncio.set_event_loop_policy(policy)
    try:
        for test in tests:
            policy.get_event_loop().run_until_complete(test())
    finally:
        asyncio.set_event_loop_policy(None)
    assert len(tests) > 10


tap.main(globals())
