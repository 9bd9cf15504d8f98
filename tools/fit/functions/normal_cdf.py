"""The negative tail of the normal distribution: in f32 its logarithm, in f64 its slow factor."""

from mpmath import mp

from .. import F32, F64, Header, Polynomial, Real, minimax
from ..piecewise import declare_columns, declare_pieces, fit_quarter_octaves

SINGLE_LIMIT = -15
SINGLE_SCALE = 2**64


def log_tail(centre: Real) -> Polynomial:
    def target(d: Real) -> Real:
        return mp.log(mp.ncdf(centre + d) / mp.ncdf(centre), 2)

    return minimax(target, (-0.25, 0.25 if centre else 0), 4, F32, lambda _: mp.ln2, fixed=[0])


def define_single(header: Header) -> None:
    centres = [mp.mpf(-k) / 2 for k in range(-2 * SINGLE_LIMIT)]
    fits = [log_tail(centre) for centre in centres]
    columns = [
        (mp.ncdf(centre) * SINGLE_SCALE, *fit.coefficients[1:])
        for centre, fit in zip(centres, fits, strict=True)
    ]
    columns += [(0,) * len(columns[0])] * (32 - len(columns))
    header.constant("normal_limit", F32, SINGLE_LIMIT, "The centre of a piece that is all zeros.")
    doc = "Rows of 32: Phi(c) * 2^64, then log2(Phi(c + d) / Phi(c)) from its linear term up."
    declare_columns(header, "normal_pieces", columns, fits, doc)
    power = minimax(lambda r: 2**r / SINGLE_SCALE, (-0.55, 0.5), 6, F32)
    header.polynomial("normal_power", power, "2^(r - 64).")


def define_double(header: Header) -> None:
    density = 0.75
    pieces = fit_quarter_octaves(lambda a: mp.exp(a * a / 2) * mp.ncdf(-a), density, 0, 14, F64)
    header.constant("normal_limit", F64, -39, "x Phi(x) rounds to 0 here.")
    header.constant("normal_density", F64, density, "Takes the limit's size to just under 30.")
    declare_pieces(header, "normal_pieces", pieces, "exp(a^2 / 2) Phi(-a).")


def define(header: Header) -> None:
    define_single(header)
    define_double(header)
