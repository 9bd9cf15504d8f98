"""exp(x) = 2^(j / 16) * 2^n * exp(r), for |r| <= ln(2) / 32."""

from mpmath import mp

from .. import FORMATS, Format, Header, Polynomial, Real, minimax

ENTRIES = 16
# The slack covers the rounding of log2(e), which moves the ends of the interval.
REACH = 1.002 / (2 * ENTRIES)


def _fit_curve(fmt: Format, degree: int, weight_power: int) -> Polynomial:
    def curve(r: Real) -> Real:
        return (mp.expm1(r) - r) / r**2

    reach = REACH * mp.ln2
    return minimax(curve, (-reach, reach), degree, fmt, weight=lambda r: r**weight_power)


def define(header: Header) -> None:
    powers = [mp.power(2, mp.mpf(j) / ENTRIES) for j in range(ENTRIES)]
    for fmt in FORMATS:
        high, low = fmt.split(mp.ln2, fmt.pick(12, 38))
        header.constant("exp_log2e", fmt, 1 / mp.ln2, "log2(e).")
        header.constant("exp_ln2_high", fmt, high, "ln(2), short enough to multiply k exactly.")
        header.constant("exp_ln2_low", fmt, low, "The rest of ln(2).")
        header.table("exp_powers", fmt, powers, "2^(j / 16).")
        tails = [power / fmt.round(power) - 1 for power in powers]
        header.table("exp_tails", fmt, tails, "What each power lacks, relative to it.")

        curve = _fit_curve(fmt, fmt.pick(1, 4), weight_power=2)
        header.polynomial("exp_poly", curve, "(exp(r) - 1 - r) / r^2, for exp.")
        curve = _fit_curve(fmt, fmt.pick(2, 5), weight_power=1)
        header.polynomial("expm1_poly", curve, "The same, for error relative to exp(r) - 1.")
        slope = minimax(
            lambda r: mp.powm1(2, r) / r, (-REACH, REACH), fmt.pick(2, 5), fmt, weight=lambda r: r
        )
        header.polynomial("exp2_poly", slope, "(2^r - 1) / r.")
