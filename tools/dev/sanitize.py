"""The C tests under Clang's sanitizers, and the fuzzer that shares their build."""

import platform
from collections.abc import Sequence
from pathlib import Path

from . import builds, needs
from .shell import ROOT, Stop, run, say

_FUZZ = ROOT / "tests" / "fuzz"
EXTREME_SPECS = _FUZZ / "extremes.yaml"
# Between them they take every path of the runtime, and they are all that tests/c/api/ calls.
SAMPLE_OPS = (
    *builds.FOUNDING_OPS,
    *("add", "subtract", "multiply", "nextafter", "where", "cast", "linspace"),
    *("sum", "prod", "any", "argmax", "last_index", "norm2", "squared_norm"),
    *("euclidean", "cosine_similarity", "softmax", "layer_norm"),
    *("dropout", "bernoulli", "choice", "gamma"),
    *("many_sums", "wide_map", "kept_from_bytes", "drawn_rows"),
)
_THREADED_OPS = ("subtract", "sum", "softmax", "euclidean", "gamma")

_OPTIONS = (
    "-Dtests=enabled",
    "-Dpython=disabled",
    "-Dthreads=enabled",
    "-Ddefault_library=static",
    "-Doptimization=1",
    "-Db_lundef=false",
)
_ENVIRONMENT = {
    "CC": "clang",
    # UBSan traps, and ASan rather than cmocka says where.
    "ASAN_OPTIONS": "handle_sigill=2:handle_segv=2:allocator_may_return_null=1",
    # libomp is not instrumented; Archer tells ThreadSanitizer how it orders its threads.
    "TSAN_OPTIONS": "halt_on_error=1:ignore_noninstrumented_modules=1",
    "OMP_WAIT_POLICY": "passive",
}


def usual_target() -> str:
    """ASan sees the whole of avx2's tails, which go through a padded vector rather than a mask."""
    if platform.machine() != "x86_64":
        return "neon" if platform.machine() in ("aarch64", "arm64") else "simd128"
    features = Path("/proc/cpuinfo")
    return "avx2" if features.exists() and " avx2" in features.read_text() else "simd128"


def _configure_for_memory(ops: Sequence[str], target: str) -> Path:
    folder = builds.BUILD / ("sanitize-sample" if ops == SAMPLE_OPS else "sanitize")
    flags = [
        "-gline-tables-only",
        "-fsanitize=address,undefined",
        "-fsanitize-trap=undefined",
        "-fsanitize=fuzzer-no-link",
        "-fno-sanitize-coverage=trace-cmp,indirect-calls",
        f"-fsanitize-coverage-ignorelist={_FUZZ / 'unguided.txt'}",
    ]
    # Checks as calls compile several times faster, but crash Clang 14 on AVX-512's masks.
    if target != "avx512":
        flags.append("-fsanitize-address-outline-instrumentation")
    builds.configure(
        folder,
        *_OPTIONS,
        "-Db_sanitize=address,undefined",
        f"-Dtargets={target}",
        f"-Dspecs={EXTREME_SPECS}",
        f"-Dc_args={flags!r}",
        ops=ops,
        env=_ENVIRONMENT,
    )
    return folder


def _check_threads() -> None:
    """On simd128, since ThreadSanitizer ignores an access of more than 16 bytes."""
    folder = builds.BUILD / "sanitize-threads"
    builds.configure(
        folder,
        *_OPTIONS,
        "-Db_sanitize=thread",
        "-Dtargets=simd128",
        "-Ddtypes=f32",
        "-Dc_args=-gline-tables-only",
        ops=_THREADED_OPS,
        env=_ENVIRONMENT,
    )
    builds.compile_targets(folder, "tests/c/test_threads")
    say("ThreadSanitizer")
    archer = {"OMP_TOOL_LIBRARIES": str(needs.archer())}
    run(folder / "tests" / "c" / "test_threads", env={**_ENVIRONMENT, **archer})


def sanitize(ops: Sequence[str], target: str) -> None:
    builds.run_c_tests(_configure_for_memory(ops, target), env=_ENVIRONMENT)
    _check_threads()


def fuzz_tensors(ops: Sequence[str], target: str, seconds: int, seed: int | None) -> None:
    """A seeded run starts from nothing, so that it repeats; any other adds to a lasting corpus."""
    if seconds < 1:
        raise Stop("--seconds must be at least 1")
    folder = _configure_for_memory(ops, target)
    builds.compile_targets(folder, "tests/fuzz/fuzz_tensors")
    corpus = folder / "corpus"
    corpus.mkdir(exist_ok=True)
    run(
        folder / "tests" / "fuzz" / "fuzz_tensors",
        corpus if seed is None else f"-seed={seed}",
        f"-max_total_time={seconds}",
        f"-artifact_prefix={folder}/",
        *(
            "-max_len=256",
            "-len_control=0",
            "-timeout=60",
            "-verbosity=0",
            "-print_funcs=0",
            "-print_final_stats=1",
        ),
        env=_ENVIRONMENT,
    )
