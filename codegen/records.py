"""A registry record, read back. emit/record.py writes it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from .spec.schema import DTypeClass, SplitKey

FORMAT_VERSION = 1

# A family, and an opNum in it.
OpNumber = tuple[str, int]
# Infinities, NaN and the dtype's limits are text.
Scalar = int | float | str | None


class BadRecord(Exception):
    """The file is not a record that this version reads."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class RecordedParam(_Frozen):
    name: str
    type: str
    slot: int
    table: bool = False
    default: Scalar = None
    min: int | float | None = None
    max: int | float | None = None


class RecordedAlias(_Frozen):
    name: str | None = None
    family: str | None = None
    opNum: int | None = None
    onnx: str | None = None
    tensorflow: str | None = None
    nd4j: str | None = None
    extraArgs: tuple[RecordedParam, ...] = ()


class RecordedOp(RecordedAlias):
    calls: str | None = None
    kind: str
    random: bool = False
    inputs: tuple[RecordedParam, ...] = ()
    dtypes: tuple[DTypeClass, ...]
    output: str
    outputs: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    formula: dict[SplitKey, str]
    gradient: str | dict[str, str]
    aliases: tuple[RecordedAlias, ...] = ()

    @property
    def root(self) -> str:
        """The name of the spec that it comes from."""
        return self.calls or self.name or ""


class Retired(_Frozen):
    family: str
    opNum: int
    name: str  # of the op that had it

    @property
    def number(self) -> OpNumber:
        return self.family, self.opNum


@dataclass(frozen=True, eq=False)
class RecordedRow:
    """One way to reach an op: its own name and number, or an alias's."""

    op: RecordedOp
    keys: RecordedAlias

    @property
    def number(self) -> OpNumber | None:
        family, op_num = self.keys.family, self.keys.opNum
        return None if family is None or op_num is None else (family, op_num)

    @property
    def extras(self) -> tuple[RecordedParam, ...]:
        return self.keys.extraArgs or self.op.extraArgs

    @property
    def label(self) -> str:
        return self.keys.name or self.op.root


def spell(number: OpNumber) -> str:
    return f"{number[0]} {number[1]}"


class Record(_Frozen):
    format: int
    ops: tuple[RecordedOp, ...]
    retired: tuple[Retired, ...] = ()

    @cached_property
    def rows(self) -> list[RecordedRow]:
        return [RecordedRow(op, keys) for op in self.ops for keys in (op, *op.aliases)]

    @cached_property
    def by_name(self) -> dict[str, RecordedRow]:
        return {row.keys.name: row for row in self.rows if row.keys.name}

    @cached_property
    def by_number(self) -> dict[OpNumber, RecordedRow]:
        return {row.number: row for row in self.rows if row.number}

    def is_same_op(self, row: RecordedRow, older: RecordedRow) -> bool:
        """Whether `row` of this record is another record's op, perhaps renamed."""
        names = (older.op.root, older.label)
        if any(it in self.by_name and self.by_name[it].op.root == row.op.root for it in names):
            return True
        return older.op.root not in self.by_name and older.op.formula == row.op.formula

    def retired_since(self, previous: "Record") -> Iterator[Retired]:
        """The numbers that were retired before, and those that have left their op since."""
        for each in previous.retired:
            holder, former = self.by_number.get(each.number), self.by_name.get(each.name)
            if not (holder and former and holder.op.root == former.op.root):
                yield each
        known = {each.number for each in previous.retired}
        for number, older in previous.by_number.items():
            row = self.by_number.get(number)
            if number not in known and not (row and self.is_same_op(row, older)):
                yield Retired(family=number[0], opNum=number[1], name=older.label)


def read_record(path: Path) -> Record:
    try:
        data = json.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise BadRecord(f"cannot read '{path}': {error.strerror}") from None
    except UnicodeDecodeError:
        raise BadRecord(f"'{path}' is not UTF-8; save it as that") from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(f"'{path}' is not valid JSON: {error}") from None
    if not isinstance(data, dict) or "format" not in data:
        raise BadRecord(f"'{path}' has no 'format', so it is not a registry record")
    if data["format"] != FORMAT_VERSION:
        message = f"has format {data['format']!r}, and this opmill reads format {FORMAT_VERSION}"
        raise BadRecord(f"'{path}' {message}")
    try:
        return Record.model_validate(data)
    except ValidationError as invalid:
        first = invalid.errors()[0]
        where = ".".join(map(str, first["loc"]))
        raise BadRecord(f"'{path}' is not a registry record: {where}: {first['msg']}") from None
