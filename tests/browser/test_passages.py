"""Reading aligned texts, and naming templates."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.test_reading import PASSAGES, long_text
from tests.serving import SIMCORE, serving

TOPS = """() => [...document.querySelectorAll(".aligned .scroll")].map(
    (pane) => pane.querySelector(".current").getBoundingClientRect().top - pane.getBoundingClientRect().top
)"""
ARE_LEVEL = f"(below) => {{ const [a, b] = ({TOPS})(); return Math.abs(a - b) < 5 && a > below && a < 400; }}"


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    path = tmp_path_factory.mktemp("pair") / "pair.json"
    texts = [long_text("a", (500, 100)), long_text("b", (300, 550))]
    path.write_text(json.dumps([text.replace(" and so on", "") for text in texts]))
    with serving([*SIMCORE, "app", path]) as (address, _):
        yield address


def test_two_texts_move_together_by_key_dot_plot_and_wheel(visit, pair):
    page = visit("/compare?preset=reuse&n=5", pair).page
    count = page.locator(".match-count")
    first_text = page.locator(".aligned .scroll").first
    expect(count).to_have_text("Passage 2 of 2")
    first_text.press("ArrowRight")
    expect(count).to_have_text("Passage 1 of 2")
    page.wait_for_function(ARE_LEVEL, arg=0)

    page.locator('.dot-plot [data-jump="p2"] .stroke').click(force=True)
    expect(count).to_have_text("Passage 2 of 2")
    page.wait_for_function(ARE_LEVEL, arg=0)
    page.wait_for_timeout(300)  # A pane aims again for a few frames.
    first_text.hover()
    page.mouse.wheel(0, -150)
    page.wait_for_function(ARE_LEVEL, arg=150)


def test_templates_are_pasted_uploaded_and_removed(visit, pair):
    visitor = visit("/compare?preset=reuse&n=5", pair)
    page = visitor.page
    shares = page.get_by_test_id("shares")
    visitor.press("Options")
    page.get_by_role("textbox", name="Text of the template").fill(PASSAGES[0])
    visitor.press("Leave this text out")
    expect(page.locator(".match-count")).to_have_text("Passage 1 of 1")

    page.get_by_text("Upload", exact=True).first.click()
    file = {"name": "prompt.md", "mimeType": "", "buffer": f"*{PASSAGES[1]}*".encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(shares).to_contain_text("No shared passage")

    visitor.settle().page.reload()
    expect(shares).to_contain_text("No shared passage")
    visitor.settle().press("Options")
    visitor.press("Remove")
    expect(page.locator(".match-count")).to_have_text("Passage 1 of 1")


def test_a_quotation_is_greyed_and_no_longer_shared_on_request(visit):
    saying = "grain that is ground by moonlight makes bitter bread for every stranger"
    visitor = visit("/corpus")
    visitor.upload(Ann_txt=f"He said: “{saying}”.".encode(), Bob_txt=f'We read "{saying}" there.'.encode())
    corpus = visitor.adopt().params["corpus"]
    expect(visitor.open(f"/compare?corpus={corpus}&preset=reuse&n=5").body).to_contain_text("% of Ann is in Bob")
    visitor.press("Options")
    visitor.page.get_by_text("Leave out matter in quotation marks").click()
    expect(visitor.body).to_contain_text("No shared passage of 5 words")
    expect(visitor.page.locator(".text .quotation")).to_have_text([saying, saying])


def test_passages_opens_on_the_pair_that_shares_most_unless_one_was_chosen(visit):
    for path, title in (("/", "Sonnet 36 and Sonnet 96"), ("/?a=1&b=2", "Sonnet 1 and Sonnet 2 0.0000")):
        visitor = visit(path)
        visitor.page.get_by_role("radio", name="Passages").click()
        expect(visitor.title).to_contain_text(title)
