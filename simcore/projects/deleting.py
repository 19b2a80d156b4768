"""Deleting projects, with their originals, their earlier revisions and their share of the embeddings."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simcore.embedding import disk_cache
from simcore.errors import SimcoreError
from simcore.projects import database, folders, store
from simcore.projects.project import Project, Visitor


def delete(project: Project, visitor: Visitor) -> None:
    """Delete one project."""
    visitor.check_right(store.find(project.token))
    _delete_files([folders.path_of(project.token)])


def clear_visitors(visitor: Visitor) -> None:
    """Delete every project but the owner's."""
    if not visitor.is_owner:
        raise SimcoreError("Only the person who runs this server can delete other visitors’ projects.")
    _delete_files(folders.files_in(folders.VISITORS))


def _delete_files(paths: list[Path]) -> None:
    """The files go before the embeddings, since SQLite needs some room on the disk to erase those."""
    texts: set[str] = set()
    with folders.locked(), folders.plain_errors("deleted"):
        if disk_cache.exists():
            texts = _texts_of(folders.projects_in(paths))
        for path in paths:
            database.remove(path)

    for other in folders.all_projects():
        if not texts:
            return
        with suppress(SimcoreError):
            texts.difference_update(store.read_corpus(other).texts)
    with folders.plain_errors("deleted"):
        disk_cache.forget(texts)


def _texts_of(projects: Iterable[Project]) -> set[str]:
    texts: set[str] = set()
    for project in projects:
        for step in project.steps:
            with suppress(SimcoreError):  # A damaged project can be deleted too.
                texts.update(store.read_corpus(project, step).texts)
    return texts
