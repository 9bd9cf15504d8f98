"""Any conversion between dtypes, as a chain of those that the vector layer has."""

import math

from ..dtypes import BOOL, F16, F32, F64, I32, I64, U16, U32, U64, DType, signed, unsigned
from ..formula.graph import Node, constant, node
from ..numbers import as_dtype, holds, next_value, round_float, wrap


def reinterpret(value: Node, dtype: DType) -> Node:
    source = value.args[0] if value.op == "bitcast" else value
    return source if source.dtype is dtype else node("bitcast", dtype, source)


def _step(value: Node, dtype: DType) -> Node:
    return node("convert", dtype, value)


def _resize(value: Node, dtype: DType) -> Node:
    if value.dtype.bits == dtype.bits:
        return reinterpret(value, dtype)
    if value.dtype.bits > dtype.bits:
        value = reinterpret(value, unsigned(value.dtype.bits))
    return reinterpret(_step(value, unsigned(dtype.bits)), dtype)


def _sticky(value: Node, real: DType) -> Node:
    """An integer rounded to odd at so few bits that `real`, of the same width, holds it exactly."""
    dtype = value.dtype
    dropped = 2 ** (dtype.bits - real.precision) - 1

    def apply(op: str, left: Node, right: Node | int) -> Node:
        return node(op, dtype, left, constant(dtype, right) if isinstance(right, int) else right)

    carried = apply("add", apply("bitwise_and", value, dropped), dropped)
    odd = apply("bitwise_and", apply("bitwise_or", value, carried), wrap(dtype, ~dropped))
    size = reinterpret(node("abs", dtype, value), unsigned(dtype.bits))
    is_exact = node("less", BOOL, size, constant(size.dtype, 2**real.precision))
    return node("select", dtype, is_exact, value, odd)


def _integer_to_float(value: Node, dtype: DType) -> Node:
    source = value.dtype
    if source.bits < 32:
        return lower_conversion(_step(_resize(value, I32), dtype.computed), dtype)
    if dtype is F64:
        return _step(_resize(value, U64) if source is U32 else value, F64)
    if source.bits == 64:
        return lower_conversion(_step(_sticky(value, F64), F64), dtype)
    # Any integer that f32 would round is past f16's range anyway.
    return lower_conversion(
        _step(value if dtype in (F32, F16) else _sticky(value, F32), F32), dtype
    )


def _truncate(value: Node, dtype: DType) -> Node:
    """For values that `dtype` holds."""
    real = value.dtype
    if dtype.bits < 32 or dtype.is_signed:
        return _resize(_step(value, I64 if dtype is I64 else I32), dtype)
    half = constant(real, 2 ** (dtype.bits - 1))
    upper = node("less_equal", BOOL, half, value)
    lowered = node("select", real, upper, node("subtract", real, value, half), value)
    low = reinterpret(_step(lowered, signed(dtype.bits)), dtype)
    return node("select", dtype, upper, node("add", dtype, low, constant(dtype, half.value)), low)


def _float_to_integer(value: Node, dtype: DType) -> Node:
    """Saturates, with 0 for NaN."""
    if dtype.bits == 64:
        value = lower_conversion(value, F64)
    real = value.dtype
    top = round_float(real, dtype.max)
    highest = top if top == dtype.max else next_value(real, top, -1)
    # This pick turns NaN into the lower limit, which is right if that is 0.
    raised = node("pick_greater", real, value, constant(real, dtype.min))
    clamped = node("pick_less", real, raised, constant(real, highest))
    if dtype.is_signed:
        clamped = node(
            "select", real, node("equal", BOOL, value, value), clamped, constant(real, 0)
        )
    whole = _truncate(clamped, dtype)
    if highest == top:
        return whole
    past = node("less_equal", BOOL, constant(real, top), value)
    return node("select", dtype, past, constant(dtype, dtype.max), whole)


def _with_sign(op: str, bits: Node, other: Node | None = None) -> Node:
    sign = constant(U16, 0x8000)
    if op == "negative":
        return node("bitwise_xor", U16, bits, sign)
    size = node("bitwise_and", U16, bits, constant(U16, 0x7FFF))
    return node("bitwise_or", U16, size, node("bitwise_and", U16, other, sign)) if other else size


def _without_widening(value: Node, half: DType) -> Node | None:
    """The same value in `half`, if it only ever picks values of that dtype, or their signs."""
    if value.op == "convert" and value.args[0].dtype is half:
        return value.args[0]
    if value.op == "const" and holds(half, value.value):
        return constant(half, value.value)
    if value.op == "select" and value.depth < 8:
        chosen, other = (_without_widening(arg, half) for arg in value.args[1:])
        if chosen and other:
            return node("select", half, value.args[0], chosen, other)
    if value.op in ("abs", "negative", "copysign") and value.depth < 8:
        args = [_without_widening(arg, half) for arg in value.args]
        if all(args):
            return reinterpret(
                _with_sign(value.op, *(reinterpret(arg, U16) for arg in args if arg)), half
            )
    return None


def lower_conversion(value: Node, dtype: DType) -> Node:
    source = value.dtype
    if source is dtype:
        return value
    if value.op == "const":
        number = as_dtype(source, value.value)
        if dtype.is_float or (math.isfinite(number) and holds(dtype, number)):
            return constant(dtype, as_dtype(dtype, number))
    if source is BOOL:
        return node("select", dtype, value, constant(dtype, 1), constant(dtype, 0))
    if source.is_half:
        return lower_conversion(_step(value, F32), dtype)
    if dtype is BOOL:
        return node("not_equal", BOOL, value, constant(source, 0))
    if source.is_integer:
        return _resize(value, dtype) if dtype.is_integer else _integer_to_float(value, dtype)
    if dtype.is_integer:
        return _float_to_integer(value, dtype)
    if not dtype.is_half:
        return _step(value, dtype)
    if source is F64:
        return _step(node("convert_odd", F32, value), dtype)
    return _without_widening(value, dtype) or _step(value, dtype)
