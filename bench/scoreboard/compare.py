"""Whether two contenders computed the same thing. Accuracy has tests of its own."""

import numpy as np

from .arrays import Array
from .case import Case

_TOLERANCES = {"f64": 1e-10, "f32": 1e-4, "f16": 4e-3, "bf16": 3e-2}
_BLOCK = 1 << 15


def _moments_differ(found: Array, wanted: Array) -> bool:
    a, b = (each[: 1 << 20].astype(np.float64) for each in (found, wanted))
    allowed = 8 * b.std() / np.sqrt(b.size)
    return not (abs(a.mean() - b.mean()) <= allowed and abs(a.std() - b.std()) <= 2 * allowed)


def difference(case: Case, found: Array, wanted: Array) -> str | None:
    if found.size != wanted.size:
        return f"{found.size} elements, not {wanted.size}"
    found, wanted = found.reshape(-1), wanted.reshape(-1)
    if case.random:
        return "another distribution" if _moments_differ(found, wanted) else None
    tolerance = case.tolerance or _TOLERANCES.get(next(iter(case.outputs.values())).dtype, 0)
    # A sum that cancels is judged by the size of its neighbours.
    typical = np.median(np.abs(wanted[:_BLOCK].astype(np.float64)))
    for start in range(0, wanted.size, _BLOCK):
        a, b = (each[start : start + _BLOCK].astype(np.float64) for each in (found, wanted))
        close = np.abs(a - b) <= tolerance * (np.abs(b) + max(typical, 0.01))
        if not close.all():
            at = close.argmin()
            return f"{a[at]:.9g}, not {b[at]:.9g}, at element {start + at}"
    return None
