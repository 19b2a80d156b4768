"""HTML, Markdown, XML, DOCX and PDF."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from sample_files import documents, docx, notes, paragraph, pdf, read, unzipped, upload, xlsx, zipped

from simcore import SimcoreError
from simcore.loading import load


def test_html_gives_what_a_reader_sees():
    page = """<html><head><title>Tab</title><style>p {color: red}</style></head><body>
        <script>var x = "<p>no</p>";</script><p>One <b>bo</b>ld<!-- no --> word
        &amp; more<br>next line</p><table><tr><td>a</td><td>b</td></tr></table><pre>x\n  y</pre>
        </body></html><p>after</p>"""
    corpus = read("a.html", page)
    assert corpus.texts == ["One bold word & more\nnext line\n\na b\n\nx\n  y\n\nafter"]
    assert "scripts, styles" in notes(corpus)


def test_a_long_page_is_the_same_wherever_the_parser_pauses():
    unit = "<p title='a>b'>é&amp;猫 x</p><script>no<b>no</script><!-- no -->"
    assert read("a.html", unit * 70_000).texts == ["\n\n".join(["é&猫 x"] * 70_000)]


def test_html_in_the_encoding_it_declares():
    assert read("a.html", '<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2")).texts == ["Łódź"]


def test_html_with_many_unclosed_tags_is_never_cut_short():
    assert read("a.html", "<font>word " * 1500).texts[0].count("word") == 1500
    with pytest.raises(SimcoreError, match="unclosed tags"):
        read("a.html", "<font>word " * 5000)


def test_markdown():
    text = (
        "---\ntitle: Notes\n---\n# Book\n\n## *One*\n\nA **bold** [link](http://example.org)\n"
        "in <your name>[^1]\n\n[^1]: Ibid.\n\nTwo\n---\n\n```\n# not a heading\n```\n\n### Below\n\nmore"
    )
    corpus = read("a.md", text)
    assert documents(corpus) == {
        "One": "A bold link\nin <your name>\n\nIbid.",
        "Two": "# not a heading\n\nBelow\n\nmore",
    }
    assert "title: Notes" in notes(corpus)
    assert read("a.md", "one\n\n***\n\ntwo", split="marker:***").texts == ["one", "two"]


TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>Catalogue</title></teiHeader><text>
  <front><div><p>To the reader</p></div></front>
  <body><div><head>Songs</head>
    <div n="1"><l>a <hi>bo</hi>ld
       line</l><l><choice><orig>loue</orig><reg>love</reg></choice> <gap><desc>lost</desc></gap></l></div>
    <div n="2"><head>The Rose</head><p>red</p></div></div>
    <div><head>A Complaint.</head><p>alas</p></div></body>
  <back><div><p>Errata</p></div></back></text></TEI>"""


def test_tei_splits_at_its_divisions():
    corpus = read("a.xml", TEI)
    assert documents(corpus) == {"1": "a bold line\nloue", "2": "red", "A Complaint": "alas"}
    assert corpus.metadata.to_dict("list") == {"heading": ["", "The Rose", ""], "section": ["Songs", "Songs", ""]}
    assert all(part in notes(corpus) for part in ("TEI header", "To the reader", "Errata"))
    whole = read("a.xml", TEI, split="none").texts[0]
    assert whole.startswith("To the reader")
    assert whole.endswith("Errata")


def test_other_xml_has_a_paragraph_for_each_record():
    text = '<!DOCTYPE r [<!ENTITY e "é">]><r><a><t>one</t><b>caf&e; <i>x</i>y</b></a><a><t>two</t></a></r>'
    assert read("a.xml", text, split="paragraphs").texts == ["one\ncafé xy", "two"]


@pytest.mark.parametrize("kind", ["xml", "html", "docx", "xlsx"])
@pytest.mark.parametrize("through", ["entity", "parameter", "dtd"])
def test_entities_never_read_files(kind, through, tmp_path):
    secret, dtd = tmp_path / "secret.txt", tmp_path / "secret.dtd"
    secret.write_text("classified")
    dtd.write_text('<!ENTITY e "classified">')
    doctype = {
        "entity": f'<!DOCTYPE r [<!ENTITY e SYSTEM "{secret.as_uri()}">]>',
        "parameter": f'<!DOCTYPE r [<!ENTITY % p SYSTEM "{dtd.as_uri()}"> %p;]>',
        "dtd": f'<!DOCTYPE r SYSTEM "{dtd.as_uri()}">',
    }[through]
    data = docx(paragraph("word &e;"), doctype) if kind == "docx" else f"{doctype}<r>word &e;</r>"
    if kind == "xlsx":
        parts = unzipped(xlsx(Sheet=[["text"], ["word MARK"]]))
        (name,) = (name for name, part in parts.items() if b"MARK" in part)
        data = zipped(parts | {name: doctype.encode() + parts[name].replace(b"MARK", b"&e;")})
    corpus = load([upload(f"a.{kind}", data), upload("b.txt", "good")])
    assert "classified" not in "".join(corpus.texts + corpus.notes)


def test_docx_keeps_tables_footnotes_and_insertions():
    more = (
        '<w:r><w:footnoteReference w:id="2"/><w:br/></w:r><w:ins><w:r><w:t>new</w:t></w:r></w:ins>'
        "<w:del><w:r><w:delText>old</w:delText></w:r></w:del>"
    )
    cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in ("left", "right"))
    data = docx(
        paragraph("One", "Titre1")
        + paragraph("Claim", more=more)
        + paragraph("Two", "Titre1")
        + f"<w:tbl><w:tr>{cells}</w:tr></w:tbl>",
        styles='<w:style w:styleId="Titre1"><w:name w:val="heading 1"/></w:style>',
        footnotes=f'<w:footnote w:id="2">{paragraph("Source")}</w:footnote>',
        comments=paragraph("Really?"),
    )
    corpus = read("a.docx", data)
    assert documents(corpus) == {"One": "Claim\nnew\n\nSource", "Two": "left\n\nright"}
    assert "Left out the comments" in notes(corpus)
    assert "tracked changes" in notes(corpus)


def test_docx_with_typed_headings():
    data = docx("".join(map(paragraph, ["Chapter 1", "one", "Chapter 2", "two"])))
    assert documents(read("a.docx", data)) == {"Chapter 1": "one", "Chapter 2": "two"}


def test_pdf_pages_and_chapters():
    corpus = read("a.pdf", pdf("Chapter 1\nan extra-\nordinary line\nand more", "", "Chapter 2\ntwo"))
    assert documents(corpus) == {"Chapter 1": "an extraordinary line\nand more", "Chapter 2": "two"}
    assert "may be scanned: 2." in notes(corpus)
    assert read("a.pdf", pdf("Chapter 1\na", "Chapter 1\nb", "Chapter 2\nc")).ids == ["Chapter 1", "Chapter 2"]
    assert len(read("a.pdf", pdf("1\nfirst page", "2\nsecond page"))) == 1


@pytest.mark.parametrize(
    ("data", "reason"),
    [(pdf(""), "no text in it; it may be scanned"), (pdf("x", locked=True), "locked"), (pdf("x")[:60], "damaged")],
    ids=["scanned", "locked", "damaged"],
)
def test_a_bad_pdf_among_good_files(data, reason):
    corpus = load([upload("bad.pdf", data), upload("good.pdf", pdf("words"))])
    assert documents(corpus) == {"good": "words"}
    assert f"Skipped bad.pdf: {reason}" in notes(corpus)


def test_pdfs_from_many_threads():
    def text(number):
        return read("a.pdf", pdf(*[f"text of file {number}"] * 10), split="none").texts[0]

    with ThreadPoolExecutor(8) as pool:
        texts = list(pool.map(text, range(64)))
    assert texts == ["\n\n".join([f"text of file {number}"] * 10) for number in range(64)]
