"""Messages and progress, on standard error. Only a terminal gets colour."""

import os
import re
import sys
from typing import TextIO

_COLOURS = {"error": 31, "FAILED": 31, "warning": 33, "passed": 32}
_SEVERITY = re.compile(r"^(\S.*?: )(error|warning)(?=: )", re.MULTILINE)
_CLEAR_LINE = "\r\x1b[K"


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def coloured(word: str, stream: TextIO) -> str:
    wanted = _is_terminal(stream) and not os.environ.get("NO_COLOR")
    return f"\x1b[1;{_COLOURS[word]}m{word}\x1b[0m" if wanted else word


def end_progress() -> None:
    if _is_terminal(sys.stderr):
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def progress(text: str) -> None:
    """On a terminal, each report replaces the last."""
    end_progress()
    print(text, end="" if _is_terminal(sys.stderr) else "\n", file=sys.stderr, flush=True)


def complain(text: str) -> None:
    end_progress()
    print(_SEVERITY.sub(lambda it: it[1] + coloured(it[2], sys.stderr), text), file=sys.stderr)
