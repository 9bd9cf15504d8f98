"""Puts a command's output in the user's folder, without touching a file that is the user's.

A manifest holds the digests of what opmill wrote. Only a file that still has one is replaced or
removed.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from .failure import BuildError


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _recorded(manifest: Path) -> dict[str, list[str]]:
    if not manifest.exists():
        return {}
    try:
        found = {name: list(digests) for name, digests in json.loads(manifest.read_bytes()).items()}
    except (ValueError, AttributeError, TypeError):
        raise BuildError(f"{manifest} is damaged; remove it and what opmill wrote there") from None
    inside = manifest.parent.resolve()
    return {
        name: digests
        for name, digests in found.items()
        if inside in (inside / name).resolve().parents
    }


def _holds(path: Path, digests: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _digest(path.read_bytes()) in digests


def _is_in_the_way(folder: Path, name: str, digests: list[str]) -> bool:
    path = folder / name
    if any(each.exists() and not each.is_dir() for each in path.parents):
        return True
    return (path.exists() or path.is_symlink()) and not _holds(path, digests)


def publish(folder: Path, files: Mapping[str, bytes], owner: str) -> None:
    """`owner` names the manifest, so that several outputs can share a folder."""
    if folder.exists() and not folder.is_dir():
        raise BuildError(f"'{folder}' is a file, and not a folder")
    manifest = folder / f".opmill-{owner}.json"
    earlier = _recorded(manifest)
    wanted = {name: [_digest(data)] for name, data in files.items()}
    either = {name: earlier.get(name, []) + wanted.get(name, []) for name in earlier | wanted}
    if theirs := [name for name in files if _is_in_the_way(folder, name, either[name])]:
        raise BuildError(
            f"nothing was written, as it would overwrite what opmill did not write in '{folder}': "
            f"{', '.join(theirs[:5])}{', ...' if theirs[5:] else ''}; "
            "move that, or choose another folder"
        )

    # The first manifest covers old and new files, so that an interrupted run can be repeated.
    changed = (
        (name, data) for name, data in files.items() if not _holds(folder / name, wanted[name])
    )
    steps = [(manifest.name, json.dumps(either).encode()), *changed]
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".opmill-", dir=folder) as scratch:
        for number, (name, data) in enumerate(steps):
            Path(scratch, str(number)).write_bytes(data)
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
        Path(scratch, "last").write_text(json.dumps(wanted, indent=1), encoding="utf-8")
        for number, (name, _) in enumerate(steps):
            Path(scratch, str(number)).replace(folder / name)
        for name in earlier.keys() - wanted.keys():
            if _holds(folder / name, earlier[name]):
                (folder / name).unlink()
        Path(scratch, "last").replace(manifest)
