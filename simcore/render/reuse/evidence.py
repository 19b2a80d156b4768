"""The report of one pair's passages, for print. It names no other document, and draws no conclusion."""

from markupsafe import Markup

from simcore.render import templates
from simcore.render.html import note, tag
from simcore.render.methods import methods
from simcore.render.reuse.dot_plot import HOW_TO_READ, dot_plot
from simcore.render.reuse.excerpts import excerpts
from simcore.render.reuse.looks import key
from simcore.render.reuse.shares import both_shares, names, share_clauses
from simcore.render.reuse.widespread import about_widespread, without_widespread
from simcore.results.explanation import Explanation
from simcore.selection import Selection

# Characters of each text, which print to about four pages.
_ROOM = 10_000
WHAT_IT_SHOWS = (
    "This report shows where texts overlap. It cannot show which came first, or why they overlap: one may quote "
    "the other, both may draw on a third, or the wording may be usual in its field."
)


def evidence(selection: Selection, why: Explanation) -> list[Markup | None]:
    """The shares, the passages in context, the settings and the checksums."""
    a, b = names(why)
    title = tag("h1", "Passages shared by ", a, " and ", b)
    summary = [both_shares(why), _widespread_part(selection, why), tag("p.scope", WHAT_IT_SHOWS), *map(note, why.notes)]
    if why.alignments.empty:
        return [title, *summary, _settings(selection, why)]

    overview = tag("div.overview", tag("div", *summary, note(HOW_TO_READ)), dot_plot(why))
    return [title, overview, tag("h2", "The passages"), key(why), excerpts(why, _ROOM), _settings(selection, why)]


def _widespread_part(selection: Selection, why: Explanation) -> Markup | None:
    """Where the shares count what most documents have, such as a prompt, they are also given without it."""
    without = without_widespread(selection)
    if without is None:
        return None
    rest = without.explain(why.a, why.b)
    if rest.coverage == why.coverage:
        return None
    outcome = "these two share no passage"
    if rest.score > 0:
        outcome = share_clauses(rest)
    return tag("p.scope", about_widespread(selection), " Without what most share, ", outcome, ".")


def _settings(selection: Selection, why: Explanation) -> Markup:
    corpus = why.pair.corpus
    rows = []
    for document, text in zip(corpus.ids, corpus.texts, strict=True):
        rows.append(_checksum_row(tag("bdi", document), text))
    for text in selection.request.options.template:
        rows.append(_checksum_row(tag("bdi", f"Template {templates.opening_words(text)}"), text))
    head = tag("tr", tag("th", "Text", scope="col"), tag("th", "SHA-256 of the text as read, in UTF-8", scope="col"))
    return tag(
        "div.settings-and-checksums",
        tag("h2", "Settings and checksums"),
        tag("p", methods(selection.comparison, selection.top_n), data_testid="methods"),
        tag("table", tag("thead", head), tag("tbody", *rows)),
    )


def _checksum_row(name: Markup, text: str) -> Markup:
    return tag("tr", tag("td", name), tag("td", tag("code", templates.checksum(text))))
