"""Gradients by numerical differentiation of the forward formula, which no gradient rule touches.

A kernel may be off by a few ULP of the terms that make up a gradient, plus as much as moving each
input by those ULP would change it. Along a row, the largest such error applies to every element.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from random import Random

import mpmath
from mpmath import mp, mpf

from ..catalog import OpKind
from ..formula.graph import Node, topological
from ..formula.primitives import PRIMITIVES
from ..numbers import Number, spacing
from . import reals
from .evaluator import Evaluator, Row, Unpredictable
from .expectation import DEFAULT_ULP, Expectation, Range, floats_within
from .kinks import deciders
from .reals import Real
from .rounding import rounding_errors

# All relative: a difference's step, how far one-sided differences may disagree, and the move of
# the inputs that shows a gradient's conditioning.
_STEP = mpf(2) ** -100
_KINK = mpf(2) ** -70
_MOVE = mpf(2) ** -40
# Unequal steps, so that the sides also disagree where truncation is all they show.
_SIDES = (1, -2)
# A gradient that this move changes by more has a jump there.
_JUMP = mpf(2) ** -8
# The second resolves a gradient that is subnormal in f64, beside a result that is not small.
_PRECISIONS = (320, 1408)

Place = tuple[int, int]  # an input, and an element


class _TooCoarse(Exception):
    """A difference may be lost in the rounding of its two sides."""


@dataclass(frozen=True)
class _Slope:
    value: Real
    terms: Real  # the sum of its terms' sizes


def _replaced(row: Row, k: int, column: Sequence[Real]) -> Row:
    return replace(row, inputs=[*row.inputs[:k], column, *row.inputs[k + 1 :]])


def _stepped(row: Row, place: Place, side: int) -> tuple[Row, Real]:
    k, at = place
    column: list[Real] = list(row.inputs[k][: row.count])
    step = side * _STEP * (abs(column[at]) or _STEP)
    column[at] += step
    return _replaced(row, k, column), step


@dataclass(frozen=True)
class Slopes:
    """Works out one variant's gradients."""

    forward: Expectation
    inputs: Sequence[int]

    @cached_property
    def ulp(self) -> float:
        """A gradient may call the functions that its formula does, or their kin."""
        used = (PRIMITIVES.get(each.op) for each in topological([self.forward.graph]))
        return DEFAULT_ULP + max((each.ulp for each in used if each), default=0)

    @cached_property
    def _deciders(self) -> list[Node]:
        """An explicit rule, or a declared accuracy, answers for smooth joins too."""
        variant = self.forward.variant
        is_derived = self.forward.as_written and variant.spec.gradient == "auto"
        return deciders(variant.result) if is_derived else []

    def _pieces(self, row: Row) -> list[object]:
        evaluator = Evaluator(row, ideal=True)
        try:
            values = [value for each in self._deciders for value in evaluator.each(each)]
        except Unpredictable:
            return [object()]
        return [value if value == value else None for value in values]

    def _results(self, row: Row, held: Evaluator | None = None) -> list[Real]:
        evaluator, graph = held.on(row) if held else Evaluator(row, ideal=True), self.forward.graph
        try:
            return [evaluator.once(graph)] if self.forward.reduces else evaluator.each(graph)
        except Unpredictable:
            return [math.nan]

    def _slope(
        self,
        row: Row,
        results: Sequence[Real],
        dz: Sequence[Number],
        place: Place,
        side: int,
        held: Evaluator | None = None,
    ) -> _Slope | None:
        near, step = _stepped(row, place, side)
        moved = self._results(near, held)
        if not all(map(reals.is_finite, (*results, *moved))):
            return None
        terms = [
            weight * (mpf(after) - before) / step
            for weight, before, after in zip(dz, results, moved, strict=True)
        ]
        slope = _Slope(mpmath.fsum(terms), mpmath.fsum(terms, absolute=True))
        # A value of size 1 inside the formula rounds as coarsely as a result of that size.
        noise = mpmath.ldexp(max(1, *map(abs, results)) / abs(step), -mp.prec)
        dtype = self.forward.variant.dtype.computed
        if noise > max(slope.terms * _STEP, mpf(dtype.tiny) * dtype.eps / 1024):
            if mp.prec < _PRECISIONS[-1]:
                raise _TooCoarse
            return None
        return slope

    def _smooth(self, row: Row, dz: Sequence[Number], places: list[Place]) -> dict[Place, _Slope]:
        results = self._results(row)
        if not all(abs(each) <= self.forward.variant.output.max for each in results):
            return {}
        found = {}
        pieces = self._pieces(row)
        for place in places:
            if any(self._pieces(_stepped(row, place, side)[0]) != pieces for side in _SIDES):
                continue
            right, left = (self._slope(row, results, dz, place, side) for side in _SIDES)
            if right and left and abs(right.value - left.value) <= _KINK * right.terms:
                found[place] = right
        return found

    def _sizes(
        self, row: Row, dz: Sequence[Number], slopes: dict[Place, _Slope]
    ) -> dict[Place, Real]:
        """What one ULP of error is relative to. It leaves out kinks that another input shows."""
        sizes = {place: slope.terms for place, slope in slopes.items()}
        if slopes and self.forward.variant.kind is OpKind.ALONG_AXIS:
            # The way straight to an element's result is one term, and that through sums another.
            held = Evaluator(row, ideal=True)
            results = held.each(self.forward.graph)
            for place in slopes:
                if direct := self._slope(row, results, dz, place, 1, held):
                    sizes[place] += direct.terms
        random = Random(0)
        for k, dtype in enumerate(self.forward.variant.input_dtypes):
            if not (dtype.is_float and slopes):
                continue
            column = row.inputs[k][: row.count]
            moves = {x: x * (1 + random.choice((-1, 1)) * _MOVE) for x in dict.fromkeys(column)}
            near = _replaced(row, k, [moves[x] or _STEP for x in column])
            results = self._results(near)
            for place in list(sizes):
                other = self._slope(near, results, dz, place, 1)
                change = abs(other.value - slopes[place].value) if other else 0
                sizes[place] += change / _MOVE
                if change > _JUMP * max(1, slopes[place].terms):
                    del sizes[place]
        return sizes

    def _range(self, k: int, value: Real, size: Real, rounding: Real) -> Range | None:
        if not reals.is_finite(rounding):
            return None
        dtype = self.forward.variant.input_dtypes[k]
        computed = min(dtype.computed, self.forward.variant.output.computed, key=lambda d: d.bits)
        centre = reals.as_fraction(value or 0.0)
        unit = Fraction(computed.eps) * (reals.as_fraction(size or 0.0) + Fraction(computed.tiny))
        radius = Fraction(self.ulp) * unit + (spacing(dtype, centre) / 2 if dtype.is_half else 0)
        radius += reals.as_fraction(rounding or 0.0)
        return floats_within(dtype, centre, radius) if abs(centre) + radius < dtype.max else None

    def ranges(self, row: Row, dz: Sequence[Number]) -> dict[int, list[Range | None]]:
        """By input and then element; None at a kink, and where a value is not finite."""
        if not all(reals.is_finite(x) for column in row.inputs for x in column[: row.count]):
            return {k: [None] * row.count for k in self.inputs}
        # Elements that are alike have the same gradient, unless their places count.
        by_place = self.forward.is_positional
        keys = [(at if by_place else key, dz[at % len(dz)]) for at, key in enumerate(row.keys)]
        chosen = {key: at for at, key in enumerate(keys)}
        places = [(k, at) for k in self.inputs for at in chosen.values()]
        for precision in _PRECISIONS:
            try:
                with mp.workprec(precision):
                    slopes = self._smooth(row, dz, places)
                    sizes = self._sizes(row, dz, slopes)
                break
            except _TooCoarse:
                continue
        variant = self.forward.variant
        rounding = rounding_errors(variant, row, dz) if self.forward.as_written and sizes else {}
        known = {
            (k, at): self._range(
                k,
                slope.value,
                max(sizes[p] for p in sizes if p[0] == k),
                rounding[k][at] if rounding else 0.0,
            )
            for (k, at), slope in slopes.items()
            if (k, at) in sizes
        }
        return {k: [known.get((k, chosen[key])) for key in keys] for k in self.inputs}
