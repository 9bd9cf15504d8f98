"""Gradients. Everyone is given what their forward pass saves, untimed, as autograd does."""

from collections.abc import Iterator, Mapping

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes

_NORM_SAVED = "_, mean, scale = torch.native_layer_norm(x, w.shape, w, b, 1e-5)"
_COSINE_SAVED = (
    "a, b = (v.norm(dim=1, keepdim=True) for v in (x, y)); c = F.cosine_similarity(x, y)"
)


def _case(
    op: str,
    size: str,
    inputs: Mapping[str, Data],
    peers: Mapping[str, Forms],
    *,
    label: str = "",
    dz: Data | None = None,
    keywords: str = "",
) -> Case:
    outputs = {f"d{name}": data for name, data in inputs.items()}
    given = ", ".join(inputs) + keywords
    ours = Form(
        f"opmill.{op}.grad(dz, {given}, z=q, out=({', '.join(outputs)},))",
        f"q = opmill.{op}({given})",
    )
    operands = {"dz": dz or inputs["x"], **inputs}
    return Case(label or op, size, operands, outputs, ours, peers, tolerance=1e-3)


def _sized(size: str, n: int, length: int) -> Iterator[Case]:
    flat, rows, row = Data((n,)), Data((n // length, length)), Data((length,))
    yield _case(
        "multiply",
        size,
        {"x": rows, "y": row},
        {
            "numpy": "np.multiply(dz, y, dx), np.einsum('ij,ij->j', dz, x, out=dy)",
            "torch": "torch.sum(torch.mul(dz, x, out=dx), 0, out=dy); torch.mul(dz, y, out=dx), dy",
        },
        label="multiply with broadcast",
    )
    yield _case(
        "divide",
        size,
        {"x": flat, "y": Data((n,), low=0.5)},
        {
            "numpy": Form(
                "np.divide(dz, y, dx), np.negative(np.multiply(dx, q, dy), dy)", "q = x / y"
            ),
            "torch": Form(
                "torch.div(dz, y, out=dx), torch.addcmul(zero, dx, q, value=-1, out=dy)",
                "q = x / y; zero = torch.zeros(())",
            ),
        },
    )
    yield _case(
        "tanh",
        size,
        {"x": flat},
        {
            "numpy": Form(
                "np.multiply(dz, np.subtract(1, np.square(q, dx), dx), dx)", "q = np.tanh(x)"
            ),
            "torch": Form("aten.tanh_backward.grad_input(dz, q, grad_input=dx)", "q = x.tanh()"),
        },
    )
    gelu = "aten.gelu_backward.grad_input(dz, x, grad_input=dx)"
    yield _case("gelu", size, {"x": flat}, {"torch": gelu})
    yield _case("mish", size, {"x": flat}, {"torch": "aten.mish_backward.default(dz, x)"})
    yield _case(
        "softmax",
        size,
        {"x": rows},
        {
            "torch": Form(
                "aten._softmax_backward_data.out(dz, q, 1, x.dtype, grad_input=dx)",
                "q = x.softmax(1)",
            ),
            "numpy": Form(
                "np.multiply(np.subtract(dz, np.vecdot(dz, q)[:, None], dx), q, dx)",
                "q = np.exp(x); q /= q.sum(1, keepdims=True)",
            ),
        },
    )
    norm = "aten.native_layer_norm_backward.default(dz, x, w.shape, mean, scale, w, b, [True] * 3)"
    yield _case(
        "layer_norm",
        size,
        {"x": rows, "w": row, "b": row},
        {"torch": Form(norm, _NORM_SAVED)},
        keywords=", eps=1e-5",
    )
    yield _case(
        "cosine_similarity",
        size,
        {"x": rows, "y": rows},
        {
            "torch": (
                Form(
                    "torch.autograd.grad(c, (a, b), dz, retain_graph=True)",
                    "a, b = (v.detach().requires_grad_() for v in (x, y)); "
                    "c = F.cosine_similarity(a, b)",
                ),
                Form(
                    "g = dz[:, None] / (a * b); h = (dz * c)[:, None]; "
                    "torch.mul(y, g, out=dx).addcmul_(x, h / (a * a), value=-1), "
                    "torch.mul(x, g, out=dy).addcmul_(y, h / (b * b), value=-1)",
                    _COSINE_SAVED,
                ),
            )
        },
        dz=Data(rows.shape[:1]),
        keywords=", axis=-1",
    )


def cases(sizes: Sizes) -> Iterator[Case]:
    for size, n in sizes.lengths.items():
        yield from _sized(size, n, sizes.long_row)
