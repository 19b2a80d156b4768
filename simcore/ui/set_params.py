"""One set against another, as the parameters of a link.

    these=5&these_in=week                                       week 5 against all
    these=Mat..Rev&these_in=book&against=Gen,Exo&against_in=book
    these=poem.txt&against=others                               with no column, they are ids

Several values are a row of CSV, so one that holds a comma stands in quotes.
"""

import csv
import io
from collections.abc import Sequence

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.results.sets import ALL, OTHERS, Sets, Side, unmistakable
from simcore.ui.params import Params

SET_PARAMS = ("these", "these_in", "against", "against_in")


def read_sets(params: Params, corpus: Corpus) -> Sets | None:
    """The sets that a link names, if it names any rows."""
    if not params.text("these"):
        return None
    rows = _read_side(params, "these", corpus)
    against = params.text("against")
    if not against:
        return Sets(rows)
    if against in (ALL, OTHERS) and not params.text("against_in"):
        return Sets(rows, against)
    return Sets(rows, _read_side(params, "against", corpus))


def _read_side(params: Params, name: str, corpus: Corpus) -> Side:
    try:
        [named] = csv.reader([params.text(name)], strict=True)
    except csv.Error:
        raise SimcoreError(f"In the link, {name} takes values between commas, each whole or in quotes.") from None
    return Side.of(corpus, params.texts.get(f"{name}_in"), named)


def set_params(sets: Sets | None) -> dict[str, str | None]:
    """The changes that give a link these sets, or none."""
    changes: dict[str, str | None] = dict.fromkeys(SET_PARAMS)
    if sets is None:
        return changes
    changes |= side_params("these", sets.these.column, sets.these.named)
    if isinstance(sets.against, Side):
        changes |= side_params("against", sets.against.column, sets.against.named)
    elif sets.against == OTHERS:
        changes["against"] = OTHERS
    return changes


def side_params(name: str, column: str | None, named: Sequence[str]) -> dict[str, str | None]:
    """The changes that give these values, or ids, to the side with this name: "these" or "against"."""
    if column is None:
        named = unmistakable(named)
    row = io.StringIO()
    csv.writer(row).writerow(named)
    return {name: row.getvalue().removesuffix("\r\n"), f"{name}_in": column}
