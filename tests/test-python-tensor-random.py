"""Compares random expressions, views and assignments of tensors with NumPy's, on every driver.

GOCL_TEST_SEED chooses other cases, and GOCL_TEST_ROUNDS multiplies their number.
"""

import os
import random

from support import tap

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

SEED = os.environ.get("GOCL_TEST_SEED", "15")
ROUNDS = int(os.environ.get("GOCL_TEST_ROUNDS", 1))

context = Gocl.Context.open_sync()
DTYPES = [dtype for dtype in map(np.dtype, "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split())
          if Gocl.dtype_is_supported(dtype, context)]

# For the numbers used here these are exact, so a comparison or a rounding may follow them.
EXACT = {"add": np.add, "subtract": np.subtract, "multiply": np.multiply, "maximum": np.maximum,
         "minimum": np.minimum, "floor_divide": np.floor_divide, "remainder": np.remainder,
         "less": np.less, "greater_equal": np.greater_equal, "not_equal": np.not_equal,
         "bitwise_and": np.bitwise_and, "bitwise_xor": np.bitwise_xor, "logical_or": np.logical_or,
         "bitwise_right_shift": np.right_shift, "negative": np.negative, "square": np.square,
         "bitwise_invert": np.invert, "conj": np.conjugate}
# These come last in an expression.
INEXACT = {"abs": np.abs, "divide": np.divide, "sqrt": np.sqrt, "tanh": np.tanh, "atan": np.arctan,
           "hypot": np.hypot, "asinh": np.arcsinh, "atan2": np.arctan2}
TOLERANCES = {2: 4e-3, 4: 2e-5, 8: 1e-12}

np.seterr(all="ignore")


class Case:
    """The same value as a tensor and as a NumPy array, and the text that makes it."""

    def __init__(self, text, tensor, array):
        self.text, self.tensor, self.array = text, tensor, np.asarray(array)

    def then(self, text, change, change_array=None):
        return Case(self.text + text, change(self.tensor), (change_array or change)(self.array))

    def check(self):
        got, expected = self.tensor.download_sync(), self.array
        assert (got.dtype, got.shape) == (expected.dtype, expected.shape), (
            f"{self.text} is {got.dtype}{got.shape}, not {expected.dtype}{expected.shape}")
        if got.dtype.kind in "fc":
            tolerance = TOLERANCES[got.real.dtype.itemsize]
            is_close = np.isclose(got, expected, tolerance, tolerance, equal_nan=True)
            is_right = is_close | (~np.isfinite(got) & ~np.isfinite(expected) & (
                got.dtype.kind == "c"))
        else:
            is_right = got == expected
        assert np.all(is_right), f"{self.text} is\n{got}\nand not\n{expected}"


def promote_number(dtype, number):
    """NumPy 2's type for an array and a Python number. NumPy 1 looks at the number's value."""
    levels = {"b": 0, "i": 1, "u": 1, "f": 2, "c": 3}
    own = np.dtype({bool: "?", int: "i8", float: "f8", complex: "c16"}[type(number)])
    if levels[own.kind] <= levels[dtype.kind]:
        return dtype
    return np.promote_types(dtype, "c8") if dtype.kind == "f" else own


def make_data(rng, shape, dtype):
    def draw():
        return np.reshape([rng.randint(-12, 12) for _ in range(int(np.prod(shape)))], shape)

    if dtype.kind in "fc":
        array = draw() / 4 + (1j * draw() / 4 if dtype.kind == "c" else 0)
    else:
        array = {"b": draw() > 0, "i": draw() * 9, "u": abs(draw()) * 9}[dtype.kind]
    array = np.asarray(array).astype(dtype)
    return Case(f"{dtype}{list(shape)}", context.tensor_sync(array), array)


def make_leaf(rng, shape):
    """A view of new data, with a shape that broadcasts to the given one."""
    shape = [rng.choice([length, length, length, 1]) for length in shape[rng.choice([0, 0, 1]):]]
    order = rng.sample(range(len(shape)), len(shape))
    steps = [rng.choice([1, 1, -1, 2]) for _ in shape]
    data = make_data(rng, [shape[axis] * abs(steps[axis]) for axis in order], rng.choice(DTYPES))
    axes, key = np.argsort(order).tolist(), tuple(slice(None, None, step) for step in steps)
    return data.then(f".transpose({axes})[{steps}]", lambda x: x.transpose(axes)[key])


def apply(rng, name, function, make_operand):
    cases = [make_operand() for _ in range(function.nin)]
    if len(cases) == 2 and rng.random() < 0.25:
        number = rng.choice([True, 3, 7, -1.5, 2.0, 0.5 - 1j])
        dtype = promote_number(cases[0].array.dtype, number)
        cases[1] = Case(repr(number), number, np.asarray(number, dtype))
    # Two arrays promote alike in NumPy 1 and 2, unless one has no axes.
    arrays = [case.array[None] for case in cases]
    if name in ("maximum", "minimum", "less", "greater_equal") and any(
            array.dtype.kind == "c" for array in arrays):
        raise NotImplementedError("NumPy orders complex numbers, and the standard does not")
    if name == "floor_divide" and any(np.isinf(array).any() for array in arrays):
        raise NotImplementedError("The standard's results for infinities are not NumPy's")
    try:
        expected = function(*arrays)
    except TypeError:
        with tap.raises(TypeError, "does not take"):
            getattr(cases[0].tensor, name)(*(case.tensor for case in cases[1:]))
        raise NotImplementedError("Both refuse these types") from None
    return Case(f"{name}({', '.join(case.text for case in cases)})",
                getattr(cases[0].tensor, name)(*(case.tensor for case in cases[1:])),
                expected.reshape(np.broadcast_shapes(*(case.array.shape for case in cases))))


def retry(make):
    """Draws cases until one has types that its operation and the device take."""
    while True:
        try:
            return make()
        except NotImplementedError:
            pass
        except GLib.Error as error:
            if np.dtype("f8") in DTYPES or "has no doubles" not in error.message:
                raise


def make_expression(rng, shape, depth, table=EXACT):
    if depth == 0:
        return make_leaf(rng, shape)
    return retry(lambda: apply(rng, *rng.choice(list(table.items())),
                               lambda: make_expression(rng, shape, depth - 1)))


def draw_shape(rng, lengths=(1, 2, 3, 5, 8)):
    return [rng.choice(lengths) for _ in range(rng.randint(1, 3))]


def draw_key(rng, shape):
    def draw_item(length):
        if length > 0 and rng.random() < 0.25:
            return rng.randrange(-length, length)
        start, stop = (rng.choice([None, None, rng.randint(-length - 1, length + 1)])
                       for _ in range(2))
        return slice(start, stop, rng.choice([None, 1, 2, -1, -3]))

    items = [draw_item(length) for length in shape]
    start = rng.randint(0, len(items))
    items[start:rng.randint(start, len(items))] = [...]
    if rng.random() < 0.3:
        items.insert(rng.randint(0, len(items)), None)
    return tuple(items)


def take_view(rng, case):
    shape, choice = case.array.shape, rng.randrange(5)
    if choice == 0:
        axes = rng.sample(range(len(shape)), len(shape))
        return case.then(f".transpose({axes})", lambda x: x.transpose(axes))
    if choice == 1 and case.array.size > 0:
        lengths = [rng.choice([n for n in range(1, 9) if case.array.size % n == 0]), -1]
        return case.then(f".reshape({lengths})", lambda x: x.reshape(lengths))
    if choice == 2 and len(shape) < 3:
        return case.then(".broadcast_to(2, ...)", lambda x: x.broadcast_to((2, *shape)),
                         lambda x: np.broadcast_to(x, (2, *shape)))
    key = draw_key(rng, shape)
    return case.then(f"[{key}]", lambda x: x[key])


def draw(count, salt):
    return (random.Random(f"{SEED} {salt} {number}") for number in range(count * ROUNDS))


def test_expressions():
    for rng in draw(14, "expression"):
        make_expression(rng, draw_shape(rng), 3, rng.choice([EXACT, INEXACT])).check()


def test_reductions_of_expressions():
    def reduce(rng):
        case = make_expression(rng, draw_shape(rng, (1, 3, 4, 17)), 1)
        name, rank = rng.choice("sum min max mean var any all argmax".split()), case.array.ndim
        if rank == 0 or not np.isfinite(case.array).all() or (
                case.array.dtype.kind == "c" and name in ("min", "max", "argmax")):
            raise NotImplementedError
        axes = tuple(rng.sample(range(rank), rng.randint(1, rank)))
        named = {"axis": axes[0] if name == "argmax" else axes, "keepdims": rng.random() < 0.5}
        return case.then(f".{name}({named})", lambda x: getattr(x, name)(**named))

    for rng in draw(8, "reduction"):
        retry(lambda: reduce(rng)).check()


# Views differ in their strides, which are arguments, so many cases share a few programs.
def test_chains_of_views():
    for rng in draw(60, "view"):
        case = make_data(rng, draw_shape(rng, (2, 4, 6)), np.dtype("i4"))
        for _ in range(rng.randint(1, 4)):
            case = take_view(rng, case)
        case.check()


def test_assignments_leave_earlier_values_alone():
    for rng in draw(12, "assignment"):
        case = make_data(rng, [rng.choice([4, 7]), rng.choice([3, 6])], np.dtype("f4"))
        key = draw_key(rng, case.array.shape)
        before = case.then(f"[{key}], read after an assignment", lambda x: x[key],
                           lambda x: x[key].copy())
        case.tensor[key] = case.tensor[key] * 2 + 1
        case.array[key] = case.array[key] * 2 + 1
        case.then(f" after an assignment to {key}", lambda x: x).check()
        before.check()


# Nothing is read here, so nothing is built.
def test_every_pair_of_types_promotes_as_in_numpy_2():
    def check(name, function, *dtypes):
        rng = random.Random(0)
        rng.random, operands = lambda: 1, iter(samples[dtype] for dtype in dtypes)
        try:
            case = apply(rng, name, function, lambda: next(operands))
        except NotImplementedError:
            return
        except GLib.Error as error:
            assert np.dtype("f8") not in DTYPES and "has no doubles" in error.message, error
            return
        assert case.tensor.dtype == case.array.dtype, f"{case.text} is {case.tensor.dtype}"

    samples = {dtype: make_data(random.Random(0), [1], dtype) for dtype in DTYPES}
    for name, function in {**EXACT, **INEXACT}.items():
        for first in DTYPES:
            for others in [[]] if function.nin == 1 else [[second] for second in DTYPES]:
                check(name, function, first, *others)
    for dtype, case in samples.items():
        for number in (True, 3, 0.5, 1j):
            if promote_number(dtype, number) in DTYPES:
                tap.equal((number * case.tensor).dtype, promote_number(dtype, number))


tap.main(globals())
