"""The coefficient fitter: `python -m tools.fit [NAME ...]`.

Each module `functions/NAME.py` has a `define(header)` that declares the polynomials, tables and
constants of `include/opmill/math/NAME.h`. They are written to `math/coefficients/NAME.h`, which is
committed, so building never runs the fitter.
"""

from mpmath import mp

from .formats import F32, F64, FORMATS, Format, Real
from .header import Header
from .remez import Polynomial, minimax

__all__ = ["F32", "F64", "FORMATS", "Format", "Header", "Polynomial", "Real", "minimax"]

# Enough for targets such as (exp(x) - 1 - x) / x^2 to be written naively.
mp.prec = 256
