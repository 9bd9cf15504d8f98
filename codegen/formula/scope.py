"""Walks one formula's syntax for one dtype, resolving its names."""

import ast
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial, reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from ..dtypes import BOOL, I64, DType
from ..errors import LimitError, ReportedElsewhere, SpecError, SpecErrors, gathered, suggest
from ..numbers import Exact
from ..spec.model import Spec
from ..spec.names import FORMULA_WORDS
from .calls import called
from .graph import Node, exact, node
from .literals import PI, TypeFault, Untyped, Value, literal
from .parse import Formula
from .typing_rules import Rules, convert

if TYPE_CHECKING:
    from .build import Build

MAX_STEPS = 20_000
MAX_GRAPH_DEPTH = 250
MAX_NESTING = 150

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "remainder",
    ast.Pow: "pow",
    ast.LShift: "shift_left",
    ast.RShift: "shift_right",
    ast.BitAnd: "bitwise_and",
    ast.BitOr: "bitwise_or",
    ast.BitXor: "bitwise_xor",
    ast.And: "bitwise_and",
    ast.Or: "bitwise_or",
    ast.USub: "negative",
    ast.Invert: "bitwise_not",
    ast.Eq: "equal",
    ast.NotEq: "not_equal",
    ast.Lt: "less",
    ast.LtE: "less_equal",
    ast.Gt: "less",
    ast.GtE: "less_equal",
}


@dataclass
class Scope:
    build: "Build"
    formula: Formula
    spec: Spec
    dtype: DType
    output: DType
    values: dict[str, Value]

    def __post_init__(self) -> None:
        self.rules = Rules(self.spec.computes_in(self.dtype), self.build.counts)
        # The names whose own lines have faults.
        self.faulty: set[str] = set()

    def fault(self, at: ast.expr, message: str) -> SpecError:
        return SpecError(self.formula.place_of(at), message)

    def result(self) -> Node:
        lines: list[Callable[[], Value]] = [
            partial(self.assign, *each) for each in self.formula.assignments
        ]
        result = gathered([*lines, self.last_line])[-1]
        assert isinstance(result, Node)
        return result

    def assign(self, target: ast.Name, expression: ast.expr) -> Value:
        if target.id in FORMULA_WORDS:
            raise self.fault(target, f"'{target.id}' is reserved; choose another name")
        try:
            value = self.values[target.id] = self.value(expression)
        except (SpecError, SpecErrors):
            self.faulty.add(target.id)
            raise
        self.faulty.discard(target.id)
        if isinstance(value, Node) and target.id.isascii():
            self.build.names.setdefault(value, target.id)
        return value

    def last_line(self) -> Node:
        try:
            return self.as_output(self.value(self.formula.result))
        except TypeFault as fault:
            raise self.fault(self.formula.result, str(fault)) from None

    def as_output(self, value: Value) -> Node:
        wanted = self.output.computed
        if isinstance(value, Untyped):
            return value.make(wanted)
        if self.formula in self.spec.requires:
            return self.rules.condition(value)
        if value.dtype in (wanted, self.output) or self.spec.output == "chosen":
            return value
        widens = self.spec.output == "wide" and value.dtype.wide is wanted
        if value.dtype is BOOL or widens or (self.rules.is_count(value) and wanted.is_float):
            return convert(value, wanted)
        raise TypeFault(
            f"the formula gives {value.dtype.name}, but the output for {self.dtype.name} is "
            f"{self.output.name}; set 'output', or use convert(value, out)"
        )

    def value(self, expression: ast.expr) -> Value:
        build = self.build
        build.steps += 1
        if build.steps > MAX_STEPS or build.nesting >= MAX_NESTING:
            message = "with the ops that it calls, the formula is too large"
            raise LimitError(self.formula.place_of(expression), message)
        build.nesting += 1
        try:
            value = self.translate(expression)
        except TypeFault as fault:
            raise self.fault(expression, str(fault)) from None
        finally:
            build.nesting -= 1
        if isinstance(value, Node) and value.op == "table":
            raise self.fault(expression, "a table can only be an argument of choose")
        if isinstance(value, Node) and value.depth > MAX_GRAPH_DEPTH:
            message = f"the formula chains more than {MAX_GRAPH_DEPTH} steps"
            raise LimitError(self.formula.place_of(expression), message)
        return value

    def values_of(self, *expressions: ast.expr) -> list[Value]:
        return gathered(partial(self.value, each) for each in expressions)

    def translate(self, expression: ast.expr) -> Value:
        rules = self.rules
        match expression:
            case ast.Constant(value=int() | float() as number):
                finite_decimal = isinstance(number, float) and math.isfinite(number)
                return literal(Fraction(repr(number)) if finite_decimal else exact(number))
            case ast.Name(id=name) if name in self.faulty:
                raise ReportedElsewhere
            case ast.Name(id=name):
                return self.values[name] if name in self.values else self.word(name)
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return self.value(operand)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return rules.apply("bitwise_not", self.condition(operand))
            case ast.UnaryOp(op=op, operand=operand):
                return rules.apply(_OPERATORS[type(op)], self.value(operand))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
                return rules.apply(_OPERATORS[type(op)], *self.values_of(left, right))
            case ast.BoolOp(op=op, values=operands):
                tests = gathered(partial(self.condition, each) for each in operands)
                return self.joined(_OPERATORS[type(op)], tests)
            case ast.Compare(ops=ops) if all(type(op) in _OPERATORS for op in ops):
                return self.comparison(expression)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                # In the order written, which numbers the draws.
                parts = ((self.value, body), (self.condition, test), (self.value, orelse))
                chosen, truth, other = gathered(partial(read, part) for read, part in parts)
                return rules.select(truth, chosen, other)
            case ast.Call(func=ast.Name(id=name)):
                return called(self, name, expression)
            case (
                ast.Attribute(value=ast.Name(), attr=name)
                | ast.Call(func=ast.Attribute(value=ast.Name(), attr=name))
            ):
                raise TypeFault(f"a formula has no modules or methods; write '{name}' by itself")
        raise TypeFault(
            "a formula holds only numbers, names, operators, 'a if test else b' and calls by name"
        )

    def condition(self, expression: ast.expr) -> Node:
        try:
            return self.rules.condition(self.value(expression))
        except TypeFault as fault:
            raise self.fault(expression, str(fault)) from None

    def joined(self, name: str, tests: Sequence[Value]) -> Value:
        return reduce(lambda left, right: self.rules.apply(name, left, right), tests)

    def comparison(self, expression: ast.Compare) -> Value:
        operands = self.values_of(expression.left, *expression.comparators)
        tests = [
            self.rules.apply(
                _OPERATORS[type(op)], *(pair[::-1] if isinstance(op, ast.Gt | ast.GtE) else pair)
            )
            for op, pair in zip(expression.ops, pairwise(operands), strict=True)
        ]
        return self.joined("bitwise_and", tests)

    def word(self, name: str) -> Value:
        if name in ("i", "n"):
            return node("index" if name == "i" else "length", I64)
        stored = self.dtype
        real = stored if stored.is_float else stored.real
        constants: dict[str, Exact | int] = {
            "pi": PI,
            "inf": math.inf,
            "nan": math.nan,
            "dtype_min": stored.min,
            "dtype_max": stored.max,
            "dtype_eps": real.eps,
            "dtype_tiny": real.tiny,
            "dtype_bits": stored.bits,
            "computed_max": self.rules.computed.max,
            "computed_eps": self.rules.computed.real.eps,
        }
        if name not in constants:
            known = [*self.values, *FORMULA_WORDS, "True", "False"]
            raise TypeFault(f"unknown name '{name}'{suggest(name, known)}")
        return literal(exact(constants[name]))
