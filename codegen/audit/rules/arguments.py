"""Specs' extra args."""

from ...formula.graph import topological
from ...spec import conflicts
from ..findings import ERROR, WARNING, Faults, rule
from ..subjects import SpecSet
from .identity import as_faults


@rule("argument-unused", WARNING, SpecSet)
def argument_unused(specs: SpecSet) -> Faults:
    """No formula reads an extra arg."""
    for op in specs.catalog.ops:
        graph = topological(each.result for each in op.variants)
        read = {each.value for each in graph if each.op == "extra"}
        for k, param in enumerate(op.spec.extras):
            if k not in read:
                message = (
                    f"no result depends on '{param.name}'; use it in the formula, or remove it"
                )
                yield op.spec.name, param.place, message


@rule("slot-clash", ERROR, SpecSet)
def slot_clash(specs: SpecSet) -> Faults:
    """Two extra args share a slot."""
    return as_faults(conflicts.clashing_slots(specs.specs))


@rule("default-out-of-range", ERROR, SpecSet)
def default_out_of_range(specs: SpecSet) -> Faults:
    """An extra arg's default is outside its own min and max."""
    return as_faults(conflicts.defaults_outside_range(specs.specs))
