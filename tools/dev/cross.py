"""Builds for another architecture, and runs the C tests there under an emulator."""

import re
from collections.abc import Sequence
from pathlib import Path

from . import builds, needs
from .shell import ROOT, Stop, find, say

# Each platform's programs, and the Debian packages that bring them and its cmocka.
PLATFORMS = {
    "aarch64": (
        ("aarch64-linux-gnu-gcc", "qemu-aarch64"),
        (
            "gcc-aarch64-linux-gnu",
            "libc6-dev-arm64-cross",
            "qemu-user",
            "libcmocka-dev:arm64",
            "libgomp1:arm64",
        ),
    ),
}


def _digest(folder: Path, ops: Sequence[str], *options: str, tests: Sequence[str] = ()) -> str:
    builds.configure(folder, "-Dtests=enabled", "-Dpython=disabled", *options, ops=ops)
    builds.run_c_tests(folder, *tests)
    log = (folder / "meson-logs" / "testlog.txt").read_text(encoding="utf-8")
    return str(re.findall(r"digest of the results: (\w+)", log)[-1])


def cross(name: str, ops: Sequence[str]) -> None:
    programs, packages = PLATFORMS[name]
    libraries = Path(f"/usr/lib/{name}-linux-gnu")
    if not all(map(find, programs)) or not all(
        (libraries / each).exists() for each in ("libcmocka.so", "libgomp.so.1")
    ):
        needs.debian_packages(*packages, purpose=f"the {name} toolchain and emulator")
    there = _digest(builds.BUILD / name, ops, "--cross-file", str(ROOT / "cross" / f"{name}.ini"))
    here = _digest(builds.BUILD / "native", ops, tests=["vectors"])
    say(f"digest of the results: {there} on {name}, {here} on this machine")
    if there != here:
        raise Stop(f"{name} gives other bits than this machine")
