"""The strongest alignments of the corpus, under the heatmap and on Compare."""

import pandas as pd
from markupsafe import Markup

from simcore.render.html import join, link, note, tag
from simcore.render.reuse import lists
from simcore.render.reuse.shares import shortest_phrase
from simcore.render.wording import pair_limit_suffix
from simcore.results.alignments import alignment_table, scores_by_passages
from simcore.ui.components import show
from simcore.ui.view import View

_LISTED = 25
_GROWTH = 4
_MOST_LISTED = 1_600


def strongest_passages(view: View, page: str) -> None:
    """Nothing, under another kind of likeness. `page` is the one that shows the list."""
    if scores_by_passages(view.selection.comparison):
        show("strongest", _listing(view, page))


def _listing(view: View, page: str) -> Markup:
    selection = view.selection
    assert selection.top_n is not None
    listed = view.params.whole_number("strongest", _LISTED, 1, _MOST_LISTED)

    def find() -> pd.DataFrame:
        return alignment_table(selection.comparison, selection.top_n, listed + 1, view.request.pair_limit)

    found = selection.remember(("strongest", listed), ["top_n", "pair_limit"], find)
    shortest = shortest_phrase(selection.top_n)
    heading = tag(
        "h3", "Strongest passages ", tag("small", f"{shortest}, in any pair{pair_limit_suffix(view.request)}")
    )
    if found.empty:
        return heading + note("None was found.")

    more = None
    if len(found) > _MOST_LISTED:
        more = "For more, download Alignments under Export."
    elif len(found) > listed:
        more = link("Show more passages.", view.link(page, strongest=min(_GROWTH * listed, _MOST_LISTED)))
    passages = lists.strongest(selection.corpus, found[:listed], view.link)
    return join([heading, passages, note(lists.ABOUT_STRENGTH, " ", more)])
