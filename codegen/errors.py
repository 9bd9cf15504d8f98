"""Errors that point into a spec file."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

_EXCERPT = 120
# After so many faults in one op, it is not searched for more.
_ENOUGH_FAULTS = 20

T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    """A position in a file, counted from 1, with the text of its line."""

    path: str
    line: int = 1
    column: int = 1
    text: str = ""

    def moved(self, columns: int) -> "Place":
        return replace(self, column=self.column + columns)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}:{self.column}"


class SpecError(Exception):
    """One fault in a spec."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.place = place
        self.message = message

    def __str__(self) -> str:
        heading = f"{self.place}: error: {self.message}"
        if not self.place.text.strip():
            return heading
        start = max(0, self.place.column - _EXCERPT)
        excerpt = self.place.text[start : start + 2 * _EXCERPT]
        shown = "".join(char if char.isprintable() else " " for char in excerpt)
        return f"{heading}\n    {shown}\n    {' ' * (self.place.column - 1 - start)}^"


class LimitError(SpecError):
    """A fault of size, after which all that follows would fail too."""


class SpecWarning(SpecError):
    """Something that works, but that the spec's author may not have meant."""

    def __str__(self) -> str:
        return f"{self.place}: warning: {self.message}"


class SpecErrors(ValueError):
    """Every fault found in one run."""

    def __init__(self, errors: list[SpecError]) -> None:
        super().__init__(errors)
        self.errors = errors

    def __str__(self) -> str:
        return "\n".join(map(str, self.errors))


class ReportedElsewhere(SpecErrors):
    """Gives up on something that rests on a fault which already has its message."""

    def __init__(self) -> None:
        super().__init__([])


def gathered(steps: Iterable[Callable[[], T]]) -> list[T]:
    """Each step's result. A fault in one hides none in the next."""
    results = []
    faults: dict[Place, SpecError] = {}
    failed = False
    for step in steps:
        try:
            results.append(step())
        except (SpecError, SpecErrors) as raised:
            failed = True
            found = raised.errors if isinstance(raised, SpecErrors) else [raised]
            faults = {each.place: each for each in found} | faults
            if len(faults) >= _ENOUGH_FAULTS or any(isinstance(it, LimitError) for it in found):
                break
    if failed:
        raise SpecErrors(list(faults.values()))
    return results


class ErrorLog:
    """Gathers faults, so that one run reports them all: the first at each place."""

    def __init__(self) -> None:
        self._errors: dict[Place, SpecError] = {}

    def add(self, *errors: SpecError) -> None:
        for error in errors:
            self._errors.setdefault(error.place, error)

    @contextmanager
    def catching(self) -> Iterator[None]:
        try:
            yield
        except SpecError as error:
            self.add(error)
        except SpecErrors as several:
            self.add(*several.errors)

    @property
    def errors(self) -> list[SpecError]:
        places = sorted(self._errors, key=lambda at: (at.path, at.line, at.column))
        return [self._errors[place] for place in places]

    def raise_any(self) -> None:
        if self._errors:
            raise SpecErrors(self.errors)


def suggest(word: str, choices: Iterable[str]) -> str:
    """The end of a message about an unknown word: its nearest choice, or a short list of all."""
    by_folded = {choice.lower(): choice for choice in choices}
    nearest = difflib.get_close_matches(word.lower()[:100], by_folded, n=1)
    if nearest:
        return f"; did you mean '{by_folded[nearest[0]]}'?"
    if 0 < len(by_folded) <= 24:
        return f"; expected one of {', '.join(by_folded.values())}"
    return ""
