"""The language's reducers as the few folds that kernels and the runtime have.

A `fold` node's value is a Fold, and its one argument is the term. A `position` node is the index
that goes with a fold that finds one.
"""

from dataclasses import dataclass

from ..dtypes import BOOL, I32, I64, U8, U64, DType, signed, unsigned
from ..formula.graph import Node, constant, node
from .conversions import lower_conversion

# The runtime folds at most this many terms in one kernel call.
_LONGEST_LEAF = 8192
_I32_TERM_LIMIT = 2**31 // _LONGEST_LEAF


@dataclass(frozen=True)
class Fold:
    reducer: str  # sum, prod, max, min, argmax, argmin or arglast
    stops_early: bool = False

    @property
    def finds_position(self) -> bool:
        return self.reducer.startswith("arg")


def position_of(fold: Node) -> Node:
    return node("position", I64, fold)


def _in_i32(value: Node) -> tuple[Node, int] | None:
    """The same integer computed in i32, with a bound on its size, if no step can wrap."""
    dtype = value.dtype
    if value.op == "const" and abs(value.value) < 2**31:
        return constant(I32, value.value), int(abs(value.value))
    if dtype.is_integer and dtype.bits <= 16:
        return lower_conversion(value, I32), int(max(dtype.max, -dtype.min))
    if value.op == "bitcast" and value.args[0].op == "convert":
        return _in_i32(value.args[0]) if dtype.is_signed else None
    if value.op == "convert" and value.args[0].dtype.is_integer and value.args[0].dtype.bits <= 16:
        return (
            _in_i32(value.args[0])
            if dtype.bits == 64 or not value.args[0].dtype.is_signed
            else None
        )
    exact_ops = ("add", "multiply", "subtract", "abs") if dtype.is_signed else ("add", "multiply")
    if value.op not in exact_ops or value.depth > 12:
        return None
    parts = [part for arg in value.args if (part := _in_i32(arg))]
    if len(parts) < len(value.args):
        return None
    bounds = [bound for _, bound in parts]
    bound = bounds[0] * bounds[1] if value.op == "multiply" else sum(bounds)
    return (node(value.op, I32, *(part for part, _ in parts)), bound) if bound < 2**31 else None


def _integer_term(reducer: str, term: Node) -> Node:
    narrow = _in_i32(term) if reducer == "sum" else None
    if narrow and narrow[1] < _I32_TERM_LIMIT:
        return narrow[0]
    return lower_conversion(term, U64)


def lower_reducer(op: str, dtype: DType, term: Node, lane_bits: int) -> Node:
    """`lane_bits` is the widest value that varies by element, anywhere in the formula."""
    if op in ("sum", "prod"):
        return node(
            "fold", dtype, term if dtype.is_float else _integer_term(op, term), value=Fold(op)
        )
    if op in ("max", "min"):
        if dtype is BOOL:
            return lower_conversion(
                lower_reducer(op, U8, lower_conversion(term, U8), lane_bits), BOOL
            )
        return node("fold", dtype, term, value=Fold(op))
    if op in ("argmax", "argmin"):
        term = lower_conversion(term, U8) if term.dtype is BOOL else term
        # With wider lanes beside it, a leaf has more steps than eight bits can count.
        if term.dtype.bits == 8 and lane_bits > 8:
            term = lower_conversion(term, signed(16))
        return position_of(node("fold", term.dtype, term, value=Fold(op)))

    flag = unsigned(lane_bits)
    one, zero = constant(flag, 1), constant(flag, 0)
    flags = node("select", flag, term, *((zero, one) if op == "all" else (one, zero)))
    if op == "count":
        return node("fold", I64, flags, value=Fold("sum"))
    if op in ("any", "all"):
        seen = node("fold", flag, flags, value=Fold("max", stops_early=True))
        return node("equal" if op == "all" else "not_equal", BOOL, seen, zero)
    found = node(
        "fold", flag, flags, value=Fold("argmax", True) if op == "first" else Fold("arglast")
    )
    return node(
        "select", I64, node("equal", BOOL, found, zero), constant(I64, -1), position_of(found)
    )
