# SPDX-License-Identifier: LGPL-2.1-or-later

"""Functions of tensors, recorded as graphs."""

from __future__ import annotations

import functools
from typing import Any, Callable

from . import converters, dtypes, tensor_errors
from .introspected import Gocl
from .tensor import Tensor
from .tensor_data import to_operand
from .tensor_values import to_dtype

tensor_errors.adapt(Gocl.TensorGraph)

_MAX_RECORDINGS = 32


class _Input(tuple[Any, ...]):
    """The dtype and the shape of an argument that may change from call to call."""


def _is_input(argument: Any) -> bool:
    return isinstance(argument, Tensor) or dtypes.is_numpy(argument)


def _describe(argument: Any) -> Any:
    if isinstance(argument, Tensor):
        return _Input((argument.get_dtype(), *argument.get_shape()))
    if dtypes.is_numpy(argument):
        return _Input((to_dtype(argument.dtype), *argument.shape))
    if argument is not None and not isinstance(argument, (int, float, complex, str)):
        raise converters.refuse(argument, "An argument of a recorded function",
                                "a tensor, a number, text or None")
    # The text tells apart what is equal but computes differently: 1 and 1.0, or 0.0 and -0.0.
    return argument, repr(argument)


def record(function: Callable[..., Any]) -> Callable[..., Any]:
    """Makes a function of tensors run as one command, and gives it the keyword repeat=.

    The function is called once for each combination of dtypes, shapes and Python numbers. It must
    return a tensor or a tuple of tensors. In a repeat, the results replace the first arguments.
    """
    @functools.lru_cache(maxsize=_MAX_RECORDINGS)
    def trace(context: Any, *described: Any) -> tuple[Any, bool, int]:
        graph = Gocl.TensorGraph.new(context)
        results = function(*(graph.add_input(each[0], each[1:]) if isinstance(each, _Input)
                             else each[0] for each in described))
        is_single = not isinstance(results, (tuple, list))
        outputs = [results] if is_single else results
        for output in outputs:
            if not isinstance(output, Tensor):
                raise converters.refuse(output, "A result of a recorded function", "a tensor")
        graph.set_outputs(outputs)
        return graph, is_single, len(outputs)

    @functools.wraps(function)
    def replay(*arguments: Any, repeat: int = 1) -> Any:
        partner = next((each for each in arguments if isinstance(each, Tensor)), None)
        if partner is None:
            raise TypeError("One argument of a recorded function at least must be a tensor")
        graph, is_single, count = trace(partner.get_context(), *map(_describe, arguments))
        if repeat != 1 and not all(map(_is_input, arguments[:count])):
            raise TypeError(f"In a repeat, the {count} results replace the first arguments, so "
                            "those must be tensors")
        outputs = graph.run([to_operand(partner, each) for each in arguments if _is_input(each)],
                            repeat)
        return outputs[0] if is_single else tuple(outputs)

    return replay
