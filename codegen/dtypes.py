"""The dtypes, and the classes that name groups of them."""

import re
from dataclasses import dataclass
from enum import Enum


class Kind(Enum):
    BOOL = "bool"
    SIGNED = "signed"
    UNSIGNED = "unsigned"
    FLOAT = "float"


@dataclass(frozen=True, eq=False)
class DType:
    name: str
    kind: Kind
    bits: int
    c_type: str
    precision: int = 0  # a float's significant bits, the hidden one included

    def __repr__(self) -> str:
        return self.name

    @property
    def size(self) -> int:
        return self.bits // 8

    @property
    def is_float(self) -> bool:
        return self.kind is Kind.FLOAT

    @property
    def is_integer(self) -> bool:
        return self.kind in (Kind.SIGNED, Kind.UNSIGNED)

    @property
    def is_signed(self) -> bool:
        return self.kind is Kind.SIGNED

    @property
    def is_half(self) -> bool:
        return self.is_float and self.bits == 16

    @property
    def computed(self) -> "DType":
        """The dtype that formulas on this one compute in."""
        return F32 if self.is_half else self

    @property
    def real(self) -> "DType":
        """The float dtype that goes with this one."""
        return self.computed if self.is_float else F64

    @property
    def wide(self) -> "DType":
        """The dtype of a sum."""
        return self if self.is_float else U64 if self.kind is Kind.UNSIGNED else I64

    @property
    def max_exponent(self) -> int:
        return int(2 ** (self.bits - self.precision - 1)) - 1

    @property
    def eps(self) -> float:
        return 2.0 ** (1 - self.precision)

    @property
    def tiny(self) -> float:
        """The least normal float."""
        return 2.0 ** (1 - self.max_exponent)

    @property
    def max(self) -> int | float:
        if self.is_float:
            return (2 - self.eps) * 2.0**self.max_exponent
        return 1 if self.kind is Kind.BOOL else (1 << (self.bits - self.is_signed)) - 1

    @property
    def min(self) -> int | float:
        return -self.max if self.is_float else -self.max - 1 if self.is_signed else 0

    @property
    def c_enum(self) -> str:
        return f"OPM_{self.name.upper()}"


BOOL = DType("bool", Kind.BOOL, 8, "opm_bool")
I8, I16, I32, I64 = (DType(f"i{n}", Kind.SIGNED, n, f"int{n}_t") for n in (8, 16, 32, 64))
U8, U16, U32, U64 = (DType(f"u{n}", Kind.UNSIGNED, n, f"uint{n}_t") for n in (8, 16, 32, 64))
F16 = DType("f16", Kind.FLOAT, 16, "opm_f16", 11)
BF16 = DType("bf16", Kind.FLOAT, 16, "opm_bf16", 8)
F32 = DType("f32", Kind.FLOAT, 32, "float", 24)
F64 = DType("f64", Kind.FLOAT, 64, "double", 53)

# In the order of C's opm_dtype.
ALL = (BOOL, I8, I16, I32, I64, U8, U16, U32, U64, F16, BF16, F32, F64)
BY_NAME = {dtype.name: dtype for dtype in ALL}

CLASSES: dict[str, tuple[DType, ...]] = {
    "all": ALL,
    "int": tuple(dtype for dtype in ALL if dtype.is_integer),
    "signed": (I8, I16, I32, I64),
    "unsigned": (U8, U16, U32, U64),
    "float": (F16, BF16, F32, F64),
    "half": (F16, BF16),
    **{dtype.name: (dtype,) for dtype in ALL},
}

# NumPy's and PyTorch's spellings.
SPELLINGS = {
    **{f"int{n}": f"i{n}" for n in (8, 16, 32, 64)},
    **{f"uint{n}": f"u{n}" for n in (8, 16, 32, 64)},
    **{f"float{n}": f"f{n}" for n in (16, 32, 64)},
    **{f"fp{n}": f"f{n}" for n in (16, 32, 64)},
    "bfloat16": "bf16",
    "double": "f64",
}


def canonical(word: str) -> str:
    """A dtype's or class's own name, from a spelling such as np.float32."""
    bare = re.sub(r"^(np|numpy|torch)\.", "", word.lower())
    return SPELLINGS.get(bare, bare)


def signed(bits: int) -> DType:
    return BY_NAME[f"i{bits}"]


def unsigned(bits: int) -> DType:
    return BY_NAME[f"u{bits}"]
