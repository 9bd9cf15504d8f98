"""Test vectors as C tables, for the runner in tests/c/."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from ..catalog import Catalog, Op, Variant
from ..dtypes import DType
from ..errors import ErrorLog, SpecError
from ..numbers import Number, to_bits
from ..reference.cases import Case, cases_of
from ..reference.examples import applies
from ..reference.expectation import Expectation
from ..reference.gradient_cases import gradient_cases_of
from .signatures import Function, as_passed, flat_function, named_rows
from .text import render


@dataclass
class _Arrays:
    """Equal arrays are written once."""

    names: dict[tuple[int, tuple[int, ...]], str] = field(default_factory=dict)

    def name(self, dtype: DType, values: Sequence[Number]) -> str:
        bits = tuple(to_bits(dtype, value) for value in values) or (0,)
        return self.names.setdefault((dtype.bits, bits), f"data{len(self.names)}")

    def definitions(self) -> list[tuple[int, str, str]]:
        return [
            (bits, name, ",".join(map(hex, values))) for (bits, values), name in self.names.items()
        ]


@dataclass(frozen=True)
class _WrittenCase:
    case: Case
    inputs: list[str]
    extras: list[Number]
    low: str
    high: str
    dz: str = "NULL"
    wrt: int = 0


@dataclass(frozen=True)
class _Suite:
    variant: Variant
    flat: list[Function]
    cases: list[_WrittenCase]

    @property
    def gradient_inputs(self) -> int:
        return sum(1 << k for k in {each.wrt for each in self.cases if each.dz != "NULL"})


def _written(case: Case, variant: Variant, dtype: DType, arrays: _Arrays) -> _WrittenCase:
    inputs = list(map(arrays.name, variant.input_dtypes, case.row.inputs))
    extras = list(map(as_passed, variant.spec.extras, variant.extra_dtypes, case.row.extras))
    if case.ranges is None:
        return _WrittenCase(case, inputs, extras, "NULL", "NULL")
    low, high = (arrays.name(dtype, [each[end] for each in case.ranges]) for end in (0, 1))
    return _WrittenCase(case, inputs, extras, low, high)


def _written_cases(expectation: Expectation, arrays: _Arrays) -> Iterator[_WrittenCase]:
    variant = expectation.variant
    for case in cases_of(expectation):
        yield _written(case, variant, variant.output, arrays)
    for backward in gradient_cases_of(expectation):
        for k, ranges in backward.ranges.items():
            case = Case(
                backward.row, [each or (math.nan, math.nan) for each in ranges], backward.reuse
            )
            written = _written(case, variant, variant.input_dtypes[k], arrays)
            yield replace(written, dz=arrays.name(variant.output, backward.dz), wrt=k)


def vectors_file(catalog: Catalog, ops: Sequence[Op], shard: int) -> str:
    """Raises SpecErrors for examples that contradict their formula, or that never run."""
    log = ErrorLog()
    arrays = _Arrays()
    suites = []
    for op in ops:
        for example in op.spec.examples:
            if not any(applies(example, variant) for variant in op.variants):
                log.add(
                    SpecError(example.place, "none of the op's dtypes holds this example's values")
                )
        for variant in op.variants:
            with log.catching():
                cases = list(_written_cases(Expectation.of(catalog, variant), arrays))
                suites.append(
                    _Suite(
                        variant,
                        [
                            flat_function(op, row, variant)
                            for row in named_rows(op)
                            if not op.spec.has_tables
                        ],
                        cases,
                    )
                )
    log.raise_any()
    return render("vectors.c", arrays=arrays.definitions(), suites=suites, shard=shard)
