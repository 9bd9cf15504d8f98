"""Fused ops along the last axis."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Forms
from ..sizes import Sizes
from .reductions import onnx_reduce

_SHIFTED = "top = x.max(1, keepdims=True); np.subtract(x, top, {})"
_SCALED = "np.multiply({0}, 1 / np.sqrt(np.vecdot({0}, {0}) / x.shape[1] + eps)[:, None], z)"

# The op: its arguments, and the peers.
_OPS: dict[str, tuple[str, dict[str, Forms]]] = {
    "softmax": (
        "x",
        {
            "numpy": f"{_SHIFTED.format('z')}; np.exp(z, z); "
            "np.multiply(z, 1 / np.einsum('ij->i', z)[:, None], z)",
            "scipy": "special.softmax(x, 1)",
            "torch": "torch.softmax(x, 1, out=z)",
            "onnx": "z = Softmax(x)",
        },
    ),
    "log_softmax": (
        "x",
        {
            "numpy": f"{_SHIFTED.format('z')}; "
            "np.subtract(z, np.log(np.einsum('ij->i', np.exp(z, t)))[:, None], z)",
            "scipy": "special.log_softmax(x, 1)",
            "torch": "torch.log_softmax(x, 1, out=z)",
            "onnx": "z = LogSoftmax(x)",
        },
    ),
    "layer_norm": (
        "x, w, b, eps=eps",
        {
            "numpy": "np.subtract(x, np.einsum('ij->i', x)[:, None] / x.shape[1], z); "
            f"{_SCALED.format('z')}; np.add(np.multiply(z, w, z), b, z)",
            "torch": "torch.layer_norm(x, w.shape, w, b, eps)",
            "onnx": "z = LayerNormalization<epsilon=0.00001>(x, w, b)",
        },
    ),
    "rms_norm": (
        "x, w, eps=eps",
        {
            "numpy": f"{_SCALED.format('x')}; np.multiply(z, w, z)",
            "torch": (
                "torch.rms_norm(x, w.shape, w, eps)",
                "a = torch.linalg.vector_norm(x, 2, 1, True).square_().div_(len(w)).add_(eps); "
                "torch.mul(x, a.rsqrt_(), out=z).mul_(w)",
            ),
            "onnx": "z = RMSNormalization<epsilon=0.00001>(x, w)",
        },
    ),
    "logsumexp": (
        "x, axis=-1",
        {
            "numpy": f"{_SHIFTED.format('t')}; "
            "np.add(np.log(np.einsum('ij->i', np.exp(t, t), out=z), z), top[:, 0], z)",
            "torch": (
                "torch.logsumexp(x, 1, out=z)",
                "top = x.amax(1, True); "
                "torch.sum(torch.sub(x, top, out=t).exp_(), 1, out=z).log_().add_(top[:, 0])",
            ),
            "onnx": onnx_reduce("LogSumExp", 1),
        },
    ),
}


def cases(sizes: Sizes) -> Iterator[Case]:
    for (size, n), row, op in product(
        sizes.lengths.items(), (sizes.short_row, sizes.long_row), _OPS
    ):
        arguments, peers = _OPS[op]
        x = Data((n // row, row))
        weights = {name: Data((row,)) for name in "wb" if f" {name}," in arguments}
        yield Case(
            f"{op}, rows of {row}",
            size,
            {"x": x, **weights, "eps": 1e-5},
            {"z": Data(x.shape[:1]) if op == "logsumexp" else x},
            f"opmill.{op}({arguments}, out=z)",
            peers,
        )
