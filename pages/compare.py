"""Why two texts are alike: their words, their passages, and how firm the score is."""

import streamlit as st
from markupsafe import Markup

from simcore.explanation import Explanation
from simcore.phrases import shorten
from simcore.render import charts, pair, wording
from simcore.render.html import join, link, note, table, tag
from simcore.scoring.formulas import millionths
from simcore.ui import controls, shell
from simcore.ui.components import chart, show
from simcore.ui.downloads import folded_recipe
from simcore.ui.toolbar import toolbar

MOST_RECURRING = 100

work = shell.current()
analysis, top_n = work.analysis, work.top_n
why = work.explanation()
a, b, corpus = why.a, why.b, analysis.corpus
view = work.view.but(a=a, b=b)


def context() -> Markup:
    def place(of: str, among: str) -> str:
        neighbors = analysis.neighbors_of(among, top_n)
        rank = neighbors["rank"][neighbors.neighbor == of].item()
        return f"{corpus.name(of)} is number {rank:,} among the neighbours of {corpus.name(among)}"

    return note(f"{pair.rank_phrase(work.survey(top_n).spread, why.score)}. {place(b, a)}; {place(a, b)}.")


def parts() -> Markup | None:
    if not analysis.meaning:
        return None
    share = analysis.meaning_weight
    short = " These texts are short, so words count for less than the mix." if share > analysis.options.mix else ""
    return tag(
        "p",
        f"Words give {why.word_part:.4f} of the score and meaning gives {why.meaning_part:.4f}, "
        f"weighted {1 - share:.2f} to {share:.2f}.{short}",
        data_testid="parts",
    )


def ignored() -> Markup | None:
    words = analysis.options.ignore
    undo = [
        link(
            f"{word} ✕", view.link("compare", ignore=[w for w in words if w != word]), aria_label=f"Count {word} again"
        )
        for word in words[:50]
    ]
    return note("Ignored (click to undo): ", join(undo, ", ")) if undo else None


def reading() -> Markup:
    steps = [
        tag("button.tool", name, type="button", data_step=by)
        for name, by in (("Previous match", -1), ("Next match", 1))
    ]
    has_matches = len(why.passages) or len(why.matches)
    texts = [pair.side_by_side(why, view.link), tag("p.tools", *steps) if has_matches else None]
    if analysis.meaning:
        texts += [tag("h3", "Closest in meaning"), pair.match_list(why)]
    texts += [tag("h3", "Shared passages"), pair.passage_list(why)]
    words = [
        tag("h3", "What makes the score"),
        ignored(),
        pair.share_bars(why, 100, view.link, analysis.options.ignore),
    ]
    words += [tag("h3", "What sets them apart"), pair.apart_words(why)]
    return tag("div.reading.compare", tag("div", *texts), tag("div", *words))


def measures() -> Markup:
    kind = "count-cosine" if analysis.options.measure == "count-cosine" else "cosine"
    cosine, jaccard = wording.by_measure(why, kind), wording.by_measure(why, "jaccard")
    scores = tag("b", f"{kind.capitalize()} {cosine.score:.4f}, Jaccard {jaccard.score:.4f}")
    sentence = tag("p", scores, f", on {wording.top_phrase(top_n)}. ", wording.disagreement(cosine, jaccard))
    return tag("div.findings", tag("h3", "Cosine beside Jaccard"), sentence)


def firmness() -> None:
    """The score among all pairs, and the score and rank at each N."""
    stops, here = work.stops, top_n or work.stops[-1]
    among, by_score, by_rank = st.columns(3)
    with among:
        show("among", tag("h3", "Among all pairs"))
        chart(
            "histogram", charts.histogram(work.survey(top_n).spread, why.score, "this pair"), "Histogram of all scores"
        )
    if len(stops) == 1:
        return
    scores = work.remember(("curve", a, b, *stops), lambda: [Explanation(why.pair, n).score for n in stops])
    with by_score:
        show("by-score", tag("h3", "Score as N grows"))
        chart("scores", charts.over_n(stops, scores, here, is_rank=False), "The pair's score at each N")
    with by_rank:
        show("by-rank", tag("h3", "Rank as N grows"))
        if not work.is_large or st.toggle("Rank all pairs at each N (slow at this size)"):
            # The last place of a tie, so that a score of 0 does not look like a good one.
            ranks = [
                max(int(work.survey(n).spread.reaching(millionths(score))), 1)
                for n, score in zip(stops, scores, strict=True)
            ]
            chart("ranks", charts.over_n(stops, ranks, here, is_rank=True), "The pair's rank at each N")


def recurring() -> Markup:
    found = work.remember(("passages", why.min_words), lambda: analysis.passages(why.min_words))
    found = found[work.passes(found.a, found.b)]
    rows = (
        (link(f"{x} · {y}", view.link("compare", a=x, b=y)), words, tag("span.quote", shorten(text, 240)))
        for x, y, text, words in found[["a", "b", "text", "words"]][:MOST_RECURRING].itertuples(index=False)
    )
    count = note(f"The longest {min(len(found), MOST_RECURRING)} of {len(found):,}, each with its longest match.")
    return join([count, table("Passages across the corpus", ["Pair", "Words", "Passage"], rows)])


toolbar(
    work,
    lambda: controls.pick_document(
        work, f"First {corpus.noun}", "a", a, lambda new: {"a": new, "b": a if new == b else b}
    ),
    lambda: controls.pick_document(
        work, f"Second {corpus.noun}", "b", b, lambda new: {"b": new, "a": b if new == a else a}
    ),
    lambda: controls.top_n_slider(work, {"a": a, "b": b}),
)
heading = st.container()
show("reading", reading())
with heading:
    show("pair-title", pair.title(why), context(), parts())
with st.container(horizontal=True, vertical_alignment="bottom"):
    label = "Shortest passage, in words"
    controls.bound(st.number_input, label, "min_words", why.min_words, min_value=1, max_value=1000, width=190)
    with (fold := st.expander("Shared passages across the whole corpus", key="recurring-fold", on_change="rerun")):
        if fold.open:
            show("recurring", recurring())
show("measures", measures())
firmness()
folded_recipe(work, "explain", a, b, top_n=top_n, min_words=why.min_words)
