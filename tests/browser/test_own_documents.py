import io
import re
import shlex
import subprocess
import sys
import zipfile

import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.samples import zipf_texts
from tests.serving import ROOT, SIMCORE, serving

PAGES = ["Compare", "Document", "Structure", "Corpus", "Heatmap"]
SURVEY = "question,answer\nWhat did you make of it?,Très bon café et thé\nAnd what of the rest?,Le café est très bon\n"


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_upload_a_zip_and_a_table_then_reload_and_open_a_pair(visit):
    visitor = visit("/corpus")
    essays = {"ar.txt": "القطة تجلس على السجادة", "he.txt": "החתול יושב על השטיח", "bad.pdf": "%PDF-1.4"}
    visitor.upload(essays_zip=zipped(essays), survey_csv=SURVEY.encode("cp1252"))
    visitor.choose("Column of texts", "answer")
    expect(visitor.page.get_by_role("group", name="Import report")).to_contain_text("bad.pdf")
    visitor.adopt().page.reload()
    expect(visitor.page.get_by_test_id("text-a")).to_contain_text("Très bon café")
    expect(visitor.slider("Top")).to_have_attribute("aria-valuetext", "all words")
    visitor.page.mouse.click(*visitor.cell(1, 2, 4))
    expect(visitor.title).to_contain_text("ar and he")
    for side in "ab":
        expect(visitor.page.get_by_test_id(f"text-{side}").locator("p")).to_have_css("direction", "rtl")
    assert len(visitor.params["corpus"]) >= 22
    for page in PAGES:
        expect(visitor.go(page).body).to_contain_text("4 documents")
        if page != "Corpus":  # It lists the examples.
            expect(visitor.body).not_to_contain_text(re.compile("sonnet", re.IGNORECASE))
    expect(visit().title).to_contain_text("Sonnet 46")


def test_a_pasted_poem_takes_its_place_among_the_sonnets(visit):
    visitor = visit("/corpus")
    visitor.page.get_by_text("Add them to the current 154 sonnets").click()
    visitor.type("Or paste texts, with a line of three dashes between them", "Darling buds of a temperate summer")
    expect(visitor.adopt().title).to_contain_text(re.compile("Darling buds.* and Sonnet 18"))
    expect(visitor.slider("Top")).to_have_attribute("aria-valuetext", re.compile("20"))
    expect(visitor.body).to_contain_text("article preset")
    expect(visitor.body).to_contain_text("Shakespeare’s 154 sonnets and 1 other document")


def test_a_lone_file_without_headings_is_offered_a_split(visit):
    visitor = visit("/corpus")
    visitor.upload(notes_txt=b"Red wine.\n\nRed roses.\n\nWhite wine.")
    expect(visitor.body).to_contain_text("Choose a way to split it")
    visitor.choose("Split", "Into paragraphs")
    expect(visitor.adopt().body).to_contain_text("3 of 3 pairs")


@pytest.mark.parametrize("token", ["forgotten", "README.md", str(ROOT / "docs")])
def test_a_link_to_no_corpus_says_so(visit, token):
    visitor = visit(f"/?corpus={token}")
    expect(visitor.alert).to_contain_text("no longer has the corpus")
    expect(visitor.heatmap).to_have_count(0)


def test_text_stays_text(visit):
    odd = ["<b>x</b>", "**x**", "$5 and $6", ":red[x]", "=1+1", "<img src=x onerror=alert(1)>"]
    table = pd.DataFrame(
        {"id": odd, "text": [f"{text} same words here too" for text in odd], "<i>kind</i>": odd[:2] * 3}
    )
    visitor = visit("/corpus")
    visitor.upload(odd_csv=table.to_csv(index=False).encode())
    visitor.adopt().page.mouse.move(*visitor.cell(1, 6, 6))
    expect(visitor.page.get_by_test_id("hover")).to_contain_text(odd[5])
    visitor.page.mouse.click(*visitor.cell(1, 6, 6))
    for page in PAGES:
        expect(visitor.go(page).body).to_contain_text(odd[0])
        expect(visitor.page.locator("img[src=x], .sc i")).to_have_count(0)
    visitor.press("Export")
    assert "'=1+1" in pd.read_csv(io.BytesIO(visitor.download("Matrix"))).columns
    assert b"<img" not in visitor.download("Report")


@pytest.mark.parametrize("several", [False, True])
def test_the_shown_python_and_command_reproduce_the_download(visit, tmp_path, several):
    table = pd.DataFrame({"one": zipf_texts(12), "it's": zipf_texts(12, seed=1), "kind": ["é", "-b", "é"] * 4})
    (tmp_path / "my table.csv").write_text(table.to_csv(index=False), encoding="utf-8")
    visitor = visit("/corpus")
    more = {"more_txt": b"w1 w2"} if several else {}
    visitor.upload(**{"my table_csv": (tmp_path / "my table.csv").read_bytes()}, **more)
    visitor.choose("Column of texts", "it's")
    settings = (
        "n=6&min=0.01&preset=themes&stop_words=0&measure=jaccard&merge=w2=w3&ignore=w4+w5&only=kind&is=é&distinct=1"
    )
    visitor.open(f"/?corpus={visitor.adopt().params['corpus']}&{settings}").press("Export")
    saved = visitor.download(re.compile("^Pairs$"))
    assert saved.count(b"\n") > 5
    if several:
        (tmp_path / "corpus.jsonl").write_bytes(visitor.download("Download corpus.jsonl"))

    expect(visitor.page.locator("pre code")).to_have_count(2)
    python, command = visitor.page.locator("pre code").all_inner_texts()
    python += "\nresult.to_csv('python.csv', index=False)"
    for arguments in (["-c", python], ["-m", *shlex.split(command), "-o", "command.csv"]):
        subprocess.run([sys.executable, *arguments], cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}, check=True)
    assert (tmp_path / "command.csv").read_bytes() == saved
    assert pd.read_csv(tmp_path / "python.csv").equals(pd.read_csv(io.BytesIO(saved)))


@pytest.mark.parametrize("texts", [["alone"], ["one two", "two three"], ["same"] * 4])
def test_the_smallest_corpora_get_sensible_pages(visit, tmp_path, texts):
    pd.DataFrame({"text": texts, "kind": "x"}).to_csv(tmp_path / "few.csv", index=False)
    with serving([*SIMCORE, "app", tmp_path / "few.csv"]) as (address, _):
        expected = {"structure": "Number of clusters", "structure?show=network": "Connected sets"}
        expected |= {"structure?show=groups": "cannot be tested", "compare": "Rank 1 of", "": "Rank 1 of"}
        visitor = visit("/document", address)
        expect(visitor.body).to_contain_text("Nearest neighbours")
        for path, text in expected.items():
            expect(visitor.open(f"/{path}").body).to_contain_text(text if len(texts) > 1 else "split it or add more")


def test_a_reader_jumps_between_matches_in_long_texts(visit):
    first, second = ("\n".join(zipf_texts(3000, 12, seed)).replace("w", mark) for seed, mark in enumerate("xy"))
    shared = "\nthe words that both of them have\n"
    visitor = visit("/corpus")
    visitor.upload(a_txt=(first + shared).encode(), b_txt=(second[:90_000] + shared + second[90_000:]).encode())
    visitor.adopt().go("Compare").press("Next match")
    for side in "ab":
        expect(visitor.page.get_by_test_id(f"text-{side}").locator(".current")).to_be_in_viewport()
