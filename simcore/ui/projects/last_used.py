"""Keeping the settings that a project was last used with."""

from contextlib import suppress

import streamlit as st

from simcore.errors import SimcoreError
from simcore.projects import store
from simcore.ui.link_settings import digests_in, saved_view_names, settings_in
from simcore.ui.projects.saving import source_of
from simcore.ui.view import View


def keep_settings(view: View) -> None:
    """Save the view's settings, if this visitor made the project and they are new in this tab."""
    with suppress(SimcoreError):  # A full disk does not keep anyone from reading.
        project = source_of(view).project
        if project is None or project.creator != view.launch.visitor.name:
            return
        if not view.params.text("preset"):  # Its saved settings could not be opened, and must not be lost for that.
            return
        settings = settings_in(view.params, view.request)
        is_new_here = st.session_state.get("last settings") != (project.token, settings)
        st.session_state["last settings"] = (project.token, settings)
        if is_new_here and settings != project.settings:
            templates = {*digests_in(project.settings), *digests_in(settings)}
            store.keep_settings(project, settings, view.launch.visitor, templates)


def without_saved_view(view: View, query: dict[str, str]) -> View | None:
    """The view without the filters and the arrangement that it got from saved settings, or None if it got none."""
    try:
        names = saved_view_names(source_of(view))
    except SimcoreError:
        return None
    filled_in = [name for name in names if view.params.text(name) and name not in query]
    if not filled_in:
        return None
    return view.but(**dict.fromkeys(filled_in))
