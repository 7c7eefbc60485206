"""Compares every pixel format, with and without padding, with what NumPy computes."""

import re

from support import tap
from support.pictures import (Array, GLib, Gocl, Picture, assert_close, context, download,
                              find_format, np, random, read, upload)

DTYPES = {"8": "u1", "16": "u2", "-half": "f2", "-float": "f4"}
ORDERS = ["rgba", "bgra", "argb", "abgr", "rgb", "bgr", "gray-alpha", "gray"]
MATRICES = {"BT601": (0.299, 0.114), "BT709": (0.2126, 0.0722), "BT2020": (0.2627, 0.0593)}
FORMATS = [order + depth for order in ORDERS for depth in DTYPES]
FORMATS += ["rgbx8", "bgrx8", "xrgb8", "xbgr8"]
FORMATS += [order + "8-premultiplied" for order in ("rgba", "bgra", "argb")]


def describe(name: str) -> tuple[str, str, float]:
    """Returns the channels as letters, their type, and the value of white."""
    order, depth = re.match(r"(.*?)(8|16|-half|-float)", name).groups()
    channels = {"gray": "y", "gray-alpha": "ya"}.get(order, order)
    return channels, DTYPES[depth], {"8": 255, "16": 65535}.get(depth, 1)


def encode(pixels: Array, name: str) -> Array:
    channels, _, white = describe(name)
    colors = pixels[..., :3] * (pixels[..., 3:] if "premultiplied" in name else 1)
    planes = dict(zip("rgb", colors.transpose(2, 0, 1)), a=pixels[..., 3],
                  x=np.ones(pixels.shape[:2]),
                  y=colors @ [0.2126, 0.7152, 0.0722])
    return np.dstack([planes[letter] for letter in channels]) * white


def decode(stored: Array, name: str) -> Array:
    channels, _, white = describe(name)
    planes = dict(zip(channels, stored.transpose(2, 0, 1).astype(float) / white))
    alpha = planes.get("a", np.ones(stored.shape[:2]))
    divisor = alpha if "premultiplied" in name else 1
    return np.dstack([planes.get(letter, planes.get("y")) / divisor for letter in "rgb"] + [alpha])


def make(name: str) -> Array:
    _, dtype, white = describe(name)
    stored = encode(random.uniform([0, 0, 0, 0.1], 1, (5, 7, 4)), name)
    return (np.rint(stored) if white > 1 else stored).astype(dtype)


def check(actual: Array, stored: Array, old: str, new: str) -> None:
    tolerance = {"f2": 5e-4, "f4": 1e-6}.get(describe(new)[1], 0.52)
    assert_close(actual, encode(decode(stored, old), new), tolerance, f"{old} to {new}")


def test_each_format_converts_to_the_next() -> None:
    tap.equal(len(FORMATS), int(Gocl.PixelFormat.NV12))
    for old, new in zip(FORMATS, FORMATS[5:] + FORMATS[:5]):
        stored = make(old)
        check(download(upload(stored, old).apply_text(f"convert={new}"), describe(new)[1]), stored,
              old, new)


def pad(planes: list[Array], name: str, size: tuple[int, int], padding: int) -> tuple[object,
                                                                                      bytes]:
    """Puts zeros before each plane and after each row."""
    layout = Gocl.PictureLayout.new(find_format(name), size[1], size[0])
    data = b""
    for i, plane in enumerate(planes):
        rows = [row.tobytes() + bytes(padding) for row in plane]
        layout.set_plane(i, len(data) + padding, len(rows[0]))
        data += bytes(padding) + b"".join(rows)
    return layout, data


def load(layout: object, data: bytes) -> Picture:
    return Gocl.Picture.new_from_planes(context, layout, GLib.Bytes(data))


def test_padded_rows() -> None:
    for name, padding in ("rgb8", 1), ("bgra8", 3), ("bgra8", 8), ("rgba-half", 2), ("gray-alpha16",
                                                                                     6):
        stored = make(name)
        layout, data = pad([stored], name, (5, 7), padding)
        tap.equal(read(load(layout, data[:-padding])), stored.tobytes())
        tap.equal(read(upload(stored, name), layout), data)


def arrange(name: str, y: Array, u: Array, v: Array) -> list[Array]:
    if name == "i420":
        return [plane.astype("u1") for plane in (y, u, v)]
    if name == "yuy2":
        y = np.pad(y, [(0, 0), (0, y.shape[1] % 2)], "edge")
        return [np.dstack([y[:, ::2], u, y[:, 1::2], v]).astype("u1")]
    return [(plane * 64).astype("u2") if name == "p010" else plane.astype("u1")
            for plane in (y, np.dstack([u, v]))]


def check_yuv(name: str, size: tuple[int, int], matrix: str, is_full: bool) -> None:
    red, blue = MATRICES[matrix]
    luma = np.array([red, 1 - red - blue, blue])
    unit, rows = 4 if name == "p010" else 1, 1 if name == "yuy2" else 2
    scales = [256 * unit - 1] * 3 if is_full else np.multiply([219, 224, 224], unit)
    zeros = np.multiply([0 if is_full else 16, 128, 128], unit)
    u, v = ([0, 0, 1] - luma) / (2 - 2 * blue), ([1, 0, 0] - luma) / (2 - 2 * red)
    to_codes = np.array([luma, u, v]).T * scales

    colors = random.random((*size, 3), dtype="f4")
    codes = colors @ to_codes + zeros
    even = np.pad(codes, [(0, size[0] % rows), (0, size[1] % 2), (0, 0)], "edge")
    chroma = np.rint(even.reshape(-1, rows, even.shape[1] // 2, 2, 3).mean(axis=(1, 3)))
    y = np.rint(codes[..., 0])
    layout, data = pad(arrange(name, y, chroma[..., 1], chroma[..., 2]), name, size, 6)
    layout.set_colorimetry(getattr(Gocl.YuvMatrix, matrix),
                           Gocl.YuvRange.FULL if is_full else Gocl.YuvRange.LIMITED)

    what, dtype = (name, matrix, is_full), "u2" if name == "p010" else "u1"
    written = np.frombuffer(read(upload(colors, "rgb-float"), layout), dtype)
    assert_close(written, np.frombuffer(data, dtype), 64 if name == "p010" else 1, what)

    repeated = chroma.repeat(rows, axis=0).repeat(2, axis=1)[:size[0], :size[1]]
    expected = ((np.dstack([y, repeated[..., 1:]]) - zeros) @ np.linalg.inv(to_codes)).clip(0, 1)
    decoded = download(load(layout, data).apply_text("convert=rgb-float"))
    assert_close(decoded, expected, 2e-5 if name == "p010" else 0.51 / 255, what)
    tap.equal(read(load(layout, data), layout), data)


def test_yuv() -> None:
    for name in "nv12", "i420", "yuy2", "p010":
        for matrix in MATRICES:
            for is_full in False, True:
                for size in (1, 1), (4, 6), (5, 7):
                    check_yuv(name, size, matrix, is_full)


tap.main(globals())
