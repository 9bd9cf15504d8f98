"""Files and values that could not be read."""

from ..findings import ERROR, NOTE, Faults, rule
from ..subjects import ClassSet, SpecSet


@rule("parse-error", ERROR, SpecSet, ClassSet)
def parse_error(subject: SpecSet | ClassSet) -> Faults:
    """A file does not parse, or a spec is not valid."""
    for op, error in subject.faults:
        yield op, error.place, error.message


@rule("unread", NOTE, ClassSet)
def unread(classes: ClassSet) -> Faults:
    """A class's value cannot be read without running it, so it is not checked."""
    for op in classes.ops:
        for what, fact in op.facts.items():
            if fact.unread:
                yield op.label, fact.place, f"{what} is unread, as {fact.unread}; check it by hand"
