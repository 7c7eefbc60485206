"""Gocl.Array from Python, against NumPy."""

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

context = Gocl.Context.open_sync()
numbers = np.random.default_rng(1).integers(-1000, 1000, 300, dtype=np.int32)
x = context.array_sync(numbers)


def test_numpy_goes_in_and_out():
    equal((len(x), x.get_element_type(), np.asarray(x).dtype), (300, "int", np.int32))
    equal(np.asarray(x, np.float64), numbers)
    with context.array_sync(np.uint64([[1, 2], [3, 2**64 - 1]]).T) as wide:
        equal(wide.download_sync(), [1, 3, 2, 2**64 - 1])
    equal(context.array_sync(np.float32([])).download_sync(), [])
    with raises(TypeError, "integers or real numbers"):
        context.array_sync(np.complex64([1]))


def test_keywords_are_named_scalars_and_arrays():
    equal(x.map("a * x + y", a=3, y=x).download_sync(), 4 * numbers)
    equal(x.map("x * a", np.float32, a=np.float32(0.5)).download_sync(), numbers / 2)
    equal(x.map("x + a", "long", a=2**60).download_sync(), numbers.astype(np.int64) + 2**60)
    equal(x.map_with("a * x + y", None, ["a", "y"], [3, x]).download_sync(), 4 * numbers)
    with raises(GLib.Error, "'a'"):
        x.map("x + a", a=None)


def test_a_result_type_is_a_dtype_or_a_name():
    small = context.array_sync(np.uint8([200, 100]))
    equal([small.sum(kind).item_sync() for kind in (None, np.int64, "ushort")], [44, 300, 300])
    equal(small.dot(small, result_type=np.dtype("f4")).item_sync(), 50000)
    equal(Gocl.Array.new(context, np.int16, 2).get_element_type(), "short")
    with raises(GLib.Error, "cannot hold 'complex64'"):
        small.map("x", np.complex64)


def test_an_identity_may_be_a_number():
    for identity in np.float32("-inf"), np.float32(-0.1), np.int64(-2**63), np.uint64(2**64 - 1):
        empty = context.array_sync(np.empty(0, identity.dtype))
        equal(empty.reduce("max(a, b)", identity).item_sync(), identity)
    equal(x.scan("a + b", 0, True).download_sync(), np.cumsum(numbers))


async def test_results_are_awaited():
    own = await context.array(numbers)
    equal(await own.sum().item(), numbers.sum())
    equal(await own.sort().download(), np.sort(numbers))
    equal(await (await own.filter("x > low", low=500)).download(), numbers[numbers > 500])
    with raises(ValueError, "length 1, not 300"):
        own.item()


def test_filter_takes_keywords_or_lists():
    for kept in x.filter_sync("x > low", low=0), x.filter_sync("x > low", ["low"], [0], None):
        equal(kept.download_sync(), numbers[numbers > 0])


def test_a_filter_that_nothing_could_await_is_explained():
    with raises(RuntimeError, "add _sync"):
        x.filter("x > 0")


def test_an_array_is_a_kernel_argument():
    source = "kernel void k (global int *x) { x[get_global_id (0)]++; }"
    kernel = context.build_sync(source).kernels.k
    own = context.array_sync(numbers)
    kernel(len(own), own)
    kernel.set_arguments([own])
    kernel.run_sync(None, Gocl.Range.new_1d(len(own)))
    equal(own.download_sync(), numbers + 2)


def test_a_mistake_in_an_expression_is_raised_by_the_download():
    with raises(GLib.Error, "expression:1:5"):
        x.map("x + oops").download_sync()


def test_an_identity_that_the_elements_cannot_hold_is_refused():
    small = context.array_sync(np.uint8([3, 1, 2]))
    for identity in np.inf, np.nan, 256, np.int64(-1), 2.5:
        with raises(GLib.Error, "identity.*uchar"):
            small.reduce("min(a, b)", identity)
        with raises(GLib.Error, "identity.*uchar"):
            small.scan("min(a, b)", identity=identity, inclusive=True)
    equal(small.reduce("min(a, b)", 255.0).item_sync(), 1)
    equal(context.array_sync(np.float32([])).reduce("fmin(a, b)", 2**70).item_sync(), 2.0**70)


def test_a_numpy_vector_keeps_its_type_in_an_expression():
    equal(x.map("x * v.y + h", "float", v=np.float32([0, 0.5]), h=np.float16(1)).download_sync(),
          numbers / 2 + 1)


tap.main(globals())
