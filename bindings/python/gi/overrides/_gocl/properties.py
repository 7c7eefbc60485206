# SPDX-License-Identifier: LGPL-2.1-or-later

"""Checks the values of properties. PyGObject would truncate a number, or warn and ignore it."""

from __future__ import annotations

from typing import Any

from gi import _gi
from gi.repository import GObject

from . import converters

_PROPS = vars(_gi.GObject)["props"]


class _Properties:
    """The props attribute of a class with writable properties, which it sets by set_property()."""

    def __init__(self, instance: Any = None) -> None:
        vars(self)["_instance"] = instance

    def __get__(self, instance: Any, cls: type) -> Any:
        return _PROPS.__get__(None, cls) if instance is None else _Properties(instance)

    def __getattr__(self, name: str) -> Any:
        return getattr(_PROPS.__get__(self._instance), name)

    def __setattr__(self, name: str, value: Any) -> None:
        if self._instance.find_property(name) is None:
            raise AttributeError(f"A {type(self._instance).__name__} has no property '{name}'")
        self._instance.set_property(name, value)

    def __dir__(self) -> list[str]:
        return dir(_PROPS.__get__(self._instance))

    def __iter__(self) -> Any:
        return iter(_PROPS.__get__(self._instance))

    def __len__(self) -> int:
        return len(_PROPS.__get__(self._instance))


def adapt(cls: Any, info: Any) -> None:
    """Converts the values of properties as it does arguments, and refuses those out of range."""
    flags = GObject.ParamFlags
    if not any(each.get_flags() & (flags.WRITABLE | flags.CONSTRUCT_ONLY) == flags.WRITABLE
               for each in info.get_properties()):
        return

    def set_property(self: Any, name: str, value: Any) -> None:
        spec, what = self.find_property(name), f"The property '{name}'"
        if spec is not None and spec.value_type == GObject.TYPE_BOOLEAN:
            value = converters.to_boolean(value, what)
        elif spec is not None and isinstance(getattr(spec, "minimum", None), int):
            value = converters.to_integer(value, what)
            if not spec.minimum <= value <= spec.maximum:
                raise ValueError(f"{what} must be {spec.minimum} to {spec.maximum}, not {value}")
        GObject.Object.set_property(self, name, converters.to_text(value, what))

    cls.set_property, cls.props = set_property, _Properties()
