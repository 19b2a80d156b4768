"""In every format, each word of a file is in a document, in a heading, or in a passage that the report measures."""

import re
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import docx, drawn_pdf, notes, odt, paragraph, read, zipped

HEADINGS = ["Contents", "Preface", "Notes", "Chapter 1", "Chapter 2", "BOOK I", "BOOK II", "I", "II", "Frost", "Thaw"]
BLOCKS = st.tuples(st.integers(0, 2), st.sampled_from(HEADINGS)) | st.tuples(st.just(0), st.sampled_from([1, 7, 30]))
TRACER = re.compile(r"\bw\d{3}\b")


def each(blocks, heading, plain):
    """A block is a level, which is 0 for a plain paragraph, and a text."""
    return "".join((heading if level else plain).format(level=level, text=text) for level, text in blocks)


def as_html(blocks):
    return each(blocks, "<h{level}>{text}</h{level}>", "<p>{text}</p>")


def as_epub(blocks):
    package = '<manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest>'
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfiles><rootfile full-path="a.opf"/></rootfiles></container>',
            "a.opf": f'<package>{package}<spine><itemref idref="a"/></spine></package>',
            "a.xhtml": as_html(blocks),
        }
    )


def as_docx(blocks):
    styles = "".join(f'<w:style w:styleId="{level}"><w:name w:val="heading {level}"/></w:style>' for level in (1, 2))
    return docx(each(blocks, paragraph("{text}", "{level}"), paragraph("{text}")), styles=styles)


def as_latex(blocks):
    commands = ["", r"\chapter", r"\section"]
    return "".join(f"{commands[level]}{{{text}}}\n\n" for level, text in blocks)


def as_rtf(blocks):
    body = each(blocks, r"\pard\outlinelevel{level} {text}\par ", r"\pard {text}\par ")
    return rf"{{\rtf1 {body}}}"


def as_tei(blocks):
    body = each(blocks, "</div><div><head>{text}</head>", "<p>{text}</p>")
    return f"<TEI><text><body><div>{body}</div></body></text></TEI>"


def as_pdf(blocks):
    return drawn_pdf([(text, 20, 200 + 8 * row, 4) for row, (_, text) in enumerate(blocks)])


WRITERS = {
    "txt": lambda blocks: each(blocks, "\n\n{text}\n\n", "{text}\n\n"),
    "md": lambda blocks: "".join(f"{'#' * level} {text}\n\n" for level, text in blocks),
    "odt": lambda blocks: odt(
        each(blocks, '<text:h text:outline-level="{level}">{text}</text:h>', "<text:p>{text}</text:p>")
    ),
    "html": as_html,
    "epub": as_epub,
    "docx": as_docx,
    "tex": as_latex,
    "rtf": as_rtf,
    "xml": as_tei,
    "pdf": as_pdf,
}


@pytest.mark.parametrize("ending", WRITERS)
@settings(derandomize=True, deadline=None, database=None, max_examples=40)
@given(st.lists(BLOCKS, min_size=3, max_size=12))
def test_no_word_is_lost_or_doubled(ending, shapes):
    """A number in place of a text stands for a paragraph of that many words, each of which occurs only once."""
    numbers = count(100)
    blocks = []
    for level, shape in [*shapes, (0, 7)]:
        if isinstance(shape, int):
            shape = " ".join(f"w{next(numbers)}" for _ in range(shape)) + "."
        blocks.append((level, shape))
    written = TRACER.findall(" ".join(text for _, text in blocks))
    content = WRITERS[ending](blocks)

    [whole] = read(f"a.{ending}", content, split="none").texts
    assert whole.split() == " ".join(text for _, text in blocks).split()

    corpus = read(f"a.{ending}", content)
    kept = TRACER.findall(" ".join(corpus.texts))
    assert kept == sorted(set(kept))
    reported = set(TRACER.findall(notes(corpus)))
    closed_up = " ".join(whole.split())
    for size, first_words in re.findall(r'\(([\d,]+) characters?, "([^"]*)…"\)', notes(corpus)):
        for start in re.finditer(re.escape(first_words), closed_up):
            reported.update(TRACER.findall(closed_up[start.start() :][: int(size.replace(",", ""))]))
    assert set(kept) | reported == set(written)
