"""Type stubs for the Python package's ops."""

import math
from collections.abc import Sequence

from ..catalog import Op, OpKind
from ..spec.model import Alias, Param
from .signatures import named_rows
from .text import render


def _positional(param: Param, annotation: str, may_default: bool) -> str:
    if param.default is None:
        return f"{param.name}: {annotation}"
    default = param.default
    shown = "None" if isinstance(default, str) else default if math.isfinite(default) else "..."
    return f"{param.name}: {annotation} | None" + (f" = {shown}" if may_default else "")


def _parameters(op: Op, row: Alias) -> list[str]:
    typed = [(param, "_Operand") for param in op.spec.inputs]
    typed += [(param, "_Number") for param in row.extras]
    positional = [
        _positional(param, annotation, all(later.default is not None for later, _ in typed[k:]))
        for k, (param, annotation) in enumerate(typed)
    ]
    reduces = op.kind is OpKind.REDUCTION
    any_shape = not reduces and all(
        param.default is not None or param.is_table for param in op.spec.inputs
    )
    takes_axes = op.kind is not OpKind.ELEMENTWISE or op.takes_broadcast_axes(row.identity)
    keywords = {
        f"axis: _Ints | None = {-1 if op.kind is OpKind.ALONG_AXIS else None}": takes_axes,
        "keepdims: bool = False": reduces,
        "shape: _Ints | None = None": any_shape,
        "dtype: object = None": any_shape or op.spec.output == "chosen",
        "rng: _core.Rng | None = None": op.random,
        "out: object = None": True,
    }
    return ["self", *positional, "*", *(text for text, taken in keywords.items() if taken)]


def stubs_file(ops: Sequence[Op]) -> str:
    functions = [
        (row.identity.name, repr(op.spec.doc), _parameters(op, row))
        for op in ops
        for row in named_rows(op)
    ]
    return render("ops.pyi", functions=sorted(functions))
