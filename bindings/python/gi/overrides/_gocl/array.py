# SPDX-License-Identifier: LGPL-2.1-or-later

"""Gocl.Array, with keywords for the names in its expressions."""

from __future__ import annotations

import functools
import numbers
import operator
import re
import warnings
from typing import Any, Callable

from gi.repository import GLib

from . import buffer, converters, data, dtypes, layouts, native, operations
from .introspected import Gocl, override
from .operations import Operation
from .values import pack_operands

# The usual calls skip the general conversion of arguments, which would add a third to their cost.
_map_with, _sum, _dot, _sort = (getattr(Gocl.Array, name).__wrapped__
                                for name in ("map_with", "sum", "dot", "sort"))
_new_for_buffer = Gocl.Array.new_for_buffer

# The tag of an array of truth values. They are stored as uchar, but a count of them must not wrap.
_BOOLEANS = 1
_is_tag_in_use = False


def mark_booleans(array: Any) -> Any:
    global _is_tag_in_use
    _is_tag_in_use = True
    native.set_tag(array, _BOOLEANS)
    return array


def _has_booleans(array: Any) -> bool:
    return _is_tag_in_use and native.get_tag(array) == _BOOLEANS


def _inherit(source: Any, result: Any) -> Any:
    """Gives a result that is made of the elements of source the same tag."""
    return mark_booleans(result) if _has_booleans(source) else result


def _is_boolean(dtype: Any) -> bool:
    numpy = dtypes.find_numpy()
    return numpy is not None and any(
        dtype is each or (isinstance(dtype, type(each)) and dtype == each)
        for each in (bool, numpy.bool_, numpy.dtype(bool), "bool", "?"))


def _choose_type(result_type: Any, dtype: Any) -> Any:
    if result_type is not None and dtype is not None:
        raise TypeError("'dtype' is another name for 'result_type', so give only one")
    return dtype if result_type is None else result_type


@functools.lru_cache(maxsize=256)
def _find_names(expression: str) -> frozenset[str]:
    converters.to_text(expression, "The expression")
    return frozenset(re.findall(r"[^\W\d]\w*", re.sub(r"(?s)/\*.*?\*/|//[^\n]*", " ", expression)))


def take_options(expression: Any, named: dict[str, Any], *names: str) -> dict[str, Any]:
    """Removes these options from named. A keyword that the expression uses is no option."""
    if not named or not isinstance(expression, str):
        return {}
    used = _find_names(expression)
    if used.issuperset(named):
        return {}
    for name in named.keys() - used.union(names):
        message = (f"The expression does not use '{name}', and that is no option: the options are "
                   f"{', '.join(names)}")
        # An array may be meant for the result. Numbers may come from a dict for many expressions.
        if isinstance(named[name], Gocl.Array):
            raise TypeError(message)
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return {name: named.pop(name) for name in names if name in named and name not in used}


def _to_identity(number: Any, element_type: str | None) -> Any:
    """A number as OpenCL C, whose compiler would silently make it fit. Text stays as it is."""
    if not buffer.is_number(number):
        return number
    try:
        # An array from a bare constructor has no type, which its method reports.
        Gocl.Value.new(element_type or "double", number)
    except GLib.Error as error:
        raise GLib.Error(f"The identity does not fit: {error.message}", error.domain,
                         error.code) from None
    if element_type in ("half", "float", "double", None):
        return repr(float(number)).replace("inf", "INFINITY").replace("nan", "NAN")
    return str(int(number))


# Only integers are cached, since 0.0 and -0.0 would be one key.
_find_identity = functools.lru_cache(maxsize=64)(_to_identity)


def _make_filter(name: str, *option_names: str) -> Callable[..., Any]:
    """Lets keywords stand for the lists of names and values that follow a predicate."""
    introspected = getattr(Gocl.Array, name)
    short = operations.make_twins(lambda self, predicate, operands: Operation(
        super(Array, self), "filter", predicate, list(operands), list(operands.values()),
        then=lambda kept: _inherit(self, kept)))[name.endswith("_sync")]

    def call(self: Any, predicate: str, *rest: Any, **named: Any) -> Any:
        """Keeps the elements for which a predicate of x, i and the keywords is true."""
        if rest or ("names" in named and "values" in named):
            return introspected(self, predicate, *rest, **named)
        options = take_options(predicate, named, *option_names)
        return short(self, predicate, named, **options)

    call.__wrapped__ = introspected  # type: ignore[attr-defined]
    return call


def _make_extreme(name: str) -> Callable[..., Any]:
    plain = getattr(Gocl.Array, name).__wrapped__

    def call(self: Any, **named: Any) -> Any:
        if not (named or _is_tag_in_use):
            return plain(self)
        if "axis" in named:
            return _reduce_in_numpy(self, name, named)
        return _inherit(self, getattr(super(Array, self), name)(**named))
    return call


def _reduce_in_numpy(array: Any, name: str, options: dict[str, Any]) -> Any:
    """numpy.sum(x) calls x.sum(axis=..., out=...), and its caller expects NumPy's own result."""
    return getattr(dtypes.find_numpy().asarray(array), name)(**options)


def _make_comparison(compare: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    """The result of a reduction compares by its value, so that x.max() == 0 is not just False."""
    is_equality = compare in (operator.eq, operator.ne)

    def call(self: Any, other: Any) -> Any:
        # A search through a list of arrays and numbers compares them all.
        if is_equality and len(self) != 1:
            return NotImplemented
        if isinstance(other, Gocl.Array) and other is not self and len(other) == len(self) == 1:
            other = other.item_sync()
        is_number = isinstance(other, numbers.Number) or buffer.is_number(other)
        return compare(self._get_only_item("A comparison"), other) if is_number else NotImplemented
    return call


@override
class Array(Gocl.Array):
    __array__ = buffer.to_numpy
    filter = _make_filter("filter", "callback", "cancellable", "priority")
    filter_sync = _make_filter("filter_sync", "cancellable", "priority")
    min, max = _make_extreme("min"), _make_extreme("max")

    @staticmethod
    def new_for_buffer(buffer: Any, type: Any = None) -> Any:
        """An array over the memory of a buffer, by default of the buffer's element type."""
        array = _new_for_buffer(buffer, type)
        return mark_booleans(array) if type is None and layouts.holds_booleans(buffer) else array

    def map(self, expression: str, result_type: Any = None, **named: Any) -> Array:
        """Computes an expression of x, i and the keywords, which are numbers or other arrays."""
        result: Array
        is_plain = (not _has_booleans(self) if result_type is None
                    else type(result_type) is str and result_type in dtypes.CODES)
        if is_plain and type(expression) is str and _find_names(expression).issuperset(named):
            result = _map_with(self, expression, result_type, list(named),
                               pack_operands(list(named.values()), "The keywords"))
            return result
        options = take_options(expression, named, "cancellable", "dtype", "out", "priority")
        if options:
            result_type = _choose_type(result_type, options.pop("dtype", None))
            out = options.pop("out", None)
            if out is not None:
                return self._map_into(out, expression, result_type, named, options)
        is_boolean = result_type is not None and _is_boolean(result_type)
        if is_boolean and isinstance(expression, str):
            expression = f"({expression}\n) != 0"
        result = self.map_with(expression, result_type, list(named), list(named.values()),
                               **options)
        if is_boolean or (result_type is None and _has_booleans(self)):
            mark_booleans(result)
        return result

    def _map_into(self, out: Any, expression: str, result_type: Any, named: dict[str, Any],
                  options: dict[str, Any]) -> Array:
        if not isinstance(out, Array):
            raise converters.refuse(out, "'out'", "a Gocl.Array")
        held = out.get_element_type()
        if len(out) != len(self):
            raise ValueError(f"'out' has {len(out)} elements, not {len(self)}")
        if result_type is not None and dtypes.to_scalar_name(result_type) != held:
            raise TypeError(f"'out' holds {held}, not {dtypes.to_scalar_name(result_type)}")
        with self.map_with(expression, held, list(named), list(named.values()),
                           **options) as result:
            result.get_buffer().copy_to(0, out.get_buffer(), 0, -1, options.get("cancellable"),
                                        None, priority=options.get("priority"))
        return out

    def with_cancellable(self, cancellable: Any) -> Any:
        """The same elements, as an array whose operations the cancellable cancels."""
        return _inherit(self, super().with_cancellable(cancellable))

    def _choose_sum_type(self, result_type: Any, dtype: Any) -> Any:
        chosen = _choose_type(result_type, dtype)
        return "long" if chosen is None and _has_booleans(self) else chosen

    def sum(self, result_type: Any = None, *, dtype: Any = None, **named: Any) -> Any:
        """Adds up the elements, by default in their own type. Truth values are counted."""
        if result_type is None and dtype is None and not (named or _is_tag_in_use):
            return _sum(self, None)
        if "axis" in named:
            named["dtype"] = _choose_type(result_type, dtype)
            return _reduce_in_numpy(self, "sum", named)
        return super().sum(self._choose_sum_type(result_type, dtype), **named)

    def dot(self, other: Any, result_type: Any = None, *, dtype: Any = None, **named: Any) -> Any:
        """Adds up the products of the elements of two arrays."""
        if result_type is None and dtype is None and not (named or _is_tag_in_use):
            return _dot(self, other, None)
        return super().dot(other, self._choose_sum_type(result_type, dtype), **named)

    def _combine(self, name: str, expression: str, identity: Any, *rest: Any, **named: Any) -> Any:
        source = self
        if _has_booleans(self) and isinstance(expression, str) and "+" in expression:
            source = self.map("x", "long", **named)
        convert: Any = _find_identity if type(identity) is int else _to_identity
        identity = convert(identity, source.get_element_type())
        return _inherit(source, getattr(super(Array, source), name)(expression, identity, *rest,
                                                                    **named))

    def reduce(self, expression: str, identity: Any, **named: Any) -> Any:
        """Combines all elements by an expression of a and b. The identity may be a number."""
        return self._combine("reduce", expression, identity, **named)

    def scan(self, expression: str, identity: Any, inclusive: bool, **named: Any) -> Any:
        """Like reduce(), but with a result for each element."""
        return self._combine("scan", expression, identity, inclusive, **named)

    def sort(self, **named: Any) -> Any:
        """The elements in rising order."""
        return _inherit(self, super().sort(**named)) if named or _is_tag_in_use else _sort(self)

    def sort_by_key(self, values: Any, **named: Any) -> Any:
        """The elements in rising order, and the values in the same order."""
        result = super().sort_by_key(values, **named)
        _inherit(self, result[0])
        _inherit(values, result[1])
        return result

    def _download(self, *, into: Any = None) -> Operation:
        """Reads the elements, as a NumPy array."""
        memory, element_type = self.get_buffer(), self.get_element_type()
        if into is None or memory is None:
            return Operation(self, "read",
                             then=lambda content: data.to_array(content, element_type))
        content = data.view_object(into)
        given = dtypes.get_element_type(content)
        if given not in (element_type, "uchar"):
            raise TypeError(f"The array holds {element_type}, but 'into' holds {given}")
        if content.nbytes != memory.get_size():
            raise ValueError(f"The array has {memory.get_size()} bytes, but 'into' has "
                             f"{content.nbytes}")
        return buffer.read_into(memory, into, lambda host: (0, host))

    download, download_sync = operations.make_twins(_download)

    def _item(self) -> Operation:
        """Reads the one element of a sum or of another reduction."""
        if len(self) != 1:
            raise ValueError(f"item() is for an array of length 1, not {len(self)}")
        return Operation(self, "read", then=lambda content: data.to_array(
            content, self.get_element_type()).tolist()[0])

    item, item_sync = operations.make_twins(_item)

    def _get_only_item(self, use: str) -> Any:
        if len(self) != 1:
            raise ValueError(f"{use} needs an array of length 1, not {len(self)}. Reduce it first")
        return self.item_sync()

    def __len__(self) -> int:
        return int(self.get_length())

    def __bool__(self) -> bool:
        """The value of a reduction. Any other array is true unless it is empty, as a list is."""
        return bool(self.item_sync()) if len(self) == 1 else len(self) > 0

    def __float__(self) -> float:
        return float(self._get_only_item("float()"))

    def __int__(self) -> int:
        return int(self._get_only_item("int()"))

    __eq__, __ne__ = _make_comparison(operator.eq), _make_comparison(operator.ne)
    __lt__, __le__ = _make_comparison(operator.lt), _make_comparison(operator.le)
    __gt__, __ge__ = _make_comparison(operator.gt), _make_comparison(operator.ge)
    __hash__ = Gocl.Array.__hash__
