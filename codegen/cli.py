"""The `opmill` command. Exit status: 0 fine, 1 faults in the specs, 2 a wrong call."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from . import dtypes
from .catalog import Catalog, load_catalog
from .emit import kernels, record
from .emit.formula_text import gradient_text
from .emit.signatures import named_rows
from .errors import SpecErrors, suggest
from .lower.program import lower_ops
from .spec.loader import find_files

_HERE = Path(__file__).resolve().parent
BUILTIN_SPECS = _HERE.parent / "specs"

Options = argparse.Namespace


class WrongCall(Exception):
    pass


def _load(paths: Sequence[Path], only: Sequence[str] = ()) -> Catalog:
    """The ops at `paths`, which may call the built-in ones, or else the built-in ones."""
    for path in paths:
        if not path.exists():
            raise WrongCall(f"'{path}' does not exist")
        if not find_files([path]):
            raise WrongCall(f"'{path}' holds no .yaml or .yml file")
    return load_catalog(paths or [BUILTIN_SPECS], only, library=[BUILTIN_SPECS] if paths else [])


def check(options: Options) -> None:
    """report every fault in the specs"""
    catalog = _load(options.specs)
    lower_ops(catalog.ops)
    print(f"{len(catalog.ops)} ops in {len(catalog.files)} files: no faults")


def list_ops(options: Options) -> None:
    """list the ops, by family and number"""
    ops = _load(options.specs).ops
    if options.json:
        print(record.record_file(ops), end="")
        return
    rows = [(row.identity, op) for op in ops for row in op.spec.rows]
    for identity, op in sorted(rows, key=lambda pair: (pair[0].family, pair[0].op_num)):
        number = identity.op_num if identity.number_place else ""
        print(f"{identity.family:18} {number:>4}  {identity.name:32} {op.kind.value}")


def show(options: Options) -> None:
    """print one op's metadata and formula, or its generated C"""
    catalog = _load(options.specs, [options.op])
    named = {row.identity.name: op for op in catalog.ops for row in named_rows(op)}
    if options.op not in named:
        raise WrongCall(f"no op is named '{options.op}'{suggest(options.op, catalog.callees)}")
    op = named[options.op]
    if options.c:
        dtype = dtypes.BY_NAME.get(dtypes.SPELLINGS.get(options.c, options.c))
        programs = [each for each in lower_ops([op])[op] if each.variant.dtype is dtype]
        if not programs:
            raise WrongCall(f"{options.op} takes {', '.join(each.name for each in op.spec.dtypes)}")
        used = dict.fromkeys(kernel for each in programs for kernel in each.kernels)
        print("\n".join(map(kernels.kernel_text, used)), end="")
    elif options.json:
        print(json.dumps(record.describe(op), indent=2))
    else:
        fields = record.describe(op) | {
            "formula": op.spec.formula_text,
            "gradient": gradient_text(op) or op.spec.gradient,
        }
        print(op.spec.doc)
        for key, value in fields.items():
            text = value if isinstance(value, str) else json.dumps(value)
            print(f"{key + ':':12}" + text.replace("\n", "\n" + " " * 12))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="opmill", description="Works with op specs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    actions: dict[str, Callable[[Options], None]] = {"check": check, "list": list_ops, "show": show}
    for name, action in actions.items():
        command = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
        command.set_defaults(action=action)
        if action is show:
            command.add_argument("op")
            command.add_argument("--c", metavar="DTYPE", help="print its kernels for this dtype")
        command.add_argument(
            "specs", nargs="*", type=Path, help="files or folders (default: the built-in ops)"
        )
        if action is not check:
            command.add_argument("--json", action="store_true")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.action(options)
    except SpecErrors as errors:
        print(errors, file=sys.stderr)
        return 1
    except WrongCall as wrong:
        print(f"opmill: error: {wrong}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        sys.stdout = None  # the reader has left, as `head` does; nothing is to be flushed
    return 0
