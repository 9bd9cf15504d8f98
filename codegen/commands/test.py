"""test."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory

from ..pack.trial import Outcome, WorstError, outcomes
from .common import (
    Commands,
    Options,
    add_command,
    add_json,
    add_ops,
    add_specs,
    counted,
    installed_package,
    load_chosen,
)
from .terminal import coloured, end_progress, progress

_NOTABLE_ULP = 1000


def _error_line(what: str, worst: WorstError) -> str:
    if not worst.ulp:
        return f"{what:9} exact"
    at = f" at {worst.inputs}" if worst.inputs else ""
    why = "; as written, it loses digits there" if worst.ulp > _NOTABLE_ULP else ""
    return f"{what:9} worst error {worst.ulp:.3g} ULP ({worst.allowed:.3g} allowed){at}{why}"


def _report(outcome: Outcome) -> str:
    variant = outcome.variant
    verdict = coloured("FAILED" if outcome.failure else "passed", sys.stdout)
    errors = {"result": outcome.forward, "gradient": outcome.backward}
    lines = [outcome.failure] if outcome.failure else []
    lines += [_error_line(what, worst) for what, worst in errors.items() if worst]
    if not (outcome.failure or outcome.forward):
        lines.insert(0, "no result could be foretold, so none was compared with an expected value")
    return "\n    ".join([f"{verdict} {variant.spec.identity.symbol} {variant.suffix}", *lines])


def _as_data(outcome: Outcome) -> dict[str, object]:
    errors = {"result": outcome.forward, "gradient": outcome.backward}
    return {
        "op": outcome.variant.spec.identity.symbol,
        "dtype": outcome.variant.suffix,
        "failure": outcome.failure,
        # JSON has no infinity.
        **{
            what: worst and asdict(worst) | {"allowed": min(worst.allowed, sys.float_info.max)}
            for what, worst in errors.items()
        },
    }


def test(options: Options) -> int:
    """run the generated test vectors on every target, and report the worst error"""
    catalog = load_chosen(options)
    package = installed_package()
    targets, runtime = package.targets(), Path(package.get_library())
    found = []
    with TemporaryDirectory(prefix="opmill-") as folder:
        for outcome in outcomes(catalog, options.ops, targets, runtime, Path(folder), progress):
            end_progress()
            found.append(outcome)
            if not options.json:
                print(_report(outcome), flush=True)
    failed = sum(bool(each.failure) for each in found)
    if options.json:
        print(json.dumps({"targets": targets, "tests": list(map(_as_data, found))}, indent=2))
    else:
        print(
            f"{counted(catalog.ops, 'op')} on {', '.join(targets)}: "
            f"{len(found) - failed} passed, {failed} failed"
        )
    return int(bool(failed))


def add_to(commands: Commands) -> None:
    command = add_command(commands, "test", test)
    add_specs(command, "the built-in ops that --ops names")
    add_ops(command)
    add_json(command)
