"""audit."""

from collections.abc import Sequence
from pathlib import Path

from ..audit import report
from ..audit.findings import SEVERITIES
from ..audit.page import page
from ..audit.run import run_audit
from ..home import BUILTIN_RECORD, BUILTIN_SPECS
from ..java.syntax import find_java
from ..spec.files import SUFFIXES, find_files, read_bytes
from .common import Commands, Options, WrongCall, add_command, add_json
from .files import record_at, write_output


def _sources(paths: Sequence[Path]) -> tuple[list[Path], list[Path]]:
    """The spec files and the Java files. Beside Java, most YAML is other tools'."""
    specs, java = [], []
    for path in paths:
        if not path.exists():
            raise WrongCall(f"'{path}' does not exist")
        classes = find_java([path])
        found = [each for each in find_files([path]) if each.suffix.lower() in SUFFIXES]
        if classes:
            found = [each for each in found if b"opNum" in read_bytes(each)]
        if not (classes or found):
            raise WrongCall(f"'{path}' holds no .yaml, .yml or .java file")
        specs += found
        java += classes
    return find_files(specs), find_java(java)


def _check_outputs(options: Options) -> None:
    for path in filter(None, (options.html, options.sarif)):
        if path.suffix.lower() in (*SUFFIXES, ".java") or path == options.record:
            raise WrongCall(f"'{path}' is named like an input; give the report a file of its own")


def audit(options: Options) -> int:
    """find drift in specs, or in ND4J's Java classes"""
    if options.rules:
        print(report.rule_list())
        return 0
    _check_outputs(options)
    specs, java = _sources(options.paths or [BUILTIN_SPECS])
    is_builtin = {each.resolve() for each in specs} >= set(find_files([BUILTIN_SPECS]))
    result = run_audit(
        specs,
        java,
        record_at(options.record or BUILTIN_RECORD),
        is_own_record=bool(options.record) or is_builtin,
    )
    if not (result.ops or result.findings):
        raise WrongCall("no class in the Java files is an op, so there is nothing to audit")
    if options.html:
        write_output(options.html, page(result))
    if options.sarif:
        write_output(options.sarif, report.sarif(result))
    print(report.as_json(result) if options.json else report.text(result))
    failing = SEVERITIES[: SEVERITIES.index(options.fail_on) + 1]
    return int(any(each.severity in failing for each in result.findings))


def add_to(commands: Commands) -> None:
    command = add_command(commands, "audit", audit)
    option = command.add_argument
    option("paths", nargs="*", type=Path, help="files or folders (default: the built-in ops)")
    add_json(command)
    option("--sarif", type=Path, metavar="FILE", help="also write SARIF 2.1.0")
    option("--html", type=Path, metavar="FILE", help="also write one self-contained page")
    option("--record", type=Path, metavar="FILE", help="the registry (default: the built-in one)")
    option(
        "--fail-on",
        choices=SEVERITIES,
        default="warning",
        help="the least severity that gives exit status 1 (default: warning)",
    )
    option("--rules", action="store_true", help="list the rules")
