"""What classes put into extraArgs, against what the kernel reads from it."""

from collections.abc import Sequence
from itertools import groupby

from ...java.ops import JavaOp
from ...records import RecordedParam
from ..findings import ERROR, Faults, rule
from ..subjects import ClassSet


def _read_by_kernel(op: JavaOp) -> Sequence[RecordedParam]:
    """Named ops take their arguments another way, as does the variance its correction."""
    takes_array = op.known and op.family.value not in (None, "custom", "summary_stats")
    return op.known.extras if op.known and takes_array else ()


@rule("argument-dropped", ERROR, ClassSet)
def argument_dropped(classes: ClassSet) -> Faults:
    """A constructor takes an extra arg, and never passes it into extraArgs."""
    for op in classes.ops:
        read = _read_by_kernel(op)
        slots = {each.slot for each in read}
        wanted = {each.name for each in read} | {
            name
            for array in op.extra_args.arrays
            for slot, element in enumerate(array.elements)
            if slot in slots or not op.known
            for name in element.names
        }
        lost = (each for each in op.extra_args.dropped if each.aliases & wanted)
        for place, listed in groupby(lost, key=lambda each: each.place):
            names = ", ".join(f"'{each.name}'" for each in listed)
            message = (
                f"this constructor never passes {names} into extraArgs, which the kernel reads"
            )
            yield op.label, place, f"{message}; set extraArgs here too"


@rule("argument-unset", ERROR, ClassSet)
def argument_unset(classes: ClassSet) -> Faults:
    """The kernel reads an extra arg that no constructor sets."""
    for op in (each for each in classes.ops if each.extra_args.is_all_read):
        found = op.extra_args
        filled = max((len(array.elements) for array in found.arrays), default=0)
        placed = {name for array in found.arrays for it in array.elements for name in it.names}
        for param in _read_by_kernel(op):
            is_needed = param.default is None or param.name in found.fields
            if is_needed and param.slot >= filled and param.name not in placed:
                message = f"the kernel reads '{param.name}' from extraArgs[{param.slot}]"
                yield op.label, op.place, f"{message}, which no constructor sets; set it in each"


@rule("argument-slot", ERROR, ClassSet)
def argument_slot(classes: ClassSet) -> Faults:
    """An extra arg is put in another slot than the kernel reads it from."""
    for op in classes.ops:
        for array in op.extra_args.arrays:
            for param in _read_by_kernel(op):
                slots = [k for k, it in enumerate(array.elements) if it.names == {param.name}]
                holders = [k for k, it in enumerate(array.elements) if param.name in it.names]
                if slots and param.slot not in holders:
                    message = f"'{param.name}' is in slot {slots[0]}, and the kernel reads slot"
                    yield op.label, array.place, f"{message} {param.slot}; move it there"
