"""import."""

import sys
from pathlib import Path

from ..errors import ErrorLog
from ..home import BUILTIN_RECORD
from ..java.ops import read_ops
from ..java.syntax import find_java
from ..java.to_spec import spec_from
from ..spec.library import builtin_library
from .common import Commands, Options, WrongCall, add_command
from .files import record_at, write_output
from .terminal import printable


def import_classes(options: Options) -> None:
    """write a spec from each of ND4J's Java classes"""
    for path in (*options.classes, *options.tree):
        if not path.exists():
            raise WrongCall(f"'{path}' does not exist")
        if not find_java([path]):
            raise WrongCall(f"'{path}' holds no .java file")
    wanted = find_java(options.classes)
    paths = set(map(str, wanted))
    classes, faults = read_ops(find_java([*wanted, *options.tree]), record_at(BUILTIN_RECORD))
    log = ErrorLog()
    log.add(*(each for each in faults if each.place.path in paths))
    log.raise_any()

    builtins = builtin_library()
    drafts = {}
    for op in (each for each in classes if each.place.path in paths):
        draft = spec_from(op, builtins)
        target = options.output / f"{draft.stem}.yaml"
        if target in drafts:
            raise WrongCall(f"two classes would both be '{target}'; import one of them")
        if target.exists() and not (
            target.is_file() and target.read_bytes() == draft.text.encode()
        ):
            raise WrongCall(f"'{target}' exists, and differs; move it away, or choose another -o")
        drafts[target] = draft
    if not drafts:
        raise WrongCall("no class in the Java files is an op, so there is nothing to import")
    for target, draft in drafts.items():
        write_output(target, draft.text)
        print(f"{target}: {'complete' if draft.is_complete else 'fill in each TODO'}")
        for remark in draft.remarks:
            print(printable(f"{target}: note: {remark}"), file=sys.stderr)


def add_to(commands: Commands) -> None:
    command = add_command(commands, "import", import_classes)
    command.add_argument("classes", nargs="+", type=Path, help=".java files, or folders of them")
    command.add_argument("-o", "--output", type=Path, required=True, metavar="DIR")
    command.add_argument(
        "--tree",
        type=Path,
        action="append",
        default=[],
        metavar="DIR",
        help="more sources, in which to find superclasses and constants",
    )
