"""Small files that once crashed a reader, lost text without a word, or took time or memory out of all proportion."""

import json
import random

import pytest
from lxml import etree

import simcore
from benchmarks import fuzz
from benchmarks.fuzz_samples import EPUB, ODS, SAMPLES
from simcore.corpus import Trace
from simcore.loading.readers import docx_styles, epub, markdown, markup, odt
from tests.loading import sample_files
from tests.loading.sample_files import docx, drawn_pdf, notes, paragraph, read, whole, zipped

CUE = "00:00:01,000 --> 00:00:02,000\n"
ATTRIBUTES = "".join(f' a{number}=">"' for number in range(1000))


def chained_footnotes(count):
    def citing(number):
        return paragraph("word", more=f'<w:r><w:footnoteReference w:id="{number}"/></w:r>')

    footnotes = [f'<w:footnote w:id="{number}">{citing(number + 1)}</w:footnote>' for number in range(count)]
    return docx(citing(0), footnotes="".join(footnotes))


def calls_of(monkeypatch, module, name):
    """A list that gets the arguments of each call."""
    calls = []
    original = getattr(module, name)

    def recording(*arguments):
        calls.append(arguments)
        return original(*arguments)

    monkeypatch.setattr(module, name, recording)
    return calls


REFUSED = {
    "arguments.tex": (r"\sqrt[" * 14 + "a", "many of its braces"),
    "accents.tex": (r"\'{" * 14 + "a" + "}" * 14, "too much text"),
    "verbatim.tex": (r"\def\a{\verb|" + "a" * 20_000 + "|}" + r"\a" * 300, "too much text"),
    "citation.tex": (r"Otters \cite{key swim \emph{far}", r"never closed in .\\cite\{key"),
    "options.tex": (r"Otters \begin{figure}[h swim", "never closed"),
    "footnotes.docx": (chained_footnotes(1000), "nested too deeply"),
    "spaces.ods": (
        zipped(ODS | {"content.xml": ODS["content.xml"].replace('c="1"', 'c="30000000"')}),
        "repeated cells",
    ),
    "attributes.docx": (docx(f"<w:p{ATTRIBUTES}/>"), "1,000 attributes"),
    "attributes.xml": (f"<a{ATTRIBUTES}>word</a>", "1,000 attributes"),
    "attributes.ods": (zipped(ODS | {"content.xml": f"<a{ATTRIBUTES}/>"}), "1,000 attributes"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(name):
    content, cause = REFUSED[name]
    with pytest.raises(simcore.SimcoreError, match=cause):
        read(name, content)


WHOLE = {
    "switch.tex": r"\let\ifdraft\iffalse \begin{document} Otters swim \end{document}",
    "mention.tex": r"\begin{document} Otters \verb|\iffalse| \verb|\end{document}| swim \fi \end{document}",
    "comment.tex": r"Otters \begin{comment} swim",
    "emphasis.tex": r"Otters \emph{swim",
    "brace.rtf": r"{\rtf1 {\b Otters}} swim}",
    "entity.srt": f"{CUE}Otters &#{'9' * 5000}; swim",
    "cell.csv": "id,text\na,Otters<br>use <!-- and swim",
    "frame.md": "Otters <iframe> swim",
    "rule.xml": f"<a>Otters {'=' * 2000} swim</a>",
}


@pytest.mark.parametrize("name", WHOLE)
def test_the_text_goes_on_after_the_damage(name):
    assert whole(name, WHOLE[name]).endswith("swim")


REPORTED = {
    "comment.html": ("Otters <!-- swim", "may be missing"),
    "quote.html": ('Otters <p id="a>swim</p>', "may be missing"),
    "script.epub": (zipped(EPUB | {"a.html": "Otters <script> swim"}), "may be missing"),
    "group.rtf": (r"{\rtf1 Otters {\*\unknown swim}", "may be missing"),
    "binary.rtf": (r"{\rtf1 Otters \bin999 swim}", "may be missing"),
    "times.srt": (f"1\n00:00:0l --> 00:00:02\nOtters\n\n2\n{CUE}swim", "Otters"),
}


@pytest.mark.parametrize("name", REPORTED)
def test_text_that_damage_hides_is_reported(name):
    content, words = REPORTED[name]
    assert words in notes(read(name, content))


@pytest.mark.parametrize("name", ["a.html", "a.epub", "a.rtf", "a.vtt"])
def test_a_sound_file_gets_no_warning(name):
    said = notes(read(name, fuzz.case(SAMPLES[name], 0, None)))
    assert "may be missing" not in said
    assert "before the first times" not in said


def test_a_lack_of_memory_is_not_blamed_on_the_xml(monkeypatch):
    def run_out(*_):
        raise etree.XMLSyntaxError("unknown error", etree.ErrorTypes.ERR_NO_MEMORY, 1, 1)

    monkeypatch.setattr(etree, "fromstring", run_out)
    with pytest.raises(MemoryError):
        markup.parse_xml(b"<a/>")


def test_a_place_in_a_pdf_may_overflow():
    page = [f"BT /F 8 Tf {'50' * 75} 772 Td (Otters) Tj ET", ("Herons wait.", 50, 200, 12)]
    assert "Herons wait." in whole("a.pdf", drawn_pdf(page[:1], page))


def test_a_long_name_is_not_copied_into_each_row():
    name = "a" * 10_000
    corpus = read("a.json", json.dumps({"columns": [name], "data": [["Otters swim"]]}))
    assert len(corpus.traced(Trace.LAYOUT)[0]) < 1000
    corpus = read("a.json", json.dumps({name: [{"text": "Otters"}], "b": [{"text": "swim"}]}))
    assert len(corpus.column("list")[0]) < 1000


def test_a_long_address_is_not_copied_into_each_link(monkeypatch):
    calls = calls_of(monkeypatch, markdown, "page_text")
    assert whole("a.md", f"[a]: {'b' * 10_000} '{'c' * 10_000}'\n\n[a] [a]") == "a a"
    assert len(calls[0][0]) < 1000


def test_a_style_is_read_once(monkeypatch):
    word_styles = calls_of(monkeypatch, docx_styles, "_read_style")
    read("a.docx", docx(paragraph("a", "H") * 5, styles='<w:style w:styleId="H"/>'))
    open_styles = calls_of(monkeypatch, odt, "_settings")
    read("a.odt", sample_files.odt('<text:p text:style-name="H">a</text:p>' * 5, '<style:style style:name="H"/>'))
    assert len(word_styles) == len(open_styles) == 1


def test_a_book_has_one_page_of_navigation(monkeypatch):
    pages = calls_of(monkeypatch, epub, "parse_html")
    items = "".join(f'<item id="{number}" href="a.html" properties="nav"/>' for number in range(9))
    read("a.epub", zipped(EPUB | {"book.opf": f'<package>{items}<itemref idref="0"/></package>'}))
    assert len(pages) == 2


@pytest.mark.parametrize("name", SAMPLES)
def test_the_fuzzer_starts_from_inputs_that_are_read(name):
    sample = fuzz.case(SAMPLES[name], 0, None)
    fuzz.parse(name, sample)
    assert any(fuzz.case(SAMPLES[name], 100, random.Random(seed)) != sample for seed in range(3))
