"""Classes' names and numbers, against each other and against the registry."""

from collections.abc import Callable, Iterator

from ...java.ops import JavaOp
from ...java.syntax import Fact
from ...records import OpNumber, Record, spell
from ..findings import ERROR, NOTE, WARNING, Faults, rule
from ..subjects import ClassSet


def _taken_twice(
    classes: ClassSet, claim: Callable[[JavaOp], tuple[str | None, Fact[object]]], fix: str
) -> Faults:
    owners: dict[str, JavaOp] = {}
    for op in classes.ops:
        what, fact = claim(op)
        first = owners.setdefault(what, op) if what else op
        # A subclass that changes neither name nor number is only another way to make its parent.
        if (first.name.place, first.op_num.place) != (op.name.place, op.op_num.place):
            place = fact.place if fact.owner is op.declaration else op.place
            where = f"{first.declaration.name}, at {claim(first)[1].place}"
            yield op.label, place, f"{what} is already taken by {where}; {fix}"


def _strays(classes: ClassSet) -> Iterator[tuple[JavaOp, OpNumber, list[OpNumber]]]:
    """Each class whose number does not select the op that it names, with the numbers that do."""
    for op in classes.ops:
        if op.number and op.known and op.known.number != op.number:
            rows = (row for row in classes.record.rows if row.op.root == op.known.op.root)
            yield op, op.number, [row.number for row in rows if row.number]


def _selects(record: Record, number: OpNumber) -> str:
    row = record.by_number.get(number)
    return f"{spell(number)} selects " + (f"'{row.op.root}'" if row else "nothing")


def _strangers(classes: ClassSet) -> Iterator[tuple[JavaOp, OpNumber]]:
    return ((op, op.number) for op in classes.ops if op.number and not op.known)


@rule("name-taken", ERROR, ClassSet)
def name_taken(classes: ClassSet) -> Faults:
    def claim(op: JavaOp) -> tuple[str | None, Fact[object]]:
        return op.name.value and f"the name '{op.name.value}'", op.name

    return _taken_twice(classes, claim, "rename one")


@rule("number-taken", ERROR, ClassSet)
def number_taken(classes: ClassSet) -> Faults:
    def claim(op: JavaOp) -> tuple[str | None, Fact[object]]:
        return spell(op.number) if op.number else None, op.op_num

    return _taken_twice(classes, claim, "correct the number that is stale")


@rule("number-stale", ERROR, ClassSet)
def number_stale(classes: ClassSet) -> Faults:
    """A class's number does not select the op that it names."""
    for op, number, right in _strays(classes):
        if all(each[1] != number[1] for each in right) and op.known and op.known.number:
            message = f"{_selects(classes.record, number)} in the registry"
            yield op.label, op.op_num.place, f"{message}; '{op.label}' is {spell(op.known.number)}"


@rule("family-mismatch", ERROR, ClassSet)
def family_mismatch(classes: ClassSet) -> Faults:
    for op, number, right in _strays(classes):
        if families := [family for family, op_num in right if op_num == number[1]]:
            message = (
                f"{_selects(classes.record, number)}, and '{op.label}' has this number in "
                f"{' and '.join(families)}; extend that family's base class"
            )
            yield op.label, op.family.place, message


@rule("number-retired", ERROR, ClassSet)
def number_retired(classes: ClassSet) -> Faults:
    retired = {each.number: each.name for each in classes.record.retired}
    for op, number in _strangers(classes):
        if number in retired:
            message = f"{spell(number)} was retired from '{retired[number]}'"
            yield op.label, op.op_num.place, f"{message}; remove the class, or renumber it"


@rule("name-mismatch", WARNING, ClassSet)
def name_mismatch(classes: ClassSet) -> Faults:
    """A class's number selects an op that the registry does not know by the class's name."""
    for op, number in _strangers(classes):
        if op.name.value and number in classes.record.by_number:
            message = f"{_selects(classes.record, number)}, which is not known as '{op.label}'"
            yield op.label, op.op_num.place, f"{message}; correct the number or the name"


@rule("op-unknown", NOTE, ClassSet)
def op_unknown(classes: ClassSet) -> Faults:
    """The registry has neither a numbered class's name nor its number."""
    taken = {*classes.record.by_number, *(each.number for each in classes.record.retired)}
    for op, number in _strangers(classes):
        if number not in taken:
            message = f"the registry has neither '{op.label}' nor {spell(number)}"
            yield op.label, op.op_num.place, f"{message}; `opmill import` starts a spec for it"
