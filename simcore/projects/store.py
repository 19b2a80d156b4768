"""The projects in the user's data folder. Each call stands alone, so any number of tabs and apps can share them.

    projects/TOKEN.sqlite   the owner's
    visitors/TOKEN.sqlite   everyone else's, within the quotas

No message here names a path, since a visitor may read it.
"""

import hashlib
import re
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.projects import database, file
from simcore.projects.project import OWNER, Project, ProjectChanged, ProjectGone, Step, Visitor
from simcore.projects.settings import Settings
from simcore.runtime.paths import data_folder, data_path

UNDO_STEPS = 20
VISITOR_BYTES = 500_000_000
VISITOR_PROJECTS = 50
ALL_VISITORS_BYTES = 4_000_000_000
ALL_VISITORS_PROJECTS = 2_000
LONGEST_NAME = 100

_OWNERS = "projects"
_VISITORS = "visitors"
_TOKEN = re.compile(r"[0-9a-f]{32}")


@dataclass(frozen=True)
class Contents:
    """What is to be saved.

    `imports` has, by the key of each upload that documents came from, the keywords of `load` that it was read with.
    `originals` has the files, as (name, bytes), of those uploads that the project does not hold yet.
    A script gets the same corpus from `path` with the keywords in `loading`; None says that no path would give it.
    """

    corpus: Corpus
    imports: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    originals: Mapping[str, Iterable[tuple[str, bytes]]] = field(default_factory=dict)
    path: Any = None
    loading: Mapping[str, Any] = field(default_factory=dict)


# Reading. A token is all the right that it takes.


def find(token: str) -> Project:
    """The project that a link names, as it stands."""
    with _plain_errors("read"), database.reading(_path_of(token)) as stored:
        return stored.project()


def read_corpus(project: Project) -> Corpus:
    """The project's documents, at the revision that was read."""
    return _corpus_at(project, project.latest)


def read_originals(project: Project, import_key: str) -> list[tuple[str, bytes]]:
    """The name and the contents of each file of one of `project.latest.imports`. There may be none."""
    with _plain_errors("read"), database.reading(_path_of(project.token)) as stored:
        return stored.originals(import_key)


def projects_of(visitor: Visitor) -> list[Project]:
    """The projects that this visitor made, the last changed first."""
    own = [project for project in _projects_in(_folder_of(visitor)) if project.creator == visitor.name]
    return sorted(own, key=lambda project: project.saved, reverse=True)


def _corpus_at(project: Project, step: Step) -> Corpus:
    with _plain_errors("read"), database.reading(_path_of(project.token)) as stored:
        data = stored.corpus_file(step)
    try:
        return file.from_bytes(data)
    except SimcoreError as error:
        raise SimcoreError(f"This project cannot be read: {error}") from error


def _projects_in(folder: str) -> Iterator[Project]:
    for path in _files_in(folder):
        try:
            yield find(path.stem)
        except SimcoreError:
            continue


# Changing. Each call gives the project as it then stands.


def create(contents: Contents, name: str, visitor: Visitor, settings: Settings) -> Project:
    """Save a new project, under a token that cannot be guessed."""
    data = file.to_bytes(contents.corpus, {})
    step = _step(contents, data, "Made the project")
    project = Project(secrets.token_hex(16), _tidy(name), visitor.name, time.time(), settings, (step,))
    with _turn():
        folder = data_folder() / _folder_of(visitor)
        folder.mkdir(mode=0o700, exist_ok=True)
        path = folder / f"{project.token}.sqlite"
        path.touch(mode=0o600)
        try:
            with database.writing(path) as stored:
                stored.create_tables()
                _write(stored, project, contents, data)
        except BaseException:
            database.remove(path)
            raise
    return project


def commit(project: Project, contents: Contents, description: str, visitor: Visitor) -> Project:
    """Save changed documents. Raises ProjectChanged if `project` is not the latest revision."""
    data = file.to_bytes(contents.corpus, {})
    with _turn(), _changing(project, visitor) as (stored, present):
        _check_revision(project, present)
        steps = (*present.steps[-UNDO_STEPS:], _step(contents, data, description))
        changed = replace(present, steps=steps, saved=time.time())
        _write(stored, changed, contents, data)
    return changed


def undo(project: Project, visitor: Visitor) -> Project:
    """Take back the last change. Raises ProjectChanged if `project` is not the latest revision."""
    with _changing(project, visitor) as (stored, present):
        _check_revision(project, present)
        if present.undoable is None:
            raise SimcoreError("There is nothing to undo.")
        *earlier, restored, _ = present.steps
        restored = replace(restored, revision=secrets.token_hex(8))
        changed = replace(present, steps=(*earlier, restored), saved=time.time())
        stored.put(changed)
    return changed


def rename(project: Project, name: str, visitor: Visitor) -> Project:
    """Give the project another name. Its link stays."""
    return _amend(project, visitor, name=_tidy(name))


def keep_settings(project: Project, settings: Settings, visitor: Visitor) -> Project:
    """Make these the settings that the project opens on."""
    return _amend(project, visitor, settings=settings)


def delete(project: Project, visitor: Visitor) -> None:
    """Remove the project with its earlier revisions and its originals."""
    with _turn():
        _check_right(find(project.token), visitor)
        database.remove(_path_of(project.token))


def _amend(project: Project, visitor: Visitor, **changes: Any) -> Project:
    with _changing(project, visitor) as (stored, present):
        changed = replace(present, **changes)
        stored.put(changed)
    return changed


@contextmanager
def _changing(project: Project, visitor: Visitor) -> Iterator[tuple[database.Database, Project]]:
    """The project's file, which nobody else can change meanwhile, and its present record."""
    with _plain_errors("saved"), database.writing(_path_of(project.token)) as stored:
        present = stored.project()
        _check_right(present, visitor)
        yield stored, present


def _step(contents: Contents, data: bytes, description: str) -> Step:
    return Step(
        revision=secrets.token_hex(8),
        description=description,
        content=hashlib.sha256(data).hexdigest(),
        documents=len(contents.corpus),
        imports=contents.imports,
        path=contents.path,
        loading=contents.loading,
    )


def _write(stored: database.Database, project: Project, contents: Contents, data: bytes) -> None:
    stored.add_corpus_file(project.latest.content, data)
    for import_key, files in contents.originals.items():
        stored.add_originals(import_key, files)
    stored.put(project)


def _check_right(project: Project, visitor: Visitor) -> None:
    if not visitor.may_change(project):
        raise SimcoreError("This link lets you read the project. Only the person who made it can change it.")


def _check_revision(read: Project, present: Project) -> None:
    if read.revision != present.revision:
        raise ProjectChanged


def _tidy(name: str) -> str:
    one_line = " ".join(name.encode(errors="replace").decode().split())
    if not one_line:
        raise SimcoreError("A project needs a name.")
    return one_line[:LONGEST_NAME]


# The folders


def _folder_of(visitor: Visitor) -> str:
    if visitor == OWNER:
        return _OWNERS
    return _VISITORS


def _files_in(folder: str) -> list[Path]:
    return sorted((data_path() / folder).glob("*.sqlite"))


def _path_of(token: str) -> Path:
    if _TOKEN.fullmatch(token):
        for folder in (_OWNERS, _VISITORS):
            path = data_path() / folder / f"{token}.sqlite"
            if path.exists():
                return path
    raise ProjectGone


@contextmanager
def _turn() -> Iterator[None]:
    """One thread of one app at a time adds or removes data, so that a quota cannot be passed by two at once."""
    from filelock import FileLock

    with _plain_errors("saved"), FileLock(data_folder() / "projects.lock", mode=0o600):
        yield


@contextmanager
def _plain_errors(verb: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SimcoreError(f"The project could not be {verb}: {error.strerror}.") from error
    except sqlite3.Error as error:
        raise SimcoreError(f"The project could not be {verb}: {error}.") from error
