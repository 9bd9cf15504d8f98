"""How far rounding alone can move a backward formula, as it is written, from its exact value.

It compares the formula only with itself, so a wrong derivative gains nothing from it.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mpmath import mp, mpf

from ..catalog import Variant
from ..numbers import Number
from . import reals
from .evaluator import QUICK_PRECISION, Evaluator, NoValue, Row, Unpredictable
from .spans import SpanEvaluator, ends


def _distance(exact: Any, span: Any) -> Any:
    if not all(map(reals.is_finite, (exact, *ends(span)))):
        return math.inf
    return max(abs(mpf(end) - exact) for end in ends(span))


def rounding_errors(variant: Variant, row: Row, dz: Sequence[Number]) -> dict[int, list[Any]]:
    """By input and then element; infinite where a step overflows or is undefined."""
    backward = variant.backward
    assert backward
    upstream = [dz[at % len(dz)] for at in range(row.count)]
    row = replace(row, inputs=[*row.inputs, upstream])
    exact, rounded = Evaluator(row, ideal=True), SpanEvaluator(row)
    errors = {}
    for k, gradient in zip(backward.inputs, backward.gradients, strict=True):
        try:
            with mp.workprec(QUICK_PRECISION):
                errors[k] = list(map(_distance, exact.each(gradient), rounded.each(gradient)))
        except (Unpredictable, NoValue):
            errors[k] = [math.inf] * row.count
    return errors
