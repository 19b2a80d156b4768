"""DOCX, ODT and RTF."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import docx, notes, odt, paragraph, read, unzipped, whole, zipped

from simcore import SimcoreError
from simcore.loading.archives import Budget
from simcore.loading.readers.docx import read_docx
from simcore.loading.readers.odt import read_odt
from simcore.loading.readers.rtf import read_rtf

RAISED = '<w:vertAlign w:val="superscript"/>'


def run(text, formatting=""):
    return f"<w:r><w:rPr>{formatting}</w:rPr><w:t>{text}</w:t></w:r>"


def rtf(body):
    return (r"{\rtf1\ansi\deff0{\fonttbl{\f0\fcharset0 Times;}{\f1\fcharset204 Times;}}" + body + "}").encode("latin-1")


def headings(prose):
    return [(heading.level, heading.label) for heading in prose.headings]


def test_docx_hidden_text_is_left_out_and_reported():
    styles = (
        '<w:style w:styleId="Base"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="Key"><w:basedOn w:val="Base"/></w:style>'
    )
    runs = run(" padding", "<w:vanish/>") + run(" styled", '<w:rStyle w:val="Key"/>')
    shown_again = run("shown", '<w:vanish w:val="0"/>')
    corpus = read("a.docx", docx(paragraph("Seen", more=runs) + paragraph("key", "Key", shown_again), styles=styles))
    assert corpus.texts == ["Seen\n\nshown"]
    assert "hidden text of a.docx" in notes(corpus)
    assert "padding styled key" in notes(corpus)
    with pytest.raises(SimcoreError, match="formatted as hidden"):
        read("a.docx", docx(paragraph("key", "Key"), styles=styles))


def test_docx_prompts_and_ruby_readings_are_left_out():
    prompt = f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Type here')}</w:sdtContent></w:sdt>"
    filled = f"<w:sdt><w:sdtPr/><w:sdtContent>{run('山')}</w:sdtContent></w:sdt>"
    ruby = f"<w:r><w:ruby><w:rt>{run('かわ')}</w:rt><w:rubyBase>{run('川')}</w:rubyBase></w:ruby></w:r>"
    assert whole("a.docx", docx(f"<w:p>{prompt}{filled}{ruby}</w:p>")) == "山川"
    essay = "word " * 200 + "end"
    assert whole("a.docx", docx(f"<w:p>{prompt.replace('Type here', essay)}</w:p>")) == essay


@pytest.mark.parametrize(
    ("before", "raised", "after", "text"),
    [
        ("Herons", ["12"], " wade", "Herons wade"),
        ("wade.", ["1", ",", "2"], "", "wade."),
        ("Herons", ["3 "], "wade", "Herons wade"),
        ("in 1984", ["4"], "", "in 1984"),
        ("the 19", ["th"], " day", "the 19th day"),
        ("5 km", ["2"], "", "5 km2"),
        ("M", ["lle"], " Roux", "Mlle Roux"),
    ],
)
def test_raised_footnote_marks_go_and_other_raised_text_stays(before, raised, after, text):
    runs = "".join(run(piece, RAISED) for piece in raised)
    assert whole("a.docx", docx(paragraph(before, more=runs + run(after)))) == text
    assert whole("a.rtf", rtf(rf"{before}{{\super {''.join(raised)}}}{after}")) == text
    style = '<style:style style:name="Up"><style:text-properties style:text-position="super 58%"/></style:style>'
    span = f'<text:span text:style-name="Up">{"".join(raised)}</text:span>'
    assert whole("a.odt", odt(f"<text:p>{before}{span}{after}</text:p>", style)) == text


def embedding(name, content):
    parts = unzipped(docx(paragraph("Cover") + '<w:altChunk xmlns:r="links" r:id="c"/>' + paragraph("End")))
    links = f'<Relationships><Relationship Id="c" Type="x/aFChunk" Target="/word/{name}"/></Relationships>'
    return zipped(parts | {"word/_rels/document.xml.rels": links, f"word/{name}": content})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("part.html", "<meta charset=utf-8><p>Un été</p>"),
        (
            "part.mht",
            "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\nUn =C3=A9t=C3=A9",
        ),
        ("part.docx", docx(paragraph("Un été"))),
        ("part.rtf", rtf(r"Un \'e9t\'e9")),
        ("part.txt", "Un été"),
    ],
    ids=["html", "mht", "docx", "rtf", "txt"],
)
def test_docx_embedded_parts_are_read_in_place(name, content):
    assert whole("a.docx", embedding(name, content)) == "Cover\n\nUn été\n\nEnd"


def test_docx_names_an_embedded_part_that_it_cannot_read():
    assert "Left out part.bin, which is embedded in a.docx" in notes(read("a.docx", embedding("part.bin", b"\xd0\xcf")))


def test_docx_styles_inherit_their_heading_level():
    styles = (
        '<w:style w:styleId="H"><w:name w:val="heading 2"/></w:style>'
        '<w:style w:styleId="Tale"><w:basedOn w:val="H"/></w:style>'
        '<w:style w:styleId="List"><w:basedOn w:val="H"/><w:pPr><w:outlineLvl w:val="9"/></w:pPr></w:style>'
        '<w:style w:styleId="Loop"><w:basedOn w:val="Loop"/></w:style>'
    )
    data = docx(paragraph("Contents", "List") + paragraph("Frost", "Tale") + paragraph("Cold", "Loop"), styles=styles)
    assert headings(read_docx(data, Budget(), print)) == [(2, "Frost")]


def test_docx_joins_a_large_initial_to_its_word():
    initial = f'<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>{run("O")}</w:p>'
    assert whole("a.docx", docx(initial + paragraph("nce"))) == "Once"


def test_odt():
    body = """<text:tracked-changes><text:p>struck</text:p></text:tracked-changes>
      <text:h text:outline-level="2">Frost</text:h>
      <text:p>It<text:s/>was<text:note><text:note-citation>1</text:note-citation><text:note-body>
      <text:p>A source.</text:p></text:note-body></text:note> co<text:span>ld</text:span><office:annotation
      ><text:p>Really?</text:p></office:annotation><text:span text:style-name="Off"> padding</text:span></text:p>
      <table:table><table:table-row><table:table-cell><text:p>cell</text:p></table:table-cell></table:table-row>
      </table:table>"""
    styles = '<style:style style:name="Off"><style:text-properties text:display="none"/></style:style>'
    corpus = read("a.odt", odt(body, styles), split="none")
    assert corpus.texts == ["Frost\n\nIt was cold\n\nA source.\n\ncell"]
    assert all(said in notes(corpus) for said in ("padding", "comments", "tracked changes"))
    assert headings(read_odt(odt(body), Budget(), print)) == [(2, "Frost")]


def test_rtf():
    data = rtf(
        r"{\stylesheet{\s1 heading 1;}}{\info{\title Unseen}}{\header Running head\par}"
        r"\pard\s1 Frost\par\pard It was{\super\chftn}{\*\footnote\pard A source.} co" + "\r\n" + r"ld{\v  padding}"
        r"{\deleted  struck} {\field{\*\fldinst HYPERLINK http://example.org}{\fldrslt here}}{\pict\bin3 }{}}\par "
        r"caf\'e9 {\f1 \'ec\'e8\'f0} \u945?\uc0\u946 \u-10179\u-8704  \{x\}"
    )
    corpus = read("a.rtf", data, split="none")
    assert corpus.texts == ["Frost\n\nIt was cold here\n\nA source.\n\ncafé мир αβ😀 {x}"]
    assert all(said in notes(corpus) for said in ("padding", "page headers"))
    assert headings(read_rtf(data, print)) == [(1, "Frost")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_rtf_with_letters_that_are_not_escaped(encoding):
    assert whole("a.rtf", r"{\rtf1\ansi un été \'e0 Nîmes}".encode(encoding)) == "un été à Nîmes"


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_rtf_gives_back_any_characters(text):
    units = memoryview(text.encode("utf-16")[2:]).cast("h")
    assert read_rtf(rtf("".join(rf"\u{unit}\'3f" for unit in units)), print).text == text


@pytest.mark.parametrize("name", ["a.docx", "a.odt", "a.rtf"])
def test_a_file_that_is_not_what_it_is_called(name):
    with pytest.raises(SimcoreError, match="damaged"):
        read(name, "only words")
