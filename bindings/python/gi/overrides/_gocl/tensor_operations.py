# SPDX-License-Identifier: LGPL-2.1-or-later

"""The methods and operators of tensors that come from C's tables of operations and reductions."""

from __future__ import annotations

import numbers
from typing import Any, Callable

from gi.repository import GLib

from . import converters, dtypes
from .introspected import Gocl
from .tensor_data import to_operand
from .tensor_errors import refine
from .tensor_values import pack_term, require_numpy, to_dtype, to_lengths

Function = Callable[..., Any]

_Tensor = Gocl.Tensor
_apply, _unary = _Tensor.apply.__wrapped__, _Tensor.unary.__wrapped__
_binary, _binary_number = _Tensor.binary.__wrapped__, _Tensor.binary_number.__wrapped__
_reduce = _Tensor.reduce.__wrapped__
_OPERANDS = (_Tensor, numbers.Number, list, tuple, Gocl.Array, Gocl.Buffer, Gocl.Value)


def _list_members(enum: Any) -> dict[str, Any]:
    names = (value.get_name() for value in enum.__info__.get_values())
    return {name: getattr(enum, name.upper()) for name in names}


OPERATIONS = _list_members(Gocl.TensorOp)
REDUCTIONS = _list_members(Gocl.Reduction)

_UNARY_OPERATORS = {"abs": "abs", "invert": "bitwise_invert", "neg": "negative", "pos": "positive"}
_COMPARISONS = {"eq": "equal", "ne": "not_equal", "lt": "less", "le": "less_equal",
                "gt": "greater", "ge": "greater_equal"}
_ARITHMETIC = {"add": "add", "sub": "subtract", "mul": "multiply", "truediv": "divide",
               "floordiv": "floor_divide", "mod": "remainder", "pow": "pow", "and": "bitwise_and",
               "or": "bitwise_or", "xor": "bitwise_xor", "lshift": "bitwise_left_shift",
               "rshift": "bitwise_right_shift"}
# NumPy's names for its functions, where they are not those of the array API standard.
_UFUNCS = {"absolute": "abs", "conjugate": "conj", "invert": "bitwise_invert", "power": "pow",
           "left_shift": "bitwise_left_shift", "right_shift": "bitwise_right_shift",
           "true_divide": "divide"}


def apply(op: Any, *operands: Any) -> Any:
    """Applies an operation to tensors, numbers and host arrays, of which one must be a tensor."""
    for partner in operands:
        if isinstance(partner, _Tensor):
            break
    else:
        raise TypeError(f"{Gocl.tensor_op_get_name(op)}() needs a Gocl.Tensor, not "
                        f"{' and '.join(type(each).__name__ for each in operands)}")
    terms = []
    for operand in operands:
        if operand is None:
            raise converters.refuse(None, "An operand", "a tensor or a number")
        is_plain = operand is partner or type(operand) is float
        terms.append(operand if is_plain else pack_term(to_operand(partner, operand)))
    try:
        return _apply(op, terms)
    except GLib.Error as error:
        raise refine(error) from None


def _make_function(name: str, op: Any) -> Function:
    def unary(x: Any, /) -> Any:
        try:
            return _unary(x, op)
        except GLib.Error as error:
            raise refine(error) from None

    def binary(x1: Any, x2: Any, /) -> Any:
        return apply(op, x1, x2)

    def ternary(x1: Any, x2: Any, x3: Any, /) -> Any:
        return apply(op, x1, x2, x3)

    function: Function = (unary, binary, ternary)[Gocl.tensor_op_get_arity(op) - 1]
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"Applies Gocl.TensorOp.{name.upper()} to each element."
    return function


FUNCTIONS = {name: _make_function(name, op) for name, op in OPERATIONS.items()}


def _is_operand(value: Any) -> bool:
    return isinstance(value, _OPERANDS) or dtypes.is_numpy(value)


def _make_operators(op: Any) -> tuple[Function, Function, Function]:
    def forward(self: Any, other: Any, /) -> Any:
        kind = type(other)
        try:
            if kind is type(self):
                return _binary(self, op, other)
            # This spares PyGObject a list of GValues. C takes any whole number for an integer.
            if (kind is int and abs(other) < 2**31) or (kind is float and not other.is_integer()):
                return _binary_number(self, op, other)
        except GLib.Error as error:
            raise refine(error) from None
        return apply(op, self, other) if _is_operand(other) else NotImplemented

    def reflected(self: Any, other: Any, /) -> Any:
        return apply(op, other, self) if _is_operand(other) else NotImplemented

    def in_place(self: Any, other: Any, /) -> Any:
        if not _is_operand(other):
            return NotImplemented
        self.update(op, to_operand(self, other))
        return self

    return forward, reflected, in_place


def apply_ufunc(self: Any, ufunc: Any, method: str, /, *inputs: Any, **named: Any) -> Any:
    """numpy.sqrt(x) and array * x give tensors. NumPy computes what Gocl lacks, from a download."""
    name = _UFUNCS.get(ufunc.__name__, ufunc.__name__.replace("arc", "a", 1))
    name = "round" if name == "rint" else name
    if method == "__call__" and not named:
        if name in FUNCTIONS:
            return apply(OPERATIONS[name], *inputs)
        if name == "matmul":
            return self @ inputs[1] if inputs[0] is self else self.__rmatmul__(inputs[0])
    if method == "at" or any(isinstance(out, _Tensor) for out in named.get("out", ())):
        return NotImplemented
    arrays = [require_numpy().asarray(x) if isinstance(x, _Tensor) else x for x in inputs]
    return getattr(ufunc, method)(*arrays, **named)


def _to_flags(axis: Any, keepdims: Any, out: Any) -> Any:
    # numpy.sum(x) calls x.sum(out=None).
    if out is not None:
        raise TypeError("A reduction gives a new tensor, so it takes no 'out'")
    flags = Gocl.ReduceFlags.NONE if axis is None else Gocl.ReduceFlags.EXACT_AXES
    is_kept = keepdims is not False and converters.to_boolean(keepdims, "'keepdims'")
    return flags | Gocl.ReduceFlags.KEEP_DIMS if is_kept else flags


def _make_reduction(name: str, reduction: Any) -> Function:
    def reduce(self: Any, /, axis: Any = None, *, dtype: Any = None, keepdims: bool = False,
               out: None = None) -> Any:
        axes = converters.to_integers(to_lengths(axis), "'axis'")
        try:
            return _reduce(self, reduction, axes, _to_flags(axis, keepdims, out), to_dtype(dtype))
        except GLib.Error as error:
            raise refine(error) from None

    def spread(self: Any, /, axis: Any = None, *, ddof: float = 0, dtype: Any = None,
               keepdims: bool = False, out: None = None) -> Any:
        variance = _Tensor.variance(self if dtype is None else _Tensor.astype(self, dtype),
                                    to_lengths(axis), _to_flags(axis, keepdims, out), ddof)
        return variance if name == "var" else variance.sqrt()

    function: Function = reduce
    if name in ("var", "std"):
        function = spread
    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"Applies Gocl.Reduction.{name.upper()} over some axes, by default all."
    return function


def add_methods(cls: Any) -> Any:
    """A class decorator, which leaves alone the methods that the class defines itself."""
    methods = dict(FUNCTIONS)
    methods.update((name, _make_reduction(name, member)) for name, member in REDUCTIONS.items())
    methods.update((f"__{key}__", FUNCTIONS[name]) for key, name in _UNARY_OPERATORS.items())
    for key, name in _COMPARISONS.items():
        methods[f"__{key}__"] = _make_operators(OPERATIONS[name])[0]
    for key, name in _ARITHMETIC.items():
        methods.update(zip([f"__{key}__", f"__r{key}__", f"__i{key}__"],
                           _make_operators(OPERATIONS[name])))
    for name, method in methods.items():
        if name not in vars(cls):
            setattr(cls, name, method)
    return cls
