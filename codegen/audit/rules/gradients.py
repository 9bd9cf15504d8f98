"""Specs' gradient rules, against numerical differentiation."""

from collections.abc import Iterable

from ..findings import ERROR, WARNING, Faults, rule
from ..measure.misses import Cause
from ..measure.probes import shown
from ..measure.slopes import Slope
from ..trial import Trial


def _first_of_each_input(slopes: Iterable[Slope]) -> Iterable[Slope]:
    return {each.input: each for each in reversed(list(slopes))}.values()


def _unclaimed(trial: Trial, gradient: str) -> list[Slope]:
    """Where an input with no rule has a slope, if the op's gradient is of that sort."""
    spec = trial.op.spec
    if spec.gradient != gradient:
        return []
    ruleless = (each for each in trial.slopes if each.param.name not in spec.gradient_formulas)
    found = _first_of_each_input(each for each in ruleless if not each.is_zero)
    return sorted(found, key=lambda each: each.input)


@rule("gradient-wrong", ERROR, Trial)
def gradient_wrong(trial: Trial) -> Faults:
    """A gradient disagrees with numerical differentiation."""
    spec = trial.op.spec
    # It is the reference that is differentiated, so the two must agree first.
    if any(miss.cause is Cause.REFERENCE for miss in trial.misses):
        return
    for slope in _first_of_each_input(each for each in trial.slopes if each.disagrees):
        own = spec.gradient_formulas.get(slope.param.name)
        fix = "correct it, or use auto" if own else "write the rule out, or correct a called op's"
        message = (
            f"{slope.evidence}, but the rule gives {shown(slope.variant.dtype, slope.by_rule)}"
        )
        yield spec.name, own.place if own else spec.gradient_place, f"{message}; {fix}"


@rule("gradient-zero", ERROR, Trial)
def gradient_zero(trial: Trial) -> Faults:
    """A differentiable op gives zero as its gradient."""
    for slope in _unclaimed(trial, "zero")[:1]:
        message = f"the gradient is zero, but {slope.evidence}; use auto, or a formula per input"
        yield trial.op.spec.name, trial.op.spec.gradient_place, message


@rule("gradient-missing", WARNING, Trial)
def gradient_missing(trial: Trial) -> Faults:
    """A differentiable op has no gradient."""
    for slope in _unclaimed(trial, "none")[:1]:
        message = f"the gradient is none, but {slope.evidence}; use auto, or a formula per input"
        yield trial.op.spec.name, trial.op.spec.gradient_place, message


@rule("gradient-input-missing", WARNING, Trial)
def gradient_input_missing(trial: Trial) -> Faults:
    """A gradient leaves out one of the inputs."""
    for slope in _unclaimed(trial, "explicit"):
        message = f"'{slope.param.name}' has no gradient, but {slope.evidence}; add its formula"
        yield trial.op.spec.name, trial.op.spec.gradient_place, message
