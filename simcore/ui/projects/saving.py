"""Saving what a visitor has brought or changed. Each call gives the project as it then stands, or raises SimcoreError.

A run of a page sees one revision throughout, so the caller reruns the page afterwards.
"""

from dataclasses import replace

from simcore.errors import SimcoreError
from simcore.projects import deleting, store
from simcore.projects.project import Project
from simcore.projects.settings import Settings
from simcore.projects.store import Contents
from simcore.ui.cache import return_freed_memory
from simcore.ui.link_settings import settings_in
from simcore.ui.store import Source
from simcore.ui.view import View


def source_of(view: View) -> Source:
    """The example or project in view, at the revision that was drawn."""
    return view.launch.find_source(view.params.text("corpus"))


def own_project(view: View) -> Project | None:
    """The project in view, if this visitor may change it. None for an example, or for someone else's project."""
    project = source_of(view).project
    if project and view.launch.visitor.may_change(project):
        return project
    return None


def create(view: View, contents: Contents, name: str) -> Project:
    """Save an upload as a new project of this visitor's. An uploaded project file brings its settings."""
    project = store.create(contents, name, view.launch.visitor, contents.corpus.settings)
    return_freed_memory()
    return project


def change(view: View, contents: Contents, description: str) -> Project:
    """Save a change to the corpus in view. Raises ProjectChanged if another tab has changed it since it was drawn.

    An example, or a project that the visitor may only read, stays as it is. The change is then made to a copy, which
    has a token of its own and none of the originals.
    """
    visitor = view.launch.visitor
    project = own_project(view)
    if project:
        return store.commit(project, contents, description, visitor)

    source = source_of(view)
    corpus = source.corpus
    if source.project:
        corpus = corpus.without_its_past()
    copy = store.create(Contents(corpus), f"{source.name} (my copy)", visitor, _settings(view))
    new_imports = {key: keywords for key, keywords in contents.imports.items() if key in contents.originals}
    try:
        return store.commit(copy, replace(contents, imports=new_imports), description, visitor)
    except SimcoreError:
        deleting.delete(copy, visitor)
        raise


def _settings(view: View) -> Settings:
    try:
        return settings_in(view.params, view.request)
    except SimcoreError:  # The link's own are nonsense.
        return source_of(view).settings
