"""Test vectors as C tables, for the runner in runner/."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ..catalog import Catalog, Op, Variant
from ..dtypes import F32, DType
from ..errors import ErrorLog
from ..numbers import Number, round_float, spacing, to_bits
from ..reference.cases import Case, cases_of
from ..reference.examples import check_all_apply
from ..reference.expectation import ANY_RESULT, Around, Expectation, Range
from ..reference.gradient_cases import gradient_cases_of
from .signatures import Function, as_passed, flat_function, named_rows
from .text import render


@dataclass
class _Arrays:
    """Equal arrays are written once."""

    with_centres: bool  # for measuring errors, and not only bounding them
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
    nearest: str = "NULL"
    residues: str = "NULL"


@dataclass(frozen=True)
class _Suite:
    variant: Variant
    flat: list[Function]
    cases: list[_WrittenCase]

    @property
    def gradient_inputs(self) -> int:
        return sum(1 << k for k in {each.wrt for each in self.cases if each.dz != "NULL"})


def _centre(dtype: DType, allowed: Range) -> tuple[Number, float]:
    """The float nearest the expected value, and the ULP from there to that value."""
    if not isinstance(allowed, Around) or not math.isfinite(
        nearest := round_float(dtype, allowed.centre)
    ):
        return allowed[0], 0.0
    return nearest, float((allowed.centre - Fraction(nearest)) / spacing(dtype, nearest))


def _written(case: Case, variant: Variant, dtype: DType, arrays: _Arrays) -> _WrittenCase:
    inputs = list(map(arrays.name, variant.input_dtypes, case.row.inputs))
    extras = list(map(as_passed, variant.spec.extras, variant.extra_dtypes, case.row.extras))
    if case.ranges is None:
        return _WrittenCase(case, inputs, extras, "NULL", "NULL")
    low, high = (arrays.name(dtype, [each[end] for each in case.ranges]) for end in (0, 1))
    written = _WrittenCase(case, inputs, extras, low, high)
    if not (arrays.with_centres and dtype.is_float):
        return written
    centres = [_centre(dtype, each) for each in case.ranges]
    return replace(
        written,
        nearest=arrays.name(dtype, [each[0] for each in centres]),
        residues=arrays.name(F32, [each[1] for each in centres]),
    )


def _written_cases(
    expectation: Expectation, arrays: _Arrays, long_rows: bool
) -> Iterator[_WrittenCase]:
    variant = expectation.variant
    for case in cases_of(expectation):
        yield _written(case, variant, variant.output, arrays)
    for backward in gradient_cases_of(expectation, long_rows=long_rows):
        for k, ranges in backward.ranges.items():
            case = Case(backward.row, [each or ANY_RESULT for each in ranges], backward.reuse)
            written = _written(case, variant, variant.input_dtypes[k], arrays)
            yield replace(written, dz=arrays.name(variant.output, backward.dz), wrt=k)


def _suite(
    catalog: Catalog, op: Op, variant: Variant, arrays: _Arrays, prefix: str, *, quick: bool = False
) -> _Suite:
    rows = [] if op.spec.has_tables else named_rows(op)
    flat = [flat_function(op, row, variant, prefix) for row in rows]
    expectation = Expectation.of(catalog, variant, in_pack=prefix != "opm")
    long_rows = not (quick and expectation.is_positional)
    return _Suite(variant, flat, list(_written_cases(expectation, arrays, long_rows)))


def vectors_file(catalog: Catalog, ops: Sequence[Op], shard: int) -> str:
    """Raises SpecErrors for examples that contradict their formula, or that never run."""
    log = ErrorLog()
    arrays = _Arrays(with_centres=False)
    suites = []
    for op in ops:
        check_all_apply(op, log)
        for variant in op.variants:
            with log.catching():
                suites.append(_suite(catalog, op, variant, arrays, "opm"))
    log.raise_any()
    return render("vectors.c", arrays=arrays.definitions(), suites=suites, shard=shard, scope="")


def pack_vectors_file(
    catalog: Catalog, op: Op, variant: Variant, shard: int, pack: str, *, quick: bool = False
) -> str:
    """One variant's, for `opmill test`. `quick` leaves out the long backward row if order counts in
    it, as its differences take quadratic time."""
    arrays = _Arrays(with_centres=True)
    suites = [_suite(catalog, op, variant, arrays, pack, quick=quick)]
    return render(
        "vectors.c", arrays=arrays.definitions(), suites=suites, shard=shard, scope=f"{pack}."
    )
