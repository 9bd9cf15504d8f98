"""What differs between two registry records, as a caller or a saved graph sees it."""

import ast
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from . import dtypes
from .records import Record, RecordedOp, RecordedParam, RecordedRow, spell
from .spec.model import Split

BREAKS, ADDS = True, False
# Whether it breaks, its kind, and what changed.
Difference = tuple[bool, str, str]
Differences = Iterator[Difference]


@dataclass(frozen=True)
class Change:
    op: str
    breaks: bool
    kind: str
    message: str


def _plain(formula: str) -> str:
    """On one line, without its comments and spacing."""
    try:
        return ast.unparse(ast.parse(formula)).replace("\n", "; ")
    except (SyntaxError, ValueError, RecursionError):
        return formula


def _members(kind: str, old: Sequence[str], new: Sequence[str]) -> Differences:
    for breaks, verb, one, other in ((BREAKS, "lost", old, new), (ADDS, "gained", new, old)):
        if only := [each for each in one if each not in other]:
            yield breaks, f"{kind}-{verb}", f"{verb} {kind} {', '.join(only)}"


def _types(old: RecordedOp, new: RecordedOp) -> Differences:
    yield from _members("dtype", old.dtypes, new.dtypes)
    for key in ("kind", "random", "output"):
        if (before := getattr(old, key)) != (after := getattr(new, key)):
            yield BREAKS, f"{key}-changed", f"{key} was {before} and is {after}"
    if old.output == new.output:
        yield from _members("output", old.outputs, new.outputs)


def _formulas(old: RecordedOp, new: RecordedOp) -> Differences:
    changed: dict[tuple[str, ...], list[str]] = {}
    for name in (each for each in old.dtypes if each in new.dtypes and each in dtypes.BY_NAME):
        texts = tuple(
            _plain(Split(op.formula).get(dtypes.BY_NAME[name]) or "") for op in (old, new)
        )
        if texts[0] != texts[1]:
            changed.setdefault(texts, []).append(name)
    for (before, after), names in changed.items():
        scope = "" if len(names) == len(old.dtypes) else f" for {', '.join(names)}"
        yield BREAKS, "formula-changed", f"the formula{scope} was `{before}` and is `{after}`"
    tests = [[_plain(test) for test in op.requires] for op in (old, new)]
    for test in (each for each in tests[1] if each not in tests[0]):
        yield BREAKS, "requirement-added", f"now requires `{test}`"
    for test in (each for each in tests[0] if each not in tests[1]):
        yield ADDS, "requirement-dropped", f"no longer requires `{test}`"


def _gradient_rule(op: RecordedOp, name: str) -> str:
    rule = op.gradient if isinstance(op.gradient, str) else op.gradient.get(name, "none")
    return _plain(rule)


def _gradients(old: RecordedOp, new: RecordedOp) -> Differences:
    for name in (it.name for it in old.inputs if it.name in [each.name for each in new.inputs]):
        before, after = _gradient_rule(old, name), _gradient_rule(new, name)
        if before == "none" != after:
            yield ADDS, "gradient-added", f"'{name}' now has a gradient"
        elif before != after:
            message = f"the gradient of '{name}' was `{before}` and is `{after}`"
            yield BREAKS, "gradient-changed", message


def _range(param: RecordedParam) -> tuple[float, float]:
    return (
        -math.inf if param.min is None else param.min,
        math.inf if param.max is None else param.max,
    )


def _param(old: RecordedParam, new: RecordedParam) -> Differences:
    name = f"'{old.name}'"
    for key in ("type", "table"):
        if (before := getattr(old, key)) != (after := getattr(new, key)):
            yield BREAKS, "type-changed", f"{name} had {key}: {before} and has {key}: {after}"
    if old.default is None and new.default is not None:
        yield ADDS, "default-added", f"{name} now defaults to {new.default}"
    elif old.default != new.default:
        after = "has none" if new.default is None else f"is {new.default}"
        yield BREAKS, "default-changed", f"the default of {name} was {old.default} and {after}"
    (low, high), (new_low, new_high) = _range(old), _range(new)
    if (low, high) != (new_low, new_high):
        narrower = new_low > low or new_high < high
        message = f"{name} took {low} to {high} and takes {new_low} to {new_high}"
        yield narrower, "range-narrowed" if narrower else "range-widened", message


def _params(what: str, old: Sequence[RecordedParam], new: Sequence[RecordedParam]) -> Differences:
    """Even a new one with a default breaks, as the C functions take them all."""
    before, after = ([each.name for each in listed] for listed in (old, new))
    if before != after:
        verb = "reordered" if sorted(before) == sorted(after) else "changed"
        message = f"the {what} were ({', '.join(before)}) and are ({', '.join(after)})"
        yield BREAKS, f"{what.replace(' ', '-')}-{verb}", message
    for one, other in ((a, b) for a in old for b in new if a.name == b.name):
        if before == after and one.slot != other.slot:
            yield BREAKS, "slot-changed", f"'{one.name}' moved from slot {one.slot} to {other.slot}"
        yield from _param(one, other)


def _behaviour(old: RecordedRow, new: RecordedRow, handle: str) -> Differences:
    yield from _params("inputs", old.op.inputs, new.op.inputs)
    is_own = any(row.keys is not row.op and row.keys.extraArgs for row in (old, new))
    for breaks, kind, message in _params("extra args", old.extras, new.extras):
        yield breaks, kind, f"as {handle}, {message}" if is_own else message
    for compare in (_types, _formulas, _gradients):
        yield from compare(old.op, new.op)


def _by_name(old: RecordedRow, name: str, new: Record) -> Differences:
    if name in new.by_name:
        yield from _behaviour(old, new.by_name[name], f"'{name}'")
    else:
        yield BREAKS, "removed", f"the name '{name}' is gone"


def _by_number(old: RecordedRow, before: Record, new: Record) -> Differences:
    assert old.number
    number, row = spell(old.number), new.by_number.get(old.number)
    if row and new.is_same_op(row, old):
        yield from _behaviour(old, row, number)
        return
    moved = [
        spell(other)
        for other, each in new.by_number.items()
        if new.is_same_op(each, old)
        if other not in before.by_number or not new.is_same_op(each, before.by_number[other])
    ]
    fate = f"now selects '{row.label}'" if row else "is gone"
    if moved:
        yield BREAKS, "renumbered", f"{number} {fate}; the op is now at {', '.join(moved)}"
    else:
        yield BREAKS, "renumbered" if row else "removed", f"{number} {fate}"


def _added(row: RecordedRow, old: Record, new: Record) -> Differences:
    if row.keys.name and row.keys.name not in old.by_name:
        yield ADDS, "added", f"the name '{row.keys.name}' is new"
    if row.number and row.number not in old.by_number:
        former = next((each.name for each in old.retired if each.number == row.number), None)
        if former and any(each.number == row.number for each in new.retired_since(old)):
            yield BREAKS, "retired-reused", f"{spell(row.number)} was retired from '{former}'"
        else:
            yield ADDS, "added", f"{spell(row.number)} is new"


def _foreign_names(old: Record, new: Record) -> Iterator[Change]:
    for framework in ("onnx", "tensorflow"):
        before, after = (
            {name: row for row in record.rows if (name := getattr(row.keys, framework))}
            for record in (old, new)
        )
        for name, row in before.items():
            if name not in after or not new.is_same_op(after[name], row):
                message = f"lost the {framework} name '{name}'"
                yield Change(row.label, BREAKS, "foreign-name-lost", message)
        for name in (each for each in after if each not in before):
            message = f"gained the {framework} name '{name}'"
            yield Change(after[name].label, ADDS, "foreign-name-gained", message)


def changes_between(old: Record, new: Record) -> list[Change]:
    """Each once, though several names and numbers may reach it."""
    found = list(_foreign_names(old, new))

    def gather(record: Record, differences: Callable[[RecordedRow], Differences]) -> None:
        for row in record.rows:
            found.extend(Change(row.op.name or row.label, *each) for each in differences(row))

    gather(old, lambda row: _by_name(row, row.keys.name, new) if row.keys.name else iter(()))
    gather(old, lambda row: _by_number(row, old, new) if row.number else iter(()))
    gather(new, lambda row: _added(row, old, new))
    return sorted(dict.fromkeys(found), key=lambda change: change.op)
