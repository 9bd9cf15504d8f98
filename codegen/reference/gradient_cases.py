"""A variant's backward test cases: inputs, dz, and the range in which each gradient must lie."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from ..catalog import OpKind
from ..dtypes import BOOL, DType
from ..numbers import Number, round_float
from .cases import Element, Reuse, extra_sets, row_of
from .evaluator import Row
from .expectation import Expectation, Range
from .slopes import Slopes

_UPSTREAM = (1.0, -0.75, 1.625, -1.25, 0.375)
# Past two turns of the unrolled loop, for four-byte elements.
_LONG_ROW = 139


@dataclass(frozen=True)
class GradientCase:
    row: Row
    dz: Sequence[Number]
    ranges: Mapping[int, Sequence[Range | None]]  # by input, for those that have a gradient
    reuse: Reuse


def _near_one(dtype: DType, random: Random, low: float, high: float) -> Number:
    if dtype.is_float:
        return round_float(dtype, random.uniform(low, high))
    return random.randrange(2 if dtype is BOOL else 5)


def _points(dtype: DType, *, thorough: bool) -> list[Number]:
    """Both sides of the usual kinks, the ends of the usual domains, and the tails."""
    if not dtype.is_float:
        return [0, 1]
    sizes = [0.35, 2.3]
    if thorough:
        underflow = -math.log(dtype.tiny)
        sizes += [2.0**-20, 0.01, 0.7, 0.999, 1.0, 1.001, 1.4, 4.6, 9.1, 20.0, 80.0]
        sizes += [underflow / 2, underflow + 5, 2.0**30, 2.0**-60]
    signed = [round_float(dtype, sign * size) for size in sizes for sign in (1, -1)]
    return [0.0, *signed, math.inf, math.nan]


def _elements(dtypes: Sequence[DType], random: Random, *, thorough: bool) -> Iterator[Element]:
    """Each input's points beside ordinary values, and then all inputs alike."""
    for place, dtype in enumerate(dtypes):
        for value in _points(dtype, thorough=thorough):
            others = [_near_one(each, random, -2, 4) for each in dtypes]
            yield (*others[:place], value, *others[place + 1 :])
    for size in (0.0, 1.5, 30.0) if len(dtypes) > 1 else ():
        yield tuple(size if dtype.is_float else 1 for dtype in dtypes)


def _by_element(
    slopes: Slopes, extras: Element, random: Random, *, thorough: bool
) -> Iterator[GradientCase]:
    dtypes = slopes.forward.variant.input_dtypes
    elements = [
        each
        for each in _elements(dtypes, random, thorough=thorough)
        if slopes.forward.allows(row_of([each], extras, len(dtypes)))
    ]
    row = row_of(elements, extras, len(dtypes))
    dz = [random.choice(_UPSTREAM) for _ in elements]
    alone = [
        slopes.ranges(
            replace(row_of([each], extras, len(dtypes)), offset=row.offset + at), [dz[at]]
        )
        for at, each in enumerate(elements)
    ]
    ranges = {k: [each[k][0] for each in alone] for k in slopes.inputs}
    if elements:
        yield GradientCase(
            row, dz, ranges, Reuse.SLICES if slopes.forward.uses("draw") else Reuse.POOL
        )


def _by_row(
    slopes: Slopes, extras: Element, random: Random, *, thorough: bool, longest: int
) -> Iterator[GradientCase]:
    forward = slopes.forward
    dtypes = forward.variant.input_dtypes
    # The length, the range of the values, and a scale for the first input.
    shapes = [(5, -2.0, 2.0, 1.0), (4, 0.05, 0.9, 1.0)]
    if thorough:
        # At this scale squares overflow, and at its reciprocal they underflow.
        vast = 2.0 ** (forward.variant.dtype.max_exponent * 5 // 8)
        shapes += [
            (longest, 0.9, 1.1, 1.0),
            (4, -2, 2, 40),
            (4, 0.1, 2, vast),
            (4, -2, 2, 1 / vast),
        ]
    for length, low, high, scale in shapes:
        kinds = [[_near_one(dtype, random, low, high) for dtype in dtypes] for _ in range(5)]
        for kind in kinds if dtypes[0].is_float else ():
            kind[0] = round_float(dtypes[0], kind[0] * scale)
        picks = [at if at < 5 else random.randrange(1, 4) for at in range(length)]
        row = row_of([tuple(kinds[pick]) for pick in picks], extras, len(dtypes))
        dz = [random.choice(_UPSTREAM)] if forward.reduces else [_UPSTREAM[pick] for pick in picks]
        if forward.allows(row):
            yield GradientCase(row, dz, slopes.ranges(row, dz), Reuse.WHOLE)


def gradient_cases_of(forward: Expectation, *, long_rows: bool = True) -> list[GradientCase]:
    variant = forward.variant
    if not variant.backward or variant.spec.has_tables:
        return []
    return gradient_cases_for(Slopes(forward, variant.backward.inputs), long_rows=long_rows)


def gradient_cases_for(slopes: Slopes, *, long_rows: bool) -> list[GradientCase]:
    """Long rows try a kernel's loops, and tell nothing more about its rule."""
    forward, variant = slopes.forward, slopes.forward.variant
    by_row = partial(_by_row, longest=_LONG_ROW if long_rows else 6)
    random = Random(f"{variant.spec.identity.symbol} {variant.suffix}")
    alone = variant.kind is OpKind.ELEMENTWISE and not forward.uses("index", "length")
    # Half precision runs the f32 kernels, and an alias only rebinds its op's operands.
    thorough = not (variant.dtype.is_half or variant.spec.calls)
    return [
        case
        for number, extras in enumerate(extra_sets(variant)[: 3 if thorough else 1])
        for case in (_by_element if alone else by_row)(
            slopes, extras, random, thorough=thorough and number == 0
        )
    ]
