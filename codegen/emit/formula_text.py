"""A typed graph as a formula that a person can read."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from ..catalog import Op
from ..dtypes import BOOL, F64
from ..formula.graph import Node, topological
from ..numbers import round_float

_LONGEST_INLINE = 70
_ATOM, _CHOICE, _NOT, _UNARY = 20, 1, 4, 12

# Each operator, with how tightly it binds.
_ON_BOOLS = {"bitwise_or": ("or", 2), "bitwise_and": ("and", 3)}
_OPERATORS = {
    "equal": ("==", 5),
    "not_equal": ("!=", 5),
    "less": ("<", 5),
    "less_equal": ("<=", 5),
    "add": ("+", 10),
    "subtract": ("-", 10),
    "multiply": ("*", 11),
    "divide": ("/", 11),
}

Text = tuple[str, int]


def _within(text: Text, least: int) -> str:
    return text[0] if text[1] >= least else f"({text[0]})"


def _leaf(value: Node) -> Text:
    if value.op == "draw":
        return f"{value.value.kind}()", _ATOM
    if value.op != "const":
        return "i" if value.op == "index" else "n", _ATOM
    number = value.value
    is_short = isinstance(number, Fraction) and number.denominator == 1 and abs(number) < 10**16
    text = str(number) if is_short or not value.dtype.is_float else repr(round_float(F64, number))
    return text, _UNARY if text.startswith("-") else _ATOM


def _applied(value: Node, args: list[Text]) -> Text:
    op = value.op
    operator = (_ON_BOOLS.get(op) if value.dtype is BOOL else None) or _OPERATORS.get(op)
    if operator:
        symbol, binding = operator
        left = _within(args[0], binding + (value.dtype is BOOL and op not in _ON_BOOLS))
        return f"{left} {symbol} {_within(args[1], binding + 1)}", binding
    if op == "select":
        test, chosen = (_within(each, _CHOICE + 1) for each in args[:2])
        return f"{chosen} if {test} else {args[2][0]}", _CHOICE
    if op == "negative":
        return f"-{_within(args[0], _UNARY + 1)}", _UNARY
    if op == "bitwise_not" and value.dtype is BOOL:
        return f"not {_within(args[0], _NOT)}", _NOT
    if op == "convert" and value.args[0].op in ("length", "count", "index"):
        return args[0]
    listed = [text for text, _ in args] + [value.dtype.name] * (op in ("convert", "bitcast"))
    return f"{op}({', '.join(listed)})", _ATOM


def formula_text(results: Mapping[str, Node], names: Mapping[Node, str]) -> str:
    """One line per result, after lines for the values that are shared or long."""
    order = topological(results.values())
    uses = Counter([*(arg for each in order for arg in each.args), *results.values()])
    taken = {*results, *(names[each] for each in order if not each.args and each in names)}
    texts: dict[Node, Text] = {}
    lines: list[str] = []
    for each in order:
        if not each.args:
            texts[each] = (names[each], _ATOM) if each in names else _leaf(each)
            continue
        texts[each] = text = _applied(each, [texts[arg] for arg in each.args])
        is_shared = uses[each] > 1 and len(text[0]) > 8
        if is_shared or (len(text[0]) > _LONGEST_INLINE and each not in results.values()):
            name = names[each] if each in names and names[each] not in taken else f"t{len(lines)}"
            taken.add(name)
            lines.append(f"{name} = {text[0]}")
            texts[each] = name, _ATOM
    return "\n".join([*lines, *(f"{name} = {texts[value][0]}" for name, value in results.items())])


def gradient_text(op: Op) -> str | None:
    """The op's gradients, as they are computed in its widest dtype."""
    backward = op.variants[-1].backward
    if not backward:
        return None
    labels = (f"d{op.spec.inputs[k].name}" for k in backward.inputs)
    return formula_text(dict(zip(labels, backward.gradients, strict=True)), backward.names)
