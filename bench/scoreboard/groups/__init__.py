"""The cases, by group."""

from collections.abc import Callable, Iterator

from ..case import Case
from ..sizes import Sizes
from . import (
    activations,
    along_axis,
    arithmetic,
    backward,
    distances,
    founding,
    half,
    layouts,
    maths,
    random,
    reductions,
    small,
)

GROUPS: dict[str, Callable[[Sizes], Iterator[Case]]] = {
    "founding": founding.cases,
    "arithmetic": arithmetic.cases,
    "maths": maths.cases,
    "activations": activations.cases,
    "half": half.cases,
    "reductions": reductions.cases,
    "distances": distances.cases,
    "axis": along_axis.cases,
    "layouts": layouts.cases,
    "backward": backward.cases,
    "random": random.cases,
    "small": small.cases,
}
