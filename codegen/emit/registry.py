"""The public header, each op's tables and functions, and the lists that find them."""

from collections.abc import Mapping, Sequence

from ..catalog import Op
from ..dtypes import ALL
from ..lower.program import Program
from . import signatures
from .formula_text import gradient_text
from .text import render, spec_label

_SIGNATURES = {
    function.__name__: function
    for function in (
        signatures.flat_function,
        signatures.flat_gradient,
        signatures.has_flat_gradient,
        signatures.named_rows,
        signatures.tensor_function,
        signatures.tensor_gradient,
    )
}


def header_file(ops: Sequence[Op]) -> str:
    return render("ops.h", ops=ops, **_SIGNATURES)


def _kernel_symbols(programs: Sequence[Program]) -> list[str]:
    kernels = (kernel for program in programs for kernel in program.kernels)
    return list(
        dict.fromkeys(
            filter(None, (name for each in kernels for name in (each.symbol, each.other_symbol)))
        )
    )


def tables_file(programs: Mapping[Op, Sequence[Program]]) -> str:
    return render(
        "tables.c",
        programs=programs,
        kernel_symbols=_kernel_symbols,
        spec_label=spec_label,
        gradient_text=gradient_text,
        dtype_mask=lambda dtypes: sum(1 << ALL.index(dtype) for dtype in dtypes),
        **_SIGNATURES,
    )


def registry_file(ops: Sequence[Op]) -> str:
    rows = [row.identity for op in ops for row in op.spec.rows]
    return render(
        "registry.c",
        rows=rows,
        by_name=sorted((row for row in rows if row.name_place), key=lambda row: row.name),
        by_number=sorted(
            (row for row in rows if row.number_place), key=lambda row: (row.family, row.op_num)
        ),
    )
