"""What a rule is, and what it finds."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ..errors import Place

SEVERITIES = ERROR, WARNING, NOTE = "error", "warning", "note"

# The op's name, where the fault is, and the evidence with the fix.
Fault = tuple[str | None, Place, str]
Faults = Iterator[Fault]
Check = TypeVar("Check", bound=Callable[[Any], Iterable[Fault]])


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: str
    op: str | None  # None if the file is too broken to name one
    place: Place
    message: str
    waiver: str | None = None  # the reason


@dataclass(frozen=True)
class Rule:
    name: str
    severity: str
    summary: str
    # By the type of subject that each looks at.
    checks: dict[type, Callable[[Any], Iterable[Fault]]] = field(default_factory=dict)


RULES: dict[str, Rule] = {}


def rule(name: str, severity: str, *subjects: type) -> Callable[[Check], Check]:
    """Where specs and classes share a rule, the first function's docstring is its summary."""

    def register(check: Check) -> Check:
        entry = RULES.setdefault(name, Rule(name, severity, check.__doc__ or ""))
        entry.checks.update(dict.fromkeys(subjects, check))
        return check

    return register


def findings_in(subject: object) -> list[Finding]:
    return [
        Finding(each.name, each.severity, *fault)
        for each in RULES.values()
        if (check := each.checks.get(type(subject)))
        for fault in check(subject)
    ]
