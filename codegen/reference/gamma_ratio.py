"""The regularised incomplete gamma functions, for any positive arguments.

mpmath's series stop converging when `a` is large, so there the integral is taken directly.
"""

from functools import lru_cache
from typing import Any

import mpmath
from mpmath import mp, mpf

_SERIES_LIMIT = 1000


def _tail(a: Any, x: Any) -> Any:
    """The smaller side, as the density at x times an integral of size near 1."""
    with mp.extraprec(max(mpmath.mag(a), mpmath.mag(x), 0) + 16):
        scale = mpmath.exp(a * mpmath.log(x) - x - mpmath.loggamma(a))
        # With t = x exp(u), the integrand is exp((a - x) u - x (expm1(u) - u)).
        slope = a - x
    width = (1 if slope <= 0 else -1) / (abs(slope) + mpmath.sqrt(x))
    if scale < mpf(2) ** -1300:
        return scale

    def integrand(step: Any) -> Any:
        u = step * width
        return mpmath.exp(slope * u - x * u * u * mpmath.hyp1f1(1, 3, u) / 2)

    with mp.workprec(80):
        return scale * abs(width) * mpmath.quad(integrand, [0, 4, 16, 128], method="gauss-legendre")


@lru_cache(maxsize=4096)
def _both(a: Any, x: Any) -> tuple[Any, Any]:
    below = x < a
    if max(a, x) > _SERIES_LIMIT:
        small = _tail(a, x)
    elif x < 1 and not below:
        # For a tiny a, mpmath's upper function cancels without end.
        with mp.extraprec(max(0, -mpmath.mag(a)) + 16):
            small = 1 - mpmath.gammainc(a, 0, x, regularized=True)
    else:
        small = mpmath.gammainc(a, *((0, x) if below else (x, mpmath.inf)), regularized=True)
    with mp.workprec(2400):
        return (small, 1 - small) if below else (1 - small, small)


def lower_ratio(a: Any, x: Any) -> Any:
    return _both(a, x)[0]


def upper_ratio(a: Any, x: Any) -> Any:
    if x < a < 1:
        with mp.extraprec(max(0, -mpmath.mag(a)) + 16):
            return 1 - mpmath.gammainc(a, 0, x, regularized=True)
    return _both(a, x)[1]
