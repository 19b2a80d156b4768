"""Tables of passages: those of a pair, of a document by source, of the whole corpus, and a passage's witnesses."""

import pandas as pd
from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.phrases import counted
from simcore.render.html import Linker, join, link, note, table, tag
from simcore.render.names import document_link
from simcore.render.reuse.passages import name_of, numbered, place, quote
from simcore.render.reuse.shares import percent, shortest_phrase
from simcore.results.explanation import Explanation

ABOUT_STRENGTH = "Strength grows with each word kept, and most with rare ones, so a stock phrase ranks below an echo."
MOST_LISTED = 200
_LONGEST_IN_A_COLUMN = 90
_LONGEST_IN_A_ROW = 220
_LONGEST_NAME = 40
_LONGEST_ID = 24


def pair_passages(why: Explanation, linker: Linker) -> Markup:
    """A pair's passages, strongest first, each a button that finds it in both texts."""
    corpus = why.pair.corpus
    rows = []
    for passage in numbered(why.alignments)[:MOST_LISTED].to_records():
        button = _jump(name_of(passage["index"]), quote(corpus, passage.a_text, _LONGEST_IN_A_COLUMN))
        witnesses = _witnesses_link(why.a, passage.a_start, passage.a_end, linker)
        rows.append((int(passage["index"]), join([button, witnesses], " "), round(passage.strength)))
    listed = tag("div.passage-list", table("Passages", ["No.", "Passage", "Strength"], rows))
    return join([listed, note(_extent(len(why.alignments)), ABOUT_STRENGTH)])


def sharing_pairs(pairs: pd.DataFrame, corpus: Corpus, linker: Linker, page: str) -> Markup:
    """Links to pairs, with each text's share. Their first words would often be the template."""
    if pairs.empty:
        return note("No pair shares a passage.")
    items = []
    for pair in pairs.to_records():
        ids = [tag("bdi", corpus.short(document, _LONGEST_ID)) for document in (pair.a, pair.b)]
        label = [
            tag("b", join(ids, " · "), title=f"{pair.a} · {pair.b}"),
            tag("span.number", f"{percent(pair.a_share)} · {percent(pair.b_share)}", title="The share of each"),
            tag("span.words", pair.shared_words, dir="auto"),
        ]
        address = linker(page, a=pair.a, b=pair.b)
        items.append(tag("li", tag("a", *label, href=address, data_a=pair.a, data_b=pair.b)))
    return tag("ol.pairs", *items)


def sources(corpus: Corpus, document: str, by_source: pd.DataFrame, linker: Linker) -> Markup:
    """The rows of `source_table`, each a link to the pair."""
    rows = []
    columns = ["source", "passages", "share", "added_share"]
    for source, passages, share, added_share in by_source[columns][:MOST_LISTED].itertuples(index=False):
        to_the_pair = document_link(corpus, source, linker("compare", a=document, b=source))
        rows.append((to_the_pair, int(passages), percent(share), percent(added_share)))
    about = "“Adds” leaves out the words that a row above has counted, so that column makes the total."
    if len(by_source) > MOST_LISTED:
        about += f" These are the first {MOST_LISTED} of {len(by_source):,}."
    return tag("div.sources", table("Sources", ["Also in", "Passages", "Share", "Adds"], rows)) + note(about)


def document_passages(corpus: Corpus, alignments: pd.DataFrame, linker: Linker) -> Markup:
    """The passages of one document, each a button that finds it in the text, with the document that shares it."""
    rows = []
    for passage in numbered(alignments)[:MOST_LISTED].sort_index().to_records():
        button = _jump(name_of(passage["index"]), quote(corpus, passage.a_text, _LONGEST_IN_A_COLUMN))
        witnesses = _witnesses_link(passage.a, passage.a_start, passage.a_end, linker)
        rows.append((join([button, witnesses], " "), document_link(corpus, passage.b, _at_passage(passage, linker))))
    listed = tag("div.passage-list", table("Passages", ["Passage", "Also in"], rows))
    return join([listed, note(_extent(len(alignments)))])


def strongest(corpus: Corpus, alignments: pd.DataFrame, linker: Linker) -> Markup:
    """Alignments of any pairs, with both texts. Each name opens the pair at that passage."""
    rows = []
    for rank, passage in enumerate(alignments.to_records(), 1):
        address = _at_passage(passage, linker)
        cells = []
        for document, words in ((passage.a, passage.a_text), (passage.b, passage.b_text)):
            cells.append(join([document_link(corpus, document, address), quote(corpus, words, _LONGEST_IN_A_ROW)]))
        witnesses = _witnesses_link(passage.a, passage.a_start, passage.a_end, linker)
        rows.append((rank, *cells, round(passage.strength), witnesses))
    return tag("div.strongest", table("Strongest passages", ["Rank", "In one", "In the other", "Strength", ""], rows))


def total_share(corpus: Corpus, document: str, by_source: pd.DataFrame, min_words: int) -> Markup:
    """How much of a document lies in passages that any other has."""
    shortest = shortest_phrase(min_words)
    if by_source.empty:
        sentence = f"No passage {shortest} was found in another {corpus.noun}."
        return tag("p.shares", sentence, data_testid="total-share")
    name = tag("bdi", corpus.short_name(document, _LONGEST_NAME))
    others = counted(len(by_source), f"other {corpus.noun}")
    totals = by_source.attrs
    share = tag("b", percent(totals["share"]))
    sentence = tag("p.shares", share, " of ", name, f" is in {others}.", data_testid="total-share")
    return sentence + note(f"That is {totals['words']:,} of {totals['length']:,} words, in passages {shortest}.")


def _jump(name: str, label: Markup) -> Markup:
    return tag("button.jump", label, type="button", data_jump=name)


def _at_passage(passage: pd.Series, linker: Linker) -> str:
    return linker("compare", a=passage.a, b=passage.b, passage=place(passage.a, passage.a_start, passage.a_end))


def _witnesses_link(document: str, start: int, end: int, linker: Linker) -> Markup:
    address = linker("document", doc=document, passage=place(document, start, end))
    return link("Witnesses", address, title="Every document that has this passage")


def _extent(count: int) -> str | None:
    if count <= MOST_LISTED:
        return None
    return f"These are the strongest {MOST_LISTED} of {count:,}; Export has all. "
