"""Meson build folders."""

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .shell import ROOT, attempt, python, run, say

BUILD = ROOT / "build"
FOUNDING_OPS = ("equals", "oldlt", "boolean_or", "equals_with_eps", "probablistic_merge")


def configure(
    folder: Path,
    *options: str,
    ops: Sequence[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> None:
    """Configures again only if the options differ from last time's."""
    wanted = [*options, *([] if ops is None else [f"-Dops={','.join(ops)}"])]
    stamp = folder / "dev-options.json"
    configured = (folder / "build.ninja").exists()
    if configured and stamp.exists() and json.loads(stamp.read_text()) == wanted:
        return
    say(f"configuring {folder.relative_to(ROOT)}")
    run(
        "meson",
        "setup",
        *(["--reconfigure"] if configured else []),
        folder,
        *wanted,
        quiet=True,
        env=env,
    )
    stamp.write_text(json.dumps(wanted))


def compile_targets(folder: Path, *targets: str) -> None:
    say(f"building in {folder.relative_to(ROOT)}")
    run("ninja", "-C", folder, "-j", str(os.cpu_count() or 1), *targets, quiet=not os.isatty(1))


def run_c_tests(folder: Path, env: Mapping[str, str] | None = None) -> None:
    compile_targets(folder, "meson-test-prereq")
    run("meson", "test", "-C", folder, "--no-rebuild", "--print-errorlogs", env=env)


def opmill(*words: str) -> str:
    return run(python(), "-m", "codegen", *words, quiet=True)


def refresh_reference() -> None:
    (ROOT / "docs" / "ops.md").write_text(opmill("list", "--markdown"), encoding="utf-8")


def refresh_record() -> None:
    """Numbers retire against the last commit, so that an op that was only tried leaves no trace."""
    path = ROOT / "generated" / "registry.json"
    before = path.read_bytes() if path.exists() else None
    committed = attempt("git", "show", "HEAD:./generated/registry.json")
    with TemporaryDirectory() as folder:
        previous = Path(folder) / "registry.json"
        previous.write_text(committed.stdout, encoding="utf-8")
        since = ["--previous", str(previous)] if committed.returncode == 0 else []
        opmill("record", "-o", str(path), *since)
    if path.read_bytes() != before:
        say(f"updated {path.relative_to(ROOT)}; commit it with the specs")
