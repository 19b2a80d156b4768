"""From paths, uploads, folders and zips to the files inside them, in natural order."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from natsort import natsort_keygen, ns

from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.archives import Budget, entry_name, open_zip, unpack
from simcore.loading.decoding import clean
from simcore.loading.notes import Report

_HIDDEN = "hidden, or made by the system."
_natural = natsort_keygen(alg=ns.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """A file held in memory. Its name gives its format and id, and is never used as a path."""

    name: str
    data: bytes = field(repr=False)


@dataclass(frozen=True)
class File:
    """A file not yet read. `name` has "/" after each folder or zip around it."""

    name: str
    read: Callable[[], bytes]
    chosen: bool = False  # Named by the user, rather than found in a folder or zip.
    budget: Budget = field(default_factory=Budget)

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.name)[1].lower()


def order(name: str) -> list[tuple[Any, str]]:
    """Sorts 2.txt before 10.txt. Parts are cut short because int() refuses thousands of digits."""
    return [(_natural(os.path.splitext(part[:255])[0]), part) for part in name.split("/")]


def shared_depth(folders: Sequence[Sequence[str]]) -> int:
    """How many leading parts all of these paths have in common."""
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))


def path_names(paths: Sequence[Path]) -> dict[Path, str]:
    """For each path, what follows the folder that all of them share."""
    parts = {path: Path(os.path.abspath(path)).parts for path in paths}
    shared = shared_depth([each[:-1] for each in parts.values()])
    return {path: "/".join(each[shared:]) for path, each in parts.items()}


def from_upload(upload: Upload, report: Report) -> list[File]:
    file = File(_tidy(upload.name), partial(bytes, upload.data))
    return list(_opened(file, report))


def from_path(path: Path, name: str, report: Report) -> list[File]:
    name = _tidy(name)
    if not os.path.isdir(path):
        return list(_opened(File(name, partial(_read, path), chosen=True), report))
    found = []

    def named(inner: str | Path) -> str:
        return _tidy(f"{name}/{Path(inner).relative_to(path).as_posix()}")

    def refused(error: OSError) -> None:
        report.skip(named(error.filename), f"{error.strerror}. Check the folder's permissions.")

    for parent, folders, files in os.walk(path, onerror=refused):
        for hidden in sorted(filter(_is_hidden, folders + files)):
            report.skip(named(Path(parent, hidden)), _HIDDEN, is_counted=False)
        folders[:] = [folder for folder in folders if not _is_hidden(folder)]
        for link in filter(os.path.islink, (Path(parent, folder) for folder in folders)):
            report.skip(named(link), "a link to a folder. Load that folder itself.")
        visible = (Path(parent, file) for file in files if not _is_hidden(file))
        found += [File(named(file), partial(_read, file)) for file in visible]
    found.sort(key=lambda file: order(file.name))
    return [inner for file in found for inner in _opened(file, report)]


def _opened(file: File, report: Report, level: int = 1) -> Iterator[File]:
    """The file itself or, for a zip, the files in it."""
    if file.suffix != ".zip":
        yield file
        return
    try:
        limits.check(level, "levels of zips", "Unpack the outer ones.")
        archive = open_zip(file.read(), file.budget)
    except SimcoreError as error:
        report.skip(file.name, error)
        return
    entries = [(entry_name(entry), entry) for entry in archive.infolist()]
    for name, entry in sorted(entries, key=lambda pair: order(pair[0])):
        if name.endswith("/"):
            continue
        inner = replace(file, name=_tidy(f"{file.name}/{name}"), chosen=False)
        if any(map(_is_hidden, name.split("/"))):
            report.skip(inner.name, _HIDDEN, is_counted=False)
        else:
            yield from _opened(replace(inner, read=partial(unpack, archive, entry)), report, level + 1)


def _read(path: Path) -> bytes:
    if not os.path.exists(path):
        raise SimcoreError(f"there is no file or folder at {clean(str(path))}. Check the path.")
    if not os.path.isfile(path):
        raise SimcoreError("a pipe or device. Save its contents to a file.")
    try:
        limits.check(path.stat().st_size, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise SimcoreError(f"{error.strerror}. Check its permissions, and close it elsewhere.") from error


def _is_hidden(name: str) -> bool:
    system = name.lower() in ("__macosx", "thumbs.db", "desktop.ini")
    return system or (name.startswith((".", "~$")) and name not in (".", ".."))


def _tidy(name: str) -> str:
    """A name that can be typed: macOS stores accents apart from their letters."""
    # No real name is this long, and normalising a long run of accents takes quadratic time.
    parts = unicodedata.normalize("NFC", clean(name[-1000:])).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "text"
