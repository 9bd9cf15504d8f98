"""A million calls, failing ones among them, leave memory and reference counts flat."""

import gc
import inspect
import pickle
import sys
import tracemalloc

import numpy as np
import opmill
import test_bad_input as bad_input
from test_interop import OnlyDLPack

X = np.arange(16, dtype=np.float32).reshape(4, 4)
WIDE, SWAPPED, OUT = X.astype(np.float64), X.astype(">f4"), np.empty((4, 4), bool)
LARGE, RNG, AXES, NUMBER = np.zeros(20_000, np.float32), opmill.Rng(0), (0, 1), 1234.5

COMMON = [
    "equals(X, X)",
    "equals(X.T, NUMBER)",
    "equals(X, X, out=OUT)",
    "equals(NUMBER, NUMBER)",
    "equals_with_eps(X, X, NUMBER)",
    "equals_with_eps(X, X, axis=AXES, keepdims=True)",
    "probablistic_merge(X, X, 0.5, rng=RNG)",
    "probablistic_merge(X, X, NUMBER, rng=RNG)",
    "equals(X, WIDE)",
    "equals(X, X, out=WIDE)",
]
RARE = [
    "equals(SWAPPED, X.tolist(), out=memoryview(OUT))",
    "equals(OnlyDLPack(X), np.float64(1))",
    "equals_with_eps(X, X, np.float32(1))",
    "probablistic_merge(LARGE, 1, 0.5)",
    "probablistic_merge(LARGE, 1, NUMBER)",
    "Rng()._claim(1).__reduce__()",
    "op('less').canonical.dtypes",
    "probablistic_merge.__doc__, inspect.signature(opmill.equals_with_eps), opmill.targets()",
    "less, pickle.dumps(opmill.less), hasattr(opmill, '_nothing')",
]


def compiled(calls, names):
    return [eval(f"lambda: (opmill.{call})", names) for call in calls]


def repeat(calls, times):
    for call in calls:
        for _ in range(times):
            try:  # noqa: SIM105
                call()
            except (TypeError, ValueError):
                pass


def test_memory_and_reference_counts_stay_flat():
    names = {**globals(), "inspect": inspect, "pickle": pickle, "OnlyDLPack": OnlyDLPack}
    refusals = [
        call
        for call, _ in bad_input.WRONG_TYPES + bad_input.WRONG_VALUES
        if not call.startswith("op(")
    ]
    common, rare = compiled(COMMON, names), compiled(RARE, names)
    rare += compiled(refusals, vars(bad_input))
    watched = [X, WIDE, SWAPPED, OUT, LARGE, RNG, AXES, NUMBER, opmill.equals, opmill.default_rng()]
    watched += [X.dtype, OUT.dtype, np.dtype(np.int64), np.True_, bad_input.X]

    def state():
        gc.collect()
        return tracemalloc.get_traced_memory()[0], [sys.getrefcount(each) for each in watched]

    tracemalloc.start()
    try:
        repeat(common + rare, 100)
        memory, counts = state()
        repeat(common, 100_000)
        repeat(rare, 2000)
        memory_after, counts_after = state()
    finally:
        tracemalloc.stop()
    assert counts_after == counts
    assert memory_after - memory < 32 * 2000  # the smallest object, lost by one rare call
