"""The list of a visitor's projects and of the bundled examples."""

import re
import time
from collections.abc import Callable
from functools import partial

import streamlit as st

from simcore.errors import SimcoreError
from simcore.phrases import counted, listed
from simcore.projects import file, folders, quotas, store
from simcore.projects.examples import EXAMPLES
from simcore.projects.project import Project, Visitor
from simcore.render.html import link, note, tag
from simcore.runtime.paths import data_path
from simcore.ui import address
from simcore.ui.components import notice, show
from simcore.ui.params import Params
from simcore.ui.projects import erasing
from simcore.ui.projects.saving import source_of
from simcore.ui.store import find
from simcore.ui.view import View

_AT_FIRST = 8
_CLEARING = ("Clear", "visitors")
# What the visitor is being asked, as (question, token); and why their last answer was refused.
_ASKED = "projects-asked"
_REFUSAL = "projects-refusal"
_FOR_THE_OWNER = "If you run this server, open the link that it printed when it started to see your own projects."
_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f<>:"/\\|?*]')


def project_list(view: View) -> None:
    """Draw the visitor's own projects, the examples, and where projects are kept."""
    visitor = view.launch.visitor
    in_view = view.params.text("corpus")
    projects = store.projects_of(visitor)
    with st.container(key="projects", gap="xsmall"):
        show("projects-title", tag("h2", "Your projects"))
        if _REFUSAL in st.session_state:
            notice(st.session_state.pop(_REFUSAL), is_error=True)
        if not projects:
            show("projects-none", note("None yet. Documents that you bring are saved as a project at once."))
        for project in _first_few(projects, in_view):
            _project_row(project, visitor, in_view)
        if len(projects) > _AT_FIRST:
            st.toggle(f"Show all {len(projects):,}", key="projects-all", on_change=address.stay)
        _other_s_project(view)

        show("examples-title", tag("h3", "Examples"))
        for token, example in EXAMPLES.items():
            with _row(token, example.name, "In view" if token == in_view else ""):
                _download_button(token, example.name, visitor)
        _where_they_are_kept(visitor)
        if visitor.is_owner:
            _visitors_projects(visitor)


def _first_few(projects: list[Project], in_view: str) -> list[Project]:
    if st.session_state.get("projects-all"):
        return projects
    return [project for place, project in enumerate(projects) if place < _AT_FIRST or project.token == in_view]


def _row(token: str, name: str, about: str) -> st.delta_generator.DeltaGenerator:
    """A row that begins with the link that opens a corpus. Buttons go after it."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="small", key=f"project-row-{token}")
    with row, st.container(width="stretch"):
        opening = link(name, Params({}).link("", corpus=token))
        show(f"project-{token}", tag("p.project", opening, tag("small", about)))
    return row


def _project_row(project: Project, visitor: Visitor, in_view: str) -> None:
    token = project.token
    documents = counted(project.latest.documents, "document")
    about = f"{documents} · {time.strftime('%Y-%m-%d %H:%M', time.localtime(project.saved))}"
    if token == in_view:
        about += " · In view"
    with _row(token, project.name, about):
        _asking_button("Rename", token)
        _download_button(token, project.name, visitor)
        _asking_button("Delete", token)

    asked = st.session_state.get(_ASKED)
    if asked == ("Rename", token):
        _ask_for_name(project, visitor)
    elif asked == ("Delete", token):
        question = f"Delete “{project.name}”, with its {documents}? Its link will stop working. This cannot be undone."
        _confirm(question, token, partial(erasing.delete, project, visitor))


def _other_s_project(view: View) -> None:
    """The project in view, if someone else made it."""
    visitor = view.launch.visitor
    try:
        project = source_of(view).project
    except SimcoreError:
        return
    if project is None or project.creator == visitor.name:
        return
    if visitor.is_owner:
        show("shared-title", tag("h3", "A visitor’s project"))
        _project_row(project, visitor, project.token)
        return
    show("shared-title", tag("h3", "Shared with you"))
    with _row(project.token, project.name, "You can read it. A change makes a copy of your own."):
        _download_button(project.token, project.name, visitor)


def _where_they_are_kept(visitor: Visitor) -> None:
    sharing = "Anyone who can reach this server and has a project’s link can read it, but not change it."
    if not visitor.is_owner:
        quota = quotas.EACH_VISITOR
        place = (
            f"Your projects are kept on the server, up to {quota.size / 1e6:,.0f} MB, and are listed in this browser "
            "only. The person who runs the server can read and delete them, so download what you want to keep. "
        )
        show("projects-place", note(place, sharing), note(_FOR_THE_OWNER))
        return
    place = tag("code", str(data_path() / folders.OWNERS))
    show("projects-place", note("Projects are kept in ", place, " until you delete them. ", sharing))
    unreadable = [path.name for path in folders.unreadable_files()]
    if unreadable:
        notice(f"These files in that folder are damaged, or from a newer simcore: {listed(unreadable)}.")


def _visitors_projects(owner: Visitor) -> None:
    used = quotas.used_by_visitors()
    if not used.projects:
        return
    projects = counted(used.projects, "project")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.text(f"Visitors keep {projects} here: {used.size / 1e6:,.1f} of {quotas.ALL_VISITORS.size / 1e6:,.0f} MB.")
        st.button("Clear visitors’ projects", on_click=_ask, args=(_CLEARING,))
    if st.session_state.get(_ASKED) == _CLEARING:
        question = f"Delete the {projects} that visitors made? Yours stay. This cannot be undone."
        _confirm(question, "visitors", partial(erasing.clear_visitors, owner))


# Questions


def _asking_button(label: str, token: str) -> None:
    st.button(label, key=f"{label}-{token}", type="tertiary", on_click=_ask, args=((label, token),))


def _ask(question: tuple[str, str] | None) -> None:
    st.session_state[_ASKED] = question
    address.stay()


def _answer(action: Callable[[], object]) -> None:
    _ask(None)
    try:
        action()
    except SimcoreError as error:
        st.session_state[_REFUSAL] = str(error)


def _ask_for_name(project: Project, visitor: Visitor) -> None:
    key = f"new-name-{project.token}"

    def rename() -> None:
        store.rename(project, st.session_state[key], visitor)

    with st.form(f"rename-{project.token}"):
        st.text_input("New name", project.name, max_chars=store.LONGEST_NAME, key=key)
        with st.container(horizontal=True):
            st.form_submit_button("Save the name", type="primary", on_click=_answer, args=(rename,))
            st.form_submit_button("Cancel", on_click=_ask, args=(None,))


def _confirm(question: str, token: str, action: Callable[[], None]) -> None:
    notice(question)
    with st.container(horizontal=True):
        st.button("Delete for good", key=f"confirm-{token}", type="primary", on_click=_answer, args=(action,))
        st.button("Cancel", key=f"cancel-{token}", on_click=_ask, args=(None,))


# Downloads


def _download_button(token: str, name: str, visitor: Visitor) -> None:
    file_name = _NOT_IN_FILE_NAMES.sub("-", name).strip(". ") or "project"
    make = partial(project_file, token, visitor)
    key = f"download-project-{token}"
    st.download_button("Download", make, file_name + file.SUFFIX, key=key, type="tertiary", on_click="ignore")


def project_file(token: str, visitor: Visitor) -> bytes:
    """A project or an example as a portable file. A reader gets what the pages show, and not its past."""
    source = find(token)
    corpus = source.corpus
    if source.project and not visitor.may_change(source.project):
        corpus = corpus.without_its_past()
    return file.to_bytes(corpus, source.settings)
