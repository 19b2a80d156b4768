"""PDF: margins, broken words, glyphs, forms, bookmarks and the process that reads them."""

import os
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import documents, drawn_pdf, notes, pdf, read, upload, whole

from simcore import load
from simcore.loading.readers.pdf import process, read_pdf
from simcore.loading.readers.pdf.margins import remove_margins
from simcore.loading.readers.pdf.pages import Line, Page
from simcore.runtime import progress

BODIES = [
    ["The tide came in over the marsh", "and covered the old causeway."],
    ["Nobody crossed before the morning", "when the water had drained away."],
    ["A heron stood where the road had been", "and would not move for the cart."],
    ["By noon the mud was dry and cracked", "under the wheels of the carrier."],
]


def body(lines, top=100):
    return [(line, 72, top + 14 * number, 12) for number, line in enumerate(lines)]


def plain(bodies):
    return "\n\n".join("\n".join(lines) for lines in bodies)


@pytest.mark.parametrize(
    "margins",
    [
        lambda n: [("Marsh Studies Quarterly", 72, 40, 10), (f"Page {n} of 4", 280, 760, 10)],
        lambda n: [(f"Okafor {n}", 480, 45, 12)],
        lambda n: [(f"- {n + 211} -", 290, 700, 12)],
        lambda n: [([f"{n} THE CAUSEWAY", f"ANN OKAFOR {n}"][n % 2], 72, 60, 10)],
        lambda n: [(f"{['Tides', 'Roads', 'Birds', 'Mud'][n - 1]} {n + 30}", 72, 70, 10)],
        lambda n: [("Marsh College", 72, 40, 10), ("Autumn term", 72, 52, 10)],
        lambda n: [("i" * n if n < 4 else "iv", 300, 760, 10)],
        lambda n: ["q 0 1 -1 0 400 400 cm", ("Downloaded by a reader", 0, 500, 9), "Q"],
    ],
    ids=["head and foot", "surname", "offset", "left and right", "section", "two rows", "roman", "sideways"],
)
def test_margins_are_left_out_even_when_drawn_last(margins):
    data = drawn_pdf(*[body(lines) + margins(number) for number, lines in enumerate(BODIES, 1)])
    corpus = read("a.pdf", data, split="none")
    assert corpus.texts == [plain(BODIES)]
    assert "Left out the running heads and page numbers" in notes(corpus)


def test_the_margins_of_a_single_page():
    tagged = ["/Artifact BMC", ("Marsh College", 72, 40, 12), "EMC"]
    assert whole("a.pdf", drawn_pdf([*tagged, *body(BODIES[0]), ("1", 300, 750, 12)])) == plain(BODIES[:1])
    assert whole("a.pdf", drawn_pdf([("Marsh College", 72, 40, 9), *body(BODIES[0])])) == plain(BODIES[:1])
    assert whole("a.pdf", drawn_pdf([("A Title", 72, 40, 12), *body(BODIES[0])])).startswith("A Title")


@pytest.mark.parametrize(("title", "size"), [("Sonnet {}", 12), ("Walk {}", 18)])
def test_titles_that_count_with_the_pages_stay(title, size):
    pages = [[(title.format(number), 72, 70, size), *body(lines)] for number, lines in enumerate(BODIES, 1)]
    assert all(title.format(number) in whole("a.pdf", drawn_pdf(*pages)) for number in (1, 2, 3, 4))


def test_a_speaker_who_opens_some_pages_stays():
    bodies = [["KEEPER", *BODIES[0]], BODIES[1], ["KEEPER", *BODIES[2]], BODIES[3]]
    assert whole("a.pdf", drawn_pdf(*map(body, bodies))) == plain(bodies)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 8), min_size=2, max_size=8), st.integers(1, 500), st.sampled_from([14, 28]))
def test_only_the_margins_are_removed(line_counts, first_number, leading):
    pages = []
    for page, count in enumerate(line_counts):
        lines = [Line(f"line {'a' * page}x{'b' * row}", 100 + leading * row, 12) for row in range(count)]
        pages.append(Page(792, [Line("A head", 40, 10), *lines, Line(str(first_number + page), 750, 10)], []))
    bodies = [page.lines[1:-1] for page in pages]
    remove_margins(pages)
    assert [page.lines for page in pages] == bodies


@pytest.mark.parametrize("note_number", [[("1", 72, 697, 6), ("Ibid.", 76, 700, 10)], [("1 Ibid.", 72, 700, 10)]])
def test_a_word_is_joined_past_a_footnote_and_the_margins(note_number):
    first = [("Otters", 72, 100, 12), ("1", 108, 96, 7), (" were seen by the commit-", 112, 100, 12), *note_number]
    second = body(["tee at the weir."])
    head = ("River notes", 72, 40, 10)
    text = whole("a.pdf", drawn_pdf([head, *first], [head, *second]))
    assert text == "Otters were seen by the committee\nIbid.\n\nat the weir."


@pytest.mark.parametrize(("margin", "y"), [("1 May 2020", 20), ("1/1", 775), ("1 of 1", 775)])
def test_a_margin_that_starts_with_a_marks_number_is_not_its_footnote(margin, y):
    page = [("Otters hunt by night", 72, 100, 12), ("1", 192, 96, 7), (margin, 72, y, 8)]
    assert whole("a.pdf", drawn_pdf(page)) == "Otters hunt by night"


def test_a_power_is_not_a_footnote_mark():
    assert whole("a.pdf", drawn_pdf([("It covers nine km", 72, 100, 12), ("2", 174, 96, 7)])) == "It covers nine km2"


def test_real_hyphens_are_kept():
    text = whole("a.pdf", pdf("It was the long-\ndistance ferry of the har-\nbour."))
    assert text == "It was the long-distance ferry of the harbour."


def test_accents_that_are_drawn_apart():
    runs = [("Gr", 72, 100, 12), ("¨", 84, 100, 12), ("une ", 84, 100, 12), ("´", 108, 97, 12), ("Ecole", 108, 100, 12)]
    assert whole("a.pdf", drawn_pdf(runs)) == "Grüne École"
    assert whole("a.pdf", drawn_pdf([("it´s x^y", 72, 100, 12)])) == "it´s x^y"


@pytest.mark.parametrize("one_by_one", [False, True])
@pytest.mark.parametrize("words", [["הספר", "משנת", "1984", "אבד"], ["كتب", "في", "Le Monde", "قصة", "جميلة"]])
def test_right_to_left_text_is_in_reading_order(words, one_by_one):
    shown = " ".join(word if word.isascii() else word[::-1] for word in reversed(words))
    runs = [(shown, 72, 100, 12)]
    if one_by_one:
        runs = [(character, 72 + 6 * index, 100, 12) for index, character in enumerate(shown)]
    assert whole("a.pdf", drawn_pdf(runs)) == " ".join(words)


def test_answers_follow_their_questions():
    fields = [
        "<</Subtype/Widget/FT/Tx/T(b)/V(At dusk)/Rect[72 540 400 570]>>",
        "<</Subtype/Widget/Parent 103 0 R/Rect[72 640 400 670]>>",
        "<</Subtype/FreeText/Contents(Typed below)/Rect[72 340 400 370]>>",
        "<</FT/Tx/T(a)/V(By the weir)/Kids[101 0 R]>>",
        "<</Subtype/Widget/FT/Tx/T(c)/V(Unseen)/F 2/Rect[72 240 400 270]>>",
    ]
    data = drawn_pdf(
        [("Where?", 72, 100, 12), ("When?", 72, 200, 12)],
        catalog="/AcroForm<</Fields[100 0 R 103 0 R 104 0 R]>>",
        objects=fields,
        page_entries="/Annots[100 0 R 101 0 R 102 0 R 104 0 R]",
    )
    assert whole("a.pdf", data) == "Where?\nBy the weir\nWhen?\nAt dusk\nTyped below"


def test_bookmarks_are_headings():
    bookmarks = [
        "<</First 101 0 R>>",
        "<</Title(The Tide)/Dest[1000 0 R/Fit]/Next 102 0 R>>",
        "<</Title(The Heron)/Dest[1002 0 R/Fit]/Next 103 0 R>>",
        "<</Title(Unprinted)/Dest[1004 0 R/Fit]>>",
    ]
    pages = [body(["1. THE TIDE", *BODIES[0]]), body([*BODIES[1], "The", "Heron", *BODIES[2]]), body(BODIES[3])]
    prose = read_pdf(drawn_pdf(*pages, catalog="/Outlines 100 0 R", objects=bookmarks), print)
    printed = [(heading.label, prose.text[heading.start : heading.end]) for heading in prose.headings]
    assert printed == [("The Tide", "1. THE TIDE"), ("The Heron", "The\nHeron"), ("Unprinted", "")]
    assert prose.text[prose.headings[2].start :] == plain(BODIES[3:])


def unpacking_to(content):
    packed = zlib.compress(content, 1)
    stream = f"<</Length {len(packed)}/Filter/FlateDecode>>stream\n{packed.decode('latin-1')}\nendstream"
    return drawn_pdf([], objects=[stream]).replace(b"/Contents 1001", b"/Contents 100")


@pytest.mark.parametrize(
    ("limit", "value", "reason"),
    [
        ("MAX_MEMORY", 120_000_000, "120 MB of memory"),
        ("MAX_PAGE_SECONDS", 0.2, "0.2 seconds for a page"),
        ("MAX_FILE_SECONDS", 0.2, "0.2 for a file"),
    ],
)
def test_a_pdf_past_a_limit_is_skipped_and_the_next_is_read(monkeypatch, limit, value, reason):
    monkeypatch.setattr(process, limit, value)
    heavy = unpacking_to(b"BT /F 12 Tf (word) Tj ET " * 2_000_000)
    corpus = load([upload("a.pdf", heavy), upload("b.pdf", pdf("words"))])
    assert documents(corpus) == {"b": "words"}
    assert reason in notes(corpus)
    assert "Read a.pdf" not in notes(corpus)


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(process, "MAX_CHARACTERS", 8)
    corpus = load([upload("a.pdf", pdf("far too many words", "more")), upload("b.pdf", pdf("words"))])
    assert documents(corpus) == {"b": "words"}


def test_one_worker_reads_many_files(monkeypatch):
    started = []
    start = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *args, **options: started.append(1) or start(*args, **options))
    assert len(load([upload(f"{number}.pdf", pdf(f"file {number}")) for number in range(30)])) == 30
    assert len(started) <= 1


def test_a_cancelled_file_leaves_no_pages_for_the_next():
    def cancel(task, done):
        raise KeyboardInterrupt

    with progress.listening(cancel), pytest.raises(KeyboardInterrupt):
        read("a.pdf", pdf(*["stale"] * 50))
    assert whole("b.pdf", pdf("fresh")) == "fresh"


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf("words"))
    (tmp_path / "script.py").write_text("import simcore\nprint('start')\nprint(*simcore.load('a.pdf').texts)")
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-W", "error::ResourceWarning", "script.py"]
    result = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("start\nwords\n", "")
