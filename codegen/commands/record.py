"""record."""

from pathlib import Path

from ..emit.record import record_file, record_of
from .common import Commands, Options, add_command, add_specs, load
from .files import record_at, write_output


def record(options: Options) -> None:
    """write the specs' registry record, and retire the numbers that have left it"""
    source = options.previous or (options.output if options.output.exists() else None)
    previous = record_at(source) if source else None
    ops = load(options.specs).ops
    retired = record_of(ops).retired_since(previous) if previous else ()
    write_output(options.output, record_file(ops, sorted(retired, key=lambda it: it.number)))


def add_to(commands: Commands) -> None:
    command = add_command(commands, "record", record)
    add_specs(command)
    command.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    command.add_argument(
        "--previous", type=Path, metavar="FILE", help="the last record (default: the output)"
    )
