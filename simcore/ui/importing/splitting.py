"""The controls that say how files are cut into documents."""

import streamlit as st

from simcore.loading.outline.splitting import Split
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
_FIRST_VALUES = {"words": "words:500", "marker": "marker:***"}
_MOST_WORDS = 999_999_999


def split_control(picks: Picks) -> None:
    """Show the ways to split. The chosen one is kept in `picks.split`, as `load` takes it."""

    def keep(split: str) -> None:
        picks.split = split
        picks.is_split_picked = True

    def keep_number() -> None:
        keep(f"words:{st.session_state['import-words']}")

    def keep_marker() -> None:
        if st.session_state["import-marker"]:
            keep(f"marker:{st.session_state['import-marker']}")

    chosen = Split.parse(picks.split)
    with st.container(horizontal=True):
        pick_from(st.selectbox, "Split", _WAYS, chosen.way, lambda way: keep(_FIRST_VALUES.get(way, way)))
        if chosen.way == "words":
            st.session_state["import-words"] = chosen.words
            st.number_input("Words in each", 1, _MOST_WORDS, key="import-words", on_change=keep_number)
        if chosen.way == "marker":
            st.session_state["import-marker"] = chosen.marker
            st.text_input("Marker", max_chars=200, key="import-marker", on_change=keep_marker)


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
