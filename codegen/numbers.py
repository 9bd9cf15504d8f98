"""Exact numbers, and how each dtype rounds and stores them."""

import math
import struct
from fractions import Fraction

from .dtypes import BF16, F16, F32, F64, DType

Number = int | float
# A literal is a Fraction, unless it is infinite, NaN or -0.
Exact = Fraction | float

_STRUCT_CODES = {F16: "<e", F32: "<f", F64: "<d"}


def spacing(dtype: DType, value: Number | Fraction) -> Fraction:
    """The gap between neighbouring floats at a finite value: one ULP."""
    size = abs(Fraction(value))
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    if size < Fraction(2) ** exponent:
        exponent -= 1
    least = 1 - dtype.max_exponent
    return Fraction(2) ** ((max(exponent, least) if size else least) + 1 - dtype.precision)


def round_float(dtype: DType, value: Number | Fraction) -> float:
    """The nearest value of a float dtype, with ties to even."""
    if isinstance(value, float):
        if dtype is F64 or value == 0 or not math.isfinite(value):
            return value
        if dtype is not BF16 and abs(value) <= dtype.max:
            code = _STRUCT_CODES[dtype]
            return float(struct.unpack(code, struct.pack(code, value))[0])
    gap = spacing(dtype, value)
    size = round(abs(Fraction(value)) / gap) * gap
    rounded = float(size) if size <= dtype.max else math.inf
    return -rounded if value < 0 else rounded


def wrap(dtype: DType, value: int) -> int:
    least = int(dtype.min)
    return (value - least) % (1 << dtype.bits) + least


def holds(dtype: DType, value: Number | Fraction) -> bool:
    """Whether `value` is exactly a value of `dtype`."""
    if dtype.is_float:
        return value != value or round_float(dtype, value) == value
    return dtype.min <= value <= dtype.max and value == int(value)


def as_dtype(dtype: DType, value: Number | Fraction) -> Number:
    """A value that the dtype holds, or that a float dtype rounds, as Python keeps that dtype."""
    return round_float(dtype, value) if dtype.is_float else int(value)


def to_bits(dtype: DType, value: Number) -> int:
    if not dtype.is_float:
        return int(value) % (1 << dtype.bits)
    if dtype is BF16:
        return to_bits(F32, value) >> 16
    return int.from_bytes(struct.pack(_STRUCT_CODES[dtype], value), "little")


def from_bits(dtype: DType, bits: int) -> Number:
    if not dtype.is_float:
        return wrap(dtype, bits)
    if dtype is BF16:
        return from_bits(F32, bits << 16)
    return float(struct.unpack(_STRUCT_CODES[dtype], bits.to_bytes(dtype.size, "little"))[0])


def next_value(dtype: DType, value: Number, direction: int) -> Number:
    """The neighbour above (+1) or below (-1); the ends of the range stay put."""
    if not dtype.is_float:
        return max(dtype.min, min(dtype.max, value + direction))
    if value != value or value == direction * math.inf:
        return value
    if value == 0:
        return direction * from_bits(dtype, 1)
    return from_bits(dtype, to_bits(dtype, value) + (direction if value > 0 else -direction))
