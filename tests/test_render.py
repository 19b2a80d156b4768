import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from simcore.render.concordance import concordance
from simcore.render.findings import why_measures_differ
from simcore.render.side_by_side import side_by_side
from simcore.results.disagreement import cosine_beside_jaccard
from tests.samples import analyze, compare, zipf_texts

PIECES = ["rose ", "red ", "<b>", "&amp;", "\n", "\n\n", "😀", " ", "Rose’s ", '"']


@pytest.mark.filterwarnings("ignore:.*scores 0 against")
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map("".join), min_size=2, max_size=2))
def test_marks_sit_on_their_words_and_change_no_text(texts):
    texts = [f"x {text}" for text in texts]
    why = analyze(texts).explain("1", "2", min_words=2)
    articles = html.fromstring(str(side_by_side(why))).xpath("//div[@class='section']")
    for article, text, side in zip(articles, texts, "ab", strict=True):
        assert "".join(article.text_content().split()) == "".join(text.split())
        marks = article.xpath(".//*[@data-t]")
        assert len(marks) == why.terms[f"count_{side}"].sum()
        assert all(mark.text.lower().removesuffix("’s") == mark.get("title").split(":")[0] for mark in marks)
        for number, (start, end) in enumerate(why.passages[[f"{side}_start", f"{side}_end"]].to_numpy()):
            spans = [span for span in article.xpath(".//span[@data-p]") if f"p{number}" in span.get("data-p").split()]
            assert "".join("".join(span.text_content() for span in spans).split()) == "".join(text[start:end].split())


def test_slider_stops_are_bounded_and_hold_the_link_s_n(sonnets):
    def stops_of(texts, wanted):
        comparison = compare(texts)
        return comparison.measure.slider.stops(comparison.documents, wanted)

    assert stops_of(sonnets, 20) == list(range(1, 93))
    long = analyze(zipf_texts(3, 20_000))
    stops = stops_of(long.corpus, 137)
    assert len(stops) < 30 and 137 in stops and stops[-1] == long.terms().document.value_counts().max()


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["a b c d", "a b c d"], "roughly agree"),
        (["a b c", "a b c d e f g h i"], "Document 1 lies almost wholly inside the longer Document 2"),
        (["sea " * 9 + "a b c", "sea " * 7 + "d e f"], "higher because of repetition. “sea”: 9 uses"),
        (["sea " * 30 + "a b c", "a b c d"], "Document 1 uses “sea” 30 times"),
    ],
)
def test_cosine_beside_jaccard(texts, expected):
    why = analyze(texts, measure="count-cosine").explain("1", "2")
    assert expected in why_measures_differ(cosine_beside_jaccard(why))


def test_the_pages_of_a_concordance_hold_every_use_once():
    comparison = compare(["Rose\n" * 150, "none", "\n\nrose\n" * 300])
    pages = [html.fromstring(str(concordance(comparison, "ROSE", page, lambda *_, **__: "."))) for page in (1, 2, 3)]
    lines = [int(cell.text) for page in pages for cell in page.xpath("//td[2]")]
    assert lines == [*range(1, 151), *range(1, 301)]


def test_long_ids_are_shortened_to_what_differs():
    names = [f"ENG101 Essay 2 - {name} (revised)" for name in ("Ann", "Anna Lee")]
    corpus = analyze(dict.fromkeys(names, "text")).corpus
    assert [corpus.short(name, 14) for name in names] == ["Ann", "Anna Lee"]


def test_one_of_each_identical_text_keeps_the_scores():
    analysis = analyze(["n/a", "red wine", "n/a", "red rose"])
    assert analysis.distinct().matrix().equals(analysis.matrix().loc[["1", "2", "4"], ["1", "2", "4"]])
