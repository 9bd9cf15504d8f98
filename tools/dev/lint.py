"""Formatters and linters, on all the code. Any warning fails."""

import json
import os
import shlex
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import builds
from .shell import ROOT, Stop, attempt, run, say

_C_FOLDERS = ("bench", "codegen", "examples", "include", "programs", "python", "src", "tests")
_KEPT_FLAGS = ("-I", "-D", "-m", "-std", "-isystem")


def _c_files() -> list[Path]:
    return sorted(path for folder in _C_FOLDERS for path in (ROOT / folder).rglob("*.[ch]"))


def _from_root(folder: Path, flag: str) -> str:
    """Meson's own include folders are relative to the build's; any other is not ours to lint."""
    if not flag.startswith("-I"):
        return flag
    return f"-isystem{flag[2:]}" if Path(flag[2:]).is_absolute() else f"-I{folder / flag[2:]}"


def _tidy_jobs(folder: Path) -> list[list[str]]:
    """Each source file once. The vector folder's go once per target, to cover each target's header,
    and its merge.c with every maths header, which otherwise only generated code includes."""
    own = set(_c_files())
    maths = sorted((ROOT / "include/opmill/math").glob("*.h"))
    every_function = [
        f"-include{path}" for path in maths if ".inc" not in path.name and path.stem != "each_float"
    ]
    jobs: dict[object, list[str]] = {}
    for entry in json.loads((folder / "compile_commands.json").read_text(encoding="utf-8")):
        source = (folder / entry["file"]).resolve()
        flags = [word for word in shlex.split(entry["command"]) if word.startswith(_KEPT_FLAGS)]
        flags = [_from_root(folder, flag) for flag in flags]
        is_merge = source.name == "merge.c"
        if source in own:
            job = [
                str(source),
                "--",
                *flags,
                "-Wall",
                "-Wextra",
                *(every_function if is_merge else []),
            ]
            jobs.setdefault((source, entry["output"] if is_merge else None), job)
    return list(jobs.values())


def _clang_tidy() -> None:
    folder = builds.BUILD / "lint"
    builds.configure(folder, "-Dtests=enabled", ops=builds.FOUNDING_OPS)
    builds.compile_targets(folder, "generated/opmill/ops.h")
    say("clang-tidy")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = pool.map(lambda job: attempt("clang-tidy", "--quiet", *job), _tidy_jobs(folder))
        failures = [done.stdout for done in runs if done.returncode != 0]
    if failures:
        print("".join(failures))
        raise Stop("clang-tidy found faults")


def lint(*, fix: bool) -> None:
    say("ruff, mypy and clang-format")
    run("ruff", "format", *([] if fix else ["--check"]), ".")
    run("ruff", "check", *(["--fix"] if fix else []), ".")
    run("mypy")
    run("clang-format", *(["-i"] if fix else ["--dry-run", "--Werror"]), *_c_files())
    _clang_tidy()
