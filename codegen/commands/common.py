"""What the subcommands share."""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeAlias

from ..catalog import Catalog, load_catalog
from ..spec.loader import find_files

BUILTIN_SPECS = Path(__file__).resolve().parents[2] / "specs"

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


def add_specs(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "specs", nargs="*", type=Path, help="files or folders (default: the built-in ops)"
    )


def load(paths: Sequence[Path], only: Sequence[str] = ()) -> Catalog:
    """The ops at `paths`, which may call the built-in ones, or else the built-in ones."""
    for path in paths:
        if not path.exists():
            raise WrongCall(f"'{path}' does not exist")
        if not find_files([path]):
            raise WrongCall(f"'{path}' holds no .yaml or .yml file")
    return load_catalog(paths or [BUILTIN_SPECS], only, library=[BUILTIN_SPECS] if paths else [])
