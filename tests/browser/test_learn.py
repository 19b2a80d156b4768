"""The Learn page, edited as a student would."""

import re

from playwright.sync_api import expect

# The characters of an element as they stand on the screen: line by line, from left to right.
AS_DRAWN = """element => {
    element.style.cssText = "white-space: pre; max-width: none";
    const placed = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        for (let at = 0; at < walker.currentNode.length; at++) {
            const range = new Range();
            range.setStart(walker.currentNode, at);
            range.setEnd(walker.currentNode, at + 1);
            const box = range.getBoundingClientRect();
            placed.push([box.left + box.width / 2, range.toString()]);
        }
    }
    return placed.sort((a, b) => a[0] - b[0]).map(([, character]) => character).join("");
}"""
RIGHT_TO_LEFT_WORD = re.compile("[\u0590-\u06ff]+")


def box(visitor, name):
    return visitor.page.get_by_role("textbox", name=name, exact=True)


def write(visitor, **texts):
    for name, text in texts.items():
        visitor.type(f"Text {name}", text)


def assert_only_the_words_are_turned(lines, count):
    expect(lines.filter(has_text=RIGHT_TO_LEFT_WORD)).to_have_count(count)
    for line in lines.all():
        expected = RIGHT_TO_LEFT_WORD.sub(lambda word: word[0][::-1], line.text_content())
        assert line.evaluate(AS_DRAWN) == expected


def test_formulas_read_from_left_to_right_in_any_script(visit):
    visitor = visit("/learn")
    write(visitor, A="אור אור מים بحر", B="אור מים بحر قمر נר", C="שמש")
    lines = visitor.page.locator(".formula, .st-key-top-n p")
    assert_only_the_words_are_turned(lines, 7)
    visitor.page.get_by_text("Jaccard or cosine?").click()
    write(visitor.settle(), A="بحر بحر אור")
    assert_only_the_words_are_turned(lines, 1)


def test_identical_texts_that_score_0_are_explained(visit):
    visitor = visit("/learn")
    write(visitor, A="rose", B="rose", C="rose")
    expect(visitor.body).to_contain_text("÷ (0.0000 × 0.0000), which has no value")
    expect(visitor.body).to_contain_text("Every word of texts A, B and C is in all three texts")
    expect(visitor.body).to_contain_text("By convention it gets 1 against itself")
    write(visitor, C="tulip")
    expect(visitor.body).to_contain_text("(0.4055 × 0.4055) = 1.0000")
    expect(visitor.body).not_to_contain_text("By convention")


def test_one_of_a_thing_is_singular(visit):
    visitor = visit("/learn")
    write(visitor, A="rose", B="rose", C="rose")
    expect(visitor.body).to_contain_text("have 1 distinct word.")
    expect(visitor.body).to_contain_text("with 1 coordinate.")
    visitor.page.get_by_text("Jaccard or cosine?").click()
    write(visitor.settle(), A="rose")
    expect(visitor.body).to_contain_text("“rose” 1 time:")


def test_each_error_has_a_way_out_that_keeps_the_other_edits(visit):
    visitor = visit("/learn?lesson=measures")
    write(visitor, A="AI is", B="?!")
    expect(visitor.alert).to_contain_text("Text B needs at least one word")
    visitor.press("Put the example back in text B")
    expect(box(visitor, "Text B")).to_have_value(re.compile("^AI and humans"))
    visitor.type("Merges", "has")
    expect(visitor.alert).to_contain_text("is not a merge")
    visitor.press("merges back")
    expect(visitor.body).to_contain_text("Jaccard = 1 ÷ 8")


def test_edits_outlast_a_reload_and_stay_out_of_the_link(visit):
    visitor = visit("/learn?lesson=measures")
    write(visitor, A="secret roses")
    visitor.page.get_by_text("Use lemmas too").click()
    visitor.settle()
    box(visitor, "Text B").fill("secret rose")  # The field is not left, so only the browser knows of this.
    visitor.page.reload()
    expect(visitor.body).to_contain_text("Jaccard = 2 ÷ 2")
    assert "secret" not in visitor.page.url

    visitor.go("Corpus").go("Learn")
    expect(box(visitor, "Text A")).to_have_value("secret roses")
    visitor.press("Start again")
    expect(box(visitor, "Text A")).to_have_value(re.compile("^AI is our friend"))
    visitor.open("/learn?lesson=measures")
    expect(visitor.body).to_contain_text("Jaccard = 5 ÷ 10")
