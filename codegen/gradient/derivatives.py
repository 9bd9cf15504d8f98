"""Each primitive's gradient rule, in the formula language: one formula per argument x, y, v.

None means zero. At a kink they follow PyTorch. A primitive that is missing here has no rule.
"""

_SIGN = "(dz if x > 0 else -dz if x < 0 else 0)"
_ROOT = "sqrt((1 - x) * (1 + x))"
# exp(-x * x), with the rounding error of the square passed on.
_GAUSSIAN = "scaled_exp({factor}, -{half}(x * x), -{half}fma(x, x, -(x * x)))"
_NORMAL = _GAUSSIAN.format(factor="{factor}", half="0.5 * ")


def _tie(test: str) -> str:
    return f"dz / 2 if x == y else 0 if {test} else dz"


DERIVATIVES: dict[str, tuple[str | None, ...]] = {
    "add": ("dz", "dz"),
    "subtract": ("dz", "-dz"),
    "multiply": ("dz * y", "dz * x"),
    "divide": ("dz / y", "-(dz / y) * z"),
    "negative": ("-dz",),
    "abs": (_SIGN,),
    "copysign": (f"{_SIGN} * copysign(1, y)", None),
    "fma": ("dz * y", "dz * x", "dz"),
    "sqrt": ("dz / (2 * z)",),
    **dict.fromkeys(["rint", "floor", "ceil", "trunc"], (None,)),
    "maximum": (_tie("x < y"), _tie("y < x")),
    "minimum": (_tie("x > y"), _tie("y > x")),
    "floor_divide": (None, None),
    "remainder": ("dz", "-dz * floor_divide(x, y)"),
    "fmod": ("dz", "-dz * copysign(floor_divide(abs(x), abs(y)), copysign(1, x) * y)"),
    "ieee_remainder": ("dz", "-dz * rint(x / y - z / y)"),
    "pow": (
        # y - 1 may round, so where it is safe the power comes from the result.
        "safe = 1 / computed_eps / computed_max < abs(z) < inf and x != 0\n"
        "0 if y == 0 else dz * y * (z / x if safe else x ** (y - 1))",
        "0 if x == 0 and y >= 0 else dz * (z * log(x))",
    ),
    "exp": ("dz * z",),
    "exp2": ("dz * log(2) * z",),
    "expm1": ("dz * exp(x)",),
    "scaled_exp": ("scaled_exp(dz, y, v)", "dz * z", None),
    "log": ("dz / x",),
    "log2": ("dz * (1 / log(2)) / x",),
    "log10": ("dz * (1 / log(10)) / x",),
    "log1p": ("dz / (1 + x)",),
    "sinh": ("dz * cosh(x)",),
    "cosh": ("dz * sinh(x)",),
    # Not 1 - z * z, which is 0 long before the derivative is.
    "tanh": ("e = exp(-2 * abs(x))\ndz * (4 * e / (1 + e) ** 2)",),
    "asinh": ("dz / hypot(x, 1)",),
    "acosh": ("dz / (sqrt(x - 1) * sqrt(x + 1))",),
    "atanh": ("dz / ((1 - x) * (1 + x))",),
    "cbrt": ("dz / (3 * z * z)",),
    "hypot": ("0 if z == 0 else dz * (x / z)", "0 if z == 0 else dz * (y / z)"),
    "sin": ("dz * cos(x)",),
    "cos": ("-dz * sin(x)",),
    "tan": ("dz * (1 + z * z)",),
    "asin": (f"dz / {_ROOT}",),
    "acos": (f"-dz / {_ROOT}",),
    "atan": ("dz / (1 + x * x)",),
    "atan2": (
        "r = hypot(x, y)\n0 if r == 0 else dz * (y / r) / r",
        "r = hypot(x, y)\n0 if r == 0 else -dz * (x / r) / r",
    ),
    "erf": (_GAUSSIAN.format(factor="dz * (2 / sqrt(pi))", half=""),),
    "erfc": (_GAUSSIAN.format(factor="dz * (-2 / sqrt(pi))", half=""),),
    "erfinv": ("dz * (sqrt(pi) / 2) * exp(z * z)",),
    "normal_cdf": (_NORMAL.format(factor="dz * (1 / sqrt(2 * pi))"),),
    "gelu": (
        "t = minimum(maximum(x, -64), 64)\n"
        "dz * (normal_cdf(t) + t * (1 / sqrt(2 * pi)) * exp(-0.5 * t * t))",
    ),
    "lgamma": ("dz * digamma(x)",),
}
