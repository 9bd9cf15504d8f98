"""Each variant's steps with their kernels and operands. A kernel that repeats is made once."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..catalog import Op, Variant
from ..dtypes import BOOL, DType, unsigned
from ..errors import ErrorLog, SpecError
from ..formula.graph import Level, Node
from .instructions import Body, build_body
from .rewrite import rewrite
from .schedule import MAX_OPERANDS, MAX_STEP_INPUTS, Step, StepKind, schedule


@dataclass(frozen=True)
class Kernel:
    body: Body
    result_sizes: tuple[int, ...]  # for a map; 0 for a mask, which is stored as bytes
    reducers: tuple[str, ...]  # for a fold, as include/opmill/simd/reducers.h names them
    row_inputs: tuple[bool, ...]  # for a fold, which inputs are row values
    symbol: str = field(compare=False)
    owner: Variant = field(compare=False)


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
    kernel: Kernel
    inputs: tuple[int, ...]
    outputs: tuple[int, ...]
    guard: int | None


@dataclass(frozen=True)
class Program:
    variant: Variant
    operands: tuple[Operand, ...]
    steps: tuple[BoundStep, ...]
    result: int  # the operand that holds it

    @property
    def needs_elements(self) -> bool:
        """Whether it always runs a reducer that has no identity."""
        folds = (bound.step for bound in self.steps if bound.step.kind is StepKind.FOLD)
        return any(
            fold.value.needs_elements for step in folds if not step.guard for fold in step.results
        )

    @property
    def row_value_count(self) -> int:
        return sum(operand.source == "row" for operand in self.operands)

    @property
    def is_plain(self) -> bool:
        return all(operand.source in ("input", "output", "row") for operand in self.operands)

    @property
    def is_direct(self) -> bool:
        return self.is_plain and [bound.outputs for bound in self.steps] == [(self.result,)]

    @property
    def is_ordered(self) -> bool:
        return any(operand.reducer == "position" for operand in self.operands)


class _Operands:
    """Numbers a variant's operands. The inputs come first, in order."""

    def __init__(self, variant: Variant) -> None:
        self.listed = [Operand("input", dtype, k) for k, dtype in enumerate(variant.input_dtypes)]
        self.known: dict[Node, int] = {}

    def add(self, operand: Operand) -> int:
        self.listed.append(operand)
        return len(self.listed) - 1

    def describe(self, value: Node) -> Operand:
        if value.op == "index":
            return Operand("index", value.dtype)
        if value.op == "draw":
            return Operand("uniform", value.dtype, value.value)
        if value.op == "chance":
            draw, extra, dtype = value.value
            return Operand("chance", BOOL, draw, extra, term=dtype)
        number = sum(operand.source == "row" for operand in self.listed)
        if value.op == "fold":
            return Operand("row", value.dtype, number, 0, value.value.reducer, value.args[0].dtype)
        if value.op == "position":
            return Operand(
                "row", value.dtype, number, 0, "position", unsigned(value.args[0].dtype.bits)
            )
        return Operand("row", value.dtype, number)

    def of(self, value: Node) -> int:
        if value.op == "input":
            return int(value.value)
        if value not in self.known:
            self.known[value] = self.add(self.describe(value))
        return self.known[value]


def _kernel(step: Step, names: dict[Node, str], symbol: str, variant: Variant) -> Kernel:
    if step.kind is not StepKind.FOLD:
        sizes = tuple(0 if each.dtype is BOOL else each.dtype.size for each in step.results)
        return Kernel(build_body(step.inputs, step.results, names), sizes, (), (), symbol, variant)
    terms = [fold.args[0] for fold in step.results]
    reducers = tuple(f"{fold.value.reducer}_{fold.args[0].dtype.name}" for fold in step.results)
    rows = tuple(each.level is Level.ROW for each in step.inputs)
    return Kernel(build_body(step.inputs, terms, names), (), reducers, rows, symbol, variant)


def _program(variant: Variant, kernels: dict[Kernel, Kernel]) -> Program:
    result, names = rewrite(variant.result, variant.names)
    operands = _Operands(variant)
    steps = []
    for number, step in enumerate(schedule(result)):
        inputs = tuple(map(operands.of, step.inputs))
        if step.kind is StepKind.MAP_ELEMENTS:
            outputs: tuple[int, ...] = (operands.add(Operand("output", variant.output)),)
        else:
            outputs = tuple(map(operands.of, step.outputs))
        if len(inputs) > MAX_STEP_INPUTS or len(operands.listed) > MAX_OPERANDS:
            raise SpecError(
                variant.spec.place,
                f"the formula is too large: one pass reads at most {MAX_STEP_INPUTS} inputs, draws "
                f"and reduced values, and an op has at most {MAX_OPERANDS} of them",
            )
        symbol = (
            f"opmk_{variant.spec.identity.symbol}_{variant.suffix}_{step.kind.value}{number or ''}"
        )
        kernel = _kernel(step, names, symbol, variant)
        guard = operands.of(step.guard) if step.guard else None
        steps.append(BoundStep(step, kernels.setdefault(kernel, kernel), inputs, outputs, guard))
    holder = operands.of(result) if result.level is Level.ROW else steps[-1].outputs[0]
    return Program(variant, tuple(operands.listed), tuple(steps), holder)


def lower_ops(ops: Iterable[Op]) -> dict[Op, list[Program]]:
    """Raises SpecErrors for formulas past the runtime's limits."""
    log = ErrorLog()
    kernels: dict[Kernel, Kernel] = {}
    programs = {}
    # An op comes before the aliases that call it, so that a shared kernel carries its name.
    for op in sorted(ops, key=lambda each: each.spec.calls is not None):
        with log.catching():
            programs[op] = [_program(variant, kernels) for variant in op.variants]
    log.raise_any()
    return programs
