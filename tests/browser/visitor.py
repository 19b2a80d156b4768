"""One person at the app."""

from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect


class Visitor:
    def __init__(self, browser, address, width=1440, height=900, **settings):
        self.address, self.faults = address, []
        self.page = browser.new_context(viewport={"width": width, "height": height}, **settings).new_page()
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("request", self._check_request)
        self.page.on("response", lambda response: response.status >= 500 and self.faults.append(response.url))
        self.heatmap = self.page.get_by_test_id("heatmap")
        self.title = self.page.locator(".pair-title")
        self.alert = self.page.locator(".sc-notice[role=alert]")
        self.body = self.page.locator("body")

    def _check_request(self, request):
        if not request.url.startswith((self.address, "blob:", "data:")):
            self.faults.append(f"Request to {request.url}")

    def open(self, path):
        self.page.goto(self.address + path)
        self.page.wait_for_selector(".masthead")
        return self.settle()

    def settle(self):
        """Wait until the script has stood still for a moment."""
        self.page.wait_for_function(
            """() => {
                const running = !document.querySelector('[data-test-script-state="notRunning"]');
                if (running || !window.stillSince) window.stillSince = performance.now();
                return performance.now() - window.stillSince > 250 && delete window.stillSince;
            }"""
        )
        return self

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.settle().page.url).query))

    def go(self, name):
        self.settle().page.get_by_role("navigation").get_by_role("link", name=name).click()
        expect(self.page.locator("[aria-current]")).to_have_text(name)
        return self.settle()

    def choose(self, label, option):
        self.open_list(self.page.get_by_role("combobox", name=label))
        self.page.get_by_role("option", name=option).first.click()
        self.settle()

    def open_list(self, combobox):
        """A scroll closes an open list, so the page is scrolled first, and comes to rest before the click."""
        combobox.evaluate("element => element.scrollIntoView({ block: 'center' })")
        self.settle()
        combobox.click()

    def type(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(text)
        field.blur()
        self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name)

    def cell(self, row, column, size):
        """Where a cell is on the screen, counting from 1."""
        box = self.heatmap.bounding_box()
        return box["x"] + (column - 0.5) * box["width"] / size, box["y"] + (row - 0.5) * box["height"] / size

    def pixels(self):
        return self.heatmap.evaluate("canvas => canvas.toDataURL()")

    def download(self, name):
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=name).click()
        return Path(download.value.path()).read_bytes()

    def upload(self, **files):
        """Drop files, given as name_ending=bytes, on the Corpus page."""
        dropped = [{"name": name.replace("_", "."), "mimeType": "", "buffer": data} for name, data in files.items()]
        self.page.locator("input[type=file]").set_input_files(dropped)

    def adopt(self):
        self.page.get_by_role("button", name="Use these").click()
        expect(self.heatmap).to_be_visible()
        return self.settle()
