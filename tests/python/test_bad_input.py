"""A wrong call raises, says why, and changes nothing."""

import sys
from pathlib import Path

import numpy as np
import opmill
import pytest
from running import run

X = np.zeros(3, np.float32)
READ_ONLY = np.zeros(3, bool)
READ_ONLY.flags.writeable = False
ONE_CELL = np.lib.stride_tricks.as_strided(np.zeros(1, bool), (3,), (0,))
ONE_SWAPPED_CELL = np.lib.stride_tricks.as_strided(np.zeros(1, ">f4"), (3,), (0,))

WRONG_TYPES = [
    ("equals(X, np.zeros(3))", "equals: x is f32 but y is f64"),
    ("equals(np.uint8([1]), [0.5])", "x is u8 but y is f64"),
    ("equals(np.uint8([1]), [256])", "x is u8 but y is i64"),
    ("equals(np.int8([1]), [np.nan])", "x is i8 but y is f64"),
    ("equals(X, np.zeros(3, complex))", "y is complex128"),
    ("equals(X.astype(object), X)", "x is object"),
    ("equals(np.array(['a']), X)", "x is <U1"),
    ("equals(np.zeros(3, 'M8[s]'), X)", "x is datetime64"),
    ("equals(np.zeros(3, 'V2'), X)", "x is |V2"),
    ("equals(X, np.timedelta64(1, 'ns'))", "y is timedelta64"),
    ("equals(X, ['a'])", "y is <U1"),
    ("equals(X, [None])", "y is object"),
    ("equals(X, 1j)", "y must be an array, not complex"),
    ("equals(X, 'a')", "y must be an array, not str"),
    ("equals(X, {})", "y must be an array, not dict"),
    ("equals(np.ma.zeros(3), X)", "x is a masked array"),
    ("equals(X, X, out=np.ma.zeros(3, bool))", "out is a masked array"),
    ("equals(X, X, out=[0, 0, 0])", "out must be an array, not list"),
    ("equals(X, X, out=np.zeros(3, int))", "the output is i64"),
    ("equals(X)", "needs a value for 'y'"),
    ("equals(X, None)", "needs a value for 'y'"),
    ("equals(X, X, X)", "at most 2 positional arguments"),
    ("equals(X, X, x=X)", "multiple values for argument 'x'"),
    ("equals(X, X, axis=0)", "unexpected keyword argument 'axis'"),
    ("equals_with_eps(X, X, epsilon=1)", "unexpected keyword argument 'epsilon'"),
    ("equals_with_eps(X, X, eps='1')", "eps must be a real number, not str"),
    ("equals_with_eps(X, X, eps=X)", "eps must be a real number"),
    ("equals_with_eps(X, X, eps=np.complex64(1))", "eps must be a real number"),
    ("equals_with_eps(X, X, axis=0.0)", "axis must be an int"),
    ("equals_with_eps(X, X, axis=True)", "axis must be an int"),
    ("probablistic_merge(X, X)", "needs a value for 'probability'"),
    ("probablistic_merge(np.arange(3), 1, 0.5)", "does not take i64"),
    ("probablistic_merge(X, X, 0.5, rng=7)", "rng must be an opmill.Rng"),
    ("op(4)", "is a str, not int"),
    ("Op()", "cannot create"),
    ("Rng(1.5)", "integer"),
]

WRONG_VALUES = [
    ("equals(X, X[:2])", "do not broadcast: x is (3), y is (2)"),
    ("equals(X, [[1], [1, 2]])", "inhomogeneous"),
    ("equals(np.uint8([1]), -1)", "y is -1, which u8 cannot hold"),
    ("equals(np.int64([1]), 0.5)", "y is 0.5, which i64 cannot hold"),
    ("equals(np.int64([1]), -2**63 - 1)", "out of range"),
    ("equals(np.uint64([1]), 2**64)", "u64 cannot hold"),
    ("equals(X, 10**400)", "out of range"),
    ("equals(np.zeros((1,) * 33), 0)", "rank 33"),
    ("equals(X, X, out=np.zeros((1,) * 40, bool))", "rank 40"),
    ("equals(X, X, out=np.zeros(4, bool))", "the output has shape (4)"),
    ("equals(X, X, out=READ_ONLY)", "out is read-only"),
    ("equals(X, X, out=bytes(3))", "out is read-only"),
    ("equals(X, X, out=ONE_CELL)", "overlap"),
    ("equals(X, X, out=ONE_SWAPPED_CELL)", "overlap"),
    ("equals_with_eps(X, X, axis=1)", "axis 1 is out of range for rank 1"),
    ("equals_with_eps(X, X, axis=(0, -1))", "given twice"),
    ("equals_with_eps(X, X, axis=2**32)", "out of range"),
    ("equals_with_eps(X, X, axis=(0,) * 33)", "33 entries"),
    ("probablistic_merge(X, X, 1.5)", "probability is 1.5; it must be from 0 to 1"),
    ("op('eqauls')", "did you mean 'equals'?"),
    ("op('reduce3', 9999)", "no op has number 9999 in family 'reduce3'"),
    ("op('reduce_3', 4)", "did you mean 'reduce3'?"),
    ("Rng(-1)", "seed must be from 0"),
    ("Rng(0, 2**64)", "offset must be from 0"),
    ("set_target('mmx')", "is not available"),
    ("set_threads(-1)", "thread count is -1"),
]


@pytest.mark.parametrize(
    ("kind", "call", "message"),
    [(TypeError, *row) for row in WRONG_TYPES] + [(ValueError, *row) for row in WRONG_VALUES],
)
def test_refusal(kind, call, message):
    with pytest.raises(kind) as raised:
        eval(f"opmill.{call}", {**globals(), "opmill": opmill})
    assert message in str(raised.value)


def test_a_misspelt_attribute_suggests_the_nearest():
    folder = Path(opmill.__file__).parents[1]
    shown = run(folder, sys.executable, "-c", "import opmill; opmill.boolen_or").stdout
    assert "Did you mean: 'boolean_or'" in shown
    with pytest.raises(ImportError):
        from opmill import boolen_or  # noqa: F401


def test_a_result_too_large_for_memory():
    column = np.broadcast_to(np.float32(0), (2**30, 1))
    with pytest.raises(MemoryError):
        opmill.equals(column, column.T)


@pytest.mark.parametrize("count", [3, 100_000])
@pytest.mark.parametrize("dtype", ["=f4", ">f4"])
def test_a_refused_call_leaves_out_and_rng_alone(count, dtype):
    out, rng = np.ones(count, dtype), opmill.Rng(1, 5)
    with pytest.raises(ValueError, match="probability"):
        opmill.probablistic_merge(np.zeros(count, "f4"), 0, 2, rng=rng, out=out)
    assert (out == 1).all()
    assert rng.offset == 5
