"""Runs one case: compare, then time in turns."""

import math
import time
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from .arrays import Array, Arrays
from .case import Case, Form, as_forms
from .compare import difference
from .contenders import Contender, Opmill, Runner

_SAMPLE_SECONDS = 1e-3
_CASE_SECONDS = 0.8
_FEWEST_ROUNDS, _MOST_ROUNDS = 5, 40
# A form sits out after two rounds if it is this many times slower than the best peer's, and too
# slow for an interruption to be the cause.
_HOPELESS, _SLOW_SECONDS = 3, 0.05


@dataclass
class Timing:
    contender: str
    code: str
    seconds: float = math.inf  # per call, in its best round


@dataclass
class Result:
    group: str
    case: str
    bytes_moved: int = 0
    missing: str | None = None  # what the case needs that is not there
    ours: Timing | None = None
    peers: list[Timing] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # forms that failed or disagreed

    @property
    def best_peer(self) -> Timing | None:
        return min(self.peers, key=lambda each: each.seconds, default=None)

    @property
    def ratio(self) -> float | None:
        """The fastest peer's time over ours. A case with a fault has none."""
        if self.faults or not (self.ours and self.best_peer) or math.isinf(self.ours.seconds):
            return None
        return self.best_peer.seconds / self.ours.seconds


def _results_of(contender: Contender, runner: Runner, arrays: Arrays) -> list[Array]:
    for output in arrays.outputs:  # so that nobody passes on the last one's work
        output.reshape(-1).view(np.uint8).fill(0x7F)
    value = runner.run()
    if value is None:
        return arrays.outputs
    return [contender.as_array(each) for each in (value if isinstance(value, tuple) else [value])]


def _time_in_turns(entries: list[tuple[Timing, Runner]]) -> None:
    """The first entry is ours."""
    deadline = time.perf_counter() + _CASE_SECONDS
    for turn in range(_MOST_ROUNDS):
        if turn >= _FEWEST_ROUNDS and time.perf_counter() > deadline:
            break
        best = min(timing.seconds for timing, _ in entries[1:])
        for k, (timing, runner) in enumerate(entries):
            if k and turn >= 2 and timing.seconds > max(_HOPELESS * best, _SLOW_SECONDS):
                continue
            calls = math.ceil(_SAMPLE_SECONDS / timing.seconds) or 1
            timing.seconds = min(timing.seconds, runner.time(calls) / calls)


def measure(
    group: str, case: Case, ours: Opmill, peers: Mapping[str, Contender], *, timed: bool
) -> Result:
    """Untimed, it compares the peers with each other even where our op is missing."""
    (our_form,) = as_forms(case.ours)
    result = Result(group, case.name, missing=ours.lacks(our_form))
    if result.missing and timed:
        return result
    try:
        arrays = Arrays(case)
    except ImportError as error:
        result.missing = error.name
        return result
    result.bytes_moved = arrays.bytes_moved

    forms: list[tuple[Contender, Form]] = [] if result.missing else [(ours, our_form)]
    for key, listed in case.peers.items():
        forms += [(peers[key], form) for form in as_forms(listed) if key in peers]
    entries: list[tuple[Timing, Runner]] = []
    wanted: list[Array] = []
    for contender, form in forms:
        try:
            runner = contender.bind(form, arrays)
            found = _results_of(contender, runner, arrays)
            wanted = wanted or [each.copy() for each in found]
            pairs = zip(found, wanted, strict=True)
            fault = next(filter(None, (difference(case, *pair) for pair in pairs)), None)
        except Exception as error:  # one contender's failure must not end the run
            fault = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
        if fault:
            result.faults.append(f"{contender.title}, `{form.code}`: {fault}")
            continue
        timing = Timing(contender.title, form.code)
        entries.append((timing, runner))
        if contender is ours:
            result.ours = timing
        else:
            result.peers.append(timing)
    if timed and result.ours and result.peers:
        _time_in_turns(entries)
    return result
