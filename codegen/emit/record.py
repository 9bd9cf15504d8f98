"""registry.json: the reviewable record of every name, number and signature."""

import json
import math
from collections.abc import Iterable, Sequence
from typing import Any

from ..catalog import Op
from ..records import FORMAT_VERSION, Record, Retired
from ..spec.model import Identity, Param


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None and value != []}


def _number(value: float | str | None) -> float | str | None:
    """JSON has no infinity or NaN."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _params(params: Sequence[Param]) -> list[dict[str, Any]]:
    return [
        _without_blanks(
            {
                "name": param.name,
                "type": param.type,
                "slot": param.slot,
                "table": param.is_table or None,
            }
            | {key: _number(getattr(param, key)) for key in ("default", "min", "max")}
        )
        for param in params
    ]


def _identity(identity: Identity) -> dict[str, Any]:
    return {
        "name": identity.name if identity.name_place else None,
        "family": identity.family if identity.number_place else None,
        "opNum": identity.op_num if identity.number_place else None,
        "onnx": identity.onnx,
        "tensorflow": identity.tensorflow,
        "nd4j": identity.nd4j,
    }


def describe(op: Op) -> dict[str, Any]:
    spec = op.spec
    aliases = [
        _identity(alias.identity)
        | (
            {}
            if _params(alias.extras) == _params(spec.extras)
            else {"extraArgs": _params(alias.extras)}
        )
        for alias in spec.aliases
    ]
    formulas = {name: formula.text for name, formula in spec.gradient_formulas.items()}
    return _without_blanks(
        {
            **_identity(spec.identity),
            "calls": spec.calls.name if spec.calls else None,
            "kind": op.kind.value,
            "random": op.random or None,
            "inputs": _params(spec.inputs),
            "extraArgs": _params(spec.extras),
            "dtypes": [dtype.name for dtype in spec.dtypes],
            "output": spec.output,
            "outputs": [dtype.name for dtype in spec.outputs] if spec.output == "chosen" else None,
            "requires": [test.text for test in spec.requires],
            "formula": {key: formula.text for key, formula in spec.formula.parts.items()},
            "gradient": formulas or spec.gradient,
            "aliases": list(map(_without_blanks, aliases)),
        }
    )


def record_of(ops: Sequence[Op]) -> Record:
    return Record.model_validate({"format": FORMAT_VERSION, "ops": list(map(describe, ops))})


def _listed(entries: Iterable[str]) -> str:
    lines = ",\n".join(entries)
    return f"[\n{lines}\n  ]" if lines else "[]"


def _entry(op: Op) -> str:
    fields = (f"      {json.dumps(key)}: {json.dumps(it)}" for key, it in describe(op).items())
    return "    {\n" + ",\n".join(fields) + "\n    }"


def record_file(ops: Sequence[Op], retired: Sequence[Retired] | None = None) -> str:
    """One field to a line, so that a diff shows what changed. Only a history tells `retired`."""
    fields = {"format": str(FORMAT_VERSION), "ops": _listed(map(_entry, ops))}
    if retired is not None:
        fields["retired"] = _listed(f"    {json.dumps(each.model_dump())}" for each in retired)
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"
