#!/usr/bin/env python3
"""Blurs a picture with blur.cl, showing progress. Ctrl-C stops it, and nothing is written then."""

import argparse
import pathlib
import sys

import gi

gi.require_version("GdkPixbuf", "2.0")
gi.require_version("Gocl", "1.0")
from gi.repository import GdkPixbuf, Gio, GLib, Gocl  # noqa: E402


def show_progress(fraction: float) -> None:
    print(f"\r[{'#' * int(40 * fraction):40}] {fraction:4.0%}", end="", file=sys.stderr, flush=True)


def blur_pixels(pixels: bytes, size: tuple[int, int], sigma: float) -> bytes:
    """Blurs RGBA pixels along the rows, and then along the columns."""
    context = Gocl.Context.open_sync()
    blur = context.load_sync(pathlib.Path(__file__).with_name("blur.cl")).kernels.blur
    picture, between = context.upload_sync(pixels), context.buffer("uchar", len(pixels))
    cancellable = Gio.Cancellable()

    try:
        # With progress=, a launch runs in short slices, so it can stop between two of them.
        blur(size, picture, between, size, (1, 0), sigma, cancellable=cancellable,
             progress=lambda fraction: show_progress(fraction / 2))
        blur(size, between, picture, size, (0, 1), sigma, cancellable=cancellable,
             progress=lambda fraction: show_progress((1 + fraction) / 2))
        return bytes(picture.download_sync())
    finally:
        cancellable.cancel()
        print(file=sys.stderr)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("picture")
parser.add_argument("output", nargs="?", default="blurred.png", help="a PNG file")
parser.add_argument("--sigma", type=float, default=4, help="the blur's radius in pixels")
arguments = parser.parse_args()
if not 0.1 <= arguments.sigma <= 10000:
    parser.error("--sigma must be 0.1 to 10000")

try:
    source = GdkPixbuf.Pixbuf.new_from_file(arguments.picture).apply_embedded_orientation()
    width, height = source.get_width(), source.get_height()
    blurred = blur_pixels(source.add_alpha(False, 0, 0, 0).get_pixels(), (width, height),
                          arguments.sigma)
    result = GdkPixbuf.Pixbuf.new_from_bytes(GLib.Bytes(blurred), GdkPixbuf.Colorspace.RGB, True, 8,
                                             width, height, 4 * width)
    GLib.file_set_contents(arguments.output, result.save_to_bufferv("png", [], [])[1])
except GLib.Error as error:
    sys.exit(error.message)
except KeyboardInterrupt:
    sys.exit(130)
