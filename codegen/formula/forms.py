"""The functions of the language that are neither primitives, reducers nor ops."""

import ast
import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING

from .. import dtypes
from ..dtypes import BOOL, I64, DType
from ..errors import suggest
from ..numbers import round_float
from .graph import Draw, Node, Rule, node
from .literals import TypeFault, Untyped, Value, literal
from .typing_rules import convert

if TYPE_CHECKING:
    from .scope import Scope


FORM_ARITY = {
    **dict.fromkeys(["mean", "widen", "rarely", "low_part"], 1),
    **dict.fromkeys(["convert", "bitcast", "retry", "choose"], 2),
    **dict.fromkeys(["uniform", "normal"], 0),
}


def special_form(scope: "Scope", name: str, call: ast.Call) -> Value:
    if name in ("convert", "bitcast"):
        return _retyped(scope, name, scope.value(call.args[0]), call.args[1])
    if name == "choose":
        return _choice(scope, call)
    if name in ("uniform", "normal"):
        return _draw(scope, name, scope.rules.computed.real)
    on_values: dict[str, Callable[..., Value]] = {
        "mean": partial(_mean, scope),
        "widen": partial(_widened, scope),
        "low_part": _low_part,
        "rarely": lambda test: node("rarely", BOOL, scope.rules.condition(test)),
        "retry": partial(_retry, scope),
    }
    return on_values[name](*scope.values_of(*call.args))


def _mean(scope: "Scope", value: Value) -> Value:
    mean = scope.rules.mean(value)
    if not (
        scope.build.marks_rules
        and isinstance(value, Node)
        and isinstance(mean, Node)
        and value.dtype is mean.dtype
    ):
        return mean
    length = convert(node("length", I64), mean.dtype)
    rule = Rule((value,), lambda _, dz: [node("divide", dz.dtype, dz, length)])
    return node("ruled", mean.dtype, mean, value=rule)


def _draw(scope: "Scope", kind: str, dtype: DType, *tables: int) -> Node:
    return node("draw", dtype, value=Draw(next(scope.build.draws), kind, tables))


def _retry(scope: "Scope", value: Value, accepted: Value) -> Node:
    typed = scope.rules.settled(value)
    return node("retry", typed.dtype, typed, scope.rules.condition(accepted))


def _choice(scope: "Scope", call: ast.Call) -> Node:
    tables = [scope.values.get(getattr(arg, "id", "")) for arg in call.args]
    found = [each for each in tables if isinstance(each, Node) and each.op == "table"]
    if len(found) != 2 or found[1].dtype not in (dtypes.F32, dtypes.F64):
        raise TypeFault("choose takes two table inputs: values, and weights of dtype 'float'")
    chosen = _draw(scope, "choice", found[0].dtype, *(each.value for each in found))
    return convert(chosen, chosen.dtype.computed)


def _widened(scope: "Scope", value: Value) -> Node:
    typed = scope.rules.settled(value)
    return convert(typed, dtypes.F64 if typed.dtype.is_float else typed.dtype.wide)


def _retyped(scope: "Scope", name: str, value: Value, target: ast.expr) -> Node:
    bits = value.dtype.bits if isinstance(value, Node) else scope.rules.computed.bits
    dtype = _named_dtype(scope, target, bits)
    if name == "convert":
        return scope.rules.typed(value, dtype)
    source = scope.rules.settled(value)
    if source.dtype.bits != dtype.bits or BOOL in (source.dtype, dtype):
        raise TypeFault(f"cannot bitcast {source.dtype.name} to {dtype.name}; sizes must match")
    return source if source.dtype is dtype else node("bitcast", dtype, source)


def _named_dtype(scope: "Scope", expression: ast.expr, bits: int) -> DType:
    """`bits` is the width that `signed` and `unsigned` stand for."""
    named = {
        "T": scope.rules.computed,
        "stored": scope.dtype,
        "out": scope.output,
        "float": scope.dtype.real,
        "signed": dtypes.signed(bits),
        "unsigned": dtypes.unsigned(bits),
        **dtypes.BY_NAME,
    }
    name = ast.unparse(expression)
    found = named.get(dtypes.SPELLINGS.get(name, name))
    if found is None:
        raise scope.fault(expression, f"unknown dtype '{name[:40]}'{suggest(name, named)}")
    return found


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
