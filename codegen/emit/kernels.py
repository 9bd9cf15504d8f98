"""The kernels' C. One file serves every target, and is compiled once for each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby, pairwise

from ..lower.instructions import Instruction
from ..lower.program import Kernel, Program
from .text import render, spec_label

# A body that costs more than this is not unrolled: the CPU overlaps its turns by itself.
_UNROLL_LIMIT = 19
_INLINE_CHARS = 48


@dataclass(frozen=True)
class Variable:
    c_type: str
    name: str
    value: str = ""


@dataclass(frozen=True)
class Stream:
    """An array that a kernel reads or writes."""

    number: int
    c_type: str
    size: int
    is_row_value: bool = False
    is_mask: bool = False


def _as_statements(
    instructions: Sequence[Instruction], results: Sequence[int], *, name_results: bool
) -> tuple[list[Variable], list[Variable], list[str]]:
    """Parameters, local variables and results. A short value that is used once stays inline."""
    uses = Counter(arg for each in instructions for arg in each.args)
    uses.update(results)
    parameters: list[Variable] = []
    statements: list[Variable] = []
    texts: list[str] = []
    taken: set[str] = set()
    for index, each in enumerate(instructions):
        text = each.text.format(*(texts[arg] for arg in each.args))
        inline = uses[index] == 1 and len(text) <= _INLINE_CHARS and not each.name
        literal = not each.args and "job" not in text
        if (
            text
            and (inline or (literal and not each.name))
            and not (name_results and index in results)
        ):
            texts.append(text)
            continue
        # The underscore keeps a formula's names apart from C's and the vector layer's.
        name = f"{each.name}_" if each.name and each.name not in taken else f"t{index}"
        taken.add(each.name or "")
        texts.append(name)
        (statements if text else parameters).append(Variable(each.c_type, name, text))
    return parameters, statements, [texts[index] for index in results]


def kernel_text(kernel: Kernel) -> str:
    body = kernel.body
    _, prologue, shared = _as_statements(body.prologue, body.shared, name_results=True)
    parameters, statements, results = _as_statements(body.lanes, body.results, name_results=False)
    row_inputs = kernel.row_inputs or (False,) * len(body.input_sizes)
    inputs = [
        Stream(k, parameters[k].c_type, size, is_row_value=row_inputs[k])
        for k, size in enumerate(body.input_sizes)
    ]
    result_types = [body.lanes[index].c_type for index in body.results]
    outputs = [
        Stream(k, result_types[k], size or 1, is_mask=not size)
        for k, size in enumerate(kernel.result_sizes)
    ]
    first_outputs = [0]
    for reducer in kernel.reducers:
        first_outputs.append(first_outputs[-1] + 1 + reducer.startswith("arg"))
    rendered = partial(
        render,
        "pairs.c" if kernel.factors else "fold.c" if kernel.reducers else "map.c",
        factors=[
            range(start, end) for start, end in pairwise(accumulate(kernel.factors, initial=0))
        ],
        symbol=kernel.symbol,
        bits=body.bits,
        unroll=4 if body.cost <= _UNROLL_LIMIT else 1,
        cheap=body.cost <= _UNROLL_LIMIT // 2,
        prologue=prologue,
        shared=shared,
        parameters=parameters,
        statements=statements,
        results=[Variable(c_type, f"out{k}", results[k]) for k, c_type in enumerate(result_types)],
        inputs=inputs,
        outputs=outputs,
        folds=list(zip(kernel.reducers, first_outputs, strict=False)),
        output_count=first_outputs[-1],
    )
    also_by_rows = kernel.other_symbol and not kernel.reducers
    return rendered(by_rows=False) + (rendered(by_rows=True) if also_by_rows else "")


def kernels_file(programs: Iterable[Program]) -> str:
    """The kernels that these programs own."""
    kernels = list(
        dict.fromkeys(
            kernel
            for each in programs
            for kernel in each.kernels
            if kernel.owner.spec is each.variant.spec
        )
    )
    ops = [
        (spec, spec_label(spec), [kernel_text(kernel) for kernel in owned])
        for spec, owned in groupby(kernels, lambda kernel: kernel.owner.spec)
    ]
    return render(
        "kernels.c",
        ops=ops,
        headers=sorted({header for kernel in kernels for header in kernel.body.headers}),
        has_folds=any(kernel.reducers for kernel in kernels),
    )
