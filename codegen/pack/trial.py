"""Runs a pack's generated vectors on every target, with the runner in runner/."""

import signal
import subprocess
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from ..catalog import Catalog, Op, Variant, load_catalog
from ..emit.text import render, write_files
from ..emit.vectors import pack_vectors_file
from ..errors import ErrorLog
from ..home import RUNNER
from ..lower.program import lower_ops
from ..reference.examples import check_examples
from ..spec.library import builtin_library
from . import toolchain
from .compile import PackBuild, Progress, compile_units, linking

PACK = "tested"


@dataclass(frozen=True)
class WorstError:
    results: int  # how many were judged
    ulp: float
    allowed: float  # at that element
    inputs: str


@dataclass(frozen=True)
class Outcome:
    variant: Variant
    failure: str | None = None
    forward: WorstError | None = None
    backward: WorstError | None = None


def _variants(catalog: Catalog) -> list[tuple[Op, Variant]]:
    return [(op, variant) for op in catalog.ops for variant in op.variants]


@cache
def _workers_catalog(files: tuple[Path, ...], only: tuple[str, ...]) -> Catalog:
    """Graphs are interned, so they cannot be pickled."""
    return load_catalog(files, only, builtin_library())


def _vectors(files: tuple[Path, ...], only: tuple[str, ...], number: int) -> str:
    catalog = _workers_catalog(files, only)
    return pack_vectors_file(catalog, *_variants(catalog)[number], number, PACK)


def _all_vectors(catalog: Catalog, only: Sequence[str], progress: Progress) -> list[str]:
    count = len(_variants(catalog))
    # Only the parent answers Ctrl-C.
    pool = ProcessPoolExecutor(
        min(count, toolchain.core_count()),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    texts = []
    try:
        for text in pool.map(partial(_vectors, catalog.files, tuple(only)), range(count)):
            texts.append(text)
            progress(f"worked out {len(texts)} of {count} sets of expected values")
    finally:
        pool.shutdown(cancel_futures=True)
    return texts


def _program(build: PackBuild, vectors: Sequence[str]) -> Path:
    library = build.link()
    listing = render("shard_list.c", header="vectors.h", type="test_suite", shards=len(vectors))
    files = {"list.c": listing} | {f"vectors_{k}.c": text for k, text in enumerate(vectors)}
    write_files(build.folder, files)
    sources = [*sorted(RUNNER.glob("*.c")), *(build.folder / name for name in files)]
    units = [(source, None) for source in sources]
    objects = compile_units(units, build.folder, build.progress, "-O1", f"-I{RUNNER}")
    program = build.folder / "runner"
    toolchain.run_compiler(*objects, *linking(library, build.runtime), "-o", program)
    return program


def _worst_error(line: str) -> WorstError | None:
    results, ulp, allowed, inputs = line.split(" ", 3)
    return WorstError(int(results), float(ulp), float(allowed), inputs) if int(results) else None


def _run(program: Path, number: int, variant: Variant) -> Outcome:
    """In a process of its own, as a kernel that touches a guard page dies."""
    done = subprocess.run(
        [program, str(number)], capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode < 0:
        return Outcome(variant, f"the runner died: {signal.strsignal(-done.returncode)}")
    if done.returncode:
        return Outcome(variant, done.stderr.strip() or f"the runner exited with {done.returncode}")
    forward, backward = map(_worst_error, done.stdout.splitlines())
    return Outcome(variant, None, forward, backward)


def run_vectors(build: PackBuild, vectors: Sequence[str]) -> Iterator[Outcome]:
    """`vectors` has the text of a pack_vectors_file for each variant of the ops, in order."""
    program = _program(build, vectors)
    variants = [variant for op in build.ops for variant in op.variants]
    with ThreadPoolExecutor(toolchain.core_count()) as pool:
        yield from pool.map(partial(_run, program), range(len(variants)), variants)


def outcomes(
    catalog: Catalog,
    only: Sequence[str],
    targets: Sequence[str],
    runtime: Path,
    folder: Path,
    progress: Progress,
) -> Iterator[Outcome]:
    """One per op and dtype. Raises SpecErrors if an example contradicts its formula."""
    log = ErrorLog()
    check_examples(catalog, log)
    log.raise_any()
    lower_ops(catalog.ops)  # its faults need not wait for the slow part
    vectors = _all_vectors(catalog, only, progress)
    build = PackBuild(catalog.ops, PACK, targets, runtime, folder, progress)
    yield from run_vectors(build, vectors)
