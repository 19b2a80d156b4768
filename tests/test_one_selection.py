"""Count, picture, list, rank and export describe the same pairs."""

import numpy as np
import pytest

from simcore.calls import Call
from tests.pages import view_of


@pytest.mark.parametrize("limit", [{"across": "group"}, {"within": "group"}])
def test_the_count_and_the_picture_are_of_the_kept_pairs(limit):
    selection = view_of(min=0.26, **limit).selection
    exported = selection.run(Call("pairs"))
    assert selection.survey.spread.reaching(0.26) == len(exported) < 23

    rows, columns = np.nonzero(selection.drawn_survey.levels[::9, ::9])
    ids = selection.corpus.ids[::9]
    assert len(rows) and all(selection.keeps(ids[row], ids[column]) for row, column in zip(rows, columns, strict=True))
    assert selection.keeps("1", "2") == ("within" in limit)
