"""Compares each operation on pictures with SciPy or NumPy, on every driver.

The pictures are noise with transparency, which is the worst case. They are floats, so that the
tolerances are tight and one program serves all the cases of an operation.
"""

from collections.abc import Callable

from support import tap
from support.pictures import Array, Gocl, assert_close, download, np, random, upload

tap.import_or_skip_all("scipy")
from scipy import interpolate, ndimage  # noqa: E402

EXACT = 3e-5  # of the full scale: the rounding of floats
SIZES = [(1, 1), (2, 7), (19, 37)]


def noise(height: int, width: int) -> Array:
    pixels = random.random((height, width, 4), dtype="f4")
    pixels[..., 3] = np.clip(pixels[..., 3] * 1.5 - 0.2, 0, 1)
    return pixels


def weigh(pixels: Array) -> Array:
    return np.dstack([pixels[..., :3] * pixels[..., 3:].astype(float), pixels[..., 3]])


def with_alpha(colors: Array, pixels: Array) -> Array:
    return np.dstack([colors[..., :3], pixels[..., 3]])


def listed(numbers: Array) -> str:
    return " ".join(map(repr, np.ravel(numbers).tolist()))


def compare(text: str, reference: Callable[[Array], Array], tolerance: float = EXACT,
            weighed: bool = False, sizes: list[tuple[int, int]] = SIZES) -> None:
    """With weighed, the reference works on colours that are multiplied by alpha."""
    for size in sizes:
        pixels = noise(*size)
        actual = download(upload(pixels).apply_text(text))
        if weighed:
            actual, pixels = weigh(actual), weigh(pixels)
            expected = reference(pixels)
            expected[expected[..., 3] <= 1e-6, :3] = actual[expected[..., 3] <= 1e-6, :3]
        else:
            expected = reference(pixels.astype(float))
        assert_close(actual, expected, tolerance, text[:60])


def gaussian(pixels: Array, sigma: float) -> Array:
    return ndimage.gaussian_filter(pixels, (sigma, sigma, 0), mode="nearest", truncate=5)


def square(radius: int) -> tuple[int, int, int]:
    return 2 * radius + 1, 2 * radius + 1, 1


def test_blur() -> None:
    for sigma in 0, 0.3, 1, 2, 5, 5.01, 6.1, 6.2, 8, 21, 32, 100, 1000:
        sizes = SIZES + [(21, 300)] * (sigma in (2, 8))
        compare(f"blur={sigma}", lambda p: gaussian(p, sigma), 0.002, True, sizes)


def test_sharpen() -> None:
    def unsharp(pixels: Array, threshold: float) -> Array:
        blurred = ndimage.gaussian_filter(weigh(pixels), (1, 1, 0), mode="nearest", truncate=3)
        detail = pixels - blurred / np.maximum(blurred[..., 3:], 1e-9)
        return with_alpha(pixels + 1.5 * detail * (abs(detail) >= threshold), pixels)

    for threshold in 0, 0.2:
        compare(f"sharpen=1,1.5,{threshold}", lambda p: unsharp(p, threshold), 1e-4)


FILTERS = {
    "bilinear": lambda t: np.maximum(1 - t, 0),
    "cubic": lambda t: np.where(t < 1, 1.5 * t**3 - 2.5 * t**2 + 1,
                                -0.5 * (t - 1) * (t - 2)**2 * (t < 2)),
    "lanczos": lambda t: np.sinc(t) * np.sinc(t / 3) * (t < 3),
}


def resizing_matrix(old: int, new: int, name: str) -> Array:
    if name == "nearest":
        return np.eye(old)[(2 * np.arange(new) + 1) * old // (2 * new)]
    if name == "area":
        return np.eye(old).repeat(new, axis=0).reshape(new, old, old).mean(axis=1)
    if old > 6 * new:
        return resizing_matrix(3 * new, new, name) @ resizing_matrix(old, 3 * new, "area")
    inputs = np.arange(-20, old + 20)
    centers = (np.arange(new) + 0.5) * old / new - 0.5
    weights = FILTERS[name](abs(inputs - centers[:, None]) / max(old / new, 1))
    return weights / weights.sum(axis=1, keepdims=True) @ np.eye(old)[inputs.clip(0, old - 1)]


def test_resize() -> None:
    cases = [((1, 1), (3, 2)), ((19, 37), (1, 1)), ((19, 37), (19, 37)), ((19, 37), (11, 23)),
             ((7, 5), (30, 141)), ((18, 300), (3, 51)), ((5, 300), (17, 2)), ((150, 9), (4, 3)),
             ((4, 6), (2, 3)), ((6, 9), (2, 3)), ((8, 12), (2, 3))]
    for name in *FILTERS, "area", "nearest":
        for old, new in cases:
            down, across = (resizing_matrix(a, b, name) for a, b in zip(old, new))
            compare(f"resize={new[1]}x{new[0]},{name}",
                    lambda p: np.einsum("ay,yxc,bx->abc", down, p, across, optimize=True),
                    weighed=name != "nearest", sizes=[old])


def test_the_longest_side_resizes_to_one_pixel_and_back() -> None:
    line = np.ones((1, 65535, 4), "f4")
    line[..., 0] = np.linspace(0, 1, 65535)
    pixel = upload(line).apply_text("resize=1x1,area")
    line[..., 0] = 0.5
    assert_close(download(pixel.apply_text("resize=65535x1,area")), line, EXACT, "the mean")


def test_shrinking_does_not_alias() -> None:
    stripes = np.ones((2, 301, 4), "f4")
    stripes[:, ::2, :3] = 0
    for name in *FILTERS, "area":
        for width in 53, 17:
            gray = download(upload(stripes).apply_text(f"resize={width}x1,{name}"))[:, 3:-3, :3]
            assert_close(gray, np.full(gray.shape, 0.5), 0.07, name)


def sample(pixels: Array, matrix: Array, size: tuple[int, int], order: int, mode: str) -> Array:
    y, x = np.indices(size)
    u, v, w = np.tensordot(np.linalg.inv(matrix), [x, y, np.ones(size)], 1)
    if order < 3:
        return np.dstack([ndimage.map_coordinates(channel, [v / w, u / w], order=order, mode=mode)
                          for channel in pixels.transpose(2, 0, 1)])
    padded = np.pad(pixels, [(60, 60), (60, 60), (0, 0)],
                    "edge" if mode == "nearest" else "constant")
    down, across = (FILTERS["cubic"](abs(np.arange(n) - 60 - (at / w)[..., None]))
                    for n, at in zip(padded.shape, (v, u)))
    return np.einsum("aby,yxc,abx->abc", down, padded, across, optimize=True)


def test_warp() -> None:
    affine = np.array([[0.913, 0.217, -1.303], [-0.311, 1.107, 2.409], [0, 0, 1]])
    perspective = affine + [[0, 0, 0], [0, 0, 0], [0.004, -0.003, 0]]
    cases = (affine, affine[:2]), (perspective, perspective), (perspective, -2 * perspective)
    for matrix, given in cases:
        for order, name in (0, "nearest"), (1, "bilinear"), (3, "cubic"):
            for edge, mode in ("transparent", "grid-constant"), ("repeat", "nearest"):
                compare(f"warp={listed(given)},23x11,{name},{edge}",
                        lambda p: sample(p, matrix, (11, 23), order, mode), weighed=True)


def test_rotate() -> None:
    for degrees in 10, -90:
        compare(f"rotate={degrees},expand=false",
                lambda p: ndimage.rotate(p, -degrees, reshape=False, order=1, mode="grid-constant"),
                weighed=True)
    turned = upload(noise(10, 20)).apply_text("rotate=30")
    tap.equal((turned.get_width(), turned.get_height()), (23, 19))


def test_crops_flips_and_quarter_turns() -> None:
    upright = [lambda p: p, lambda p: p[:, ::-1], lambda p: p[::-1, ::-1], lambda p: p[::-1],
               lambda p: p.swapaxes(0, 1), lambda p: np.rot90(p, -1),
               lambda p: np.rot90(p, 2).swapaxes(0, 1), np.rot90]
    cases = {f"orient={i + 1}": turn for i, turn in enumerate(upright)}
    cases |= {"flip": upright[1], "flip=both": upright[2], "flip=vertical": upright[3],
              "rotate=90": upright[5], "rotate=-180": upright[2], "rotate=-90": upright[7]}
    for text, reference in cases.items():
        compare(text, reference, 0, sizes=[(1, 1), (19, 37)])
    compare("crop=3,5,30x11", lambda p: p[5:16, 3:33], 0, sizes=[(19, 37)])


def test_windows() -> None:
    for radius in 0, 1, 2, 3, 20:
        size = square(radius)
        compare(f"box-blur={radius}", lambda p: ndimage.uniform_filter(p, size, mode="nearest"),
                weighed=True)
        compare(f"erode={radius}", lambda p: ndimage.minimum_filter(p, size, mode="nearest"), 0)
        compare(f"dilate={radius}", lambda p: ndimage.maximum_filter(p, size, mode="nearest"), 0)
        if radius <= 3:
            compare(f"median={radius}", lambda p: ndimage.median_filter(p, size, mode="nearest"), 0)


def test_convolve_and_sobel() -> None:
    def correlate(pixels: Array, weights: Array) -> Array:
        return ndimage.correlate(weigh(pixels), weights[..., None], mode="nearest")

    for shape in (3, 3), (1, 5), (4, 2):
        weights = random.random(shape)
        weights /= weights.sum()
        compare(f"convolve={listed(weights)},{shape[1]}",
                lambda p: ndimage.correlate(p, weights[..., None], mode="nearest"), weighed=True)

    across = np.array([[-1.0, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    compare(f"convolve={listed(across)},offset=0.5",
            lambda p: with_alpha(correlate(p, across) + 0.5, p))
    compare("sobel=horizontal", lambda p: with_alpha(correlate(p, across), p))
    compare("sobel=vertical", lambda p: with_alpha(correlate(p, across.T), p))
    compare("sobel",
            lambda p: with_alpha(np.hypot(correlate(p, across), correlate(p, across.T)), p))


def test_bilateral() -> None:
    def bilateral(pixels: Array) -> Array:
        padded = np.pad(pixels, [(3, 3), (3, 3), (0, 0)], "edge")
        near = np.lib.stride_tricks.sliding_window_view(padded, (7, 7), (0, 1))
        distances = ((np.indices((7, 7)) - 3)**2).sum(axis=0) / 1.5**2
        differences = ((near - pixels[..., None, None])[:, :, :3]**2).sum(axis=2) / 0.3**2
        weights = (np.exp(-(distances + differences) / 2) * near[:, :, 3])[:, :, None]
        total = weights.sum(axis=(3, 4))
        mean = (near * weights).sum(axis=(3, 4)) / np.maximum(total, 1e-300)
        return with_alpha(np.where(total > 0, mean, pixels), pixels)

    compare("bilateral=1.5,0.3", bilateral)


def test_colors() -> None:
    def decode(c: Array) -> Array:
        return np.where(c <= 0.04045, c / 12.92, ((c + 0.055) / 1.055)**2.4)

    def saturate(pixels: Array) -> Array:
        luma = (pixels @ [0.2126, 0.7152, 0.0722, 0])[..., None]
        return luma + 1.7 * (pixels - luma)

    for text, reference in {"exposure=0.7": lambda p: p * 2**0.7, "contrast=-1": lambda p: 1 - p,
                            "saturation=1.7": saturate, "linear": decode}.items():
        compare(text, lambda p: with_alpha(reference(p), p), sizes=SIZES[::2])
    pixels = noise(19, 37)
    assert_close(decode(download(upload(pixels).apply_text("srgb")))[..., :3], pixels[..., :3],
                 EXACT, "srgb")


def test_color_matrix() -> None:
    for rows, columns in (3, 3), (3, 4), (4, 4), (4, 5):
        given = random.random((rows, columns))
        full = np.eye(4, 5)
        full[:rows, :rows] = given[:, :rows]
        full[:rows, 4] = given[:, rows:].sum(axis=1)
        compare(f"color-matrix={listed(given)}", lambda p: p @ full[:, :4].T + full[:, 4],
                sizes=SIZES[1:])


def test_curves_and_lookup_tables() -> None:
    for points in [[0, 1], [1, 0]], [[0.1, 0], [0.3, 0.6], [0.5, 0.6], [0.7, 0.4], [1, 1]]:
        old, new = np.transpose(points)
        curve = interpolate.PchipInterpolator(old, new)
        for channel, mask in ("rgb", [1, 1, 1, 0]), ("green", [0, 1, 0, 0]), ("alpha",
                                                                              [0, 0, 0, 1]):
            compare(f"curves={listed(points)},{channel}",
                    lambda p: np.where(mask, curve(p.clip(old[0], old[-1])),
                                       p), 1e-4, sizes=SIZES[1:])
    for side in 2, 5:
        table = random.random((side, side, side, 3))
        lookup = interpolate.RegularGridInterpolator([np.linspace(0, 1, side)] * 3, table)
        compare(f"lut={listed(table)}", lambda p: with_alpha(lookup(p[..., 2::-1]), p),
                sizes=SIZES[1:])


def hard_light(b: Array, s: Array) -> Array:
    return np.where(s <= 0.5, b * 2 * s, b + (2 * s - 1) - b * (2 * s - 1))


def soft_light(b: Array, s: Array) -> Array:
    lifted = np.where(b <= 0.25, 16 * b**3 - 12 * b**2 + 4 * b, np.sqrt(b))
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), lifted - b)


BLENDS = {
    "normal": lambda b, s: s, "multiply": np.multiply, "screen": lambda b, s: 1 - (1 - b) * (1 - s),
    "overlay": lambda b, s: hard_light(s, b), "darken": np.minimum, "lighten": np.maximum,
    "color-dodge": lambda b, s: np.minimum(1, b / (1 - s)),
    "color-burn": lambda b, s: 1 - np.minimum(1, (1 - b) / s), "hard-light": hard_light,
    "soft-light": soft_light, "difference": lambda b, s: abs(b - s),
    "exclusion": lambda b, s: b * (1 - s) + s * (1 - b), "add": np.add,
}


def test_composite() -> None:
    below, above = noise(19, 37), noise(9, 50)
    for mode, blend in BLENDS.items():
        b, s = below[12:], above[:7, 4:41]
        ab, a = b[..., 3:], s[..., 3:] * 0.75
        mixed = blend(b[..., :3], s[..., :3])
        expected = weigh(below)
        expected[12:] = np.dstack([a * (1 - ab) * s[..., :3] + a * ab * mixed
                                   + (1 - a) * ab * b[..., :3],
                                   a + ab - a * ab])
        result = upload(below).apply("composite", ["mode"], [upload(above), -4, 12, mode])
        half = upload(below).apply("composite", None, [upload(above), -4, 12, mode, 0.75])
        assert_close(weigh(download(half)), expected, EXACT, mode)
        assert_close(download(result)[:12], below[:12], 0, mode)


def test_histogram_and_statistics() -> None:
    for size in (1, 1), (3, 300):
        pixels = random.integers(0, 256, (*size, 4), "u1")
        picture = upload(pixels, "rgba8")
        for bins in 256, 16:
            counts = [np.bincount(c.ravel() // (256 // bins), minlength=bins) for c in pixels.T]
            assert_close(np.asarray(picture.histogram(bins)), np.array(counts), 0, "histogram")
    values = pixels.reshape(-1, 4) / 255
    expected = np.array([values.min(0), values.max(0), values.mean(0), values.std(0)])
    assert_close(np.asarray(picture.statistics()), expected, EXACT, "statistics")


def test_eight_bits_round_after_each_operation_whether_or_not_it_is_fused() -> None:
    pixels = random.integers(0, 256, (19, 37, 3), "u1")
    steps = ["exposure=1.3", "blur=1.5", "exposure=-1.1"]
    fused = stepwise = upload(pixels, "rgb8")
    for text in steps:
        fused, stepwise = fused.apply_text(text), stepwise.apply_text(text)
        stepwise.eval()
    expected = np.rint(gaussian(np.rint(pixels * 2**1.3).clip(0, 255), 1.5)) * 2**-1.1
    assert_close(download(fused, "u1"), expected, 1, "a chain")
    assert_close(download(fused, "u1"), download(stepwise, "u1"), 0, "a chain")


def test_eight_bits_survive_linear_light() -> None:
    levels = np.arange(256, dtype="u1").reshape(16, 16, 1)
    linear = upload(levels, "gray8").apply_text("linear")
    tap.equal((linear.is_linear(), linear.get_format()), (True, Gocl.PixelFormat.GRAY8))
    assert_close(download(linear.apply_text("srgb"), "u1"), levels, 0, "a round trip")


tap.main(globals())
