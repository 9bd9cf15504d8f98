"""The op reference, as Markdown."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..catalog import Op
from ..spec.model import Alias, Identity, Param
from .formula_text import gradient_text

_GRADIENTS = {"zero": "Its gradient is zero.", "none": "It has no gradient."}
# A derived rule past this length is of no use to a reader.
_LONGEST_GRADIENT = 400


def _prose(text: str) -> str:
    """A spec's own text, in which only `code` is markup."""
    pieces = re.split(r"(`[^`]+`)", " ".join(text.split()))
    escaped = (
        piece if k % 2 else re.sub(r"([\\`*_\[\]<>&|~])", r"\\\1", piece)
        for k, piece in enumerate(pieces)
    )
    return re.sub(r"^(\d*)([#+=.)-])(?=\s|[#=-]|$)", r"\1\\\2", "".join(escaped))


def _code(text: str) -> str:
    return "\n".join(f"    {line}".rstrip() for line in text.splitlines())


def _param(param: Param) -> str:
    return param.name if param.default is None else f"{param.name}={param.default}"


def _number(identity: Identity) -> str:
    return f"`{identity.family}` {identity.op_num}"


def _alias(alias: Alias) -> str:
    identity = alias.identity
    parts = [f"`{identity.name}`"] if identity.name_place else []
    return " ".join([*parts, *([f"({_number(identity)})"] if identity.number_place else [])])


def _entry(op: Op, numbered: Sequence[Op]) -> Iterator[str]:
    spec = op.spec
    params = (*spec.inputs, *spec.extras)
    yield f"### {spec.name}"
    yield f"`{spec.name}({', '.join(map(_param, params))})`. {_prose(spec.doc)}".rstrip()
    if not spec.calls:
        yield _code(spec.formula_text)
    facts = [f"Takes {' '.join(dtype.name for dtype in spec.dtypes)}."]
    facts += [f"The output is `{spec.output}`."] if spec.output != "same" else []
    facts += [
        f"`{each.name}` is from {each.bounds[0]:g} to {each.bounds[1]:g}."
        for each in params
        if each.bounds
    ]
    facts += [f"Requires `{' '.join(test.text.split())}`." for test in spec.requires]
    facts += [f"Number: {_number(spec.identity)}."] if spec.identity.number_place else []
    facts += [f"Also {', '.join(map(_alias, spec.aliases))}."] if spec.aliases else []
    facts += [
        f"{_number(each.spec.identity)} is {_prose(each.spec.doc)}"
        for each in numbered
        if each.spec.calls is spec
    ]
    gradient = gradient_text(op)
    if not gradient:
        yield " ".join([*facts, _GRADIENTS.get(spec.gradient, _GRADIENTS["none"])])
    elif len(gradient) > _LONGEST_GRADIENT:
        yield " ".join([*facts, f"`opmill show {spec.name}` prints its gradient."])
    else:
        yield " ".join([*facts, "Its gradient:"])
        yield _code(gradient)


def _kind(op: Op) -> str:
    return "random" if op.random else op.kind.value.replace("_", " ")


def reference_page(ops: Sequence[Op]) -> str:
    parts = ["# Op reference", "Generated from the specs by `opmill list --markdown`."]
    named = [op for op in ops if op.spec.identity.name_place]
    numbered = [op for op in ops if not op.spec.identity.name_place]
    for kind, grouped in groupby(sorted(named, key=lambda op: (_kind(op), op.spec.name)), _kind):
        listed = list(grouped)
        names = [op.spec.name for op in listed]
        parts += [f"## {kind.capitalize()} ops", ", ".join(f"[`{n}`](#{n.lower()})" for n in names)]
        parts += [part for op in listed for part in _entry(op, numbered)]
    return "\n\n".join(parts) + "\n"
