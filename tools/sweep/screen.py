"""An op's reference on whole arrays, in a wider float. It only finds where to look closely."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from codegen.formula.graph import Node, topological
from codegen.numbers import Number, as_dtype
from codegen.reference.reals import FUNCTIONS

Array = NDArray[Any]

_SAME_NAME = """
    add subtract multiply negative abs maximum minimum copysign
    equal not_equal less less_equal bitwise_and bitwise_or bitwise_xor
"""
_NUMPY: dict[str, Callable[..., Any]] = {
    **{
        name: each.on_floats
        for name, each in FUNCTIONS.items()
        if isinstance(each.on_floats, np.ufunc)
    },
    **{name: getattr(np, name) for name in _SAME_NAME.split()},
    "bitwise_not": np.invert,
    "select": np.where,
    "atan2": np.arctan2,
    "pow": np.power,
    "fma": lambda a, b, c: a * b + c,
    "scaled_exp": lambda factor, x, low: factor * np.exp(x + low),
}
# SciPy computes these in f64 at most.
_SCIPY: dict[str, Callable[..., Any]] = {
    "erf": special.erf,
    "erfc": special.erfc,
    # SciPy takes microseconds over each input outside the domain.
    "erfinv": lambda x: np.where(abs(x) <= 1, special.erfinv(np.where(abs(x) <= 1, x, 0)), np.nan),
    "normal_cdf": special.ndtr,
    "gelu": lambda x: x * special.ndtr(x),
    "lgamma": special.gammaln,
    "digamma": special.digamma,
    "igamma": special.gammainc,
    "igammac": special.gammaincc,
}


def can_screen(graph: Node, wide: type[np.floating[Any]]) -> bool:
    known = {*_NUMPY, "convert", *(_SCIPY if wide is np.float64 else ())}
    is_wider = wide is np.float64 or np.finfo(wide).nmant > np.finfo(np.float64).nmant
    return is_wider and all(each.op in known or not each.args for each in topological([graph]))


def screen(
    graph: Node, inputs: Sequence[Array], extras: Sequence[Number], wide: type[np.floating[Any]]
) -> Array:
    values: dict[Node, Any] = {}
    for each in topological([graph]):
        args = [values[arg] for arg in each.args]
        if each.op == "input":
            value = inputs[each.value].astype(wide)
        elif each.op == "extra":
            value = (
                wide(as_dtype(each.dtype, extras[each.value]))
                if each.dtype.is_float
                else extras[each.value]
            )
        elif each.op == "const":
            head = float(each.value)
            tail = float(each.value - Fraction(head)) if isinstance(each.value, Fraction) else -0.0
            value = wide(head) + wide(tail) if each.dtype.is_float else int(head)
        elif each.op == "convert":
            value = np.asarray(args[0], wide)
        else:
            value = (_NUMPY.get(each.op) or _SCIPY[each.op])(*args)
        values[each] = value
    return np.asarray(values[graph])
