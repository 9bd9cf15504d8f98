"""The audited ops, as rows of the page's table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ..catalog import Op
from ..errors import Place
from ..java.ops import JavaOp
from ..java.syntax import Fact


@dataclass(frozen=True)
class Listed:
    name: str
    place: Place
    numbers: Sequence[tuple[str, object]]  # a family, with the opNum there
    other_names: Sequence[str]
    dtypes: Sequence[str]
    gradient: str
    onnx: Sequence[str]
    tensorflow: Sequence[str]
    doc: str = ""


def listed_specs(ops: Sequence[Op]) -> Iterator[Listed]:
    for spec in (op.spec for op in ops if not op.spec.calls):
        kin = [spec, *(op.spec for op in ops if op.spec.calls is spec)]
        rows = [row.identity for each in kin for row in each.rows]
        yield Listed(
            spec.name,
            spec.place,
            [(row.family, row.op_num) for row in rows if row.number_place],
            [row.name for row in rows[1:] if row.name_place],
            [dtype.name for dtype in spec.dtypes],
            spec.gradient,
            [row.onnx for row in rows if row.onnx],
            [row.tensorflow for row in rows if row.tensorflow],
            spec.doc,
        )


def _names(fact: Fact[tuple[str, ...]]) -> Sequence[str]:
    return ["(unread)"] if fact.unread else fact.value or ()


def listed_classes(ops: Sequence[JavaOp]) -> Iterator[Listed]:
    for op in ops:
        op_num = "(unread)" if op.op_num.unread else op.op_num.value
        yield Listed(
            op.label,
            op.place,
            [(op.family.value or "(unread)", "" if op_num is None else op_num)],
            [op.declaration.name],
            op.known.op.dtypes if op.known else (),
            op.gradient.value.summary if op.gradient.value else "(unread)",
            _names(op.foreign["onnx"]),
            _names(op.foreign["tensorflow"]),
        )
