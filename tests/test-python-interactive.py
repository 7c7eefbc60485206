"""Priorities, slices, progress, callbacks, only the latest request, graphs and pipes."""

import asyncio
import functools
import os
import pathlib
import signal
import subprocess
import sys
import timeit

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import Gio, GLib  # noqa: E402

SOURCE = """
    kernel void add (global int *x, int n) { x[get_global_id (0)] += n; }
    kernel void rank (global int *x, int priority) { *x = priority; }
    kernel void slow (global uint *x, uint n) {
      uint h = get_global_id (0);
      for (uint i = 0; i < n; i++) h = h * h + i;
      x[get_global_id (0)] = h | 1;
    }"""
BLUR = os.path.join(os.environ["G_TEST_SRCDIR"], "../examples/blur.py")

context = Gocl.Context.open_sync()
device = context.get_device_by_index(0)
kernels = context.build_sync(SOURCE).kernels
add = kernels.add
SLOW_SIZE = 1 << (24 if device.get_device_type() == Gocl.DeviceType.GPU else 14)


def run_in_glib_loop(start):
    """The arguments of the callback that start(callback) is given."""
    loop, got = GLib.MainLoop(), []
    start(lambda *outcome: got.append(outcome) or loop.quit())
    equal(got, [])
    loop.run()
    return got[0]


@functools.lru_cache(maxsize=None)
def find_slow_count():
    """The n for which the kernel "slow" takes at least 0.3 s, and so outlasts several reports."""
    x, count = context.buffer("uint", SLOW_SIZE), 1000
    while min(timeit.repeat(lambda: kernels.slow(SLOW_SIZE, x, count).wait_sync(), number=1,
                            repeat=3)) < 0.02:
        count *= 2
    return count * 16


def check_progress(fractions):
    assert len(fractions) > 1 and fractions == sorted(set(fractions)), fractions
    assert fractions[0] > 0 and fractions[-1] == 1, fractions


def test_a_call_sets_the_arguments_of_the_kernel():
    kernel, x, y = kernels.add, context.buffer("int", 1), context.buffer("int", 1)
    kernel.set_arguments([x, 1])
    kernel(1, y, 2)
    kernel.run_sync(None, 1)
    kernel.set_argument_value(1, 10)
    kernel.run_sync(None, 1)
    equal([x.download_sync()[0], y.download_sync()[0]], [0, 14])


def test_a_priority_holds_for_one_call():
    x, queue = context.buffer("int", 1), device.get_default_queue()
    equal(add(1, x, 1, priority=GLib.PRIORITY_HIGH).get_priority(), GLib.PRIORITY_HIGH)
    equal(queue.marker(None, priority=-7).get_priority(), -7)
    equal(x.download_sync(priority=GLib.PRIORITY_LOW), [1])
    with raises(GLib.Error, "takes 2 arguments"):
        add(1, x, priority=5)
    with raises(TypeError, "'priority' must be a whole number"):
        x.download_sync(priority="high")
    equal(Gocl.get_io_priority(), GLib.PRIORITY_DEFAULT)


def test_an_argument_named_like_an_option_is_the_argument():
    x = context.buffer("int", 1)
    equal(kernels.rank(1, x, priority=-5).get_priority(), GLib.PRIORITY_DEFAULT)
    equal(x.download_sync(), [-5])
    equal(kernels.rank(1, x, 3, priority=-5).get_priority(), -5)
    equal(x.download_sync(), [3])


def test_progress_is_reported_during_a_blocking_call():
    x, fractions = context.buffer("uint", SLOW_SIZE), []
    kernels.slow(SLOW_SIZE, x, find_slow_count(), progress=fractions.append)
    assert x.download_sync().all()
    check_progress(fractions)


async def test_progress_is_reported_under_asyncio():
    x, fractions = context.buffer("uint", SLOW_SIZE), []
    await kernels.slow(SLOW_SIZE, x, find_slow_count(), progress=fractions.append)
    check_progress(fractions)


def test_a_cancellable_ends_a_sliced_launch_in_the_glib_loop():
    x, cancellable = context.buffer("uint", SLOW_SIZE * 4), Gio.Cancellable()
    events = []
    _result, error = run_in_glib_loop(lambda done: events.append(kernels.slow(
        SLOW_SIZE * 4, x, find_slow_count(), sliced=True, cancellable=cancellable, callback=done,
        progress=lambda _fraction: cancellable.cancel())))
    assert error.matches(Gio.io_error_quark(), Gio.IOErrorEnum.CANCELLED), error
    assert 0 < events[0].get_progress() < 1
    with raises(GLib.Error, "cancelled"):
        add(1, context.buffer("int", 1), 1, cancellable=cancellable)


def test_convenience_calls_take_a_callback():
    def get(call, *arguments, **named):
        result, error = run_in_glib_loop(lambda done: call(*arguments, callback=done, **named))
        equal(error, None)
        return result

    pathlib.Path("add.cl").write_text(SOURCE)
    equal(get(Gocl.Context.open).get_num_devices(), context.get_num_devices())
    x = get(context.upload, np.int32([1, 2]))
    for program in get(context.build, SOURCE), get(context.load, "add.cl"):
        get(program.kernels.add, 2, x, 10)
    get(x.fill, 5, length=1)
    equal(get(x.download), [5, 22])
    kept = get(get(context.array, np.int32([1, 2])).filter, "x > low", low=1)
    equal(get(kept.item), 2)
    result, error = run_in_glib_loop(lambda done: context.load("missing.cl", callback=done))
    assert result is None and "missing.cl" in error.message, error
    with raises(TypeError, "'callback' must be a function"):
        x.download(callback=1)


def test_fill_and_copy_have_defaults_and_count_elements():
    x, y = context.buffer("float", 4), context.buffer("float", 5)
    x.fill(1.5)
    x.fill_sync(np.int8(2), offset=1, length=2)
    x.copy_to(y)
    x.copy_to_sync(y, offset=2, length=1, target_offset=4)
    equal(y.download_sync(), [1.5, 2, 2, 1.5, 2])
    x.copy_to_sync(4, y, 0, 4, None)
    y.fill_sync(4, -1, bytes(4))
    equal(y.download_sync(), [2, 0, 0, 0, 0])
    for dtype, value, expected in [("float2", 3, [3, 3]), ("float2", (1, 2), [1, 2]),
                                   (np.complex64, 3, [3, 0]), (np.complex64, 2j, [0, 2])]:
        pairs = context.buffer(dtype, 1)
        pairs.fill(value)
        equal(pairs.download_sync(), expected)
    with raises(GLib.Error, "outside the range"):
        context.buffer("uchar", 1).fill(256)
    with raises(TypeError, "holds float, but the target holds int"):
        x.copy_to(context.buffer("int", 4))


async def test_prepare_runs_nothing():
    x = context.buffer("int", 3)
    await add.prepare(3, x, n=1)
    add.prepare_sync(2, x, 1, local=1)
    equal(await x.download(), [0, 0, 0])
    with raises(GLib.Error, "takes 2 arguments"):
        await add.prepare(3, x)


async def test_only_the_first_and_the_latest_request_run():
    latest, x, started = Gocl.Latest.new(), context.buffer("int", 1), asyncio.Event()

    async def render(number):
        started.set()
        await asyncio.sleep(0.01)
        await add(1, x, number)
        return number

    first = latest.run(render, 1)
    await started.wait()
    others = [latest.run(render, number) for number in (10, 100, 1000)]
    equal(await asyncio.gather(first, *others), [1, None, None, 1000])
    equal((await x.download()).tolist() + [latest.is_busy()], [1001, False])


async def test_a_request_that_fails_or_is_cancelled_lets_the_next_run():
    latest = Gocl.Latest.new()
    with raises(ZeroDivisionError, ""):
        await latest.run(lambda: 1 / 0)
    for turns in range(5):
        request = latest.run(asyncio.sleep, 60)
        for _ in range(turns):
            await asyncio.sleep(0)
        request.cancel()
        equal(await asyncio.wait_for(latest.run(lambda: "next"), 30), "next")


async def test_a_graph_is_replayed_with_values_for_its_slots():
    u, total, builder = context.buffer("int", 2), context.buffer("int", 3), context.graph()
    builder.launch(add, 2, Gocl.slot("u"), n=Gocl.slot("n"))
    builder.fill(total, 9).copy(Gocl.slot("u"), total, target_offset=1)
    graph = builder.build()
    await graph(u=u, n=2, repeat=50)
    equal(await total.download(), [9, 100, 100])
    equal(graph(u, np.int8(1), priority=-3).get_priority(), -3)
    equal(await u.download(), [101, 101])
    for named, pattern in ({"u": u}, "'n'"), ({"u": u, "n": 1.5}, "'n'"), ({"u": 1, "n": 1}, "'u'"):
        with raises(GLib.Error, pattern):
            graph(**named)
    with raises(TypeError, "needs dtype="):
        builder.fill(Gocl.slot("u"), 1, offset=1)


def test_a_pipe_joins_two_kernels():
    try:
        pipe = context.pipe("int", 8)
    except GLib.Error as error:
        assert error.matches(Gocl.error_quark(), Gocl.Error.UNSUPPORTED), error
        raise tap.Skip("the device has no pipes") from None
    own = context.build_sync("""
        kernel void put (write_only pipe int p) { int n = 42; write_pipe (p, &n); }
        kernel void take (read_only pipe int p, global int *x) { read_pipe (p, x); }""",
                             "-cl-std=CL2.0").kernels
    x = context.buffer("int", 1)
    own.put(1, pipe)
    own.take(1, pipe, x)
    equal(x.download_sync(), [42])


def test_the_blur_example_keeps_a_plain_color_and_ends_on_ctrl_c():
    try:
        import gi
        gi.require_version("GdkPixbuf", "2.0")
    except ValueError:
        raise tap.Skip("gdk-pixbuf's typelib is not installed") from None
    from gi.repository import GdkPixbuf

    def draw(size):
        pixbuf = GdkPixbuf.Pixbuf.new(GdkPixbuf.Colorspace.RGB, False, 8, size, size)
        pixbuf.fill(0x336699ff)
        pixbuf.savev("plain é.png", "png", [], [])

    draw(33)
    tap.run_script(BLUR, "plain é.png", "out.png")
    equal(GdkPixbuf.Pixbuf.new_from_file("out.png").get_pixels(), b"\x33\x66\x99\xff" * 33 * 33)

    draw(2000)
    with subprocess.Popen([sys.executable, BLUR, "--sigma=5000", "plain é.png", "never.png"],
                          stderr=subprocess.PIPE,
                          preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as child:
        child.stderr.read(1)
        child.send_signal(signal.SIGINT)
        assert b"Traceback" not in child.stderr.read()
    equal((child.returncode, os.path.exists("never.png")), (130, False))


tap.main(globals())
