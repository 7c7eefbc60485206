"""Gocl on a CPU driver beside libvips and GEGL, on the same cores and 12 megapixels of 8-bit RGB.

Each starts from a picture in memory and ends with all of the result in memory. Gocl's time includes
reading the result from the device. The peers are loaded through GObject introspection: on Debian,
install gir1.2-vips-8.0 and gir1.2-gegl-0.4.
"""

import ctypes
import importlib
import os
import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gi
import numpy
from gocl import Gocl

WIDTH, HEIGHT = 4002, 3000
SMALL = WIDTH * 2 // 3, HEIGHT * 2 // 3
ROUNDS = 5
NAMES = ["Exposure", "Gaussian, sigma 2", "Sharpen, sigma 1", "Resize to two thirds"]

# Computes a result, and returns what must be done to look at it.
Work = Callable[[], Callable[[], Any]]

context = Gocl.Context.open_sync()


def load(namespace: str, version: str) -> Any:
    gi.require_version(namespace, version)
    return importlib.import_module(f"gi.repository.{namespace}")


def make_pixels() -> Any:
    """Smooth waves, on which the libraries' filters agree although they are not the same."""
    rows, columns = (numpy.sin(numpy.arange(n) / 9) * 50 + 64 for n in (HEIGHT, WIDTH))
    return (rows.astype("u1")[:, None, None] + columns.astype("u1")[:, None]
            + numpy.array([0, 10, 20], "u1"))


def prepare_gocl(pixels: Any) -> list[Work]:
    photo = context.picture_sync(pixels)

    def compute(text: str) -> Callable[[], Any]:
        result = photo.apply_text(text).read_sync(None)
        return lambda: result.get_data()

    return [lambda text=text: compute(text)  # type: ignore[misc]
            for text in ("exposure=-0.25", "blur=2", "sharpen=1", f"resize={SMALL[0]}")]


def prepare_vips(pixels: Any) -> list[Work]:
    Vips = load("Vips", "8.0")
    Vips.init("bench")
    Vips.cache_set_max(0)
    photo = Vips.Image.new_from_memory_copy(pixels.tobytes(), WIDTH, HEIGHT, 3,
                                            Vips.BandFormat.UCHAR)
    photo.props.interpretation = Vips.Interpretation.SRGB

    def compute(name: str, **options: Any) -> Callable[[], Any]:
        operation = Vips.Operation.new(name)
        setattr(operation.props, "in", photo)
        for key, value in options.items():
            operation.set_argument_from_string(key, str(value))
        operation.build()
        result = operation.props.out.copy_memory()
        return lambda: result.write_to_memory()

    # By default, libvips cuts a Gaussian off at 20% of its height.
    return [lambda: compute("linear", a=2**-0.25, b=0, uchar=True),
            lambda: compute("gaussblur", sigma=2, min_ampl=0.01),
            lambda: compute("sharpen", sigma=1),
            lambda: compute("resize", scale=2 / 3)]


def prepare_gegl(pixels: Any) -> list[Work]:
    Gegl = load("Gegl", "0.4")
    Gegl.init(None)
    Gegl.config().props.threads = len(os.sched_getaffinity(0))
    photo = Gegl.Buffer.new("R'G'B' u8", 0, 0, WIDTH, HEIGHT)
    photo.set(photo.get_extent(), "R'G'B' u8", pixels.tobytes())

    def compute(name: str, size: tuple[int, int], **options: Any) -> Callable[[], Any]:
        graph, result = Gegl.Node(), Gegl.Buffer.new("R'G'B' u8", 0, 0, *size)
        source, operation = graph.create_child("gegl:buffer-source"), graph.create_child(name)
        source.set_property("buffer", photo)
        for key, value in options.items():
            operation.set_property(key.replace("_", "-"), value)
        source.link(operation)
        operation.blit_buffer(result, result.get_extent(), 0, Gegl.AbyssPolicy.NONE)
        return lambda: result.get(result.get_extent(), 1, "R'G'B' u8", Gegl.AbyssPolicy.NONE)

    # GEGL works in linear light, where the same change takes 2.2 times the stops.
    whole = WIDTH, HEIGHT
    return [lambda: compute("gegl:exposure", whole, exposure=-0.55),
            lambda: compute("gegl:gaussian-blur", whole, std_dev_x=2.0, std_dev_y=2.0),
            lambda: compute("gegl:unsharp-mask", whole, std_dev=1.0, scale=1.0),
            lambda: compute("gegl:scale-ratio", SMALL, x=2 / 3, y=2 / 3,
                            sampler=Gegl.SamplerType.CUBIC)]


def read_megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) * 1024 / 1e6


def measure_peak(pixels: Any) -> float:
    """The most memory that the photo and its results take, in pictures, once kernels are built."""
    for work in prepare_gocl(pixels[:6]):
        work()
    ctypes.CDLL(None).malloc_trim(0)
    before = read_megabytes("VmRSS")
    Path("/proc/self/clear_refs").write_text("5")
    for work in prepare_gocl(pixels):
        work()
    return float((read_megabytes("VmHWM") - before) * 1e6 / pixels.nbytes)


def time_work(work: Work) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def compare(name: str, ours: Work, peer_name: str, theirs: Work, target: float) -> None:
    a, b = (numpy.frombuffer(work()(), "u1")[::7].astype("i2") for work in (ours, theirs))
    if a.shape != b.shape or numpy.abs(a - b).mean() > 2:
        sys.exit(f"{name}: Gocl and {peer_name} give different pictures")
    rounds = [(time_work(ours), time_work(theirs)) for _ in range(ROUNDS)]
    gocl, peer = (statistics.median(times[i] for times in rounds) for i in (0, 1))
    print(f"{f'{name}, against {peer_name}':52} {gocl:9.2f} {peer:9.2f} ms    {gocl / peer:6.2f}x  "
          f"<= {target:g}: {'met' if gocl <= target * peer else 'MISSED'}", flush=True)


def main() -> None:
    device = context.get_device_by_index(0)
    print(f"\nPictures beside other libraries on {device.get_name()}")
    if not device.get_device_type() & Gocl.DeviceType.CPU:
        print("Skipped: this is for CPU drivers")
        return
    pixels = make_pixels()
    peak = measure_peak(pixels)
    print(f"{'Peak memory, in pictures':52} {peak:9.2f} {'':25}<= 4: "
          f"{'met' if peak <= 4 else 'MISSED'}")

    ours = prepare_gocl(pixels)
    for peer_name, prepare, target in ("libvips", prepare_vips, 1), ("GEGL", prepare_gegl, 0.5):
        try:
            theirs = prepare(pixels)
        except ValueError as error:
            print(f"Skipped {peer_name}: {error}")
            continue
        for name, mine, other in zip(NAMES, ours, theirs):
            compare(name, mine, peer_name, other, target)


main()
