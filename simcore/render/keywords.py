"""Each group's keywords at a glance, and their figures."""

from collections.abc import Callable

import pandas as pd
from markupsafe import Markup

from simcore.phrases import counted
from simcore.render.html import join, link, note, table, tag

_AT_A_GLANCE = 12
_MOST_GROUPS = 100
_SURE = 0.05

# Gives the address that opens a group's keyword.
Opener = Callable[[str, str], str]


def at_a_glance(keywords: pd.DataFrame, groups: list[str], noun: str, opener: Opener) -> Markup:
    """A line for each group, with its leading keywords. Those that pass the stricter test are bold."""
    rows_of = dict(iter(keywords.groupby("group")))
    lines = []
    for group in groups[:_MOST_GROUPS]:
        heading = tag("b", tag("bdi", group))
        if group not in rows_of:
            lines.append(tag("p", heading, ": no word stands out."))
            continue
        rows = rows_of[group][:_AT_A_GLANCE]
        words = [_word(row, opener) for _, row in rows.iterrows()]
        size = counted(int(rows.group_size.iloc[0]), noun)
        lines.append(tag("p", heading, f" ({size}): ", join(words, ", ")))
    if len(groups) > _MOST_GROUPS:
        lines.append(note(f"These are the first {_MOST_GROUPS} of {len(groups):,} groups; the download has all."))
    about = note(
        "Each uses these more than the rest does, even without the one text that uses them most. Chance hardly "
        "explains those in bold, and may explain the others. Click a word for its figures and its lines."
    )
    return tag("div.findings", about, *lines, data_testid="keywords")


def _word(row: pd.Series, opener: Opener) -> Markup:
    word = link(row.term, opener(row.group, row.term))
    if row.p_adjusted <= _SURE:
        return tag("b", word)
    return word


def about_a_keyword(row: pd.Series, noun: str) -> Markup:
    """One keyword's figures, in sentences."""
    rates = f"{row.rate:,.1f} times in 10,000 words, where the rest never does."
    if row.rest_count:
        times = row.rate / row.rest_rate
        rates = f"{row.rate:,.1f} times in 10,000 words, against {row.rest_rate:,.1f}: {times:,.1f} times as often."
    spread = f" It is in {row.documents:,} of its {counted(row.group_size, noun)}."
    chance = f" Chance alone would give so large a gap with a probability of {_probability(row.p)}"
    chance += f", or {_probability(row.p_adjusted)} allowing for all the words that were tried."
    return tag("p", tag("bdi", row.group), " uses “", tag("bdi", row.term), "” ", rates, spread, chance)


def figures(keywords: pd.DataFrame, noun: str, opener: Opener) -> Markup:
    """One group's keywords as a table."""
    rows = []
    for _, row in keywords.iterrows():
        uses = [int(row["count"]), int(row.rest_count), int(row.documents)]
        rows.append([_word(row, opener), *uses, f"{2**row.log_ratio:,.1f}×", _probability(row.p)])
    return table("Keywords", ["Word", "Uses", "In the rest", f"{noun.capitalize()}s", "As often", "p"], rows)


def _probability(p: float) -> str:
    if p < 0.001:
        return "under 0.001"
    return f"{p:.2g}"
