"""The Rng of calls that are given none."""

import os

from ._core import DEFAULT_RNG, Rng


def default_rng() -> Rng:
    """The Rng of calls that are given none. Each process seeds its own, forked ones too."""
    return DEFAULT_RNG


def _reseed() -> None:
    DEFAULT_RNG.seed, DEFAULT_RNG.offset = Rng().seed, 0


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_reseed)
