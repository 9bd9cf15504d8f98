"""What a spec says, checked and frozen."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Generic, TypeVar

from .. import dtypes
from ..dtypes import DType
from ..errors import Place
from ..formula.parse import Formula
from ..numbers import Number
from .schema import UNSPLIT

V = TypeVar("V")


@dataclass(frozen=True)
class Split(Generic[V]):
    """A value that may differ by dtype class. The narrowest class that holds a dtype applies."""

    parts: Mapping[str, V]

    def key_for(self, dtype: DType) -> str | None:
        keys = [key for key in self.parts if key != UNSPLIT and dtype in dtypes.CLASSES[key]]
        if keys:
            return min(keys, key=lambda key: len(dtypes.CLASSES[key]))
        return UNSPLIT if UNSPLIT in self.parts else None

    def get(self, dtype: DType) -> V | None:
        key = self.key_for(dtype)
        return None if key is None else self.parts[key]


@dataclass(frozen=True)
class Param:
    """An input or an extra arg."""

    name: str
    place: Place
    slot: int
    type: str = "T"  # T, float, int or a dtype's name
    default: Number | str | None = None  # a number, or a limit of the dtype
    min: Number | None = None
    max: Number | None = None
    is_table: bool = False  # an input that is a list to choose from, and is not broadcast

    @property
    def bounds(self) -> tuple[Number, Number] | None:
        if self.min is None and self.max is None:
            return None
        return (
            -math.inf if self.min is None else self.min,
            math.inf if self.max is None else self.max,
        )

    def allows(self, value: Number | Fraction) -> bool:
        return self.bounds is None or self.bounds[0] <= value <= self.bounds[1]

    def dtype_for(self, own: DType) -> DType:
        """Its dtype, where T stands for `own`."""
        named = {"T": own, "float": own.real, "int": dtypes.I64}
        return named.get(self.type) or dtypes.BY_NAME[self.type]

    def default_for(self, op_dtype: DType, dtype: DType) -> Number | None:
        """Its default as a `dtype`, where an infinite one is an integer's own limit."""
        if isinstance(self.default, str):
            return op_dtype.min if self.default == "dtype_min" else op_dtype.max
        if self.default in (math.inf, -math.inf) and not dtype.is_float:
            return dtype.max if self.default == math.inf else dtype.min
        return self.default


@dataclass(frozen=True)
class Example:
    place: Place
    inputs: Mapping[str, tuple[Number, ...]]
    extras: Mapping[str, Number]
    count: int
    expect: tuple[Number, ...] | None
    dtypes: tuple[DType, ...] | None
    outputs: tuple[DType, ...] | None
    seed: int
    offset: int


@dataclass(frozen=True)
class Identity:
    """How one row of the registry is found. An alias may have only a name, or only a number."""

    name: str
    family: str
    op_num: int
    name_place: Place | None
    number_place: Place | None
    onnx: str | None = None
    tensorflow: str | None = None
    nd4j: str | None = None  # where ND4J's name cannot be an alias
    foreign_places: Mapping[str, Place] = field(default_factory=dict, compare=False)

    @property
    def symbol(self) -> str:
        return self.name if self.name_place else f"{self.name}__{self.family}_{self.op_num}"


@dataclass(frozen=True)
class Alias:
    """Another row for an op's own kernels, with its own defaults and slots."""

    identity: Identity
    extras: tuple[Param, ...]


@dataclass(frozen=True)
class Waiver:
    """An audit rule that an op knowingly breaks."""

    rule: str
    reason: str
    place: Place


@dataclass(frozen=True, eq=False)
class Spec:
    identity: Identity
    place: Place
    doc: str
    inputs: tuple[Param, ...]
    extras: tuple[Param, ...]
    dtypes: tuple[DType, ...]
    output: str  # same, float, wide, chosen or a dtype's name
    outputs: tuple[DType, ...]  # the choices, if the output is chosen
    requires: tuple[Formula, ...]
    formula: Split[Formula]
    gradient: str  # zero, none, auto or explicit
    gradient_place: Place
    gradient_formulas: Mapping[str, Formula]
    reference: Split[Formula]
    ulp: Split[float]
    abs_error: Split[float]
    examples: tuple[Example, ...] = ()
    aliases: tuple[Alias, ...] = ()
    waivers: tuple[Waiver, ...] = ()
    # Set if this is an alias that rebinds the operands of that op.
    calls: "Spec | None" = None

    @property
    def name(self) -> str:
        return self.identity.name

    @property
    def rows(self) -> tuple[Alias, ...]:
        return (Alias(self.identity, self.extras), *self.aliases)

    @property
    def has_tables(self) -> bool:
        return any(param.is_table for param in self.inputs)

    @property
    def formula_text(self) -> str:
        if set(self.formula.parts) == {UNSPLIT}:
            return self.formula.parts[UNSPLIT].text
        parts = self.formula.parts.items()
        return "\n".join(f"{key}: " + part.text.replace("\n", "\n    ") for key, part in parts)

    def output_dtypes(self, dtype: DType) -> tuple[DType, ...]:
        if self.output == "chosen":
            return self.outputs
        named = {
            "same": dtype,
            "float": dtype if dtype.is_float else dtype.real,
            "wide": dtype.wide,
        }
        return (named.get(self.output) or dtypes.BY_NAME[self.output],)

    def computes_in(self, dtype: DType) -> DType:
        """A float result from one formula for every dtype is float arithmetic on integers too."""
        promotes = self.output == "float" and self.formula.key_for(dtype) == UNSPLIT
        return dtype.real if promotes else dtype.computed
