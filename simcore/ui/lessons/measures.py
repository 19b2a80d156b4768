"""Jaccard against cosine, on two sentences."""

import streamlit as st

from simcore.errors import SimcoreError
from simcore.phrases import counted
from simcore.render import charts, diagrams
from simcore.results.examples.measures import MeasuresExample
from simcore.ui.components import notice, show
from simcore.ui.figures import chart
from simcore.ui.lessons.edits import LONGEST_TEXT, editable_texts, field, restore_button
from simcore.ui.lessons.layout import formula, isolated, lesson_table, step
from simcore.word_lists import parse_merges

SENTENCES = {"A": "AI is our friend and it has been friendly.", "B": "AI and humans have always been friendly."}
MERGES = "friendly=friend, has=have"
REPEATED = "friend"
MOST_REPEATS = 50
FEWEST_MORE_REPEATS = 10


def lesson() -> None:
    """Draw the lesson."""
    step("Jaccard or cosine?", "Two ways to compare the same words. Edit the texts, and every number follows.")
    texts = editable_texts("measures", SENTENCES, height=80)
    left, right = st.columns(2, vertical_alignment="bottom")
    typed_merges = field(left.text_input, "Merges", "measures-merges", MERGES, max_chars=LONGEST_TEXT)
    has_lemmas = field(right.checkbox, "Use lemmas too", "measures-lemmas", False)
    if texts is None:
        return
    try:
        merges = parse_merges(typed_merges)
        example = MeasuresExample(texts, merges, has_lemmas)
    except SimcoreError as error:
        notice(str(error), is_error=True)
        restore_button("Put the example’s merges back", ["measures-merges"])
        return

    _jaccard(example)
    _cosine(example)
    _what_is_one_word(texts, merges)
    _repetition(example)
    step(
        "5. Which to choose",
        "Choose Jaccard when repetition means nothing: finding copies, or comparing lists of tags. "
        "Choose cosine when it does: a text that says “sea” forty times is about the sea.",
        "Counts alone (tf) are enough when common words matter too, as in questions of style, or when there are "
        "too few texts to tell which words are rare. To find what sets texts apart in a collection, add idf. "
        "To match “doctor” with “physician”, no count will do: compare by meaning.",
    )


def _jaccard(example: MeasuresExample) -> None:
    overlap = example.overlap
    in_either = len(example.counts.columns)
    step(
        "1. Jaccard counts the overlap",
        "Treat each text as a set: a word is in it, or not. Divide the words in both by the words in either.",
        diagrams.overlap(*overlap),
        formula(f"Jaccard = {len(overlap.both)} ÷ {in_either} = {example.scores.jaccard:.3f}"),
    )


def _cosine(example: MeasuresExample) -> None:
    first, second = example.squared_lengths
    step(
        "2. Cosine keeps the counts",
        "Divide each text’s counts by the length of its vector, so that both have length 1. Multiply the two "
        "bars of each word and add. On raw counts, simcore calls this count-cosine.",
        formula(f"cosine = {example.dot} ÷ (√{first} × √{second}) = {example.scores.cosine:.3f}"),
    )
    chart("vectors", charts.vector_bars(example.unit_vectors), "The two normalised vectors")


def _what_is_one_word(texts: dict[str, str], merges: dict[str, str]) -> None:
    ways = {
        "Exact words": MeasuresExample(texts, {}, has_lemmas=False),
        "With lemmas": MeasuresExample(texts, {}, has_lemmas=True),
        "With the merges": MeasuresExample(texts, merges, has_lemmas=False),
    }
    rows = []
    for name, example in ways.items():
        cosine, jaccard = example.scores
        rows.append((name, f"{cosine:.3f}", f"{jaccard:.3f}"))
    step(
        "3. What counts as one word",
        "Neither measure knows that “has” is “have”. Lemmas join the forms of an English word; "
        "merges join any words that you name.",
        lesson_table("The effect of merges and lemmas", ["Words", "Cosine", "Jaccard"], rows),
    )


def _repetition(example: MeasuresExample) -> None:
    counts = example.counts_of_first
    words = counts.index.tolist()
    effect = "Its set of words stays the same, but its vector turns."
    if len(words) == 1:
        effect = "It has no other word, so its vector grows without turning, and neither score moves."
    step("4. Say it again", f"Repeat one word of the first text. {effect}")

    usual = REPEATED
    if usual not in words:
        usual = str(counts.idxmax())
    left, right = st.columns([1, 2], gap="medium")
    word = left.selectbox("Word to repeat", words, words.index(usual))
    fewest = int(counts[word])
    most = max(MOST_REPEATS, fewest + FEWEST_MORE_REPEATS)
    times = right.slider("Times in the first text", fewest, most, fewest)

    scores = example.with_repeats(word, range(fewest, most + 1))
    result = f"cosine = {scores.Cosine[times]:.3f}, Jaccard = {scores.Jaccard[times]:.3f}"
    show("repeated", formula("“", isolated(word), f"” {counted(times, 'time')}: {result}"))
    chart("repetition", charts.repetition(scores, times), "Both measures as the word is repeated")
