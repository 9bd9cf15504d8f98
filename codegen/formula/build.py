"""Walks a formula's syntax for one dtype, resolving names and inlining the ops that it calls."""

import ast
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from itertools import count, pairwise

from .. import dtypes
from ..dtypes import BOOL, I64, DType
from ..errors import SpecError, suggest
from ..numbers import Exact, round_float
from ..spec.library import Scopes
from ..spec.model import Alias, Param, Spec
from ..spec.names import FORMULA_WORDS
from .graph import REDUCERS, Draw, Level, Node, Rule, exact, node
from .literals import PI, TypeFault, Untyped, Value, literal
from .parse import Formula
from .primitives import PRIMITIVES
from .typing_rules import Rules, convert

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

_PAIRWISE = {"max": "maximum", "min": "minimum"}
_BUILTIN_ARITY = {
    **{name: primitive.arity for name, primitive in PRIMITIVES.items()},
    **dict.fromkeys([*REDUCERS, "mean", "widen", "rarely", "low_part"], 1),
    **dict.fromkeys(["convert", "bitcast", "retry", "choose"], 2),
    **dict.fromkeys(["uniform", "normal"], 0),
}

Callees = Mapping[str, tuple[Spec, Alias]]


@dataclass
class Build:
    """What the formulas of one graph share, the called ones included."""

    callees: Callees
    # Whether a called op stands for its `reference`, rather than for its formula.
    by_reference: bool = False
    # Whether the result of an op with its own gradient rule is marked, for differentiation.
    marks_rules: bool = False
    names: dict[Node, str] = field(default_factory=dict)
    counts: set[Node] = field(default_factory=set)
    draws: Iterator[int] = field(default_factory=count)
    callers: list[Spec] = field(default_factory=list)
    requirements: dict[str, Node] = field(default_factory=dict)
    steps: int = 0
    nesting: int = 0

    def result_of(
        self, spec: Spec, dtype: DType, output: DType, given: Mapping[str, Value]
    ) -> Node:
        """The op's result, before any rounding to a half-precision output."""
        formula = (spec.reference.get(dtype) if self.by_reference else None) or spec.formula.get(
            dtype
        )
        assert formula is not None
        # An alias keeps its op's requirements. Any other caller may have its own way round them.
        if all(caller.calls is spec for caller in self.callers):
            for test in spec.requires:
                self.requirements[test.text] = self.evaluate(test, spec, dtype, BOOL, given)
        assigned: dict[str, Value] = {}
        result = self.evaluate(formula, spec, dtype, output, given, assigned)
        # An explicit rule takes the extra args as constant, which a caller's need not be.
        extras = (given[param.name] for param in spec.extras)
        varying = any(isinstance(each, Node) and each.level is not Level.CALL for each in extras)
        is_derived = spec.gradient == "auto" or (spec.gradient == "explicit" and varying)
        if self.marks_rules and not is_derived and result.dtype.is_float:
            return self._marked(result, spec, dtype, assigned | dict(given))
        return result

    def _marked(self, result: Node, spec: Spec, dtype: DType, given: Mapping[str, Value]) -> Node:
        is_own = not self.callers
        # An input with no formula is an error only if a caller's gradient has to pass through it.
        names = [
            param.name
            for param in spec.inputs
            if param.name in spec.gradient_formulas or not is_own
        ]
        typed = {name: value for name in names if isinstance(value := given[name], Node)}
        operands = {
            name: value
            for name, value in typed.items()
            if value.dtype.is_float and value.level is not Level.CALL and spec.gradient != "zero"
        }

        def gradients(z: Node, dz: Node) -> list[Node]:
            for name in set(operands) - set(spec.gradient_formulas):
                raise TypeFault(f"{spec.name} has no gradient for '{name}'")
            seen = {**given, "z": z, "dz": dz}
            return [
                self.evaluate(spec.gradient_formulas[name], spec, dtype, value.dtype, seen)
                for name, value in operands.items()
            ]

        return node("ruled", result.dtype, result, value=Rule(tuple(operands.values()), gradients))

    def leaves_of(self, spec: Spec, dtype: DType) -> dict[str, Node]:
        """The nodes of an op's own inputs and extra args."""
        computed = spec.computes_in(dtype)
        leaves = {}
        for k, param in enumerate(spec.inputs):
            stored = node("table" if param.is_table else "input", param.dtype_for(dtype), value=k)
            wanted = stored.dtype if param.is_table else param.dtype_for(computed).computed
            leaves[param.name] = convert(stored, wanted)
            self.names[stored] = param.name
        for k, param in enumerate(spec.extras):
            leaves[param.name] = node("extra", param.dtype_for(computed), value=k)
            self.names[leaves[param.name]] = param.name
            if param.type == "int":
                self.counts.add(leaves[param.name])
        return leaves

    def evaluate(
        self,
        formula: Formula,
        spec: Spec,
        dtype: DType,
        output: DType,
        given: Mapping[str, Value],
        assigned: dict[str, Value] | None = None,
    ) -> Node:
        """`assigned` receives the formula's own names, which its gradient formulas may use."""
        self.callers.append(spec)
        scope = _Scope(self, formula, spec, dtype, output, dict(given))
        result = scope.result()
        self.callers.pop()
        if assigned is not None:
            assigned.update(scope.values)
        return result


@dataclass
class _Scope:
    build: Build
    formula: Formula
    spec: Spec
    dtype: DType
    output: DType
    values: dict[str, Value]

    def __post_init__(self) -> None:
        self.rules = Rules(self.spec.computes_in(self.dtype), self.build.counts)

    def fault(self, at: ast.expr, message: str) -> SpecError:
        return SpecError(self.formula.place_of(at), message)

    def result(self) -> Node:
        for target, expression in self.formula.assignments:
            if target.id in FORMULA_WORDS:
                raise self.fault(target, f"'{target.id}' is reserved; choose another name")
            value = self.values[target.id] = self.value(expression)
            if isinstance(value, Node) and target.id.isascii():
                self.build.names.setdefault(value, target.id)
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
        build.nesting += 1
        if build.steps > MAX_STEPS or build.nesting > MAX_NESTING:
            raise self.fault(expression, "with the ops that it calls, the formula is too large")
        try:
            value = self.translate(expression)
        except TypeFault as fault:
            raise self.fault(expression, str(fault)) from None
        if isinstance(value, Node) and value.op == "table":
            raise self.fault(expression, "a table can only be an argument of choose")
        if isinstance(value, Node) and value.depth > MAX_GRAPH_DEPTH:
            raise self.fault(expression, f"the formula chains more than {MAX_GRAPH_DEPTH} steps")
        build.nesting -= 1
        return value

    def translate(self, expression: ast.expr) -> Value:
        rules = self.rules
        match expression:
            case ast.Constant(value=int() | float() as number):
                finite_decimal = isinstance(number, float) and math.isfinite(number)
                return literal(Fraction(repr(number)) if finite_decimal else exact(number))
            case ast.Name(id=name):
                return self.values[name] if name in self.values else self.word(name)
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return self.value(operand)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return rules.apply("bitwise_not", self.condition(operand))
            case ast.UnaryOp(op=op, operand=operand):
                return rules.apply(_OPERATORS[type(op)], self.value(operand))
            case ast.BinOp(op=op, left=left, right=right) if type(op) in _OPERATORS:
                return rules.apply(_OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.BoolOp(op=op, values=operands):
                return self.joined(
                    _OPERATORS[type(op)], [self.condition(each) for each in operands]
                )
            case ast.Compare(ops=ops) if all(type(op) in _OPERATORS for op in ops):
                return self.comparison(expression)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                # In the order written, which numbers the draws.
                chosen = self.value(body)
                return rules.select(self.condition(test), chosen, self.value(orelse))
            case ast.Call(func=ast.Name(id=name)):
                return self.call(name, expression)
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

    def joined(self, name: str, tests: list[Value]) -> Value:
        return reduce(lambda left, right: self.rules.apply(name, left, right), tests)

    def comparison(self, expression: ast.Compare) -> Value:
        operands = [self.value(each) for each in (expression.left, *expression.comparators)]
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

    def named_dtype(self, expression: ast.expr, bits: int) -> DType:
        """`bits` is the width that `signed` and `unsigned` stand for."""
        named = {
            "T": self.rules.computed,
            "stored": self.dtype,
            "out": self.output,
            "float": self.dtype.real,
            "signed": dtypes.signed(bits),
            "unsigned": dtypes.unsigned(bits),
            **dtypes.BY_NAME,
        }
        name = ast.unparse(expression)
        found = named.get(dtypes.SPELLINGS.get(name, name))
        if found is None:
            raise self.fault(expression, f"unknown dtype '{name[:40]}'{suggest(name, named)}")
        return found

    def call(self, name: str, call: ast.Call) -> Value:
        arity = _BUILTIN_ARITY.get(name)
        known_ops = self.build.callees
        callee = (
            known_ops.called_by(self.spec, name)
            if isinstance(known_ops, Scopes)
            else known_ops.get(name)
        )
        # An op may share a primitive's name and add arguments; without them the primitive is meant.
        if callee and callee[0] is not self.spec:
            room = len(callee[0].inputs) + len(callee[1].extras)
            if arity is None or call.keywords or arity < len(call.args) <= room:
                return self.call_op(name, *callee, call)
        if arity is None:
            if callee:
                raise TypeFault(f"'{name}' calls itself")
            known = [*_BUILTIN_ARITY, *self.build.callees]
            raise TypeFault(f"unknown function '{name}'{suggest(name, known)}")
        if len(call.args) != arity or call.keywords:
            hint = (
                f"; the two-argument form is {_PAIRWISE[name]}(a, b)" if name in _PAIRWISE else ""
            )
            plural = "" if arity == 1 else "s"
            raise TypeFault(f"{name} takes {arity} argument{plural} and no keywords{hint}")
        if name in ("convert", "bitcast"):
            return self.retyped(name, self.value(call.args[0]), call.args[1])
        if name == "choose":
            return self.choice(call)
        args = [self.value(arg) for arg in call.args]
        if name in PRIMITIVES:
            return self.rules.apply(name, *args)
        if name in REDUCERS:
            return self.rules.reduce(name, *args)
        special: dict[str, Callable[..., Value]] = {
            "mean": self.mean,
            "widen": self.widened,
            "low_part": _low_part,
            "rarely": lambda test: node("rarely", BOOL, self.rules.condition(test)),
            "uniform": lambda: self.draw("uniform", self.rules.computed.real),
            "normal": lambda: self.draw("normal", self.rules.computed.real),
            "retry": self.retry,
        }
        return special[name](*args)

    def mean(self, value: Value) -> Value:
        mean = self.rules.mean(value)
        if not (
            self.build.marks_rules
            and isinstance(value, Node)
            and isinstance(mean, Node)
            and value.dtype is mean.dtype
        ):
            return mean
        length = convert(node("length", I64), mean.dtype)
        rule = Rule((value,), lambda _, dz: [node("divide", dz.dtype, dz, length)])
        return node("ruled", mean.dtype, mean, value=rule)

    def draw(self, kind: str, dtype: DType, *tables: int) -> Node:
        return node("draw", dtype, value=Draw(next(self.build.draws), kind, tables))

    def retry(self, value: Value, accepted: Value) -> Node:
        typed = value if isinstance(value, Node) else self.rules.settled(value)
        return node("retry", typed.dtype, typed, self.rules.condition(accepted))

    def choice(self, call: ast.Call) -> Node:
        tables = [self.values.get(getattr(arg, "id", "")) for arg in call.args]
        found = [each for each in tables if isinstance(each, Node) and each.op == "table"]
        if len(found) != 2 or found[1].dtype not in (dtypes.F32, dtypes.F64):
            raise TypeFault("choose takes two table inputs: values, and weights of dtype 'float'")
        chosen = self.draw("choice", found[0].dtype, *(each.value for each in found))
        return convert(chosen, chosen.dtype.computed)

    def widened(self, value: Value) -> Node:
        typed = value if isinstance(value, Node) else self.rules.settled(value)
        return convert(typed, dtypes.F64 if typed.dtype.is_float else typed.dtype.wide)

    def retyped(self, name: str, value: Value, target: ast.expr) -> Node:
        bits = value.dtype.bits if isinstance(value, Node) else self.rules.computed.bits
        dtype = self.named_dtype(target, bits)
        if name == "convert":
            return self.rules.typed(value, dtype)
        source = value if isinstance(value, Node) else self.rules.settled(value)
        if source.dtype.bits != dtype.bits or BOOL in (source.dtype, dtype):
            raise TypeFault(f"cannot bitcast {source.dtype.name} to {dtype.name}; sizes must match")
        return source if source.dtype is dtype else node("bitcast", dtype, source)

    def call_op(self, name: str, spec: Spec, row: Alias, call: ast.Call) -> Value:
        if spec in self.build.callers:
            cycle = [each.name for each in self.build.callers[self.build.callers.index(spec) :]]
            raise TypeFault(f"ops call each other in a cycle: {' -> '.join([*cycle, name])}")
        given = self.bind(name, (*spec.inputs, *row.extras), call)
        own = [given[p.name] for p in spec.inputs if p.type == "T" and p.name in given]
        found = self.rules.operand_dtype(own, frozenset(each.kind for each in spec.dtypes))
        # A half-precision op passes on its own dtype, for the callee's limits.
        dtype = self.dtype if found is self.dtype.computed and self.dtype in spec.dtypes else found
        if dtype not in spec.dtypes:
            takes = ", ".join(each.name for each in spec.dtypes)
            raise TypeFault(f"{name} does not take {dtype.name}; its dtypes are {takes}")
        for param in (*spec.inputs, *row.extras):
            wanted = param.dtype_for(spec.computes_in(dtype)).computed
            given[param.name] = self.argument(name, param, given.get(param.name), dtype, wanted)
        output = self.output if spec.output == "chosen" else spec.output_dtypes(dtype)[0]
        return self.build.result_of(spec, dtype, output, given)

    def bind(self, name: str, params: tuple[Param, ...], call: ast.Call) -> dict[str, Value]:
        known = [param.name for param in params]
        if len(call.args) > len(known):
            raise TypeFault(f"{name} takes at most {len(known)} arguments: {', '.join(known)}")
        given = {key: self.value(arg) for key, arg in zip(known, call.args, strict=False)}
        for keyword in call.keywords:
            key = keyword.arg or "**"
            if key in given:
                raise TypeFault(f"'{key}' is given twice")
            if key not in known:
                raise TypeFault(f"{name} has no argument '{key}'{suggest(key, known)}")
            given[key] = self.value(keyword.value)
        return given

    def argument(
        self, name: str, param: Param, value: Value | None, dtype: DType, wanted: DType
    ) -> Node:
        if value is None:
            default = param.default_for(dtype, wanted)
            if default is None:
                raise TypeFault(f"{name} needs '{param.name}'")
            value = literal(exact(default))
        if isinstance(value, Untyped):
            if value.number is not None and not param.allows(value.number):
                raise TypeFault(f"'{param.name}' is outside the range that {name} allows")
        elif not (value.dtype in (wanted, BOOL, dtype) or self.rules.is_count(value)):
            raise TypeFault(
                f"'{param.name}' of {name} must be {wanted.name}, not {value.dtype.name}"
            )
        typed = self.rules.typed(value, wanted)
        if param.type == "int":
            self.rules.counts.add(typed)
        return typed


def _low_part(value: Value) -> Untyped:
    """What rounding a constant loses."""
    number = value.number if isinstance(value, Untyped) else None
    if not isinstance(number, Fraction):
        raise TypeFault("low_part takes a finite constant")

    def make(dtype: DType) -> Node:
        rounded = round_float(dtype, number) if dtype.is_float else math.inf
        if not math.isfinite(rounded):
            raise TypeFault(f"{dtype.name} does not round this constant, so it has no low part")
        return literal(number - Fraction(rounded)).make(dtype)

    return Untyped(make, whole=False)
