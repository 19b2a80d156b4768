"""The parts of the Structure page, and what they share."""

from markupsafe import Markup

from simcore.render.html import join, note
from simcore.render.names import member_list
from simcore.ui.view import View

MOST_LISTED = 200


def members(view: View, ids: list[str]) -> Markup:
    """Links to these documents."""
    listed = member_list(view.selection.corpus, ids[:MOST_LISTED], view.link, view.request.options.template)
    if len(ids) <= MOST_LISTED:
        return listed
    return join([listed, note(f"And {len(ids) - MOST_LISTED:,} more, which the CSV has.")])
