"""Builds the typed graph of an op in one dtype, with the ops that it calls inlined."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from ..dtypes import BOOL, DType
from ..spec.library import Scopes
from ..spec.model import Spec
from .graph import Level, Node, Rule, node
from .literals import TypeFault, Value
from .parse import Formula
from .scope import Scope
from .typing_rules import convert


@dataclass
class Build:
    """What the formulas of one graph share, the called ones included."""

    callees: Scopes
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
        scope = Scope(self, formula, spec, dtype, output, dict(given))
        try:
            result = scope.result()
        finally:
            self.callers.pop()
        if assigned is not None:
            assigned.update(scope.values)
        return result
