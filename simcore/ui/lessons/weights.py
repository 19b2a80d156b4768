"""From counts to cosine, on three quatrains."""

from itertools import combinations

import numpy as np
import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.analysis import Analysis
from simcore.corpus import sonnets
from simcore.render.html import join, table, tag
from simcore.ui.components import show
from simcore.ui.lessons import analyzed, by_word, editable, formula, step

FOLLOWED = ("beauty", "the", "summer")
CHAIN = {"A": "red roses", "B": "red wine", "C": "white wine"}


def lesson() -> None:
    about = "Each text is the first quatrain of a Shakespeare poem: 1, 18 and 127. Edit them, and every number follows."
    step("How TF-IDF works", about)
    poems = sonnets().texts
    quatrains = {name: "\n".join(poems[n - 1].split("\n")[:4]) for name, n in zip("ABC", (1, 18, 127), strict=True)}
    analysis = analyzed(editable(quatrains, 150), "article")
    words = sorted(set(analysis.terms().term))
    usual = [word for word in FOLLOWED if word in words] or words[:3]
    followed = st.multiselect("Words to follow", words, usual, max_selections=8, select_all=False) or usual
    _weights(analysis, followed)
    _cosine(analysis)
    _top_n(analysis)
    _symmetry(analysis)


def _weights(analysis: Analysis, followed: list[str]) -> None:
    counts, tf, weights = (by_word(analysis, column)[followed] for column in ("count", "tf", "weight"))
    rarity = analysis.terms().groupby("term")[["df", "idf"]].first().loc[followed]
    word = followed[0]
    text = str(counts[word].idxmax())
    lengths = by_word(analysis, "count").sum(axis=1).to_dict()
    count, df, idf = counts[word][text], rarity.df[word], rarity.idf[word]
    step(
        "1. Count the words",
        "Order, case and punctuation are forgotten. Only the counts remain.",
        _grid("Counts", counts.assign(**{"all words": lengths.values()})),
    )
    step(
        "2. Allow for length: tf",
        "A long text has more of every word, so divide by its length. This is the term frequency.",
        formula(f"tf({word}, {text}) = {count} ÷ {lengths[text]} = {tf[word][text]:.4f}"),
        _grid("Term frequencies", tf),
    )
    step(
        "3. Favour rare words: df and idf",
        "The document frequency is how many texts have a word. A word that all of them have cannot tell them "
        "apart, and its inverse document frequency is ln 1 = 0.",
        formula(f"idf({word}) = ln(3 ÷ {df}) = {idf:.4f}"),
        tag("div.narrow", table("Rarity", ["Word", "df", "idf"], rarity.itertuples())),
    )
    step(
        "4. Multiply: tf-idf",
        "A word weighs most where it is frequent in one text and rare in the others.",
        formula(f"tf-idf({word}, {text}) = {count}/{lengths[text]} × ln(3 ÷ {df}) = {weights[word][text]:.4f}"),
        _grid("Weights", weights),
    )


def _cosine(analysis: Analysis) -> None:
    vectors = by_word(analysis, "weight")
    step(
        "5. Each text is a vector",
        f"List the weights of all {vectors.shape[1]} words in one order, and a text becomes an arrow with "
        f"{vectors.shape[1]} coordinates. Most are 0.",
        _grid("Vectors", vectors),
    )
    a, b, score = next(analysis.pairs().itertuples(index=False))
    words = analysis.explain(a, b).words
    shared = words[words.contribution > 0].sort_values("contribution", ascending=False)
    products = [f"{row.weight_a:.4f} × {row.weight_b:.4f} ({row.term})" for row in shared[:6].itertuples()]
    dot, lengths = (words.weight_a @ words.weight_b, [np.linalg.norm(words[side]) for side in ("weight_a", "weight_b")])
    ratio = f"{dot:.6f} ÷ ({lengths[0]:.4f} × {lengths[1]:.4f}) = " if all(lengths) else ""
    step(
        "6. Measure the angle: cosine",
        f"Take the closest pair, {a} and {b}. Multiply their weights word by word and add, so only shared words "
        "count. Then divide by the arrows’ lengths. The same direction gives 1; nothing in common gives 0.",
        formula(f"{a} · {b} = {' + '.join(products) or '0'}{' + …' * (len(shared) > 6)} = {dot:.6f}"),
        formula(f"cosine({a}, {b}) = {ratio}{score:.4f}"),
        *analysis.notes,
    )


def _top_n(analysis: Analysis) -> None:
    step("7. Keep only the top N", "Compare a pair on just the words that are among either text’s N heaviest.")
    longest = max(int(analysis.terms().document.value_counts().max()), 2)
    top_n = st.slider("Top N words", 1, longest, min(10, longest))
    tops = (tag("p", tag("b", f"{name}: "), ", ".join(analysis.terms(name).term[:top_n])) for name in "ABC")
    scores = analysis.matrix(top_n), analysis.matrix()
    rows = ((f"{a} and {b}", *(float(each[a][b]) for each in scores)) for a, b in combinations("ABC", 2))
    show("top-n", *tops, tag("div.narrow", table("Scores", ["Pair", f"Top {top_n}", "All words"], rows)))


def _symmetry(analysis: Analysis) -> None:
    chain = analyzed(CHAIN, "article").matrix()
    step(
        "8. Symmetric, but not transitive",
        "A is exactly as like B as B is like A, so the table mirrors itself across its diagonal.",
        _grid("All scores", analysis.matrix()),
        "But A can be like B, and B like C, while A is nothing like C, because each pair may share other words. "
        "Take “{}”, “{}” and “{}”:".format(*CHAIN.values()),
        formula(join((f"cosine({a}, {b}) = {chain[a][b]:.4f}" for a, b in ("AB", "BC", "AC")), ",  ")),
    )


def _grid(caption: str, values: pd.DataFrame) -> Markup:
    width = "div" if values.shape[1] > 9 else "div.narrow"
    return tag(width, table(caption, ["Text", *values.columns], values.itertuples()))
