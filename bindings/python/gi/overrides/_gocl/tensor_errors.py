# SPDX-License-Identifier: LGPL-2.1-or-later

"""The errors of tensors. Each is a GLib.Error, and also the built-in error that NumPy raises."""

from __future__ import annotations

import functools
import re
import types
from typing import Any

from gi.repository import GLib

from .introspected import Gocl


class TensorValueError(GLib.Error, ValueError):
    """A shape or a value is wrong."""


class TensorIndexError(GLib.Error, IndexError):
    """An index is wrong."""


class TensorAxisError(TensorValueError, IndexError):
    """An axis is wrong."""


class TensorTypeError(GLib.Error, TypeError):
    """A dtype is wrong."""


class TensorOverflowError(GLib.Error, OverflowError):
    """A number does not fit its dtype."""


# C reports all of these as an invalid argument, so the message decides.
_CLASSES = [("^The index", TensorIndexError), ("^The axis", TensorAxisError),
            ("outside the range", TensorOverflowError), ("does not take", TensorTypeError),
            ("", TensorValueError)]


def refine(error: GLib.Error) -> Any:
    if not error.matches(Gocl.error_quark(), Gocl.Error.INVALID_ARGUMENT):
        return error
    cls = next(cls for pattern, cls in _CLASSES if re.search(pattern, error.message))
    return cls(error.message, error.domain, error.code)


def _wrap(method: Any) -> Any:
    @functools.wraps(method)
    def call(*arguments: Any, **named: Any) -> Any:
        try:
            return method(*arguments, **named)
        except GLib.Error as error:
            raise refine(error) from None

    setattr(call, "__wrapped__", getattr(method, "__wrapped__", method))
    return call


def adapt(cls: Any) -> None:
    """Makes the functions of an introspected class raise the errors above."""
    for function in cls.__info__.get_methods():
        name = function.get_name()
        method = getattr(cls, name)
        if isinstance(method, types.FunctionType) or function.can_throw_gerror():
            wrapped = _wrap(method)
            setattr(cls, name, wrapped if function.is_method() else staticmethod(wrapped))
