"""Each variant's steps with their kernels and operands. A kernel that repeats is made once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from ..catalog import Op, OpKind, Variant
from ..dtypes import BOOL, DType, unsigned
from ..errors import ErrorLog, SpecError
from ..formula.empty_rows import needs_elements
from ..formula.graph import Level, Node, node, topological
from .instructions import Body, build_body
from .rewrite import rewrite
from .schedule import MAX_OPERANDS, MAX_STEP_INPUTS, Step, StepKind, schedule

# In the units of a primitive's cost.
_DRAW_COSTS = {"chance": 20, "odds": 20, "uniform": 40, "normal": 100, "choice": 200}


def _inputs_read(value: Node) -> int:
    """Bit k is set if it reads input k."""
    return sum(1 << each.value for each in topological([value]) if each.op == "input")


@dataclass(frozen=True)
class Kernel:
    body: Body
    result_sizes: tuple[int, ...]  # for a map; 0 for a mask, which is stored as bytes
    reducers: tuple[str, ...]  # for a fold, as include/opmill/simd/reducers.h names them
    row_inputs: tuple[bool, ...]  # which inputs are row values, beside others that are not
    factors: tuple[int, ...]  # for all pairs, how many results multiply to each fold's term
    symbol: str = field(compare=False)
    owner: Variant = field(compare=False)
    is_rare: bool = False  # it runs only for rare rows, so it should be small rather than quick
    is_finish: bool = False  # it maps row values to row values

    @property
    def other_symbol(self) -> str | None:
        """Its second function: a fold's for columns, or for rows that of a map with row values."""
        if self.reducers:
            return None if self.factors else f"{self.symbol}_columns"
        return f"{self.symbol}_rows" if any(self.row_inputs) else None


@dataclass(frozen=True)
class Operand:
    """The fields of an opm_operand."""

    source: str
    dtype: DType
    number: int = 0
    arg: int = 0
    reducer: str = "no_reducer"
    term: DType = BOOL


@dataclass(frozen=True)
class BoundStep:
    step: Step
    kernel: Kernel | None
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    guard: int | None


@dataclass(frozen=True)
class Program:
    variant: Variant
    input_dtypes: tuple[DType, ...]  # as they are stored
    operands: tuple[Operand, ...]
    steps: tuple[BoundStep, ...]
    result: int = 0  # the operand that holds it
    pairs: Kernel | None = None
    checks: tuple[tuple[str, "Program"], ...] = ()  # each requirement's text, and its reduction
    backward: tuple["Program", ...] = ()  # and then the one that reads the forward result, if any
    is_backward: bool = False

    @property
    def kernels(self) -> list[Kernel]:
        own = filter(None, [*(bound.kernel for bound in self.steps), self.pairs])
        others = [*(check for _, check in self.checks), *self.backward]
        return [*own, *(kernel for other in others for kernel in other.kernels)]

    @property
    def gradient_inputs(self) -> int:
        """Bit k is set if input k has a gradient."""
        return sum(1 << k for k in self.variant.backward.inputs) if self.variant.backward else 0

    @property
    def retries(self) -> bool:
        return not self.is_backward and self.variant.uses("retry")

    @property
    def needs_elements(self) -> bool:
        return needs_elements(self.variant.result)

    @property
    def is_checked(self) -> bool:
        return bool(self.checks) or self.variant.spec.has_tables

    @property
    def cost(self) -> int:
        usual = (
            bound.kernel.body.cost
            for bound in self.steps
            if bound.kernel and not (bound.kernel.is_rare or bound.kernel.is_finish)
        )
        draws = (_DRAW_COSTS.get(operand.source, 0) for operand in self.operands)
        return min(sum(usual) + sum(draws), 2**16 - 1)

    @property
    def inputs_read(self) -> int:
        return _inputs_read(self.variant.result)

    @property
    def row_value_count(self) -> int:
        return sum(operand.source == "row" for operand in self.operands)

    @property
    def is_plain(self) -> bool:
        return all(operand.source in ("input", "output", "row") for operand in self.operands)

    @property
    def is_direct(self) -> bool:
        return (
            self.is_plain
            and not self.is_checked
            and [bound.outputs for bound in self.steps] == [(self.result,)]
        )

    @property
    def is_ordered(self) -> bool:
        return any(operand.reducer == "position" for operand in self.operands)


class _Operands:
    """Numbers a variant's operands. The inputs come first, in order."""

    def __init__(self, input_dtypes: Sequence[DType]) -> None:
        self.listed = [Operand("input", dtype, k) for k, dtype in enumerate(input_dtypes)]
        self.known: dict[Node, int] = {}

    def add(self, operand: Operand) -> int:
        self.listed.append(operand)
        return len(self.listed) - 1

    def describe(self, value: Node) -> Operand:
        if value.op == "index":
            return Operand("index", value.dtype)
        if value.op == "draw":
            return Operand(
                value.value.kind, value.dtype, value.value.number, *value.value.tables[:1]
            )
        if value.op == "chance":
            source, draw, limit, dtype = value.value
            return Operand(source, BOOL, draw, limit, term=dtype)
        number = sum(operand.source == "row" for operand in self.listed)
        if value.op == "fold":
            return Operand(
                "row",
                value.dtype,
                number,
                _inputs_read(value),
                value.value.reducer,
                value.args[0].dtype,
            )
        if value.op == "position":
            return Operand(
                "row", value.dtype, number, 0, "position", unsigned(value.args[0].dtype.bits)
            )
        return Operand("row", value.dtype, number)

    def keep(self, value: Node, step_number: int) -> None:
        number = sum(operand.source == "kept" for operand in self.listed)
        self.known[value] = self.add(Operand("kept", value.dtype, number, step_number))

    def of(self, value: Node) -> int:
        if value.op == "input":
            return int(value.value)
        if value not in self.known:
            self.known[value] = self.add(self.describe(value))
        return self.known[value]


def _reducer_of(fold: Node) -> str:
    return f"{fold.value.reducer}_{fold.args[0].dtype.name}"


def _kernel(step: Step, names: dict[Node, str], symbol: str, variant: Variant) -> Kernel:
    if step.kind is not StepKind.FOLD:
        sizes = tuple(0 if each.dtype is BOOL else each.dtype.size for each in step.results)
        is_finish = step.kind is StepKind.MAP_ROWS
        rows = tuple(each.level is Level.ROW and not is_finish for each in step.inputs)
        body = build_body(step.inputs, step.results, names)
        return Kernel(body, sizes, (), rows, (), symbol, variant, is_finish=is_finish)
    terms = [fold.args[0] for fold in step.results]
    reducers = tuple(map(_reducer_of, step.results))
    rows = tuple(each.level is Level.ROW for each in step.inputs)
    body = build_body(step.inputs, terms, names)
    return Kernel(body, (), reducers, rows, (), symbol, variant, is_rare=bool(step.guard))


def _pairs_kernel(
    steps: list[Step], names: dict[Node, str], symbol: str, variant: Variant
) -> Kernel | None:
    """For a reduction of two inputs that usually takes one pass: the folds that read both."""
    inputs = [node("input", variant.dtype, value=k) for k in range(2)]
    first, *later = steps
    folds = [fold for fold in first.results if fold.op == "fold" and _inputs_read(fold) == 3]
    if (
        variant.kind is not OpKind.REDUCTION
        or len(variant.spec.inputs) != 2
        or set(first.inputs) != set(inputs)
        or not folds
        or any(
            fold.value.finds_position or fold.value.stops_early or not _inputs_read(fold)
            for fold in first.results
        )
        or any(step.kind is StepKind.FOLD and not step.guard for step in later)
    ):
        return None
    terms = [fold.args[0] for fold in folds]
    fused = [
        fold.value.reducer == "sum" and fold.dtype.is_float and fold.args[0].op == "multiply"
        for fold in folds
    ]
    factors = [term.args if fuses else (term,) for term, fuses in zip(terms, fused, strict=True)]
    body = build_body(inputs, [factor for each in factors for factor in each], names)
    return Kernel(
        body, (), tuple(map(_reducer_of, folds)), (), tuple(map(len, factors)), symbol, variant
    )


def _bind(
    variant: Variant,
    scheduled: list[Step],
    names: dict[Node, str],
    operands: _Operands,
    kernels: dict[Kernel, Kernel],
    stem: str,
) -> tuple[BoundStep, ...]:
    steps = []
    for number, step in enumerate(scheduled):
        inputs = tuple(map(operands.of, step.inputs))
        if step.kind is StepKind.KEEP:
            operands.keep(step.results[0], number)
        if step.kind is StepKind.MAP_ELEMENTS:
            outputs = tuple(
                operands.add(Operand("output", each.dtype, k))
                for k, each in enumerate(step.results)
            )
        else:
            outputs = tuple(map(operands.of, step.outputs))
        if len(inputs) > MAX_STEP_INPUTS or len(operands.listed) > MAX_OPERANDS:
            raise SpecError(
                variant.spec.gradient_place if "_grad" in stem else variant.spec.place,
                f"the formula is too large: one pass reads at most {MAX_STEP_INPUTS} inputs, draws "
                f"and reduced values, and an op has at most {MAX_OPERANDS} of them",
            )
        kernel = None
        if step.kind is not StepKind.LOAD_ROWS:
            kernel = _kernel(step, names, f"{stem}_{step.kind.value}{number or ''}", variant)
            kernel = kernels.setdefault(kernel, kernel)
        steps.append(
            BoundStep(
                step, kernel, inputs, outputs, operands.of(step.guard) if step.guard else None
            )
        )
    return tuple(steps)


def _backward_programs(
    variant: Variant, kernels: dict[Kernel, Kernel], stem: str
) -> tuple[Program, ...]:
    backward = variant.backward
    if not backward:
        return ()
    programs = []
    for suffix, roots in (("grad", backward.gradients), ("grad_z", backward.from_result)):
        if roots:
            results, names = rewrite(roots, backward.names)
            stored = (*variant.input_dtypes, variant.output, variant.output)
            operands = _Operands([dtype.computed for dtype in stored])
            steps = _bind(
                variant,
                schedule(results, per_row=False),
                names,
                operands,
                kernels,
                f"{stem}_{suffix}",
            )
            programs.append(
                Program(variant, stored, tuple(operands.listed), steps, is_backward=True)
            )
    return tuple(programs)


def _program(variant: Variant, kernels: dict[Kernel, Kernel], stem: str) -> Program:
    results, names = rewrite([variant.result], variant.names)
    per_row = results[0].level is Level.ROW
    operands = _Operands(variant.input_dtypes)
    scheduled = schedule(results, per_row=per_row)
    steps = _bind(variant, scheduled, names, operands, kernels, stem)
    pairs = _pairs_kernel(scheduled, names, f"{stem}_pairs", variant)
    return Program(
        variant,
        tuple(variant.input_dtypes),
        tuple(operands.listed),
        steps,
        result=operands.of(results[0]) if per_row else steps[-1].outputs[0],
        pairs=pairs and kernels.setdefault(pairs, pairs),
    )


def _completed(forward: Program, kernels: dict[Kernel, Kernel]) -> Program:
    variant, stem = forward.variant, _stem(forward.variant)
    return replace(
        forward,
        checks=tuple(
            (text, _program(variant.check_of(text), kernels, f"{stem}_check{number}"))
            for number, text in enumerate(variant.requirements)
        ),
        backward=_backward_programs(variant, kernels, stem),
    )


def _stem(variant: Variant) -> str:
    return f"opmk_{variant.spec.identity.symbol}_{variant.suffix}"


def lower_ops(ops: Iterable[Op]) -> dict[Op, list[Program]]:
    """Raises SpecErrors for formulas past the runtime's limits."""
    log = ErrorLog()
    kernels: dict[Kernel, Kernel] = {}
    programs = {}
    # A shared kernel is named after its first user. So an op comes before the aliases that call it,
    # and every forward kernel before any check or backward one.
    for op in sorted(ops, key=lambda each: each.spec.calls is not None):
        with log.catching():
            programs[op] = [_program(each, kernels, _stem(each)) for each in op.variants]
    for op, forward in programs.items():
        with log.catching():
            programs[op] = [_completed(each, kernels) for each in forward]
    log.raise_any()
    return programs
