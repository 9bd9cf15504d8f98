"""Every unary float op in f16 and bf16, on all 65,536 inputs: within 1 ULP of float64."""

import ml_dtypes
import numpy as np
import opmill
import pytest
from scipy import special

HALVES = {"f16": np.float16, "bf16": ml_dtypes.bfloat16}
SELU_SCALE, SELU_ALPHA = 1.0507009873554805, 1.6732632423543772


def gated(gate):
    """x times a gate that closes at -inf."""
    return lambda x: np.where(x == -np.inf, 0, x * gate(x))


# In NumPy and SciPy, with the ops' default extra args.
EXPRESSIONS = {
    **{
        name: getattr(np, name)
        for name in (
            *("abs", "negative", "sign", "square", "sqrt", "cbrt", "reciprocal"),
            *("floor", "ceil", "trunc", "round", "ones_like"),
            *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p"),
            *("sin", "cos", "tan", "asin", "acos", "atan"),
            *("sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
            *("isnan", "isinf", "isfinite", "signbit", "logical_not"),
        )
    },
    **{name: getattr(special, name) for name in ("erf", "erfc", "erfinv", "logit")},
    "lgamma": lambda x: np.where(x == -np.inf, np.inf, special.gammaln(x)),
    "digamma": special.digamma,
    "identity": lambda x: x,
    "cube": lambda x: x**3,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "one_minus": lambda x: 1 - x,
    "times_one_minus": lambda x: x * (1 - x),
    "round_half_away": lambda x: np.copysign(np.floor(abs(x) + 0.5), x),
    "is_inf_or_nan": lambda x: ~np.isfinite(x),
    "is_positive": lambda x: x > 0,
    "is_negative": lambda x: x < 0,
    "relu": lambda x: np.maximum(x, 0),
    "relu6": lambda x: np.clip(x, 0, 6),
    "leaky_relu": lambda x: np.where(x < 0, 0.01 * x, x),
    "elu": lambda x: np.where(x > 0, x, np.expm1(x)),
    "celu": lambda x: np.where(x > 0, x, np.expm1(x)),
    "selu": lambda x: SELU_SCALE * np.where(x > 0, x, SELU_ALPHA * np.expm1(x)),
    "sigmoid": special.expit,
    "logsigmoid": special.log_expit,
    "softplus": lambda x: np.logaddexp(x, 0),
    "softsign": lambda x: np.where(np.isinf(x), np.sign(x), x / (1 + abs(x))),
    "silu": gated(special.expit),
    "gelu": gated(special.ndtr),
    "gelu_tanh": gated(lambda x: special.expit(np.sqrt(8 / np.pi) * (x + 0.044715 * x**3))),
    "quick_gelu": gated(lambda x: special.expit(1.702 * x)),
    "mish": gated(lambda x: np.tanh(np.logaddexp(x, 0))),
    "hardtanh": lambda x: np.clip(x, -1, 1),
    "hardsigmoid": lambda x: np.clip((x + 3) / 6, 0, 1),
    "hard_sigmoid": lambda x: np.clip(x / 5 + 0.5, 0, 1),
    "hardswish": gated(lambda x: np.clip((x + 3) / 6, 0, 1)),
    "hardshrink": lambda x: np.where(abs(x) <= 0.5, 0, x),
    "softshrink": lambda x: x - np.clip(x, -0.5, 0.5),
    "rectified_tanh": lambda x: np.maximum(np.tanh(x), 0),
    "tanh_derivative": lambda x: np.cosh(x) ** -2,
    "sigmoid_derivative": lambda x: special.expit(x) * special.expit(-x),
    "logsigmoid_derivative": lambda x: special.expit(-x),
    "softsign_derivative": lambda x: (1 + abs(x)) ** -2,
    "tan_derivative": lambda x: np.cos(x) ** -2,
    "asinh_derivative": lambda x: 1 / np.hypot(x, 1),
    "acosh_derivative": lambda x: 1 / (np.sqrt(x - 1) * np.sqrt(x + 1)),
    "cube_derivative": lambda x: 3 * x**2,
}

# Every other op is held to its own f64 kernel, which the test vectors check against mpmath.
# These values stand for extra args that have no default, or one that depends on the dtype.
EXTRAS = {
    "affine": {"a": 1.5, "b": -0.25},
    "scaled_tanh": {"a": 1.5, "b": 0.75},
    "stabilize": {"k": 2},
    "set_range": {"min": -1, "max": 3},
    "clip_by_value": {"min": -1, "max": 3},
    "nan_to_num": {"posinf": 9, "neginf": -9},
    "compare_and_set": {"compare": 2, "set": 9, "mode": 6},
    "match_condition_transform": {"compare": 2, "mode": 6},
}

UNARY = {
    op.name: op
    for op in opmill.ops()
    # Each op once, but an alias that rebinds operands has kernels of its own.
    if (op.formula != op.canonical.formula or op is op.canonical)
    and op.kind == "elementwise"
    and op.arity == 1
    and not op.random
    and "f16" in op.dtypes
    and "dtype" not in op.keywords
}


def every_value(dtype):
    return np.arange(1 << 16, dtype=np.uint16).view(dtype)


def assert_within_an_ulp(x, got, exact):
    info = ml_dtypes.finfo(got.dtype)
    result = got.astype(np.float64)
    # Infinity stands where the exponent after the last would begin.
    top = 2.0**info.maxexp
    result, target = np.clip(result, -top, top), np.clip(exact, -top, top)
    exponent = np.frexp(np.clip(abs(target), float(info.tiny), float(info.max)))[1]
    ulps = abs(result - target) / np.ldexp(float(info.eps), exponent - 1)
    right = np.where(np.isinf(exact), result == target, ulps <= 1)
    wrong = ~(right | (np.isnan(result) & np.isnan(exact)))
    assert not wrong.any(), f"at {x[wrong][:5]}: {got[wrong][:5]}, not {exact[wrong][:5]}"


def test_the_tables_name_real_ops():
    assert set(EXPRESSIONS) | set(EXTRAS) <= set(UNARY)


@pytest.mark.parametrize("half", HALVES)
@pytest.mark.parametrize("name", UNARY)
def test_every_input(name, half):
    op, extras = UNARY[name], EXTRAS.get(name, {})
    x = every_value(HALVES[half])
    got = op(x, **extras)
    with np.errstate(all="ignore"):
        exact = EXPRESSIONS.get(name, op)(x.astype(np.float64), **extras)
        if got.dtype == bool:
            np.testing.assert_array_equal(got, exact, strict=True)
        else:
            assert got.dtype == x.dtype
            assert_within_an_ulp(x, got, exact)


@pytest.mark.parametrize("half", HALVES)
@pytest.mark.parametrize("wide", [np.float32, np.float64])
def test_casts_are_exact_both_ways(half, wide):
    x = every_value(HALVES[half])
    with np.errstate(all="ignore"):
        exact = x.astype(wide)
        np.testing.assert_array_equal(opmill.cast(x, dtype=wide), exact, strict=True)
        np.testing.assert_array_equal(opmill.cast(exact, dtype=half).astype(wide), exact)
