"""Dask arrays give lazy results, with the values of one machine."""

import numpy as np
import opmill
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import assert_same, needs

da = pytest.importorskip("dask.array")

X, Y = np.random.default_rng(0).integers(0, 3, (2, 6, 10, 7)).astype(np.float32)


def chunked(array):
    sizes = st.tuples(*(st.integers(1, n).map(lambda k, n=n: max(k, n // 3)) for n in array.shape))
    return sizes.map(lambda chunks: da.from_array(array, chunks))


def assert_lazy_and_same(found, wanted):
    assert isinstance(found, da.Array)
    assert (found.shape, found.dtype) == (wanted.shape, wanted.dtype)
    assert_same(found.compute(scheduler="synchronous"), wanted)


@settings(max_examples=25)
@given(chunked(X), st.sampled_from([Y, Y[0], Y[:, :1], Y[0, 0, 0, ...]]), st.data())
def test_any_chunks(x, y, data):
    given_y = data.draw(chunked(y) | st.just(y) | st.just(y.tolist()))
    assert_lazy_and_same(opmill.oldlt(given_y, x), y < X)

    lazy_rng, rng = opmill.Rng(4, 9), opmill.Rng(4, 9)
    merged = opmill.probablistic_merge(given_y, x, 0.4, rng=lazy_rng)
    assert_lazy_and_same(merged, opmill.probablistic_merge(y, X, 0.4, rng=rng))
    assert lazy_rng.offset == rng.offset

    keywords = {
        "axis": data.draw(st.sampled_from([None, 0, -1, (0, 2), ()])),
        "keepdims": data.draw(st.booleans()),
    }
    counts = opmill.equals_with_eps(x, given_y, **keywords)
    assert_lazy_and_same(counts, opmill.equals_with_eps(X, y, **keywords))


def test_nothing_runs_until_asked():
    def fail(block):
        raise RuntimeError("computed")

    lazy = opmill.equals(da.from_array(X, 3).map_blocks(fail, meta=X), 1)
    with pytest.raises(RuntimeError, match="computed"):
        lazy.compute()


def test_each_random_call_draws_anew_and_each_compute_the_same():
    x = da.zeros(1000, chunks=300)
    first, second = (opmill.probablistic_merge(x, 1, 0.5) for _ in range(2))
    assert (first != second).any().compute()
    assert_same(first.compute(), first.compute())


def test_odd_arrays():
    assert_lazy_and_same(opmill.equals(da.from_array(X.astype(">f4"), 4), 1), X == 1)
    assert_lazy_and_same(opmill.equals(da.from_array(X[:0], 4), 1), X[:0] == 1)
    assert_lazy_and_same(opmill.equals(da.from_array(X, 4).max(), 2), np.True_)
    by_axes = opmill.op("broadcast_bool", 0)(da.from_array(X, 4), Y[:, 0], axis=(0, 2))
    assert_lazy_and_same(by_axes, Y[:, :1] == X)


def test_joining_rows_keeps_blocks_small():
    x = da.zeros((100_000, 100_000), chunks=(100_000, 100))
    counts = opmill.equals_with_eps(x, 0, axis=1)
    assert counts.chunksize[0] * 100_000 * x.itemsize <= 2**28


def test_a_wrong_call_fails_at_once():
    x, rng = da.from_array(X, 4), opmill.Rng(0)
    for call, kind, message in [
        (lambda: opmill.equals(x, x.astype(int)), TypeError, "x is f32 but y is i64"),
        (lambda: opmill.equals(x, x[1:]), ValueError, "do not broadcast"),
        (lambda: opmill.equals(x, x, out=X), TypeError, "out cannot be used"),
        (lambda: opmill.equals(x[x > 0], 1), ValueError, "compute_chunk_sizes"),
        (lambda: opmill.equals(da.ma.masked_equal(x, 0), 1), TypeError, "masked"),
        (lambda: opmill.equals_with_eps(x, x, axis=3), ValueError, "out of range"),
        (lambda: opmill.probablistic_merge(x, x, 2, rng=rng), ValueError, "probability"),
    ]:
        with pytest.raises(kind, match=message):
            call()
    assert rng.offset == 0


@needs("softmax", "sum")
@pytest.mark.parametrize("axis", [0, 1, -1, None])
@pytest.mark.parametrize("chunks", [(37, 20, 9), (1000, 1, 1)])
def test_float_ops_along_an_axis(axis, chunks):
    x = np.random.default_rng(1).random((300, 21, 10)).astype(np.float32)
    lazy = da.from_array(x, chunks)
    for op in (opmill.softmax, opmill.sum):
        # The order of a float sum follows the layout, and a block has its own.
        found = op(lazy, axis=axis).compute()
        np.testing.assert_allclose(found, op(x, axis=axis), rtol=2e-6, strict=True)


@needs("cast", "normal", "choice")
def test_shape_and_dtype():
    x = da.from_array(X, 4)
    assert_lazy_and_same(opmill.cast(x, dtype="u8"), X.astype(np.uint8))
    lazy, eager = (opmill.normal(v[0], 5, shape=X.shape, rng=opmill.Rng(2)) for v in (x, X))
    assert_lazy_and_same(lazy, eager)
    with pytest.raises(TypeError, match="x is a table"):
        opmill.choice(x[0, 0], [1] * 7)


def test_on_two_worker_processes():
    distributed = pytest.importorskip("distributed")

    def pipeline(x, y):
        merged = opmill.probablistic_merge(x, y, 0.3, rng=opmill.Rng(11))
        return merged, opmill.boolean_or(merged, y), opmill.equals_with_eps(merged, x, axis=1)

    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        lazy = pipeline(da.from_array(X, (2, 3, 4)), da.from_array(Y, (5, 4, 2)))
        for found, wanted in zip(client.compute(lazy, sync=True), pipeline(X, Y), strict=True):
            assert_same(found, wanted)
        executed = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert len(executed) == 2 and all(executed.values())
