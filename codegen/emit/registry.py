"""The public header, each op's tables and functions, and the lists that find them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from ..catalog import Op
from ..dtypes import ALL
from ..home import version
from ..lower.program import Program
from . import signatures
from .formula_text import gradient_text
from .text import render, spec_label


def _signatures(pack: str | None) -> dict[str, object]:
    """What the templates call. A pack's name is the prefix of its functions."""
    prefixed = (
        signatures.flat_function,
        signatures.flat_gradient,
        signatures.tensor_function,
        signatures.tensor_gradient,
    )
    return {
        "pack": pack,
        "has_flat_gradient": signatures.has_flat_gradient,
        "named_rows": signatures.named_rows,
        **{each.__name__: partial(each, prefix=pack or "opm") for each in prefixed},
    }


def header_file(ops: Sequence[Op], pack: str | None = None) -> str:
    return render("ops.h", ops=ops, **_signatures(pack))


def _kernel_symbols(programs: Sequence[Program]) -> list[str]:
    kernels = (kernel for program in programs for kernel in program.kernels)
    return list(
        dict.fromkeys(
            filter(None, (name for each in kernels for name in (each.symbol, each.other_symbol)))
        )
    )


def tables_file(programs: Mapping[Op, Sequence[Program]], pack: str | None = None) -> str:
    return render(
        "tables.c",
        programs=programs,
        kernel_symbols=_kernel_symbols,
        spec_label=spec_label,
        gradient_text=gradient_text,
        dtype_mask=lambda op: sum({1 << ALL.index(each.dtype) for each in op.variants}),
        **_signatures(pack),
    )


def _lists(ops: Iterable[Op]) -> dict[str, object]:
    rows = [row.identity for op in ops for row in op.spec.rows]
    numbered = (row for row in rows if row.number_place)
    return {
        "rows": rows,
        "by_name": sorted((row for row in rows if row.name_place), key=lambda row: row.name),
        "by_number": sorted(numbered, key=lambda row: (row.family, row.op_num)),
    }


def registry_file(ops: Sequence[Op]) -> str:
    return render("registry.c", pack=None, **_lists(ops))


def pack_file(
    programs: Mapping[Op, Sequence[Program]], pack: str, code_for: Mapping[str, str]
) -> str:
    """A pack's registry and tables. `code_for` has each target, best first, with the one whose
    kernels it runs."""
    head = render("registry.c", pack=pack, version=version(), code_for=code_for, **_lists(programs))
    return f"{head}\n{tables_file(programs, pack)}"
