"""Gocl.Array from Python, against NumPy."""

import warnings

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import Gio, GLib  # noqa: E402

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


def test_an_error_in_an_expression_is_raised_by_the_download():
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


def test_a_reduction_acts_as_its_value():
    zero, three = (context.array_sync(np.int32(each)).max() for each in ([0, 0], [3, 1]))
    equal([bool(zero), bool(three), float(three), int(three)], [False, True, 3.0, 3])
    equal([zero == 0, zero != 0, three > 2, 2 >= three, zero < three, three == x.max()],
          [True, False, True, False, True, False])
    equal([x == x, x == zero, x in {x}, bool(Gocl.Array.new(context, "int", 0))],
          [True, False, True, False])
    for use in float, lambda array: array > 0:
        with raises(ValueError, "length 1, not 300"):
            use(x)


def test_a_longer_array_is_true_and_equals_only_itself():
    zeros = Gocl.Array.new(context, "int", 2)
    equal([bool(zeros), zeros == 0, zeros != 0], [True, False, True])
    equal([2.5, x, zeros].index(zeros), 2)


def test_an_array_of_rows_of_three_is_no_float3():
    kernel = context.build_sync("kernel void k (global float3 *points) {}").kernels.k
    with raises(GLib.Error, "numbers in threes"):
        kernel(1, context.array_sync(np.zeros((4, 3), np.float32)))
    kernel(1, context.array_sync(np.zeros((3, 4), np.float32))).wait_sync()


def test_a_count_of_truth_values_does_not_wrap():
    true = context.array_sync(np.ones(300, bool))
    counts = [true.sum(), true.dot(true), true.reduce("a + b", 0), true.sort().sum(),
              true.map("x && x").sum(), true.filter_sync("x").sum(), x.map("256", bool).sum()]
    equal([count.item_sync() for count in counts], [300] * 7)
    equal(true.scan("a + b", 0, True).download_sync(), list(range(1, 301)))
    equal(true.sum("uchar").item_sync(), 44)
    uploaded = context.upload_sync(np.ones(300, bool))
    equal(Gocl.Array.new_for_buffer(uploaded, None).sum().item_sync(), 300)


def test_a_keyword_that_the_expression_does_not_use_is_reported():
    for call, expected in (x.map, numbers * 2), (x.filter_sync, numbers[numbers != 0]):
        with raises(TypeError, "does not use 'into'"):
            call("x * 2 /* into */", into=x)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            equal(call("x * 2", gain=2).download_sync(), expected)
        equal([("does not use 'gain'" in str(each.message), each.filename) for each in caught],
              [(True, __file__)])
    equal(x.map("x + dtype + priority", dtype=1, priority=2).download_sync(), numbers + 3)


def test_map_writes_to_out():
    own = context.array_sync(numbers)
    assert own.map("x * 2", out=own) is own
    equal(own.download_sync(), 2 * numbers)
    equal(x.map("x + out", out=own).download_sync(), 3 * numbers)
    with raises(ValueError, "'out' has 1 elements, not 300"):
        x.map("x", out=x.max())
    with raises(TypeError, "'out' holds int, not float"):
        x.map("x", "f4", out=own)


def test_operations_take_a_cancellable():
    held, hold, cancellable = context.array_sync(numbers), Gocl.UserEvent.new(), Gio.Cancellable()
    context.get_device_by_index(0).get_default_queue().write_buffer(
        held.get_buffer(), 0, numbers, [hold.get_event()])
    results = [held.map("x * 2", cancellable=cancellable), held.sort(cancellable=cancellable),
               held.sum(cancellable=cancellable, priority=1)]
    cancellable.cancel()
    hold.complete()
    for result in results:
        with raises(GLib.Error, "cancelled"):
            result.download_sync()
    equal(held.download_sync(), numbers)


def test_a_dtype_has_any_of_numpys_spellings():
    for spelling in "float32", "f4", "<f4", np.float32, np.dtype("f4"), "float":
        for result in x.map("x", spelling), x.map("x", dtype=spelling), x.sum(dtype=spelling):
            equal(result.get_element_type(), "float")
    equal(Gocl.Array.new(context, "int8", 1).get_element_type(), "char")
    with raises(TypeError, "only one"):
        x.map("x", "int", dtype="long")


def test_numpys_functions_take_an_array():
    equal([np.sum(x), np.min(x), np.max(x), np.mean(x), np.sum(x, dtype="f8", axis=0)],
          [numbers.sum(), numbers.min(), numbers.max(), numbers.mean(), numbers.sum()])
    equal(np.sum(context.array_sync(np.uint8([200, 100]))), 300)


def test_an_array_is_downloaded_into_one_of_its_type_and_size():
    into = np.zeros((3, 100), np.int32)
    assert x.map("x * 2").download_sync(into=into) is into
    equal(into.ravel(), 2 * numbers)
    with raises(TypeError, "holds int, but 'into' holds float"):
        x.download_sync(into=np.zeros(300, np.float32))
    with raises(ValueError, "1200 bytes, but 'into' has 400"):
        x.download_sync(into=into[0])


tap.main(globals())
