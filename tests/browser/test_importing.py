"""The controls of the Corpus page, each of which is also a keyword and a flag."""

import re
import shlex
import subprocess
import sys

from playwright.sync_api import expect

from tests.loading.sample_files import xlsx, zipped
from tests.serving import ROOT

POLISH = "Zażółć gęślą jaźń, bo źrebię śpi w słońcu przy łące."
BOOK = "\n\n".join(
    f"BOOK {book}\n\n" + "\n\n".join(f"Chapter {n}\n\nOn day {n} of year {book} it rained." for n in (1, 2, 3))
    for book in ("I", "II")
)
ANSWERS = [[f"p{n}", f"I like the {n} old trees", f"Mend the {n} broken <b>gates</b> soon"] for n in range(1, 5)]
WORKBOOK = xlsx(
    Answers=[["Who", "What do you like?", "What = wrong?"], *ANSWERS],
    Notes=[["Asked in May"], ["Line"], ["The first of the notes"], ["The second of the notes"]],
)


def report(visitor):
    return visitor.page.get_by_role("group", name="Import report")


def previewed(visitor):
    return visitor.page.get_by_role("group", name="Documents")


def test_a_level_of_headings_outlasts_a_picture_and_adding(visit):
    visitor = visit("/corpus")
    visitor.upload(book_txt=BOOK.encode())
    expect(visitor.body).to_contain_text("Preview: 6 documents")
    visitor.page.get_by_role("radiogroup").get_by_text("2 books").click()
    expect(visitor.body).to_contain_text("Preview: 2 documents")
    visitor.upload(cover_png=b"\x89PNG")
    expect(report(visitor)).to_contain_text("1 of 2 files was left out. Loaded 2 documents.")
    visitor.page.get_by_text("Add them to the current").click()
    expect(report(visitor)).to_contain_text("Added 2 documents to the 154")
    visitor.upload(sequel_txt=BOOK.replace("rained", "snowed").encode())
    expect(report(visitor)).to_contain_text("Did not split any file")
    expect(visitor.page.get_by_role("radiogroup")).to_have_count(0)


def test_an_encoding_is_picked_for_one_file(visit):
    visitor = visit("/corpus")
    visitor.upload(fr_txt="Il était déjà très tôt, l’été.".encode("cp1252"), pl_txt=POLISH.encode("cp1250"))
    visitor.choose("File with a guessed encoding", "pl.txt")
    expect(report(visitor)).not_to_contain_text("encoding=")
    encoding = re.compile("^(Selected .*)?Encoding$")
    visitor.choose(encoding, "Unicode (UTF-8)")
    expect(report(visitor)).to_contain_text("Skipped pl.txt: not valid UTF-8")
    visitor.choose(encoding, "Central European (Windows-1250)")
    expect(previewed(visitor)).to_contain_text(POLISH)
    expect(previewed(visitor)).to_contain_text("déjà très tôt")


def test_sheets_header_and_columns_in_any_order(visit):
    visitor = visit("/corpus")
    visitor.upload(park_xlsx=WORKBOOK)
    visitor.choose("Column of ids", "None: number the rows")
    visitor.choose("Column of texts", "What do you like? — I like the 1 old trees")
    expect(report(visitor)).to_contain_text('left out "Notes"')
    visitor.page.get_by_role("button", name="Clear all").click()
    expect(visitor.body).to_contain_text("Choose at least one sheet")
    visitor.choose("Sheets", "Notes")
    visitor.page.keyboard.press("Escape")
    visitor.choose("Header row", "Row 2 — Line")
    expect(visitor.body).to_contain_text("Preview: 2 documents")
    visitor.choose("Header row", "No header")
    expect(visitor.body).to_contain_text("Preview: 4 documents")
    expect(previewed(visitor)).to_contain_text("Asked in May")


def test_the_shown_script_repeats_the_picks(visit, tmp_path):
    files = {"park.xlsx": WORKBOOK, "my pl.txt": POLISH.encode("cp1250"), "t.csv": "id,text\nx,Mend the old gates"}
    (tmp_path / "all.zip").write_bytes(zipped(files))
    visitor = visit("/corpus")
    visitor.upload(all_zip=zipped(files))
    visitor.choose("Sheets", "Notes")
    visitor.page.keyboard.press("Escape")
    visitor.choose("Header row", re.compile("^Row 1"))
    visitor.choose("Column of texts", "What = wrong?")
    visitor.choose("Column of ids", "None: number the rows")
    visitor.choose(re.compile("^(Selected .*)?Encoding$"), "Western European (Mac)")
    visitor.page.get_by_text("Keep HTML as typed", exact=True).click()
    expect(previewed(visitor)).to_contain_text("<b>gates</b>")
    visitor.adopt().press("Export")
    saved = visitor.download(re.compile("^Pairs$"))

    expect(visitor.page.locator("pre code")).to_have_count(2)
    python, command = visitor.page.locator("pre code").all_inner_texts()
    python += "\nassert len(corpus) == 9 and '<b>' in corpus.texts[1] and 'ż' not in corpus.texts[0]"
    for arguments in (["-c", python], ["-m", *shlex.split(command), "-o", "command.csv"]):
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True)
    assert (tmp_path / "command.csv").read_bytes() == saved
