"""Activations, with their default parameters."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Forms
from ..sizes import Sizes

_ONE_PLUS_EXP = "np.exp(np.negative(x, z), z); np.add(z, 1, z)"
_SOFTPLUS = "np.log1p(np.exp(x, z), z)"
_VML_SOFTPLUS = "mkl.vsExp(n, X, Z); mkl.vsLog1p(n, Z, Z)"

_PEERS: dict[str, dict[str, Forms]] = {
    "relu": {
        "numpy": ("np.maximum(x, 0, out=z)", "x.clip(0, np.inf, out=z)"),
        "torch": "torch.clamp_min(x, 0, out=z)",
        "numexpr": "maximum(x, 0)",
        "onnx": "z = Relu(x)",
    },
    "sigmoid": {
        "numpy": f"{_ONE_PLUS_EXP}; np.divide(1, z, z)",
        "scipy": "special.expit(x, z)",
        "torch": "torch.sigmoid(x, out=z)",
        "numexpr": "1 / (1 + exp(-x))",
        "onnx": "z = Sigmoid(x)",
    },
    "silu": {
        "numpy": f"{_ONE_PLUS_EXP}; np.divide(x, z, z)",
        "torch": "aten.silu.out(x, out=z)",
        "numexpr": "x / (1 + exp(-x))",
        "onnx": ("a = Sigmoid(x); z = Mul(x, a)", "z = com.microsoft.QuickGelu<alpha=1.0>(x)"),
    },
    "gelu": {
        "scipy": "np.multiply(x, special.ndtr(x, z), z)",
        "torch": "nn.gelu(x, out=z)",
        "onnx": "z = Gelu(x)",
        "mkl": "mkl.vsCdfNorm(n, X, Z); np.multiply(x, z, z)",
    },
    "elu": {
        "numpy": "np.expm1(x.clip(-np.inf, 0, out=z), z); np.maximum(x, z, out=z)",
        "torch": "nn.elu(x, out=z)",
        "numexpr": "where(x > 0, x, expm1(x))",
        "onnx": "z = Elu(x)",
        "mkl": "x.clip(-np.inf, 0, out=z); mkl.vsExpm1(n, Z, Z); np.maximum(x, z, out=z)",
    },
    "softplus": {
        "numpy": _SOFTPLUS,
        "torch": "nn.softplus(x, out=z)",
        "numexpr": "log1p(exp(x))",
        "onnx": "z = Softplus(x)",
        "mkl": f"{_VML_SOFTPLUS}; z",
    },
    "mish": {
        "numpy": f"{_SOFTPLUS}; np.multiply(x, np.tanh(z, z), z)",
        "torch": "aten.mish.out(x, out=z)",
        "numexpr": "x * tanh(log1p(exp(x)))",
        "onnx": "z = Mish(x)",
        "mkl": f"{_VML_SOFTPLUS}; mkl.vsTanh(n, Z, Z); np.multiply(x, z, z)",
    },
}


def cases(sizes: Sizes) -> Iterator[Case]:
    for (size, n), (op, peers) in product(sizes.lengths.items(), _PEERS.items()):
        data = Data((n,))
        yield Case(op, size, {"x": data}, {"z": data}, f"opmill.{op}(x, out=z)", peers)
