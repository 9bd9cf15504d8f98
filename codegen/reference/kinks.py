"""Which piece of a piecewise formula an element lies on.

`gradient: auto` differentiates that piece. Where a difference spans two, it says nothing of the
kernel, even if they join smoothly, as those of `0 if x == 0 else x` do.
"""

from collections.abc import Iterator

from ..dtypes import BOOL
from ..formula.graph import Node, constant, node, topological

_STAIRS = ("rint", "floor", "ceil", "trunc", "floor_divide")


def _order_of(a: Node, b: Node) -> tuple[Node, Node]:
    return node("less", BOOL, a, b), node("less", BOOL, b, a)


def _deciders_of(step: Node) -> Iterator[Node]:
    op, dtype, args = step.op, step.dtype, step.args
    if op in _STAIRS or not dtype.is_float:
        yield step
    elif op in ("maximum", "minimum"):
        yield from _order_of(*args)
    elif op in ("max", "min"):
        yield from _order_of(args[0], step)
    elif op in ("abs", "copysign", "hypot"):
        yield from (test for arg in args for test in _order_of(arg, constant(dtype, 0)))
    elif op in ("fmod", "remainder"):
        yield node("floor_divide", dtype, *args)
    elif op == "ieee_remainder":
        yield node("rint", dtype, node("divide", dtype, *args))


def deciders(result: Node) -> list[Node]:
    """Values that are constant on each piece."""
    on_floats = (
        each for each in topological([result]) if each.args and each.args[0].dtype.is_float
    )
    return [each for step in on_floats for each in _deciders_of(step)]
