"""The elementwise primitives of the formula language.

Primitive NAME in dtype T is the C function v_NAME_T, in the vector layer or in the maths header
named here. Its meaning for tests is in reference/.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..dtypes import DType, Kind

_FLOATS = frozenset([Kind.FLOAT])
_INTEGERS = frozenset([Kind.SIGNED, Kind.UNSIGNED])
_NUMBERS = _FLOATS | _INTEGERS
_BITS = _INTEGERS | {Kind.BOOL}
_ANY = frozenset(Kind)

COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "equal": operator.eq,
    "not_equal": operator.ne,
    "less": operator.lt,
    "less_equal": operator.le,
}


@dataclass(frozen=True)
class Primitive:
    arity: int
    takes: frozenset[Kind]
    is_test: bool = False  # its result is a bool
    signed: bool = False  # signed integers have a function of their own
    header: str | None = None  # in include/opmill/math/, without .h
    integer_header: str | None = None  # if integers have another
    ulp: float = 0  # its bound, if it is not correctly rounded
    # For a negative argument, an absolute error as well, in units of the dtype's eps.
    cancellation: float = 0
    cost: int = 1  # roughly, in instructions

    def header_for(self, dtype: DType) -> str | None:
        return (dtype.is_integer and self.integer_header) or self.header


def _maths(header: str, ulp: float, *names: str, arity: int = 1) -> dict[str, Primitive]:
    return dict.fromkeys(names, Primitive(arity, _FLOATS, header=header, ulp=ulp, cost=20))


def _division(*names: str, takes: frozenset[Kind] = _NUMBERS) -> dict[str, Primitive]:
    return dict.fromkeys(names, Primitive(2, takes, signed=True, header="divide", cost=20))


PRIMITIVES: dict[str, Primitive] = {
    **dict.fromkeys(["add", "subtract", "multiply"], Primitive(2, _NUMBERS)),
    "negative": Primitive(1, _NUMBERS),
    "abs": Primitive(1, _NUMBERS, signed=True),
    "divide": Primitive(2, _FLOATS, cost=3),
    "copysign": Primitive(2, _FLOATS),
    "fma": Primitive(3, _FLOATS),
    **dict.fromkeys(["sqrt", "rint", "floor", "ceil", "trunc"], Primitive(1, _FLOATS)),
    **dict.fromkeys(["maximum", "minimum"], Primitive(2, _ANY, signed=True, cost=2)),
    **dict.fromkeys(["bitwise_and", "bitwise_or", "bitwise_xor"], Primitive(2, _BITS)),
    "bitwise_not": Primitive(1, _BITS),
    "shift_left": Primitive(2, _INTEGERS, cost=8),
    "shift_right": Primitive(2, _INTEGERS, signed=True, cost=8),
    **dict.fromkeys(["equal", "not_equal"], Primitive(2, _ANY, is_test=True)),
    **dict.fromkeys(["less", "less_equal"], Primitive(2, _ANY, is_test=True, signed=True)),
    **_division("floor_divide", "remainder", "fmod"),
    **_division("trunc_divide", takes=_INTEGERS),
    **_division("ieee_remainder", takes=_FLOATS),
    "pow": Primitive(
        2, _NUMBERS, signed=True, header="pow", integer_header="integer_power", ulp=1, cost=40
    ),
    **_maths("exp", 1, "exp", "exp2"),
    **_maths("exp", 2, "expm1"),
    **_maths("exp", 2, "scaled_exp", arity=3),
    **_maths("log", 1, "log"),
    **_maths("log", 2, "log2", "log10", "log1p"),
    **_maths("hyperbolic", 2, "sinh", "cosh", "tanh"),
    **_maths("inverse_hyperbolic", 2, "asinh", "acosh", "atanh"),
    **_maths("cbrt", 1, "cbrt"),
    **_maths("hypot", 2, "hypot", arity=2),
    **_maths("trig", 1, "sin", "cos", "tan"),
    **_maths("inverse_trig", 2, "asin", "acos", "atan"),
    **_maths("inverse_trig", 2, "atan2", arity=2),
    **_maths("erf", 2, "erf"),
    **_maths("erfc", 3, "erfc"),
    **_maths("erfinv", 3, "erfinv"),
    **_maths("normal_cdf", 4, "normal_cdf", "gelu"),
    **dict.fromkeys(
        ["lgamma", "digamma"],
        Primitive(1, _FLOATS, header="gamma", ulp=32, cancellation=128, cost=20),
    ),
    **_maths("igamma", 16, "igamma", "igammac", arity=2),
}


def cost_of(op: str) -> int:
    return PRIMITIVES[op].cost if op in PRIMITIVES else 1
