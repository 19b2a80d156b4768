"""The number of clusters and the user's own names for them, as a link holds them."""

import json
from typing import Any

import streamlit as st

from simcore.errors import SimcoreError
from simcore.results.clustering.number import most_clusters
from simcore.selection import Selection
from simcore.ui import controls
from simcore.ui.view import View


def asked_number(view: View, selection: Selection) -> int | None:
    """The link's k, as far as the selection's documents allow. None leaves the number to be found."""
    k = view.params.whole_number("k", None)
    if k is None:
        return None
    return int(min(k, most_clusters(len(selection.corpus))))


def number_field(view: View, selection: Selection) -> None:
    """The field for k."""
    limits: dict[str, Any] = {"min_value": 1, "max_value": most_clusters(len(selection.corpus)), "step": 1}
    k = asked_number(view, selection)
    settings: dict[str, Any] = {"value": None, "placeholder": "as many as fit", "width": 190}

    def field(label: str, **keywords: Any) -> None:
        st.number_input(label, **keywords, **limits, **settings)

    controls.bound(field, "Number of clusters", "k", k)


def linked_names(view: View) -> dict[str, str]:
    """{a cluster's own name: the user's}. Numbers would pass a name to another cluster whenever a setting changed."""
    try:
        names = json.loads(view.params.text("names") or "{}")
    except (ValueError, RecursionError):
        names = None
    if not isinstance(names, dict) or not all(isinstance(name, str) for name in names.values()):
        raise SimcoreError("In the link, names is damaged, or was cut short.")
    return names


def names_parameter(names: dict[str, str]) -> str | None:
    """The inverse of `linked_names`."""
    if not names:
        return None
    return json.dumps(names, ensure_ascii=False, separators=(",", ":"))


def linked_keywords(view: View, selection: Selection) -> dict[str, Any]:
    """k and names, as the library's calls take them for this selection. Those that the link lacks are left out."""
    keywords: dict[str, Any] = {}
    k = asked_number(view, selection)
    if k is not None:
        keywords["k"] = k
    linked = linked_names(view)
    if linked:
        own_names = enumerate(selection.clusters(k).names, start=1)
        keywords["names"] = {number: linked[name] for number, name in own_names if name in linked}
    return {name: value for name, value in keywords.items() if value}
