"""Running other programs from the project's root."""

import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"

Word = str | Path


class Stop(Exception):
    """Ends the command with a message."""


def say(message: str) -> None:
    print(f"dev: {message}", file=sys.stderr, flush=True)


def _search_path() -> str:
    return os.pathsep.join([str(VENV / "bin"), os.environ.get("PATH", "")])


def find(program: str) -> str | None:
    return shutil.which(program, path=_search_path())


def python() -> str:
    return str(VENV / "bin" / "python") if (VENV / "bin" / "pip").exists() else sys.executable


def attempt(
    *words: Word,
    quiet: bool = True,
    env: Mapping[str, str] | None = None,
    timeout: float | None = None,
) -> subprocess.CompletedProcess[str]:
    """Never raises: a program that is missing or too slow has failed."""
    command = list(map(str, words))
    try:
        return subprocess.run(
            command,
            cwd=ROOT,
            env={**os.environ, "PATH": _search_path(), **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE if quiet else None,
            stderr=subprocess.STDOUT if quiet else None,
            text=True,
            timeout=timeout,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return subprocess.CompletedProcess(command, 127, f"{error}\n")


def works(*words: Word) -> bool:
    return attempt(*words).returncode == 0


def run(*words: Word, quiet: bool = False, env: Mapping[str, str] | None = None) -> str:
    """A quiet program's output is returned, and shown only if it fails."""
    done = attempt(*words, quiet=quiet, env=env)
    if done.returncode != 0:
        print(done.stdout or "", end="", file=sys.stderr)
        raise Stop(f"this failed: {shlex.join(map(str, words))[:300]}")
    return done.stdout or ""
