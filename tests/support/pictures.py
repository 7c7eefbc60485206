"""Moves pictures to and from NumPy for the tests, with nothing but the introspected API."""

from typing import Any

from support import tap

Gocl = tap.import_gocl()
np = tap.import_or_skip_all("numpy")
from gi.repository import GLib  # noqa: E402

Array = Any
Picture = Any

context = Gocl.Context.open_sync()
random = np.random.default_rng(16)


def find_format(name: str) -> Any:
    return getattr(Gocl.PixelFormat, name.upper().replace("-", "_"))


def upload(array: Array, name: str = "rgba-float") -> Picture:
    height, width = array.shape[:2]
    return Gocl.Picture.new_from_bytes(context, find_format(name), width, height, 0,
                                       GLib.Bytes(array.tobytes()))


def read(picture: Picture, layout: Any = None) -> bytes:
    return picture.read_sync(layout, None).get_data()


def download(picture: Picture, dtype: str = "f4") -> Array:
    values = np.frombuffer(read(picture), dtype)
    return values.reshape(picture.get_height(), picture.get_width(), -1)


def assert_close(actual: Array, expected: Array, tolerance: float, what: object) -> None:
    assert actual.shape == expected.shape, f"{what}: {actual.shape} is not {expected.shape}"
    error = np.abs(actual.astype(float) - expected).max()
    assert error <= tolerance, f"{what}, at {actual.shape}: off by {error}"
