"""The `opmill` command. Exit status: 0 fine, 1 findings or failures, 2 a wrong call."""

import argparse
import sys
from collections.abc import Sequence

from .commands import inspect
from .commands.common import WrongCall
from .errors import SpecErrors


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="opmill", description="Works with op specs.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    inspect.add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return options.action(options) or 0
    except SpecErrors as errors:
        print(errors, file=sys.stderr)
        return 1
    except WrongCall as wrong:
        print(f"opmill: error: {wrong}", file=sys.stderr)
        return 2
    except BrokenPipeError:
        sys.stdout = None  # the reader has left, as `head` does; nothing is to be flushed
    return 0
