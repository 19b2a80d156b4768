"""A column in bins, such as created:month, in filters and sets."""

import pandas as pd
import pytest

import simcore
from simcore import Corpus, SimcoreError, editing
from simcore.cli import main

METADATA = {
    "sent": ["01/02/2024", "03/02/2024", "04/03/2024", "25/03/2024", "02/04/2024"],
    "mark": ["100", "-3", "25", "5", "-15"],
    "class": ["A", "A", "A", "B", "A"],
}
ESSAYS = Corpus(list("abcde"), [f"red rose {letter}" for letter in "abcde"], pd.DataFrame(METADATA))


def test_a_range_of_bins_runs_by_their_numbers():
    analysis = simcore.analyze(ESSAYS).compare({"mark:10": "-10 to under 0..20 to under 30"}, "others")
    matrix = analysis.matrix()
    assert (list(matrix.index), list(matrix.columns)) == (["b", "c", "d"], ["a", "e"])


def test_a_part_reads_its_dates_as_the_whole_does():
    """Only class B has a date that shows the day to be first."""
    analysis = simcore.analyze(ESSAYS).only("class", "A")
    assert list(analysis.only("sent:month", "2024-02").matrix().index) == ["a", "b"]
    assert list(analysis.compare({"sent:month": "2024-03..2024-04"}).matrix().index) == ["c", "e"]


def test_a_command_takes_bins_in_filters_and_sets(tmp_path, capsys):
    path = tmp_path / "essays.simcore"
    ESSAYS.save(path)
    flags = ["--only", "sent:quarter=2024 Q1", "--only", "class=A", "--these", "sent:month=2024-03"]
    assert main(["pairs", str(path), *flags, "--format", "csv"]) == 0
    assert [line[:3] for line in capsys.readouterr().out.splitlines()[1:]] == ["c,a", "c,b"]


def test_bins_are_no_column_to_remove():
    with pytest.raises(SimcoreError, match="in bins"):
        editing.remove_column(ESSAYS, "sent:month")
