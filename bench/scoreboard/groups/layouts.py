"""Transposes, broadcasts, steps and short rows."""

from collections.abc import Iterator

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes
from .reductions import sum_peers


def _broadcast(label: str, size: str, op: str, x: Data, y: Data, z: Data) -> Case:
    torch, symbol = {"add": ("add", "+"), "multiply": ("mul", "*")}[op]
    peers = {
        "numpy": f"np.{op}(x, y, z)",
        "torch": f"torch.{torch}(x, y, out=z)",
        "numexpr": f"x {symbol} y",
        "onnx": f"z = {torch.title()}(x, y)",
    }
    return Case(label, size, {"x": x, "y": y}, {"z": z}, f"opmill.{op}(x, y, out=z)", peers)


def _stepped_exp(label: str, size: str, n: int, step: int) -> Case:
    view = f"v = x[::{step}]"
    start, end = (0, n * step) if step > 0 else (-1, -n - 1)
    limits = zip("abcd", (start, end, 0, step), strict=True)
    constants = "; ".join(f"{name} = Constant<value_ints=[{value}]>()" for name, value in limits)
    peers: dict[str, Forms] = {
        "numpy": (Form("np.exp(v, z)", view), Form("np.copyto(z, v); np.exp(z, z)", view)),
        "numexpr": Form("exp(v)", view),
        "onnx": f"{constants}; e = Slice(x, a, b, c, d); z = Exp(e)",
        "mkl": (Form("np.copyto(z, v); mkl.vsExp(len(z), Z, Z); z", view),)
        + ((f"mkl.vsExpI(len(z), X, {step}, Z, 1); z",) if step > 0 else ()),
        # A tensor cannot have a negative stride.
        "torch": (Form("torch.exp(v, out=z)", view), Form("z.copy_(v).exp_()", view))
        if step > 0
        else "torch.exp(x.flip(0), out=z)",
    }
    ours = Form("opmill.exp(v, out=z)", view)
    return Case(label, size, {"x": Data((n * abs(step),))}, {"z": Data((n,))}, ours, peers)


def cases(sizes: Sizes) -> Iterator[Case]:
    point = sizes.point
    for size, n in sizes.lengths.items():
        height, width = sizes.squares[size]
        square, turned = Data((height, width)), "v = y.T"
        yield Case(
            "x + y.T",
            size,
            {"x": square, "y": Data((width, height))},
            {"z": square},
            Form("opmill.add(x, v, out=z)", turned),
            {
                "numpy": Form("np.add(x, v, z)", turned),
                "torch": (
                    Form("torch.add(x, v, out=z)", turned),
                    Form("z.copy_(v).add_(x)", turned),
                ),
                "numexpr": Form("x + v", turned),
                "onnx": "a = Transpose(y); z = Add(x, a)",
            },
        )
        points, images = Data((n // point, point)), Data(sizes.images[size])
        column, row = Data((height, 1)), Data((1, width))
        yield _broadcast(f"(N,{point}) + ({point})", size, "add", points, Data((point,)), points)
        yield _broadcast("(N,1) * (1,M)", size, "multiply", column, row, square)
        yield _stepped_exp("exp with step 2", size, n, 2)
        yield _stepped_exp("exp reversed", size, n, -1)
        bias = Data((images.shape[1], 1, 1))
        yield _broadcast("NCHW + channel bias", size, "add", images, bias, images)
        for axis, way in enumerate(("column", "row")):
            yield Case(
                f"(N,{point}) summed by {way}",
                size,
                {"x": Data(points.shape, low=-1, high=3)},
                {"z": Data((points.shape[1 - axis],))},
                f"opmill.sum(x, axis={axis}, out=z)",
                sum_peers(axis),
                # Some peers add millions of terms one after another in f32.
                tolerance=None if axis else 0.05,
            )
