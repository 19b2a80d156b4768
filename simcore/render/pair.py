"""A pair of documents: their score, their texts side by side, and the words and passages that join them."""

from collections.abc import Sequence

import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, short_id, shorten
from simcore.render.html import Linker, join, link, note, scroller, table, tag
from simcore.render.text import Span, marked_text
from simcore.results.explanation import MEANING_ROW, Explanation
from simcore.results.matches import is_shortlisted
from simcore.results.spread import Spread

MOST_PASSAGES = 500
MOST_MARKED = 20_000
MOST_MATCHES = 5
_ABOUT_MEANING_ROW = (
    f"Through meaning, a word can add to the score though only one text has it. {MEANING_ROW} is the part that no "
    "listed word accounts for, such as that of punctuation, ignored words, and most of a very long text."
)


def title(why: Explanation) -> Markup:
    names = join((tag("bdi", short_id(why.pair.corpus.name(name), 60)) for name in (why.a, why.b)), " and ")
    return tag("h2.pair-title", names, " ", tag("span.score", f"{why.score:.4f}", data_testid="score"))


def rank_phrase(spread: Spread, score: float) -> str:
    ties = f", tied with {counted(spread.ties(score), 'other')}" if spread.ties(score) else ""
    return f"Rank {spread.rank(score):,} of {counted(spread.pairs, 'pair')}{ties}"


def side_by_side(why: Explanation, linker: Linker | None = None, opening: int | None = None) -> Markup:
    """Both texts, lit by each word's share. With `opening`, only that many characters and no passages."""
    words = why.words[(why.words.contribution > 0) & (why.emphasis > 0)]
    shares = why.share_of(words.contribution).tolist()
    emphasis = why.emphasis[words.index]
    brightness = emphasis / emphasis.max()
    marks = {
        number: (brightness[number] ** 0.6, f"{term}: {share:.1%} of the score")
        for number, term, share in zip(words.index, words.term, shares, strict=True)
    }
    corpus, columns = why.pair.corpus, []
    for row, (side, name, text) in enumerate(zip("ab", corpus.ids, corpus.texts, strict=True)):
        rest = None
        if opening and len(text) > opening:
            text = text[: max(text.rfind(" ", 0, opening), opening // 2)]
            more = linker and link("Compare the whole texts.", linker("compare", a=why.a, b=why.b))
            rest = note("This is the opening; the score is of the whole text. ", more)
        body = marked_text(why.pair.features, text, marks, [] if opening else _spans(why, side))
        about = shorten(" · ".join(filter(None, (corpus.column(c)[row] for c in corpus.metadata))), 60)
        heading = tag(
            "h3", link(corpus.name(name), linker("document", doc=name) if linker else None), " ", tag("small", about)
        )
        columns.append(tag("article", heading, scroller(f"Text of {name}", body, rest), data_testid=f"text-{side}"))
    return join([*map(note, why.notes), tag("div.pair", *columns)])


def _spans(why: Explanation, side: str) -> list[Span]:
    listed = {"p": why.passages[:MOST_MARKED], "m": why.matches[:MOST_MATCHES]}
    return [
        (start, end, f"{kind}{number}")
        for kind, rows in listed.items()
        for number, (start, end) in enumerate(zip(rows[f"{side}_start"], rows[f"{side}_end"], strict=True))
    ]


def share_bars(why: Explanation, most: int, linker: Linker | None = None, ignored: Sequence[str] = ()) -> Markup:
    """A bar chart of `why.terms`. Whatever is past the first `most` is summed, so the column adds up."""
    terms = why.terms
    if terms.empty:
        return note(why.pair.measure.why_no_reasons)
    numbers, largest, rows = dict(zip(why.words.term, why.words.index, strict=True)), terms.share.abs().max(), []
    for term, share, part in terms[["term", "share", "contribution"]][:most].itertuples(index=False):
        bar = tag("span.bar", style=f"width:{abs(share) / largest:.0%}")
        cells = [tag("th", term, scope="row", dir="auto"), tag("td.bar-cell", bar)]
        cells += [tag("td.number", f"{share:.1%}"), tag("td.number", f"{part:.4f}")]
        if linker and term != MEANING_ROW:
            href = linker("compare", ignore=[*ignored, term])
            cells.append(tag("td", link("Ignore", href, aria_label=f"Ignore this word: {term}")))
        rows.append(tag("tr", *cells, data_t=numbers.get(term)))
    if len(rest := terms[most:]):
        sums = tag("td.number", f"{rest.share.sum():.1%}"), tag("td.number", f"{rest.contribution.sum():.4f}")
        rows.append(tag("tr", tag("th", counted(len(rest), "more word"), scope="row", colspan=2), *sums))
    head = tag("tr", tag("th", "Word", colspan=2), tag("th.number", "Share"), tag("th.number", "Adds"))
    bars = scroller("Each word's share", tag("table.bars", tag("thead", head), tag("tbody", *rows)))
    if why.unexplained:
        return join([bars, note(_ABOUT_MEANING_ROW)])
    return bars


def passage_list(why: Explanation) -> Markup:
    if why.passages.empty:
        return note(f"They share no passage of {why.min_words} words or more.")
    rows = (
        (_jump(f"p{number}", shorten(row["text"], 200)), row["words"], row["a_line"], row["b_line"])
        for number, row in enumerate(why.passages[:MOST_PASSAGES].to_dict("records"))
    )
    head = ["Passage", "Words", *(f"Line in {why.pair.corpus.short(name, 16)}" for name in (why.a, why.b))]
    total = len(why.passages)
    cut = (
        note(f"These are the {MOST_PASSAGES} longest of {total:,}; the texts mark up to {MOST_MARKED:,}.")
        if total > MOST_PASSAGES
        else None
    )
    return join([table("Shared passages", head, rows), cut])


def match_list(why: Explanation) -> Markup:
    rows = (
        (*(_jump(f"m{number}", shorten(row[side], 200)) for side in ("a_text", "b_text")), row["cosine"])
        for number, row in enumerate(why.matches[:MOST_MATCHES].to_dict("records"))
    )
    found = table("Closest in meaning", [*map(why.pair.corpus.name, (why.a, why.b)), "Cosine"], rows)
    if any(is_shortlisted(why.pair.features, text) for text in why.pair.corpus.texts):
        return join([found, note("A long text is searched only among the sentences that share most wording.")])
    return found


def _jump(name: str, label: str) -> Markup:
    return tag("button.jump", label, type="button", data_jump=name)


def apart_words(why: Explanation, most: int = 12) -> Markup:
    lines = []
    for name in (why.a, why.b):
        words = join((tag("bdi", term) for term in why.apart.term[why.apart.document == name][:most]), ", ")
        lines.append(tag("p", tag("b", "Only in ", tag("bdi", why.pair.corpus.name(name)), ": "), words or "no word"))
    return join(lines)


def pair_list(pairs: pd.DataFrame, corpus: Corpus, linker: Linker, page: str = "compare") -> Markup:
    """From `Analysis.pairs` with shared words."""
    if pairs.empty:
        return note("There is no such pair.")
    items = []
    for a, b, score, words in pairs.itertuples(index=False):
        names = tag("b", tag("bdi", corpus.short(a, 24)), " · ", tag("bdi", corpus.short(b, 24)), title=f"{a} · {b}")
        label = names, tag("span.number", f"{score:.4f}"), tag("span.words", words, dir="auto")
        items.append(tag("li", tag("a", *label, href=linker(page, a=a, b=b), data_a=a, data_b=b)))
    return tag("ol.pairs", *items)


def hover_card(corpus: Corpus, score: float | None) -> Markup:
    """What the pointer shows over a cell."""
    lines = [
        tag("p", tag("b", tag("bdi", short_id(corpus.name(name), 60))), " ", tag("bdi", first_line(text)))
        for name, text in zip(corpus.ids, corpus.texts, strict=True)
    ]
    return join([*lines, tag("p.score", f"The same {corpus.noun}" if score is None else f"Score {score:.4f}")])
