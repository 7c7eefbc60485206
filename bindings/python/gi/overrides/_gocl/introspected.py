# SPDX-License-Identifier: LGPL-2.1-or-later

"""The Gocl module as introspection provides it, and the way to override one of its classes."""

from typing import Any, TypeVar

from gi import overrides
from gi.module import get_introspection_module

Gocl: Any = get_introspection_module("Gocl")

_Class = TypeVar("_Class", bound=type)


def override(cls: _Class) -> _Class:
    """Registers an override. PyGObject takes the namespace from the name of the class's module."""
    cls.__module__ = "gi.overrides.Gocl"
    overrides.override(cls)
    return cls
