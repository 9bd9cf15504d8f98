"""The five founding ops."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes
from .arithmetic import blend

_SIZE = "np.abs(x, t); np.abs(y, u); np.maximum(t, u, out=u); u.clip(1, np.inf, out=u)"
_TORCH_SIZE = "torch.maximum(torch.abs(x, out=t), torch.abs(y, out=u), out=u).clamp_(min=1)"

# isclose is the usual spelling, and decides these values as the op does.
EQUALS_WITH_EPS: dict[str, Forms] = {
    "numpy": (
        f"{_SIZE}; np.multiply(u, eps, u); np.abs(np.subtract(x, y, t), t); "
        "np.count_nonzero(np.greater(t, u, m))",
        "n - np.count_nonzero(np.isclose(x, y, eps, eps))",
    ),
    "torch": (
        f"{_TORCH_SIZE}.mul_(eps); torch.sub(x, y, out=t).abs_().gt_(u).sum()",
        "n - torch.isclose(x, y, eps, eps).count_nonzero()",
    ),
    "numexpr": "sum(where(abs(x - y) > eps * maximum(maximum(abs(x), abs(y)), 1), 1, 0))",
    "onnx": "a = Abs(x); b = Abs(y); c = Max(a, b); d = Clip(c, one); e = Mul(d, eps); "
    "f = Sub(x, y); g = Abs(f); h = Greater(g, e); i = Cast<to=7>(h); z = ReduceSum<keepdims=0>(i)",
}


def _comparison(name: str, torch: str, symbol: str, onnx: str) -> dict[str, Forms]:
    return {
        "numpy": f"np.{name}(x, y, z)",
        "torch": f"torch.{torch}(x, y, out=z)",
        "numexpr": f"x {symbol} y",
        "onnx": f"z = {onnx}(x, y)",
    }


_PREDICATES: dict[str, dict[str, Forms]] = {
    "equals": _comparison("equal", "eq", "==", "Equal"),
    "oldlt": _comparison("less", "lt", "<", "Less"),
    "boolean_or": {
        "numpy": (
            "np.logical_or(x, y, z)",
            "np.logical_or(np.not_equal(x, 0, z), np.not_equal(y, 0, m), z)",
        ),
        "torch": "torch.logical_or(x, y, out=z)",
        "numexpr": "(x != 0) | (y != 0)",
        "onnx": "a = Cast<to=9>(x); b = Cast<to=9>(y); z = Or(a, b)",
    },
}


def _merge() -> dict[str, Forms]:
    """Whatever the dtype, f32 draws are enough to choose by."""
    draws = "draws = np.empty(n, np.float32)"
    picks = ("np.where(m, y, x)", blend("m", "y", "x"))
    philox = "mkl.vsRngUniform(0, stream, n, D, f32(0), f32(1))"
    address = f"{draws}; import ctypes; D = ctypes.c_void_p(draws.ctypes.data)"
    return {
        "numpy": tuple(
            Form(f"np.less(rng.random(out=draws, dtype=np.float32), p, m); {pick}", draws)
            for pick in picks
        ),
        "mkl": tuple(Form(f"{philox}; np.less(draws, p, m); {pick}", address) for pick in picks),
        "torch": (
            "torch.where(m.bernoulli_(p), y, x, out=z)",
            "torch.lerp(x, y, t.bernoulli_(p), out=z)",
        ),
        "onnx": "a = RandomUniformLike(x); b = Less(a, p); z = Where(b, y, x)",
    }


def cases(sizes: Sizes) -> Iterator[Case]:
    for dtype, (size, n) in product(("f32", "f64"), sizes.lengths.items()):
        few = Data((n,), dtype, 0, 3, levels=True)
        for op, peers in _PREDICATES.items():
            yield Case(
                f"{op} {dtype}",
                size,
                {"x": few, "y": few},
                {"z": Data((n,), "bool")},
                f"opmill.{op}(x, y, out=z)",
                peers,
            )
        yield Case(
            f"equals_with_eps {dtype}",
            size,
            {"x": few, "y": few, "eps": 1e-5, "one": 1},
            {"z": Data((), "i64")},
            "opmill.equals_with_eps(x, y, eps)",
            EQUALS_WITH_EPS,
        )
        yield Case(
            f"probablistic_merge {dtype}",
            size,
            {"x": Data((n,), dtype, 0, 1), "y": Data((n,), dtype, 2, 3), "p": 0.3},
            {"z": Data((n,), dtype)},
            "opmill.probablistic_merge(x, y, p, rng=rng, out=z)",
            _merge(),
            random=True,
        )
