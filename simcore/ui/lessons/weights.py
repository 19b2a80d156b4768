"""From counts to cosine, on three quatrains."""

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.corpus import sonnets
from simcore.phrases import counted
from simcore.render.html import join, tag
from simcore.results.examples.weights import Angle, WeightsExample
from simcore.ui.components import show
from simcore.ui.lessons.edits import editable_texts
from simcore.ui.lessons.layout import formula, isolated, lesson_table, step, word_list

SONNET_OF_TEXT = {"A": 1, "B": 18, "C": 127}
FOLLOWED = ("beauty", "the", "summer")
CHAIN = {"A": "red roses", "B": "red wine", "C": "white wine"}
MOST_FOLLOWED = 8
MOST_PRODUCTS = 6
USUAL_TOP_N = 10


def lesson() -> None:
    """Draw the lesson."""
    step(
        "How TF-IDF works",
        "The texts start as the first quatrains of Shakespeare’s sonnets 1, 18 and 127. "
        "Edit them, and every number follows.",
    )
    texts = editable_texts("weights", _quatrains(), height=150)
    if texts is None:
        return
    example = WeightsExample(texts)
    _weights(example, _followed_words(example.words))
    _vectors(example)
    _cosine(example)
    _top_n(example)
    _symmetry(example)


def _quatrains() -> dict[str, str]:
    poems = sonnets().texts
    quatrains = {}
    for name, number in SONNET_OF_TEXT.items():
        lines = poems[number - 1].split("\n")
        quatrains[name] = "\n".join(lines[:4])
    return quatrains


def _followed_words(words: list[str]) -> list[str]:
    """The reader's choice outlasts an edit, as far as the texts still have those words."""
    usual = [word for word in FOLLOWED if word in words] or words[: len(FOLLOWED)]

    def record() -> None:
        st.session_state["lesson-chosen-words"] = st.session_state["lesson-followed"]

    chosen = st.session_state.get("lesson-chosen-words", usual)
    shown = [word for word in chosen if word in words]
    if chosen and not shown:
        shown = usual
    st.session_state["lesson-followed"] = shown
    st.multiselect(
        "Words to follow",
        words,
        key="lesson-followed",
        on_change=record,
        max_selections=MOST_FOLLOWED,
        select_all=False,
    )
    return shown or usual


def _weights(example: WeightsExample, followed: list[str]) -> None:
    one = example.follow(followed[0])
    word = isolated(one.word)
    logarithm = f"ln({len(example.names)} ÷ {one.df})"
    counts = example.counts[followed].assign(**{"all words": example.lengths})
    step(
        "1. Count the words",
        "Order, case and punctuation are forgotten. Only the counts remain.",
        _by_text("Counts", counts),
    )
    step(
        "2. Allow for length: tf",
        "A long text has more of every word, so divide by its length. This is the term frequency.",
        formula("tf(", word, f", {one.text}) = {one.uses} ÷ {one.length} = {one.tf:.4f}"),
        _by_text("Term frequencies", example.tf[followed]),
    )
    step(
        "3. Favour rare words: df and idf",
        "The document frequency is how many texts have a word. A word that all of them have cannot tell them "
        "apart, and its inverse document frequency is ln 1 = 0.",
        formula("idf(", word, f") = {logarithm} = {one.idf:.4f}"),
        lesson_table("Rarity", ["Word", "df", "idf"], example.rarity.loc[followed].itertuples()),
    )
    step(
        "4. Multiply: tf-idf",
        "A word weighs most where it is frequent in one text and rare in the others.",
        formula("tf-idf(", word, f", {one.text}) = {one.uses}/{one.length} × {logarithm} = {one.weight:.4f}"),
        _by_text("Weights", example.weights[followed]),
    )


def _vectors(example: WeightsExample) -> None:
    size = len(example.words)
    step(
        "5. Each text is a vector",
        f"Together the texts have {counted(size, 'distinct word')}. List the weights in one order, and a text becomes "
        f"an arrow with {counted(size, 'coordinate')}. A word that a text lacks weighs 0 there.",
        _by_text("Vectors", example.weights),
    )


def _cosine(example: WeightsExample) -> None:
    angle = example.closest_angle()
    choice = f"No pair scores higher than {angle.a} and {angle.b}, so take those."
    if angle.cosine == 0:
        choice = f"Every pair scores 0. Take {angle.a} and {angle.b}."
    step(
        "6. Measure the angle: cosine",
        f"{choice} Multiply their weights word by word and add, so only shared words count. "
        "Then divide by the arrows’ lengths. The same direction gives 1; nothing in common gives 0.",
        _dot_formula(angle),
        _cosine_formula(angle),
        _about_weightless(example),
    )


def _dot_formula(angle: Angle) -> Markup:
    summands: list[str] = []
    for term, weight_a, weight_b in angle.products[:MOST_PRODUCTS].itertuples(index=False):
        summands.append(join([f"{weight_a:.4f} × {weight_b:.4f} (", isolated(term), ")"]))
    if len(angle.products) > MOST_PRODUCTS:
        summands.append("…")
    if not summands:
        return formula(f"{angle.a} · {angle.b} = 0")
    return formula(f"{angle.a} · {angle.b} = ", join(summands, " + "), f" = {angle.dot:.6f}")


def _cosine_formula(angle: Angle) -> Markup:
    name = f"cosine({angle.a}, {angle.b})"
    ratio = f"{angle.dot:.6f} ÷ ({angle.length_a:.4f} × {angle.length_b:.4f})"
    if angle.length_a == 0 or angle.length_b == 0:
        return formula(f"{name} = {ratio}, which has no value")
    return formula(f"{name} = {ratio} = {angle.cosine:.4f}")


def _about_weightless(example: WeightsExample) -> str | None:
    if not example.weightless:
        return None
    return (
        f"Every word of {_texts_named(example.weightless)} is in all three texts, so it weighs 0. An arrow of length 0 "
        "has no direction, and so no angle. Such a text is given 0 against every other, even an identical one. "
        "To see a score, give it a word that one of the others lacks."
    )


def _texts_named(names: list[str]) -> str:
    """Such as "text A", or "texts A, B and C"."""
    *others, last = names
    if not others:
        return f"text {last}"
    return f"texts {', '.join(others)} and {last}"


def _top_n(example: WeightsExample) -> None:
    step("7. Keep only the top N", "Compare a pair on just the words that are among either text’s N heaviest.")
    highest = max(example.most_words, 2)  # A slider needs two values.
    top_n = st.slider("Top N words", 1, highest, min(USUAL_TOP_N, highest))

    lists = []
    for name in example.names:
        lists.append(tag("p", tag("b", f"{name}: "), word_list(example.top_words(name, top_n))))
    on_all_words = example.pair_scores()
    rows = []
    for (a, b), score in example.pair_scores(top_n).items():
        rows.append((f"{a} and {b}", score, on_all_words[a, b]))
    show("top-n", *lists, lesson_table("Scores", ["Pair", f"Top {top_n}", "All words"], rows))


def _symmetry(example: WeightsExample) -> None:
    about_diagonal = None
    if example.weightless:
        about_diagonal = (
            f"The arrow of {_texts_named(example.weightless)} has length 0, so its scores are not measured. "
            "By convention it gets 1 against itself and 0 against any other text, even an identical one."
        )
    chain = WeightsExample(CHAIN).pair_scores()
    equations = [f"cosine({a}, {b}) = {chain[a, b]:.4f}" for a, b in (("A", "B"), ("B", "C"), ("A", "C"))]
    step(
        "8. Symmetric, but not transitive",
        "A is exactly as like B as B is like A, so the table mirrors itself across its diagonal.",
        _by_text("All scores", example.matrix()),
        about_diagonal,
        "But A can be like B, and B like C, while A is nothing like C, because each pair may share other words. "
        f"Take “{CHAIN['A']}”, “{CHAIN['B']}” and “{CHAIN['C']}”:",
        formula(",  ".join(equations)),
    )


def _by_text(caption: str, values: pd.DataFrame) -> Markup:
    return lesson_table(caption, ["Text", *values.columns], values.itertuples())
