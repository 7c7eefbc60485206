"""Typedefs, enums, structs and vectors, between NumPy and a kernel's declarations."""

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
kernels = context.build_sync("""
    #define STORE(T) kernel void store_##T (global T *out, T value) { *out = value; }
    typedef float real;
    typedef ulong u64;
    typedef enum { LOW, HIGH = 7 } level;
    typedef struct { char tag; int n; } inner;
    typedef struct { float3 position; inner parts[2]; u64 id; } particle;
    STORE (real) STORE (u64) STORE (level) STORE (particle) STORE (float3)
    """).kernels

PARTICLE = {"position": [1, 2, 3], "parts": [{"tag": 4, "n": 5}, (6, 7)], "id": 2**63 + 1}


def store(kind, value):
    kernel = kernels[f"store_{kind}"]
    out = context.buffer(kernel.dtype("out"), 1)
    kernel(1, out, value)
    return out.download_sync(out.dtype)[0]


def test_numbers_convert_to_a_typedef_or_an_enum():
    for value in 2, 2.0, np.int32(2), np.float64(2), np.array(2, np.uint8):
        equal(store("real", value), 2.0)
    equal(store("u64", 2**64 - 1), 2**64 - 1)
    equal(store("level", 7), 7)
    with raises(GLib.Error, "value.*outside the range"):
        store("u64", -1)


def test_a_buffer_is_checked_against_a_typedef():
    with raises(GLib.Error, "out.*double"):
        kernels.store_real(1, context.upload_sync(np.zeros(2)), 1)


def test_an_argument_has_a_dtype():
    dtype = kernels.store_particle.dtype("out")
    equal((dtype.names, dtype.itemsize), (("position", "parts", "id"), 48))
    equal([dtype.fields[name][1] for name in dtype.names], [0, 16, 32])
    equal((dtype["parts"].shape, dtype["parts"].base.fields["n"][1]), ((2,), 4))
    equal((kernels.store_real.dtype(1), kernels.store_float3.dtype(0)),
          (np.dtype("f4"), np.dtype("4f4")))
    with raises(IndexError, "no argument 2"):
        kernels.store_real.dtype(2)


def test_a_dict_or_a_record_is_a_struct():
    stored = store("particle", PARTICLE)
    for got in stored, store("particle", stored):
        equal((got["position"][:3].tolist(), got["parts"].tolist(), int(got["id"])),
              ([1, 2, 3], [(4, 5), (6, 7)], 2**63 + 1))


def test_a_wrong_member_is_named():
    for change, pattern in [({"idd": 1}, "idd"), ({"id": 1.5}, "id.*whole"),
                            ({"parts": [(1, 2), {"tag": 300, "n": 0}]}, "tag")]:
        with raises(GLib.Error, pattern):
            store("particle", {**PARTICLE, **change})
    with raises(GLib.Error, "position"):
        store("particle", {"parts": PARTICLE["parts"], "id": 1})
    with raises(TypeError, "value.*name of a member must be text"):
        store("particle", {1: 2})


def test_records_with_another_layout_are_refused():
    packed = np.zeros(4, [("position", "3f4"), ("parts", "i1, i4", 2), ("id", "u8")])
    with raises(GLib.Error, "out"):
        kernels.store_particle(1, context.upload_sync(packed), PARTICLE)
    with raises(GLib.Error, "position|parts|bytes"):
        context.buffer(kernels.store_particle.dtype(0), 4).upload_sync(packed)


def test_rows_of_three_floats_are_no_float3():
    for rows in 4, 5:
        with raises(GLib.Error, "out.*16 bytes"):
            kernels.store_float3(1, context.upload_sync(np.zeros((rows, 3), "f4")), [1, 2, 3])
    with raises(GLib.Error, "16 bytes"):
        context.buffer("float3", 4).upload_sync(np.zeros((4, 3), "f4"))
    for out in context.upload_sync(np.zeros((5, 4), "f4")), context.buffer("float3", 5):
        kernels.store_float3(1, out, np.float64([1, 2, 3]))
        equal(out.download_sync()[:3], [1, 2, 3])


def test_a_buffer_knows_the_dtype_of_its_data():
    for data in [np.complex64([1 + 2j]), np.complex128([3j]), np.array([True, False]),
                 np.int16([1]), np.array([(1, 2.5)], [("n", "i2"), ("x", "f8")]),
                 np.array([b"abc"])]:
        for buffer in context.upload_sync(data), context.buffer(data.dtype, len(data)):
            buffer.upload_sync(data)
            back = buffer.download_sync(buffer.dtype)
            equal((back.dtype, back.tolist()), (data.dtype, data.tolist()))
    buffer.set_element_type("char")
    equal(buffer.dtype, np.dtype("i1"))


def test_data_that_no_device_understands_is_refused():
    for data in np.zeros(2, "datetime64[s]"), np.zeros(2, np.longdouble):
        with raises(TypeError, "No device has"):
            context.upload_sync(data)
    with raises(TypeError, "value.*No device has"):
        store("real", np.timedelta64(1, "s"))
    with raises(ValueError, "masked"):
        context.upload_sync(np.ma.array([1, 2], mask=[True, False]))


def test_a_checked_context_reports_a_write_past_a_buffer():
    checked = Gocl.Context.open_sync(checked=True)
    overrun = checked.build_sync(
        "kernel void overrun (global int *x) { x[get_global_id (0)] = 1; }").kernels.overrun
    assert checked.get_checked()
    with raises(GLib.Error, "overrun.*x"):
        overrun(5, checked.buffer("int", 4)).wait_sync()
    with raises(TypeError, "'checked' must be True or False"):
        Gocl.Context.open_sync(checked="no")


tap.main(globals())
