"""Elementary and special functions."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Forms
from ..sizes import Sizes

# The op: its inputs' ranges, then its names in NumPy and numexpr, in VML, and in ONNX.
_FUNCTIONS: dict[str, tuple[list[tuple[float, float]], str | None, str, str | None]] = {
    "exp": ([(-10, 10)], "exp", "Exp", "Exp"),
    "log": ([(0.01, 100)], "log", "Ln", "Log"),
    "sin": ([(-10, 10)], "sin", "Sin", "Sin"),
    "tanh": ([(-4, 4)], "tanh", "Tanh", "Tanh"),
    "erf": ([(-4, 4)], None, "Erf", "Erf"),
    "pow": ([(0.1, 10), (-4, 4)], "power", "Pow", "Pow"),
    "atan2": ([(-4, 4), (-4, 4)], "arctan2", "Atan2", None),
}


def _peers(op: str, dtype: str) -> dict[str, Forms]:
    ranges, numpy, vml, onnx = _FUNCTIONS[op]
    given = ", ".join("xy"[: len(ranges)])
    peers: dict[str, Forms] = {
        "torch": f"torch.{op}({given}, out=z)",
        "mkl": f"mkl.v{'s' if dtype == 'f32' else 'd'}{vml}(n, {given.upper()}, Z); z",
    }
    if numpy:
        peers["numpy"] = f"np.{numpy}({given}, z)"
        peers["numexpr"] = "x ** y" if op == "pow" else f"{numpy}({given})"
    else:
        peers["scipy"] = f"special.{op}({given}, z)"
    if onnx and (op, dtype) != ("erf", "f64"):
        peers["onnx"] = f"z = {onnx}({given})"
    if op == "sin":
        peers["numkong"] = "nk.sin(x, out=z)"
    return peers


def cases(sizes: Sizes) -> Iterator[Case]:
    for dtype, (size, n), op in product(("f32", "f64"), sizes.lengths.items(), _FUNCTIONS):
        ranges = zip("xy", _FUNCTIONS[op][0], strict=False)
        operands = {name: Data((n,), dtype, *limits) for name, limits in ranges}
        ours = f"opmill.{op}({', '.join(operands)}, out=z)"
        outputs = {"z": Data((n,), dtype)}
        yield Case(f"{op} {dtype}", size, operands, outputs, ours, _peers(op, dtype))
