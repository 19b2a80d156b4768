"""Jaccard against cosine, on two sentences."""

from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from simcore.render import charts, diagrams
from simcore.render.html import table, tag
from simcore.results.disagreement import under_measure
from simcore.ui.components import chart, show
from simcore.ui.lessons import LONGEST_TEXT, analyzed, by_word, editable, formula, step
from simcore.word_lists import parse_merges

SENTENCES = {"A": "AI is our friend and it has been friendly.", "B": "AI and humans have always been friendly."}
MOST_REPEATS = 50


def lesson() -> None:
    step("Jaccard or cosine?", "Two ways to compare the same words. Edit the texts, and every number follows.")
    texts = editable(SENTENCES, 80)
    left, right = st.columns(2, vertical_alignment="bottom")
    merges = left.text_input(
        "Merges", "friendly=friend, has=have", LONGEST_TEXT, "lesson-merges", persist_state="session"
    )
    options: dict[str, Any] = {
        "merge": parse_merges(merges),
        "words": "lemma" if right.checkbox("Use lemmas too") else "exact",
    }
    counts = by_word(analyzed(texts, **options), "count")
    first, second = (set(counts.columns[counts.loc[name] > 0]) for name in "AB")
    cosine, jaccard = _scores(texts, options)
    step(
        "1. Jaccard counts the overlap",
        "Treat each text as a set: a word is in it, or not. Divide the words in both by the words in either.",
        diagrams.overlap(sorted(first - second), sorted(first & second), sorted(second - first)),
        formula(f"Jaccard = {len(first & second)} ÷ {len(first | second)} = {jaccard:.3f}"),
    )
    squares = (counts**2).sum(axis=1)
    step(
        "2. Cosine keeps the counts",
        "Divide each text’s counts by the length of its vector, so that both have length 1. Multiply the two "
        "bars of each word and add. On raw counts, simcore calls this count-cosine.",
        formula(f"cosine = {counts.prod().sum()} ÷ (√{squares['A']} × √{squares['B']}) = {cosine:.3f}"),
    )
    chart("vectors", charts.vector_bars(counts.div(np.sqrt(squares), axis=0)), "The two normalised vectors")

    ways: dict[str, dict] = {
        "Exact words": {},
        "With lemmas": {"words": "lemma"},
        "With the merges": {"merge": options["merge"]},
    }
    rows = ((name, *(f"{score:.3f}" for score in _scores(texts, way))) for name, way in ways.items())
    step(
        "3. What counts as one word",
        "Neither measure knows that “has” is “have”. Lemmas join the forms of a word; merges join any that you name.",
        tag("div.narrow", table("The effect of merges and lemmas", ["Words", "Cosine", "Jaccard"], rows)),
    )
    _repeat(texts, options, counts.loc["A"][counts.loc["A"] > 0])
    step(
        "5. Which to choose",
        "Choose Jaccard when repetition means nothing: finding copies, or comparing lists of tags. "
        "Choose cosine when it does: a text that says “sea” forty times is about the sea.",
        "Counts alone (tf) are enough when common words matter too, as in questions of style, or when there are "
        "too few texts to tell which words are rare. To find what sets texts apart in a collection, add idf. "
        "To match “doctor” with “physician”, no count will do: use the meaning preset.",
    )


def _scores(texts: dict[str, str], options: dict[str, Any]) -> tuple[float, float]:
    why = analyzed(texts, measure="count-cosine", **options).explain("A", "B")
    return why.score, under_measure(why, "jaccard").score


def _repeat(texts: dict[str, str], options: dict[str, Any], counts: pd.Series) -> None:
    step("4. Say it again", "Repeat one word of the first text. Its set of words stays the same, but its vector turns.")
    words = counts.index.tolist()
    left, right = st.columns([1, 2], gap="medium")
    word = left.selectbox("Word to repeat", words, words.index("friend" if "friend" in words else counts.idxmax()))
    least = int(counts[word])
    every = range(least, max(MOST_REPEATS, least + 1) + 1)
    times = right.slider("Times in the first text", least, every[-1], least)

    # Counts need no idf, so one corpus can hold the first text at every number of repeats.
    versions = {"B": texts["B"]} | {str(n): texts["A"] + f" {word}" * (n - least) for n in every}
    measures = {"Cosine": "count-cosine", "Jaccard": "jaccard"}
    scores = pd.DataFrame(
        {name: analyzed(versions, measure=m, **options).matrix()["B"][1:] for name, m in measures.items()}
    )
    scores.index = pd.Index(every)
    line = f"“{word}” {times} times: cosine = {scores.Cosine[times]:.3f}, Jaccard = {scores.Jaccard[times]:.3f}"
    show("repeated", formula(line))
    chart("repetition", charts.repetition(scores, times), "Both measures as the word is repeated")
