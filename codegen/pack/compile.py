"""Generates and compiles a pack, in a scratch folder."""

import math
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

from ..catalog import Op
from ..emit import kernels, registry
from ..emit.text import write_files
from ..home import HEADERS
from ..lower.program import Program, lower_ops
from . import simde, toolchain

Progress = Callable[[str], None]
# A source file, and the target that it is compiled for, if it holds kernels.
Unit = tuple[Path, str | None]

# Fewer kernels than this take less time to compile than another file's headers do.
_KERNELS_PER_FILE = 6


def library_name(pack: str) -> str:
    return f"lib{pack}.{'dylib' if sys.platform == 'darwin' else 'so'}"


def linking(*libraries: Path) -> list[str | Path]:
    # Unlike -Wl, -Xlinker leaves a comma in a path alone.
    search = (("-Xlinker", "-rpath", "-Xlinker", str(each.parent)) for each in libraries)
    return [*libraries, *(word for words in search for word in words), "-lm"]


def kernel_files(programs: Mapping[Op, Sequence[Program]], most: int) -> dict[str, str]:
    """The kernels, dealt in turn into at most `most` files."""
    owned = kernels.owned_kernels(each for listed in programs.values() for each in listed)
    count = max(1, min(most, len(owned) // _KERNELS_PER_FILE))
    return {f"kernels_{k}.c": kernels.file_of(owned[k::count]) for k in range(count)}


def compile_units(
    units: Sequence[Unit], folder: Path, progress: Progress, *flags: str
) -> list[Path]:
    """Gives the objects. It uses every core, and stops at the first failure."""
    includes = [f"-I{HEADERS}", "-isystem", str(simde.include_folder())]
    objects = [folder / f"{source.stem}_{target}.o" for source, target in units]
    pool = ThreadPoolExecutor(toolchain.core_count())
    try:
        jobs = [
            pool.submit(
                toolchain.run_compiler,
                *toolchain.flags(target),
                *includes,
                *flags,
                "-c",
                source,
                "-o",
                to,
            )
            for (source, target), to in zip(units, objects, strict=True)
        ]
        for done, job in enumerate(as_completed(jobs), 1):
            job.result()
            progress(f"compiled {done} of {len(jobs)} files")
    finally:
        pool.shutdown(cancel_futures=True)
    return objects


@dataclass(frozen=True)
class PackBuild:
    ops: Sequence[Op]
    name: str
    targets: Sequence[str]  # best first
    runtime: Path  # libopmill
    folder: Path
    progress: Progress = lambda _: None

    def _code_for(self) -> dict[str, str]:
        """A target that is left out takes the next one down that is built, or else the least."""
        known = toolchain.native_targets()
        return {
            target: next((each for each in known[k:] if each in self.targets), self.targets[-1])
            for k, target in enumerate(known)
        }

    def link(self) -> Path:
        """Gives the library."""
        programs = lower_ops(self.ops)
        files = kernel_files(programs, math.ceil(toolchain.core_count() / len(self.targets)))
        tables = registry.pack_file(programs, self.name, self._code_for())
        write_files(self.folder, files | {"pack.c": tables})
        # The narrowest target takes longest, so it starts first.
        units: list[Unit] = [
            (self.folder / name, target) for target in self.targets[::-1] for name in files
        ]
        objects = compile_units(
            [*units, (self.folder / "pack.c", None)], self.folder, self.progress
        )
        library = self.folder / library_name(self.name)
        naming = "-install_name,@rpath/" if sys.platform == "darwin" else "-soname,"
        toolchain.run_compiler(
            "-shared",
            f"-Wl,{naming}{library.name}",
            *objects,
            *linking(self.runtime),
            "-o",
            library,
        )
        return library
