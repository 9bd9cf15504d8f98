"""Numbers that have no dtype yet. They stay exact until an operand gives them one."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from ..dtypes import DType
from ..numbers import Exact, holds
from .graph import Node, constant, exact

_PRECISION = 256
_MAX_BITS = 8192
_TOO_LARGE = "this constant is too large, or too small, to compute"
PI = Fraction(0x3243F6A8885A308D313198A2E03707344A4093822299F31D0082EFA98EC4E6C89, 1 << 256)


class TypeFault(Exception):
    """A fault in an expression; whoever knows where the expression stands reports it."""


@dataclass(frozen=True)
class Untyped:
    """A literal, or a choice between literals."""

    make: Callable[[DType], Node]
    whole: bool
    number: Exact | None = None


Value = Node | Untyped


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def literal(number: Exact) -> Untyped:
    if isinstance(number, Fraction) and _bits(number) > _MAX_BITS:
        raise TypeFault(_TOO_LARGE)
    whole = isinstance(number, Fraction) and number.denominator == 1

    def make(dtype: DType) -> Node:
        if not dtype.is_float and not holds(dtype, number):
            shown = number if whole or not -1e300 < number < 1e300 else float(number)
            raise TypeFault(
                f"{dtype.name} cannot hold {str(shown)[:40]}; "
                "narrow the op's dtypes, or split the formula by dtype class"
            )
        return constant(dtype, number if dtype.is_float else int(number))

    return Untyped(make, whole, number)


def _power(base: Fraction, exponent: Fraction) -> Fraction | None:
    usable = exponent.denominator == 1 and abs(exponent) <= 1100 and (base or exponent >= 0)
    if usable and (_bits(base) - 1) * abs(exponent) > _MAX_BITS:
        raise TypeFault(_TOO_LARGE)
    return base ** int(exponent) if usable else None


def _irrational(name: str) -> Callable[[Fraction], Fraction | None]:
    def fold(value: Fraction) -> Fraction | None:
        import mpmath  # slow to import, and few formulas need it

        if not (abs(value) < 700 if name == "exp" else value > 0):
            return None
        with mpmath.workprec(_PRECISION):
            result = getattr(mpmath, name)(mpmath.mpf(value.numerator) / value.denominator)
        return Fraction(*mpmath.libmp.to_rational(result._mpf_))

    return fold


_FOLDS: dict[str, Callable[..., Fraction | None]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": lambda a, b: a / b if b else None,
    "pow": _power,
    "abs": abs,
    **{name: _irrational(name) for name in ("sqrt", "exp", "log")},
}


def fold(name: str, args: list[Value]) -> Untyped | None:
    """The exact result of a primitive on literals, where it has one that is worth keeping exact."""
    numbers = [arg.number if isinstance(arg, Untyped) else None for arg in args]
    if name == "negative" and numbers[0] is not None:
        return literal(exact(-float(numbers[0]) if numbers[0] == 0 else -numbers[0]))
    if name in _FOLDS and all(isinstance(number, Fraction) for number in numbers):
        result = _FOLDS[name](*numbers)
        return None if result is None else literal(result)
    return None
