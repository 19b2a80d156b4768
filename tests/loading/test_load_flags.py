"""A shown command gives `load` the keywords that the shown Python does."""

import os
import shlex

import pytest

from simcore import SimcoreError
from simcore.calls import Call
from simcore.cli.loading_flags import loading_keywords
from simcore.cli.parser import build_parser
from simcore.options import Options
from simcore.render.script import command_line
from simcore.request import Origin, Request


def keywords_of(command):
    return loading_keywords(build_parser().parse_args(shlex.split(command)[1:]))


@pytest.mark.skipif(os.name == "nt", reason="splits the command as a POSIX shell does")
@pytest.mark.parametrize(
    "keywords",
    [
        {"sheet": ["May 2024", "-June"], "header_row": 0, "id_column": "", "keep_html": True, "split": "headings:2"},
        {"text_column": {"a=b.csv": "Is x=1.5=y?", "-c d.csv": "it's"}, "id_column": {"a=b.csv": ""}},
        {"sheet": {"all.zip/a.xlsx": ["One", "Two"]}, "header_row": {"a.xlsx": 3}, "encoding": {"README": "cp1250"}},
    ],
)
def test_keywords_come_back_from_their_flags(keywords):
    request = Request(Origin("all.zip", loading=keywords), Options.create())
    assert keywords_of(command_line(request, Call("pairs"))) == keywords


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--encoding-of cp1250", "takes FILE=NAME"),
        ("--header-row-of a.csv=two", "takes FILE=N"),
        ("--sheet One --sheet-of a.xlsx=Two", "not both"),
    ],
)
def test_a_malformed_choice_for_one_file(flags, message):
    with pytest.raises(SimcoreError, match=message):
        keywords_of(f"simcore pairs all.zip {flags}")
