"""The files that a result came from, and those that it goes to."""

import hashlib
import os
from collections.abc import Iterable
from typing import Any

from . import _core
from ._job import running

Path = str | os.PathLike[str]


class Derived:
    """Something made from data. It has notes, and saving it never replaces its input files."""

    notes: tuple[str, ...]
    _inputs: tuple[str, ...]

    def __getstate__(self) -> dict[str, Any]:
        """A pickle is for handing on, so it keeps the user's folders to itself."""
        notes = without_folders(self.notes, self._inputs)
        return {**vars(self), "notes": notes, "_inputs": tuple(map(_digest, self._inputs))}

    def _target(self, path: Path, format: str | None) -> tuple[str, str | None, list[str]]:
        full = full_path(path)
        return full, format, [full if it == _digest(full) else it for it in self._inputs]

    def _save_text(self, text: str, path: Path, kind: str | None = None) -> None:
        with running() as job:
            _core.write_text(job, self._target(path, kind), text)


def _digest(path: str) -> str:
    """Tells a file again without naming it. A digest, which is no full path, stays as it is."""
    if not os.path.isabs(path):
        return path
    return hashlib.sha256(os.fsencode(os.path.realpath(path))).hexdigest()


def without_folders(notes: tuple[str, ...], files: Iterable[str]) -> tuple[str, ...]:
    """The notes with only the name of each file. They have the end of its path that was typed."""
    for file in files:
        name = os.path.basename(file.rstrip(os.sep))
        for start in range(len(file) - len(name) - 1):
            notes = tuple(note.replace(f" {file[start:]}", f" {name}") for note in notes)
    return notes


def full_path(path: Path) -> str:
    """The path with `~` expanded, and safe from a later change of directory."""
    return os.path.join(os.getcwd(), os.path.expanduser(path))


def inputs_of(*data: object) -> tuple[str, ...]:
    """The files among `data`, which saving a result must not replace."""
    return tuple(full_path(path) for it in data for path in paths_of(it))


def paths_of(data: object) -> list[str]:
    """The path that `data` is, or those that it lists. Texts that name no files are no paths."""
    if isinstance(data, str | os.PathLike):
        return [os.path.expanduser(data)]
    if not isinstance(data, list | tuple) or not all(map(_names_file, data)):
        return []
    return [os.path.expanduser(path) for path in data]


def _names_file(value: object) -> bool:
    is_text = isinstance(value, str) and os.path.exists(os.path.expanduser(value))
    return is_text or isinstance(value, os.PathLike)
