"""A class as an op: what it declares, and which of the registry's rows it means."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import ErrorLog, Place, SpecError
from ..families import FAMILIES
from ..records import OpNumber, Record, RecordedRow
from .extra_args import ExtraArgs, extra_args_of
from .family import family_of, has_base, is_base, own_classes
from .gradients import Gradient, gradient_of
from .syntax import Fact, JavaClass, part, read_classes
from .tree import Tree, find_method
from .values import Scope, Unread, Value, only_exit


@dataclass(frozen=True, eq=False)
class JavaOp:
    declaration: JavaClass
    name: Fact[str]
    op_num: Fact[int]
    family: Fact[str]
    foreign: Mapping[str, Fact[tuple[str, ...]]]
    gradient: Fact[Gradient]
    extra_args: ExtraArgs
    known: RecordedRow | None

    @property
    def place(self) -> Place:
        return self.declaration.place

    @property
    def label(self) -> str:
        return self.name.value or self.declaration.name

    @property
    def number(self) -> OpNumber | None:
        return _number(self.family, self.op_num)

    @property
    def arrays(self) -> int | None:
        """How many inputs need a gradient, if that is known. A scalar op's scalar does not."""
        family = self.family.value or ""
        if family.startswith("scalar") or family == "transform":
            return 1
        if family in FAMILIES:
            return FAMILIES[family].arity
        return sum(it.default is None for it in self.known.op.inputs) if self.known else None

    @property
    def facts(self) -> Mapping[str, Fact[object]]:
        return {
            "opName": self.name,
            "opNum": self.op_num,
            "the family": self.family,
            "doDiff": self.gradient,
            **{f"{framework}Name": fact for framework, fact in self.foreign.items()},
            "extraArgs": next(iter(self.extra_args.unread), Fact(self.place)),
        }


def _number(family: Fact[str], op_num: Fact[int]) -> OpNumber | None:
    return (family.value, op_num.value) if family.value and op_num.value is not None else None


def _as_number(value: Value) -> int:
    if not (isinstance(value, int) and -(2**31) <= value < 2**31):
        raise Unread("it is not an int")
    return value


def _as_name(value: Value) -> str:
    if not isinstance(value, str):
        raise Unread("it is not a string")
    return value


def _as_names(value: Value) -> tuple[str, ...]:
    names = map(_as_name, value if isinstance(value, tuple) else (value,))
    return tuple(dict.fromkeys(filter(None, names)))


@dataclass(frozen=True)
class _Reader:
    tree: Tree
    own: Sequence[JavaClass]

    def absent(self, value: Any = None) -> Fact[Any]:
        """For a method that no class has. A superclass that is missing may have it."""
        start, parent = self.own[0], self.own[-1].extends
        if parent and not has_base(self.own):
            return Fact(start.place, unread=f"it may come from {parent}, which is not here")
        return Fact(start.place, value=value)

    def constant(self, convert: Callable[[Value], Any], *methods: str) -> Fact[Any]:
        found = find_method(self.own, *methods)
        if found is None:
            return self.absent()
        owner, method = found
        place = owner.file.place(part(method, "name"))
        try:
            place = owner.file.place(only_exit(method))
            value = Scope(self.tree, self.own[0], owner).returned_by(method)
            return Fact(place, owner, None if value is None else convert(value))
        except Unread as why:
            return Fact(place, owner, unread=str(why))


class _Names:
    """The registry's rows for each of ND4J's names."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.kin: dict[str, list[RecordedRow]] = {}
        self.renamed: dict[str, list[RecordedRow]] = {}
        for row in record.rows:
            self.kin.setdefault(row.op.root, []).append(row)
            if row.keys.nd4j:
                self.renamed.setdefault(row.keys.nd4j, []).append(row)

    def rows(self, name: str) -> list[RecordedRow]:
        """The likeliest first: a name that is ND4J's for one op may be ours for another."""
        own = self.record.by_name.get(name)
        direct = [*self.renamed.get(name, ()), *([own] if own else ())]
        return [*direct, *(kin for row in direct for kin in self.kin[row.op.root])]

    def meant(self, name: Fact[str], family: str | None, op_num: int | None) -> RecordedRow | None:
        """By name, since it is numbers that go stale."""
        if name.value is None:
            return self.record.by_number.get((family or "", -1 if op_num is None else op_num))
        rows = self.rows(name.value)
        if family in (None, "custom"):
            return rows[0] if rows else None
        numbered = [row for row in rows if row.number]
        return min(
            numbered,
            key=lambda row: (row.keys.family != family, row.number != (family, op_num)),
            default=None,
        )


def _as_op(tree: Tree, declaration: JavaClass, names: _Names) -> JavaOp | None:
    if not declaration.is_concrete or is_base(declaration):
        return None
    own = own_classes(tree.ancestry(declaration))
    declared = [find_method(own, each) is not None for each in ("opNum", "opName")]
    if not (has_base(own) or all(declared) or (any(declared) and declaration.extends)):
        return None
    reader = _Reader(tree, own)
    # Before 2018 it was name().
    name = reader.constant(_as_name, "opName" if declared[1] else "name")
    op_num = reader.constant(_as_number, "opNum")
    family = family_of(own, names.rows(name.value or ""), op_num.value)
    if family.value == "custom":
        op_num = Fact(declaration.place)
    return JavaOp(
        declaration,
        name,
        op_num,
        family,
        {
            framework: reader.constant(_as_names, f"{framework}Names", f"{framework}Name")
            for framework in ("onnx", "tensorflow")
        },
        gradient_of(own, reader.absent(Gradient(lack="is not overridden"))),
        extra_args_of(tree, own, is_whole=has_base(own)),
        names.meant(name, family.value, op_num.value),
    )


def read_ops(files: Iterable[Path], record: Record) -> tuple[list[JavaOp], list[SpecError]]:
    """The concrete op classes, and a fault for each file that does not parse."""
    log = ErrorLog()
    classes: list[JavaClass] = []
    for file in files:
        with log.catching():
            classes += read_classes(file)
    tree, names = Tree(classes), _Names(record)
    return [op for each in classes if (op := _as_op(tree, each, names))], log.errors
