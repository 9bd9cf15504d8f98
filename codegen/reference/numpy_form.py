"""A typed graph as one NumPy call per node, which is what `opmill bench` times an op against."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from typing import Any

import numpy as np

from ..dtypes import BF16, BOOL, DType
from ..formula.graph import REDUCERS, Node, topological
from ..numbers import Number, as_dtype

Function = Callable[..., Any]


class NoNumPyForm(Exception):
    """The formula uses something that NumPy, and SciPy if it is installed, lack."""


def numpy_dtype(dtype: DType) -> np.dtype[Any]:
    if dtype is BF16:
        found: np.dtype[Any] = np.dtype(_imported("ml_dtypes", "bfloat16"))
        return found
    return np.dtype(bool if dtype is BOOL else f"{dtype.name[0]}{dtype.size}")


def _imported(module: str, name: str) -> Any:
    try:
        return getattr(import_module(module), name)
    except ImportError:
        raise NoNumPyForm(f"{name} needs {module}") from None


def _position(test: Any, *, last: bool) -> Any:
    found = np.argmax(test[..., ::-1] if last else test, axis=-1, keepdims=True)
    found = test.shape[-1] - 1 - found if last else found
    return np.where(test.any(axis=-1, keepdims=True), found, -1)


_WRITTEN_OUT: dict[str, Function] = {
    "select": np.where,
    "rarely": lambda test: test,
    "fma": lambda a, b, c: a * b + c,
    "scaled_exp": lambda factor, a, low: factor * np.exp(a + low),
    "trunc_divide": lambda a, b: (a - np.fmod(a, b)) // b,
    "ieee_remainder": lambda a, b: a - b * np.rint(a / b),
    "shift_left": np.left_shift,
    "shift_right": np.right_shift,
    "count": partial(np.count_nonzero, axis=-1, keepdims=True),
    "first": partial(_position, last=False),
    "last": partial(_position, last=True),
}
_IN_SCIPY = {
    "erf": "erf",
    "erfc": "erfc",
    "erfinv": "erfinv",
    "normal_cdf": "ndtr",
    "lgamma": "gammaln",
    "digamma": "digamma",
    "igamma": "gammainc",
    "igammac": "gammaincc",
}


def _function(each: Node) -> Function:
    if each.op in _WRITTEN_OUT:
        return _WRITTEN_OUT[each.op]
    if each.op in _IN_SCIPY:
        return partial(_imported("scipy.special", _IN_SCIPY[each.op]))
    if each.op == "gelu":
        cdf = _imported("scipy.special", "ndtr")
        return lambda x: x * cdf(x)
    if each.op in ("convert", "bitcast"):
        method, dtype = "astype" if each.op == "convert" else "view", numpy_dtype(each.dtype)
        return lambda x: getattr(np.asarray(x), method)(dtype)
    if each.op == "pow" and each.args[1].op == "const" and each.args[1].value == 2:
        return lambda x, _: np.square(x)
    if not hasattr(np, each.op):
        raise NoNumPyForm(f"NumPy has no {each.op}")
    along = {"axis": -1, "keepdims": True} if each.op in REDUCERS else {}
    return partial(getattr(np, each.op), **along)


def _leaf(
    each: Node, inputs: Sequence[Any], extras: Sequence[Number], shape: tuple[int, ...]
) -> Function:
    dtype = numpy_dtype(each.dtype)
    if each.op == "draw":
        generator = np.random.default_rng(0)
        draws: dict[str, Function] = {
            "uniform": generator.random,
            "normal": generator.standard_normal,
        }
        if each.value.kind not in draws:
            raise NoNumPyForm("choose has no one NumPy form")
        return partial(draws[each.value.kind], shape, dtype)
    if each.op == "input":
        value = inputs[each.value]
    elif each.op == "index":
        value = np.broadcast_to(np.arange(shape[-1]), shape)
    elif each.op == "const":
        value = dtype.type(as_dtype(each.dtype, each.value))
    else:
        value = dtype.type(extras[each.value] if each.op == "extra" else shape[-1])
    return lambda: value


def numpy_form(
    root: Node, inputs: Sequence[Any], extras: Sequence[Number], shape: tuple[int, ...]
) -> Callable[[], Any]:
    """Reducers work along the last axis, and keep it. Raises NoNumPyForm."""
    order = topological([root])
    last_user = {arg: each for each in order for arg in each.args}
    steps = [
        (
            each,
            _function(each) if each.args else _leaf(each, inputs, extras, shape),
            {arg for arg in each.args if last_user[arg] is each},
        )
        for each in order
    ]

    def run() -> Any:
        values: dict[Node, Any] = {}
        with np.errstate(all="ignore"):
            for each, function, spent in steps:
                values[each] = function(*map(values.__getitem__, each.args))
                for arg in spent:  # as Python frees an expression's temporaries
                    del values[arg]
        return values[root]

    return run
