"""The public header, each op's tables and functions, and the lists that find them."""

from collections.abc import Mapping, Sequence

from ..catalog import Op
from ..dtypes import ALL
from ..lower.program import Program
from .signatures import flat_function, named_rows, tensor_function
from .text import render, spec_label

_SIGNATURES = {
    "flat_function": flat_function,
    "tensor_function": tensor_function,
    "named_rows": named_rows,
}


def header_file(ops: Sequence[Op]) -> str:
    return render("ops.h", ops=ops, **_SIGNATURES)


def _kernel_symbols(programs: Sequence[Program]) -> list[str]:
    symbols = []
    for kernel in (kernel for program in programs for kernel in program.kernels):
        symbols.append(kernel.symbol)
        if kernel.reducers and not kernel.factors:
            symbols.append(f"{kernel.symbol}_columns")
    return list(dict.fromkeys(symbols))


def tables_file(programs: Mapping[Op, Sequence[Program]]) -> str:
    return render(
        "tables.c",
        programs=programs,
        kernel_symbols=_kernel_symbols,
        spec_label=spec_label,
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
