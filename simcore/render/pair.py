"""A pair of documents: their score, and the lists of the words and passages that join them."""

from collections.abc import Sequence

import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted, first_line, shorten
from simcore.render.html import Linker, join, link, note, scroller, table, tag
from simcore.render.names import first_words
from simcore.render.side_by_side import MOST_MARKED, MOST_MATCHES, match_name, passage_name
from simcore.render.templates import after_templates
from simcore.render.text import typeset
from simcore.render.wording import pair_limit_suffix
from simcore.results.alignments import scores_by_passages
from simcore.results.explanation import MEANING_ROW, Explanation
from simcore.results.matches import is_shortlisted
from simcore.selection import Selection

MOST_PASSAGES = 500
_LONGEST_NAME = 60
_LONGEST_LISTED_NAME = 24
_LONGEST_COLUMN_NAME = 16
_LONGEST_QUOTATION = 200
_ABOUT_MEANING_ROW = (
    f"Through meaning, a word can add to the score though only one text has it. {MEANING_ROW} is the part that no "
    "listed word accounts for, such as that of punctuation, ignored words, and most of a very long text."
)


def title(why: Explanation) -> Markup:
    """The two names, and the score."""
    corpus = why.pair.corpus
    names = [tag("bdi", corpus.short_name(document, _LONGEST_NAME)) for document in corpus.ids]
    score = tag("span.score", f"{why.score:.4f}", data_testid="score")
    return tag("h2.pair-title", join(names, " and "), " ", score)


def rank_phrase(selection: Selection, why: Explanation) -> str:
    """Where the pair stands among the pairs that the selection keeps."""
    spread = selection.survey.spread
    kept = counted(spread.pairs, "pair") + pair_limit_suffix(selection.request)
    if not selection.keeps(why.a, why.b):
        return f"Not ranked: it is not among the {kept}"
    if why.score == 0 and scores_by_passages(selection.comparison):
        return f"Passages are shared in {spread.beating(0):,} of the {kept}"
    phrase = f"Rank {spread.rank(why.score):,} of {kept}"
    ties = spread.ties(why.score)
    if ties:
        phrase += f", tied with {counted(ties, 'other')}"
    return phrase


def share_bars(why: Explanation, most: int, linker: Linker | None = None, ignored: Sequence[str] = ()) -> Markup:
    """A bar chart of `why.terms`. Whatever is past the first `most` is summed, so the column adds up."""
    terms = why.terms
    if terms.empty:
        return note(why.pair.measure.why_no_reasons)
    number_of_term = dict(zip(why.words.term, why.words.index, strict=True))
    noun = why.pair.options.gram_rule.short_noun
    largest_share = terms.share.abs().max()

    rows = []
    for term, share, contribution in terms[["term", "share", "contribution"]][:most].itertuples(index=False):
        cells = [tag("th", term, scope="row", dir="auto"), _bar(share, largest_share), *_figures(share, contribution)]
        if linker and term != MEANING_ROW and why.pair.options.gram_rule.is_single_words:
            without_it = linker("compare", ignore=[*ignored, term])
            cells.append(tag("td", link("Ignore", without_it, aria_label=f"Ignore this word: {term}")))
        rows.append(tag("tr", *cells, data_t=number_of_term.get(term)))
    if len(terms) > most:
        rows.append(_sum_row(terms[most:], noun))

    head = tag("tr", tag("th", noun.capitalize(), colspan=2), tag("th.number", "Share"), tag("th.number", "Adds"))
    bars = scroller("Each word's share", tag("table.bars", tag("thead", head), tag("tbody", *rows)))
    if why.unexplained:
        return join([bars, note(_ABOUT_MEANING_ROW)])
    return bars


def _bar(share: float, largest_share: float) -> Markup:
    kind = "span.bar"
    if share < 0:
        kind = "span.bar.lowers"
    return tag("td.bar-cell", tag(kind, style=f"width:{abs(share) / largest_share:.0%}"))


def _figures(share: float, contribution: float) -> list[Markup]:
    return [tag("td.number", f"{share:z.1%}"), tag("td.number", f"{contribution:z.4f}")]


def _sum_row(terms: pd.DataFrame, noun: str) -> Markup:
    is_word = terms.term != MEANING_ROW
    label = counted(int(is_word.sum()), f"more {noun}")
    if not is_word.all():
        label += f" and {MEANING_ROW}"
    return tag("tr", tag("th", label, scope="row", colspan=2), *_figures(terms.share.sum(), terms.contribution.sum()))


def passage_list(why: Explanation) -> Markup:
    """The shared passages, each a button that finds it in both texts."""
    corpus = why.pair.corpus
    if why.passages.empty:
        return note(f"They share no passage of {counted(why.min_words, 'word')} or more.")
    rows = []
    for number, passage in enumerate(why.passages[:MOST_PASSAGES].to_dict("records")):
        button = _jump(corpus, passage_name(number), passage["text"])
        rows.append((button, passage["words"], passage["a_line"], passage["b_line"]))
    line_columns = [f"Line in {corpus.short(document, _LONGEST_COLUMN_NAME)}" for document in corpus.ids]
    passages = table("Shared passages", ["Passage", "Words", *line_columns], rows)

    total = len(why.passages)
    if total <= MOST_PASSAGES:
        return passages
    about = note(f"These are the {MOST_PASSAGES} longest of {total:,}; the texts mark up to {MOST_MARKED:,}.")
    return join([passages, about])


def match_list(why: Explanation) -> Markup:
    """The lines or sentences that are closest in meaning, each a button that finds it."""
    corpus = why.pair.corpus
    rows = []
    for number, match in enumerate(why.matches[:MOST_MATCHES].to_dict("records")):
        name = match_name(number)
        rows.append((_jump(corpus, name, match["a_text"]), _jump(corpus, name, match["b_text"]), match["cosine"]))
    names = [corpus.short_name(document, _LONGEST_LISTED_NAME) for document in corpus.ids]
    matches = table("Closest in meaning", [*names, "Cosine"], rows)

    about = "Each cosine is of those two lines or sentences alone, and is no part of the score."
    if any(is_shortlisted(why.pair.features, text) for text in corpus.texts):
        about += " A long text is searched only among the sentences that share most wording."
    return join([matches, note(about)])


def _jump(corpus: Corpus, name: str, words: str) -> Markup:
    label = typeset(corpus, shorten(words, _LONGEST_QUOTATION))
    return tag("button.jump", label, type="button", data_jump=name)


def apart_words(why: Explanation, most: int = 12) -> Markup:
    """For each text, the heaviest words that the other lacks."""
    corpus = why.pair.corpus
    lines = []
    for document in corpus.ids:
        own_terms = why.apart.term[why.apart.document == document][:most]
        words = join([tag("bdi", term) for term in own_terms], ", ")
        name = tag("bdi", corpus.short_name(document, _LONGEST_NAME))
        lines.append(tag("p", tag("b", "Only in ", name, ": "), words or "no word"))
    return join(lines)


def pair_list(
    pairs: pd.DataFrame, corpus: Corpus, linker: Linker, page: str = "compare", templates: Sequence[str] = ()
) -> Markup:
    """Links to pairs, from `Analysis.pairs` with shared words."""
    if pairs.empty:
        return note("There is no such pair.")
    items = []
    for a, b, score, words in pairs[["a", "b", "score", "shared_words"]].itertuples(index=False):
        ids = [tag("bdi", corpus.short(document, _LONGEST_LISTED_NAME)) for document in (a, b)]
        label = [
            tag("b", join(ids, " · "), title=f"{a} · {b}"),
            tag("span.number", f"{score:.4f}"),
            tag("span.words", words, dir="auto"),
            first_words(corpus, a, templates),
            first_words(corpus, b, templates),
        ]
        items.append(tag("li", tag("a", *label, href=linker(page, a=a, b=b), data_a=a, data_b=b)))
    return tag("ol.pairs", *items)


def hover_card(corpus: Corpus, score: float | None, templates: Sequence[str]) -> Markup:
    """What the pointer shows over a cell. The score is None on the diagonal."""
    lines = []
    for document, text in zip(corpus.ids, corpus.texts, strict=True):
        name = tag("b", tag("bdi", corpus.short_name(document, _LONGEST_NAME)))
        lines.append(tag("p", name, " ", tag("bdi", first_line(after_templates(text, templates)))))
    verdict = f"The same {corpus.noun}"
    if score is not None:
        verdict = f"Score {score:.4f}"
    return join([*lines, tag("p.score", verdict)])
