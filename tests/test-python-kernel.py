"""Kernels as Python callables, and their arguments."""

import concurrent.futures
import ctypes
import struct

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
program = context.build_sync("""
    #define STORE(T) kernel void store_##T (global T *out, T value) { *out = value; }
    typedef float real;
    typedef float2 point;
    typedef struct { float3 v; } padded;
    typedef struct { int n; float x; } pair;
    STORE (long) STORE (ulong) STORE (float) STORE (uchar) STORE (float4) STORE (long2)
    STORE (real) STORE (pair) STORE (point) STORE (padded) STORE (float3)
    kernel void is_null (global int *out, global int *p) { *out = p == 0; }
    kernel void values (global int *out, local int *scratch) {
      scratch[get_local_id (0)] = get_global_id (0) + 10 * get_global_id (1);
      out[get_global_id (0) + get_global_size (0) * get_global_id (1)] =
          scratch[get_local_id (0)] + 100 * get_local_size (0);
    }""")
kernels = program.kernels


def store(kind, value, dtype=None):
    """What the kernel receives, which must be the same by each way of setting it."""
    kernel, results = kernels[f"store_{kind}"], []
    for setter in (None, lambda out: kernel.set_arguments([out, value]),
                   lambda out: kernel.set_argument_value(1, value),
                   lambda out: kernel.set_argument_by_name("value", value)):
        out = Gocl.Buffer.new(context, 0, 16)
        kernel.set_argument_buffer(0, out)
        if setter is None:
            kernel(1, out, value)
        else:
            kernel.set_argument(1, bytes({"uchar": 1, "float": 4, "real": 4, "float4": 16,
                                          "long2": 16}.get(kind, 8)))
            setter(out)
            kernel.run_sync(None, Gocl.Range.new_1d(1))
        results.append(out.download_sync(dtype or kind)[0].tolist())
    equal(results, results[:1] * 4)
    return results[0]


def test_integers_of_64_bits_are_exact():
    for number in -2**63, -2**31 - 1, -1, 2**31, 2**53 + 1, 2**63 - 1:
        equal(store("long", number), number)
        equal(store("long", np.int64(number)), number)
    equal(store("ulong", 2**64 - 1), 2**64 - 1)
    equal(store("float", 2**70), 2.0**70)


def test_a_number_that_does_not_fit_is_an_error():
    for kind, number in [("long", 2**63), ("long", -2**63 - 1), ("ulong", 2**64), ("ulong", -1),
                         ("uchar", np.int32(256))]:
        with raises(GLib.Error, "value.*outside the range"):
            store(kind, number)
    with raises(GLib.Error, "not a whole number"):
        store("long", np.float32(1.5))


def test_numpy_scalars_convert_by_the_declaration():
    for name in "? i1 u1 i2 u2 i4 u4 i8 u8 f2 f4 f8".split():
        equal(store("float", np.dtype(name).type(1)), 1.0)
    equal(store("uchar", True), 1)
    equal(store("float", np.array(2.5)), 2.5)


def test_lists_and_arrays_are_vectors():
    for value in [1, 2.5, np.int8(3), 4], (1, 2.5, 3, 4), np.array([1, 2.5, 3, 4]):
        equal(store("float4", value, "4f4"), [1, 2.5, 3, 4])
    equal(store("float4", np.float32([4, 3, 2, 1])[::-1], "4f4"), [1, 2, 3, 4])
    equal(store("long2", [2**62 + 1, -2**62 - 1], "2i8"), [2**62 + 1, -2**62 - 1])
    with raises(GLib.Error, "takes 4 numbers, not 2"):
        store("float4", [1, 2])
    with raises(TypeError, "numbers, not NoneType"):
        store("float4", [1, 2, 3, None])


def test_a_typedef_takes_a_number_with_or_without_a_type():
    for value in 2.5, Gocl.typed("float", 2.5), np.float32(2.5), ctypes.c_float(2.5):
        equal(store("real", value, "float"), 2.5)


def test_a_value_of_a_stated_type_is_made_of_any_numbers():
    numbers = [1, 2, np.int8(3), 4]
    for value in [Gocl.typed("float4", numbers), Gocl.typed("float4", np.int16(numbers)),
                  Gocl.Value.new_vector("float4", numbers)]:
        equal(store("float4", value, "4f4"), [1, 2, 3, 4])


def test_a_struct_takes_a_record_or_bytes():
    dtype = np.dtype([("n", "i4"), ("x", "f4")])
    for value in np.array([(3, 1.5)], dtype)[0], struct.pack("if", 3, 1.5):
        equal(store("pair", value, dtype), (3, 1.5))


def test_raw_arguments_are_the_bytes_of_an_array():
    kernel, out = kernels.store_float4, context.buffer("float", 4)
    kernel.set_argument_buffer(0, out)
    kernel.set_argument(1, np.float32([1.5, 300, 0, 1]))
    kernel.run_sync(None, Gocl.Range.new_1d(1))
    equal(out.download_sync(), [1.5, 300, 0, 1])


def test_none_is_a_null_pointer():
    out, kernel = context.buffer("int", 1), kernels.is_null
    kernel(1, out, None)
    equal(out.download_sync(), [1])
    kernel.set_arguments([out, None])
    with raises(GLib.Error, "takes a value, not null"):
        store("float", None)


def test_a_wrong_argument_is_named():
    with raises(GLib.Error, "out.*holds double, not float"):
        kernels.store_float(1, context.upload_sync(np.zeros(1)), 1)
    for data in np.zeros(1000, np.float32), np.zeros(3, np.float32), [1], b"1234":
        with raises(TypeError, "out.*takes a buffer, not (ndarray|list|bytes).*upload"):
            kernels.store_float(1, data, 1)
    with raises(GLib.Error, "value.*not a string"):
        store("float", "1")
    with raises(TypeError, "value.*A set cannot"):
        store("float", {1})
    with raises(GLib.Error, "takes 2 arguments, not 0"):
        kernels.store_float(1)


def test_arguments_go_by_name():
    out = context.buffer("float", 1)
    kernels.store_float(1, value=4, out=out)
    equal(out.download_sync(), [4])
    with raises(TypeError, "'out' twice"):
        kernels.store_float(1, out, out=out)
    with raises(TypeError, "lacks a value for out"):
        kernels.store_float(1, value=1)
    with raises(GLib.Error, "valeu"):
        kernels.store_float(1, out, valeu=1)


def test_sizes_are_numbers_sequences_or_ranges():
    for size, local in [((2, 2), (2, 1)), (np.array([2, 2]), [2, 1]),
                        (Gocl.Range.new_2d(2, 2), (2, 1))]:
        out = context.buffer("int", 4)
        kernels.values(size, out, Gocl.local(8), local=local)
        equal(out.download_sync(), [200, 201, 210, 211])
    out = context.buffer("int", 3)
    kernels.values(np.int64(1), out, Gocl.local(4), global_offset=2)
    equal(out.download_sync(), [0, 0, 102])
    with raises(ValueError, "global size -1 is negative"):
        kernels.values(-1, out, Gocl.local(4))
    with raises(TypeError, "global size must be a whole number, not float"):
        kernels.values(2.5, out, Gocl.local(4))
    with raises(TypeError, "global size .* not Buffer"):
        kernels.values(out, Gocl.local(4))


def test_more_work_groups_than_pocl_can_count_are_refused():
    platforms = {info.get_name(): info.get_platform_name() for info in Gocl.list_devices_sync()}
    if "Portable" not in platforms[context.get_device_by_index(0).get_name()]:
        raise tap.Skip("Only PoCL has this limit")
    for size, local in (2**31, 1), (2**63 - 1, None), ((2**20, 2**20), (1, 1)):
        with raises(GLib.Error, "work-groups"):
            kernels.is_null(size, context.buffer("int", 1), None, local=local)


def test_sizes_stand_for_a_range_and_a_buffer_has_a_length():
    kernel, out = kernels.values, context.buffer("int", 2)
    kernel.set_arguments([out, Gocl.local(8)])
    kernel.run_sync(None, (1, len(out)))
    equal(np.asarray(out) % 100, [0, 10])


def test_a_launch_takes_a_queue_and_a_wait_list():
    out, hold = context.buffer("float", 1), Gocl.UserEvent.new()
    queue = Gocl.Queue.new(context.get_device_by_index(0), 0)
    event = kernels.store_float(1, out, 5, queue=queue, wait_for=[hold.get_event()])
    equal(event.get_status(), Gocl.EventStatus.PENDING)
    hold.complete(None)
    equal(out.download_sync(), [5])


def test_kernels_are_listed_and_a_missing_one_is_named():
    assert "is_null" in kernels and "is_null" in dir(kernels) and "other" not in kernels
    equal(len(kernels), 13)
    with raises(AttributeError, "other.*is_null"):
        kernels.other


def test_threads_may_share_a_kernel():
    kernel = kernels.store_long

    def work(number):
        out = context.buffer("long", 1)
        kernel(1, out, number)
        return int(out.download_sync()[0])

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        equal(list(pool.map(work, range(400))), list(range(400)))


def test_objects_made_bare_raise_errors():
    with raises(GLib.Error, "."):
        Gocl.Kernel()(1)
    with raises(GLib.Error, "gocl_buffer_new"):
        Gocl.Buffer().download_sync()
    with raises(GLib.Error, "gocl_context_new"):
        Gocl.Context().upload_sync(b"x")


def test_numpy_vectors_state_their_type_and_convert_to_a_known_one():
    for value in np.float32([1, 2]), np.complex64(1 + 2j):
        equal(store("point", value, "2f4"), [1, 2])
        equal(store("pair", value, "2f4"), [1, 2])
        equal(store("long2", value, "2i8"), [1, 2])
    equal(store("pair", np.int8(range(8)), "8i1"), list(range(8)))
    equal(store("point", [1.0, 2.0], "2f4"), [1, 2])
    equal(store("pair", np.float16(range(4)), "4f2"), list(range(4)))
    with raises(GLib.Error, "holds double, but pair has no such member"):
        store("pair", np.float64([1]))


def test_three_numbers_are_padded_for_a_struct_or_a_vector():
    out = context.buffer("float", 4)
    for kernel, value in [(kernels.store_padded, np.float32([1, 2, 3])),
                          (kernels.store_float3, np.array((1, 2, 3), "f4,f4,f4")[()])]:
        out.fill_sync(0)
        kernel(1, out, value)
        equal(out.download_sync()[:3], [1, 2, 3])


def test_records_may_be_packed_into_an_integer():
    pixels = context.upload_sync(np.zeros(1, "u2,u2,u2,u2"))
    kernels.store_ulong(1, pixels, 0x0001000100010001)
    equal(pixels.download_sync("u2"), [1, 1, 1, 1])
    text = context.upload_sync(np.array(["ab"]))
    kernels.store_ulong(1, text, ord("z"))
    equal(text.download_sync("U2").tolist(), ["z"])


def test_text_with_a_nul_is_refused_and_not_cut_short():
    source = "kernel void k (void) {}"
    for call in [lambda: context.build_sync(source + "\0 oops"),
                 lambda: context.build_sync(source, "-w\0 -oops"),
                 lambda: context.load_sync("a.cl\0b"),
                 lambda: Gocl.Program.new_from_file(context, "file:///a.cl\0b", None, print),
                 lambda: Gocl.Program.new(context, [source]).compile_sync(None, None, {"a": "\0"}),
                 lambda: program.get_kernel("values\0s"),
                 lambda: Gocl.Array.new(context, "int\0s", 1),
                 lambda: Gocl.Array.new(context, "int", 1).reduce("a + b", "0\0 + 1")]:
        with raises(ValueError, "NUL"):
            call()


tap.main(globals())
