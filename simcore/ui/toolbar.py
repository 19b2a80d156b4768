"""The preset, the measure and the folded menus, which every page of results has."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from simcore.errors import SimcoreError
from simcore.measures import measure_class
from simcore.options import PRESETS
from simcore.render.html import note
from simcore.render.wording import LABELS, departures, filter_phrases, measure_labels
from simcore.results import notes
from simcore.ui.arrange import arrangement, heatmap_arrangement
from simcore.ui.components import notice, show
from simcore.ui.controls import bound, field, pick
from simcore.ui.downloads import downloads
from simcore.ui.view import View
from simcore.word_lists import typed_merges, typed_words
from simcore.words.languages import languages


@contextmanager
def toolbar(view: View, *, is_heatmap: bool = False) -> Iterator[None]:
    """The block draws the page's own controls. The preset and measure follow them; rarer options are folded away."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="toolbar"):
        yield
        _main_options(view, is_heatmap)
        _menu("Options", _word_options, view)
        if is_heatmap:
            _menu("Arrange", heatmap_arrangement, view)
        else:
            _menu("Arrange", arrangement, view)
        _menu("Export", downloads, view)
    with st.container(key="remarks"):
        _remarks(view)


def _menu(label: str, fill: Callable[[View], None], view: View) -> None:
    popover = st.popover(label, key=f"popover-{label}", on_change="rerun")
    if popover.open:
        with popover:
            fill(view)


def _main_options(view: View, hides_labels: bool) -> None:
    options = view.request.options
    visibility = "visible"
    if hides_labels:
        visibility = "collapsed"
    pick("Preset", "preset", options.preset, LABELS["preset"], _new_preset, width=225, label_visibility=visibility)

    def new_measure(name: str) -> dict[str, Any]:
        if measure_class(name).scale == measure_class(options.measure).scale:
            return {"measure": name}
        return {"measure": name, "min": None}  # A threshold means nothing on another scale.

    settings: dict[str, Any] = {"width": 205, "label_visibility": visibility}
    if options.mix == 1:
        settings |= {"disabled": True, "help": "The score is all meaning, so no word measure applies."}
    pick("Measure", "measure", options.measure, measure_labels(), new_measure, **settings)

    if options.model or options.vectors:
        bound(st.slider, "Meaning’s share", "mix", options.mix, min_value=0.0, max_value=1.0, step=0.05, width=125)


def _new_preset(preset: str) -> dict[str, Any]:
    """A new preset takes over every option that any preset sets."""
    changes: dict[str, Any] = {"preset": preset}
    for settings in PRESETS.values():
        changes |= dict.fromkeys(settings)
    return changes


def _word_options(view: View) -> None:
    options = view.request.options
    if options.model and options.mix == 1:
        notice("The sentence model reads whole texts. Lower meaning’s share to use the word options.")
        return
    left, right = st.columns(2)
    with left:
        pick("Words", "words", options.words, LABELS["words"])
        pick("Term frequency (tf)", "tf", options.tf, LABELS["tf"])
    with right:
        pick("Language", "language", options.language, languages())
        pick("Rarity (idf)", "idf", options.idf, LABELS["idf"], help="D documents, of which df have the word.")
    pick("A pair is compared on", "scope", options.scope, LABELS["scope"])
    bound(st.checkbox, "Leave out stop words (the, and, thou)", "stop_words", options.stop_words)
    field("Ignored words", "ignore", typed_words(options.ignore), placeholder="you, your")
    field("Merges", "merge", typed_merges(dict(options.merge)), placeholder="has=have, friendly=friend")


def _remarks(view: View) -> None:
    """What a reader should know, and the folded settings that are in force."""
    comparison = view.selection.comparison
    for text in view.selection.remember("blank notes", [], lambda: notes.blank_notes(comparison)):
        notice(text)
    for text in notes.coverage_notes(comparison):
        notice(text)
    _offer_language(view)
    in_force = [*departures(view.request.options), *filter_phrases(view.request)]
    if in_force:
        show("in-force", note(" · ".join(in_force)))


def _offer_language(view: View) -> None:
    """Where the stems or stop words are those of another language than the texts', say so, with a way to mend it."""
    comparison = view.selection.comparison
    code = comparison.likelier_language
    if code is None:
        return
    label = f"Use {languages()[code]}"
    mended = view.but(language=code)
    try:
        mended.check()
    except SimcoreError:  # That language has no stems, or no lemmas.
        label += ", with exact words"
        mended = mended.but(words="exact")
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(notes.language_mismatch(comparison))
        st.button(label, on_click=st.query_params.from_dict, args=(dict(mended.params.texts),))
