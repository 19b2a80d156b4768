"""What the picker's route finds."""

import pandas as pd
import pytest

from simcore import Corpus
from simcore.results.directory import Directory
from simcore.ui import answers
from tests.pages import view_of

TEXTS = {
    "Ode140:1": "Sing of the harbour",
    "Ode1:41": "A harbour light",
    "Ode14:1": "L’été s’en va\nsecond line",
    "Ode14:2": "Straße im Regen",
    "7": "Light on the harbour wall",
}


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("ode14", ["Ode14:1", "Ode14:2", "Ode140:1"]),
        (" ODE 14 1", ["Ode14:1"]),
        ("ode 1.41", ["Ode1:41"]),
        ("l'ete", ["Ode14:1"]),
        ("strasse", ["Ode14:2"]),
        ("light", ["7", "Ode1:41"]),
        ("wall light", ["7"]),
        ("night piece", ["Ode1:41"]),
        ("document 7", ["7"]),
        ("poem 7", ["7"]),
        ("second line", []),
        (".*", []),
    ],
)
def test_ids_titles_and_first_lines_are_found_however_typed(typed, expected):
    metadata = pd.DataFrame({"Title": [None, "Night-Piece", None, None, None]})
    corpus = Corpus(list(TEXTS), list(TEXTS.values()), metadata)
    assert [corpus.ids[position] for position in Directory.of(corpus).find(typed)] == expected


def ask(**params):
    answer = answers.answer("documents", view_of(**params))
    return [choice["id"] for choice in answer["choices"]], answer["summary"]


def test_the_route_keeps_to_the_filter():
    assert ask(typed="Sonnet 130") == (["130"], "1 sonnet")
    assert ask(typed="sonnet 15", only="group", **{"is": "Cupid"})[0] == ["153", "154"]


def test_a_long_list_is_cut_around_the_chosen_document(monkeypatch):
    monkeypatch.setattr("simcore.ui.picker.MOST_CHOICES", 4)
    assert ask(chosen="50")[0] == ["48", "49", "50", "51"]
    assert ask(chosen="154")[0] == ["151", "152", "153", "154"]
    assert ask(chosen="gone")[0] == ["1", "2", "3", "4"]
    assert ask(typed="sonnet")[1].startswith("The first 4 of 154 sonnets")
