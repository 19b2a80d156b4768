"""The lessons of the Learn page, and what they share."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
import streamlit as st

from simcore.analysis import Analysis
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.options import Options
from simcore.render.html import tag
from simcore.results.comparison import Comparison
from simcore.ui.components import show

LONGEST_TEXT = 3_000


def editable(texts: Mapping[str, str], height: int) -> dict[str, str]:
    """The texts as the reader has edited them."""
    edited = {}
    for column, (name, text) in zip(st.columns(len(texts)), texts.items(), strict=True):
        key = f"lesson-{len(texts)}-{name}"
        edited[name] = column.text_area(f"Text {name}", text, height, LONGEST_TEXT, key, persist_state="session")
    return edited


def analyzed(texts: Mapping[str, str], preset: str = "standard", **options: Any) -> Analysis:
    """As `simcore.analyze`, but a text without words is an error."""
    comparison = Comparison.build(Corpus.from_texts(texts), Options.create(preset, **options))
    if not comparison.documents.weights.lengths.all():
        raise SimcoreError("Each text needs at least one word. Type some above.")
    return Analysis(comparison)


def by_word(analysis: Analysis, column: str) -> pd.DataFrame:
    """Texts by words, holding one column of `Analysis.terms`."""
    return analysis.terms().pivot_table(column, "document", "term", "first", fill_value=0)


def step(title: str, *parts: Any) -> None:
    """A heading, then paragraphs (plain strings) and markup."""
    body = (tag("p", part) if type(part) is str else part for part in parts)
    show(f"step-{'-'.join(filter(str.isalpha, title.split()))}", tag("h2", title), *body)


def formula(*parts: Any) -> Any:
    return tag("p.formula", *parts)
