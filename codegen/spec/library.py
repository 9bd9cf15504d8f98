"""The built-in ops, as users' specs see them. Parsing them all takes over a second, so a search
of their text picks the files that matter."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cache, cached_property
from pathlib import Path

from ..errors import ErrorLog, ReportedElsewhere
from ..home import BUILTIN_SPECS
from .files import files_under
from .loader import load_specs
from .model import Alias, Identity, Spec

_EXTRA_ARGS = re.compile(r"^( *)extraArgs:.*\n(?:\1[ -].*\n)*|extraArgs: \[[^\]\n]*", re.MULTILINE)
_NAME = re.compile(r"(?:^|[-{,] ?)name: (\w+)", re.MULTILINE)


def names_in(text: str) -> list[str]:
    """Those of the ops and aliases in a file, which need not be valid."""
    return _NAME.findall(_EXTRA_ARGS.sub("", text))


class Library(Mapping[str, tuple[Spec, Alias]]):
    """Each op and named alias, by name."""

    def __init__(self, folders: Iterable[Path]) -> None:
        self._folders = [folder.resolve() for folder in folders]
        self._parsed: dict[Path, list[Spec]] = {}

    @cached_property
    def _texts(self) -> dict[Path, str]:
        # Unlike find_files, it resolves no path, which would take longer than reading them.
        files = (file for folder in self._folders for file in sorted(files_under(folder)))
        return {file: file.read_text(encoding="utf-8") for file in files}

    @cached_property
    def files_by_name(self) -> dict[str, Path]:
        return {name: file for file, text in self._texts.items() for name in names_in(text)}

    def _rows_in(self, file: Path) -> Iterator[tuple[Spec, Alias]]:
        if file not in self._parsed:
            log = ErrorLog()
            specs = load_specs([file], log)
            log.raise_any()
            self._parsed[file] = specs
        return ((spec, row) for spec in self._parsed[file] for row in spec.rows)

    def __getitem__(self, name: str) -> tuple[Spec, Alias]:
        for spec, row in self._rows_in(self.files_by_name[name]):
            if row.identity.name_place and row.identity.name == name:
                return spec, row
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.files_by_name)

    def __len__(self) -> int:
        return len(self.files_by_name)

    def has_file_of(self, spec: Spec) -> bool:
        return Path(spec.place.path).resolve() in self._texts

    def holds(self, spec: Spec) -> bool:
        return spec in self._parsed.get(Path(spec.place.path), ())

    def numbered(self, family: str, op_num: int) -> Identity | None:
        number = re.compile(rf"opNum: {op_num}\b")
        for file, text in self._texts.items():
            if f"family: {family}" in text and number.search(text):
                for it in (row.identity for _, row in self._rows_in(file)):
                    if it.number_place and (it.family, it.op_num) == (family, op_num):
                        return it
        return None


@cache
def builtin_library() -> Library:
    return Library([BUILTIN_SPECS])


class Scopes(Mapping[str, tuple[Spec, Alias]]):
    """The ops that a formula can call: those given, and then the library's."""

    def __init__(
        self, own: Mapping[str, tuple[Spec, Alias]], library: Library, unloaded: Container[str]
    ) -> None:
        """`unloaded` names the given ops whose specs have faults."""
        self._own = own
        self._unloaded = unloaded
        self._library = library

    def __getitem__(self, name: str) -> tuple[Spec, Alias]:
        return self._own.get(name) or self._library[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*self._own, *self._library]))

    def __len__(self) -> int:
        return len({*self._own, *self._library})

    def is_builtin(self, spec: Spec) -> bool:
        return self._library.holds(spec)

    def called_by(self, caller: Spec, name: str) -> tuple[Spec, Alias] | None:
        """A user's op never changes what a built-in means, and may wrap the one that it shadows."""
        is_builtin = self.is_builtin(caller)
        own = None if is_builtin else self._own.get(name)
        if not (own or is_builtin) and name in self._unloaded:
            raise ReportedElsewhere
        return own if own and own[0] is not caller else self._library.get(name) or own
