"""The share of lines that the tests run: the runtime by gcov, the generator by coverage.py."""

import json
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence

from . import builds, sanitize
from .shell import ROOT, Stop, python, run

GOAL = 90

_SETTINGS = """\
[run]
source = {root}/codegen
data_file = {folder}/lines
patch = subprocess
disable_warnings = no-data-collected, module-not-measured
"""


def _report(name: str, files: Mapping[str, Mapping[int, bool]]) -> None:
    """`files` says of each line whether it ran."""
    for path, lines in sorted(files.items()):
        missed = sorted(number for number, has_run in lines.items() if not has_run)
        if missed:
            print(f"{path}: {len(missed)} of {len(lines)} not run:", *missed)
    every = [has_run for lines in files.values() for has_run in lines.values()]
    share = 100 * sum(every) / max(len(every), 1)
    print(f"{name}/: {share:.1f}% of {len(every)} lines", flush=True)
    if share < GOAL:
        raise Stop(f"the tests should run {GOAL}% of {name}/")


def measure_runtime() -> None:
    """By the C tests alone, on a few ops of each kind, since the runtime names no op."""
    folder = builds.BUILD / "coverage-src"
    builds.configure(
        folder,
        *("-Dtests=enabled", "-Dpython=disabled", "-Ddefault_library=static"),
        *("-Db_coverage=true", "-Doptimization=0", f"-Dtargets={sanitize.usual_target()}"),
        f"-Dspecs={sanitize.EXTREME_SPECS}",
        ops=sanitize.SAMPLE_OPS,
        env={"CC": "gcc"},
    )
    for stale in folder.rglob("*.gcda"):
        stale.unlink()
    builds.run_c_tests(folder, env={"OMP_WAIT_POLICY": "passive"})
    files: dict[str, dict[int, bool]] = defaultdict(dict)
    for notes in (folder / "src").rglob("*.gcno"):
        if notes.name.startswith("meson-generated"):
            continue
        printed = run("gcov", "--json-format", "--stdout", notes, quiet=True)
        for source in json.loads(printed[printed.index("{") :])["files"]:
            path = (folder / source["file"]).resolve()
            for line in source["lines"] if path.is_relative_to(ROOT / "src") else []:
                lines, number = files[str(path.relative_to(ROOT))], line["line_number"]
                lines[number] = lines.get(number, False) or line["count"] != 0
    _report("src", files)


def measure_generator(pytest_words: Sequence[str]) -> None:
    """By the Python tests, and the processes that they start."""
    folder = builds.BUILD / "coverage-codegen"
    folder.mkdir(parents=True, exist_ok=True)
    settings = folder / "settings.ini"
    settings.write_text(_SETTINGS.format(root=ROOT, folder=folder), encoding="utf-8")

    def coverage(*words: str) -> None:
        run(python(), "-m", "coverage", *words, env={"COVERAGE_RCFILE": os.fspath(settings)})

    coverage("erase")
    coverage("run", "-m", "pytest", "-q", "-nauto", "--dist=loadfile", *pytest_words)
    coverage("combine", "--quiet")
    coverage("json", "--quiet", "-o", os.fspath(folder / "lines.json"))
    measured = json.loads((folder / "lines.json").read_text(encoding="utf-8"))["files"]
    _report(
        "codegen",
        {
            path: dict.fromkeys(each["executed_lines"], True)
            | dict.fromkeys(each["missing_lines"], False)
            for path, each in measured.items()
        },
    )
