"""The Options menu's controls for what is counted: n-grams, and the options of Style."""

import streamlit as st

from simcore.options import Options
from simcore.render.counting_words import culling_label, features_label, sample_label
from simcore.render.wording import LABELS
from simcore.ui.controls import bound, field, pick
from simcore.word_lists import typed_merges, typed_words
from simcore.words.languages import languages

_FEATURES = ("words", "words:2", "words:3", "chars:2", "chars:3", "chars:4", "chars:5")
_CULLINGS = (0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
_SAMPLES = (0, 500, 1_000, 2_000, 5_000, 10_000, 20_000, 50_000)
_ABOUT_CULLING = "Culling. A word that few texts use, such as a name, tells of their subject and not of their author."
_ABOUT_SAMPLES = "Longer texts give steadier rates, and so look more alike. Equal samples take that advantage away."
_ABOUT_PRONOUNS = "Pronouns follow the narrator and the characters more than the author."


def features_control(options: Options) -> None:
    """Single words or n-grams. A link may name a size that the list lacks."""
    labels = {features: features_label(features) for features in (*_FEATURES, options.features)}
    pick("Count", "features", options.features, labels)


def style_options(options: Options) -> None:
    """All that changes a Delta."""
    cullings = {float(culling): culling_label(culling) for culling in sorted({*_CULLINGS, options.culling})}
    sample = options.sample or 0
    samples = {size: sample_label(size) for size in sorted({*_SAMPLES, sample})}

    left, right = st.columns(2)
    with left:
        features_control(options)
        pick("Culling", "culling", options.culling, cullings, help=_ABOUT_CULLING)
        pick("Words", "words", options.words, LABELS["words"])
    with right:
        pick("Samples", "sample", sample, samples, lambda size: {"sample": size or None}, help=_ABOUT_SAMPLES)
        pick("Language", "language", options.language, languages())
        bound(st.checkbox, "Count pronouns", "pronouns", options.pronouns, help=_ABOUT_PRONOUNS)
        bound(st.checkbox, "Count punctuation", "punctuation", options.punctuation)
    if options.stop_words:  # They are most of a style, so this is offered only to undo what a link asks.
        bound(st.checkbox, "Leave out stop words (the, and, thou)", "stop_words", options.stop_words)
    word_lists(options)


def word_lists(options: Options) -> None:
    """The words to ignore, and those to merge."""
    with st.container(horizontal=True):
        field("Ignored words", "ignore", typed_words(options.ignore), placeholder="you, your")
        field("Merges", "merge", typed_merges(dict(options.merge)), placeholder="has=have, friendly=friend")
