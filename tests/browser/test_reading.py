"""Finding a text, and reading it."""

from playwright.sync_api import expect


def test_the_picker_by_keyboard(visit):
    visitor = visit("/compare?a=46&b=47")
    field = visitor.page.get_by_role("combobox", name="First sonnet")
    field.focus()
    visitor.page.keyboard.type("sonnet130\n")
    expect(visitor.title).to_contain_text("Sonnet 130 and Sonnet 47")
    expect(field).to_be_focused()

    visitor.settle().page.keyboard.type("BETWIXT mine")
    option = visitor.page.get_by_role("option", name="Sonnet 47 Betwixt mine eye", selected=True)
    expect(field).to_have_attribute("aria-activedescendant", option.get_attribute("id"))
    field.press("Enter")
    expect(visitor.title).to_contain_text("Sonnet 47 and Sonnet 130")

    visitor.settle().page.keyboard.type("spaceship")
    expect(visitor.page.get_by_role("status").filter(has_text="No id, title or first line")).to_be_visible()
    field.press("Escape")
    expect(field).to_have_value("Sonnet 47")
    field.press("ArrowDown")
    expect(option).to_be_in_viewport()
    field.press("ArrowDown")
    field.press("Enter")
    expect(visitor.title).to_contain_text("Sonnet 48 and Sonnet 130")
