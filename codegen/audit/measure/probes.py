"""The inputs at which a formula is tried, and how a message quotes them."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ...catalog import OpKind, Variant
from ...dtypes import F32, DType
from ...numbers import Number, as_dtype, holds, round_float
from ...reference import reals, samples
from ...reference.cases import Element, extra_sets, marks_of, row_of
from ...reference.evaluator import Row
from ...reference.expectation import Expectation

_MOST_EXTRA_SETS = 3
_MOST_SHOWN = 6


def shown(dtype: DType, value: reals.Real) -> str:
    """In the fewest digits that tell it from its neighbours."""
    if isinstance(value, int):
        return str(value)
    near = round_float(dtype, reals.as_float(value))
    return str(np.float32(near)) if dtype.computed is F32 else repr(near)


def shown_inputs(variant: Variant, row: Row, only: int | None = None) -> str:
    """All of the row, or else its element `only`."""
    parts = []
    for param, dtype, column in zip(
        variant.spec.inputs, variant.input_dtypes, row.inputs, strict=True
    ):
        if variant.kind is OpKind.ELEMENTWISE:
            parts.append(f"{param.name} = {shown(dtype, column[only or 0])}")
        else:
            listed = [shown(dtype, each) for each in column[: min(row.count, _MOST_SHOWN)]]
            more = ["..."] * (row.count > _MOST_SHOWN)
            parts.append(f"{param.name} = [{', '.join(listed + more)}]")
    extras = zip(variant.spec.extras, row.extras, strict=True)
    parts += [f"{param.name} = {value}" for param, value in extras]
    return f"{variant.dtype.name} {', '.join(parts)}".strip()


def _sizes(dtype: DType, random: Random, *, thorough: bool) -> list[float]:
    """Ordinary sizes first, so that the evidence is as plain as it can be."""
    exponents: list[float] = [0, -2, 2, -7, 5, -dtype.precision - 2]
    if thorough:
        top = dtype.max_exponent
        exponents += [k / 2 for k in range(-7, 9)] + [-dtype.precision // 2, -16, 7, 10, 14]
        exponents += [dtype.precision + 1, top * 0.4, top * 0.6, -top * 0.6, 2 - top]
    sizes = [2.0**each * random.uniform(1, 2) for each in exponents]
    edge = math.log(dtype.max)
    near_roots = [1 + 2.0**-9 / 3, 1 - 2.0**-9 / 3, math.pi / 2 + 0.001]
    return sizes + ([*near_roots, edge * 0.55, edge + 0.3, edge * 1.2] if thorough else [])


def _values(
    expectation: Expectation, dtype: DType, extras: Element, random: Random, *, thorough: bool
) -> list[Number]:
    if not dtype.is_float:
        return samples.extremes(dtype) if thorough else [0, 1]
    sizes = _sizes(dtype, random, thorough=thorough)
    values: list[Number] = [round_float(dtype, sign * it) for it in sizes for sign in (1, -1)]
    if thorough:
        values += [0.0, *samples.around(dtype, marks_of(expectation, extras)[:4])]
    return [each for each in samples.distinct(values) if math.isfinite(each)]


def _brinks(dtype: DType) -> list[Number]:
    """Just past where a square overflows, and a sum."""
    sizes = (1.1 * math.sqrt(dtype.max), 0.7 * dtype.max) if dtype.is_float else ()
    return [round_float(dtype, sign * size) for size in sizes for sign in (1, -1)]


def _beside(
    dtypes: Sequence[DType], place: int, value: Number, closeness: int, random: Random
) -> Element:
    """The other inputs are ordinary (0), or else close to this one (1) or to its negative (-1)."""

    def other(dtype: DType) -> Number:
        if not (dtype.is_float and dtypes[place].is_float):
            return random.choice(samples.tame(dtype, positive=False))
        near = closeness * value * (1 - random.uniform(1, 2) * math.sqrt(dtype.eps) / 8)
        return round_float(dtype, near or random.choice((1, 1, -1)) * random.uniform(0.1, 3))

    return tuple(value if k == place else other(dtype) for k, dtype in enumerate(dtypes))


def _row_around(dtypes: Sequence[DType], element: Element, random: Random) -> list[Element]:
    """Elements of the same size: spread out, or else crowded together."""
    spread = random.choice((0.9, 2.0**-10))
    return [
        tuple(
            round_float(dtype, value * factor)
            if dtype.is_float
            else random.choice(samples.extremes(dtype))
            for dtype, value in zip(dtypes, element, strict=True)
        )
        for factor in (1 - spread * random.random() for _ in range(3))
    ]


def _example_elements(variant: Variant) -> Iterator[Element]:
    spec = variant.spec
    for example in spec.examples:
        if len(example.inputs) == len(spec.inputs) and not example.extras:
            for element in zip(*(example.inputs[each.name] for each in spec.inputs), strict=True):
                typed = list(zip(variant.input_dtypes, element, strict=True))
                if all(dtype.is_float or holds(dtype, value) for dtype, value in typed):
                    yield tuple(as_dtype(dtype, value) for dtype, value in typed)


def probes_of(expectation: Expectation) -> Iterator[Row]:
    """Finite rows that the op accepts. They depend only on the op."""
    variant = expectation.variant
    dtypes = variant.input_dtypes
    random = Random(f"{variant.spec.name} {variant.suffix}")
    is_alone = variant.kind is OpKind.ELEMENTWISE
    for number, extras in enumerate(extra_sets(variant)[:_MOST_EXTRA_SETS]):
        elements = [
            _beside(dtypes, place, value, random.choice((0, 0, 1, 1, -1)), random)
            for place, dtype in enumerate(dtypes)
            for value in _values(expectation, dtype, extras, random, thorough=number == 0)
        ]
        elements += (
            _beside(dtypes, 0, value, closeness, random)
            for value in (_brinks(dtypes[0]) if dtypes and number == 0 else ())
            for closeness in ((0, 1, -1) if len(dtypes) > 1 else (0,))
        )
        elements += _example_elements(variant) if is_alone and number == 0 else ()
        for element in elements:
            rest = [] if is_alone else _row_around(dtypes, element, random)
            row = row_of([element, *rest], extras, len(dtypes))
            if all(map(math.isfinite, element)) and expectation.allows(row):
                yield row
