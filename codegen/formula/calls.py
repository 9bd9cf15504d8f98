"""Resolves a call by name, and inlines it if it is that of an op."""

import ast
from typing import TYPE_CHECKING

from ..dtypes import BOOL, DType
from ..errors import SpecErrors, suggest
from ..spec.model import Alias, Param, Spec
from .forms import FORM_ARITY, special_form
from .graph import REDUCERS, Node, exact
from .literals import TypeFault, Untyped, Value, literal
from .primitives import PRIMITIVES

if TYPE_CHECKING:
    from .scope import Scope


_PAIRWISE = {"max": "maximum", "min": "minimum"}
_BUILTIN_ARITY = {
    **{name: primitive.arity for name, primitive in PRIMITIVES.items()},
    **dict.fromkeys(REDUCERS, 1),
    **FORM_ARITY,
}


def called(scope: "Scope", name: str, call: ast.Call) -> Value:
    arity = _BUILTIN_ARITY.get(name)
    callee = scope.build.callees.called_by(scope.spec, name)
    # An op may share a primitive's name and add arguments; without them the primitive is meant.
    if callee and callee[0] is not scope.spec:
        room = len(callee[0].inputs) + len(callee[1].extras)
        if arity is None or call.keywords or arity < len(call.args) <= room:
            return _call_op(scope, name, *callee, call)
    if arity is None:
        if callee:
            raise TypeFault(f"'{name}' calls itself")
        known = [*_BUILTIN_ARITY, *scope.build.callees]
        raise TypeFault(f"unknown function '{name}'{suggest(name, known)}")
    if len(call.args) != arity or call.keywords:
        hint = f"; the two-argument form is {_PAIRWISE[name]}(a, b)" if name in _PAIRWISE else ""
        plural = "" if arity == 1 else "s"
        raise TypeFault(f"{name} takes {arity} argument{plural} and no keywords{hint}")
    if name in PRIMITIVES:
        return scope.rules.apply(name, *scope.values_of(*call.args))
    if name in REDUCERS:
        return scope.rules.reduce(name, scope.value(call.args[0]))
    return special_form(scope, name, call)


def _call_op(scope: "Scope", name: str, spec: Spec, row: Alias, call: ast.Call) -> Value:
    if spec in scope.build.callers:
        cycle = [each.name for each in scope.build.callers[scope.build.callers.index(spec) :]]
        raise TypeFault(f"ops call each other in a cycle: {' -> '.join([*cycle, name])}")
    given = _bind(scope, name, (*spec.inputs, *row.extras), call)
    own = [given[p.name] for p in spec.inputs if p.type == "T" and p.name in given]
    found = scope.rules.operand_dtype(own, frozenset(each.kind for each in spec.dtypes))
    # A half-precision op passes on its own dtype, for the callee's limits.
    dtype = scope.dtype if found is scope.dtype.computed and scope.dtype in spec.dtypes else found
    if dtype not in spec.dtypes:
        takes = ", ".join(each.name for each in spec.dtypes)
        raise TypeFault(f"{name} does not take {dtype.name}; its dtypes are {takes}")
    for param in (*spec.inputs, *row.extras):
        wanted = param.dtype_for(spec.computes_in(dtype)).computed
        given[param.name] = _argument(scope, name, param, given.get(param.name), dtype, wanted)
    output = scope.output if spec.output == "chosen" else spec.output_dtypes(dtype)[0]
    try:
        return scope.build.result_of(spec, dtype, output, given)
    except SpecErrors as faults:
        if not scope.build.callees.is_builtin(spec) or scope.build.callees.is_builtin(scope.spec):
            raise
        # A built-in op is sound by itself, so the call is to blame.
        place = scope.formula.place_of(call)
        moved = [type(each)(place, f"in {name}: {each.message}") for each in faults.errors]
        raise SpecErrors(moved[:1]) from None


def _bind(scope: "Scope", name: str, params: tuple[Param, ...], call: ast.Call) -> dict[str, Value]:
    known = [param.name for param in params]
    if len(call.args) > len(known):
        raise TypeFault(f"{name} takes at most {len(known)} arguments: {', '.join(known)}")
    given = dict(zip(known, scope.values_of(*call.args), strict=False))
    for keyword in call.keywords:
        key = keyword.arg or "**"
        if key in given:
            raise TypeFault(f"'{key}' is given twice")
        if key not in known:
            raise TypeFault(f"{name} has no argument '{key}'{suggest(key, known)}")
        given[key] = scope.value(keyword.value)
    return given


def _argument(
    scope: "Scope", name: str, param: Param, value: Value | None, dtype: DType, wanted: DType
) -> Node:
    if value is None:
        default = param.default_for(dtype, wanted)
        if default is None:
            raise TypeFault(f"{name} needs '{param.name}'")
        value = literal(exact(default))
    if isinstance(value, Untyped):
        if value.number is not None and not param.allows(value.number):
            raise TypeFault(f"'{param.name}' is outside the range that {name} allows")
    elif not (value.dtype in (wanted, BOOL, dtype) or scope.rules.is_count(value)):
        raise TypeFault(f"'{param.name}' of {name} must be {wanted.name}, not {value.dtype.name}")
    typed = scope.rules.typed(value, wanted)
    if param.type == "int":
        scope.rules.counts.add(typed)
    return typed
