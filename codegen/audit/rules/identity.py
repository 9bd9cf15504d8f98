"""Specs' names and numbers."""

from collections.abc import Iterator
from itertools import chain

from ...catalog import Op, shadowings
from ...emit.record import record_of
from ...errors import SpecError
from ...families import FAMILIES
from ...records import spell
from ...spec import conflicts
from ...spec.model import Identity, Spec
from ..findings import ERROR, WARNING, Faults, rule
from ..subjects import SpecSet

_NAME_CHECKS = (conflicts.names_taken_twice, conflicts.c_functions_taken_twice)


def as_faults(found: Iterator[tuple[Spec, SpecError]]) -> Faults:
    return ((spec.name, error.place, error.message) for spec, error in found)


def _rows(specs: SpecSet) -> Iterator[tuple[Op, Identity]]:
    return ((op, row.identity) for op in specs.catalog.ops for row in op.spec.rows)


@rule("name-taken", ERROR, SpecSet)
def name_taken(specs: SpecSet) -> Faults:
    """A name is claimed twice."""
    return as_faults(chain(*(check(specs.specs) for check in _NAME_CHECKS)))


@rule("number-taken", ERROR, SpecSet)
def number_taken(specs: SpecSet) -> Faults:
    """A number is claimed twice in one family."""
    return as_faults(conflicts.numbers_taken_twice(specs.specs))


@rule("number-retired", ERROR, SpecSet)
def number_retired(specs: SpecSet) -> Faults:
    """A number that once selected another op is used again."""
    previous = specs.record
    if not specs.is_own_record:
        previous = previous.model_construct(
            format=previous.format, ops=(), retired=previous.retired
        )
    retired = {it.number: it.name for it in record_of(specs.catalog.ops).retired_since(previous)}
    for op, identity in _rows(specs):
        number = identity.family, identity.op_num
        if identity.number_place and number in retired:
            message = f"{spell(number)} was '{retired[number]}', which saved graphs may still mean"
            yield op.spec.name, identity.number_place, f"{message}; take a number never used"


@rule("shadows-builtin", WARNING, SpecSet)
def shadows_builtin(specs: SpecSet) -> Faults:
    """A pack gives a built-in name or number to an op with another formula."""
    for spec in specs.specs:
        builtin, _ = specs.builtins.get(spec.name, (None, None))
        own = spec.calls or spec
        if not (builtin and (builtin.calls or builtin).formula_text == own.formula_text):
            for each in shadowings([spec], specs.builtins):
                yield spec.name, each.place, f"{each.message}; choose one that is free"


def _against_family(op: Op, identity: Identity) -> Faults:
    family = FAMILIES.get(identity.family)
    if not (family and identity.number_place):
        return
    outputs = {each.output.name for each in op.variants}
    is_odd_output = family.output is not None and outputs != {family.output}
    if (family.kind, family.arity) != (op.kind.value, len(op.spec.inputs)) or is_odd_output:
        output = f" and output {family.output}" if family.output else ""
        message = (
            f"'{identity.family}' is for kind {family.kind} with arity {family.arity}{output}, but "
            f"the op is of kind {op.kind.value} with arity {len(op.spec.inputs)} and output "
            f"{op.spec.output}; move the number to a family that fits"
        )
        yield op.spec.name, identity.number_place, message


@rule("alias-mismatch", ERROR, SpecSet)
def alias_mismatch(specs: SpecSet) -> Faults:
    """An alias's family contradicts its op's kind, arity or output."""
    for op, identity in _rows(specs):
        if op.spec.calls or identity is not op.spec.identity:
            yield from _against_family(op, identity)


@rule("family-mismatch", ERROR, SpecSet)
def family_mismatch(specs: SpecSet) -> Faults:
    """An op is numbered in a family that is not for its kind, arity or output."""
    for op in specs.catalog.ops:
        yield from () if op.spec.calls else _against_family(op, op.spec.identity)
