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


tap.main(globals())
