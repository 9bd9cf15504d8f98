"""Files that a command is given: a fault in one is a wrong call."""

from pathlib import Path

from ..emit.text import write_files
from ..records import BadRecord, Record, read_record
from .common import WrongCall


def record_at(path: Path) -> Record:
    try:
        return read_record(path)
    except BadRecord as bad:
        raise WrongCall(bad) from None


def write_output(path: Path, text: str) -> None:
    if path.exists() and not path.is_file():
        raise WrongCall(f"cannot write '{path}': it is not a regular file")
    try:
        write_files(path.resolve().parent, {path.resolve().name: text})
    except OSError as error:
        raise WrongCall(f"cannot write '{path}': {error.strerror}") from None
