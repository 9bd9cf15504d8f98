"""Samplers. NumPy draws from SFC64, its fastest generator."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Forms
from ..sizes import Sizes

_NUMPY = "rng.random(out=z, dtype=np.float32)"
_VSL = "mkl.vsRngUniform(0, stream, n, Z, f32(0), f32(1))"

# The op: its arguments, and the peers.
_OPS: dict[str, tuple[str, dict[str, Forms]]] = {
    "uniform": (
        "",
        {
            "numpy": _NUMPY,
            "torch": "z.uniform_()",
            "onnx": "z = RandomUniform<shape=[LENGTH]>()",
            "mkl": f"{_VSL}; z",
        },
    ),
    "normal": (
        "",
        {
            "numpy": "rng.standard_normal(out=z, dtype=np.float32)",
            "torch": "z.normal_()",
            "onnx": "z = RandomNormal<shape=[LENGTH]>()",
            # Box-Muller in pairs, and the inverse of the distribution function.
            "mkl": tuple(
                f"mkl.vsRngGaussian({k}, stream, n, Z, f32(0), f32(1)); z" for k in (1, 2)
            ),
        },
    ),
    "bernoulli": (
        "p=p, ",
        {
            "numpy": f"np.less({_NUMPY}, p, m)",
            "torch": "z.bernoulli_(p)",
            "mkl": ("mkl.viRngBernoulli(0, stream, n, K, f64(p)); k", f"{_VSL}; np.less(z, p, m)"),
        },
    ),
    "dropout": (
        "x, keep=p, ",
        {
            "numpy": f"np.multiply(x, np.less({_NUMPY}, p, m), z)",
            "torch": "z.bernoulli_(p).mul_(x)",
            "onnx": "a = RandomUniformLike(x); b = Less(a, p); c = Cast<to=1>(b); z = Mul(x, c)",
            "mkl": f"{_VSL}; np.multiply(x, np.less(z, p, m), z)",
        },
    ),
}


def cases(sizes: Sizes) -> Iterator[Case]:
    for (size, n), (op, (arguments, peers)) in product(sizes.lengths.items(), _OPS.items()):
        inputs = {"x": Data((n,), low=1, high=2)} if op == "dropout" else {}
        sized = {
            key: forms.replace("LENGTH", str(n)) if isinstance(forms, str) else forms
            for key, forms in peers.items()
        }
        ours = f"opmill.{op}({arguments}rng=rng, out=z)"
        yield Case(op, size, {**inputs, "p": 0.7}, {"z": Data((n,))}, ours, sized, random=True)
