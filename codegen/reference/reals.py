"""What each primitive means on real numbers.

A value is a float or, where a float cannot hold it, an mpmath number. mpmath has no signed zero and
no C99 special cases, so each function also has a form on floats, which settles those.
"""

import math
import operator
import sys
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import mpmath
import numpy as np
from mpmath import mp, mpf

from .gamma_ratio import lower_ratio, upper_ratio

Real = Any  # a float or an mpf

# Past this size an exponent is infinite for every purpose, and would only exhaust mpmath.
_VAST = mpf(2) ** 1100
_REMAINDERS = ("fmod", "remainder", "ieee_remainder")


@dataclass(frozen=True)
class Function:
    on_floats: Callable[..., Any]
    precise: Callable[..., Any]
    # Whether on_floats, rounded again to a narrower dtype, is always correctly rounded.
    floats_suffice: bool = False
    # Whether a kernel, though exact where it can be, may round any other result either way.
    faithful: bool = False


def as_float(value: Real) -> float:
    """A float on the same side of zero, and of infinity."""
    if isinstance(value, float):
        return value
    size = abs(value)
    clamped = sys.float_info.max if size > sys.float_info.max else max(float(size), 5e-324)
    return -clamped if value < 0 else clamped


def as_fraction(value: Real) -> Fraction:
    """A finite value, exactly, unless it is far outside every dtype's range."""
    if isinstance(value, float):
        return Fraction(value)
    magnitude = mpmath.mag(value)
    if abs(magnitude) > 1200:
        return Fraction(2) ** (1200 if magnitude > 0 else -1200) * int(mpmath.sign(value))
    return Fraction(*map(int, mpmath.libmp.to_rational(value._mpf_)))


def from_fraction(value: Fraction) -> Real:
    return mpf(value.numerator) / value.denominator if value else 0.0


def is_finite(value: Real) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def _extreme(pick: Callable[..., Real]) -> Callable[[Real, Real], Real]:
    def order(value: Real) -> tuple[Real, float]:
        return value, math.copysign(1, as_float(value))

    return lambda a, b: math.nan if a != a or b != b else pick(a, b, key=order)


def _by_quotient(
    whole: Callable[[Fraction], int], *, remainder: bool
) -> Callable[[Real, Real], Real]:
    def function(a: Real, b: Real) -> Real:
        x, y = as_fraction(a), as_fraction(b)
        quotient = whole(x / y)
        with mp.workprec(2400):
            return from_fraction(x - quotient * y if remainder else Fraction(quotient))

    return function


def _or_else(
    function: Callable[..., float], fallback: Callable[..., float]
) -> Callable[..., float]:
    """Python's math raises where C gives NaN or an infinity."""

    def guarded(*args: float) -> float:
        try:
            return function(*args)
        except (ValueError, OverflowError):
            return fallback(*args)

    return guarded


def _growing(function: Callable[[Real], Real]) -> Callable[[Real], Real]:
    return lambda x: function(x) if abs(x) < _VAST else None


def _fma_on_floats(a: float, b: float, c: float) -> float:
    finite_product = math.isfinite(a) and math.isfinite(b)
    return c if finite_product and not math.isfinite(c) else a * b + c


def _erfc(x: Real) -> Real:
    """Beyond 2^40 mpmath overflows, and the leading term is as good as exact: it is tiny or 2."""
    if abs(x) < 2**40:
        return mpmath.erfc(x)
    return mpf(2) if x < 0 else mpmath.exp(-(min(x, _VAST) ** 2)) / x


def _normal_cdf(x: Real) -> Real:
    return _erfc(-x / mpmath.sqrt(2)) / 2


def _erfinv_on_floats(x: float) -> float:
    return x if x == 0 else x * math.inf if abs(x) == 1 else math.nan


def _digamma_on_floats(x: float) -> float:
    return -math.copysign(math.inf, x) if x == 0 else x if x == math.inf else math.nan


def _igamma_on_floats(a: float, x: float) -> float:
    if not (a >= 0 and x >= 0) or (a == x and a in (0, math.inf)):
        return math.nan
    return 1.0 if a == 0 or x == math.inf else 0.0


def _pow(x: Real, y: Real) -> Real:
    if x == 0 or abs(y) >= _VAST or (x < 0 and y != mpmath.floor(y)):
        return None
    sign = -1 if x < 0 and mpmath.fmod(y, 2) else 1
    with mp.extraprec(max(0, mpmath.mag(y)) + 16 if y else 0):
        size = abs(x) ** y if abs(y) < 2**20 else mpmath.exp(y * mpmath.log(abs(x)))
    return sign * size


def _same_parity(exponent: Real) -> Real:
    """A stand-in for pow's special cases, where rounding to a float could make it whole or even."""
    if isinstance(exponent, float) or abs(exponent) >= _VAST or mpmath.isint(exponent / 2):
        return exponent
    return mpmath.sign(exponent) * (1 if mpmath.isint(exponent) else 0.5)


def _exact(on_floats: Callable[..., Any], precise: Callable[..., Any]) -> Function:
    return Function(on_floats, precise, floats_suffice=True)


FUNCTIONS: dict[str, Function] = {
    "add": _exact(operator.add, operator.add),
    "subtract": _exact(operator.sub, operator.sub),
    "multiply": _exact(operator.mul, operator.mul),
    "divide": _exact(np.divide, operator.truediv),
    "negative": _exact(operator.neg, operator.neg),
    "abs": _exact(abs, abs),
    "sqrt": _exact(np.sqrt, mpmath.sqrt),
    "rint": _exact(np.rint, mpmath.nint),
    "floor": _exact(np.floor, mpmath.floor),
    "ceil": _exact(np.ceil, mpmath.ceil),
    "trunc": _exact(np.trunc, lambda x: mpmath.floor(x) if x > 0 else mpmath.ceil(x)),
    "fma": Function(
        _fma_on_floats, lambda a, b, c: mpmath.fadd(mpmath.fmul(a, b, exact=True), c, prec=4400)
    ),
    "fmod": _exact(np.fmod, _by_quotient(math.trunc, remainder=True)),
    "remainder": Function(np.remainder, _by_quotient(math.floor, remainder=True)),
    "floor_divide": Function(
        np.floor_divide, _by_quotient(math.floor, remainder=False), faithful=True
    ),
    "ieee_remainder": _exact(
        _or_else(math.remainder, lambda *_: math.nan), _by_quotient(round, remainder=True)
    ),
    # NumPy takes a power of 0.5 as a square root, which differs at -0 and -inf.
    "pow": Function(_or_else(math.pow, np.power), _pow),
    "exp": Function(np.exp, _growing(mpmath.exp)),
    "exp2": Function(np.exp2, lambda x: _pow(mpf(2), x)),
    "expm1": Function(np.expm1, _growing(mpmath.expm1)),
    "scaled_exp": Function(
        lambda factor, x, _: factor * (np.exp(x) if math.isinf(x) or x != x else 1.0),
        lambda factor, x, low: factor * mpmath.exp(x + low) if abs(x) < _VAST else None,
    ),
    "log": Function(np.log, mpmath.log),
    "log2": Function(np.log2, lambda x: mpmath.log(x, 2)),
    "log10": Function(np.log10, mpmath.log10),
    "log1p": Function(np.log1p, mpmath.log1p),
    "sinh": Function(np.sinh, _growing(mpmath.sinh)),
    "cosh": Function(np.cosh, _growing(mpmath.cosh)),
    "tanh": Function(np.tanh, _growing(mpmath.tanh)),
    "asinh": Function(np.arcsinh, mpmath.asinh),
    "acosh": Function(np.arccosh, mpmath.acosh),
    "atanh": Function(np.arctanh, mpmath.atanh),
    "cbrt": Function(np.cbrt, lambda x: mpmath.sign(x) * mpmath.cbrt(abs(x))),
    "hypot": Function(np.hypot, mpmath.hypot),
    "sin": Function(np.sin, _growing(mpmath.sin)),
    "cos": Function(np.cos, _growing(mpmath.cos)),
    "tan": Function(np.tan, _growing(mpmath.tan)),
    "asin": Function(np.arcsin, mpmath.asin),
    "acos": Function(np.arccos, mpmath.acos),
    "atan": Function(np.arctan, mpmath.atan),
    "atan2": Function(math.atan2, lambda y, x: mpmath.atan2(y, x) if y else None),
    "erf": Function(math.erf, lambda x: mpmath.erf(x) if abs(x) < 2**40 else None),
    "erfc": Function(math.erfc, _erfc),
    "erfinv": Function(_erfinv_on_floats, lambda x: mpmath.erfinv(x) if abs(x) < 1 else None),
    "normal_cdf": Function(lambda x: math.erfc(-x) / 2, _normal_cdf),
    "gelu": Function(lambda x: -0.0 if x == -math.inf else x, lambda x: x * _normal_cdf(x)),
    "lgamma": Function(
        _or_else(math.lgamma, lambda _: math.inf), lambda x: mpmath.loggamma(x).real
    ),
    "digamma": Function(_digamma_on_floats, mpmath.digamma),
    "igamma": Function(
        _igamma_on_floats, lambda a, x: lower_ratio(a, x) if a > 0 and x > 0 else None
    ),
    "igammac": Function(
        lambda a, x: 1 - _igamma_on_floats(a, x),
        lambda a, x: upper_ratio(a, x) if a > 0 and x > 0 else None,
    ),
}

# These only choose among their arguments and their signs, so they take any mix of values.
CHOICES: dict[str, Callable[..., Real]] = {
    "maximum": _extreme(max),
    "minimum": _extreme(min),
    "copysign": lambda size, sign: abs(size) * math.copysign(1, as_float(sign)),
}


def _precisely(function: Function, args: tuple[Real, ...]) -> Real | None:
    if not all(map(is_finite, args)):
        return None
    try:
        result = function.precise(*(arg if isinstance(arg, mpf) else mpf(arg) for arg in args))
    except (ZeroDivisionError, ValueError):
        return None
    return result if isinstance(result, mpf) and mpmath.isfinite(result) else None


def on_floats(name: str, *args: Real) -> float:
    with np.errstate(all="ignore"):
        return float(FUNCTIONS[name].on_floats(*map(as_float, args)))


def evaluate(name: str, *args: Real) -> Real:
    """A primitive's value, at mpmath's working precision."""
    if name in CHOICES:
        return CHOICES[name](*args)
    if name == "scaled_exp" and not (is_finite(args[2]) and abs(args[1]) < 2**20):
        args = (args[0], args[1], 0.0)
    result = _precisely(FUNCTIONS[name], args)
    if result:
        return result
    if name == "pow":
        args = (args[0], _same_parity(args[1]))
    special = on_floats(name, *args)
    # Dividing by infinity leaves the whole dividend, which may have more bits than a float.
    if name in _REMAINDERS and not is_finite(args[1]) and math.isfinite(special) and special:
        return args[0]
    # An exact zero takes its sign from the floats, if they agree that it is one.
    return special if result is None or special == 0 else 0.0
