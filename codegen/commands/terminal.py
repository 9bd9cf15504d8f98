"""Messages and progress, on standard error. Only a terminal gets colour."""

import os
import re
import sys
import time
from typing import TextIO

_COLOURS = {"error": 31, "FAILED": 31, "warning": 33, "passed": 32}
_SEVERITY = re.compile(r"^(\S.*?: )(error|warning)(?=: )", re.MULTILINE)
_CLEAR_LINE = "\r\x1b[K"
_SECONDS_BETWEEN_LOGS = 5

_last_logged = time.monotonic()


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def coloured(word: str, stream: TextIO) -> str:
    wanted = _is_terminal(stream) and not os.environ.get("NO_COLOR")
    return f"\x1b[1;{_COLOURS[word]}m{word}\x1b[0m" if wanted else word


def end_progress() -> None:
    if _is_terminal(sys.stderr):
        print(_CLEAR_LINE, end="", file=sys.stderr, flush=True)


def progress(text: str) -> None:
    """On a terminal, each report replaces the last. A log gets one now and then."""
    global _last_logged
    if _is_terminal(sys.stderr):
        print(_CLEAR_LINE + text, end="", file=sys.stderr, flush=True)
    elif time.monotonic() - _last_logged > _SECONDS_BETWEEN_LOGS:
        _last_logged = time.monotonic()
        print(text, file=sys.stderr, flush=True)


def complain(text: str) -> None:
    end_progress()
    print(_SEVERITY.sub(lambda it: it[1] + coloured(it[2], sys.stderr), text), file=sys.stderr)


def printable(text: str) -> str:
    """On one line, with no character that a terminal would obey."""
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in text)
