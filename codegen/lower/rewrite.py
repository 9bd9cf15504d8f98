"""Rewrites a typed graph into the vector layer's primitives. No rule changes a result."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce

from ..dtypes import BOOL, Kind
from ..formula.graph import REDUCERS, Level, Node, constant, node, topological
from ..numbers import as_dtype, holds
from .conversions import lower_conversion, reinterpret
from .folds import lower_reducer

_OPPOSITES = {"equal": "not_equal", "not_equal": "equal"}


def _not(test: Node) -> Node:
    if test.op == "not":
        return test.args[0]
    if test.op in _OPPOSITES:
        return node(_OPPOSITES[test.op], BOOL, *test.args)
    if test.op in ("less", "less_equal") and test.args[0].dtype.is_integer:
        return node("less_equal" if test.op == "less" else "less", BOOL, *test.args[::-1])
    return node("not", BOOL, test)


def _and(left: Node, right: Node) -> Node:
    if right.op == "not":
        return node("and_not", BOOL, left, right.args[0])
    if left.op == "not":
        return node("and_not", BOOL, right, left.args[0])
    return node("and", BOOL, left, right)


def _logic(op: str, *tests: Node) -> Node:
    """A primitive on bools, which are masks."""
    match op, tests:
        case "bitwise_not", (test,):
            return _not(test)
        case "bitwise_and" | "minimum", (left, right):
            return _and(left, right)
        case "bitwise_or" | "maximum", _:
            return node("or", BOOL, *tests)
        case "bitwise_xor" | "not_equal", _:
            return node("xor", BOOL, *tests)
        case "equal", _:
            return _not(node("xor", BOOL, *tests))
        case "less", (left, right):
            return _and(right, _not(left))
        case "less_equal", (left, right):
            return node("or", BOOL, _not(left), right)
    test, chosen, other = tests
    return node("or", BOOL, _and(test, chosen), _and(other, _not(test)))


def _select(test: Node, chosen: Node, other: Node) -> Node:
    if test.op == "not":
        test, chosen, other = test.args[0], other, chosen
    if chosen.dtype.is_float and test.op == "less":
        if test.args == (other, chosen):
            return node("pick_greater", chosen.dtype, chosen, other)
        if test.args == (chosen, other):
            return node("pick_less", chosen.dtype, chosen, other)
    return node("select", chosen.dtype, test, chosen, other)


def _rounded(value: Node) -> float | None:
    return as_dtype(value.dtype, value.value) if value.op == "const" else None


def _float_extreme(op: str, left: Node, right: Node) -> Node:
    """Against a constant that is neither zero nor NaN, one pick is enough: it passes NaN on."""
    for limit, value in ((left, right), (right, left)):
        number = _rounded(limit)
        if number and number == number:
            return node(
                "pick_greater" if op == "maximum" else "pick_less", left.dtype, limit, value
            )
    return node(op, left.dtype, left, right)


def _arithmetic(original: Node, args: list[Node]) -> Node:
    op, dtype = original.op, original.dtype
    number = _rounded(args[-1]) if args else None
    if op == "less" and number == 0 and args[0].dtype.kind is Kind.UNSIGNED:
        return constant(BOOL, 0)
    if op == "multiply" and dtype.is_float and 1 in map(_rounded, args):
        return args[number != 1]
    if op in ("maximum", "minimum") and dtype.is_float:
        return _float_extreme(op, *args)
    if op in ("shift_left", "shift_right") and number is not None and 0 <= number < dtype.bits:
        return node(f"{op}_by", dtype, args[0], value=int(number))
    if op == "divide" and number and abs(number) < dtype.max and holds(dtype, 1 / Fraction(number)):
        return node("multiply", dtype, args[0], constant(dtype, 1 / Fraction(number)))
    return node(op, dtype, *args, value=original.value)


def _as_chance(test: Node, args: Sequence[Node], uses: Mapping[Node, int]) -> Node | None:
    """`uniform() < an argument`, where nothing else sees the draw: the runtime has a short cut."""
    if test.op != "less" or test.args[0].op != "draw" or uses[test.args[0]] > 1:
        return None
    draw, limit = args
    if limit.op == "convert" and limit.args[0].op == "input" and limit.args[0].dtype.is_half:
        limit = limit.args[0]
    if draw.value.kind != "uniform" or limit.op not in ("extra", "input"):
        return None
    source = "chance" if limit.op == "extra" else "odds"
    return node("chance", BOOL, value=(source, draw.value.number, limit.value, draw.dtype))


def rewrite(roots: Sequence[Node], names: Mapping[Node, str]) -> tuple[list[Node], dict[Node, str]]:
    """The lowered roots, then the test that accepts them if they are retried; and their names."""
    order = topological(roots)
    uses = Counter(arg for each in order for arg in each.args)
    terms = [each.args[0] for each in order if each.op in REDUCERS]
    varying = (each for each in topological(terms) if each.level is Level.ELEMENT)
    lane_bits = max((each.dtype.bits for each in varying), default=8)

    lowered: dict[Node, Node] = {}
    for each in order:
        args = [lowered[arg] for arg in each.args]
        if each.op == "convert":
            new = lower_conversion(args[0], each.dtype)
        elif each.op == "bitcast":
            new = reinterpret(args[0], each.dtype)
        elif each.op in REDUCERS:
            new = lower_reducer(each.op, each.dtype, args[0], lane_bits)
        elif chance := _as_chance(each, args, uses):
            new = chance
        elif each.op == "retry":
            new = args[0]
        elif each.op == "rarely":
            new = node("rarely", BOOL, *args) if each.level is Level.ROW else args[0]
        elif args and args[-1].dtype is BOOL:
            new = _logic(each.op, *args)
        elif each.op == "select":
            new = _select(*args)
        else:
            new = _arithmetic(each, args)
        lowered[each] = new
    tests = [lowered[each.args[1]] for each in order if each.op == "retry"]
    results = [*(lowered[root] for root in roots), *([reduce(_and, tests)] if tests else [])]
    return results, {lowered[old]: name for old, name in names.items() if old in lowered}
