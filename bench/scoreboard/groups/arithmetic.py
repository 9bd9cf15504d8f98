"""Arithmetic, selection and casts."""

from collections.abc import Iterator, Mapping

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes

ADD: dict[str, Forms] = {
    "numpy": "np.add(x, y, z)",
    "torch": "torch.add(x, y, out=z)",
    "numexpr": "x + y",
    "onnx": "z = Add(x, y)",
    "numkong": "nk.add(x, y, out=z)",
    "mkl": "mkl.vsAdd(n, X, Y, Z); z",
}


def blend(mask: str, if_true: str, if_false: str) -> str:
    """NumPy's `where` with no branch, which is exact on finite values."""
    return (
        f"np.multiply({if_true}, {mask}, z); "
        f"np.add(z, np.multiply({if_false}, np.logical_not({mask}, m), t), z)"
    )


def cast(numkong: str, onnx: int) -> dict[str, Forms]:
    return {
        "numpy": "np.copyto(z, x, 'unsafe')",
        "torch": "z.copy_(x)",
        "onnx": f"z = Cast<to={onnx}>(x)",
        "numkong": f"nk.astype(x, '{numkong}', out=z); z",
    }


def _sized(size: str, n: int) -> Iterator[Case]:
    def case(
        label: str,
        call: str,
        operands: Mapping[str, Data | float],
        peers: Mapping[str, Forms],
        output: str = "f32",
    ) -> Case:
        ours = f"opmill.{call[:-1]}, out=z)"
        return Case(label, size, operands, {"z": Data((n,), output)}, ours, peers)

    any_sign, positive = Data((n,)), Data((n,), low=0.5)
    pair = {"x": any_sign, "y": any_sign}
    yield case("add", "add(x, y)", pair, ADD)
    yield case(
        "multiply by a scalar",
        "multiply(x, c)",
        {"x": any_sign, "c": 1.5},
        {
            "numpy": "np.multiply(x, c, z)",
            "torch": "torch.mul(x, c, out=z)",
            "numexpr": "x * c",
            "onnx": "z = Mul(x, c)",
            "numkong": "nk.scale(x, alpha=c, beta=0.0, out=z)",
            "mkl": "mkl.vsLinearFrac(n, X, X, f32(c), f32(0), f32(0), f32(1), Z); z",
        },
    )
    yield case(
        "divide",
        "divide(x, y)",
        {"x": any_sign, "y": positive},
        {
            "numpy": "np.divide(x, y, z)",
            "torch": "torch.div(x, y, out=z)",
            "numexpr": "x / y",
            "onnx": "z = Div(x, y)",
            "mkl": "mkl.vsDiv(n, X, Y, Z); z",
        },
    )
    yield case(
        "maximum",
        "maximum(x, y)",
        pair,
        {
            "numpy": "np.maximum(x, y, out=z)",
            "torch": "torch.maximum(x, y, out=z)",
            "numexpr": "maximum(x, y)",
            "onnx": "z = Max(x, y)",
            "mkl": "mkl.vsFmax(n, X, Y, Z); z",
        },
    )
    yield case(
        "clip",
        "clip(x, low, high)",
        {"x": any_sign, "low": -1.0, "high": 2.0},
        {
            "numpy": "x.clip(low, high, out=z)",
            "torch": "torch.clamp(x, low, high, out=z)",
            "numexpr": "minimum(maximum(x, low), high)",
            "onnx": "z = Clip(x, low, high)",
        },
    )
    yield case(
        "where",
        "where(c, x, y)",
        {"c": Data((n,), "bool", 0, 2), **pair},
        {
            # Selecting by arithmetic has no branch to mispredict.
            "numpy": ("np.where(c, x, y)", blend("c", "x", "y")),
            "torch": (
                "torch.where(c, x, y, out=z)",
                "torch.lerp(y, x, t.copy_(c.view(torch.uint8)), out=z)",
            ),
            "numexpr": "where(c, x, y)",
            "onnx": "z = Where(c, x, y)",
        },
    )
    yield case(
        "fmod",
        "fmod(x, y)",
        {"x": Data((n,), low=-100, high=100), "y": positive},
        {
            "numpy": "np.fmod(x, y, z)",
            "torch": "torch.fmod(x, y, out=z)",
            "numexpr": "fmod(x, y)",
            "onnx": "z = Mod<fmod=1>(x, y)",
            "mkl": "mkl.vsFmod(n, X, Y, Z); z",
        },
    )
    yield case(
        "floor_divide i32",
        "floor_divide(x, y)",
        {"x": Data((n,), "i32", -1e6, 1e6), "y": Data((n,), "i32", 1, 1000)},
        {
            "numpy": (
                "np.floor_divide(x, y, z)",
                # Exact for i32, and vectorised.
                Form("np.copyto(z, np.floor(np.divide(x, y, q), q), 'unsafe')", "q = np.empty(n)"),
            ),
            "torch": "torch.floor_divide(x, y, out=z)",
            "onnx": "a = Mod(x, y); b = Sub(x, a); z = Div(b, y)",
        },
        "i32",
    )
    # Sums stay below 256, where NumKong would saturate and the rest wrap.
    small = Data((n,), "u8", 0, 128)
    on_bytes = {key: ADD[key] for key in ("numpy", "torch", "onnx", "numkong")}
    yield case("add u8", "add(x, y)", {"x": small, "y": small}, on_bytes, "u8")
    # Whole numbers, as NumKong rounds where the rest truncate.
    whole = Data((n,), low=-128, high=127, levels=True)
    yield case("cast f32 to i8", "cast(x)", {"x": whole}, cast("int8", 3), "i8")
    yield case("cast f64 to f32", "cast(x)", {"x": Data((n,), "f64")}, cast("float32", 1))


def cases(sizes: Sizes) -> Iterator[Case]:
    for size, n in sizes.lengths.items():
        yield from _sized(size, n)
