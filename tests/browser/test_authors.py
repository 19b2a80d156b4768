from playwright.sync_api import expect


def test_from_an_answer_to_its_reasons_and_to_a_place_in_the_text(visit):
    visitor = visit("/")
    page = visitor.page
    expect(page.get_by_role("link", name="Authors")).to_have_count(0)

    visitor.open("/?corpus=federalist&preset=style").go("Authors")
    page.get_by_test_id("answers").get_by_role("link", name="55").click()
    expect(page.get_by_test_id("reasons")).to_contain_text("55 is most like Madison")
    assert b"\n55,Madison," in visitor.download("Answers")

    page.get_by_text("Would it notice a stranger?").click()
    expect(page.get_by_test_id("strangers")).to_contain_text("of 73 known papers “like none of these”")

    page.get_by_role("link", name="See it along its length").click()
    page.get_by_test_id("window").last.click()
    expect(page.locator("[aria-current]")).to_have_text("Document")
    assert visitor.params["at"].endswith("-55")
