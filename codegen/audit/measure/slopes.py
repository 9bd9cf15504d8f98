"""An op's numerical derivatives, beside what its gradient rule gives in exact arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mpmath import mp

from ...catalog import Variant
from ...formula.graph import Node, constant, substituted
from ...numbers import Number
from ...reference import reals
from ...reference.evaluator import (
    FULL_PRECISION,
    QUICK_PRECISION,
    Evaluator,
    Unpredictable,
    rounded,
)
from ...reference.expectation import Expectation, Range
from ...reference.gradient_cases import GradientCase, gradient_cases_for
from ...reference.slopes import Slopes
from ...spec.model import Param
from .probes import shown, shown_inputs


@dataclass(frozen=True)
class Slope:
    """The gradient of one input at one element, away from any kink."""

    variant: Variant
    case: GradientCase
    input: int
    at: int
    allowed: Range
    by_rule: Number | None  # None if the input has no rule

    @property
    def param(self) -> Param:
        return self.variant.spec.inputs[self.input]

    @property
    def is_zero(self) -> bool:
        return self.allowed[0] <= 0 <= self.allowed[1]

    @property
    def disagrees(self) -> bool:
        return self.by_rule is not None and not self.allowed[0] <= self.by_rule <= self.allowed[1]

    @property
    def evidence(self) -> str:
        variant, dz = self.variant, self.case.dz
        value = shown(variant.dtype, self.allowed[0] / 2 + self.allowed[1] / 2)
        inputs = shown_inputs(variant, self.case.row, self.at)
        if variant.kind.value == "elementwise":
            return f"for {inputs} and dz = {dz[self.at]}, d{self.param.name} is numerically {value}"
        upstream = dz[0] if len(dz) == 1 else list(dz[:6])
        target = f"d{self.param.name}[{self.at}]"
        return f"for {inputs} and dz = {upstream}, {target} is numerically {value}"


def _by_rule(
    variant: Variant, gradient: Node, case: GradientCase, bits: int
) -> list[Number | None]:
    # A reduction's dz is one number.
    root = substituted(
        [gradient], lambda it, _: constant(it.dtype, case.dz[0]) if it.op == "row_input" else None
    )[gradient]
    dz = [case.dz[at % len(case.dz)] for at in range(case.row.count)]
    evaluator = Evaluator(replace(case.row, inputs=[*case.row.inputs, dz]), ideal=True)
    wanted = {at for ranges in case.ranges.values() for at, it in enumerate(ranges) if it}
    results: list[Number | None] = [None] * case.row.count
    with mp.workprec(bits):
        for at in wanted:
            try:
                value = evaluator.value(root, at, {})
            except Unpredictable:
                continue
            results[at] = rounded(variant.dtype, value) if reals.is_finite(value) else value
    return results


def _slopes_in(variant: Variant, case: GradientCase, k: int, bits: int) -> list[Slope]:
    backward = variant.backward
    by_rule: list[Number | None] = [None] * case.row.count
    if backward and k in backward.inputs:
        by_rule = _by_rule(variant, backward.gradients[backward.inputs.index(k)], case, bits)
    listed = enumerate(case.ranges[k])
    return [Slope(variant, case, k, at, it, by_rule[at]) for at, it in listed if it]


def slopes_of(forward: Expectation) -> Iterator[Slope]:
    variant = forward.variant
    inputs = [k for k, dtype in enumerate(variant.input_dtypes) if dtype.is_float]
    for case in gradient_cases_for(Slopes(forward, inputs), long_rows=False) if inputs else ():
        for k in inputs:
            slopes = _slopes_in(variant, case, k, QUICK_PRECISION)
            if any(each.disagrees for each in slopes):
                slopes = _slopes_in(variant, case, k, FULL_PRECISION)
            yield from slopes
