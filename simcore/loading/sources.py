"""From paths, uploads, folders and zips to the files inside them, in natural order."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from typing import Any

import pandas as pd

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading import limits
from simcore.loading.archives import Budget, entry_names, open_zip, unpack
from simcore.loading.decoding import clean
from simcore.loading.notes import Report
from simcore.projects import file as project_file

_HIDDEN = "hidden, or made by the system."
_SYSTEM_NAMES = ("__macosx", "thumbs.db", "desktop.ini")
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class Upload:
    """A file held in memory. Its name gives its format and id, and is never used as a path."""

    name: str
    data: bytes = field(repr=False)


@dataclass(slots=True)
class File:
    """A file not yet read. `name` has "/" after each folder or zip around it."""

    name: str
    read: Callable[[], bytes]
    chosen: bool = False  # The user gave its path, so it is read whatever its name ends in.
    budget: Budget = field(default_factory=Budget)
    suffix: str = field(init=False)  # Such as ".txt", or "".

    def __post_init__(self) -> None:
        stem, dot, ending = self.name.rpartition("/")[2].rpartition(".")
        self.suffix = (dot + ending).lower() if stem else ""


def gather(source: Any, report: Report) -> list[File | pd.DataFrame | Corpus]:
    """The files, DataFrames and corpora in whatever was given to `load`."""
    given = list(source) if isinstance(source, list | tuple) else [source]
    given = list(map(_checked, given))
    if all(isinstance(each, Upload) for each in given):
        # A browser sends files in no dependable order.
        given = [given[place] for place in _natural_order([upload.name for upload in given])]

    names = _path_names([each for each in given if isinstance(each, Path)])
    items: list[File | pd.DataFrame | Corpus] = []
    for each in given:
        if isinstance(each, Upload):
            items += _opened(File(tidy_name(each.name), partial(bytes, each.data)), report)
        elif isinstance(each, Path):
            items += _from_path(each, tidy_name(names[each]), report)
        else:
            items.append(each)
    projects = [item for item in items if isinstance(item, File) and item.suffix == project_file.SUFFIX]
    if len(projects) > 1:
        project_file.check_together(project.read() for project in projects)
    return list(map(_with_project_read, items))


def _with_project_read(item: File | pd.DataFrame | Corpus) -> File | pd.DataFrame | Corpus:
    if not isinstance(item, File) or item.suffix != project_file.SUFFIX:
        return item
    try:
        return project_file.from_bytes(item.read())
    except SimcoreError as error:
        raise SimcoreError(f"Cannot load {item.name}: {error}") from error


def shared_depth(folders: Sequence[Sequence[str]]) -> int:
    """How many leading parts all of these paths have in common."""
    depth = 0
    for names in zip(*folders, strict=False):
        if len(set(names)) > 1:
            break
        depth += 1
    return depth


def endings(name: str) -> list[str]:
    """The names by which a file can be called: "all.zip/a/b.txt" gives "b.txt", "a/b.txt" and itself."""
    parts = name.split("/")
    return ["/".join(parts[start:]) for start in reversed(range(len(parts)))]


def tidy_name(name: str) -> str:
    """A name that can be typed: macOS stores accents apart from their letters."""
    # No real name is this long, and normalising a long run of accents takes quadratic time.
    composed = unicodedata.normalize("NFC", clean(name[-1000:]))
    parts = composed.replace("\\", "/").split("/")
    return "/".join([part for part in parts if part not in ("", ".", "..")]) or "text"


def _checked(source: object) -> Path | pd.DataFrame | Upload | Corpus:
    if isinstance(source, pd.DataFrame | Upload | Corpus):
        return source
    if isinstance(source, str | os.PathLike) and source != "":
        return Path(os.path.expanduser(source))
    raise SimcoreError(
        f"Cannot load {repr(source)[:60]}. Give the path of a file, folder or zip, or a DataFrame. "
        "For texts in memory, use Corpus.from_texts."
    )


def _natural_order(names: list[str]) -> list[int]:
    """The places of the names, with 2.txt before 10.txt: [1, 0] for ["10.txt", "2.txt"]."""
    part_key = cache(_part_key)  # Many files share each folder.
    keys = ["\0".join(map(part_key, name.split("/"))) for name in names]
    return sorted(range(len(names)), key=keys.__getitem__)


def _part_key(part: str) -> str:
    """A string to sort a file or folder by. natsort's tuples would take as long as unpacking the files."""
    # Cut short because int() refuses thousands of digits.
    stem = part[:255].rpartition(".")[0] or part[:255]
    folded = unicodedata.normalize("NFD", stem.casefold())
    return _DIGITS.sub(_number_key, folded) + "\1" + part


def _number_key(digits: re.Match[str]) -> str:
    """Numbers sort before letters, and by their length first: 7 becomes 0017, and 10 becomes 00210."""
    number = str(int(digits[0]))
    return f"\2{len(number):03}{number}"


def _path_names(paths: list[Path]) -> dict[Path, str]:
    """For each path, its name with as few of its folders as tell the sources apart. A shared project shows them.

    /home/a/x.txt, /home/a/y.txt      x.txt, y.txt
    /home/a/x.txt, /mnt/deep/b/       a/x.txt, b
    /home/may/a/, /home/june/a/       may/a, june/a
    """
    parts = {path: Path(os.path.abspath(path)).parts for path in paths}
    shared = shared_depth([each[:-1] for each in parts.values()])
    folders = {}
    for path, each in parts.items():
        folders[path] = each[shared:]
        if not os.path.isdir(path):
            folders[path] = each[shared:-1]

    different = set(folders.values())
    depth = 1
    while len({folder[-depth:] for folder in different}) < len(different):
        depth += 1
    names = {}
    for path, folder in folders.items():
        own_name = parts[path][shared + len(folder) :]
        names[path] = "/".join(folder[-depth:] + own_name)
    return names


def _from_path(path: Path, name: str, report: Report) -> Iterator[File]:
    if os.path.isdir(path):
        files = _files_in_folder(path, name, report)
    else:
        files = [File(name, partial(_read_chosen, path), chosen=True)]
    for place in _natural_order([file.name for file in files]):
        yield from _opened(files[place], report)


def _files_in_folder(folder: Path, name: str, report: Report) -> list[File]:
    def name_of(inner: str | Path) -> str:
        return tidy_name(f"{name}/{Path(inner).relative_to(folder).as_posix()}")

    def refused(error: OSError) -> None:
        report.skip(name_of(error.filename), f"{error.strerror}. Check the folder's permissions.")

    found = []
    for parent, subfolders, files in os.walk(folder, onerror=refused):
        for hidden in sorted(filter(_is_hidden, subfolders + files)):
            report.skip(name_of(Path(parent, hidden)), _HIDDEN, is_counted=False)
        subfolders[:] = [subfolder for subfolder in subfolders if not _is_hidden(subfolder)]
        for subfolder in subfolders:
            if os.path.islink(Path(parent, subfolder)):
                report.skip(name_of(Path(parent, subfolder)), "a link to a folder. Load that folder itself.")
        parent_name = name_of(parent)
        for file in files:
            if not _is_hidden(file):
                found.append(File(tidy_name(f"{parent_name}/{file}"), partial(_read, Path(parent, file))))
    return found


def _opened(file: File, report: Report, level: int = 1) -> list[File]:
    """The file itself or, for a zip, the files in it."""
    if file.suffix == project_file.SUFFIX and not file.chosen and "/" in file.name:
        # It is most often a saved copy of the very folder that it lies in.
        report.skip(file.name, "a project. To open it, give it by itself.")
        return []
    if file.suffix != ".zip":
        return [file]
    try:
        limits.check(level, "levels of zips", "Unpack the outer ones.")
        archive = open_zip(file.read(), file.budget)
    except SimcoreError as error:
        report.skip(file.name, error)
        return []

    entries = archive.infolist()
    names = entry_names(entries)
    files = []
    for place in _natural_order(names):
        if names[place].endswith("/"):
            continue
        name = tidy_name(f"{file.name}/{names[place]}")
        if any(map(_is_hidden, names[place].split("/"))):
            report.skip(name, _HIDDEN, is_counted=False)
        else:
            inner = File(name, partial(unpack, archive, entries[place]), budget=file.budget)
            files += _opened(inner, report, level + 1)
    return files


def _read_chosen(path: Path) -> bytes:
    if not os.path.exists(path):
        raise SimcoreError(f"there is no file or folder at {clean(str(path))}. Check the path.")
    return _read(path)


def _read(path: Path) -> bytes:
    """No message names the path, as the report may be read by those whom a project is shared with."""
    if not os.path.exists(path):
        raise SimcoreError("a link to a file that is not there. Mend the link, or remove it.")
    if not os.path.isfile(path):
        raise SimcoreError("a pipe or device. Save its contents to a file.")
    try:
        limits.check(path.stat().st_size, "bytes")
        return path.read_bytes()
    except OSError as error:
        raise SimcoreError(f"{error.strerror}. Check its permissions, and close it elsewhere.") from error


def _is_hidden(name: str) -> bool:
    if name.startswith((".", "~$")):
        return name not in (".", "..")
    return name.lower() in _SYSTEM_NAMES
