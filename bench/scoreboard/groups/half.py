"""f16 and bf16. NumPy has bf16 through ml_dtypes; ONNX Runtime computes only in f16."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes
from .arithmetic import cast

_NUMKONG = {"f16": "float16", "bf16": "bfloat16"}
_ONNX = {
    "add": "z = Add(x, y)",
    "exp": "z = Exp(x)",
    "gelu": "z = Gelu(x)",
    "sum": "z = ReduceSum<keepdims=0>(x)",
    "less": "z = Less(x, y)",
}


def _peers(op: str, dtype: str) -> dict[str, Forms]:
    # A bf16 array has no buffer format, so NumKong is given its bits and told the dtype.
    name = _NUMKONG[dtype]
    bits = "a, b, c = (nk.from_pointer(v.ctypes.data, v.shape, '{}') for v in ({}))"
    both: dict[str, dict[str, Forms]] = {
        "add": {
            "numpy": "np.add(x, y, z)",
            "torch": "torch.add(x, y, out=z)",
            "numkong": Form("nk.add(a, b, out=c)", bits.format(name, "x, y, z")),
        },
        "exp": {"numpy": "np.exp(x, z)", "torch": "torch.exp(x, out=z)"},
        "gelu": {"torch": "nn.gelu(x, out=z)"},
        "sum": {
            "numpy": "np.add.reduce(x, dtype=np.float32)",
            "torch": "torch.sum(x)",
            "numkong": Form("nk.sum(a)", bits.format(name, "x, x, x")),
        },
        "less": {
            "numpy": "np.less(x, y, z)",
            "torch": ("torch.lt(x, y, out=z)", "z.copy_(torch.lt(x, y, out=t))"),
        },
        "cast": cast(name, 10 if dtype == "f16" else 16)
        | {"numkong": Form(f"nk.astype(x, '{name}', out=c); z", bits.format(name, "z, z, z"))},
    }
    onnx = {"onnx": _ONNX[op]} if dtype == "f16" and op in _ONNX else {}
    return both[op] | onnx


def cases(sizes: Sizes) -> Iterator[Case]:
    for dtype, (size, n) in product(_NUMKONG, sizes.lengths.items()):
        half = Data((n,), dtype)
        table: dict[str, tuple[dict[str, Data], Data]] = {
            "add": ({"x": half, "y": half}, half),
            "exp": ({"x": half}, half),
            "gelu": ({"x": half}, half),
            # Small terms, so that the sum fits f16.
            "sum": ({"x": Data((n,), dtype, 0.001, 0.004)}, Data((), dtype)),
            "less": ({"x": half, "y": half}, Data((n,), "bool")),
            "cast": ({"x": Data((n,))}, half),
        }
        for op, (operands, output) in table.items():
            label = f"cast f32 to {dtype}" if op == "cast" else f"{op} {dtype}"
            ours = f"opmill.{op}({', '.join(operands)}, out=z)"
            yield Case(label, size, operands, {"z": output}, ours, _peers(op, dtype))
