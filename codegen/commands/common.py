"""What the subcommands share."""

import argparse
from collections.abc import Callable, Sequence, Sized
from importlib import import_module, reload
from pathlib import Path
from types import ModuleType
from typing import TypeAlias

from .. import selection
from ..catalog import Catalog, load_catalog
from ..dtypes import DType
from ..errors import ErrorLog, suggest
from ..home import BUILTIN_SPECS as BUILTIN_SPECS
from ..pack.failure import BuildError
from ..spec.files import require_files
from ..spec.library import builtin_library
from .terminal import complain

Options = argparse.Namespace
Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
# Returns the exit status, or None for 0.
Action = Callable[[Options], int | None]


class WrongCall(Exception):
    """Ends the command with exit status 2."""


def add_command(commands: Commands, name: str, action: Action) -> argparse.ArgumentParser:
    command = commands.add_parser(name, help=action.__doc__, description=action.__doc__)
    command.set_defaults(action=action)
    return command


def add_specs(command: argparse.ArgumentParser, default: str = "the built-in ops") -> None:
    command.add_argument(
        "specs", nargs="*", type=Path, help=f"files or folders (default: {default})"
    )


def add_json(command: argparse.ArgumentParser) -> None:
    command.add_argument("--json", action="store_true", help="print JSON")


def counted(things: Sized, noun: str) -> str:
    return f"{len(things)} {noun}{'' if len(things) == 1 else 's'}"


def words(text: str) -> list[str]:
    """The type of an option that takes a list with commas."""
    return [word.strip() for word in text.split(",") if word.strip()]


def add_ops(command: argparse.ArgumentParser) -> None:
    command.add_argument("--ops", type=words, default=[], metavar="A,B", help="only these ops")


def load_chosen(options: Options) -> Catalog:
    """For the commands that would take many minutes on all the built-in ops."""
    if not (options.specs or options.ops):
        raise WrongCall("give spec files or folders, or name built-in ops with --ops")
    return load(options.specs, options.ops)


def installed_package() -> ModuleType:
    """For the commands that need the built library."""
    try:
        package = import_module("opmill")
        if not hasattr(package, "target"):  # the launcher leaves it empty until it is needed
            reload(package)
        package.target()
    except ImportError as error:
        raise BuildError(
            f"{error}; in a checkout, run ./dev build and put build/python on PYTHONPATH"
        ) from None
    except ValueError as error:
        raise WrongCall(error) from None
    return package


def dtypes_named(names: Sequence[str]) -> set[DType]:
    try:
        return selection.dtypes_named(names)
    except ValueError as error:
        raise WrongCall(error) from None


def spec_files(paths: Sequence[Path]) -> list[Path]:
    try:
        return require_files(paths)
    except FileNotFoundError as missing:
        raise WrongCall(missing) from None


def load(paths: Sequence[Path], only: Sequence[str] = (), log: ErrorLog | None = None) -> Catalog:
    """The ops at `paths`, which may call the built-in ones, or else the built-in ones."""
    files = spec_files(paths)
    if not files:
        by_name = builtin_library().files_by_name
        files = [by_name[name] for name in only if name in by_name] or [BUILTIN_SPECS]
    catalog = load_catalog(files, only, builtin_library(), log=log)
    for warning in catalog.warnings:
        complain(str(warning))
    named = {row.identity.name for op in catalog.ops for row in op.spec.rows}
    for name in only:
        if name not in named:
            raise WrongCall(f"no op is named '{name}'{suggest(name, named or catalog.callees)}")
    return catalog
