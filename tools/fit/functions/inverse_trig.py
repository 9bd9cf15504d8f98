"""The odd series of asin and atan, as polynomials in s = z^2."""

from mpmath import mp

from .. import FORMATS, Format, Header, Polynomial, Real, minimax
from ..remez import Function


def odd_series(function: Function, reach: Real, degree: int, fmt: Format) -> Polynomial:
    def ratio(s: Real) -> Real:
        return function(mp.sqrt(s)) / mp.sqrt(s)

    return minimax(lambda s: (ratio(s) - 1) / s, (0, reach**2), degree, fmt, lambda s: s / ratio(s))


def define(header: Header) -> None:
    for fmt in FORMATS:
        right_angle = fmt.round(mp.pi / 2)
        header.constant("right_angle", fmt, right_angle, "pi / 2.")
        error = mp.pi / 2 / right_angle - 1
        header.constant("right_angle_error", fmt, error, "What it lacks, relative to itself.")
        asin = odd_series(mp.asin, 0.5, fmt.pick(4, 11), fmt)
        header.polynomial("asin_poly", asin, "asin(z) = z + z s p(s), up to 1/2.")
        atan = odd_series(mp.atan, 1, fmt.pick(7, 19), fmt)
        header.polynomial("atan_poly", atan, "atan(z) = z + z s p(s), up to 1.")
