"""The series behind the incomplete gamma functions, which are computed in f64 only."""

from mpmath import mp

from .. import F64, Header, Real, minimax

TAYLOR_TERMS = 28


def uniform_taylor(count: int) -> list[Real]:
    """The first coefficients of eta / u in eta, where eta^2 / 2 = u - log(1 + u)."""
    # u u' = eta (1 + u) gives each coefficient of u from the earlier ones.
    u = [mp.mpf(0), mp.mpf(1)]
    for n in range(2, count + 1):
        u.append(u[n - 1] / (n + 1) - sum(u[k] * u[n + 1 - k] for k in range(2, n)) / mp.mpf(2))
    inverse = [mp.mpf(1)]
    for n in range(1, count):
        inverse.append(-sum(u[k + 1] * inverse[n - k] for k in range(1, n + 1)))
    return inverse


def atanh_rest(square: Real) -> Real:
    s = mp.sqrt(square)
    return (2 * (mp.atanh(s) - s) / s**3 - mp.mpf(2) / 3) / square


def define(header: Header) -> None:
    taylor = uniform_taylor(TAYLOR_TERMS + 1)[1:]
    header.table("igamma_taylor", F64, taylor, "1 / u - 1 / eta, in eta.")
    atanh = minimax(atanh_rest, (0, 1 / 49), 7, F64, lambda square: square**1.5)
    header.polynomial("igamma_atanh", atanh, "2 atanh(s) = 2 s + s^3 (2 / 3 + s^2 p(s^2)).")
    header.table("igamma_two_thirds", F64, F64.split(mp.mpf(2) / 3, F64.precision), "2 / 3.")
    header.constant("igamma_root_two_pi", F64, mp.sqrt(2 * mp.pi), "sqrt(2 pi).")
