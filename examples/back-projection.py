#!/usr/bin/env python3
"""Reconstructs a slice from its parallel projections, by filtered back-projection.

Usage: back-projection.py [SINOGRAM.npy SLICE.npy]
A sinogram has a row for each angle of half a turn. Without files, two discs are scanned.
"""

import sys

import gocl.array_api as xp
from gi.repository import GLib
from gocl import Tensor


def list_angles(count: int) -> Tensor:
    return xp.linspace(0, xp.pi, count, endpoint=False, dtype=xp.float32)


def list_places(width: int) -> Tensor:
    """The distance of each pixel of a row from its middle."""
    return xp.arange(width, dtype=xp.float32) - (width - 1) / 2


def sharpen(sinogram: Tensor) -> Tensor:
    """Convolves each row with the ramp filter of Ramachandran and Lakshminarayanan."""
    width = sinogram.shape[1]
    length = 2 * width  # The zeros keep one end of a row away from the other.
    k = xp.arange(length, dtype=xp.float32)
    k = xp.minimum(k, length - k)
    ramp = xp.where(k == 0, 0.25, -(k % 2) / (xp.pi * k)**2)
    return xp.fft.irfft(xp.fft.rfft(sinogram, n=length) * xp.fft.rfft(ramp))[:, :width]


def reconstruct(sinogram: Tensor) -> Tensor:
    count, width = sinogram.shape
    rows = sharpen(sinogram.astype(xp.float32)).pad([(0, 0), (1, 2)])
    angles, places = list_angles(count)[:, None, None], list_places(width)

    # These have an element for each angle and pixel, but fuse into the sum and are never stored.
    hit = places * xp.cos(angles) + places[:, None] * xp.sin(angles) + (width + 1) / 2
    hit = xp.clip(hit, 0, width + 1)
    row, left = xp.arange(count)[:, None, None], xp.floor(hit)
    column = left.astype(xp.int32)
    samples = rows[row, column] * (left + 1 - hit) + rows[row, column + 1] * (hit - left)
    return samples.sum(axis=0) * (xp.pi / count)


def scan_disc(count: int, width: int, x: float, y: float, radius: float) -> Tensor:
    """The sinogram of a disc with the density 1: the length of each ray inside it."""
    angles = list_angles(count)[:, None]
    distance = list_places(width) - x * xp.cos(angles) - y * xp.sin(angles)
    return 2 * xp.sqrt(xp.maximum(radius**2 - distance**2, 0))


def main(paths: list[str]) -> None:
    if len(paths) == 2:
        context = xp.__array_namespace_info__().default_device()
        sinogram = context.tensor_sync(paths[0])
        if sinogram.ndim != 2 or sinogram.size == 0:
            sys.exit(f"{paths[0]} has the shape {sinogram.shape}, and not rows of samples")
        reconstruct(sinogram).save_sync(paths[1])
    elif not paths:
        picture = reconstruct(scan_disc(360, 256, 0, 0, 100) + scan_disc(360, 256, 40, -30, 20))
        print(f"The densities are 1, 2 and 0. Found: {picture[128, 128]:.2f}, "
              f"{picture[98, 168]:.2f} and {picture[128, 12]:.2f}")
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except GLib.Error as error:
        sys.exit(error.message)
