"""Specs' formulas, against their exact values."""

from ...errors import Place
from ...formula.graph import topological
from ...formula.parse import Formula
from ..findings import ERROR, WARNING, Faults, rule
from ..measure.misses import Cause, Miss
from ..trial import Trial


def _line_of(formula: Formula, miss: Miss) -> Place:
    """The first line that takes the step to blame, or else the last."""
    values = {name: value for value, name in miss.expectation.variant.names.items()}
    for target, expression in formula.assignments:
        if target.id in values and miss.step in topological([values[target.id]]):
            return formula.place_of(expression)
    return formula.place


def _missed(trial: Trial, cause: Cause, fix: str) -> Faults:
    spec = trial.op.spec
    for miss in trial.misses:
        formula = spec.formula.get(miss.expectation.variant.dtype)
        if miss.cause is cause and formula:
            advice = fix.format(ulp=miss.expectation.ulp)
            yield spec.name, _line_of(formula, miss), f"{miss.evidence}; {advice}"


@rule("reference-mismatch", ERROR, Trial)
def reference_mismatch(trial: Trial) -> Faults:
    """Even in exact arithmetic, a formula differs from its reference."""
    return _missed(trial, Cause.REFERENCE, "correct whichever is wrong")


@rule("accuracy-bound", ERROR, Trial)
def accuracy_bound(trial: Trial) -> Faults:
    """A formula's rounding exceeds its declared bound."""
    return _missed(
        trial, Cause.BOUND, "rearrange it to stay within {ulp:g} ULP, or state its bound"
    )


@rule("overflow", ERROR, Trial)
def overflow(trial: Trial) -> Faults:
    """A step overflows, and spoils a result that is finite."""
    return _missed(trial, Cause.OVERFLOW, "scale the operands, or branch for large ones")


@rule("underflow", WARNING, Trial)
def underflow(trial: Trial) -> Faults:
    """A step underflows, and spoils a result that the dtype can hold."""
    return _missed(trial, Cause.UNDERFLOW, "scale the operands, or reorder the steps")


@rule("cancellation", WARNING, Trial)
def cancellation(trial: Trial) -> Faults:
    """A formula with no declared bound loses far more bits than its inputs explain."""
    fix = "rearrange it (expm1, log1p, fma, subtracting first), or declare accuracy with abs"
    return _missed(trial, Cause.CANCELLATION, fix)
