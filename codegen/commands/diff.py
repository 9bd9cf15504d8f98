"""diff."""

import json
from dataclasses import asdict
from pathlib import Path

from ..changes import changes_between
from ..emit.record import record_of
from ..errors import SpecErrors
from ..records import Record
from ..spec.files import SUFFIXES
from .common import Commands, Options, WrongCall, add_command, add_json, counted, load
from .files import record_at
from .terminal import printable


def _side(path: Path) -> Record:
    is_specs = path.is_dir() or path.suffix.lower() in SUFFIXES
    try:
        return record_of(load([path]).ops) if is_specs else record_at(path)
    except SpecErrors as errors:
        # Exit status 1 is kept for a break.
        raise WrongCall(f"the specs in '{path}' have faults\n{errors}") from None


def diff(options: Options) -> int:
    """compare two registry records or spec folders, and exit 1 if a caller would break"""
    changes = changes_between(_side(options.old), _side(options.new))
    groups = {
        "breaking": [each for each in changes if each.breaks],
        "added": [each for each in changes if not each.breaks],
    }
    if options.json:
        print(json.dumps({key: list(map(asdict, it)) for key, it in groups.items()}, indent=2))
    else:
        for heading, listed in groups.items():
            print(f"{heading}:\n" if listed else "", end="")
            for change in listed:
                print(printable(f"  {change.op}: {change.message} [{change.kind}]"))
        breaks, additions = groups.values()
        print(f"{counted(breaks, 'break')}, {counted(additions, 'addition')}")
    return int(bool(groups["breaking"]))


def add_to(commands: Commands) -> None:
    command = add_command(commands, "diff", diff)
    for side in ("old", "new"):
        command.add_argument(side, type=Path, help="a record, a spec or a folder of specs")
    add_json(command)
