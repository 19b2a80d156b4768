"""How Delta works, on the disputed Federalist papers."""

import pandas as pd
import streamlit as st

from simcore.projects.federalist import federalist
from simcore.render.html import link, tag
from simcore.results.examples.delta import DeltaExample
from simcore.ui.cache import remember
from simcore.ui.components import show
from simcore.ui.lessons.edits import field
from simcore.ui.lessons.layout import formula, lesson_table, step
from simcore.ui.params import Params

KNOWN_PAPERS = {"Hamilton": "23", "Madison": "39"}
DISPUTED_PAPER = "51"
FEW_WORDS = 6
WORD_COUNTS = (6, 20, 50, 100, 200, 500, 1000)
USUAL_WORD_COUNT = 100


def lesson() -> None:
    """Draw the lesson."""
    example = remember("delta lesson", lambda: DeltaExample(federalist(), "author", list(KNOWN_PAPERS)))
    step(
        "How Delta works",
        "Hamilton and Madison both claimed twelve of the 85 Federalist papers. The subject cannot tell who wrote "
        "them, for the two wrote on the same one. Small words can: nobody chooses how often to say “to” or “of”.",
    )
    paper = field(st.selectbox, "Disputed paper", "delta-paper", DISPUTED_PAPER, options=example.disputed, width=200)
    papers = {f"{author}’s {known}": known for author, known in KNOWN_PAPERS.items()}
    papers[f"Paper {paper}"] = paper
    habits = {name: example.habits(document, FEW_WORDS) for name, document in papers.items()}

    _rates(habits)
    _z_scores(habits)
    _comparing(example, paper, habits)
    _more_words(example)
    to_the_papers = link("Open the Federalist.", Params({}).link("", corpus="federalist"))
    step(
        "5. What it cannot do",
        "Rates settle only in long texts: a sonnet’s 114 words cannot show an author. The mean needs company too: "
        "with two texts, every z-score is ±0.71, whoever wrote them.",
        tag("p", "And some text is always nearest, even if the true author is not in the corpus. ", to_the_papers),
    )


def _rates(habits: dict[str, pd.DataFrame]) -> None:
    corpus = next(iter(habits.values()))
    rows = []
    for word in corpus.index:
        rates = [*(table.rate[word] for table in habits.values()), corpus.rate_corpus[word], corpus.deviation[word]]
        rows.append((word, *(f"{rate:.1f}" for rate in rates)))
    step(
        "1. Count the commonest words",
        "Here are the uses in 1,000 words, for one paper by each man and for the disputed one. The standard deviation "
        "says how far the 85 papers usually stray from their mean.",
        lesson_table("Rates in 1,000 words", ["Word", *habits, "Mean of all", "Deviation"], rows),
    )


def _z_scores(habits: dict[str, pd.DataFrame]) -> None:
    name, disputed = list(habits.items())[-1]
    first = disputed.iloc[0]
    rows = [(word, *(f"{table.weight[word]:+.2f}" for table in habits.values())) for word in disputed.index]
    arithmetic = f"({first.rate:.2f} − {first.rate_corpus:.2f}) ÷ {first.deviation:.2f} = {first.weight:.2f}"
    step(
        "2. Turn each rate into a z-score",
        "Subtract the mean, and divide by the deviation. Above 0 the paper favours the word, and below 0 it shuns it. "
        "Every word then has an equal say, however common it is.",
        formula(f"z of “{first.name}” in {name.lower()} = {arithmetic}"),
        lesson_table("Z-scores", ["Word", *habits], rows),
    )


def _comparing(example: DeltaExample, paper: str, habits: dict[str, pd.DataFrame]) -> None:
    *known, disputed = habits.values()
    sums = []
    rows = []
    for (author, known_paper), its_habits in zip(KNOWN_PAPERS.items(), known, strict=True):
        deltas = example.deltas(paper, known_paper, FEW_WORDS)
        gaps = " + ".join(f"{gap:.2f}" for gap in (disputed.weight - its_habits.weight).abs())
        sums.append(formula(f"Burrows’s Delta to {author} = ({gaps}) ÷ {FEW_WORDS} = {deltas.burrows:.2f}"))
        rows.append((author, f"{deltas.burrows:.2f}", f"{deltas.cosine:.2f}"))
    step(
        "3. Compare the z-scores",
        "Burrows’s Delta is the mean gap between two papers’ z-scores. It is a distance, so smaller is closer.",
        *sums,
        "Cosine Delta asks instead whether they lean the same way, however far. It is the cosine of the two columns: "
        "1 for the same leanings, and −1 for opposite ones.",
        lesson_table("Both Deltas", [f"Paper {paper} against", "Burrows’s Delta", "Cosine Delta"], rows),
    )


def _more_words(example: DeltaExample) -> None:
    step(
        "4. Use more words, and more papers",
        "Six words and one paper a man are too little to go on. Find each disputed paper’s nearest among all of "
        "theirs, by Cosine Delta. Trust an answer that holds as the number of words changes.",
    )
    top_n = field(st.select_slider, "Most frequent words", "delta-words", USUAL_WORD_COUNT, options=WORD_COUNTS)
    nearest = example.nearest_known(top_n)
    tally = ", ".join(f"{(nearest.author == author).sum()} nearest to {author}" for author in KNOWN_PAPERS)
    head = ["Disputed paper", "Nearest paper", "Its author", "Cosine Delta"]
    rows = nearest.itertuples(index=False)
    show("nearest-known", formula(f"On {top_n:,} words: {tally}"), lesson_table("The nearest papers", head, rows))
