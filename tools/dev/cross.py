"""Builds for other platforms, runs the C tests there, and compares their bits with this build's."""

import re
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from . import builds, needs
from .shell import ROOT, Stop, find, run, say


@dataclass(frozen=True)
class Platform:
    programs: Mapping[str, str]  # each with the Debian packages that bring it
    environment: Mapping[str, str] = field(default_factory=dict)
    cpu: tuple[str, str] | None = None  # a model to run this machine's build on, and its target


def _linux(name: str, compiler: str, debian_name: str) -> Platform:
    toolchain = f"gcc-{compiler}-linux-gnu libc6-dev-{debian_name}-cross"
    return Platform({f"{compiler}-linux-gnu-gcc": toolchain, f"qemu-{name}": "qemu-user"})


# One with a file in cross/ is cross-compiled.
PLATFORMS = {
    "aarch64": _linux("aarch64", "aarch64", "arm64"),
    "riscv64": _linux("riscv64", "riscv64", "riscv64"),
    "ppc64le": _linux("ppc64le", "powerpc64le", "ppc64el"),
    "s390x": _linux("s390x", "s390x", "s390x"),
    "wasm32": Platform({"emcc": "emscripten", "node": "nodejs"}),
    "windows": Platform(
        {"x86_64-w64-mingw32-gcc-posix": "gcc-mingw-w64-x86-64-posix", "wine": "wine wine64"},
        {"WINEPREFIX": str(builds.BUILD / "wine"), "WINEDEBUG": "-all"},
    ),
    "clang": Platform({"clang": "clang libomp-dev"}, {"CC": "clang"}),
    "nehalem": Platform({"qemu-x86_64": "qemu-user"}, cpu=("Nehalem", "simd128")),
    "haswell": Platform({"qemu-x86_64": "qemu-user"}, cpu=("Haswell", "avx2")),
}
_OPTIONS = ("-Dtests=enabled", "-Dpython=disabled")


def _digests(printed: str) -> dict[str, str]:
    """By target, best first."""
    return dict(re.findall(r"^opmill \S+ on (\w+): (\w+)", printed, re.MULTILINE))


def _build_here(ops: Sequence[str]) -> Path:
    folder = builds.BUILD / "native" if ops else builds.BUILD
    builds.configure(folder, *(_OPTIONS if ops else _OPTIONS[:1]), ops=ops)
    builds.compile_targets(folder, "programs/opmill-digest", "generated/vector_list.c")
    return folder


def _test_there(name: str, ops: Sequence[str], native: Path) -> str:
    folder = builds.BUILD / name
    cross_file = ROOT / "cross" / f"{name}.ini"
    options = [*_OPTIONS]
    if cross_file.exists():
        needs.cmocka_source()
        options += ["--cross-file", str(cross_file), f"-Dsimde={needs.simde_folder()}"]
    environment = PLATFORMS[name].environment
    builds.configure(folder, *options, ops=ops, env=environment)
    # Expected values are slow to work out, and the same for every platform.
    for vectors in (native / "generated").glob("vectors_*.c"):
        shutil.copy2(vectors, folder / "generated")
    builds.run_c_tests(folder, env=environment)
    return (folder / "meson-logs" / "testlog.txt").read_text(encoding="utf-8")


def cross(name: str, ops: Sequence[str]) -> None:
    platform = PLATFORMS[name]
    missing = [packages for program, packages in platform.programs.items() if not find(program)]
    if missing:
        needs.debian_packages(*" ".join(missing).split(), purpose=f"the tools for {name}")
    native = _build_here(ops)
    program = native / "programs" / "opmill-digest"
    here = _digests(run(program, quiet=True))
    if platform.cpu:
        model, target = platform.cpu
        there = _digests(run("qemu-x86_64", "-cpu", model, program, quiet=True))
        if next(iter(there)) != target:
            raise Stop(f"on {model} the best target should be {target}, not {next(iter(there))}")
    else:
        there = _digests(_test_there(name, ops, native))
    for place, digests in (("this machine", here), (name, there)):
        for target, digest in digests.items():
            say(f"{digest}  {target} on {place}")
    if set(there.values()) != set(here.values()):
        raise Stop(f"{name} gives other bits; `opmill-digest --each` on both tells which op")
