"""Calls so short that the way in from Python is most of the cost."""

from collections.abc import Iterator

from ..case import Case, Data
from ..sizes import Sizes
from .arithmetic import ADD
from .founding import EQUALS_WITH_EPS

_EXP = {
    "numpy": "np.exp(x, z)",
    "torch": "torch.exp(x, out=z)",
    "numexpr": "exp(x)",
    "onnx": "z = Exp(x)",
    "mkl": "mkl.vsExp(n, X, Z); z",
}
_SUM = {
    "numpy": "np.add.reduce(x)",
    "torch": "x.sum()",
    "onnx": "z = ReduceSum<keepdims=0>(x)",
    "numkong": "nk.sum(x)",
}


def cases(sizes: Sizes) -> Iterator[Case]:
    for n in sizes.small:
        size, data, few = str(n), Data((n,), low=0), Data((n,), low=0, high=3, levels=True)
        yield Case("add", size, {"x": data, "y": data}, {"z": data}, "opmill.add(x, y, out=z)", ADD)
        yield Case("exp", size, {"x": data}, {"z": data}, "opmill.exp(x, out=z)", _EXP)
        yield Case("sum", size, {"x": data}, {"z": Data(())}, "opmill.sum(x)", _SUM)
        yield Case(
            "equals_with_eps",
            size,
            {"x": few, "y": few, "eps": 1e-5, "one": 1},
            {"z": Data((), "i64")},
            "opmill.equals_with_eps(x, y, eps)",
            EQUALS_WITH_EPS,
        )
