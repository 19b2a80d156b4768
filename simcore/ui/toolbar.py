"""The Alike in control and the folded menus, which every page of results has."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import streamlit as st

from simcore.errors import SimcoreError
from simcore.options import COUNTING_OPTIONS, PRESETS, Options
from simcore.render.html import note, tag
from simcore.render.wording import LABELS, departures, filter_phrases, measure_labels
from simcore.results import notes
from simcore.ui import address
from simcore.ui.arrange import arrangement, heatmap_arrangement
from simcore.ui.components import notice, show
from simcore.ui.controls import bound, pick
from simcore.ui.counting_controls import features_control, style_options, word_lists
from simcore.ui.downloads import downloads
from simcore.ui.kinds import KINDS, kind_of
from simcore.ui.link_format import usual_preset
from simcore.ui.reuse.options import passage_options, suggest_template
from simcore.ui.sets import sets_remark
from simcore.ui.view import View
from simcore.words.early_modern import OLD_SPELLING_NOTE
from simcore.words.languages import languages
from simcore.words.rules import AS_WRITTEN, EARLY_MODERN


@contextmanager
def toolbar(view: View, *, is_heatmap: bool = False) -> Iterator[None]:
    """The block draws the page's own controls. Alike in follows them; its details are folded away.

    A change of any option keeps whatever `view` names, so a page gives the view with its open pair or document.
    """
    view = view.with_own_stop()
    address.pin(view)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="toolbar"):
        yield
        _alike_in(view, is_heatmap=is_heatmap)
        with st.container(horizontal=True, gap="xsmall", width="content", key="menus"):
            _menu("Options", _options, view)
            if is_heatmap:
                _menu("Arrange", heatmap_arrangement, view)
            else:
                _menu("Arrange", arrangement, view)
            _menu("Export", downloads, view)
    with st.container(key="remarks"):
        _remarks(view)


def _menu(label: str, fill: Callable[[View], None], view: View) -> None:
    popover = st.popover(label, key=f"popover-{label}", on_change=address.stay)
    if popover.open:
        with popover:
            fill(view)


def _alike_in(view: View, *, is_heatmap: bool) -> None:
    """The kind of likeness, and beside it the details that matter most."""
    options = view.request.options

    is_pair_unchosen = is_heatmap and "a" not in st.query_params and "b" not in st.query_params

    def new_kind(name: str) -> dict[str, Any]:
        kind = KINDS[name]
        preset = usual_preset(view.whole_corpus)
        if preset not in kind.presets:
            preset = kind.presets[0]
        changes = _new_preset(preset) | dict.fromkeys(COUNTING_OPTIONS)
        if options.measure not in kind.measures():
            changes["measure"] = None
        if name == "passages" and is_pair_unchosen:  # Most pairs share none, and that would read as if no pair did.
            changes |= {"a": None, "b": None}
        return changes

    labels = {name: kind.label for name, kind in KINDS.items()}
    choices: dict[str, Any] = {"options": list(labels), "format_func": labels.get, "required": True}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content", key="alike-in"):
        bound(st.segmented_control, "Alike in", "kind", kind_of(options), new_kind, **choices)
        if options.model or options.vectors:
            shares: dict[str, Any] = {"min_value": 0.0, "max_value": 1.0, "step": 0.05}
            bound(st.slider, "Meaning’s share", "mix", options.mix, width=140, **shares)
        else:
            settings = tag("p.note.settings", f"{options.preset} preset", tag("span", options.measure))
            st.html(str(tag("div.sc", settings)), width="content")


def _new_preset(preset: str) -> dict[str, Any]:
    """A new preset takes over every option that any preset sets, but for the measure, which goes with the kind."""
    changes: dict[str, Any] = {"preset": preset}
    for settings in PRESETS.values():
        changes |= dict.fromkeys(settings)
    del changes["measure"]
    return changes


def _options(view: View) -> None:
    """The Options menu: the details of the kind of likeness, as far as they apply."""
    options = view.request.options
    kind = KINDS[kind_of(options)]
    if options.model and options.mix == 1:
        notice("The sentence model reads whole texts. Lower meaning’s share to use the word options.")
        _spelling_option(options)
        return
    st.text(kind.question)
    with st.container(horizontal=True):
        if len(kind.presets) > 1:
            presets = {name: LABELS["preset"][name] for name in kind.presets}
            pick("Preset", "preset", options.preset, presets, _new_preset)

        labels = measure_labels()
        measures = {name: labels[name] for name in (*kind.measures(), options.measure)}
        if len(measures) > 1 and options.mix < 1:
            pick("Measure", "measure", options.measure, measures)
    if options.measure in KINDS["style"].measures():
        style_options(options)
    elif options.measure in KINDS["passages"].measures():
        passage_options(view)
    elif kind.has_word_options:
        _word_options(options)
    _spelling_option(options)


def _word_options(options: Options) -> None:
    left, right = st.columns(2)
    with left:
        pick("Words", "words", options.words, LABELS["words"])
        pick("Term frequency (tf)", "tf", options.tf, LABELS["tf"])
    with right:
        pick("Language", "language", options.language, languages())
        pick("Rarity (idf)", "idf", options.idf, LABELS["idf"], help="D documents, of which df have the word.")
    pick("A pair is compared on", "scope", options.scope, LABELS["scope"])
    if kind_of(options) == "words":
        features_control(options)
    bound(st.checkbox, "Leave out stop words (the, and, thou)", "stop_words", options.stop_words)
    word_lists(options)


def _spelling_option(options: Options) -> None:
    def new_spelling(is_ticked: bool) -> dict[str, str]:
        if is_ticked:
            return {"spelling": EARLY_MODERN}
        return {"spelling": AS_WRITTEN}

    if options.language == "en":
        label = "Count old spellings as modern ones (haue, vpon)"
        bound(st.checkbox, label, "spelling", options.spelling == EARLY_MODERN, new_spelling)


def _remarks(view: View) -> None:
    """What a reader should know, and the folded settings that are in force."""
    comparison = view.selection.comparison
    for text in view.selection.remember("cautions", [], lambda: notes.cautions(comparison)):
        notice(text)
    for text in notes.coverage_notes(comparison) + notes.crowd_notes(comparison):
        notice(text)
    _offer_language(view)
    _offer_modern_spelling(view)
    suggest_template(view)
    options = view.request.options
    has_share_slider = bool(options.model or options.vectors)  # It stands in the place of the measure's name.
    in_force = [*departures(options, is_measure_shown=not has_share_slider), *filter_phrases(view.request)]
    if in_force:
        with st.container(horizontal=True, vertical_alignment="center"):
            show("in-force", note(" · ".join(in_force)))
            if view.request.picked:
                st.button("Drop the lasso", on_click=address.follow, args=(None, {"pick": None}))
    if view.request.sets is not None:
        show("sets-in-force", sets_remark(view))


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
        st.button(label, on_click=address.go_to, args=(mended,))


def _offer_modern_spelling(view: View) -> None:
    if not view.selection.comparison.has_unmended_spelling:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        notice(OLD_SPELLING_NOTE)
        st.button("Count them as modern", on_click=address.go_to, args=(view.but(spelling=EARLY_MODERN),))
