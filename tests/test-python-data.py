"""Data on its way between Python and a device."""

import array
import concurrent.futures
import ctypes
import gc
import mmap
import os
import time
import tracemalloc
import weakref

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
queue = context.get_device_by_index(0).get_default_queue()


def test_every_dtype_comes_back_as_itself():
    for name in "i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split():
        data = np.arange(100).astype(name)
        back = context.upload_sync(data).download_sync()
        equal((back.dtype, back.tolist()), (data.dtype, data.tolist()))


def test_any_buffer_object_goes_in():
    for data, expected in [(b"ab", [97, 98]), (bytearray(b"c"), [99]), (GLib.Bytes(b"d"), [100]),
                           (array.array("h", [-1, 300]), [-1, 300]),
                           (memoryview(array.array("f", [1.5, 300]))[1:], [300]),
                           ((ctypes.c_long * 2)(-5, 6), [-5, 6]), (np.float32([]), []),
                           (np.array([True, False]), [1, 0]), (np.complex64([1 + 2j]), [1, 2])]:
        equal(context.upload_sync(data).download_sync(), expected)


def test_strided_arrays_go_in_by_rows():
    data = np.arange(12, dtype=np.int32).reshape(3, 4)
    for part in data.T, data[:, ::2], data[::-1]:
        equal(context.upload_sync(part).download_sync(), part.ravel())


def test_records_go_both_ways():
    data = np.array([(1, 2.5), (3, 4.5)], dtype=[("n", "i4"), ("x", "f4")])
    equal(context.upload_sync(data).download_sync(data.dtype), data)


def test_data_that_a_device_would_misread_is_refused():
    with raises(ValueError, "endian"):
        context.upload_sync(np.zeros(2, np.dtype("f4").newbyteorder()))
    with raises(TypeError, "Python objects"):
        context.upload_sync(np.array([object()]))
    with raises(TypeError, "buffer object, not list"):
        context.upload_sync([1, 2])
    with raises(TypeError, "cannot hold"):
        context.buffer("uchar", 8).download_sync(object)
    with raises(ValueError, "6 bytes are not a whole number"):
        context.buffer("uchar", 6).download_sync("float")
    with raises(ValueError, "length -1 is negative"):
        context.buffer("float", -1)
    with raises(ValueError, "length -1 is negative"):
        context.buffer("uchar", 1).download_sync(length=-1)


def test_a_new_buffer_has_a_type_and_float_is_of_32_bits():
    for dtype, name, size in ("float", "float", 12), (np.int16, "short", 6), (float, "double", 24):
        buffer = context.buffer(dtype, 3)
        equal((buffer.get_element_type(), buffer.get_size()), (name, size))
        equal(buffer.download_sync(), [0, 0, 0])


def test_a_part_is_downloaded_by_elements():
    equal(context.upload_sync(np.arange(9)).download_sync(offset=2, length=3), [2, 3, 4])


def test_a_part_is_uploaded_if_its_type_fits():
    buffer = context.buffer("float", 3)
    buffer.upload_sync(np.float32([5]), offset=1)
    with raises(TypeError, "holds float, but the array holds double"):
        buffer.upload_sync(np.ones(1))
    equal(buffer.download_sync(), [0, 5, 0])


def test_a_download_fills_any_writable_object():
    buffer, grid = context.upload_sync(np.arange(6, dtype=np.int16)), np.zeros((2, 2), np.int16)
    assert buffer.download_sync(into=grid, offset=1) is grid
    equal(grid, [[1, 2], [3, 4]])
    equal(buffer.download_sync(into=array.array("h", [9, 9])), [0, 1])
    large = np.arange(3 << 20, dtype=np.uint32)
    assert np.array_equal(context.upload_sync(large).download_sync(into=large * 0), large)
    with raises(ValueError, "writable and C-contiguous"):
        buffer.download_sync(into=grid.T)
    with raises(TypeError, "holds short, but the array holds half"):
        buffer.download_sync(into=np.zeros(2, np.float16))
    with raises(GLib.Error, "12"):
        buffer.download_sync(into=bytearray(13))


def test_python_copies_nothing():
    data = np.arange(1 << 22, dtype=np.uint32)
    tracemalloc.start()
    back = context.upload_sync(data).download_sync()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1 << 20 and np.array_equal(back, data)


def test_a_held_write_reads_the_array_itself_and_keeps_it_until_it_ends():
    buffer, hold, data = context.buffer("int", 4), Gocl.UserEvent.new(), np.zeros(4, np.int32)
    event = queue.write_buffer(buffer, 0, data, [hold.get_event()])
    data[:] = 7
    alive = weakref.ref(data)
    del data
    context.upload_sync(b"x")
    assert alive() is not None
    hold.complete(None)
    event.wait_sync()
    equal(buffer.download_sync(), [7] * 4)
    assert alive() is None


def test_a_blocking_write_lets_go_of_its_data():
    data, buffer = bytearray(b"abc"), context.buffer("uchar", 3)
    for _ in range(200):
        buffer.write_sync(0, data)
        data.append(0)
        data.pop()


def test_results_outlive_their_buffer():
    with context.upload_sync(np.arange(1 << 18)) as buffer:
        part = buffer.download_sync()[-2:]
    assert buffer.is_closed()
    del buffer
    gc.collect()
    for _ in range(4):
        context.buffer("long", 1 << 18).download_sync()
    part += 1
    equal(part, [(1 << 18) - 1, 1 << 18])


def test_host_memory_is_an_array_that_is_read_into():
    host = Gocl.HostMemory.new_sync(context, 24)
    grid = host.view("float", (2, 3))
    context.upload_sync(np.arange(6, dtype=np.float32)).read_into_sync(0, host)
    del host
    equal(grid, [[0, 1, 2], [3, 4, 5]])


def test_a_mapping_is_a_writable_array():
    buffer = context.buffer("int", 3)
    mapping = buffer.map_sync(Gocl.MapFlags.WRITE, 0, -1)
    Gocl.view(mapping, "int", writable=True)[1] = 7
    buffer.unmap_sync(mapping)
    equal(buffer.download_sync(), [0, 7, 0])


def test_a_buffer_lives_only_in_memory_that_may_be_written():
    data = np.zeros(4, np.int32)
    buffer = Gocl.Buffer.new_over_bytes(context, 0, data)
    buffer.fill_sync(0, -1, np.int32(5))
    mapping = buffer.map_sync(Gocl.MapFlags.READ, 0, -1)
    equal(data, [5] * 4)
    buffer.unmap_sync(mapping)
    for unfit in b"abcd", data[::2]:
        with raises(ValueError, "writable and C-contiguous"):
            Gocl.Buffer.new_over_bytes(context, 0, unfit)


def test_introspected_methods_keep_their_arguments():
    buffer = Gocl.Buffer.new_from_bytes(context, 0, GLib.Bytes(b"abcd"))
    assert buffer.write_sync(offset=1, bytes=np.uint8([88]), cancellable=None) is True
    content = buffer.read_sync(0, -1, None)
    equal(content.get_data(), b"aXcd")
    assert not Gocl.view(content, "short").flags.writeable


def test_it_works_without_numpy():
    example = os.path.join(os.environ["G_TEST_SRCDIR"], "../examples/hello.py")
    script = f"import sys, runpy; sys.modules['numpy'] = None; runpy.run_path({example!r})"
    equal(tap.run_script("-c", script), "[2.0, 4.0, 6.0]\n")


def test_exit_with_writes_in_flight_is_clean():
    tap.run_script("-c", """if True:
        import gi
        gi.require_version("Gocl", "1.0")
        from gi.repository import Gocl
        buffer = Gocl.Context.open_sync().buffer("uchar", 1 << 25)
        for _ in range(6):
            buffer.write(0, bytearray(1 << 25))
        """)


def test_a_constructor_keeps_the_data_it_was_given():
    data = np.full(1 << 22, 7, np.int32)
    buffer = Gocl.Buffer.new_from_bytes(context, Gocl.BufferFlags.READ_WRITE, data)
    data[:] = 0
    assert (buffer.download_sync(into=data) == 7).all()


def test_records_with_objects_are_refused():
    with raises(TypeError, "Python objects"):
        context.upload_sync(bytes(16)).download_sync(into=np.zeros(2, dtype=[("a", "O")]))


def test_records_of_a_foreign_byte_order_are_refused():
    foreign = np.dtype("i4").newbyteorder()
    for dtype in [("a", foreign)], [("a", "f4"), ("b", [("c", foreign, 2)])], (foreign, 2):
        with raises(ValueError, "endian"):
            context.upload_sync(np.zeros(1, dtype))
        with raises(TypeError, "cannot hold"):
            context.buffer("int", 6).download_sync(dtype)
    equal(context.upload_sync(np.ones(1, [("<a>!", "i4")])).download_sync("int"), [1])


def test_an_offset_for_plain_bytes_counts_the_elements_of_the_buffer():
    buffer = context.upload_sync(np.int32([10, 20, 30]))
    equal(bytes(buffer.download_sync(into=bytearray(4), offset=1)), np.int32(20).tobytes())
    buffer.upload_sync(np.int32(7).tobytes(), 1)
    equal(buffer.download_sync(), [10, 7, 30])
    plain = context.upload_sync(bytes(8))
    plain.upload_sync(np.int32([-1]), 1)
    plain.upload_sync(b"\1", 1)
    equal(plain.download_sync(), [0, 1, 0, 0, 255, 255, 255, 255])


async def test_a_download_lets_go_of_what_it_has_filled():
    buffer = context.upload_sync(b"abcd")
    for _ in range(100):
        with mmap.mmap(-1, 4) as blocking, mmap.mmap(-1, 4) as awaited:
            buffer.download_sync(into=blocking)
            await buffer.download(into=awaited)
            equal(blocking[:] + awaited[:], b"abcdabcd")


def test_a_blocking_write_lets_go_while_others_are_held():
    hold, held, data = Gocl.UserEvent.new(), context.buffer("uchar", 1), bytearray(1)
    for _ in range(50):
        queue.write_buffer(held, 0, b"x", [hold.get_event()])
    context.upload_sync(data)
    hold.complete()
    data.append(0)


def test_a_blocking_write_lets_go_though_others_began_after_it():
    hold, own_hold = Gocl.UserEvent.new(), Gocl.UserEvent.new()
    held, own, data = context.buffer("uchar", 1), context.buffer("uchar", 1), bytearray(1)
    queue.write_buffer(own, 0, b"x", [own_hold.get_event()])
    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        write = pool.submit(own.write_sync, 0, data)
        for _ in range(100):
            queue.write_buffer(held, 0, b"x", [hold.get_event()])
            time.sleep(0.001)
        own_hold.complete()
        write.result()
    hold.complete()
    data.append(0)


def test_a_job_returns_what_its_array_held_at_that_time():
    pool, scratch, results = Gocl.DevicePool.new([queue.get_device()]), np.zeros(1, "i4"), []

    def on_job(_pool, job):
        scratch[0] = job.get_index()
        job.return_bytes(scratch)
        scratch[0] = -1

    pool.connect("job", on_job)
    pool.connect("result", lambda _pool, _index, data: results.extend(Gocl.view(data, "int")))
    pool.run_sync(3)
    equal(results, [0, 1, 2])


async def test_a_refused_write_raises_at_once_or_fails_the_download():
    buffer = context.buffer("int", 1)
    with raises(TypeError, "holds int"):
        buffer.upload(np.float32([1]))
    refusal, download = buffer.upload(np.int32([1, 2])), buffer.download()
    with raises(GLib.Error, "depends on.*8 bytes"):
        await download
    with raises(GLib.Error, "8 bytes"):
        await refusal


tap.main(globals())
