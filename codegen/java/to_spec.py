"""A spec from a class."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString

from ..audit.foreign_ops import FRAMEWORKS, table_of
from ..families import FAMILIES
from ..records import RecordedParam, RecordedRow, spell
from ..spec.library import Library
from ..spec.model import Spec
from ..spec.names import check_op_name, check_param_name
from ..spec.schema import SpecKeys
from ..spec.yaml_tree import read_documents
from .ops import JavaOp

TODO = "TODO"

Keys = dict[str, Any]


@dataclass(frozen=True)
class Draft:
    stem: str
    text: str
    is_complete: bool
    remarks: Sequence[str]


def _written_keys(spec: Spec) -> Keys:
    """As its file has them, with its doc, reference and examples, which no record holds."""
    items = (
        item
        for document in read_documents(Path(spec.place.path))
        for item in (document.children.values() if isinstance(document.data, list) else [document])
    )
    return dict(next(item for item in items if item.place == spec.place).data)


def _extra_keys(params: Sequence[RecordedParam]) -> list[Keys]:
    return [each.model_dump(exclude_defaults=True) for each in params]


def _known_keys(op: JavaOp, row: RecordedRow, builtins: Library) -> Keys:
    spec, _ = builtins[row.op.root]
    keys = _written_keys(spec)
    keys.pop("aliases", None)
    if row.op.calls:
        [call] = row.op.formula.values()
        keys = {key: keys[key] for key in ("output", "outputs") if key in keys}
        keys |= {"doc": f"`{call}`.", "arity": len(row.op.inputs), "dtypes": list(row.op.dtypes)}
        keys |= {"formula": call, "gradient": row.op.gradient}
    if row.op.calls or row.extras != row.op.extraArgs:
        # The examples rest on the op's own defaults.
        keys |= {"extraArgs": _extra_keys(row.extras), "examples": None}
    # ND4J's name may be unusable, or mean another op here, which the spec would then hide.
    names = [each.name for each in (row.op, *row.op.aliases)]
    number = row.number or (spec.identity.family, spec.identity.op_num)
    fallback = f"{spec.name}_{number[0]}" if row.op.calls else spec.name
    name = op.name.value if op.name.value and op.name.value in names else row.keys.name or fallback
    source = row.op if op.family.value == "custom" else row.keys
    foreign = {key: getattr(row.keys, key) or getattr(source, key) for key in FRAMEWORKS}
    foreign["nd4j"] = None if op.name.value == name else op.name.value
    return keys | {"name": name, "family": number[0], "opNum": number[1], "names": foreign}


def _usable(name: str, *, is_param: bool = False) -> str | None:
    try:
        return (check_param_name if is_param else check_op_name)(name)
    except ValueError:
        return None


def _own_extras(op: JavaOp) -> Iterator[Keys]:
    """From the fullest array. A constant slot is not an argument."""
    arrays = (each.elements for each in op.extra_args.arrays)
    fullest = max(arrays, key=lambda it: sum(bool(each.names) for each in it), default=())
    for slot, element in enumerate(fullest):
        if element.names:
            name = min(element.names) if len(element.names) == 1 else ""
            yield {"name": _usable(name, is_param=True) or f"arg{slot}", "slot": slot}


def _skeleton_keys(op: JavaOp) -> Keys:
    family = FAMILIES.get(op.family.value or "")
    spelt = re.sub(r"\W+", "_", op.label, flags=re.ASCII).strip("_")[:56]
    foreign = {
        key: next((name for name in fact.value or () if name in table_of(key).ops), None)
        for key, fact in op.foreign.items()
    }
    name = _usable(op.label) or _usable(spelt) or f"op_{spelt}_op"
    is_zero = op.gradient.value and op.gradient.value.summary == "zero"
    return {
        "name": name,
        "family": op.family.value or TODO,
        "opNum": TODO if op.op_num.value is None else op.op_num.value,
        "arity": family.arity if family else TODO if op.arrays is None else op.arrays,
        "dtypes": TODO,
        "output": family.output if family else None,
        "extraArgs": list(_own_extras(op)),
        "formula": TODO,
        "gradient": "zero" if is_zero else TODO,
        "names": foreign | {"nd4j": None if op.name.value == name else op.name.value},
    }


def _remarks(op: JavaOp, keys: Keys) -> Iterator[str]:
    if op.name.value and op.name.value != keys["name"]:
        yield f"'{op.name.value}' cannot be this op's name here, so it is '{keys['name']}'"
    if op.number and op.number != (keys["family"], keys["opNum"]):
        yield f"the class says {spell(op.number)}; the spec has the registry's number"
    for key, fact in op.foreign.items():
        for name in (each for each in fact.value or () if each != keys["names"][key]):
            yield f"the {FRAMEWORKS[key]} name '{name}' is left out; `opmill audit` checks it"
    for what, unread in op.facts.items():
        if unread.unread and not op.known:
            yield f"{what} is unread, as {unread.unread}"


def _styled(value: Any, depth: int = 0) -> Any:
    """As the built-in specs are laid out. The emitter quotes whatever needs it."""
    if isinstance(value, str):
        is_block = "\n" in value and value.replace("\n", "").isprintable()
        return LiteralScalarString(value) if is_block else value
    styled: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        styled = CommentedMap(
            (k, _styled(it, depth + 1)) for k, it in value.items() if it is not None
        )
        is_flow = depth > 0 and not any(isinstance(it, str) and " " in it for it in value.values())
    elif isinstance(value, list):
        styled = CommentedSeq(_styled(each, depth + 1) for each in value)
        is_flow = not any(isinstance(each, dict) for each in value)
    else:
        return value
    if is_flow:
        styled.fa.set_flow_style()
    return styled


def spec_from(op: JavaOp, builtins: Library) -> Draft:
    keys = _known_keys(op, op.known, builtins) if op.known else _skeleton_keys(op)
    remarks = list(_remarks(op, keys))
    keys["names"] = {key: name for key, name in keys["names"].items() if name}
    kept = {key: keys[key] for key in SpecKeys.model_fields if keys.get(key) not in (None, [], {})}
    writer, stream = YAML(), io.StringIO()
    writer.width = 1000  # folding leaves trailing spaces
    writer.indent(mapping=2, sequence=4, offset=2)
    writer.dump(_styled(kept), stream)
    advice = "" if op.known else f"# The registry does not know this op: fill in each {TODO}.\n"
    heading = f"# Imported from the class {op.declaration.name}.\n{advice}"
    return Draft(keys["name"], heading + stream.getvalue(), op.known is not None, remarks)
