"""YAML 1.2 as a tree in which every value knows its place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO, TextIOWrapper
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events, nodes
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from ..errors import Place, SpecError
from .files import MAX_FILE_BYTES, MAX_OPS, TOO_MANY_OPS, Reader, read_bytes

MAX_DEPTH = 16
MAX_VALUES = 200_000
MAX_LIST = 5_000

_QUOTE_IT = "if this is text, put it in quotes, or on its own lines after '|'"
_TYPED = {f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null")}


@dataclass(frozen=True)
class Item:
    """A value: `data` is plain Python, and `children` holds the items of a list or mapping."""

    data: Any
    place: Place
    lines: Sequence[str]
    children: dict[str | int, "Item"] = field(default_factory=dict)
    key_place: Place | None = None
    weight: int = 1  # how many values it holds, counting each use of an anchor

    def at(self, *path: str | int) -> "Item":
        """The item at `path`, or the deepest on the way that exists."""
        item = self
        for key in path:
            if key not in item.children:
                break
            item = item.children[key]
        return item

    def line_places(self, text: str) -> tuple[Place, ...]:
        """Where each line of this scalar's text starts, or else where the scalar does."""
        places = []
        row, start = self.place.line - 1, self.place.column - 1
        for line in text.split("\n"):
            found = self.place
            for candidate in range(row, min(row + 3, len(self.lines))):
                column = self.lines[candidate].find(line, start if candidate == row else 0)
                if column >= 0:
                    found = Place(self.place.path, candidate + 1, column + 1, self.lines[candidate])
                    row, start = candidate + 1, 0
                    break
            places.append(found)
        return tuple(places)


def _text_of(event: Any) -> str:
    """Joins the two escapes in which JSON writes an emoji. Half of such a pair is no character."""
    return str(event.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class _Reader:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.lines = text.split("\n")
        self.events: Iterator[Any] = YAML(typ="safe", pure=True).parse(text)
        # Not the parser's own, which after "%YAML 1.1" would read the input y as true.
        self.yaml = YAML(typ="safe", pure=True)
        self.anchors: dict[str, Item] = {}

    def place(self, line: int, column: int) -> Place:
        text = self.lines[line] if line < len(self.lines) else ""
        return Place(self.path, line + 1, column + 1, text)

    def place_after(self, text: str) -> Place:
        return self.place(text.count("\n"), len(text.rpartition("\n")[2]))

    def start_of(self, event: Any) -> Place:
        return self.place(event.start_mark.line, event.start_mark.column)

    def documents(self) -> list[Item]:
        starts = (event for event in self.events if isinstance(event, events.DocumentStartEvent))
        documents: list[Item] = []
        weight = 0
        for start in starts:
            if len(documents) == MAX_OPS:
                raise SpecError(self.start_of(start), TOO_MANY_OPS)
            documents.append(self.item(next(self.events), 0))
            weight += documents[-1].weight
            # Only anchors can bring a file to more values than it may have bytes.
            if weight > MAX_FILE_BYTES:
                message = f"with its anchors, the file holds more than {MAX_FILE_BYTES} values"
                raise SpecError(self.start_of(start), message)
        return documents

    def item(self, event: Any, depth: int) -> Item:
        place = self.start_of(event)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise SpecError(place, f"no earlier value has the anchor '&{event.anchor}'")
            return self.anchors[event.anchor]
        if event.tag is not None:
            raise SpecError(
                place, "YAML tags have no meaning here; quote text that starts with '!'"
            )
        if depth > MAX_DEPTH:
            raise SpecError(place, f"values nest more than {MAX_DEPTH} deep")
        if isinstance(event, events.ScalarEvent):
            item = Item(self.scalar(event, place), place, self.lines)
        elif isinstance(event, events.SequenceStartEvent):
            item = self.sequence(place, depth)
        else:
            item = self.mapping(place, depth)
        if item.weight > MAX_VALUES:
            raise SpecError(place, f"this holds more than {MAX_VALUES} values")
        if event.anchor:
            self.anchors[event.anchor] = item
        return item

    def scalar(self, event: Any, place: Place) -> Any:
        tag = str(self.yaml.resolver.resolve(nodes.ScalarNode, event.value, event.implicit))
        if tag not in _TYPED:
            return _text_of(event)
        try:
            return self.yaml.constructor.construct_object(nodes.ScalarNode(tag, event.value))
        except ValueError:
            raise SpecError(place, "this number is malformed or too long") from None

    def sequence(self, place: Place, depth: int) -> Item:
        items: list[Item] = []
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            items.append(self.item(event, depth + 1))
            if len(items) > MAX_LIST:
                raise SpecError(place, f"this list is longer than {MAX_LIST}; shorten it")
        weight = 1 + sum(item.weight for item in items)
        data = [item.data for item in items]
        return Item(data, place, self.lines, dict(enumerate(items)), weight=weight)

    def mapping(self, place: Place, depth: int) -> Item:
        items: dict[str | int, Item] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            key_place = self.start_of(event)
            if not isinstance(event, events.ScalarEvent):
                raise SpecError(key_place, f"a key must be plain text; {_QUOTE_IT}")
            key = _text_of(event)
            if key in items:
                first = items[key].key_place
                raise SpecError(key_place, f"'{key}' is given twice; first at {first}")
            items[key] = replace(self.item(next(self.events), depth + 1), key_place=key_place)
            if len(items) > MAX_LIST:
                raise SpecError(place, f"this has more than {MAX_LIST} keys")
        if merged := items.pop("<<", None):
            for source in merged.children.values() if isinstance(merged.data, list) else [merged]:
                if not isinstance(source.data, dict):
                    raise SpecError(merged.key_place or place, "'<<' takes mappings, as in *anchor")
                items = source.children | items
        weight = 1 + sum(item.weight for item in items.values())
        data = {key: item.data for key, item in items.items()}
        return Item(data, place, self.lines, items, weight=weight)


def _syntax_hint(lines: Sequence[str]) -> str:
    """`lines` end with the one where the parser gave up."""
    if spaced := [k for k, line in enumerate(lines, 1) if "\xa0" in line]:
        return f"; line {spaced[-1]} holds a no-break space, so retype it"
    last = lines[-1] if lines else ""
    if "\t" in last:
        return "; use spaces, not tabs"
    if last.startswith("```"):
        return "; remove the Markdown fence"
    if re.search(r" \? .* : ", last):
        return "; for 'test ? a : b' write 'a if test else b'"
    return f"; {_QUOTE_IT}" if re.match(r"\s*(doc|formula|reference): ", last) else ""


def read_source(path: Path, read: Reader = read_bytes, most: int = MAX_FILE_BYTES) -> str:
    start = Place(str(path))
    try:
        data = read(path)
        if len(data) > most:
            raise SpecError(start, f"the file is larger than {most} bytes")
        return TextIOWrapper(BytesIO(data), encoding="utf-8-sig").read()
    except OSError as error:
        raise SpecError(start, f"cannot read the file: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise SpecError(Place(str(path), line), "the file is not UTF-8; save it as that") from None


def read_documents(path: Path, read: Reader = read_bytes) -> list[Item]:
    start, text = Place(str(path)), read_source(path, read)
    reader = _Reader(str(path), text)
    try:
        return reader.documents()
    except MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        place = reader.place(mark.line, mark.column) if mark else start
        problem = ": ".join(filter(None, (error.context, error.problem)))
        hint = _syntax_hint(reader.lines[: place.line])
        raise SpecError(place, f"this is not valid YAML: {problem}{hint}") from None
    except AssertionError:  # how ruamel.yaml refuses a version
        raise SpecError(start, "specs are YAML 1.2; remove the %YAML line") from None
    except ReaderError as error:
        place = reader.place_after(text[: error.position])
        raise SpecError(place, f"YAML does not allow character U+{error.character:04X}") from None
    except (ValueError, OverflowError) as error:  # how it refuses an escape past Unicode's range
        escape = re.search(r"\\U(?!000|0010)", text)
        place = reader.place_after(text[: escape.start()]) if escape else start
        raise SpecError(place, f"this is not valid YAML: {error}") from None
