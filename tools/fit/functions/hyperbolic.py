"""sinh, cosh and tanh of what is left after taking out whole powers of two, in s = r^2."""

from collections.abc import Callable

from mpmath import mp

from .. import FORMATS, Format, Header, Polynomial, Real, minimax


def _fit_even(even: Callable[[Real], Real], reach: Real, degree: int, fmt: Format) -> Polynomial:
    """The p for which 1 + s p(s) is nearest to an even function of r."""
    squares = (0, (1.001 * reach) ** 2)
    return minimax(lambda s: (even(mp.sqrt(s)) - 1) / s, squares, degree, fmt, weight=lambda s: s)


def define(header: Header) -> None:
    for fmt in FORMATS:
        sinh = _fit_even(lambda r: mp.sinh(r) / r, mp.ln2 / 2, fmt.pick(2, 4), fmt)
        header.polynomial("sinh_poly", sinh, "(sinh(r) / r - 1) / s, for s = r^2.")
        cosh = _fit_even(mp.cosh, mp.ln2 / 2, fmt.pick(2, 4), fmt)
        header.polynomial("cosh_poly", cosh, "(cosh(r) - 1) / s.")
        coth = _fit_even(lambda r: r * mp.coth(r), mp.ln2 / 4, fmt.pick(1, 4), fmt)
        header.polynomial("tanh_poly", coth, "(r / tanh(r) - 1) / s.")
        header.constant("tanh_step", fmt, mp.ln2 / 2, "ln(2) / 2.")
