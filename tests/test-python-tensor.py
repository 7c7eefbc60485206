"""Gocl.Tensor and gocl.array_api: conversions, operators, subscripts, errors and recording."""

import array
import ast
import asyncio
import copy
import os
import pathlib
import runpy
import tempfile
import threading

from support import tap
from support.tap import equal, raises

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import Gio, GLib  # noqa: E402

import gocl  # noqa: E402
import gocl.array_api as xp  # noqa: E402

context = Gocl.Context.open_sync()
xp.set_default_device(context)
GRID = np.arange(12, dtype="f4").reshape(3, 4)
EXAMPLES = os.path.join(os.environ["G_TEST_SRCDIR"], "../examples")


def same(tensor, expected):
    assert isinstance(tensor, Gocl.Tensor), type(tensor)
    got, expected = tensor.download_sync(), np.asarray(expected)
    equal((got.dtype, got.shape), (expected.dtype, expected.shape))
    equal(got, expected)


def test_data_comes_back_with_its_type_and_shape():
    for dtype in "? i1 u8 f2 f4 c8".split():
        same(context.tensor_sync(GRID.astype(dtype)), GRID.astype(dtype))
    for data in GRID.T, GRID[::-1, 1::2], GRID[:0], GRID[1, 1], np.asfortranarray(GRID):
        same(xp.asarray(data), data)
    same(xp.asarray(GRID.astype(">f4")), GRID)
    same(xp.asarray(array.array("h", [1, -2])), np.int16([1, -2]))
    same(xp.asarray(b"ab"), np.uint8([97, 98]))
    same(xp.asarray([2**64 - 1, 1], dtype=xp.uint64), np.uint64([2**64 - 1, 1]))
    same(context.tensor_sync(range(4), "float", shape=(2, 2)), np.float32([[0, 1], [2, 3]]))
    equal(np.asarray(xp.asarray(GRID)), GRID)
    equal(np.from_dlpack(xp.asarray(GRID)), GRID)
    same(xp.from_dlpack(GRID), GRID)


def test_asarray_keeps_no_link_to_its_data():
    data = np.zeros(1 << 20, "u1")
    x = xp.asarray(data)
    data += 1
    assert not x.download_sync().any()


def test_unfit_data_is_refused():
    for kind, pattern, data, dtype in [
            (TypeError, "not <U1", ["a"], None), (TypeError, "not object", [None], None),
            (TypeError, "complex", [1j], "f4"), (OverflowError, "300 is outside", [1, 300], "u1"),
            (OverflowError, "-1 is outside", -1, "u8"), (TypeError, "float128", [1], np.longdouble),
            (ValueError, "masked", np.ma.masked_array([1, 2], [0, 1]), None)]:
        with raises(kind, pattern):
            xp.asarray(data, dtype=dtype)
    with raises(ValueError, "copy=False"):
        xp.asarray(GRID, copy=False)


def test_buffers_and_arrays_take_and_give_tensors():
    x = context.tensor_sync(context.upload_sync(GRID), shape=(3, 4))
    same(x, GRID)
    equal(x.to_buffer().download_sync(), GRID.ravel())
    same(xp.asarray(x.to_array()), GRID.ravel())
    same(xp.asarray(context.upload_sync(np.complex64([1j, 2]))), np.complex64([1j, 2]))
    same(x.map("x * gain + y", gain=2, y=GRID[0]), GRID * 2 + GRID[0])


def test_a_kernel_changes_only_the_tensor_that_it_is_given():
    x = xp.asarray(GRID)
    before = x.copy()
    kernel = context.build_sync("kernel void k (global float *x) { x[get_global_id (0)] += 1; }"
                                ).kernels.k
    kernel(x.size, x)
    same(x, GRID + 1)
    same(before, GRID)
    held = Gocl.UserEvent.new()
    launch = kernel(x.size, x, wait_for=[held.get_event()])
    with raises(GLib.Error, "no luck"):
        threading.Timer(0.05, held.complete, [GLib.Error("no luck", "test", 1)]).start()
        x.wait_sync()
    with raises(GLib.Error, "no luck"):
        launch.wait_sync()
    with raises(GLib.Error, "float"):
        kernel(1, xp.asarray([1], dtype="i4"))


def test_operators_are_numpys():
    def compute(a):
        b = (a + 1) * (2 - a) // 3 % 5 + (-a) ** 2 + abs(+a) + 2 ** a + (a << 2 | 1) - (~a >> 1 ^ a)
        b += (a < 3) & (a >= 1) | (a == 7) ^ (a != 2) & (4 <= a) & (a > 5)
        b *= 3
        return b

    integers = GRID.astype("i4")
    same(compute(xp.asarray(integers)), compute(integers))
    x = xp.asarray(GRID)
    same(GRID * x + np.float32(2) * x + [np.float32(1)] + x / 4, GRID * GRID + 2.25 * GRID + 1)
    same(x @ x.T, GRID @ GRID.T)
    same(GRID @ x.mT, GRID @ GRID.T)
    assert (x == None) is False and (x != "text") is True  # noqa: E711


def test_numpys_scalars_keep_their_type_and_pythons_have_none():
    x = xp.asarray([1], dtype="u1")
    equal([(x + 1).dtype, (x + True).dtype, (x + np.int16(1)).dtype, (x * np.float16(2)).dtype,
           (x * np.complex64(1)).dtype, (xp.asarray([True]) & True).dtype],
          ["u1", "u1", "i2", "f2", "c8", "?"])
    same(xp.asarray([1], dtype="u8") + (2**64 - 2), np.uint64([2**64 - 1]))
    for number in 256, -1, 2**70:
        with raises(OverflowError, "outside the range"):
            x + number


def test_numpys_functions_take_tensors():
    x = xp.asarray(GRID)
    same(np.sum(np.maximum(x, 3), axis=0), np.maximum(GRID, 3).sum(axis=0))
    equal([type(np.arctan2(x, x)), type(np.mean(x))], [Gocl.Tensor] * 2)
    equal(np.fmod(x, 5), np.fmod(GRID, 5))
    total = np.ones_like(GRID)
    total += x
    equal(total, GRID + 1)


def test_subscripts_are_numpys():
    x = xp.asarray(GRID)
    for key in [1, (-1, 2), np.s_[::-1, None, 1:3], (..., np.int8(1)), [2, 0], ([0, 1], [3, 2]), [],
                GRID > 6, np.s_[:, [True, False, False, True]], (..., GRID[0] > 1), True]:
        same(x[key], GRID[key])
    same(x[xp.asarray(1)], GRID[1])
    same(x[xp.zeros((3, 0), dtype=bool)], np.float32([]))
    equal([row.tolist() for row in x], GRID.tolist())
    equal((len(x), 5 in x, 50 in x), (3, True, False))


def test_assignment_changes_only_its_target():
    x, expected = xp.asarray(GRID), GRID.copy()
    row, twin = x[0], copy.copy(x)
    for target in x, expected:
        target[0, 1:] = -1
        target[1:] += GRID[0]
        target[target > 10] = 0
        target[[2, 0], 0] = np.float32([8, 9])
    x[xp.zeros(0, dtype=bool)] = 1
    same(x, expected)
    same(row, GRID[0])
    same(twin, GRID)


def test_errors_are_both_glibs_and_pythons():
    x = xp.asarray(GRID)
    for kind, pattern, attempt in [
            (ValueError, r"\(3, 4\) and \(4, 3\)", lambda: x + x.T),
            (ValueError, "as matrices", lambda: x @ x),
            (ValueError, "cannot be reshaped", lambda: x.reshape(5, -1)),
            (IndexError, "index 3 is out of range", lambda: x[3]),
            (IndexError, "axis 2", lambda: x.sum(2)), (ValueError, "axis 2", lambda: x.sum(2)),
            (TypeError, "does not take float32", lambda: ~x),
            (GLib.Error, "The index", lambda: x[[7]].download_sync())]:
        for caught in kind, GLib.Error:
            with raises(caught, pattern):
                attempt()
    for kind, pattern, attempt in [
            (IndexError, "not float", lambda: x[1.5]), (IndexError, "not str", lambda: x["0, 1"]),
            (IndexError, "mask of the shape", lambda: x[:, [True]]),
            (ValueError, "not one number", lambda: bool(x)), (TypeError, "hash", lambda: {x}),
            (TypeError, "unsupported operand", lambda: x + "1"),
            (TypeError, "no integer", lambda: range(x[0, 0])),
            (TypeError, "Gocl.Tensor", lambda: xp.add(1, GRID)),
            (TypeError, "Gocl.Tensor", lambda: xp.sum(GRID))]:
        with raises(kind, pattern):
            attempt()


def test_one_element_is_a_number():
    x = xp.asarray(GRID)[1, 1]
    equal([float(x), int(x), complex(x), bool(x), f"{x:.2f}"], [5, 5, 5, True, "5.00"])
    equal("abc"[xp.asarray(1)], "b")


def test_repr_shows_the_elements_or_why_it_cannot():
    equal(repr(xp.asarray(GRID[:2, :2])), "Tensor([[0., 1.],\n        [4., 5.]], dtype=float32)")
    equal(str(xp.asarray(GRID)), str(GRID))
    equal(repr(xp.arange(2000, dtype="i4")),
          "Tensor([   0,    1,    2, ..., 1997, 1998, 1999], shape=(2000,), dtype=int32)")
    equal(str(xp.ones(1 << 40, dtype="i4")), "[1 1 1 ... 1 1 1]")
    with xp.zeros(2, dtype="i4") as closed:
        pass
    equal(repr(closed), "Tensor(<The tensor is closed>, shape=(2,), dtype=int32)")
    assert "gocl_tensor_new" in repr(Gocl.Tensor())


async def test_reads_are_awaitable_and_can_be_cancelled():
    x = await context.tensor(GRID)
    equal(await x.download(), GRID)
    equal(await x[2, 3].item(), 11)

    signal, buffer = Gocl.UserEvent.new(), context.upload_sync(GRID)
    context.build_sync("kernel void k (global float *x) { x[get_global_id (0)] += 1; }").kernels.k(
        GRID.size, buffer, wait_for=[signal.get_event()])
    late = xp.asarray(buffer)
    with raises(asyncio.TimeoutError, ""):
        await asyncio.wait_for(late.download(), 0.01)
    cancellable = Gio.Cancellable()
    read = late.download(cancellable=cancellable)
    cancellable.cancel()
    with raises((GLib.Error, asyncio.CancelledError), ""):
        await read
    signal.complete(None)
    equal(await late.download(), GRID.ravel() + 1)


async def test_npy_files_are_numpys():
    with tempfile.TemporaryDirectory() as folder:
        path = pathlib.Path(folder, "café 1.npy")
        await xp.asarray(GRID).save(path)
        equal(np.load(path), GRID)
        np.save(path, GRID.astype(">f4"))
        same(await context.tensor(path), GRID)
        same(context.tensor_sync(str(path), shape=-1), GRID.ravel())


def test_a_function_is_recorded_once_for_each_signature():
    calls = []

    @Gocl.record
    def step(x, y, scale, shift):
        calls.append(x.shape)
        return y, x * scale + shift

    x, y = xp.asarray(GRID), xp.asarray(GRID + 1)
    for shift in np.float32([1, 5]):
        first, second = step(x, y, 2, shift, repeat=2)
        same(first, GRID * 2 + shift)
        same(second, GRID * 2 + 2 + shift)
    same(step(x, y, 3, np.float32(0))[1], GRID * 3)
    same(step(x[0], y[0], 3, np.float32(0))[1], GRID[0] * 3)
    equal(calls, [(3, 4), (3, 4), (4,)])
    with raises(ValueError, "no value to read"):
        Gocl.record(lambda x: x if x[0, 0] else x)(x)
    with raises(TypeError, "replace the first arguments"):
        Gocl.record(lambda scale, x: x * scale)(2, x, repeat=2)


def test_the_standards_functions_pass_their_arguments_on():
    x = xp.asarray(GRID)
    assert x.__array_namespace__() is xp and x.device == context
    same(xp.concat([x, x], axis=None), np.concatenate([GRID, GRID], axis=None))
    same(xp.moveaxis(xp.expand_dims(x, axis=0), 0, -1), GRID[..., None])
    same(xp.roll(xp.flip(x, axis=1), 1, axis=0), np.roll(GRID[:, ::-1], 1, 0))
    same(xp.diff(x, axis=0, prepend=x[:1]), np.diff(GRID, axis=0, prepend=GRID[:1]))
    same(xp.tensordot(x, x.T, axes=1), GRID @ GRID.T)
    same(xp.sum(x, axis=()), GRID)
    same(xp.var(x, axis=0, correction=1), GRID.var(0, ddof=1))
    same(xp.clip(xp.asarray([1, 9], dtype="u1"), -5, 5), np.uint8([1, 5]))
    same(x.pad([(1, 0), (0, 2)], "edge"), np.pad(GRID, [(1, 0), (0, 2)], "edge"))
    for got, expected in zip(xp.meshgrid(x[0], x[:, 0]), np.meshgrid(GRID[0], GRID[:, 0])):
        same(got, expected)
    equal(xp.random.uniform(7, 5).tolist(), xp.random.uniform(xp.asarray(7), (5,)).tolist())


def test_types_and_devices_can_be_inspected():
    equal([xp.result_type(xp.int8, xp.uint8), xp.result_type(xp.float32, 1j, 2),
           xp.result_type(xp.bool, 1)], [xp.int16, xp.complex64, xp.int64])
    equal([xp.can_cast(xp.int8, xp.int16), xp.can_cast(xp.int8, xp.uint64)], [True, False])
    equal((xp.finfo(xp.complex64).eps, xp.iinfo(xp.int8).min), (2**-23, -128))
    info = xp.__array_namespace_info__()
    equal(list(info.dtypes(kind=("bool", "unsigned integer"))),
          ["bool", "uint8", "uint16", "uint32", "uint64"])
    equal(info.default_dtypes()["real floating"], xp.asarray(1.0).dtype)
    rank = info.capabilities()["max dimensions"]
    equal(xp.zeros([1] * rank).ndim, rank)
    with raises(GLib.Error, str(rank)):
        xp.zeros([1] * (rank + 1))

    other = Gocl.Context.open_sync()
    moved = xp.asarray(GRID).to_device(other)
    assert moved.device == other
    same(moved, GRID)


def list_stub_names(body):
    names = set()
    for node in body:
        if isinstance(node, (ast.FunctionDef, ast.AnnAssign)):
            names.add(node.name if isinstance(node, ast.FunctionDef) else node.target.id)
        elif isinstance(node, ast.Assign):
            names.update(target.id for target in node.targets)
    return {name for name in names if name.startswith("__") or not name.startswith("_")}


def test_the_stubs_list_what_exists():
    folder = pathlib.Path(gocl.__file__).parent
    stub = ast.parse((folder / "__init__.pyi").read_text())
    declared = list_stub_names(next(node.body for node in stub.body
                                    if getattr(node, "name", "") == "Tensor"))
    existing = {name for cls in Gocl.Tensor.__mro__[:2] for name in vars(cls)
                if not name.startswith("_") and not name.endswith("_finish")}
    equal(existing - declared, set())
    equal({name for name in declared if not hasattr(Gocl.Tensor, name)}, set())
    equal(list_stub_names(ast.parse((folder / "array_api/_elementwise.pyi").read_text()).body),
          set(xp._elementwise.__all__))


def need_ffts():
    try:
        xp.fft.fft(xp.zeros((0, 4), dtype="c8"))
    except GLib.Error as error:
        if error.matches(Gocl.error_quark(), Gocl.Error.UNSUPPORTED):
            raise tap.Skip(error.message) from None
        raise


def test_fourier_transforms_are_numpys():
    need_ffts()
    x = xp.asarray(GRID)
    for name, named in [("fft", {"n": 6, "axis": 0, "norm": "ortho"}), ("ifftn", {}),
                        ("rfftn", {"s": (2, 4), "axes": (0, 1)}), ("irfft", {"norm": "forward"}),
                        ("hfft", {}), ("ihfft", {}), ("fftshift", {"axes": 1}), ("ifftshift", {})]:
        got = getattr(xp.fft, name)(x, **named).download_sync()
        np.testing.assert_allclose(got, getattr(np.fft, name)(GRID, **named), atol=1e-4)
    for name in "fftfreq", "rfftfreq":
        equal(getattr(xp.fft, name)(8, d=0.5, dtype="f4"), getattr(np.fft, name)(8, 0.5))


def test_the_back_projection_example_finds_a_disc():
    need_ffts()
    angles, places = np.linspace(0, np.pi, 90, endpoint=False)[:, None], np.arange(64) - 31.5
    distance = places - 10 * np.cos(angles) + 6 * np.sin(angles)
    with tempfile.TemporaryDirectory() as folder:
        paths = [os.path.join(folder, name) for name in ("sinogram.npy", "slice.npy")]
        np.save(paths[0], 2 * np.sqrt(np.maximum(12**2 - distance**2, 0), dtype="f4"))
        runpy.run_path(os.path.join(EXAMPLES, "back-projection.py"))["main"](paths)
        picture = np.load(paths[1])
    radius = np.hypot(places - 10, places[:, None] + 6)
    is_seen = np.hypot(places, places[:, None]) < 30
    assert abs(picture[radius < 10] - 1).max() < 0.03
    assert abs(picture[is_seen & (radius > 14)]).max() < 0.08


def test_the_conjugate_gradient_example_solves_poissons_equation():
    example = runpy.run_path(os.path.join(EXAMPLES, "conjugate-gradients.py"))
    source = np.random.default_rng(1).standard_normal((20, 30), "f4")
    solution, steps = example["solve"](xp.asarray(source))
    u = np.pad(np.asarray(solution, "f8"), 1)
    residual = 4 * u[1:-1, 1:-1] - u[2:, 1:-1] - u[:-2, 1:-1] - u[1:-1, 2:] - u[1:-1, :-2] - source
    assert 0 < steps <= 200 and abs(residual).max() < 1e-3, (steps, abs(residual).max())
    # This is solved exactly before the first round of steps ends.
    equal(example["solve"](xp.ones((1, 1), dtype="f4"))[0].tolist(), [[0.25]])


tap.main(globals())
