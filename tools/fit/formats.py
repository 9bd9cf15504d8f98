"""The binary formats that coefficients are rounded to."""

from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from mpmath import mp

Real: TypeAlias = Any
"""An mpmath number, or anything that converts to one."""

T = TypeVar("T")


@dataclass(frozen=True)
class Format:
    name: str
    c_type: str
    suffix: str
    precision: int

    def pick(self, single: T, double: T) -> T:
        """The counterpart of the C templates' V_BY_TYPE."""
        return single if self == F32 else double

    def round(self, value: Real, bits: int | None = None) -> Real:
        """The nearest number of `bits` significant bits, by default all that the format has."""
        return mp.fadd(value, 0, prec=bits or self.precision)

    def split(self, value: Real, *bits: int) -> list[Real]:
        """Parts that sum to `value`: one of each width in `bits`, then one of full width."""
        parts: list[Real] = []
        for width in (*bits, self.precision):
            parts.append(self.round(value - sum(parts), width))
        return parts

    def literal(self, value: Real) -> str:
        """A C hexadecimal constant, which every compiler reads the same way."""
        digits, exponent = float(self.round(value)).hex().split("p")
        return f"{digits.rstrip('0').rstrip('.')}p{exponent}{self.suffix}"


F32 = Format("f32", "float", "F", 24)
F64 = Format("f64", "double", "", 53)
FORMATS = (F32, F64)
