"""What each primitive means on integers and bools, before the result wraps."""

import operator
from collections.abc import Callable


def _trunc_divide(a: int, b: int) -> int:
    return 0 if b == 0 else abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _power(base: int, exponent: int) -> int:
    if exponent >= 0:
        return pow(base, exponent, 1 << 64)
    return int(base ** (exponent % 2)) if abs(base) == 1 else 0


INTEGER_FUNCTIONS: dict[str, Callable[..., int]] = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "negative": operator.neg,
    "abs": abs,
    "maximum": max,
    "minimum": min,
    "bitwise_and": operator.and_,
    "bitwise_or": operator.or_,
    "bitwise_xor": operator.xor,
    "bitwise_not": operator.invert,
    "shift_left": lambda a, count: a << (count if 0 <= count < 64 else 64),
    "shift_right": lambda a, count: a >> (count if 0 <= count < 64 else 64),
    "floor_divide": lambda a, b: a // b if b else 0,
    "remainder": lambda a, b: a % b if b else 0,
    "trunc_divide": _trunc_divide,
    "fmod": lambda a, b: a - b * _trunc_divide(a, b) if b else 0,
    "pow": _power,
}
