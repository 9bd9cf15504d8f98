"""What a call costs beyond its kernel: scratch memory and time in Python. Linux only."""

import ctypes
import re
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import opmill

_STATUS = Path("/proc/self/status")
_REDUCTIONS = ("sum", "var", "argmax", "norm2", "logsumexp")


def _peak_bytes() -> int:
    return int(re.findall(r"VmHWM:\s*(\d+)", _STATUS.read_text())[0]) * 1024


def _scratch_bytes(call: Callable[[], object]) -> int:
    """How far a second call raises the peak; the first has paged in the code and the output."""
    call()
    ctypes.CDLL(None).malloc_trim(0)
    _STATUS.with_name("clear_refs").write_text("5")
    before = _peak_bytes()
    call()
    return _peak_bytes() - before


def _calls(count: int) -> Iterator[tuple[str, int, Callable[[], object]]]:
    """Each call's label, the bytes of its inputs, and the call."""
    flat = np.ones(count, np.float32)
    same = np.empty_like(flat)
    for columns, axis in ((count, 1), (4000, 0), (4000, 1), (4, 0), (4, 1)):
        x = flat.reshape(-1, columns)
        for name in (*_REDUCTIONS, "softmax", "layer_norm"):
            op = opmill.op(name)
            out = op(x, axis=axis) if name in _REDUCTIONS else same.reshape(x.shape)
            yield f"{name} of {x.shape}, axis {axis}", x.nbytes, partial(op, x, axis=axis, out=out)
    rows = flat.reshape(-1, 800)
    pairs = partial(opmill.op("euclidean").all_pairs, rows, rows[:64])
    yield (
        f"euclidean, all pairs of {rows.shape} and 64 rows",
        flat.nbytes,
        partial(pairs, out=pairs()),
    )


def scratch() -> None:
    print(f"Scratch memory, with {opmill.threads()} threads")
    for count in (16_000_000, 160_000_000):
        used, size, label = max(
            (_scratch_bytes(call), size, label) for label, size, call in _calls(count)
        )
        share = f"{used / size:.3%} of the input"
        print(f"  {count:>11,} elements: at most {used / 2**20:.2f} MB, {share} ({label})")


def _best_of(*calls: Callable[[], object], number: int) -> list[float]:
    rounds = [[timeit.timeit(call, number=number) / number for call in calls] for _ in range(60)]
    return [min(times) for times in zip(*rounds, strict=True)]


def python_share() -> None:
    opmill.set_threads(1)
    flat_equals = ctypes.CDLL(opmill.get_library()).opm_equals_f32
    print("equals from Python, over the flat C function on the same arrays")
    for count in (1_000_003, 16_000_003):
        x, y = np.random.default_rng(0).random((2, count), np.float32)
        z = np.empty(count, bool)
        pointers = [ctypes.c_void_p(each.ctypes.data) for each in (x, y, z)]
        from_c = partial(flat_equals, ctypes.c_size_t(count), *pointers)
        python, c = _best_of(partial(opmill.op("equals"), x, y, out=z), from_c, number=3)
        print(f"  {count:>11,} elements: {python / c:.3f}x")
    x, y = np.ones((2, 16), np.float32)
    ours, numpys = _best_of(
        partial(opmill.op("equals"), x, y), partial(np.equal, x, y), number=20_000
    )
    print(f"equals on 16 elements: {ours * 1e9:.0f} ns, {numpys / ours:.2f}x faster than NumPy")


if __name__ == "__main__":
    scratch()
    python_share()
