"""Classes' doDiff, against what the registry knows of the op."""

from ...java.gradients import Term
from ...java.ops import JavaOp
from ..findings import ERROR, WARNING, Faults, rule
from ..subjects import ClassSet


def _is_differentiable(op: JavaOp) -> bool:
    return bool(op.known and op.arrays and op.known.op.gradient not in ("zero", "none"))


def _fix(op: JavaOp) -> str:
    if op.known and op.known.op.gradient == "zero":
        return "return zerosLike of each input"
    hint = f" (`opmill show {op.known.op.root}` prints it)" if op.known else ""
    return f"return each input's gradient{hint}"


@rule("gradient-is-output", ERROR, ClassSet)
def gradient_is_output(classes: ClassSet) -> Faults:
    """doDiff returns the op's own output as a gradient."""
    for op in classes.ops:
        if op.gradient.value and Term.OUTPUT in op.gradient.value.terms:
            message = "doDiff returns the op's own output, whatever gradient comes in"
            yield op.label, op.gradient.place, f"{message}; {_fix(op)}"


@rule("gradient-missing", WARNING, ClassSet)
def gradient_missing(classes: ClassSet) -> Faults:
    for op in classes.ops:
        if not (gradient := op.gradient.value) or gradient.terms:
            continue
        # To throw is a fair way to say that there is none. To return null is not.
        is_careless = gradient.is_null and op.arrays != 0
        if _is_differentiable(op) or is_careless:
            known = ", though the op is differentiable" if _is_differentiable(op) else ""
            place = op.gradient.place if op.gradient.owner is op.declaration else op.place
            yield op.label, place, f"doDiff {gradient.lack}{known}; {_fix(op)}"


@rule("gradient-zero", ERROR, ClassSet)
def gradient_zero(classes: ClassSet) -> Faults:
    for op in classes.ops:
        if op.gradient.value and op.gradient.value.summary == "zero" and _is_differentiable(op):
            message = "doDiff returns only zeros, though the op is differentiable"
            yield op.label, op.gradient.place, f"{message}; {_fix(op)}"


@rule("gradient-input-missing", WARNING, ClassSet)
def gradient_input_missing(classes: ClassSet) -> Faults:
    for op in classes.ops:
        terms = op.gradient.value.terms if op.gradient.value else ()
        # An output for a gradient is a finding already, with the same fix.
        if 0 < len(terms) < (op.arrays or 0) and Term.OUTPUT not in terms:
            message = f"doDiff returns a list of {len(terms)} for {op.arrays} inputs"
            yield op.label, op.gradient.place, f"{message}; {_fix(op)}"
