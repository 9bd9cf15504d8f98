"""Each op as the plain scalar C loop that a programmer would write: what benchmarks compare with.

bench/plain.h holds the scalar functions. It follows the typed graph, with libm for the maths.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ..catalog import Op, OpKind, Variant
from ..dtypes import BOOL, F32, DType
from ..formula.graph import REDUCERS, Level, Node, topological
from ..lower.instructions import c_float
from ..numbers import as_dtype, to_bits
from .signatures import as_passed, flat_function, named_rows
from .text import render

_OPERATORS = {
    "add": "{} + {}",
    "subtract": "{} - {}",
    "multiply": "{} * {}",
    "divide": "{} / {}",
    "negative": "-{}",
    "bitwise_and": "{} & {}",
    "bitwise_or": "{} | {}",
    "bitwise_xor": "{} ^ {}",
    "equal": "{} == {}",
    "not_equal": "{} != {}",
    "less": "{} < {}",
    "less_equal": "{} <= {}",
    "select": "{} ? {} : {}",
    "rarely": "{}",
}
_LIBM = """
    copysign fma sqrt rint floor ceil trunc fmod pow exp exp2 expm1 log log2 log10 log1p cbrt hypot
    sinh cosh tanh asinh acosh atanh sin cos tan asin acos atan atan2 erf erfc lgamma
"""
_NO_PLAIN_FORM = ("erfinv", "digamma", "igamma", "igammac", "retry")


@dataclass(frozen=True)
class Loop:
    """Statements for once, then a loop whose statements end in the updates of its reducers."""

    before: list[str]
    inside: list[str]
    guard: str = "1"


def _conversion(source: DType, dtype: DType) -> str:
    if source.is_half:
        return f"PLAIN_CONVERT(plain_from_{source.name}({{}}), {dtype.name})"
    return f"PLAIN_{'CONVERT' if source.is_float else 'CAST'}({{}}, {dtype.name})"


def _constant(value: Node) -> str:
    number = as_dtype(value.dtype, value.value)
    is_plain_float = value.dtype.is_float and not value.dtype.is_half
    return c_float(value.dtype, number) if is_plain_float else f"{to_bits(value.dtype, number)}U"


def _expression(value: Node, variant: Variant) -> str:
    op, dtype = value.op, value.dtype
    holes = ", ".join(["{}"] * len(value.args))
    if op == "input":
        return f"in{value.value}[i]" + " != 0" * (dtype is BOOL)
    if op == "extra":
        exact = isinstance(as_passed(variant.spec.extras[value.value], dtype, 0), int)
        return f"call->extras[{value.value}].as.{'i' if exact else 'f'}"
    if op == "const":
        return _constant(value)
    if op == "draw":
        return f"plain_{value.value.kind}_{dtype.name}(&draws, call->rng)"
    if not value.args:
        return "i" if op == "index" else "n"
    if op == "convert":
        return _conversion(value.args[0].dtype, dtype)
    if op == "bitcast":
        return f"PLAIN_BITCAST({{}}, {value.args[0].dtype.c_type}, {dtype.c_type})"
    if op == "bitwise_not":
        return "!{}" if dtype is BOOL else "~{}"
    if op in _OPERATORS:
        return _OPERATORS[op]
    if dtype.is_float and op in _LIBM.split():
        return f"{op}{'f' * (dtype is F32)}({holes})"
    return f"plain_{op}_{dtype.name}({holes})"


def _loops(variant: Variant) -> tuple[list[Loop], list[str]]:
    """One loop per reducer and one for an elementwise result, and the statements after them."""
    order = topological([variant.result])
    names = {each: f"t{k}" for k, each in enumerate(order)}
    declared: set[Node] = set()

    def statements(root: Node, *, per_element: bool) -> list[str]:
        wanted = [
            each
            for each in topological([root], declared)
            if each not in declared and (each.level is Level.ELEMENT) == per_element
        ]
        declared.update(() if per_element else wanted)
        return [
            f"const {each.dtype.c_type} {names[each]} = "
            f"{_expression(each, variant).format(*map(names.get, each.args))};"
            for each in wanted
        ]

    rare = {
        each: names[choice.args[0]]
        for choice in order
        if choice.op == "select" and choice.args[0].op == "rarely"
        for each in set(topological([choice.args[1]])) - set(topological(choice.args[::2]))
    }
    loops = []
    for each in order:
        if each.op in REDUCERS:
            term, name = each.args[0], names[each]
            tests = [test for test in order if names[test] == rare.get(each)]
            before = [
                line for root in (*tests, term) for line in statements(root, per_element=False)
            ]
            before.append(
                f"PLAIN_START_{each.op.upper()}({name}, {each.dtype.c_type}, {term.dtype.c_type});"
            )
            update = f"PLAIN_{each.op.upper()}({name}, {names[term]}, {term.dtype.name});"
            loops.append(
                Loop(before, [*statements(term, per_element=True), update], rare.get(each, "1"))
            )
            declared.add(each)
    closing = statements(variant.result, per_element=False)
    if variant.kind is OpKind.REDUCTION:
        return loops, [*closing, f"*out = {names[variant.result]};"]
    inside = [*statements(variant.result, per_element=True), f"out[i] = {names[variant.result]};"]
    return [*loops, Loop(closing, inside)], []


def _usual_extras(variant: Variant) -> list[float]:
    values = []
    for param, dtype in zip(variant.spec.extras, variant.extra_dtypes, strict=True):
        default = variant.default_of(param, dtype)
        choices = (
            value
            for value in (default, 0.5 if dtype.is_float else 1, param.min, param.max)
            if value is not None
        )
        values.append(as_passed(param, dtype, next(filter(param.allows, choices))))
    return values


def plain_file(ops: Sequence[Op], shard: int) -> str:
    entries = [
        {
            "variant": variant,
            "function": flat_function(op, named_rows(op)[0], variant),
            "name": named_rows(op)[0].identity.name,
            "extras": _usual_extras(variant),
            "body": None if variant.uses(*_NO_PLAIN_FORM) else _loops(variant),
            "random": op.random,
        }
        for op in ops
        if named_rows(op) and not op.spec.has_tables
        for variant in op.variants
    ]
    return render("plain.c", entries=entries, shard=shard)
