"""HTML, TEI and EPUB give the author's text, and report the rest."""

import pytest
from sample_files import documents, notes, read, zipped

from simcore import SimcoreError

STORY = "The miller opened the sluice at dawn, and the wheel began to turn in the cold brown water of the race."
LINKS = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Shop", "Login"))


@pytest.mark.parametrize(
    "html",
    [
        f"<nav>{LINKS}</nav><main><article><p>{STORY}</p></article></main><footer>We use cookies.</footer>",
        f"<nav><h2>Menu</h2>{LINKS}</nav><main>{STORY}</main><aside><h2>Related</h2>More</aside><h2>Contact</h2>Us",
        f'<div id="top"><ul>{LINKS}</ul></div><div>{STORY}</div><div class="site-footer">By <a href="/">us</a></div>',
        f'<ul>{LINKS}</ul><p>{STORY}</p><div id="comments"><a href="/al">Al</a> {"I agree. " * 99}</div>',
    ],
)
def test_a_page_gives_its_article_alone(html):
    corpus = read("a.html", html)
    assert documents(corpus) == {"a": STORY}
    assert "Home Shop Login" in notes(corpus)


@pytest.mark.parametrize(
    "html",
    [
        f"<main><article>{STORY}</article><article>kept</article></main>",
        f"<article><header>kept</header><p>{STORY}</p></article>",
        f"<p>{STORY}</p><blockquote>Yours, <footer>kept</footer></blockquote>",
        f'<div class="with-sidebar"><a href="/">Home</a> {STORY} kept</div>',
        f'<body style="display:none">{STORY} kept</body>',
        f"<style>@media print {{ .a {{display:none}} }}</style>{STORY} <p class=a>kept</p>",
        f'<head><script src="a.js"/><title/></head>{STORY} kept',
    ],
)
def test_nothing_of_the_authors_is_taken_for_the_sites(html):
    text = read("a.html", html).texts[0]
    assert STORY in text
    assert "kept" in text


@pytest.mark.parametrize("attribute", ["hidden", 'style="DISPLAY: none"', 'class="gone"'])
def test_hidden_text_is_left_out_and_reported(attribute):
    corpus = read("a.html", f"<style>p, .gone {{ display: none }}</style>{STORY}<span {attribute}>secret words</span>")
    assert corpus.texts == [STORY]
    assert 'hidden text of a.html (12 characters, "secret words")' in notes(corpus)


def test_footnote_marks_go_but_endings_and_powers_stay():
    html = "Mills<sup>1</sup> turn<sup><a href=#n>2</a></sup> on<a href=#m>[3]</a> the 19<sup>th</sup>, 4 m<sup>2</sup>"
    assert read("a.html", html).texts == ["Mills turn on the 19th, 4 m2"]


def test_page_numbers_are_in_no_id_or_word():
    html = '<h2><span class="pagenum">p. 7</span>DAWN</h2>mi<span class="pagenum">[8]</span>ll<h2>DUSK</h2>owl'
    assert documents(read("a.html", html)) == {"DAWN": "mill", "DUSK": "owl"}


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize(
    ("name", "opening"),
    [("a.html", '<meta charset="latin1">'), ("a.xml", '<?xml version="1.0" encoding="ISO-8859-1"?>')],
)
def test_latin_1_means_windows_1252_unless_the_file_was_saved_again(name, opening, encoding):
    assert read(name, f"{opening}<p>“Šárka’s” cœur</p>".encode(encoding)).texts == ["“Šárka’s” cœur"]


def tei(body, before=""):
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader/>{before}<text><body>{body}</body></text></TEI>'


@pytest.mark.parametrize(
    "body",
    [
        "the <app><rdg>old</rdg><rdg>new</rdg></app> mill",
        "the <app><rdg>new</rdg><lem>old</lem></app> mill",
        "the <choice><sic>olde</sic><corr>old</corr></choice> mill",
        'the ol\n  <lb break="no"/>d mi-<pb break="no"/>\n ll',
    ],
)
def test_tei_gives_the_editors_reading(body):
    people = "<standOff><person>Miller</person></standOff>"
    assert read("a.xml", tei(f"<p>{body}</p>", people)).texts == ["the old mill"]


def test_a_note_in_a_tei_heading_is_not_in_its_id():
    body = "<div><head>Low<lb/>Water<note>sic</note></head><p>one</p></div><div><head>Frost</head><p>two</p></div>"
    assert documents(read("a.xml", tei(body))) == {"Low Water": "sic\n\none", "Frost": "two"}


def test_tei_is_cut_at_chapters_with_a_prelude_from_the_front():
    front = '<front><div type="titlepage">Mills</div><div type="liminal"><head>Prelude</head>zero</div></front>'
    chapters = [f'<div type="chapter"><head>{name}</head><p>{STORY}</p></div>' for name in "ABCD"]
    books = f"<div><head>Up</head>{''.join(chapters[:2])}</div><div><head>Down</head>{''.join(chapters[2:])}</div>"
    assert read("a.xml", tei(books).replace("<body>", f"{front}<body>")).ids == ["Prelude", *"ABCD"]


def test_an_included_file_is_named():
    body = '<p>one</p><include xmlns="http://www.w3.org/2001/XInclude" href="two.xml"/>'
    assert 'includes: "two.xml"' in notes(read("a.xml", tei(body)))


NAV = """<nav epub:type="toc"><ol><li><a href="text/title.html">Title</a></li>
  <li><a href="text/z%201.html">Dawn</a></li><li><a href="text/a.html">Noon</a></li>
  <li><a href="text/a.html#dusk">Dusk</a></li></ol></nav>"""
POINTS = {"Title": "title.html", "Dawn": "z%201.html", "Noon": "a.html", "Dusk": "a.html#dusk"}
NCX = "".join(
    f'<navPoint><navLabel><text>{label}</text></navLabel><content src="text/{address}"/></navPoint>'
    for label, address in POINTS.items()
)


def epub(contents_item, **more):
    addresses = ["title.html", "z%201.html", "a.html"]
    items = "".join(f'<item id="{number}" href="text/{address}"/>' for number, address in enumerate(addresses))
    spine = "".join(f'<itemref idref="{number}"/>' for number in range(3))
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "b/book.opf": f"<package><manifest>{items}{contents_item}</manifest><spine>{spine}</spine></package>",
            "b/text/a.html": '<p>two</p><p id="dusk">three</p>',
            "b/text/z 1.html": "<h1>The first</h1><p>one</p>",
            "b/text/title.html": '<section epub:type="titlepage"><h1>Hours</h1></section>',
            "b/nav.html": NAV,
            "b/toc.ncx": f"<ncx>{NCX}</ncx>",
            **more,
        }
    )


@pytest.mark.parametrize(
    "item", ['<item href="nav.html" properties="nav"/>', '<item href="toc.ncx" media-type="application/x-dtbncx+xml"/>']
)
def test_an_epub_is_read_in_order_and_cut_by_its_contents(item):
    corpus = read("a.epub", epub(item))
    assert documents(corpus) == {"Dawn": "one", "Noon": "two", "Dusk": "three"}
    assert '"Hours"' in notes(corpus)


def test_a_locked_or_damaged_epub_is_refused():
    lock = {"META-INF/encryption.xml": '<encryption><CipherReference URI="b/text/a.html"/></encryption>'}
    with pytest.raises(SimcoreError, match="DRM"):
        read("a.epub", epub("", **lock))
    with pytest.raises(SimcoreError, match="not an EPUB"):
        read("a.epub", zipped({"a.txt": "words"}))
