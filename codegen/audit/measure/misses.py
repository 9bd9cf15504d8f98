"""Where a formula, rounded step by step, is far from the exact value, and why.

Maths functions count as correctly rounded, so a miss here is the formula's own.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from itertools import accumulate, product

from mpmath import mp, mpf

from ...emit.formula_text import formula_text
from ...formula.graph import Node, topological
from ...numbers import Number, spacing
from ...reference import reals
from ...reference.evaluator import (
    FULL_PRECISION,
    QUICK_PRECISION,
    Evaluator,
    NoValue,
    Row,
    Unpredictable,
    rounded,
)
from ...reference.expectation import Expectation
from ...reference.reals import Real
from .probes import probes_of, shown, shown_inputs

# With no declared bound, an error counts from this many ULP, and this many times what a change of
# one ULP in the inputs would do.
_TOLERATED = 64
# A step is blamed if it makes a relative error this many times larger.
_MAGNIFIES = 4
_ROUNDING = {*reals.FUNCTIONS, "sum", "prod"} - {"negative", "abs"}
_LONGEST_STEP = 80


class Cause(Enum):
    REFERENCE = "the formula and the reference are different functions"
    OVERFLOW = "a step overflows"
    UNDERFLOW = "a step underflows"
    BOUND = "rounding exceeds the declared bound"
    CANCELLATION = "rounding is magnified, and no bound is declared"


@dataclass(frozen=True)
class Miss:
    cause: Cause
    expectation: Expectation
    evidence: str
    ulps: float = 0
    step: Node | None = None  # the one to blame


def _results(expectation: Expectation, root: Node, evaluator: Evaluator) -> list[Real]:
    return [evaluator.once(root)] if expectation.reduces else evaluator.each(root)


def _exact(expectation: Expectation, root: Node, row: Row) -> list[Real]:
    for precision in (QUICK_PRECISION, FULL_PRECISION):
        evaluator = Evaluator(row, ideal=True)
        with mp.workprec(precision):
            results = _results(expectation, root, evaluator)
        if not evaluator.lost_bits:
            break
    return results


def _error(got: Number, exact: Real) -> Fraction | float:
    return abs(Fraction(got) - reals.as_fraction(exact)) if math.isfinite(got) else math.inf


def _shifts(expectation: Expectation, row: Row, exact: Real, at: int) -> Iterator[Fraction]:
    """How far a result moves, on average, as each input in turn goes one ULP up and down."""
    eps = mpf(expectation.variant.dtype.computed.eps)
    for sign, k, place in product((1, -1), range(len(row.inputs)), range(row.count)):
        column = list(row.inputs[k])
        if isinstance(column[place], float) and column[place]:
            with mp.workprec(QUICK_PRECISION):
                column[place] *= 1 + sign * eps
            near = replace(row, inputs=[*row.inputs[:k], column, *row.inputs[k + 1 :]])
            if reals.is_finite(result := _exact(expectation, expectation.graph, near)[at]):
                yield abs(reals.as_fraction(result) - reals.as_fraction(exact)) / 2


def _taken(evaluator: Evaluator, root: Node, at: int) -> dict[tuple[Node, int], Real]:
    """The float values at one element, on the branches that it takes."""
    known: dict[Node, Real] = {}
    pending, taken = [root], set()
    while pending:
        if (step := pending.pop()) not in taken:
            taken.add(step)
            if step.op == "select":
                pending.append(step.args[1 if evaluator.value(step.args[0], at, known) else 2])
            else:
                pending += step.args
    steps = (each for each in topological([root]) if each in taken and each.dtype.is_float)
    return {(step, at): evaluator.value(step, at, known) for step in steps}


def _steps(evaluator: Evaluator, root: Node) -> dict[tuple[Node, int], Real]:
    elements = (_taken(evaluator, root, at) for at in range(evaluator.row.count))
    return {key: value for each in elements for key, value in each.items()}


def _culprit(expectation: Expectation, row: Row) -> tuple[Cause | None, Node | None]:
    """The first step to overflow, or else the one that most magnifies an error."""
    root = expectation.variant.result
    got = _steps(Evaluator(row), root)
    with mp.workprec(FULL_PRECISION // 4):
        exact = _steps(Evaluator(row, ideal=True), root)
    both = [key for key in got if key in exact and reals.is_finite(exact[key])]
    for key in both:
        if abs(exact[key]) > key[0].dtype.max and math.isinf(got[key]):
            return Cause.OVERFLOW, key[0]
    errors = {
        key: _error(got[key], exact[key]) / (abs(reals.as_fraction(exact[key])) or 1)
        for key in both
        if math.isfinite(got[key])
    }

    def growth(key: tuple[Node, int]) -> Fraction | float:
        step, at = key
        inherited = max((errors.get((arg, at), 0) for arg in step.args), default=0)
        return errors[key] / max(inherited, Fraction(step.dtype.eps))

    worst = max(errors, key=growth, default=None)
    if worst is None or growth(worst) < _MAGNIFIES:
        return None, None
    step = worst[0]
    is_lost = abs(exact[worst]) < step.dtype.tiny and step.op not in ("add", "subtract")
    return Cause.UNDERFLOW if is_lost else None, step


def _is_within(value: Real, allowed: Sequence[Number]) -> bool:
    low, high = allowed
    return value != value if low != low else bool(low <= value <= high)


def _is_tolerable(expectation: Expectation, row: Row, got: Number, exact: Real, at: int) -> bool:
    """For an op that declares no bound."""
    dtype = expectation.variant.output
    if not reals.is_finite(exact) or abs(exact) > dtype.max:
        return True
    error = _error(got, exact)
    if error <= max(_TOLERATED * spacing(dtype, reals.as_fraction(exact)), Fraction(dtype.tiny)):
        return True
    totals = accumulate(_shifts(expectation, row, exact, at))
    return error < math.inf and any(error <= _TOLERATED * total for total in totals)


def _wrong_result(expectation: Expectation, row: Row) -> tuple[int, Number] | None:
    """The place and value of the first result that misses."""
    with mp.workprec(QUICK_PRECISION):
        results = _results(expectation, expectation.variant.result, Evaluator(row))
    if expectation.ideal or expectation.has_reference:
        fine = list(map(_is_within, results, expectation.ranges(row)))
    else:
        exact = _exact(expectation, expectation.graph, row)
        fine = [_is_tolerable(expectation, row, it, exact[at], at) for at, it in enumerate(results)]
    return next(((at, results[at]) for at, is_fine in enumerate(fine) if not is_fine), None)


def _explained(expectation: Expectation, row: Row, at: int, got: Number) -> Miss:
    variant, dtype = expectation.variant, expectation.variant.output
    exact = _exact(expectation, expectation.graph, row)[at]
    index = "" if expectation.reduces or row.count == 1 else f" at index {at}"
    given = f"for {shown_inputs(variant, row)}, the formula gives"
    if expectation.has_reference:
        own = _exact(expectation, variant.result, row)[at]
        own = rounded(dtype, own) if dtype.is_float and reals.is_finite(own) else own
        # A formula may lean on rounding, so it differs only if it misses both ways alike.
        if not _is_within(own, expectation.ranges(row)[at]) and (own != own) == (got != got):
            evidence = f"{shown(dtype, own)}{index} and the reference {shown(dtype, exact)}"
            return Miss(Cause.REFERENCE, expectation, f"{given} {evidence}")
    cause, step = _culprit(expectation, row)
    evidence = f"{given} {shown(dtype, got)}{index} where the exact value is {shown(dtype, exact)}"
    ulps = 0.0
    if math.isfinite(got) and reals.is_finite(exact):
        ulps = float(min(_error(got, exact) / spacing(dtype, reals.as_fraction(exact)), 1e300))
        evidence += f", {ulps:.3g} ULP off"
    if step:
        text = formula_text({"": step}, variant.names).rpartition("\n")[2].removeprefix(" = ")
        verb = {Cause.OVERFLOW: "overflows", Cause.UNDERFLOW: "underflows", None: "loses the bits"}
        evidence += f": `{text[:_LONGEST_STEP]}` {verb[cause]}"
    fallback = Cause.BOUND if expectation.ideal else Cause.CANCELLATION
    return Miss(cause or fallback, expectation, evidence, ulps, step)


def misses_of(expectation: Expectation) -> Iterator[Miss]:
    """One for each cause: the worst against a bound, and otherwise the first."""
    variant = expectation.variant
    roundings = sum(
        each.op in _ROUNDING and each.dtype.is_float for each in topological([variant.result])
    )
    is_trivial = roundings <= 1 and expectation.ulp >= 1
    if not expectation.has_reference and (is_trivial or not variant.output.is_float):
        return
    found: dict[Cause, Miss] = {}
    for row in probes_of(expectation):
        with suppress(Unpredictable, NoValue):
            if wrong := _wrong_result(expectation, row):
                miss = _explained(expectation, row, *wrong)
                first = found.setdefault(miss.cause, miss)
                if miss.cause is Cause.BOUND and miss.ulps > first.ulps:
                    found[miss.cause] = miss
    # Against the wrong reference, the other misses mean nothing.
    yield from [found[Cause.REFERENCE]] if Cause.REFERENCE in found else found.values()
