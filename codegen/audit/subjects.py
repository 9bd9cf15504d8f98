"""What rules look at: a set of specs, a set of classes, or what either says of foreign names."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..catalog import Catalog, Op
from ..errors import Place, SpecError
from ..families import FAMILIES
from ..java.ops import JavaOp
from ..records import Record
from ..spec.library import Library
from ..spec.model import Spec
from .findings import Finding
from .foreign_ops import FRAMEWORKS, Shape


@dataclass(frozen=True)
class ForeignClaim:
    op: str
    framework: str
    name: str
    place: Place
    shape: Shape | None


@dataclass(frozen=True)
class SpecSet:
    specs: Sequence[Spec]  # with those that could not be typed
    catalog: Catalog
    faults: Sequence[tuple[str | None, SpecError]]
    builtins: Library
    record: Record
    is_own_record: bool  # or else it is the built-ins', and these specs are a pack

    def foreign_claims(self) -> Iterator[ForeignClaim]:
        shapes = {op.spec: _shape_of_op(op) for op in self.catalog.ops}
        for spec in self.specs:
            for identity in (row.identity for row in spec.rows):
                for framework in FRAMEWORKS:
                    if (name := getattr(identity, framework)) is not None:
                        place = identity.foreign_places[framework]
                        yield ForeignClaim(spec.name, framework, name, place, shapes.get(spec))


@dataclass(frozen=True)
class ClassSet:
    ops: Sequence[JavaOp]
    faults: Sequence[tuple[str | None, SpecError]]
    record: Record

    def foreign_claims(self) -> Iterator[ForeignClaim]:
        for op in self.ops:
            for framework, fact in op.foreign.items():
                # An inherited name is its declarer's claim.
                for name in (fact.value or ()) if fact.owner is op.declaration else ():
                    yield ForeignClaim(op.label, framework, name, fact.place, _shape_of_class(op))


@dataclass(frozen=True)
class Waivers:
    """The specs, once every other rule has run."""

    specs: Sequence[Spec]
    waived: Sequence[tuple[Spec, Finding]]
    typed: frozenset[Spec]


def _shape_of_op(op: Op) -> Shape:
    """An extra arg may be an operand elsewhere."""
    inputs = op.spec.inputs
    least = sum(param.default is None for param in inputs)
    return Shape(least, len(inputs) + len(op.spec.extras), op.kind.value, op.random)


def _shape_of_class(op: JavaOp) -> Shape | None:
    if row := op.known:
        least = min(op.arrays or 0, sum(param.default is None for param in row.op.inputs))
        return Shape(least, len(row.op.inputs) + len(row.extras), row.op.kind, row.op.random)
    if family := FAMILIES.get(op.family.value or ""):
        return Shape(op.arrays or 0, family.arity, family.kind, False)
    return None
