"""ONNX and TensorFlow names, in specs and in classes."""

from collections.abc import Iterator
from difflib import get_close_matches

from ..findings import ERROR, NOTE, WARNING, Faults, rule
from ..foreign_ops import FRAMEWORKS, Shape, table_of
from ..subjects import ClassSet, ForeignClaim, SpecSet

_KINDS = {
    "elementwise": "elementwise",
    "reduction": "a reduction",
    "along_axis": "along an axis",
    "other": "neither elementwise nor a reduction",
}


def _title(claim: ForeignClaim) -> str:
    return f"{FRAMEWORKS[claim.framework]}'s '{claim.name}'"


def _fix(names: list[str]) -> str:
    return f"did you mean '{min(names, key=len)}'?" if names else "correct or remove the name"


def _pairs(subject: SpecSet | ClassSet) -> Iterator[tuple[ForeignClaim, Shape, Shape]]:
    for claim in subject.foreign_claims():
        if claim.shape and (theirs := table_of(claim.framework).ops.get(claim.name)):
            yield claim, claim.shape, theirs


def _other_kind(ours: Shape, theirs: Shape) -> str | None:
    if ours.random != theirs.random:
        return "random, and this op is not" if theirs.random else "not random, and this op is"
    if ours.kind and theirs.kind and ours.kind != theirs.kind:
        return f"{_KINDS[theirs.kind]}, and this op is {_KINDS.get(ours.kind, ours.kind)}"
    return None


def _operands(shape: Shape) -> str:
    if shape.most is None:
        return f"{shape.least} or more"
    return str(shape.least) + ("" if shape.most == shape.least else f" to {shape.most}")


@rule("foreign-unknown", ERROR, SpecSet, ClassSet)
def foreign_unknown(subject: SpecSet | ClassSet) -> Faults:
    """An ONNX or TensorFlow name does not exist."""
    for claim in subject.foreign_claims():
        table = table_of(claim.framework)
        if claim.name not in table.ops:
            # Among so many names, only a near miss is worth suggesting.
            word = claim.name[:100].lower()
            alike = {name.lower(): name for name in table.ops if name[0].lower() == word[:1]}
            fix = _fix([alike[each] for each in get_close_matches(word, alike, n=1, cutoff=0.7)])
            yield claim.op, claim.place, f"{table.title} has no op '{claim.name}'; {fix}"


@rule("foreign-taken", ERROR, SpecSet, ClassSet)
def foreign_taken(subject: SpecSet | ClassSet) -> Faults:
    """An ONNX or TensorFlow name is claimed twice."""
    claims: dict[tuple[str, str], ForeignClaim] = {}
    for claim in subject.foreign_claims():
        first = claims.setdefault((claim.framework, claim.name), claim)
        if first is not claim:
            message = f"{_title(claim)} is already claimed by '{first.op}', at {first.place}"
            yield claim.op, claim.place, f"{message}; leave it to the op that computes the same"


@rule("foreign-kind", ERROR, SpecSet, ClassSet)
def foreign_kind(subject: SpecSet | ClassSet) -> Faults:
    """An ONNX or TensorFlow name belongs to an op of another kind."""
    for claim, ours, theirs in _pairs(subject):
        if difference := _other_kind(ours, theirs):
            table = table_of(claim.framework).ops
            fitting = [name for name, shape in table.items() if shape.kind == ours.kind]
            named = [name for name in fitting if name.endswith(claim.name)]
            yield claim.op, claim.place, f"{_title(claim)} is {difference}; {_fix(named)}"


@rule("foreign-arity", ERROR, SpecSet, ClassSet)
def foreign_arity(subject: SpecSet | ClassSet) -> Faults:
    """An ONNX or TensorFlow name belongs to an op with another number of inputs."""
    for claim, ours, theirs in _pairs(subject):
        # A random op's operands may be a shape and a seed.
        if ours.random or _other_kind(ours, theirs):
            continue
        if any(
            a.most is not None and a.most < b.least for a, b in ((ours, theirs), (theirs, ours))
        ):
            counts = f"has arity {_operands(theirs)}, and this op {_operands(ours)}"
            yield claim.op, claim.place, f"{_title(claim)} {counts}; correct or remove the name"


@rule("foreign-other-op", WARNING, ClassSet)
def foreign_other_op(classes: ClassSet) -> Faults:
    """A class's ONNX or TensorFlow name is, in the registry, another op's."""
    for framework, title in FRAMEWORKS.items():
        owners = {getattr(row.keys, framework): row.op.root for row in classes.record.rows}
        # What a scalar op takes as its operand, another framework's op may hold as an attribute.
        for op in (it for it in classes.ops if not (it.family.value or "").startswith("scalar")):
            fact = op.foreign[framework]
            for name in fact.value or ():
                own = (op.known.op.root, op.name.value) if op.known else None
                if own and name in owners and owners[name] not in own:
                    message = f"{title}'s '{name}' is '{owners[name]}', and this op is '{own[0]}'"
                    yield op.label, fact.place, f"{message}; correct or remove the name"


@rule("foreign-missing", NOTE, ClassSet)
def foreign_missing(classes: ClassSet) -> Faults:
    """No class claims an ONNX or TensorFlow name that the registry has for a class's op."""
    claimed = {(claim.framework, claim.name) for claim in classes.foreign_claims()}
    for op in classes.ops:
        for framework, fact in op.foreign.items():
            name = getattr(op.known.keys, framework) if op.known else None
            if name and not (fact.value or fact.unread) and (framework, name) not in claimed:
                message = f"{FRAMEWORKS[framework]} calls this op '{name}'"
                place = fact.place if fact.owner is op.declaration else op.place
                yield op.label, place, f"{message}; return that from {framework}Name()"
