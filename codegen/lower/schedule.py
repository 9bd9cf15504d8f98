"""Splits a lowered graph into the steps that the runtime runs (include/opmill/kernel.h).

Folds that wait for no other share a pass over the data. A fold that is only needed where a
`rarely(...)` test holds gets a pass of its own, which is skipped when no row needs it. A costly
value that several passes read is computed once, and kept.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import reduce

from ..dtypes import BOOL
from ..formula.graph import ELEMENT_LEAVES, Level, Node, frontier, node, topological
from ..formula.primitives import cost_of
from .folds import position_of

MAX_STEP_INPUTS = 12
MAX_STEP_OUTPUTS = 8
MAX_OPERANDS = 48
MAX_KEPT = 4
# In the units of a primitive's cost.
_WORTH_KEEPING = 16


class StepKind(Enum):
    MAP_ELEMENTS = "map"
    MAP_ROWS = "finish"
    KEEP = "keep"
    FOLD = "fold"
    LOAD_ROWS = "load"


@dataclass(frozen=True)
class Step:
    kind: StepKind
    inputs: tuple[Node, ...]
    results: tuple[Node, ...]
    guard: Node | None = None

    @property
    def outputs(self) -> tuple[Node, ...]:
        """The values that it leaves in memory: a fold that finds a position leaves two."""
        if self.kind is not StepKind.FOLD:
            return self.results
        pairs = (
            (fold, position_of(fold))[: 1 + fold.value.finds_position] for fold in self.results
        )
        return tuple(value for pair in pairs for value in pair)

    @property
    def stops_early(self) -> bool:
        return self.kind is StepKind.FOLD and all(fold.value.stops_early for fold in self.results)


def _guards(results: Sequence[Node]) -> dict[Node, Node | None]:
    """For each fold, the test without which nothing needs it."""
    order = topological(results)
    tests: dict[Node, tuple[Node, ...]] = dict.fromkeys(results, ())
    for user in reversed(order):
        for place, arg in enumerate(user.args):
            rare = user.op == "select" and place == 1 and user.args[0].op == "rarely"
            here = (*tests[user], user.args[0]) if rare else tests[user]
            tests[arg] = tuple(test for test in tests.get(arg, here) if test in here)
    return {
        fold: reduce(lambda a, b: node("and", BOOL, a, b), tests[fold]) if tests[fold] else None
        for fold in order
        if fold.op == "fold"
    }


def _passes(guards: dict[Node, Node | None]) -> list[tuple[Node | None, list[Node]]]:
    stages: dict[Node, int] = {}

    def stage(fold: Node) -> int:
        if fold not in stages:
            needs = [*fold.args, *filter(None, [guards[fold]])]
            earlier = frontier(needs, lambda each: each.op == "fold")
            stages[fold] = 1 + max(map(stage, earlier), default=0)
        return stages[fold]

    passes: dict[tuple[int, Node | None], list[Node]] = {}
    for fold in sorted(guards, key=stage):
        passes.setdefault((stage(fold), guards[fold]), []).append(fold)
    # Four folds leave at most MAX_STEP_OUTPUTS values, and still fit the registers.
    return [
        (guard, folds[start : start + 4])
        for (_, guard), folds in passes.items()
        for start in range(0, len(folds), 4)
    ]


def _operands_of(roots: Sequence[Node], kept: Container[Node]) -> tuple[Node, ...]:
    def is_operand(each: Node) -> bool:
        return each.op in ELEMENT_LEAVES or each.level is Level.ROW or each in kept

    return tuple(frontier(roots, is_operand))


def _work_of(roots: Sequence[Node], kept: Container[Node]) -> list[Node]:
    """What a pass computes for each element."""
    operands = set(_operands_of(roots, kept))
    found = topological(roots, operands)
    return [each for each in found if each.level is Level.ELEMENT and each not in operands]


def _worth_keeping(passes: Sequence[Sequence[Node]]) -> list[Node]:
    """The largest costly values that a pass would compute after an earlier one has."""
    kept: list[Node] = []
    earlier: set[Node] = set()
    for roots in passes:
        for value in frontier(
            roots,
            lambda each: (
                each.level is not Level.ELEMENT or (each in earlier and each.dtype is not BOOL)
            ),
        ):
            cost = sum(cost_of(each.op) for each in _work_of([value], kept))
            if cost >= _WORTH_KEEPING and len(kept) < MAX_KEPT:
                kept.append(value)
        earlier.update(_work_of(roots, kept))
    return kept


def schedule(results: Sequence[Node], *, per_row: bool) -> list[Step]:
    """`per_row` says that the one result is a row value, rather than one per element."""
    steps: list[Step] = []
    stored: set[Node] = set()

    def add(step: Step) -> None:
        steps.append(step)
        stored.update(step.outputs)

    def store(values: tuple[Node | None, ...]) -> None:
        rows = (value for value in values if value and value.level is Level.ROW)
        missing = [value for value in dict.fromkeys(rows) if value not in stored]
        for start in range(0, len(missing), MAX_STEP_OUTPUTS):
            some = missing[start : start + MAX_STEP_OUTPUTS]
            add(Step(StepKind.MAP_ROWS, tuple(frontier(some, stored.__contains__)), tuple(some)))

    def operands_of(
        roots: Sequence[Node], given: Container[Node], guard: Node | None = None
    ) -> tuple[Node, ...]:
        """Adds the steps that make them."""
        inputs = _operands_of(roots, given)
        for value in inputs:
            if value in kept and value not in stored:
                add(Step(StepKind.KEEP, operands_of([value], set(kept) - {value}), (value,)))
        store((guard, *inputs))
        return inputs

    passes = _passes(_guards(results))
    usual = [[fold.args[0] for fold in folds] for guard, folds in passes if not guard]
    kept = _worth_keeping([*usual, results]) if passes else []
    for value in topological(results):
        if value.op == "row_input":
            add(
                Step(StepKind.LOAD_ROWS, (node("input", value.dtype, value=value.value),), (value,))
            )
    for guard, folds in passes:
        inputs = operands_of([fold.args[0] for fold in folds], kept, guard)
        add(Step(StepKind.FOLD, inputs, tuple(folds), guard))
    if per_row:
        store(tuple(results))
    else:
        add(Step(StepKind.MAP_ELEMENTS, operands_of(results, kept), tuple(results)))
    return steps
