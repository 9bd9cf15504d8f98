"""Gradients against PyTorch's autograd, for every op that both have."""

import math

import opmill
import pytest

torch = pytest.importorskip("torch")
F = torch.nn.functional


def same_in(module, names, **keywords):
    return [(name, getattr(module, name), keywords) for name in names.split()]


def row_norm(order):
    return lambda x, dim: torch.linalg.vector_norm(x, order, dim)


def distance(order):
    return lambda x, y, dim: torch.linalg.vector_norm(x - y, order, dim)


def over_last(function):
    return lambda *inputs, dim: function(*(x.movedim(dim, -1) for x in inputs)).movedim(-1, dim)


# Each is an op's name, PyTorch's form of it, and the op's keywords.
ELEMENTWISE = [
    *same_in(torch, "abs acos acosh add asin asinh atan atan2 atanh ceil clip copysign cos cosh"),
    *same_in(torch, "digamma divide erf erfc erfinv exp exp2 expm1 floor fmod hypot lerp lgamma"),
    *same_in(torch, "log log10 log1p log2 logaddexp logit maximum minimum multiply nan_to_num"),
    *same_in(torch, "negative pow reciprocal remainder round rsqrt sigmoid sign sin sinh sqrt"),
    *same_in(torch, "square subtract tan tanh trunc xlogy"),
    *same_in(F, "celu elu gelu hardshrink hardsigmoid hardswish hardtanh leaky_relu logsigmoid"),
    *same_in(F, "mish relu relu6 selu silu softplus softshrink softsign"),
    *same_in(torch.special, "xlog1py"),
    ("celu", lambda x: F.celu(x, 0.5), {"alpha": 0.5}),
    ("elu", lambda x: F.elu(x, 2.0), {"alpha": 2}),
    ("softplus", lambda x: F.softplus(x, 2, 4), {"beta": 2, "threshold": 4}),
    ("logit", lambda x: torch.logit(x, 0.25), {"eps": 0.25}),
    ("gelu_tanh", lambda x: F.gelu(x, approximate="tanh"), {}),
    ("prelu", lambda x, w: F.prelu(x.reshape(1, -1), w.reshape(-1)).reshape(x.shape), {}),
    ("fma", lambda x, y, v: torch.addcmul(v, x, y), {}),
    ("axpy", lambda x, y: torch.add(y, x, alpha=3), {"alpha": 3}),
    ("cube", lambda x: x**3, {}),
    ("squared_difference", lambda x, y: F.mse_loss(x, y, reduction="none"), {}),
    ("log_poisson_loss", lambda x, y: F.poisson_nll_loss(y, x, reduction="none"), {}),
]
ALONG_AXES = [
    *same_in(torch, "logsumexp log_softmax mean nanmean nansum prod softmax sum"),
    *same_in(F, "cosine_similarity"),
    ("cosine_distance", lambda x, y, dim: 1 - F.cosine_similarity(x, y, dim), {}),
    ("max", torch.amax, {}),
    ("min", torch.amin, {}),
    ("var", lambda x, dim: x.var(dim, correction=0), {}),
    ("std", lambda x, dim: x.std(dim), {"correction": 1}),
    ("dot", torch.linalg.vecdot, {}),
    ("norm1", row_norm(1), {}),
    ("norm2", row_norm(2), {}),
    ("norm_max", row_norm(math.inf), {}),
    ("abs_min", row_norm(-math.inf), {}),
    *(("norm_p", row_norm(p), {"p": p}) for p in (1, 1.5, 3, math.inf)),
    ("manhattan", distance(1), {}),
    ("euclidean", distance(2), {}),
    ("entropy", lambda x, dim: torch.special.entr(x).sum(dim), {}),
    ("l2_normalize", F.normalize, {}),
    ("layer_norm", over_last(lambda x, w, b: F.layer_norm(x, x.shape[-1:]) * w + b), {}),
    ("rms_norm", over_last(lambda x, w, b: F.rms_norm(x, x.shape[-1:], eps=1e-5) * w + b), {}),
]
KINKS = [-6, -3, -2, -1, -0.5, -0.0, 0, 0.25, 0.5, 0.75, 1, 2, 3, 6, 7.5]
TIED_ROWS = [
    [0, 0, 0, 0],
    [1, 1, 1, 1],
    [0, 2, 3, 1],
    [3, -3, 3, 0.5],
    [0, -1, 0, -1],
    [2, 1, 4, 3],
]


def each_of(table):
    return pytest.mark.parametrize(
        ("name", "theirs", "keywords"), table, ids=[row[0] for row in table]
    )


def find(name):
    return getattr(opmill, name, None) or pytest.skip(f"built without {name}")


def random(*shape):
    return torch.rand(shape, generator=torch.Generator().manual_seed(sum(shape))).double() * 3 - 1


def compare(op, theirs, inputs, keywords, wrt=None):
    """Where PyTorch's result or gradient is not finite, the generated vectors decide instead."""
    wrt = wrt or range(len(inputs))
    leaves = [x.double().clone().requires_grad_(k in wrt) for k, x in enumerate(inputs)]
    z = theirs(*torch.broadcast_tensors(*leaves))
    dz = random(*z.shape) + 1.5
    wanted = torch.autograd.grad(z, [leaves[k] for k in wrt], dz)
    for result in None, z.detach():
        found = op.grad(dz, *(x.detach() for x in leaves), **keywords, z=result)
        for k, expected in zip(wrt, wanted, strict=True):
            known = expected.isfinite() & (z.isfinite() if z.shape == expected.shape else True)
            # PyTorch's hardsigmoid holds 1 / 6 as a float.
            torch.testing.assert_close(found[k][known], expected[known], rtol=1e-7, atol=1e-12)


@each_of(ELEMENTWISE)
def test_elementwise_at_kinks_and_ties(name, theirs, keywords):
    op = find(name)
    inputs = torch.meshgrid([torch.tensor(KINKS)] * op.arity, indexing="ij")
    if name == "clip":  # between equal bounds the result is constant in x, yet PyTorch has a slope
        inputs = [each[inputs[1] != inputs[2]] for each in inputs]
    compare(op, theirs, inputs, keywords)


@each_of(ELEMENTWISE)
def test_elementwise_with_broadcasting(name, theirs, keywords):
    op = find(name)
    inputs = [random(4, 1, 37), random(5, 1), random(37)][: op.arity]
    compare(op, theirs, [x.abs() for x in inputs] if op.arity > 1 else inputs, keywords)


@pytest.mark.parametrize("axis", [0, -1])
@each_of(ALONG_AXES)
def test_along_an_axis_with_broadcasting(name, theirs, keywords, axis):
    op = find(name)
    inputs = [random(6, 3, 37).abs(), random(6, 1, 37), random(37)][: op.arity]
    compare(op, lambda *x: theirs(*x, dim=axis), inputs, keywords | {"axis": axis})


@each_of(ALONG_AXES)
def test_rows_of_ties_and_zeros(name, theirs, keywords):
    op = find(name)
    # At a zero vector PyTorch's cosine has a slope of 1 / eps, and opmill's, like a norm, has 0.
    rows = torch.tensor(TIED_ROWS[name.startswith("cosine") :])
    inputs = [rows.repeat(len(rows), 1), *[rows.repeat_interleave(len(rows), 0)] * (op.arity - 1)]
    compare(op, lambda *x: theirs(*x, dim=-1), inputs, keywords | {"axis": -1})


@pytest.mark.parametrize("name", ["igamma", "igammac"])
def test_incomplete_gamma_in_x(name):
    compare(
        find(name), getattr(torch, name), [random(9, 1) * 9 + 9.5, random(8) * 9 + 9.5], {}, wrt=[1]
    )


@pytest.mark.parametrize(
    ("name", "x", "slope"),
    [
        ("tanh", 20, math.cosh(20) ** -2),
        ("sigmoid", 80, math.exp(-80)),
        ("sigmoid", -80, math.exp(-80)),
        ("expm1", -30, math.exp(-30)),
        ("asinh", 1e30, 1e-30),
        ("relu", -math.inf, 0),
        ("silu", -math.inf, 0),
        ("gelu", math.inf, 1),
        ("gelu_tanh", 1e30, 1),
        ("mish", math.inf, 1),
    ],
)
def test_where_pytorch_saturates_or_gives_nan(name, x, slope):
    [found] = find(name).grad(torch.ones(()), torch.tensor(float(x)))
    assert found.item() == pytest.approx(slope, rel=1e-6, abs=0)
