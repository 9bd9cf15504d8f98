"""Whether a formula has a value for a row of no elements."""

from collections.abc import Sequence

from .graph import Node, topological
from .primitives import COMPARISONS

WITHOUT_IDENTITY = ("max", "min", "argmax", "argmin")


def _when_empty(value: Node) -> float | None:
    """Its value, if it is n, a constant, or a comparison of those."""
    if value.op == "const":
        return float(value.value) if abs(value.value) < 2**64 else None
    if value.op == "length" or (value.op == "convert" and value.args[0].op == "length"):
        return 0
    if value.op in COMPARISONS and None not in (sides := list(map(_when_empty, value.args))):
        return COMPARISONS[value.op](*sides)
    return None


def _reached(step: Node) -> Sequence[Node]:
    """The arguments that an empty row is sure to need."""
    if step.op != "select" or not any(each.op == "length" for each in topological(step.args[:1])):
        return step.args
    truth = _when_empty(step.args[0])
    return () if truth is None else [step.args[1 if truth else 2]]


def needs_elements(result: Node) -> bool:
    """Whether it has a reducer with no identity, that no choice which looks at `n` avoids."""
    reached = {result}
    for step in reversed(topological([result])):
        if step in reached:
            reached.update(_reached(step))
    return any(step.op in WITHOUT_IDENTITY for step in reached)
