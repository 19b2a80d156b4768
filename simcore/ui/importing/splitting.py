"""The controls that say how files are cut into documents."""

import streamlit as st

from simcore.loading.preview import Preview
from simcore.ui.importing.picks import Picks, pick_from

_WAYS = {
    "auto": "A lone file at its headings",
    "none": "Do not split",
    "headings": "At headings",
    "paragraphs": "Into paragraphs",
    "words": "Every so many words",
    "marker": "At a marker",
}


def split_control() -> str:
    """Show the ways to split, and return the chosen one as `load` takes it."""
    with st.container(horizontal=True):
        way = st.selectbox("Split", list(_WAYS), format_func=_WAYS.__getitem__)
        if way == "words":
            return f"words:{st.number_input('Words in each', 1, 1_000_000, 500)}"
        if way == "marker":
            # While the field is being retyped, there is nothing to cut at.
            marker = st.text_input("Marker", "***", 200)
            return f"marker:{marker}" if marker else "none"
    return way


def level_control(found: Preview, picks: Picks) -> None:
    """Offer a lone book's levels of headings, such as 3 books or 45 chapters."""
    options = {level.depth: str(level) for level in found.levels}
    default = next((level.depth for level in found.levels if level.is_default), 0)
    if not default:
        options = {0: "The whole file", **options}
    if len(options) < 2:
        return

    def keep(depth: int) -> None:
        picks.keep("level", [found.lone_file], None if depth == default else depth)

    shown = picks.get("level", found.lone_file)
    if shown not in options:
        shown = default
    pick_from(st.radio, "Level of headings", options, shown, keep, horizontal=True)
