"""ND4J's reductions and random ops, called by family and number, with their extra args by slot."""

import numpy as np
import opmill
import pytest

X = np.array([0.5, -3, 0, 2, 3, -0.25, 2])
Y = np.array([1, -3, 4, 2.5, 0, 1, 2])
P, Q = np.array([0.5, 0.25, 0.125, 0.125]), np.array([0.25, 0.25, 0, 1])
ODD = np.array([1, np.inf])
COSINE = X @ Y / np.sqrt((X @ X) * (Y @ Y))
ENTROPY = -np.sum(P * np.log(P))
ABOVE_ONE = (1, 1e-5, 3)

# Family, number, ND4J's name if it is kept, operands, slots, and the result.
REDUCTIONS = [
    ("reduce_same", 0, "reduce_sum", [X], (), 4.25),
    ("reduce_same", 1, "reduce_max", [X], (), 3),
    ("reduce_same", 2, "reduce_min", [X], (), -3),
    ("reduce_same", 3, "reduce_prod", [P], (), 2**-9),
    ("reduce_same", 4, "asum", [X], (), 10.75),
    ("reduce_same", 5, None, [X[:4]], (), 3),
    ("reduce_same", 6, None, [X[3:]], (), 0.25),
    ("reduce_float", 0, "reduce_mean", [X], (), 4.25 / 7),
    ("reduce_float", 1, "amean", [X], (), 10.75 / 7),
    ("reduce_float", 2, "reduce_norm1", [X], (), 10.75),
    ("reduce_float", 3, "reduce_norm2", [X], (), np.sqrt(X @ X)),
    ("reduce_float", 4, "reduce_normmax", [X[:4]], (), 3),
    ("reduce_float", 5, None, [X], (), np.sqrt(X @ X)),
    ("reduce_float", 6, None, [X], (3,), np.sum(abs(X) ** 3) ** (1 / 3)),
    ("reduce_float", 7, "reduce_sqnorm", [X], (), X @ X),
    ("reduce_float", 8, "entropy", [P], (), ENTROPY),
    ("reduce_float", 9, "logentropy", [P], (), np.log(ENTROPY)),
    ("reduce_float", 10, "shannonentropy", [P], (), 1.75),
    ("reduce_bool", 0, "any", [X], (), True),
    ("reduce_bool", 1, "all", [X], (), False),
    ("reduce_bool", 2, None, [ODD], (), False),
    ("reduce_bool", 3, None, [ODD], (), True),
    ("reduce_bool", 4, "hasnan", [ODD], (), False),
    ("reduce_bool", 5, "hasinf", [ODD], (), True),
    ("reduce_bool", 6, None, [P], (), True),
    ("reduce_bool", 7, None, [P], (), False),
    ("reduce_long", 0, "countNonZero", [X], (), 6),
    ("reduce_long", 1, "countZero", [X], (), 1),
    ("reduce_long", 2, "match_condition", [X], ABOVE_ONE, 3),
    ("index_reduce", 0, None, [X], (), 4),
    ("index_reduce", 1, None, [X], (), 1),
    ("index_reduce", 2, None, [X], (), 1),
    ("index_reduce", 3, None, [X], (), 2),
    ("index_reduce", 4, "first_index", [X], ABOVE_ONE, 3),
    ("index_reduce", 5, "last_index", [X], ABOVE_ONE, 6),
    ("summary_stats", 0, None, [X], (), np.var(X, ddof=1)),
    ("summary_stats", 1, None, [X], (), np.std(X, ddof=1)),
    ("reduce3", 0, "manhattan", [X, Y], (), 9.25),
    ("reduce3", 1, "euclidean", [X, Y], (), np.linalg.norm(X - Y)),
    ("reduce3", 2, "cosinesimilarity", [X, Y], (0, 0), COSINE),
    ("reduce3", 3, "dot", [X, Y], (), 18.25),
    ("reduce3", 4, "equals_with_eps", [X, Y], (0, 0, 0.25), 4),
    ("reduce3", 5, "cosinedistance", [X, Y], (0, 0), 1 - COSINE),
    ("reduce3", 6, "jaccarddistance", [P, Q], (0, 0), 1 - 0.625 / 1.875),
    ("reduce3", 7, "hammingdistance", [X, Y], (), 5 / 7),
]

COUNT = 200_000
ONES = np.ones(COUNT)

# Number, ND4J's name if it is kept, operands, slots, and the mean and variance of the result.
RANDOM = [
    (0, "distribution_uniform", [], (2, 8), 5, 3),
    (1, "dropout", [ONES], (0.25,), 0.25, 0.1875),
    (2, "dropout_inverted", [ONES], (0.25,), 1, 3),
    (3, "probablistic_merge", [ONES, 3 * ONES], (0.25,), 1.5, 0.75),
    (4, "linspace_random", [], (2, 8), 5, 3),
    (5, "choice", [np.array([1.0, 3]), np.array([6.0, 2])], (), 1.5, 0.75),
    (6, "distribution_gaussian", [], (5, 2), 5, 4),
    (7, "distribution_bernoulli", [], (0.25,), 0.25, 0.1875),
    (8, "distribution_binomial", [], (16, 0.25), 4, 3),
    (9, "distribution_binomial_ex", [ONES / 4], (16,), 4, 3),
    (
        10,
        "distribution_lognormal",
        [],
        (1, 0.25),
        np.exp(1.03125),
        np.expm1(0.0625) * np.exp(2.0625),
    ),
    (11, "distribution_truncated", [], (5, 2), 5, 4 * 0.77374),
    (12, None, [ONES], (0.25, 2, 1, -1), 0, 3),
    (13, None, [], (4,), 0.25, 0.0625),
    (14, None, [], (4,), 0.25, 0.0625),
    (15, None, [], (7,), 7, 7),
    (16, None, [], (6, 2), 3, 1.5),
]


def ops_of(family, number, name):
    return [opmill.op(family, number), *([opmill.op(name)] if name else [])]


def by_slot(op, slots):
    return {each.name: slots[each.slot] for each in op.extras if each.slot < len(slots)}


def test_these_and_the_264_elementwise_rows_are_all_326():
    assert len({row[:2] for row in REDUCTIONS}) + len({row[0] for row in RANDOM}) == 326 - 264


@pytest.mark.parametrize("row", REDUCTIONS, ids=lambda row: f"{row[0]}-{row[1]}")
def test_reduction(row):
    family, number, name, operands, slots, wanted = row
    for op in ops_of(family, number, name):
        assert op(*operands, **by_slot(op, slots)) == pytest.approx(wanted, rel=1e-14)


@pytest.mark.parametrize("row", RANDOM, ids=lambda row: f"random-{row[0]}")
def test_random(row):
    number, name, operands, slots, mean, variance = row
    for op in ops_of("random", number, name):
        rng = {"rng": opmill.Rng(number)} if op.random else {}
        drawn = op(*operands, **by_slot(op, slots), **rng, out=np.empty(COUNT))
        assert drawn.mean() == pytest.approx(mean, abs=4.5 * np.sqrt(variance / COUNT))
        assert drawn.var() == pytest.approx(variance, rel=0.03)
