"""lgamma and digamma with their zeros divided out, their asymptotic series, and a sine."""

from mpmath import mp

from .. import FORMATS, Format, Header, Real, minimax
from ..piecewise import declare_pieces, fit_quarter_octaves


def lgamma_series(s: Real) -> Real:
    a = 1 / mp.sqrt(s)
    return a * (mp.loggamma(a) - (a - 0.5) * mp.log(a) + a - mp.log(2 * mp.pi) / 2)


def digamma_series(s: Real) -> Real:
    a = 1 / mp.sqrt(s)
    return (mp.log(a) - 0.5 / a - mp.digamma(a)) / s


def sine_rest(s: Real) -> Real:
    return (mp.sincpi(mp.sqrt(s)) - 1) / s


def define_lgamma(header: Header, fmt: Format) -> None:
    pieces = fit_quarter_octaves(
        lambda x: mp.loggamma(x) / ((x - 1) * (x - 2)), 4, 0.5, fmt.pick(5, 12), fmt
    )
    declare_pieces(header, "lgamma_pieces", pieces, "lgamma(x) / ((x - 1) (x - 2)).")
    series = minimax(lgamma_series, (0, 1 / 36), fmt.pick(1, 6), fmt, mp.sqrt)
    header.polynomial("lgamma_series", series, "a times Stirling's rest, in 1 / a^2.")
    header.constant("stirling_constant", fmt, (mp.log(2 * mp.pi) - 1) / 2, "(log(2 pi) - 1) / 2.")


def define_digamma(header: Header, fmt: Format) -> None:
    root = mp.findroot(mp.digamma, 1.46)
    header.table("digamma_root", fmt, fmt.split(root, fmt.precision), "The positive zero.")
    pieces = fit_quarter_octaves(lambda x: mp.digamma(x) / (x - root), 4, 0.5, fmt.pick(6, 14), fmt)
    declare_pieces(header, "digamma_pieces", pieces, "digamma(x) / (x - root).")
    series = minimax(digamma_series, (0, 1 / 64), fmt.pick(1, 5), fmt, lambda s: s)
    header.polynomial(
        "digamma_series", series, "digamma(a) = log(a) - 1 / 2a - s p(s), s = 1 / a^2."
    )


def define(header: Header) -> None:
    for fmt in FORMATS:
        define_lgamma(header, fmt)
        define_digamma(header, fmt)
        sine = minimax(sine_rest, (0, 0.25), fmt.pick(3, 7), fmt, lambda s: s)
        header.polynomial("gamma_sine_poly", sine, "sin(pi f) / pi = f + f s p(s), s = f^2.")
        header.constant("gamma_pi", fmt, mp.pi, "pi.")
