"""The kernels' C. One file serves every target, and is compiled once for each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, groupby, pairwise

from ..lower.instructions import Instruction
from ..lower.program import Kernel, Program
from ..lower.stages import stage_numbers
from .text import render, spec_label

# A pairs kernel repeats its body 16 times, if that costs no more than this.
_CHEAP = 9
# A fold of so little would be held up by moving its totals between registers, so it is unrolled.
_TINY = 2
_INLINE_CHARS = 48


@dataclass(frozen=True)
class Variable:
    c_type: str
    name: str
    value: str = ""
    is_carried: bool = False  # a later stage reads it

    @property
    def reference(self) -> str:
        return f"c->{self.name}" if self.is_carried else self.name


@dataclass(frozen=True)
class Stream:
    """An array that a kernel reads or writes."""

    name: str
    number: int
    c_type: str
    size: int
    is_row_value: bool = False
    is_mask: bool = False


def _as_statements(
    instructions: Sequence[Instruction],
    results: Sequence[int],
    *,
    name_results: bool = False,
    in_stages: bool = False,
) -> tuple[list[Variable], list[list[Variable]], list[str]]:
    """Parameters, each stage's variables, and results. A short value used once stays inline."""
    numbers = stage_numbers(instructions) if in_stages else [0] * len(instructions)
    last = max(numbers, default=0)
    carried = {
        arg
        for number, each in zip(numbers, instructions, strict=True)
        for arg in each.args
        if numbers[arg] < number
    } | {index for index in results if numbers[index] < last}
    uses = Counter(arg for each in instructions for arg in each.args)
    uses.update(results)
    parameters: list[Variable] = []
    stages: list[list[Variable]] = [[] for _ in range(last + 1)]
    texts: list[str] = []
    taken: set[str] = set()
    for index, each in enumerate(instructions):
        text = each.text.format(*(texts[arg] for arg in each.args))
        is_carried = bool(text) and index in carried
        if each.args or "job" in text:
            short = uses[index] == 1 and len(text) <= _INLINE_CHARS
            inline = short and not each.name and not is_carried
        else:
            inline = is_carried or not each.name
        if text and inline and not (name_results and index in results):
            texts.append(text)
            continue
        # The underscore keeps a formula's names apart from C's and the vector layer's.
        name = f"{each.name}_" if each.name and each.name not in taken else f"t{index}"
        taken.add(each.name or "")
        variable = Variable(each.c_type, name, text, is_carried)
        texts.append(variable.reference)
        (stages[numbers[index]] if text else parameters).append(variable)
    return parameters, stages, [texts[index] for index in results]


def _template_of(kernel: Kernel) -> str:
    if kernel.reducers:
        return "pairs.c" if kernel.factors else "fold.c"
    return "finish.c" if kernel.is_finish else "map.c"


def kernel_text(kernel: Kernel) -> str:
    body = kernel.body
    _, [prologue], shared = _as_statements(body.prologue, body.shared, name_results=True)
    is_map = not kernel.reducers and not kernel.is_finish
    parameters, stages, results = _as_statements(
        body.lanes, body.results, in_stages=is_map and bool(body.input_sizes)
    )
    row_inputs = kernel.row_inputs or (False,) * len(body.input_sizes)
    inputs = [
        Stream(f"in{k}", k, parameters[k].c_type, size, is_row_value=row_inputs[k])
        for k, size in enumerate(body.input_sizes)
    ]
    result_types = [body.lanes[index].c_type for index in body.results]
    outputs = [
        Stream(f"out{k}", k, result_types[k], size or 1, is_mask=not size)
        for k, size in enumerate(kernel.result_sizes)
    ]
    first_outputs = [0]
    for reducer in kernel.reducers:
        first_outputs.append(first_outputs[-1] + 1 + reducer.startswith("arg"))
    rendered = partial(
        render,
        _template_of(kernel),
        factors=[
            range(start, end) for start, end in pairwise(accumulate(kernel.factors, initial=0))
        ],
        symbol=kernel.symbol,
        bits=body.bits,
        is_costly=body.is_costly,
        is_tiny=body.cost <= _TINY and len(kernel.reducers) == 1 and not kernel.is_rare,
        unroll="V_ROLLED" if body.is_costly or kernel.is_rare else "V_UNROLL_FOUR",
        cheap=body.cost <= _CHEAP,
        prologue=prologue,
        shared=shared,
        parameters=parameters,
        stages=stages,
        results=[Variable(c_type, f"out{k}", results[k]) for k, c_type in enumerate(result_types)],
        inputs=inputs,
        outputs=outputs,
        folds=list(zip(kernel.reducers, first_outputs, strict=False)),
        output_count=first_outputs[-1],
    )
    also_by_rows = kernel.other_symbol and is_map
    return rendered(by_rows=False) + (rendered(by_rows=True) if also_by_rows else "")


def owned_kernels(programs: Iterable[Program]) -> list[Kernel]:
    return list(
        dict.fromkeys(
            kernel
            for each in programs
            for kernel in each.kernels
            if kernel.owner.spec is each.variant.spec
        )
    )


def kernels_file(programs: Iterable[Program]) -> str:
    return file_of(owned_kernels(programs))


def file_of(kernels: Sequence[Kernel]) -> str:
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
