"""How far rounding alone can move a backward formula, as it is written, from its exact value.

It compares the formula only with itself, so a wrong derivative gains nothing from it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from mpmath import mp, mpf

from ..catalog import Variant
from ..formula.graph import Node
from ..formula.primitives import PRIMITIVES
from ..numbers import Number
from . import reals
from .evaluator import QUICK_PRECISION, Evaluator, NoValue, Row, Unpredictable

_SHAKES = 4
# A kernel's errors may add up worse than those of a few samples.
_MARGIN = 4
_EXACT = (*reals.CHOICES, "max", "min", "convert", "bitcast", "rarely", "retry")


@dataclass
class _Backward(Evaluator):
    """With `random`, each step that rounds is off by up to its bound."""

    random: Random | None = field(default=None)

    def leaf(self, node: Node, index: int) -> Any:
        if node.op == "row_input":
            return self.row.inputs[node.value][0]
        return super().leaf(node, index)

    def _shaken(self, node: Node, value: Any) -> Any:
        if not (self.random and node.dtype.is_float and node.op not in _EXACT):
            return value
        ulp = max(1, PRIMITIVES[node.op].ulp if node.op in PRIMITIVES else 1)
        shake = mpf(self.random.uniform(-ulp, ulp) * node.dtype.eps)
        return value * (1 + shake) if value and reals.is_finite(value) else value

    def applied(self, node: Node, args: list[Any]) -> Any:
        return self._shaken(node, super().applied(node, args))

    def reduced(self, node: Node, terms: list[Any]) -> Any:
        return self._shaken(node, super().reduced(node, terms))


def rounding_errors(variant: Variant, row: Row, dz: Sequence[Number]) -> dict[int, list[Any]]:
    """By input and then element; infinite where a step overflows or is undefined."""
    backward = variant.backward
    assert backward
    upstream = [dz[at % len(dz)] for at in range(row.count)]
    row = replace(row, inputs=[*row.inputs, upstream])
    random = Random(0)
    evaluators = [
        _Backward(row, ideal=True),
        _Backward(row, ideal=False),
        *(_Backward(row, ideal=True, random=random) for _ in range(_SHAKES)),
    ]

    def spread(exact: Any, *others: Any) -> Any:
        if not all(map(reals.is_finite, (exact, *others))):
            return math.inf
        return _MARGIN * max(abs(mpf(each) - exact) for each in others)

    errors = {}
    for k, gradient in zip(backward.inputs, backward.gradients, strict=True):
        try:
            with mp.workprec(QUICK_PRECISION):
                errors[k] = list(map(spread, *(each.each(gradient) for each in evaluators)))
        except (Unpredictable, NoValue):
            errors[k] = [math.inf] * row.count
    return errors
