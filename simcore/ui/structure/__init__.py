"""The three parts of the Structure page, and what they share."""

from markupsafe import Markup

from simcore.render.html import join, link, tag
from simcore.ui.view import View

MOST_LISTED = 200


def members(view: View, ids: list[str]) -> Markup:
    """Links to these documents."""
    corpus = view.selection.corpus
    links = [link(corpus.short(name, 40), view.link("document", doc=name)) for name in ids[:MOST_LISTED]]
    rest = None
    if len(ids) > MOST_LISTED:
        rest = f" and {len(ids) - MOST_LISTED:,} more, which the CSV has"
    return tag("p", join(links, ", "), rest)
