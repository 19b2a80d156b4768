"""Deleting projects from the app: from the disk, from the server's memory, and from this tab's address."""

import sys
from collections.abc import Iterable

from simcore.projects import deleting, folders, store
from simcore.projects.examples import EXAMPLES
from simcore.projects.project import Project, ProjectGone, Visitor
from simcore.ui import address, template_store
from simcore.ui.cache import forget_all
from simcore.ui.link_settings import digests_in
from simcore.ui.params import Params
from simcore.ui.view import View


def delete(project: Project, visitor: Visitor) -> None:
    """Delete one project. This is a widget's callback."""
    project = store.find(project.token)
    deleting.delete(project, visitor)
    template_store.forget(_templates_of([project]) - _templates_of(folders.all_projects()))
    _forget()


def clear_visitors(visitor: Visitor) -> None:
    """Delete every project but the owner's, and every template that those have not used. This is a callback too."""
    deleting.clear_visitors(visitor)
    template_store.forget(template_store.digests() - _templates_of(folders.all_projects()))
    _forget()


def _templates_of(projects: Iterable[Project]) -> set[str]:
    return {digest for project in projects for digest in (*project.templates, *digests_in(project.settings))}


def _forget() -> None:
    _leave_if_gone()
    if "simcore.embedding.model" in sys.modules:
        from simcore.embedding.model import forget_models

        forget_models()
    forget_all()


def _leave_if_gone() -> None:
    view = address.latest_view()
    token = view.params.text("corpus")
    if not token or token in EXAMPLES:
        return
    try:
        folders.path_of(token)
    except ProjectGone:
        address.go_to(View(Params({}), view.launch))
