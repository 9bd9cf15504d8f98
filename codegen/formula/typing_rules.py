"""What each operation accepts and gives. Nothing is promoted, save literals, bools and counts."""

from fractions import Fraction

from ..dtypes import BOOL, F64, I64, DType, Kind
from . import literals
from .graph import REDUCERS, Node, constant, node
from .literals import TypeFault, Untyped, Value
from .primitives import PRIMITIVES

_COUNTING = frozenset(["index", "length", "count", "argmax", "argmin", "first", "last"])
_KEEPS_COUNT = frozenset(["add", "subtract", "multiply", "negative", "abs", "maximum", "minimum"])
_PREDICATE_REDUCERS = frozenset(["count", "any", "all", "first", "last"])


def convert(value: Node, dtype: DType) -> Node:
    return value if value.dtype is dtype else node("convert", dtype, value)


class Rules:
    """Builds typed nodes for a formula that computes in `computed`."""

    def __init__(self, computed: DType, counts: set[Node]) -> None:
        self.computed = computed
        # Indices, counts and whole extra args: i64 values that become floats beside floats.
        self.counts = counts

    def is_count(self, value: Node) -> bool:
        return value.op in _COUNTING or value in self.counts

    def typed(self, value: Value, dtype: DType) -> Node:
        return value.make(dtype) if isinstance(value, Untyped) else convert(value, dtype)

    def settled(self, value: Value) -> Node:
        return value if isinstance(value, Node) else value.make(self.common_dtype([value]))

    def common_dtype(self, values: list[Value], *, real: bool = False) -> DType:
        """`real` says that the operation takes only floats."""
        nodes = [value for value in values if isinstance(value, Node)]
        firm = list({n.dtype: None for n in nodes if n.dtype is not BOOL and not self.is_count(n)})
        whole = all(value.whole for value in values if isinstance(value, Untyped))
        if len(firm) > 1:
            raise TypeFault(
                f"{firm[0].name} and {firm[1].name} do not mix; use convert(value, dtype) on one"
            )
        counted = any(self.is_count(each) for each in nodes)
        if firm:
            return I64 if counted and firm[0].is_integer and firm[0].bits < 64 else firm[0]
        if real or not whole:
            return self.computed.real if counted or not nodes else self.computed
        return I64 if counted else self.computed

    def condition(self, value: Value) -> Node:
        test = value.make(BOOL) if isinstance(value, Untyped) else value
        if test.dtype is not BOOL:
            raise TypeFault(f"a condition must be a bool, not {test.dtype.name}; try 'value != 0'")
        return test

    def operand_dtype(self, values: list[Value], takes: frozenset[Kind]) -> DType:
        typed = [value.dtype for value in values if isinstance(value, Node)]
        truths = all(value.number in (0, 1) for value in values if isinstance(value, Untyped))
        if Kind.BOOL in takes and truths and typed and all(dtype is BOOL for dtype in typed):
            return BOOL
        return self.common_dtype(values, real=takes == {Kind.FLOAT})

    def apply(self, name: str, *values: Value) -> Value:
        args = list(values)
        primitive = PRIMITIVES[name]
        folded = literals.fold(name, args)
        if folded is not None:
            return folded
        exponent = args[1].number if name == "pow" and isinstance(args[1], Untyped) else None
        if exponent in (1, 2, 3, 4):
            return self._small_power(args[0], int(exponent))
        dtype = self.operand_dtype(args, primitive.takes)
        if dtype.is_half:
            raise TypeFault(f"nothing computes in {dtype.name}; convert the value to f32 first")
        if dtype.kind not in primitive.takes:
            raise TypeFault(_refusal(name, dtype))
        operands = [self.typed(arg, dtype) for arg in args]
        result = node(name, BOOL if primitive.is_test else dtype, *operands)
        if name in _KEEPS_COUNT:
            self._note_count(result, args)
        return result

    def _note_count(self, result: Node, args: list[Value]) -> None:
        nodes = [arg for arg in args if isinstance(arg, Node)]
        if result.dtype is I64 and nodes and all(map(self.is_count, nodes)):
            self.counts.add(result)

    def _small_power(self, base: Value, exponent: int) -> Value:
        if exponent == 1:
            return base
        half = self._small_power(base, exponent // 2)
        square = self.apply("multiply", half, half)
        return self.apply("multiply", square, base) if exponent % 2 else square

    def select(self, test: Value, chosen: Value, other: Value) -> Value:
        condition = self.condition(test)
        if isinstance(chosen, Untyped) and isinstance(other, Untyped):
            makes = (chosen.make, other.make)
            return Untyped(
                lambda dtype: node("select", dtype, condition, *(make(dtype) for make in makes)),
                chosen.whole and other.whole,
            )
        dtype = self.operand_dtype([chosen, other], frozenset(Kind))
        result = node(
            "select", dtype, condition, self.typed(chosen, dtype), self.typed(other, dtype)
        )
        self._note_count(result, [chosen, other])
        return result

    def reduce(self, name: str, value: Value) -> Node:
        assert name in REDUCERS
        if name in _PREDICATE_REDUCERS:
            return node(name, BOOL if name in ("any", "all") else I64, self.condition(value))
        term = self.settled(value)
        term = convert(term, term.dtype.computed)
        if name in ("argmax", "argmin"):
            return node(name, I64, term)
        if term.dtype is BOOL and name in ("sum", "prod"):
            return self.reduce("count" if name == "sum" else "all", term)
        return node(name, term.dtype.wide if name in ("sum", "prod") else term.dtype, term)

    def mean(self, value: Value) -> Value:
        term = self.settled(value)
        length = node("length", I64)
        if term.dtype is BOOL:
            return self.apply("divide", self.reduce("count", term), length)
        if term.dtype.is_integer and term.dtype.bits < 64:
            return self.apply("divide", convert(self.reduce("sum", term), F64), length)
        term = convert(term, term.dtype.real)
        total = self.reduce("sum", term)
        finite = self.apply("less", self.apply("abs", total), constant(term.dtype, float("inf")))
        overflowed = node("rarely", BOOL, self.condition(self.apply("bitwise_not", finite)))
        # Halving too leaves room for the rounding of terms that are all near the largest float.
        shares = self.apply(
            "divide", self.apply("multiply", term, literals.literal(Fraction(1, 2))), length
        )
        safe = self.apply("multiply", self.reduce("sum", shares), literals.literal(Fraction(2)))
        return self.select(overflowed, safe, self.apply("divide", total, length))


def _refusal(name: str, dtype: DType) -> str:
    if name == "divide" and dtype.is_integer:
        return f"'/' needs floats, not {dtype.name}; use '//' or trunc_divide(a, b)"
    if name == "bitwise_xor" and dtype.is_float:
        return "'^' is exclusive or, on integers; for a power write '**'"
    kinds = PRIMITIVES[name].takes
    wanted = "floats" if kinds == {Kind.FLOAT} else "numbers" if Kind.FLOAT in kinds else "integers"
    return (
        f"{name} needs {wanted}, not {dtype.name}; narrow the op's dtypes, "
        "split the formula by dtype class, or use convert(value, dtype)"
    )
