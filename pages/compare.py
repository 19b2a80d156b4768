"""Why two texts are alike: their words, their passages, and how firm the score is."""

from typing import Any

import pandas as pd
import streamlit as st
from markupsafe import Markup

from simcore.calls import Call
from simcore.phrases import shorten
from simcore.render import pair
from simcore.render.findings import why_measures_differ
from simcore.render.html import join, link, note, table, tag
from simcore.render.selection_charts import ABOUT_TIES
from simcore.render.side_by_side import MOST_BARS, about_the_light, match_stepper, side_by_side
from simcore.render.text import typeset
from simcore.results.blend_parts import blend_parts
from simcore.results.disagreement import cosine_beside_jaccard
from simcore.results.explanation import Explanation
from simcore.results.neighbors import rank_among_neighbors
from simcore.results.passages import corpus_passages
from simcore.ui import controls, shell
from simcore.ui.components import show
from simcore.ui.downloads import folded_script
from simcore.ui.figures import pair_chart
from simcore.ui.picker import picker
from simcore.ui.toolbar import toolbar
from simcore.ui.view import MOST_MIN_WORDS, View

MOST_RECURRING = 100
MOST_IGNORED = 50
LONGEST_NAME = 40


def pickers(view: View, a: str, b: str) -> None:
    """One for each side. Picking the other side's document swaps the two."""
    noun = view.selection.corpus.noun
    link_here = view.link("compare")
    swapped = view.link("compare", a=b, b=a)
    picker(view, f"First {noun}", "a", link_here, {b: swapped})
    picker(view, f"Second {noun}", "b", link_here, {a: swapped})


def context(view: View, why: Explanation) -> Markup:
    """Where the pair stands among all pairs, and each text among the other's neighbours."""
    selection = view.selection
    corpus = selection.corpus
    places = []
    for document, among in ((why.b, why.a), (why.a, why.b)):
        rank = rank_among_neighbors(selection.comparison, document, among, selection.top_n)
        if rank is None:
            return note(f"They score {why.score:g}, as far apart as can be, so neither is a neighbour of the other.")
        name = corpus.short_name(document, LONGEST_NAME)
        places.append(f"{name} is number {rank:,} among the neighbours of {corpus.short_name(among, LONGEST_NAME)}")
    return note(f"{pair.rank_phrase(selection, why)}. {'; '.join(places)}.")


def parts(why: Explanation) -> Markup | None:
    """What words and meaning each give, under a blend."""
    if not why.pair.features.meaning:
        return None
    words, meaning, are_texts_short = blend_parts(why)
    sentence = "The score is by meaning alone. Sharing a word counts only as far as it brings their meanings closer."
    if words.weight > 0:
        sentence = (
            f"Words give {words.given:.4f}, which is {words.weight:.2f} × their score by words alone, "
            f"{words.score_alone:.4f}; meaning gives {meaning.given:.4f}, which is {meaning.weight:.2f} × their "
            f"score by meaning alone, {meaning.score_alone:.4f}."
        )
    if are_texts_short:
        sentence += " These texts are short, so words count for less than the mix."
    return tag("p", sentence, data_testid="parts")


def ignored_words(view: View) -> Markup | None:
    """Each is a link that counts it again."""
    words = view.request.options.ignore
    if not words:
        return None
    links = []
    for word in words[:MOST_IGNORED]:
        others = [other for other in words if other != word]
        links.append(link(f"{word} ✕", view.link("compare", ignore=others), aria_label=f"Count {word} again"))
    return note("Ignored (click to undo): ", join(links, ", "))


def reading(view: View, why: Explanation) -> Markup:
    """The texts and their passages, beside the words that make the score."""
    texts = [side_by_side(why, view.link), match_stepper(why), about_the_light(why)]
    if why.pair.features.meaning:
        texts += [tag("h3", "Closest in meaning"), pair.match_list(why)]
    texts += [tag("h3", "Shared passages"), pair.passage_list(why)]

    words = [
        tag("h3", "What makes the score"),
        ignored_words(view),
        pair.share_bars(why, MOST_BARS, view.link, view.request.options.ignore),
        tag("h3", "What sets them apart"),
        pair.apart_words(why),
    ]
    return tag("div.reading.compare", tag("div", *texts), tag("div", *words))


def recurring_passages(view: View, min_words: int) -> Markup:
    """The longest passages that any two documents share."""
    selection = view.selection

    def find() -> pd.DataFrame:
        return corpus_passages(selection.corpus, min_words, pair_limit=view.request.pair_limit)

    found = selection.remember(("passages", min_words), ["pair_limit"], find)
    rows = []
    for a, b, text, words in found[["a", "b", "text", "words"]][:MOST_RECURRING].itertuples(index=False):
        ids = " · ".join(selection.corpus.short(document, LONGEST_NAME // 2) for document in (a, b))
        passage = tag("span.quote", typeset(selection.corpus, shorten(text, 240)))
        rows.append((link(ids, view.link("compare", a=a, b=b)), words, passage))
    count = note(f"The longest {len(rows)} of {len(found):,}, each with its longest match.")
    return join([count, table("Passages across the corpus", ["Pair", "Words", "Passage"], rows)])


def other_measures(why: Explanation) -> Markup:
    """Cosine beside Jaccard."""
    found = cosine_beside_jaccard(why)
    cosine = found.cosine
    name = cosine.pair.options.measure.capitalize()
    scores = tag("b", f"{name} {cosine.score:.4f}, Jaccard {found.jaccard.score:.4f}")
    basis = cosine.pair.measure.slider.phrase(why.top_n)
    if why.pair.features.meaning:
        basis += f". Both are by words alone, whereas the score of {why.score:.4f} above counts meaning"
    sentence = tag("p", scores, f", on {basis}. ", why_measures_differ(found))
    return tag("div.findings", tag("h3", "Cosine beside Jaccard"), sentence)


def firmness(view: View, why: Explanation) -> None:
    """The score among all pairs, and the score and rank at each N."""
    selection = view.selection
    among, by_score, by_rank = st.columns(3)
    with among:
        show("among", tag("h3", "Among all pairs"))
        pair_chart(selection, why.a, why.b, "among", "Histogram of all scores")
    if len(view.stops) == 1:
        return

    with by_score:
        show("by-score", tag("h3", "Score as N grows"))
        pair_chart(selection, why.a, why.b, "scores", "The pair's score at each N")
    with by_rank:
        show("by-rank", tag("h3", "Rank as N grows"))
        if not selection.keeps(why.a, why.b):
            show("no-ranks", note("This pair has no rank, since Arrange leaves it out."))
        elif not selection.is_too_large_to_draw or st.toggle("Rank all pairs at each N (slow at this size)"):
            pair_chart(selection, why.a, why.b, "ranks", "The pair's rank at each N")
            show("about-ties", note(ABOUT_TIES))


def main() -> None:
    """The page."""
    view = shell.current_view()
    why = view.explanation()
    view = view.but(a=why.a, b=why.b)
    with toolbar(view):
        pickers(view, why.a, why.b)
        controls.top_n_slider(view)

    # The heading waits for a pass over all pairs, and the texts need not.
    heading = st.container()
    show("reading", reading(view, why))
    with heading:
        show("pair-title", pair.title(why), context(view, why), parts(why), subject=f"{why.a}\n{why.b}")

    with st.container(horizontal=True, vertical_alignment="bottom"):
        bounds: dict[str, Any] = {"min_value": 1, "max_value": MOST_MIN_WORDS}
        controls.bound(st.number_input, "Shortest passage, in words", "min_words", why.min_words, width=190, **bounds)
        fold = st.expander("Shared passages across the whole corpus", key="recurring-fold", on_change="rerun")
        if fold.open:
            with fold:
                show("recurring", recurring_passages(view, why.min_words))
    show("measures", other_measures(why))
    firmness(view, why)
    folded_script(view.selection, Call("explain", (why.a, why.b), {"min_words": why.min_words}))


main()
