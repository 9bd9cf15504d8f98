"""However the runtime cuts rows into batches, leaves or joined lines, each gives its own result."""

import numpy as np
import opmill
import pytest
from scipy import special

pytestmark = pytest.mark.usefixtures("each_target")


def values(*shape, dtype=np.float32):
    return (np.random.default_rng(shape).random(shape) * 8 - 4).astype(dtype)


@pytest.mark.parametrize("length", [8, 16, 27, 64, 100, 1000, 5000])
@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("step", [1, 2])
def test_a_batch_gives_the_bits_of_its_rows(length, dtype, step):
    x = values(30_000 // length + 3, length * step, dtype=dtype)[:, ::step]
    # Rare rows, which are folded again, come and go between batches.
    x[:: len(x) // 3] *= np.finfo(dtype).max / 8
    weight, dz = values(length, dtype=dtype), values(*x.shape, dtype=dtype)
    for call in (
        lambda rows: opmill.softmax(x[rows]),
        lambda rows: opmill.layer_norm(x[rows], weight, 0.5),
        lambda rows: opmill.var(x[rows], axis=1),
        lambda rows: opmill.rms_norm.grad(dz[rows], x[rows], weight)[0],
        lambda rows: opmill.norm2.grad(dz[rows, 0], x[rows], axis=1)[0],
    ):
        picked = range(0, len(x), len(x) // 40 + 1)
        alone = np.concatenate([call(slice(row, row + 1)) for row in picked])
        np.testing.assert_array_equal(call(slice(None))[picked], alone)


@pytest.mark.parametrize("length", [16, 27, 1001])
def test_rows_that_go_past_the_cache(length):
    x = values(5_000_000 // length, length)
    memory = np.full(x.size + 32, 7, np.float32)
    out = opmill.softmax(x, out=memory[3 : 3 + x.size].reshape(x.shape))
    np.testing.assert_allclose(out, special.softmax(x.astype(np.float64), 1), rtol=2e-6)
    assert (memory[:3] == 7).all() and (memory[3 + x.size :] == 7).all()


@pytest.mark.parametrize("columns", [2, 3, 7, 20, 33, 128])
@pytest.mark.parametrize("rows", [16, 17, 1025, 40_001])
def test_columns_of_a_narrow_matrix(rows, columns):
    whole = np.random.default_rng(rows).integers(-128, 128, (rows, columns), np.int8)
    real = whole.astype(np.float32)
    for x in whole, real, whole.astype(np.float64):
        assert (opmill.sum(x, axis=0) == whole.sum(0, np.int64)).all()
        assert (opmill.min(x, axis=0) == whole.min(0)).all()
        assert (opmill.count_nonzero(x, axis=0) == np.count_nonzero(whole, 0)).all()
        assert (opmill.argmax(x, axis=0) == whole.argmax(0)).all()
        np.testing.assert_allclose(opmill.var(x, axis=0), whole.var(0), rtol=2e-6)
    assert (opmill.count_nonzero(whole | 1, axis=0) == rows).all()
    expected = (real - whole.mean(0)) / whole.std(0)
    np.testing.assert_allclose(opmill.layer_norm(real, eps=0, axis=0), expected, atol=2e-6)


@pytest.mark.parametrize("at", [0, 8191, 8192, 64 * 8192, 65 * 8192 + 1, 600_000])
def test_a_position_in_any_leaf_of_a_long_row(at):
    x = np.ones(600_001, np.float32)
    x[at] = x[-1] = 2
    assert opmill.argmax(x) == at
    assert opmill.sum(x) == x.sum(dtype=np.float64)


@pytest.mark.parametrize("dtype", [np.uint8, np.float16, np.float32, np.float64])
@pytest.mark.parametrize("shape", [(64, 64), (130, 67), (67, 450), (5, 3001), (3001, 7), (19, 200)])
def test_transposes_of_every_width(dtype, shape):
    x, y = (np.abs(values(*each) * 20).astype(dtype) for each in (shape, shape[::-1]))
    assert (opmill.add(x, y.T) == x + y.T).all()
    assert (opmill.add(x, x, out=np.empty_like(y).T) == x + x).all()


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("shape", [(), (3001,), (70, 1), (70, 3001)])
def test_a_draw_against_an_input_is_the_whole_draw(dtype, shape):
    """The runtime's short cut looks at a draw's first digit alone where it can."""
    p = np.asarray(np.random.default_rng(1).random(shape), dtype)
    computed = np.promote_types(dtype, np.float32)
    draws = opmill.uniform(shape=(70, 3001), dtype=computed, rng=opmill.Rng(5, 3))
    found = opmill.bernoulli(p, out=np.empty((70, 3001), dtype), rng=opmill.Rng(5, 3))
    assert (found == (draws < p)).all()
