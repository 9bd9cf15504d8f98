"""The C compiler, and the flags and targets that flags.conf declares."""

import os
import platform
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from ..home import GENERATOR
from .failure import BuildError

_ARCHITECTURES = {"amd64": "x86_64", "arm64": "aarch64"}


@cache
def declared() -> dict[str, list[str]]:
    lines = (GENERATOR / "flags.conf").read_text(encoding="utf-8").splitlines()
    pairs = (line.partition("=") for line in lines if line and not line.startswith("#"))
    return {key: value.split() for key, _, value in pairs}


def targets_by_architecture() -> dict[str, list[str]]:
    return {
        key.removeprefix("targets."): names
        for key, names in declared().items()
        if key.startswith("targets.")
    }


def native_targets() -> list[str]:
    """This architecture's, best first."""
    machine = platform.machine().lower()
    known = targets_by_architecture()
    return known.get(_ARCHITECTURES.get(machine, machine), known["other"])


def chosen_targets(names: Sequence[str], known: Sequence[str]) -> list[str]:
    """`names` in the order of `known`, or else all of those."""
    for name in names:
        if name not in known:
            raise ValueError(f"unknown target '{name}'; expected one of {', '.join(known)}")
    return [each for each in known if each in names or not names]


def flags(target: str | None = None) -> list[str]:
    """Those of the library's own files or, given a target, of its kernels."""
    own = [f"-DOPM_TARGET={target}", *declared()[target]] if target else []
    return [*declared()["language"], *declared()["common"], *declared()["library"], *own]


def compiler() -> list[str]:
    named = os.environ.get("CC", "").strip()
    try:
        commands = [shlex.split(named)] if named else [["cc"], ["gcc"], ["clang"]]
    except ValueError as error:
        raise BuildError(f"CC is not a command: {error}") from None
    for command in commands:
        if shutil.which(command[0]):
            return command
    raise BuildError(
        f"CC is '{named}', which is not a program"
        if named
        else "opmill needs GCC or Clang to compile specs: install build-essential (Debian, "
        "Ubuntu) or gcc (Fedora), run xcode-select --install (macOS), or set CC"
    )


def run_compiler(*arguments: str | Path) -> str:
    """Gives what it prints."""
    command = [*compiler(), *map(str, arguments)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)
    if done.returncode != 0:
        said = done.stderr.decode(errors="replace")[:4000]
        raise BuildError(f"the compiler failed: {shlex.join(command)}\n{said}".rstrip())
    return os.fsdecode(done.stdout)


def core_count() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1
