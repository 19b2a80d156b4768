"""The three parts of the Structure page, and what they share."""

from markupsafe import Markup

from simcore.render.html import join, link, tag
from simcore.ui.work import Work

MOST_LISTED = 200


def members(work: Work, ids: list[str]) -> Markup:
    short = work.analysis.corpus.short
    links = [link(short(name, 40), work.view.link("document", doc=name)) for name in ids[:MOST_LISTED]]
    rest = f" and {len(ids) - MOST_LISTED:,} more, which the CSV has" if len(ids) > MOST_LISTED else None
    return tag("p", join(links, ", "), rest)
