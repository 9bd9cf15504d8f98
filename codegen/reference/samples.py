"""Inputs for tests: the values at which kernels go wrong, and seeded ordinary ones."""

import math
from collections.abc import Iterable
from random import Random

from ..dtypes import BOOL, DType
from ..numbers import Number, from_bits, holds, next_value, round_float


def distinct(values: Iterable[Number]) -> list[Number]:
    """Keeps both zeros, and one NaN of each sign."""
    return list({(repr(value), math.copysign(1, value)): value for value in values}.values())


def extremes(dtype: DType) -> list[Number]:
    """The few that every input meets in every combination."""
    if dtype is BOOL:
        return [0, 1, 2, 128, 255]
    if dtype.is_float:
        sizes = [0.0, 1.0, math.inf, float(dtype.max), from_bits(dtype, 1), 2.5]
        return [math.nan, *(sign * size for size in sizes for sign in (1, -1))]
    values = [
        0,
        1,
        -1,
        2,
        3,
        -7,
        dtype.bits,
        dtype.min,
        dtype.max,
        dtype.max // 2 + 1,
        dtype.max - 1,
    ]
    return distinct(value for value in values if holds(dtype, value))


def around(dtype: DType, marks: Iterable[Number]) -> list[Number]:
    """Each mark and its negative, as near as the dtype gets, with both neighbours."""
    values = []
    for mark in (sign * mark for mark in marks for sign in (1, -1) if math.isfinite(mark)):
        if dtype.is_float or dtype.min <= mark <= dtype.max:
            nearest = round_float(dtype, mark) if dtype.is_float else int(mark)
            values += [nearest, next_value(dtype, nearest, -1), next_value(dtype, nearest, 1)]
    return distinct(values)


def landmarks(dtype: DType) -> list[Number]:
    """Where rounding, conversions and exponentials change their ways."""
    if not dtype.is_float:
        return around(dtype, [dtype.bits, 100, *(2**k for k in (7, 8, 11, 16, 24, 31, 32, 53))])
    limits = [math.log(dtype.max), math.log(dtype.tiny), math.log(from_bits(dtype, 1))]
    powers = [2.0**k for k in (7, 8, 15, 16, dtype.precision - 1, 31, 32, 63, 64)]
    roots = [math.sqrt(dtype.max), math.sqrt(dtype.tiny)]
    marks = [0.5, 1, 1.5, 2, math.pi / 2, math.pi, dtype.tiny, dtype.eps, *limits, *powers, *roots]
    return [-math.nan, *around(dtype, marks)]


def ordinary(dtype: DType, random: Random) -> Number:
    """Any bit pattern at times, and otherwise a size that people compute with."""
    style = random.randrange(4)
    if style == 0 or dtype is BOOL:
        value = from_bits(dtype, random.getrandbits(1 if dtype is BOOL else dtype.bits))
        return value if value == value else math.nan
    if dtype.is_float:
        return round_float(dtype, random.uniform(-1, 1) * (1.25, 8, 120)[style - 1])
    size = random.getrandbits(random.randint(1, dtype.bits - 1) if style == 1 else 4)
    return -size if dtype.is_signed and random.getrandbits(1) else size


def tame(dtype: DType, *, positive: bool) -> list[Number]:
    """Values whose sums and products stay exact and in range."""
    values: list[Number] = [1, 2, 0.5, 0.75, 1.25] if dtype.is_float else [1, 2, 3, 5, 100]
    values += [] if positive else [0, -1, -1.5]
    return [float(v) if dtype.is_float else v for v in values if holds(dtype, v)]
