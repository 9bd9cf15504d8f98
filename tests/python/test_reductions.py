"""Reductions, distances and along-axis ops against NumPy and SciPy in higher precision."""

import itertools

import ml_dtypes
import numpy as np
import opmill
import pytest
from scipy import special

FLOATS = {"f16": np.float16, "bf16": ml_dtypes.bfloat16, "f32": np.float32, "f64": np.float64}
DTYPES = {
    "bool": np.bool_,
    **{f"{k}{n}": np.dtype(f"{k}{n // 8}") for k in "iu" for n in (8, 16, 32, 64)},
    **FLOATS,
}


def norm(x, axis):
    return np.sqrt(np.sum(x * x, axis, keepdims=True))


def total(x, axis):
    return np.sum(x, axis, keepdims=True)


def mean(x, axis):
    return np.mean(x, axis, keepdims=True)


def first_of(pick):
    """An index in row-major order over the reduced axes."""

    def find(x, axis):
        moved = np.moveaxis(x, axis, range(-len(axis), 0))
        return pick(moved.reshape(*moved.shape[: x.ndim - len(axis)], -1), -1)

    return find


def cosine(x, y, axis):
    lengths = norm(x, axis) * norm(y, axis)
    return total(x * y, axis) / np.where(lengths == 0, 1, lengths)


def jaccard(x, y, axis):
    union = total(np.maximum(x, y), axis)
    return np.where(
        total(x != y, axis) == 0,
        0,
        1 - total(np.minimum(x, y), axis) / np.where(union == 0, 1, union),
    )


def centred(x, axis):
    return x - mean(x, axis)


MEANINGS = {
    "sum": np.sum,
    "mean": np.mean,
    "max": np.max,
    "min": np.min,
    "asum": lambda x, axis: total(abs(x), axis),
    "amean": lambda x, axis: mean(abs(x), axis),
    "abs_max": lambda x, axis: np.max(abs(x), axis),
    "abs_min": lambda x, axis: np.min(abs(x), axis),
    "argmax": first_of(np.argmax),
    "argmin": first_of(np.argmin),
    "abs_argmax": lambda x, axis: first_of(np.argmax)(abs(x), axis),
    "abs_argmin": lambda x, axis: first_of(np.argmin)(abs(x), axis),
    "count_nonzero": lambda x, axis: total(x != 0, axis),
    "count_zero": lambda x, axis: total(x == 0, axis),
    "any": np.any,
    "all": np.all,
    "any_negative": lambda x, axis: np.any(x < 0, axis),
    "norm1": lambda x, axis: total(abs(x), axis),
    "norm2": norm,
    "norm_p": norm,
    "norm_max": lambda x, axis: np.max(abs(x), axis),
    "squared_norm": lambda x, axis: total(x * x, axis),
    "var": np.var,
    "std": np.std,
    "nansum": np.nansum,
    "nanmean": np.nanmean,
    "nanmax": np.nanmax,
    "nanmin": np.nanmin,
    "logsumexp": special.logsumexp,
    "dot": lambda x, y, axis: total(x * y, axis),
    "manhattan": lambda x, y, axis: total(abs(x - y), axis),
    "euclidean": lambda x, y, axis: norm(x - y, axis),
    "cosine_similarity": cosine,
    "cosine_distance": lambda x, y, axis: 1 - cosine(x, y, axis),
    "jaccard_distance": jaccard,
    "hamming_distance": lambda x, y, axis: mean(x != y, axis),
    "softmax": special.softmax,
    "log_softmax": special.log_softmax,
    "layer_norm": lambda x, axis: (
        centred(x, axis) / np.sqrt(mean(centred(x, axis) ** 2, axis) + 1e-5)
    ),
    "rms_norm": lambda x, axis: x / np.sqrt(mean(x * x, axis) + 1e-5),
    "l2_normalize": lambda x, axis: x / np.maximum(norm(x, axis), 1e-12),
}
DISTANCES = [
    "dot",
    "manhattan",
    "euclidean",
    "cosine_similarity",
    "cosine_distance",
    "jaccard_distance",
    "hamming_distance",
]
NOT_NEGATIVE = {"jaccard_distance"}

# Each has a length past a leaf, a batch or a tile, or so short that rows go on their side.
SHAPES = [(3, 5, 7), (2, 150, 19), (300, 1, 3), (9001,), (4, 2, 3, 33), (70, 130)]


def values(random, shape, dtype, *, signed):
    if np.dtype(dtype).kind in "biu":
        low = -100 if signed and np.dtype(dtype).kind == "i" else 0
        return random.integers(low, 2 if dtype is np.bool_ else 100, shape).astype(dtype)
    return (
        random.uniform(-2 if signed else 0, 3, shape) * random.integers(0, 8, shape).astype(bool)
    ).astype(dtype)


def laid_out(random, array):
    """The same values with the axes in any order, direction and spacing."""
    order = random.permutation(array.ndim)
    steps = random.choice([1, 1, 1, -1, 2], array.ndim)
    room = np.zeros([array.shape[k] * abs(steps[k]) for k in order], array.dtype)
    view = room.transpose(np.argsort(order))[tuple(slice(None, None, step) for step in steps)]
    view[...] = array
    return view


def assert_near(got, wanted, dtype, size):
    """`size` is what the rounding errors of the sums are relative to."""
    wanted = np.reshape(wanted, np.shape(got))
    if np.asarray(got).dtype.kind in "biu":
        np.testing.assert_array_equal(got, wanted)
        return
    computed = np.finfo(np.float32 if dtype in ("f16", "bf16", "f32") else np.float64).eps
    stored = ml_dtypes.finfo(got.dtype)
    allowed = (
        float(stored.eps) * abs(wanted)
        + 12 * float(computed) * size
        + float(stored.smallest_subnormal)
    )
    assert np.all(abs(np.asarray(got).astype(np.longdouble) - wanted) <= allowed)


def error_size(name, exact, wanted, axis):
    if name in ("sum", "nansum", "dot"):
        return MEANINGS[name](*map(abs, exact), axis=axis)
    if name == "layer_norm":
        # Any error in the mean is divided by the standard deviation.
        [x] = exact
        return abs(wanted) + mean(abs(x), axis) / np.sqrt(mean(centred(x, axis) ** 2, axis) + 1e-5)
    cancels = name in ("mean", "nanmean", "logsumexp", "log_softmax") or name.endswith(
        ("distance", "similarity")
    )
    return abs(wanted) + (2 if cancels else 0)


@pytest.mark.parametrize("name", MEANINGS)
def test_every_dtype_axis_subset_and_layout(name):
    op, random = getattr(opmill, name), np.random.default_rng(list(name.encode()))
    for dtype, shape in itertools.product(op.dtypes, SHAPES):
        arrays = [
            values(random, shape, DTYPES[dtype], signed=name not in NOT_NEGATIVE)
            for _ in range(1 + (name in DISTANCES))
        ]
        exact = [each.astype(np.longdouble) for each in arrays]
        for count in range(1, len(shape) + 1):
            for axis in itertools.combinations(range(len(shape)), count):
                wanted = MEANINGS[name](*exact, axis=axis)
                got = op(*(laid_out(random, each) for each in arrays), axis=axis)
                size = np.reshape(
                    error_size(name, exact, np.asarray(wanted, np.longdouble), axis), np.shape(got)
                )
                assert_near(got, wanted, dtype, size)


@pytest.mark.parametrize("name", DISTANCES)
@pytest.mark.parametrize(
    ("rows", "columns", "length"), [(37, 150, 131), (5, 24, 1), (3, 2, 40), (33, 64, 300)]
)
def test_all_pairs(name, rows, columns, length):
    op, random = getattr(opmill, name), np.random.default_rng(length)
    for dtype in set(op.dtypes) & {"i8", "u8", "f16", "f32", "f64"}:
        a, b = (
            values(random, (n, length), DTYPES[dtype], signed=name not in NOT_NEGATIVE)
            for n in (rows, columns)
        )
        # Equal rows and zero rows are those that the overflow-safe ops do again.
        b[0], a[-1] = a[0], 0
        exact = [a.astype(np.longdouble)[:, None], b.astype(np.longdouble)[None]]
        wanted = MEANINGS[name](*exact, axis=(2,))
        size = 2 * error_size(name, exact, wanted, (2,))[..., 0]
        assert_near(op.all_pairs(laid_out(random, a), laid_out(random, b)), wanted, dtype, size)


@pytest.fixture
def every_setting():
    """Runs a call on each target and with one, two and three threads."""

    def results(call):
        for target, threads in itertools.product(opmill.targets(), (1, 2, 3)):
            opmill.set_target(target)
            opmill.set_threads(threads)
            yield call().tobytes()

    yield results
    opmill.set_target(opmill.targets()[0])
    opmill.set_threads(0)


@pytest.mark.parametrize("name", ["sum", "var", "argmax", "softmax"])
@pytest.mark.parametrize(
    ("shape", "axis"), [((1000003,), 0), ((1201, 907), 0), ((1201, 907), 1), ((200003, 5), 0)]
)
def test_the_same_bits_on_any_target_and_thread_count(every_setting, name, shape, axis):
    x = np.random.default_rng(1).normal(size=shape).astype(np.float32)
    assert len(set(every_setting(lambda: getattr(opmill, name)(x, axis=axis)))) == 1


def test_all_pairs_gives_the_same_bits_anywhere(every_setting):
    x = np.random.default_rng(2).normal(size=(300, 200)).astype(np.float32)
    assert len(set(every_setting(lambda: opmill.cosine_similarity.all_pairs(x, x)))) == 1


def test_the_address_does_not_matter():
    terms, room = np.random.default_rng(3).normal(size=430), np.zeros(440)
    sums = set()
    for start in range(8):
        room[start : start + 430] = terms
        sums.add(opmill.sum(room[start : start + 430]))
    assert len(sums) == 1


def test_argmax_finds_the_first_in_logical_order():
    tied = np.array([[0, 5], [5, 0]], np.float32)
    assert opmill.argmax(tied) == opmill.argmax(np.asfortranarray(tied)) == 1
    for dtype, length in itertools.product(
        (np.uint8, np.float32, np.float64), (*range(1, 65), 8192, 8193, 40000)
    ):
        x = np.zeros(length, dtype)
        x[-1] = 1
        assert opmill.argmax(x) == length - 1


def test_first_and_last_at_every_place():
    for length in (1, 70, 300):
        ones = np.eye(length, dtype=np.int8)
        for axis in (0, 1):
            np.testing.assert_array_equal(
                opmill.first_index(np.triu(np.ones_like(ones)), 0, mode=3, axis=axis),
                np.arange(length) * axis,
            )
            np.testing.assert_array_equal(
                opmill.last_index(ones, 0, mode=3, axis=axis), np.arange(length)
            )
    long = np.zeros(100000, np.float32)
    assert opmill.first_index(long, 0, mode=3) == -1
    long[[30000, 90000]] = 1
    assert (opmill.first_index(long, 0, mode=3), opmill.last_index(long, 0, mode=3)) == (
        30000,
        90000,
    )


def test_a_long_mean_is_accurate_on_either_axis():
    np.testing.assert_array_equal(opmill.mean(np.ones((20_000_000, 2), np.float32), axis=0), [1, 1])
    tenths = np.full((4_000_000, 9), 0.1, np.float32)
    np.testing.assert_allclose(opmill.mean(tenths, axis=0), tenths[0], rtol=4e-6)


def test_distances_subtract_first():
    a, b = np.full((8, 1), 512695, np.float32), np.full((40, 1), 512804, np.float32)
    np.testing.assert_array_equal(opmill.euclidean.all_pairs(a, b), np.full((8, 40), 109))


def test_all_pairs_does_not_overflow():
    a, b = np.full((8, 4), 1e200), np.zeros((40, 4))
    np.testing.assert_allclose(opmill.euclidean.all_pairs(a, b), 2e200, rtol=1e-15)


def test_a_vector_is_no_distance_from_itself():
    assert opmill.cosine_distance(*[np.full(64, -1, np.int8)] * 2) == 0


def test_empty_rows():
    assert opmill.sum(np.zeros(0, np.float32), axis=0, keepdims=True).tolist() == [0]
    assert opmill.max(np.zeros((0, 3)), axis=1).shape == (0,)
    out = np.full(3, 7.0)
    with pytest.raises(ValueError, match="max: it has no value for an empty row"):
        opmill.max(np.zeros((0, 3)), axis=0, out=out)
    assert out.tolist() == [7, 7, 7]


def test_more_than_two_to_the_31_results():
    """The rows are views of one byte each, so only the output takes memory."""
    rows = np.broadcast_to(np.array([[3], [9]], np.uint8), (2, 2**31))
    greatest = opmill.max(rows, axis=0)
    assert greatest.shape == (2**31,)
    assert greatest.min() == greatest.max() == 9
