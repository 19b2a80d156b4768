"""What programs and sites put around an author's words is left out."""

import pytest
from sample_files import docx, paragraph, whole

LINE = "The tide came in over the flats, and the birds rose before it."


@pytest.mark.parametrize(
    "page",
    [
        f'<div id="header"><a href="/">Gazette</a> Local news</div><p>{LINE}</p><div id="footer">All ours.</div>',
        f"<header><h1>Gazette</h1></header><nav>Home</nav><p>{LINE}</p><aside><h2>Popular</h2>Jam</aside>",
        f'<div class="cookie-banner">Accept?</div><div class="sidebar"><h3>Archive</h3>May</div><p>{LINE}</p>',
        f"<article>{LINE}</article><footer>{'A company of long standing. ' * 20}</footer>",
        f'<article><p>{LINE}</p><section id="comments"><h2>2 comments</h2>Thanks!</section></article>',
        f'<p><span class="pb">[4]</span><span class="x">[Pg 5]</span>{LINE}<del>It sank.</del></p>',
        f'<p>{LINE}<span style="vertical-align:super">3</span></p>',
        f"<p>{LINE}²</p>",
    ],
)
def test_a_page_gives_its_article(page):
    assert whole("a.html", page) == LINE


def test_marks_typed_as_raised_digits():
    assert whole("a.txt", "Otters¹ swim.²³ Ten km², 10⁻⁶ and ¹⁴C stay.") == "Otters swim. Ten km², 10⁻⁶ and ¹⁴C stay."


def test_a_mark_after_a_year_is_no_power():
    assert whole("a.html", "In 1914<sup>2</sup> it was 10<sup>6</sup> km²") == "In 1914 it was 106 km²"


@pytest.mark.parametrize(
    "text",
    [
        f"+++\ntitle = 'Tides'\n+++\n\n{LINE}",
        f"---\n# Settings\ntitle: Tides\n---\n{LINE}",
        f'::: {{.note}}\n{LINE} [@lee2020, p. 3] {{#tide}}\n:::\n\n{{{{< figure src="a.png" >}}}}',
        f'[{LINE}][1]\n[1]: https://example.org/tides\n\n<iframe src="https://example.org/map"></iframe>',
    ],
)
def test_dialects_of_markdown(text):
    assert whole("a.md", text) == LINE


def test_slides_and_epigraphs_in_latex():
    source = r"\newgeometry{left=2cm}\begin{frame}[fragile]{Tides}rise\end{frame}\epigraph{and fall}{Ann}"
    assert whole("a.tex", source).split() == ["Tides", "rise", "and", "fall", "Ann"]


@pytest.mark.parametrize(
    ("cues", "spoken"),
    [
        (["ANN: Look.", "(door slams)", "Listen: rain."], "Look.\nListen: rain.\nGo.\nNow."),
        (["Ann Lee: Look.", "Bo: Where?", "Ann Lee: Up."], "Look.\nWhere?\nUp.\nGo.\nNow."),
    ],
)
def test_speakers_names_are_not_spoken(cues, spoken):
    assert (
        whole("a.srt", "".join(f"00:00:01,000 --> 00:00:02,000\n{cue}\n\n" for cue in [*cues, "Go.", "Now."])) == spoken
    )


def test_type_too_small_to_see_is_hidden():
    tiny = '<w:r><w:rPr><w:sz w:val="2"/></w:rPr><w:t>padding</w:t></w:r>'
    assert whole("a.docx", docx(paragraph(LINE, more=tiny))) == LINE


def test_an_editors_marks_in_tei():
    body = 'The commit-<lb/>tee<hi rend="sup">1</hi> of the Anglo-<lb/>Saxon<ref target="#n2">2</ref> club'
    body += '<note type="editorial">Sic.</note><index><term>clubs</term></index>'
    assert whole("a.xml", f"<TEI><text><p>{body}</p></text></TEI>") == "The committee of the Anglo-Saxon club"
