#!/usr/bin/env python3
"""Doubles three numbers on the best OpenCL device."""

import array
import sys

import gi

gi.require_version("Gocl", "1.0")
from gi.repository import GLib, Gocl  # noqa: E402

SOURCE = "kernel void scale(global float *x, float by) { x[get_global_id(0)] *= by; }"

try:
    context = Gocl.Context.open_sync()
    program = context.build_sync(SOURCE)
    with context.upload_sync(array.array("f", [1, 2, 3])) as x:  # or a NumPy array
        program.kernels.scale(3, x, 2)
        print(x.download_sync().tolist())
except GLib.Error as error:
    sys.exit(error.message)
