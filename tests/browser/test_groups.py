"""Keywords, shares over time, old spellings and the user's own table."""

import io

import pandas as pd
from playwright.sync_api import expect

ANSWERS = {
    "sent": ["1/2/2024", "1/2/2024", "3/2/2024", "3/2/2024", "4/2/2024", "4/2/2024"],
    "answer": ["N/A", "N/A", "N/A", "@desk the train was late", "the train was late again", "a kind and quick guard"],
}


def with_answers(visit):
    visitor = visit("/corpus")
    visitor.upload(answers_csv=pd.DataFrame(ANSWERS).to_csv(index=False).encode())
    return visitor.adopt()


def test_a_keyword_opens_its_lines_in_its_own_group(visit):
    visitor = visit("/structure?show=groups")
    visitor.page.get_by_role("link", name="black", exact=True).first.click()
    expect(visitor.body).to_contain_text("Dark Lady uses “black”")
    expect(visitor.body).to_contain_text("In the old age black was not counted fair")
    expect(visitor.body).not_to_contain_text("Makes black night beauteous")  # Sonnet 27 is to the Fair Youth.


def test_doubtful_dates_are_asked_about_and_then_charted(visit):
    visitor = with_answers(visit)
    visitor.open(f"/structure?show=time&terms=late&along=sent&corpus={visitor.params['corpus']}")
    expect(visitor.body).to_contain_text("have its day or its month first?")
    visitor.page.get_by_role("link", name="Day first").click()
    shares = pd.read_csv(io.BytesIO(visitor.settle().download("Download the shares")))
    assert shares.period[shares["count"] > 0].tolist() == ["2024-02-03", "2024-02-04"]


def test_the_table_comes_back_without_its_duplicates(visit):
    visitor = with_answers(visit)
    visitor.open(f"/structure?show=network&min=0.9&corpus={visitor.params['corpus']}")
    expect(visitor.body).to_contain_text("N/A ×3")
    workbook = io.BytesIO(visitor.download("One of each set: Excel"))
    saved = pd.read_excel(workbook, engine="openpyxl", keep_default_na=False)
    assert saved.to_dict("list") == {name: [cells[0], *cells[3:]] for name, cells in ANSWERS.items()}
