"""Holds every contender to one thread count and one instruction set. Must run before they load."""

import os
import platform
from pathlib import Path

_THREAD_COUNTS = (
    "OPMILL_THREADS",
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
)

_HELD_TO_AVX2 = {
    "NPY_DISABLE_CPU_FEATURES": "X86_V4 AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL "
    "AVX512_ICL AVX512_SPR",
    "OPENBLAS_CORETYPE": "Haswell",
    "ATEN_CPU_CAPABILITY": "avx2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
}


def prepare(target: str | None, threads: int) -> None:
    # Either would override OpenBLAS's own choice of kernels.
    os.environ.pop("OPENBLAS_CORETYPE", None)
    os.environ.pop("OPENBLAS_L2_SIZE", None)
    os.environ.update(dict.fromkeys(_THREAD_COUNTS, str(threads)))
    # One OpenMP runtime for all, or their idle threads would spin against each other.
    os.environ["MKL_THREADING_LAYER"] = "SEQUENTIAL" if threads == 1 else "GNU"
    if target:
        os.environ["OPMILL_TARGET"] = target
    if target == "avx2":
        os.environ.update(_HELD_TO_AVX2)


def cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text(encoding="utf-8").splitlines() if info.exists() else []
    fields = {key.strip(): value.strip() for key, _, value in (x.partition(":") for x in lines)}
    if "model name" not in fields:
        return platform.processor() or platform.machine()
    # A virtual machine often gives only the brand.
    return (
        f"{fields['model name']} (family {fields.get('cpu family')}, model {fields.get('model')})"
    )
