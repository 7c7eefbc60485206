# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl's tensors and pictures under an ordinary module name, for imports and for type checkers.

These are the objects of gi.repository.Gocl. The array API standard is in gocl.array_api.
"""

import gi

gi.require_version("Gocl", "1.0")
from gi.repository import Gocl  # noqa: E402

Context, Picture, Tensor, record = Gocl.Context, Gocl.Picture, Gocl.Tensor, Gocl.record

__all__ = ["Context", "Gocl", "Picture", "Tensor", "record"]
