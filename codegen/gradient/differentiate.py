"""Reverse-mode differentiation of a typed graph.

A contribution to a gradient carries the tests of the branches that it came through, and is made 0
by those tests rather than multiplied by 0. So a branch that is not taken never leaks NaN.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from ..dtypes import BOOL, I64
from ..formula.graph import REDUCERS, Level, Node, constant, node, topological
from ..formula.literals import TypeFault
from ..formula.typing_rules import convert

# A test, and whether it must hold or fail.
Branch = tuple[Node, bool]
# The gradient of each of a primitive's arguments, given its node and dz; None for zero.
PrimitiveRule = Callable[[Node, Node], Sequence[Node | None]]


@dataclass(frozen=True)
class _Share:
    value: Node
    branches: tuple[Branch, ...] = ()

    def settled(self, beyond: Sequence[Branch] = ()) -> Node:
        """Its value, or 0 off its branches, save those in `beyond`."""
        value, zero = self.value, constant(self.value.dtype, 0)
        for test, holds in reversed(self.branches):
            if (test, holds) not in beyond:
                value = node(
                    "select", value.dtype, test, *((value, zero) if holds else (zero, value))
                )
        return value


def _truth(branches: Sequence[Branch]) -> Node:
    tests = (test if holds else node("bitwise_not", BOOL, test) for test, holds in branches)
    return reduce(lambda a, b: node("bitwise_and", BOOL, a, b), tests)


def _plus(a: Node, b: Node) -> Node:
    """Two sides of one test become one choice, which keeps a `rarely` test's folds skippable."""
    zero = constant(a.dtype, 0)
    if a.op == b.op == "select" and a.args[0] is b.args[0]:
        sides = [
            one if other is zero else other if one is zero else _plus(one, other)
            for one, other in zip(a.args[1:], b.args[1:], strict=True)
        ]
        return node("select", a.dtype, a.args[0], *sides)
    if b.op == "negative":
        return node("subtract", a.dtype, a, b.args[0])
    return node("add", a.dtype, a, b)


def _merged(shares: Sequence[_Share]) -> _Share:
    common = tuple(
        each for each in shares[0].branches if all(each in share.branches for share in shares)
    )
    value = reduce(_plus, (share.settled(common) for share in shares))
    own = list(
        dict.fromkeys(
            tuple(each for each in share.branches if each not in common) for share in shares
        )
    )
    always = () in own or any(len(one) == 1 and ((one[0][0], not one[0][1]),) in own for one in own)
    if always:
        return _Share(value, common)
    either = reduce(lambda a, b: node("bitwise_or", BOOL, a, b), map(_truth, own))
    return _Share(value, (*common, (either, True)))


def _summed_over_the_row(share: _Share) -> _Share:
    """What a row's elements contribute to a value that they share."""
    of_row = tuple(each for each in share.branches if each[0].level is not Level.ELEMENT)
    of_elements = [each for each in share.branches if each not in of_row]
    total = node("sum", share.value.dtype, share.settled(of_row))
    reached = ((node("any", BOOL, _truth(of_elements)), True),) if of_elements else ()
    return _Share(total, (*of_row, *reached))


def _through_reducer(result: Node, share: _Share) -> _Share:
    [term] = result.args
    dtype, dz = term.dtype, share.value
    if result.op == "sum":
        return share

    def apply(op: str, *args: Node) -> Node:
        return node(op, BOOL if "equal" in op else dtype, *args)

    if result.op in ("max", "min"):
        tied = node(
            "bitwise_or", BOOL, apply("equal", term, result), apply("not_equal", term, term)
        )
        ties = convert(node("count", I64, tied), dtype)
        return _Share(apply("divide", dz, ties), (*share.branches, (tied, True)))
    # A product: that of the others, which is 0 if any of them is.
    is_zero = apply("equal", term, constant(dtype, 0))
    factor = apply("select", is_zero, constant(dtype, 1), term)
    others = apply("divide", apply("prod", factor), factor)
    zeros = convert(node("count", I64, is_zero), dtype)
    alone = apply("equal", zeros, convert(is_zero, dtype))
    return _Share(apply("multiply", dz, others), (*share.branches, (alone, True)))


def _to_arguments(current: Node, share: _Share, rule: PrimitiveRule) -> list[tuple[Node, _Share]]:
    op, args = current.op, current.args
    if op == "select":
        return [
            (args[k], _Share(share.value, (*share.branches, (args[0], k == 1)))) for k in (1, 2)
        ]
    if op in REDUCERS:
        return [(args[0], _through_reducer(current, share))]
    if op == "convert":
        # The gradient of a half-precision value stays in f32.
        return [(args[0], _Share(convert(share.value, args[0].dtype.real), share.branches))]
    if op == "retry":
        raise TypeFault("a retried draw has no gradient")
    operands = current.value.operands if op == "ruled" else args
    values = (
        current.value.gradients(current, share.value)
        if op == "ruled"
        else rule(current, share.value)
    )
    return [
        (operand, _Share(value, share.branches))
        for operand, value in zip(operands, values, strict=True)
        if value is not None
    ]


def differentiate(
    result: Node, dz: Node, inputs: Sequence[Node], rule: PrimitiveRule
) -> list[Node]:
    """Each input's gradient, element by element. Raises TypeFault where there is no rule."""
    order = topological([result])
    varies = set(inputs)
    for each in order:
        # Bits vary with their float. Any other whole number or truth is constant almost everywhere.
        is_bits = each.dtype.is_integer and each.op not in (*REDUCERS, "convert")
        if (each.dtype.is_float or is_bits) and any(arg in varies for arg in each.args):
            varies.add(each)

    shares: dict[Node, list[_Share]] = {result: [_Share(dz)]}
    from_elements: dict[Node, list[_Share]] = {}
    for current in reversed(order):
        if current in from_elements:
            shares.setdefault(current, []).append(
                _summed_over_the_row(_merged(from_elements[current]))
            )
        if current not in shares or current not in varies or not current.args:
            continue
        if current.op == "bitcast":
            raise TypeFault("a bitcast has no gradient")
        operands = current.value.operands if current.op == "ruled" else current.args
        per_element = current.op in REDUCERS or any(
            each.level is Level.ELEMENT for each in (current, *operands)
        )
        for operand, share in _to_arguments(current, _merged(shares[current]), rule):
            if operand in varies and operand.dtype.is_float:
                shared = per_element and operand.level is Level.ROW
                (from_elements if shared else shares).setdefault(operand, []).append(share)
    return [
        _merged(shares[each]).settled() if each in shares else constant(each.dtype.real, 0)
        for each in inputs
    ]
