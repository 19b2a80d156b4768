"""Where the projects' files lie in the data folder.

    projects/TOKEN.sqlite   the owner's
    visitors/TOKEN.sqlite   everyone else's

No message here names a path, since a visitor may read it.
"""

import errno
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from simcore.errors import SimcoreError
from simcore.projects import database
from simcore.projects.project import Project, ProjectGone, Visitor
from simcore.runtime.paths import data_folder, data_path

OWNERS = "projects"
VISITORS = "visitors"

_TOKEN = re.compile(r"[0-9a-f]{32}")
_FULL = "The disk is full, so nothing was saved. Delete a project, or make room in another way, and try again."


def folder_of(visitor: Visitor) -> str:
    """The name of the folder that this visitor's projects go into."""
    if visitor.is_owner:
        return OWNERS
    return VISITORS


def files_in(folder: str) -> list[Path]:
    """The projects' files in one of the two folders."""
    paths = (data_path() / folder).glob("*.sqlite")
    return sorted(path for path in paths if _TOKEN.fullmatch(path.stem))


def projects_in(paths: list[Path]) -> Iterator[Project]:
    """The projects in these files, as far as they can be read."""
    for path in paths:
        try:
            yield project_in(path)
        except SimcoreError:
            continue


def all_projects() -> Iterator[Project]:
    """The owner's projects, and then the visitors'."""
    return projects_in(files_in(OWNERS) + files_in(VISITORS))


def unreadable_files() -> list[Path]:
    """The owner's files that are damaged, or were written by a newer release."""
    unreadable = []
    for path in files_in(OWNERS):
        try:
            project_in(path)
        except ProjectGone:
            continue
        except SimcoreError:
            unreadable.append(path)
    return unreadable


def project_in(path: Path) -> Project:
    """The record in a project's file."""
    with plain_errors("read"), database.reading(path) as stored:
        return stored.project()


def path_of(token: str) -> Path:
    """The file of the project that has this token."""
    if _TOKEN.fullmatch(token):
        for folder in (OWNERS, VISITORS):
            path = data_path() / folder / f"{token}.sqlite"
            if path.exists():
                return path
    raise ProjectGone


def bytes_of(token: str) -> int:
    """What a project takes on the disk."""
    try:
        return path_of(token).stat().st_size
    except (ProjectGone, FileNotFoundError):
        return 0


def new_file(token: str, visitor: Visitor) -> Path:
    """Make an empty file that only this user can read. Call it with the lock held."""
    folder = data_folder() / folder_of(visitor)
    folder.mkdir(mode=0o700, exist_ok=True)
    for earlier in files_in(folder.name):
        if earlier.stat().st_size <= database.EMPTY_BYTES:  # Its first save was cut short.
            database.remove(earlier)
    path = folder / f"{token}.sqlite"
    path.touch(mode=0o600)
    return path


@contextmanager
def locked(name: str = "projects") -> Iterator[None]:
    """Wait until no other thread, of this app or another, is in a block with this lock."""
    from filelock import FileLock

    with plain_errors("saved"), FileLock(data_folder() / f"{name}.lock", mode=0o600):
        yield


@contextmanager
def plain_errors(verb: str) -> Iterator[None]:
    """Turn what the disk and SQLite raise into a message: that the project could not be "read", or "saved"."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise SimcoreError(_FULL) from error
        raise SimcoreError(f"The project could not be {verb} in the data folder: {error.strerror}.") from error
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise SimcoreError(_FULL) from error
        raise SimcoreError(f"The project could not be {verb} in the data folder: {error}.") from error
