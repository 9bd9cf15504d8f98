"""The `opmill` command. Exit status: 0 fine, 1 findings or failures, 2 a wrong call."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

from . import home
from .commands.common import WrongCall
from .commands.terminal import complain
from .errors import SpecErrors
from .pack.failure import BuildError

# Each module of commands/, and the commands that it adds. Only the one that is called is imported.
_MODULES = {
    "new": ("new",),
    "inspect": ("check", "list", "show", "schema"),
    "outputs": ("generate", "build"),
    "test": ("test",),
    "bench": ("bench",),
    "audit": ("audit",),
    "diff": ("diff",),
    "record": ("record",),
    "import_java": ("import",),
}


def _parser(called: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="opmill",
        description="Turns op specs into SIMD kernels. Start with `opmill new NAME`.",
        epilog="Exit status: 0 fine, 1 findings or failures, 2 a wrong call.",
    )
    parser.add_argument("--version", action="version", version=f"opmill {home.version()}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name in [name for name, added in _MODULES.items() if called in added] or _MODULES:
        import_module(f".commands.{name}", __package__).add_to(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if arguments is None else arguments
    options = _parser(words[0] if words else None).parse_args(words)
    try:
        return options.action(options) or 0
    except SpecErrors as errors:
        complain(str(errors))
        return 1
    except WrongCall as wrong:
        complain(f"opmill: error: {wrong}")
        return 2
    except BrokenPipeError:
        sys.stdout = None  # the reader has left, as `head` does; nothing is to be flushed
        return 0
    except (BuildError, OSError) as failure:
        complain(f"opmill: error: {failure}")
        return 1
    except KeyboardInterrupt:
        return 130
