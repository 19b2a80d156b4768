"""The projects in the user's data folder. Each call stands alone, so any number of tabs and apps can share them."""

import hashlib
import secrets
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from simcore.corpus import Corpus
from simcore.embedding import disk_cache
from simcore.errors import SimcoreError
from simcore.projects import database, file, folders, quotas
from simcore.projects.folders import path_of, plain_errors
from simcore.projects.project import OWNER, Project, ProjectChanged, Step, Visitor
from simcore.projects.settings import Settings

UNDO_STEPS = 20
LONGEST_NAME = 100


@dataclass(frozen=True)
class Contents:
    """What is to be saved.

    `imports` has, by the key of each upload that documents came from, the keywords of `load` that it was read with.
    `originals` has the files, as (name, bytes), of those uploads that the project does not hold yet.
    A script gets the same corpus from `path` with the keywords in `loading`; None says that no path would give it.
    `source_key` says that this is what a source on the command line holds.
    """

    corpus: Corpus
    imports: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    originals: Mapping[str, Iterable[tuple[str, bytes]]] = field(default_factory=dict)
    path: Any = None
    loading: Mapping[str, Any] = field(default_factory=dict)
    source_key: str = ""


# Reading. A token is all the right that it takes.


def find(token: str) -> Project:
    """The project that a link names, as it stands."""
    with plain_errors("read"):
        return folders.project_in(path_of(token))


def read_corpus(project: Project, step: Step | None = None) -> Corpus:
    """The project's documents, at the revision that was read or at an earlier step."""
    with plain_errors("read"), database.reading(path_of(project.token)) as stored:
        data = stored.corpus_file(step or project.latest)
    try:
        return file.from_bytes(data)
    except SimcoreError as error:
        raise SimcoreError(f"This project cannot be read: {error}") from error


def read_originals(project: Project, import_key: str) -> list[tuple[str, bytes]]:
    """The name and the contents of each file of one of `project.latest.imports`. There may be none."""
    with plain_errors("read"), database.reading(path_of(project.token)) as stored:
        return stored.originals(import_key)


def projects_of(visitor: Visitor) -> list[Project]:
    """The projects that this visitor made, the last changed first."""
    files = folders.files_in(folders.folder_of(visitor))
    own = [project for project in folders.projects_in(files) if project.creator == visitor.name]
    return sorted(own, key=lambda project: project.saved, reverse=True)


# Changing. Each call gives the project as it then stands.


def create(contents: Contents, name: str, visitor: Visitor, settings: Settings) -> Project:
    """Save a new project, under a token that cannot be guessed."""
    data = file.to_bytes(contents.corpus, {})
    step = _step(contents, data, "Made the project")
    project = Project(secrets.token_hex(16), _tidy(name), visitor.name, time.time(), settings, (step,))
    with folders.locked():
        path = folders.new_file(project.token, visitor)
        try:
            with database.writing(path) as stored:
                stored.create_tables()
                return _write(stored, project, contents, data)
        except BaseException:
            database.remove(path)
            raise


def commit(project: Project, contents: Contents, description: str, visitor: Visitor) -> Project:
    """Save changed documents. Raises ProjectChanged if `project` is not the latest revision."""
    data = file.to_bytes(contents.corpus, {})
    with folders.locked(), _changing(project, visitor) as (stored, present):
        _check_revision(project, present)
        steps = (*present.steps[-UNDO_STEPS:], _step(contents, data, description))
        if len(present.steps) > UNDO_STEPS:
            _forget_embeddings(stored, dropped=present.steps[0], kept=steps[0])
        changed = replace(present, steps=steps, saved=time.time())
        return _write(stored, changed, contents, data)


def undo(project: Project, visitor: Visitor) -> Project:
    """Take back the last change. Raises ProjectChanged if `project` is not the latest revision."""
    with _changing(project, visitor) as (stored, present):
        _check_revision(project, present)
        if present.undoable is None:
            raise SimcoreError("There is nothing to undo.")
        *earlier, restored, undone = present.steps
        _forget_embeddings(stored, dropped=undone, kept=restored)
        restored = replace(restored, revision=secrets.token_hex(8))
        changed = replace(present, steps=(*earlier, restored), saved=time.time())
        stored.put(changed)
    return changed


def rename(project: Project, name: str, visitor: Visitor) -> Project:
    """Give the project another name. Its link stays."""
    return _amend(project, visitor, name=_tidy(name))


def keep_settings(project: Project, settings: Settings, visitor: Visitor, templates: Iterable[str] = ()) -> Project:
    """Make these the settings that the project opens on. `templates` are the digests of those in them."""
    ever_used = tuple(sorted({*project.templates, *templates}))
    return _amend(project, visitor, settings=settings, templates=ever_used)


def set_apart(project: Project, name: str) -> Project:
    """Rename a project of the owner's, and let it stand for no source on the command line."""
    return _amend(project, OWNER, name=_tidy(name), source_key="", source_content="")


def _amend(project: Project, visitor: Visitor, **changes: Any) -> Project:
    with _changing(project, visitor) as (stored, present):
        earlier_size = stored.size()
        changed = replace(present, **changes)
        stored.put(changed)
        if stored.size() > earlier_size:
            quotas.check(changed, stored.size())
    return changed


@contextmanager
def _changing(project: Project, visitor: Visitor) -> Iterator[tuple[database.Database, Project]]:
    """The project's file, which nobody else can change meanwhile, and its present record."""
    with plain_errors("saved"), database.writing(path_of(project.token)) as stored:
        present = stored.project()
        visitor.check_right(present)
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
        checksum=contents.corpus.checksum,
    )


def _forget_embeddings(stored: database.Database, dropped: Step, kept: Step) -> None:
    """Erase those of the texts that leave with a step, since deleting the project will not know of them."""
    if dropped.checksum == kept.checksum or not disk_cache.exists():
        return
    with suppress(SimcoreError):  # A damaged step can be dropped too.
        dropped_texts = file.from_bytes(stored.corpus_file(dropped)).texts
        kept_texts = file.from_bytes(stored.corpus_file(kept)).texts
        disk_cache.forget(set(dropped_texts).difference(kept_texts))


def _write(stored: database.Database, project: Project, contents: Contents, data: bytes) -> Project:
    if contents.source_key:
        project = replace(project, source_key=contents.source_key, source_content=project.latest.content)
    stored.add_corpus_file(project.latest.content, data)
    for import_key, files in contents.originals.items():
        stored.add_originals(import_key, files)
    stored.put(project)
    quotas.check(project, stored.size())
    return project


def _check_revision(read: Project, present: Project) -> None:
    if read.revision != present.revision:
        raise ProjectChanged


def _tidy(name: str) -> str:
    one_line = " ".join(name.encode(errors="replace").decode().split())
    if not one_line:
        raise SimcoreError("A project needs a name.")
    return one_line[:LONGEST_NAME]
