"""Reductions of a matrix: over all of it, its first axis and its last."""

from collections.abc import Iterator
from itertools import product

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes

_AXES = {"all": None, "first axis": 0, "last axis": 1}


def onnx_reduce(name: str, axis: int | None, source: str = "x", result: str = "z") -> str:
    if axis is None:
        return f"{result} = Reduce{name}<keepdims=0>({source})"
    axes = f"{result}_axes"
    return (
        f"{axes} = Constant<value_ints=[{axis}]>(); "
        f"{result} = Reduce{name}<keepdims=0>({source}, {axes})"
    )


def sum_peers(axis: int | None) -> dict[str, Forms]:
    """BLAS is often the quickest way to sum along an axis."""
    into = "" if axis is None else f", {axis}, out=z"
    numpy: tuple[str | Form, ...] = (f"np.add.reduce(x{into or ', None'})",)
    torch: tuple[str | Form, ...] = (f"torch.sum(x{into})",)
    if axis is None:
        numpy += ("np.einsum('ij->', x)",)
    else:
        pair = "ones, x" if axis == 0 else "x, ones"
        numpy += (
            f"np.einsum('ij->{'ji'[axis]}', x, out=z)",
            Form(f"np.matmul({pair}, out=z)", f"ones = np.ones(x.shape[{axis}], x.dtype)"),
        )
        matrix = "x.T" if axis == 0 else "x"
        torch += (Form("torch.mv(a, ones, out=z)", f"a = {matrix}; ones = torch.ones(a.shape[1])"),)
    return {
        "numpy": numpy,
        "torch": torch,
        "onnx": onnx_reduce("Sum", axis),
        "numkong": f"nk.sum(x, axis={axis})",
    }


def _peers(op: str, axis: int | None) -> dict[str, Forms]:
    into = "" if axis is None else f", {axis}, out=z"
    numkong = f"(x, axis={axis})"
    flat = "flat = x.reshape(-1)"
    kept = "" if axis is None else "ji"[axis]
    centred = f"np.subtract(x, x.mean({axis}, keepdims=True), t)"
    count = "n" if axis is None else f"x.shape[{axis}]"
    onnx_mean = onnx_reduce("Mean", axis, result="a").replace("keepdims=0", "keepdims=1")
    squares = "np.vdot({0}, {0})" if axis is None else "np.vecdot({0}, {0})"
    if axis == 0:
        squares = f"np.einsum('ij,ij->{kept}', {{0}}, {{0}})"
    table: dict[str, dict[str, Forms]] = {
        "sum": sum_peers(axis),
        "max": {
            "numpy": f"np.maximum.reduce(x{into or ', None'})",
            "torch": f"torch.amax(x{into})",
            "onnx": onnx_reduce("Max", axis),
            "numkong": f"nk.max{numkong}",
        },
        "argmax": {
            "numpy": f"x.argmax({into[2:]})",
            "torch": f"torch.argmax(x{into})",
            "onnx": "a = Constant<value_ints=[-1]>(); b = Reshape(x, a); z = ArgMax<keepdims=0>(b)"
            if axis is None
            else f"z = ArgMax<axis={axis}, keepdims=0>(x)",
            "numkong": f"nk.argmax{numkong}",
        },
        "var": {
            "numpy": (f"np.var(x{into})", f"{centred}; {squares.format('t')} / {count}"),
            "torch": f"torch.var(x{into}, correction=0)",
            "onnx": f"{onnx_mean}; b = Sub(x, a); c = Mul(b, b); {onnx_reduce('Mean', axis, 'c')}",
        },
        "norm2": {
            "numpy": f"np.sqrt({squares.format('x')})",
            "torch": f"torch.linalg.vector_norm(x, 2{into})",
            "onnx": onnx_reduce("L2", axis),
            "numkong": f"nk.norm{numkong}",
            **({"scipy": Form("blas.snrm2(flat)", flat)} if axis is None else {}),
        },
        "count_nonzero": {
            "numpy": (
                f"np.count_nonzero(x, {axis})",
                "np.count_nonzero(np.not_equal(x, 0, m))"
                if axis is None
                else f"np.add.reduce(np.not_equal(x, 0, m).view(np.uint8), {axis}, np.uint16)",
            ),
            "torch": f"torch.count_nonzero(x, {axis})",
            "onnx": f"a = Cast<to=9>(x); b = Cast<to=7>(a); {onnx_reduce('Sum', axis, 'b')}",
        },
    }
    return table[op]


def cases(sizes: Sizes) -> Iterator[Case]:
    ops = ("sum", "max", "argmax", "var", "norm2", "count_nonzero")
    for (size, shape), op, (over, axis) in product(sizes.squares.items(), ops, _AXES.items()):
        counts = op in ("argmax", "count_nonzero")
        yield Case(
            f"{op}, {over}",
            size,
            {"x": Data(shape, low=-1, high=3, levels=op == "count_nonzero")},
            {"z": Data(() if axis is None else (shape[1 - axis],), "i64" if counts else "f32")},
            f"opmill.{op}(x, axis={axis}, out=z)",
            _peers(op, axis),
            # Some peers add 16M terms one after another in f32.
            tolerance=0.05 if axis is None and op in ("sum", "var", "norm2") else None,
        )
