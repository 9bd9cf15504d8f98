"""Many rows against one query, and all pairs of rows.

The peers may expand a distance into matrix products, which cancels; opmill never does.
"""

from collections.abc import Iterator

from ..case import Case, Data, Form, Forms
from ..sizes import Sizes
from .reductions import onnx_reduce

_AS_MATRIX = "q = y[None]"

_ONE_QUERY: dict[str, dict[str, Forms]] = {
    "dot": {
        "numpy": ("np.matmul(x, y, out=z)", "np.vecdot(x, y, out=z)"),
        "torch": "torch.mv(x, y, out=z)",
        "onnx": "z = MatMul(x, y)",
        "numkong": Form("nk.cdist(x, q, 'dot', out_dtype='float32')", _AS_MATRIX),
    },
    "euclidean": {
        "numpy": (
            "np.subtract(x, y, t); np.sqrt(np.vecdot(t, t, out=z), z)",
            "np.sqrt(np.vecdot(x, x) - 2 * (x @ y) + y @ y, z)",
        ),
        "scipy": Form("distance.cdist(x, q)", _AS_MATRIX),
        "torch": (
            "torch.linalg.vector_norm(torch.sub(x, y, out=t), 2, 1, out=z)",
            Form("torch.cdist(x, q, compute_mode='donot_use_mm_for_euclid_dist')", _AS_MATRIX),
        ),
        "onnx": f"a = Sub(x, y); {onnx_reduce('L2', 1, 'a')}",
        "numkong": Form("nk.cdist(x, q, 'euclidean', out_dtype='float32')", _AS_MATRIX),
    },
    "cosine_similarity": {
        "numpy": "np.divide(np.matmul(x, y, out=z), np.sqrt(np.vecdot(x, x, out=r) * (y @ y)), z)",
        "scipy": Form("1 - distance.cdist(x, q, 'cosine')", _AS_MATRIX),
        "torch": (
            "torch.mv(x, y, out=z).div_(torch.linalg.vector_norm(x, 2, 1, out=r).mul_(y.norm()))",
            "F.cosine_similarity(x, y, -1)",
        ),
        "onnx": f"a = MatMul(x, y); {onnx_reduce('L2', 1, 'x', 'b')}; "
        f"{onnx_reduce('L2', None, 'y', 'c')}; d = Mul(b, c); z = Div(a, d)",
        "numkong": Form("1 - np.asarray(nk.cdist(x, q, 'angular'))", _AS_MATRIX),
    },
    "manhattan": {
        "numpy": Form(
            "np.matmul(np.abs(np.subtract(x, y, t), t), ones, out=z)", "ones = np.ones_like(y)"
        ),
        "scipy": Form("distance.cdist(x, q, 'cityblock')", _AS_MATRIX),
        "torch": (
            Form("torch.cdist(x, q, 1)", _AS_MATRIX),
            "torch.sum(torch.sub(x, y, out=t).abs_(), 1, out=z)",
        ),
        "onnx": f"a = Sub(x, y); {onnx_reduce('L1', 1, 'a')}",
    },
}

_UNIT = "{0} / np.sqrt(np.vecdot({0}, {0}))[:, None]"

_ALL_PAIRS: dict[str, dict[str, Forms]] = {
    "dot": {
        "numpy": "np.matmul(x, y.T, out=z)",
        "torch": "torch.mm(x, y.T, out=z)",
        "onnx": "z = Gemm<transB=1>(x, y)",
        "numkong": "nk.dots_packed(x, nk.dots_pack(y))",
    },
    "euclidean": {
        "numpy": "np.matmul(x * -2, y.T, out=z); np.add(z, np.vecdot(x, x)[:, None], z); "
        "np.sqrt(np.add(z, np.vecdot(y, y), z), z)",
        "scipy": "distance.cdist(x, y)",
        "torch": "torch.cdist(x, y)",
        "onnx": 'z = com.microsoft.CDist<metric="euclidean">(x, y)',
        "numkong": "nk.euclideans_packed(x, nk.dots_pack(y))",
    },
    "cosine_similarity": {
        "numpy": f"np.matmul({_UNIT.format('x')}, ({_UNIT.format('y')}).T, out=z)",
        "scipy": "1 - distance.cdist(x, y, 'cosine')",
        "torch": "torch.mm(F.normalize(x), F.normalize(y).T, out=z)",
        "onnx": "a = LpNormalization(x); b = LpNormalization(y); z = Gemm<transB=1>(a, b)",
        "numkong": "1 - np.asarray(nk.angulars_packed(x, nk.dots_pack(y)))",
    },
    "manhattan": {"scipy": "distance.cdist(x, y, 'cityblock')", "torch": "torch.cdist(x, y, 1)"},
}


def cases(sizes: Sizes) -> Iterator[Case]:
    for size, n in sizes.lengths.items():
        rows = n // sizes.query
        operands = {"x": Data((rows, sizes.query)), "y": Data((sizes.query,))}
        for op, peers in _ONE_QUERY.items():
            ours = f"opmill.{op}(x, y, axis=-1, out=z)"
            yield Case(
                f"{op}, rows of {sizes.query}", size, operands, {"z": Data((rows,))}, ours, peers
            )
    down, across, length = sizes.pairs
    operands = {"x": Data((down, length)), "y": Data((across, length))}
    for op, peers in _ALL_PAIRS.items():
        ours = f"opmill.{op}.all_pairs(x, y, out=z)"
        yield Case(
            f"{op}, all pairs",
            f"{down}x{across}x{length}",
            operands,
            {"z": Data((down, across))},
            ours,
            peers,
        )
