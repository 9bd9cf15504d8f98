"""The sine and cosine of a reduced angle r, as polynomials in s = r^2."""

from mpmath import mp

from .. import FORMATS, Header, Real, minimax


def sin_rest(s: Real) -> Real:
    return (mp.sinc(mp.sqrt(s)) - 1) / s


def cos_rest(s: Real) -> Real:
    return (mp.cos(mp.sqrt(s)) - 1 + s / 2) / s**2


def define(header: Header) -> None:
    for fmt in FORMATS:
        # A rounded 2 / pi lets the angle pass pi / 4, by most at the largest near argument.
        interval = (0, (mp.pi / 4 + fmt.pick(0.006, 1e-5)) ** 2)
        sin = minimax(sin_rest, interval, fmt.pick(2, 5), fmt, lambda s: s / mp.sinc(mp.sqrt(s)))
        cos = minimax(cos_rest, interval, fmt.pick(2, 5), fmt, lambda s: s**2 / mp.cos(mp.sqrt(s)))
        header.polynomial("sin_poly", sin, "sin(r) = r + r s p(s).")
        header.polynomial("cos_poly", cos, "cos(r) = 1 - s / 2 + s^2 p(s).")
