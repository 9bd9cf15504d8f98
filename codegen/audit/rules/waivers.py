"""Waivers that excuse nothing."""

from ...errors import suggest
from ..findings import ERROR, RULES, WARNING, Faults, rule
from ..subjects import Waivers

# These stop a build, or are about waivers.
UNWAIVABLE = (
    "parse-error",
    "name-taken",
    "number-taken",
    "slot-clash",
    "default-out-of-range",
    "waiver-invalid",
    "waiver-unused",
)


@rule("waiver-invalid", ERROR, Waivers)
def waiver_invalid(subject: Waivers) -> Faults:
    """A waiver names no rule, or one that cannot be waived."""
    for spec in subject.specs:
        for each in spec.waivers:
            if each.rule in UNWAIVABLE:
                yield spec.name, each.place, f"'{each.rule}' cannot be waived; fix the fault"
            elif each.rule not in RULES:
                fix = suggest(each.rule, RULES) or "; `opmill audit --rules` lists them"
                yield spec.name, each.place, f"there is no rule '{each.rule}'{fix}"


@rule("waiver-unused", WARNING, Waivers)
def waiver_unused(subject: Waivers) -> Faults:
    """An op passes a rule that it waives."""
    used = {(spec, finding.rule) for spec, finding in subject.waived}
    for spec in (each for each in subject.specs if each in subject.typed):
        for each in spec.waivers:
            if each.rule in RULES and each.rule not in UNWAIVABLE and (spec, each.rule) not in used:
                yield spec.name, each.place, f"the op passes '{each.rule}'; remove the waiver"
