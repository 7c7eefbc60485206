# SPDX-License-Identifier: LGPL-2.1-or-later
"""What introspection cannot say. The overrides and the TypeScript declarations both use it."""

# A script may leave these parameters out. Any parameter of such a function may also go by name, in
# a last object.
DEFAULTS: dict[str, dict[str, object]] = {
    "Tensor.argsort": {"axis": -1, "descending": False},
    "Tensor.concat": {"axis": 0},
    "Tensor.diagonal": {"diagonal": 0},
    "Tensor.diff": {"axis": -1, "order": 1},
    "Tensor.expand_dims": {"axis": 0},
    "Tensor.fft_shift": {"axes": [], "inverse": False},
    "Tensor.flip": {"axes": []},
    "Tensor.pad": {"mode": 0, "value": 0},
    "Tensor.repeat": {"axis": 0},
    "Tensor.roll": {"axes": []},
    "Tensor.searchsorted": {"right": False},
    "Tensor.sort": {"axis": -1, "descending": False},
    "Tensor.squeeze": {"axes": []},
    "Tensor.stack": {"axis": 0},
    "Tensor.take": {"axis": 0},
    "Tensor.take_along_axis": {"axis": -1},
    "Tensor.transpose": {"axes": []},
    "Tensor.tril": {"diagonal": 0},
    "Tensor.triu": {"diagonal": 0},
    "Tensor.vecdot": {"axis": -1},
    "Tensor.windows": {"axis": -1, "step": 1},
}

# In the functions of these classes a GValue is a tensor's operand, a type of elements may be left
# out, and one integer may stand for a list of them.
TENSOR_CLASSES = {"Tensor", "TensorGraph"}

# JavaScript has no operators for tensors, so the commonest operations have short names too.
TENSOR_ALIASES = {
    "div": "divide",
    "eq": "equal",
    "ge": "greater_equal",
    "gt": "greater",
    "le": "less_equal",
    "lt": "less",
    "mod": "remainder",
    "mul": "multiply",
    "ne": "not_equal",
    "neg": "negative",
    "sub": "subtract",
}
