"""Plain text, Markdown, LaTeX and subtitles, and the kinds of file that are refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import notes, read, upload, whole

from simcore import SimcoreError, load
from simcore.loading.readers.hyphens import mend_hyphens
from simcore.loading.readers.latex import read_latex


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("the after-\n   noon of the fes-\ntival", "the afternoon of the festival"),
        ("the long-\ndistance boat", "the long-distance boat"),
        ("long-\ndistance boats", "long-distance boats"),
        ("the well-\nknown boat", "the well-known boat"),
        ("the Anglo-\nSaxon INTRO-\nDUCTION", "the Anglo-Saxon INTRODUCTION"),
        ("the war of 1914-\n18", "the war of 1914-18"),
        ("the to-day of to-\nday", "the to-day of to-day"),
        ("the pre-\nand post-war thous-\nand", "the pre-\nand post-war thousand"),
        ("die Frau-\nen am Ein-\nund Ausgang der Haus-\ntür", "die Frauen am Ein-\nund Ausgang der Haustür"),
        ("the sea\xad\ngull", "the seagull"),
        ("a pause --\nthen -\na list\n- one-\n\ntwo", "a pause --\nthen -\na list\n- one-\n\ntwo"),
    ],
)
def test_hyphens_at_the_ends_of_lines(broken, mended):
    assert whole("a.txt", broken.replace("\n", "\r\n")) == mended


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["the", "Sea", "ing", "é", "7", "-", "-\n", "\n", " "])).map("".join))
def test_mending_changes_only_hyphens_and_spaces(text):
    gaps = str.maketrans("", "", "- \n")
    assert mend_hyphens(text).translate(gaps) == text.translate(gaps)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("Reeds\n\n![][p]\n\n[p]: <data:image/png;base64," + "QUJD" * 9000 + ">", "Reeds"),
        ("Reeds ![by the pond](data:image/svg+xml;base64," + "QUJD" * 9000 + ")", "Reeds by the pond"),
        ('<p align="center"><img src="data:image/png;base64,QUJD">Reeds</p>', "Reeds"),
        ('[Tall][1] [reeds]\n\n[1]: https://example.org/a "Tip"\n[reeds]: b.md', "Tall reeds"),
        ("Reeds[^a] sway[^b]\n\n[^a]: Ibid.\n[^b]: Twice.", "Reeds sway\n\nIbid.\n\nTwice."),
        ("<!-- one\n\ntwo -->\nA <title> by <a name>", "A <title> by <a name>"),
        ("word " * 3000 + "[end](https://example.org)", "word " * 3000 + "end"),
    ],
    ids=["image reference", "image", "html image", "links", "footnotes", "comment", "long paragraph"],
)
def test_markdown_gives_no_data_or_addresses(source, text):
    assert whole("a.md", source) == text


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("one % unseen\ntwo 5\\% mu%\n  d\n% unseen\n\nthree", "one two 5% mud\n\nthree"),
        (r"Br\"ucke gar\c{c}on \ae{}ther---``so''", "Brücke garçon æther—“so”"),
        (r"\textcolor{red}{one} \href{http://a.org/%20}{two}\cite[p.~3]{key}\label{x} \emph{th}ree", "one two three"),
        (r"\unknown[width=3]{one} \vspace*{2cm}\includegraphics[scale=2]{a.png}two", "one two"),
        (r"One\footnote{Source.} two", "One two\n\nSource."),
        (r"\begin{tabular}{ll}a & b\\ c & d\end{tabular}", "a b\nc d"),
        (r"\begin{itemize}[nosep]\item one \item[Two] three\end{itemize}", "one\n\nTwo three"),
        (r"one \begin{comment}no\end{comment}\iffalse no\fi two", "one two"),
        ("\\begin{lstlisting}[language=C]\nx % {y\n\\end{lstlisting}\nafter", "x % {y\n\nafter"),
        (r"the \place{} in $x^2$", "the Fens in x2"),
        (r"\maketitle one", "Reeds\n\none"),
        (r"one } two {three", "one two three"),
    ],
)
def test_latex_gives_what_is_printed(source, text):
    preamble = r"\documentclass{article}\usepackage{xcolor}\title{Reeds}\newcommand{\place}{Fens}\setup{a=b}"
    assert whole("a.tex", preamble + r"\begin{document}" + source + r"\end{document} after the end") == text


def test_latex_sections_and_includes():
    said = []
    prose = read_latex(r"\chapter[Short]{The \emph{Fen}} a \section*{Eels} b \input{tables/eels}", said.append)
    assert [(heading.level, heading.label) for heading in prose.headings] == [(2, "The Fen"), (3, "Eels")]
    assert "includes: tables/eels" in said[-1]


def test_latex_that_is_nested_too_deeply_is_refused():
    with pytest.raises(SimcoreError, match="nested too deeply"):
        read("a.tex", "{" * 5000 + "word")


SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}<i>Mind the step,</i>
- in room

2
00:00:02,000 --> 00:00:03,000
[door creaks]
101

3
00:00:03,000 --> 00:00:04,000
Tea &amp; cake.
"""
VTT = """WEBVTT
Language: en

STYLE
::cue { color: red }

f3a1-22/0
00:01.000 --> 00:02.000 align:start
<v Ann Lee>Mind the step,</v>
in<00:01.500><c> room</c>

NOTE unseen

00:02.000 --> 00:03.000
101
Tea &amp; cake.
"""


@pytest.mark.parametrize(("name", "content"), [("a.srt", SRT), ("a.vtt", VTT)], ids=["srt", "vtt"])
def test_subtitles_are_one_document_of_spoken_words(name, content):
    assert read(name, content).texts == ["Mind the step,\nin room\n101\nTea & cake."]


def test_rolling_captions_say_each_line_once_and_a_refrain_stays():
    def captions(*cues):
        return "WEBVTT\n" + "".join(f"\n00:01.000 --> 00:02.000\n{cue}\n" for cue in cues)

    assert whole("a.vtt", captions(" \none", "one", "one\ntwo", "two", "two\nthree")) == "one\ntwo\nthree"
    assert whole("a.vtt", captions("Run!", "Run!", "Why?", "Bees.")) == "Run!\nRun!\nWhy?\nBees."


@pytest.mark.parametrize(
    ("name", "way_out"), [("a.doc", "save it as DOCX"), ("a.pages", "Export To"), ("a.gdoc", "download the document")]
)
def test_refusals_give_the_way_out_even_for_a_named_path(tmp_path, name, way_out):
    (tmp_path / name).write_text('{"doc_id": "abc"}')
    with pytest.raises(SimcoreError, match=way_out):
        load(tmp_path / name)


def test_an_unknown_kind_is_read_only_when_its_path_is_named(tmp_path):
    (tmp_path / "a.log").write_text("some words")
    assert load(tmp_path / "a.log").texts == ["some words"]
    corpus = load([upload("a.log", "some words"), upload("b.txt", "other words")])
    assert corpus.ids == ["b"]
    assert "Skipped a.log: not a format" in notes(corpus)
