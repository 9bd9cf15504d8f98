"""Claims that cannot all hold. Each stops a build, and is also a rule of the audit."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product

from ..errors import Place, SpecError
from .model import Identity, Spec
from .names import API_NAMES

Conflicts = Iterator[tuple[Spec, SpecError]]


def _taken_twice(
    specs: Sequence[Spec], claim: Callable[[Identity], tuple[str, Place | None]], fix: str
) -> Conflicts:
    first: dict[str, Place] = {}
    for spec in specs:
        for what, place in (claim(row.identity) for row in spec.rows):
            if place and first.setdefault(what, place) is not place:
                yield spec, SpecError(place, f"{what} is already taken, at {first[what]}; {fix}")


def names_taken_twice(specs: Sequence[Spec]) -> Conflicts:
    return _taken_twice(specs, lambda it: (f"the name '{it.name}'", it.name_place), "rename one")


def numbers_taken_twice(specs: Sequence[Spec]) -> Conflicts:
    return _taken_twice(
        specs,
        lambda it: (f"opNum {it.op_num} of family '{it.family}'", it.number_place),
        "give the newer op a free number",
    )


def _c_endings(spec: Spec) -> list[str]:
    """What follows the op's name in the names of its C functions."""
    suffixes = [
        f"_{dtype.name}_{output.name}" if spec.output == "chosen" else f"_{dtype.name}"
        for dtype in spec.dtypes
        for output in spec.output_dtypes(dtype)
    ]
    return [kind + suffix for kind in ("", "_grad") for suffix in ("", *suffixes)]


def c_functions_taken_twice(specs: Sequence[Spec]) -> Conflicts:
    """An op named dot_i8 cannot stand beside one named dot that takes i8."""
    first: dict[str, Identity] = {}
    for spec in specs:
        for it, ending in product((row.identity for row in spec.rows), _c_endings(spec)):
            if it.name_place and (other := first.setdefault(it.name + ending, it)).name != it.name:
                message = (
                    f"'{it.name}' and '{other.name}', at {other.name_place}, would both have a "
                    f"C function {it.name}{ending}; rename one"
                )
                yield spec, SpecError(it.name_place, message)


def api_names_taken(specs: Sequence[Spec]) -> Conflicts:
    """For ops that are built into the library, and not into a pack."""
    for spec in specs:
        for it in (row.identity for row in spec.rows):
            if it.name_place and it.name in API_NAMES.split():
                message = f"'{it.name}' is reserved for opmill's own API; choose another name"
                yield spec, SpecError(it.name_place, message)


def clashing_slots(specs: Sequence[Spec]) -> Conflicts:
    for spec in specs:
        for row in spec.rows:
            owners: dict[int, str] = {}
            for param in row.extras:
                if (owner := owners.setdefault(param.slot, param.name)) != param.name:
                    message = f"slot {param.slot} is taken by '{owner}'"
                    yield spec, SpecError(param.place, f"{message}; move '{param.name}'")


def defaults_outside_range(specs: Sequence[Spec]) -> Conflicts:
    for spec in specs:
        own = [(param.name, repr(param.default)) for param in spec.extras]
        changed = (
            param
            for alias in spec.aliases
            for param in alias.extras
            if (param.name, repr(param.default)) not in own
        )
        for param in (*spec.extras, *changed):
            default, bounds = param.default, param.bounds
            if bounds and isinstance(default, int | float) and not param.allows(default):
                message = (
                    f"the default of '{param.name}' is outside its range: {default} is not from "
                    f"{bounds[0]} to {bounds[1]}; change the default, min or max"
                )
                yield spec, SpecError(param.place, message)


CHECKS = (
    names_taken_twice,
    numbers_taken_twice,
    c_functions_taken_twice,
    clashing_slots,
    defaults_outside_range,
)
