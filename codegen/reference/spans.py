"""Every value that a kernel may give, if it follows a graph step by step.

A maths function or a sum may be a little off, and a later step can make much of that: a floor, a
branch, the sine of a large number. So each such value is carried on as the span that it may lie in.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Any

import mpmath

from ..dtypes import DType
from ..formula.graph import Node
from ..formula.primitives import PRIMITIVES
from ..numbers import Number, round_float
from . import reals
from .evaluator import Evaluator, Unpredictable
from .reals import Real

# Where a function turns, apart from at zero.
_TURNS = {"lgamma": 1.4616321449683623, "gelu": -0.7517915246935645, "pow": 1.0}
_QUOTIENTS: dict[str, Callable[[Fraction], int]] = {
    "fmod": math.trunc,
    "remainder": math.floor,
    "ieee_remainder": round,
}
_MOST_TRIED = 4


@dataclass(frozen=True)
class Span:
    """Both ends are included, and -0 is below +0."""

    low: Number
    high: Number

    def __bool__(self) -> bool:
        raise Unpredictable


# Any float, or NaN. Every other span is finite.
ANY_FLOAT = Span(-math.inf, math.inf)


def ends(value: Any) -> tuple[Any, Any]:
    return (value.low, value.high) if isinstance(value, Span) else (value, value)


def _anything(dtype: DType) -> Span:
    return ANY_FLOAT if dtype.is_float else Span(dtype.min, dtype.max)


def _rank(value: Number) -> tuple[Number, float]:
    return value, math.copysign(1, value)


def _hull(values: Sequence[Any]) -> Any:
    points = [end for value in values for end in ends(value)]
    if any(point != point for point in points):
        return math.nan if all(point != point for point in points) else ANY_FLOAT
    low, high = min(points, key=_rank), max(points, key=_rank)
    if _rank(low) == _rank(high):
        return low
    return Span(low, high) if math.isfinite(low) and math.isfinite(high) else ANY_FLOAT


def _landmarks(op: str, dtype: DType, value: Any) -> list[Any]:
    """A span's ends, and the points within it between which the primitive is monotone."""
    if not isinstance(value, Span):
        return [value]
    turns = [-0.0, 0.0, round_float(dtype, _TURNS.get(op, 0.0))] if dtype.is_float else [0]
    inside = (each for each in turns if _rank(value.low) < _rank(each) < _rank(value.high))
    return [value.low, *inside, value.high]


def _crosses_a_quarter_turn(span: Span) -> bool:
    return len({int(mpmath.floor(2 * mpmath.mpf(end) / mpmath.pi)) for end in ends(span)}) > 1


def _may_jump(op: str, args: Sequence[Any]) -> bool:
    """Whether a primitive may leave the range of its values at the landmarks."""
    if op in _QUOTIENTS:
        corners = list(product(*map(ends, args)))
        low, high = ends(args[1])
        if low <= 0 <= high or not all(math.isfinite(each) for pair in corners for each in pair):
            return True
        quotients = (reals.as_fraction(a) / reals.as_fraction(b) for a, b in corners)
        return len(set(map(_QUOTIENTS[op], quotients))) > 1
    if op == "pow":
        return isinstance(args[1], Span) and not ends(args[0])[0] > 0
    if op in ("lgamma", "digamma"):
        return bool(args[0].low <= 0)
    return op == "bitcast" or (op == "tan" and _crosses_a_quarter_turn(args[0]))


class SpanEvaluator(Evaluator):
    """Stepwise. A value that is not certain is a Span."""

    def blurred(self, node: Node, value: Real, error: Real) -> Any:
        if not error:
            return value
        return _hull([round_float(node.dtype, value + side * error) for side in (-1, 1)])

    def stepwise_real(self, node: Node, args: list[float]) -> Any:
        result = super().stepwise_real(node, args)
        ulp = PRIMITIVES[node.op].ulp
        if ulp and result == 0 and (exact := reals.evaluate(node.op, *args)):
            least = ulp * node.dtype.tiny * node.dtype.eps
            return _hull([result, math.copysign(least, reals.as_float(exact))])
        return result

    def selected(self, node: Node, index: int, known: dict[Node, Any]) -> Any:
        if isinstance(self.value(node.args[0], index, known), Span):
            return _hull([self.value(arg, index, known) for arg in node.args[1:]])
        return super().selected(node, index, known)

    def applied(self, node: Node, args: list[Any]) -> Any:
        op, source = node.op, node.args[0].dtype
        if not any(isinstance(arg, Span) for arg in args):
            return super().applied(node, args)
        if op in ("rarely", "retry"):
            return args[0]
        if op in ("bitcast", "copysign") and args[-1] is ANY_FLOAT:
            raise Unpredictable
        if any(arg is ANY_FLOAT for arg in args) or (source.is_float and _may_jump(op, args)):
            return _anything(node.dtype)
        if op in ("equal", "not_equal"):
            (low, high), (other_low, other_high) = map(ends, args)
            if low <= other_high and other_low <= high:
                return _anything(node.dtype)
        if source.is_float or op.startswith("less") or (op == "convert" and node.dtype.is_float):
            tried: list[Sequence[Any]] = [_landmarks(op, source, arg) for arg in args]
        else:
            # Integers wrap, so only trying every value is sure.
            tried = [range(low, min(high, low + _MOST_TRIED) + 1) for low, high in map(ends, args)]
            if max(map(len, tried)) > _MOST_TRIED:
                return _anything(node.dtype)
        found = [Evaluator.applied(self, node, list(each)) for each in product(*tried)]
        if op in ("sin", "cos") and _crosses_a_quarter_turn(args[0]):
            # Neither is steeper than 1.
            width = min(2.0, args[0].high - args[0].low)
            found += [self.blurred(node, end, width) for end in ends(_hull(found))]
        return _hull(found)

    def reduced(self, node: Node, terms: list[Any]) -> Any:
        op = node.op
        if not any(isinstance(term, Span) for term in terms):
            return super().reduced(node, terms)
        wraps = op in ("sum", "prod") and not node.dtype.is_float
        if wraps or any(term is ANY_FLOAT for term in terms):
            return _anything(node.dtype)
        sides = [ends(term) for term in terms]
        if op == "prod":
            if any(low != high and low <= 0 <= high for low, high in sides):
                return ANY_FLOAT
            sides = [(high, low) if high < 0 else (low, high) for low, high in sides]
        lows, highs = (list(side) for side in zip(*sides, strict=True))
        if op in ("argmax", "argmin"):
            worst, best = (lows, highs) if op == "argmax" else (highs, lows)
            sure = Evaluator.reduced(self, node, worst)
            # Each may win if at its best it beats the one that is best at its worst.
            pairs = (
                (k, [worst[sure], term] if sure < k else [term, worst[sure]])
                for k, term in enumerate(best)
            )
            rivals = (k for k, pair in pairs if Evaluator.reduced(self, node, pair) == (sure < k))
            return _hull([sure, *rivals])
        found = [Evaluator.reduced(self, node, side) for side in (lows, highs)]
        if op in ("first", "last") and found[0] != found[1]:
            return Span(-1, len(terms) - 1)
        # In any one order, a rounded sum or product is monotone in each term.
        return _hull(found)
