"""The range of results that counts as right.

An op that declares `accuracy` or a `reference` is held to that many ULP of the ideal value. Any
other must match its formula bit for bit, give or take what its maths functions and sums may be off.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from mpmath import mp

from ..catalog import Catalog, OpKind, Variant
from ..dtypes import DType
from ..formula.empty_rows import needs_elements
from ..formula.graph import Node, topological
from ..numbers import Number, next_value, round_float, spacing
from . import reals
from .evaluator import FULL_PRECISION, QUICK_PRECISION, Evaluator, NoValue, Row, Unpredictable
from .spans import ANY_FLOAT, Span, SpanEvaluator, ends

# The bound of an op that gives a `reference` but no `accuracy`.
DEFAULT_ULP = 4

Range = tuple[Number, Number]
# How the runner is told that any float will do, NaN included.
ANY_RESULT = (math.nan, math.inf)


class Around(tuple[Number, Number]):
    """A range that remembers the exact value at its centre."""

    centre: Fraction


def floats_within(dtype: DType, centre: Fraction, radius: Fraction) -> Range:
    """The floats within `radius` of `centre`, and always the nearest."""
    nearest = round_float(dtype, centre)
    ends = []
    for direction in (-1, 1):
        limit = centre + direction * radius
        end: Number = round_float(dtype, limit)
        if math.isfinite(end) and end != nearest and (Fraction(end) - limit) * direction > 0:
            end = next_value(dtype, end, -direction)
        ends.append(math.copysign(0, direction) if end == 0 else end)
    found = Around((ends[0], ends[1]))
    found.centre = centre
    return found


def _span_range(centre: Number, span: Any) -> Range:
    if span is ANY_FLOAT:
        return ANY_RESULT
    if not isinstance(span, Span):
        return span, span
    found = Around(ends(span))
    found.centre = Fraction(centre)
    return found


@dataclass(frozen=True)
class Expectation:
    """Works out one variant's results."""

    variant: Variant
    graph: Node
    reduces: bool
    ideal: bool
    ulp: float
    abs_error: float
    has_reference: bool
    as_written: bool  # it is held only to its own steps, forward and backward

    @staticmethod
    def of(catalog: Catalog, variant: Variant, *, in_pack: bool = False) -> "Expectation":
        """A built-in op inherits the references of those that it calls; a user's promises only
        what its own spec declares."""
        spec, output = variant.spec, variant.output
        graph = catalog.reference_of(variant)
        key = variant.dtype if variant.dtype.is_float else output
        ulp = spec.ulp.get(key)
        declares = ulp is not None or spec.reference.get(variant.dtype) or spec.calls
        as_written = in_pack and not declares
        has_reference = graph is not variant.result and not as_written
        ideal = output.is_float and (ulp is not None or has_reference)
        ulp = DEFAULT_ULP if ulp is None else ulp
        if output.is_half and spec.ulp.key_for(key) not in ("half", output.name):
            # The bound is on the f32 result, which then rounds to within a half.
            ulp = 0.5 + max(0.25, ulp * output.computed.eps / output.eps)
        reduces = variant.kind is OpKind.REDUCTION
        return Expectation(
            variant,
            graph,
            reduces,
            ideal,
            ulp,
            spec.abs_error.get(key) or 0,
            has_reference,
            as_written,
        )

    def uses(self, *ops: str) -> bool:
        return not self._ops.isdisjoint(ops)

    @cached_property
    def _ops(self) -> set[str]:
        return {each.op for each in topological([self.graph])}

    @property
    def is_positional(self) -> bool:
        """Whether the order of a row's elements counts."""
        return self.uses("index", "draw", "argmax", "argmin", "first", "last")

    def _run(self, evaluator: Evaluator, precision: int) -> list[Any]:
        graph = self.variant.result if self.as_written else self.graph
        with mp.workprec(precision):
            return [evaluator.once(graph)] if self.reduces else evaluator.each(graph)

    def allows(self, row: Row) -> bool:
        checks = map(self.variant.check_of, self.variant.requirements)
        return not any(Evaluator(row).once(check.result) for check in checks)

    def ranges(self, row: Row) -> list[Range]:
        """One range per result. Raises Unpredictable or NoValue."""
        if not self.allows(row):
            raise NoValue
        is_empty = self.reduces and not row.count
        if is_empty and needs_elements(self.variant.result):
            raise NoValue
        try:
            return self._spans(row) if self.as_written else self._ranges(row)
        except NoValue:
            if not is_empty:
                raise
            # A choice that looks at n has taken on empty rows, and this one slips past it.
            raise Unpredictable from None

    def _spans(self, row: Row) -> list[Range]:
        spans = centres = self._run(SpanEvaluator(row), QUICK_PRECISION)
        if any(isinstance(each, Span) for each in spans):
            centres = self._run(Evaluator(row), QUICK_PRECISION)
        return list(map(_span_range, centres, spans))

    def _ranges(self, row: Row) -> list[Range]:
        precision = QUICK_PRECISION
        evaluator = Evaluator(row, self.ideal)
        centres = self._run(evaluator, precision)
        if evaluator.lost_bits:
            precision = FULL_PRECISION
            evaluator = Evaluator(row, self.ideal)
            centres = self._run(evaluator, precision)
        moved = [
            self._run(Evaluator(row, self.ideal, (node, direction)), precision)
            for node in evaluator.inexact
            for direction in (-1, 1)
        ]
        bound: Callable[[Any, Sequence[Any]], Range] = (
            self._real_range
            if self.variant.output.is_float
            else lambda one, rest: (min([one, *rest]), max([one, *rest]))
        )
        return [bound(centre, [run[k] for run in moved]) for k, centre in enumerate(centres)]

    def _real_range(self, centre: Any, moved: Sequence[Any]) -> Range:
        dtype = self.variant.output
        if not all(map(reals.is_finite, [centre, *moved])):
            if any(repr(value) != repr(centre) for value in moved):
                raise Unpredictable
            return centre, centre
        value = reals.as_fraction(centre)
        shifts = [abs(reals.as_fraction(each) - value) for each in moved]
        radius = sum(map(max, shifts[::2], shifts[1::2]), Fraction(0))
        if self.ideal and (value or radius or self.abs_error):
            radius += Fraction(self.ulp) * spacing(dtype, value) + Fraction(self.abs_error)
        elif moved:
            # Each later step may round the other way, too.
            radius = 2 * radius + (1 if dtype.is_half else 4) * spacing(dtype, value)
        elif not (self.has_reference and value == 0):
            return centre, centre
        return floats_within(dtype, value, radius)
