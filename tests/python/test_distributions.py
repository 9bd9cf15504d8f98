"""Each random op really samples its distribution: seeded tests against SciPy."""

import ml_dtypes
import numpy as np
import opmill
import pytest
from scipy import stats

COUNT = 400_000
# About 100 seeded tests share this, so a sound sampler would pass them all 99 times in 100.
LEAST_P = 1e-4

CONTINUOUS = [
    ("uniform", {"low": -2, "high": 5}, stats.uniform(-2, 7)),
    ("normal", {"mean": 3, "stddev": 0.5}, stats.norm(3, 0.5)),
    ("lognormal", {"mean": 1, "stddev": 2}, stats.lognorm(2, scale=np.e)),
    ("truncated_normal", {"mean": 1, "stddev": 3}, stats.truncnorm(-2, 2, 1, 3)),
    ("truncated_normal", {"limit": 0.01}, stats.truncnorm(-0.01, 0.01)),
    ("exponential", {"rate": 4}, stats.expon(scale=0.25)),
    *(
        ("gamma", {"alpha": alpha, "beta": 2}, stats.gamma(alpha, scale=0.5))
        for alpha in (0.25, 1, 1.5, 30, 1e4, 1e6)
    ),
]
DISCRETE = [
    ("bernoulli", {"p": 0.125}, stats.bernoulli(0.125)),
    *(
        ("poisson", {"rate": rate}, stats.poisson(rate))
        for rate in (2**-7, 0.5, 1, 3.75, 12, 500, 1e6)
    ),
    *(
        ("binomial", {"trials": trials, "p": p}, stats.binom(trials, p))
        for trials, p in (
            (1, 0.5),
            (3, 0.875),
            (20, 0.0625),
            (100, 0.5),
            (10**6, 2**-20),
            (10**7, 0.25),
        )
    ),
]


def label(case):
    return f"{case[0]}{list(case[1].values())}"


def sample(name, parameters, dtype="f64", count=COUNT):
    rng = opmill.Rng(len(repr(parameters)))
    return getattr(opmill, name)(**parameters, shape=count, dtype=dtype, rng=rng).astype(np.float64)


def assert_fits_bins(drawn, distribution):
    """Chi-square, with bins that narrow towards both tails."""
    tails = 10.0 ** -np.arange(1.5, np.log10(drawn.size / 10), 0.5)
    cuts = np.unique(
        distribution.ppf(np.concatenate([tails, np.linspace(0.05, 0.95, 19), 1 - tails]))
    )
    cuts = cuts[distribution.sf(cuts) * drawn.size > 5]
    expected = np.diff([0, *distribution.cdf(cuts), 1]) * drawn.size
    assert (
        stats.chisquare(
            np.bincount(np.searchsorted(cuts, drawn), minlength=expected.size), expected
        ).pvalue
        > LEAST_P
    )


@pytest.mark.parametrize("dtype", ["f32", "f64"])
@pytest.mark.parametrize("case", CONTINUOUS, ids=label)
def test_continuous(case, dtype):
    name, parameters, distribution = case
    drawn = sample(name, parameters, dtype)
    assert stats.kstest(drawn, distribution.cdf).pvalue > LEAST_P
    assert_fits_bins(drawn, distribution)


@pytest.mark.parametrize("dtype", ["f32", "f64"])
@pytest.mark.parametrize("case", DISCRETE, ids=label)
def test_discrete(case, dtype):
    name, parameters, distribution = case
    drawn = sample(name, parameters, dtype)
    assert np.array_equal(drawn, np.floor(drawn))
    assert_fits_bins(drawn, distribution)


@pytest.mark.parametrize(
    ("name", "parameters", "mean", "variance"),
    [
        ("poisson", {"rate": 1e18}, 1e18, 1e18),
        ("binomial", {"trials": 2**52, "p": 0.5}, 2**51, 2**50),
        ("gamma", {"alpha": 1e20}, 1e20, 1e20),
    ],
)
def test_huge_parameters_give_the_normal_limit(name, parameters, mean, variance):
    assert_fits_bins((sample(name, parameters) - mean) / np.sqrt(variance), stats.norm)


def test_the_far_tails_of_the_f32_normal():
    drawn = opmill.normal(shape=30_000_000, dtype="f32", rng=opmill.Rng(5))
    far = abs(drawn[abs(drawn) > 4]).astype(np.float64)
    assert stats.poisson(2 * stats.norm.sf(4) * drawn.size).cdf(far.size) == pytest.approx(
        0.5, abs=0.4999
    )
    assert stats.kstest(far, stats.truncnorm(4, np.inf).cdf).pvalue > LEAST_P


def test_choice_follows_its_weights():
    weights = np.array([5, 0, 1, 2.5, 0.01, 0])
    drawn = opmill.choice(np.arange(6), weights, shape=COUNT, rng=opmill.Rng(6))
    counts = np.bincount(drawn, minlength=6)
    assert not counts[weights == 0].any()
    assert (
        stats.chisquare(counts[weights > 0], weights[weights > 0] / weights.sum() * COUNT).pvalue
        > LEAST_P
    )


@pytest.mark.parametrize(("name", "kept"), [("dropout", 2), ("inverted_dropout", 8)])
def test_dropout_keeps_its_share(name, kept):
    drawn = getattr(opmill, name)(np.full(COUNT, 2.0), keep=0.25, rng=opmill.Rng(7))
    assert set(np.unique(drawn)) == {0, kept}
    assert stats.binomtest(np.count_nonzero(drawn), COUNT, 0.25).pvalue > LEAST_P


def test_alpha_dropout_keeps_mean_and_variance():
    rng = opmill.Rng(8)
    drawn = opmill.alpha_dropout(opmill.normal(shape=COUNT, rng=rng), keep=0.7, rng=rng)
    assert (drawn.mean(), drawn.var()) == pytest.approx((0, 1), abs=0.01)


@pytest.mark.parametrize("dtype", [np.float32, np.float16, ml_dtypes.bfloat16])
def test_uniform_stays_below_its_upper_bound(dtype):
    rng, out = opmill.Rng(9), np.empty(10**7, dtype)
    assert max(float(opmill.max(opmill.uniform(out=out, rng=rng))) for _ in range(10)) < 1
    narrow = opmill.uniform(0.1, 0.103, out=out, rng=rng).astype(np.float32)
    assert np.float32(0.1) <= narrow.min() < narrow.max() < np.float32(0.103)


@pytest.mark.parametrize("case", CONTINUOUS[:8] + DISCRETE[:3] + DISCRETE[-3:-1], ids=label)
def test_the_same_values_on_every_target_and_layout(case):
    name, parameters, _ = case
    results = set()
    try:
        for target in opmill.targets():
            opmill.set_target(target)
            for out in (
                np.empty((70, 90), np.float32),
                np.empty((90, 70), np.float32).T,
                np.empty((2100, 7), np.float32)[::-1, :3],
            ):
                results.add(
                    getattr(opmill, name)(**parameters, out=out, rng=opmill.Rng(10)).tobytes()
                )
    finally:
        opmill.set_target(opmill.targets()[0])
    assert len(results) == 1


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda **rest: opmill.normal(0, [1, -1, 1], **rest), "normal: it requires stddev >= 0"),
        (lambda **rest: opmill.poisson(np.nan, **rest), "poisson: it requires 0 <= rate < inf"),
        (lambda **rest: opmill.exponential(-1, **rest), "exponential: it requires rate > 0"),
        (lambda **rest: opmill.uniform(2, 1, **rest), "low <= high"),
        (
            lambda **rest: opmill.choice(np.ones(2), np.array([1.0, -1]), **rest),
            "weights must be finite and not negative",
        ),
        (lambda **rest: opmill.choice(np.ones(2), np.zeros(2), **rest), "must not sum to 0"),
        (
            lambda **rest: opmill.choice(np.ones(2), np.ones(3), **rest),
            "x has 2 elements and weights has 3",
        ),
    ],
)
def test_bad_parameters_leave_the_output_and_the_rng(call, message):
    out, rng = np.full(3, 7.0), opmill.Rng(11)
    with pytest.raises(ValueError, match=message):
        call(out=out, rng=rng)
    assert (out.tolist(), rng.offset) == ([7, 7, 7], 0)
