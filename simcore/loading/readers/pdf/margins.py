"""Running heads, feet and page numbers: what a page's margins hold.

The outermost row at the top and at the bottom of each page is compared with the rows at the same height on
the other pages. When it has been taken away, the next row is tried.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property

from simcore.loading.readers.pdf.pages import Line, Page, body_size

_MOST_ROWS = 4  # In one margin.
_SAME_HEIGHT = 2.5  # Points.
_NUMBER = re.compile(r"\d{1,6}")
_ROMAN = r"(?=[ivxl])(?:xl|l?x{0,3})(?:ix|iv|v?i{0,3})"
_ROMAN_AT_AN_END = re.compile(rf"^{_ROMAN}\b(?<=\w)|\b{_ROMAN}$")
_PAGE_WORD = r"(?:page|pg|p|seite|página|pagina|pág|strona|strana|sida|side|sivu|sayfa|стр|страница)\.? ?"
_PAGE_NUMBER = re.compile(rf"(?i:[-–—\[( ]*(?:{_PAGE_WORD})?\d{{1,4}}(?: ?(?:/|\w{{1,3}}) ?\d{{1,4}})?[-–—\]) ]*)")
_PAGE_OF_PAGES = re.compile(rf"(?i)\b{_PAGE_WORD}\d+ ?(?:/|\w{{1,3}}) ?\d+\b")
# With one to a page, these count up as page numbers do.
_NUMBERED_PART = re.compile(
    r"(?i)(?:chapter|part|book|act|scene|section|sonnet|poem|psalm|canto|letter|essay|article|question|answer|"
    r"exercise|problem|task|lesson|day|week|table|figure|chapitre|kapitel|cap[ií]tulo|capitolo|глава) (?:\d+|[ivxl]+)\b"
)


@dataclass(eq=False)
class Row:
    """The lines at one height, at the top or bottom of a page."""

    page_number: int
    lines: list[Line]
    is_top: bool
    distance: float  # From the edge of the page, in points.
    depth: float  # The same, as a share of the page's height.
    gap: float  # To the next row inward.

    @cached_property
    def text(self) -> str:
        """All that the row says."""
        return " ".join(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        """Of its largest type."""
        return max(line.size for line in self.lines)

    @cached_property
    def wording(self) -> str:
        """What stays the same from page to page, even if left and right pages have it in another order."""
        without_numbers = _NUMBER.sub(" ", _ROMAN_AT_AN_END.sub(" ", self.text))
        return " ".join(sorted(without_numbers.split()))

    @cached_property
    def offsets(self) -> set[int]:
        """A page number is always as far from the page's place in the file: "213" on page 3 gives 210."""
        return {int(number) - self.page_number for number in _NUMBER.findall(self.text)}


def remove_margins(pages: list[Page]) -> list[str]:
    """Take the running heads, feet and page numbers off the pages, and return their texts."""
    size = body_size(pages)
    printed_pages = sum(1 for page in pages if page.lines)
    stamps = _stamps(pages, printed_pages)
    remaining = [[line for line in page.lines if line not in stamps] for page in pages]
    removed: list[Row] = []
    for is_top in (True, False):
        for _ in range(_MOST_ROWS):
            rows = []
            for index, page in enumerate(pages):
                if remaining[index]:
                    rows.append(_outermost_row(index + 1, remaining[index], page.height, is_top))
            rows = [row for row in rows if not row.lines[0].is_footnote]  # "Ibid." can end page after page.
            found = [row for band in _bands(rows) for row in _margin_rows(band, size, printed_pages)]
            if not found:
                break
            for row in found:
                taken = set(row.lines)
                index = row.page_number - 1
                remaining[index] = [line for line in remaining[index] if line not in taken]
            removed += found

    if not any(remaining):
        return []  # The pages are all alike, and what is repeated is the text.
    for page, lines in zip(pages, remaining, strict=True):
        page.lines = lines
    return [row.text for row in removed] + [line.text for line in stamps]


def _stamps(pages: list[Page], printed_pages: int) -> dict[Line, None]:
    """Watermarks, and lines up the side of the page: those that are set at an angle and are on most pages."""
    copies = defaultdict(list)
    for page in pages:
        for line in page.lines:
            if line.is_sideways:
                copies[line.text].append(line)
    repeated = [lines for lines in copies.values() if len(lines) > max(1, printed_pages / 2)]
    return dict.fromkeys(line for lines in repeated for line in lines)


def _outermost_row(page_number: int, lines: list[Line], height: float, is_top: bool) -> Row:
    def distance(line: Line) -> float:
        if is_top:
            return line.baseline
        return height - line.baseline

    nearest = min(map(distance, lines))
    in_row = [line for line in lines if distance(line) <= nearest + _SAME_HEIGHT]
    further = [distance(line) for line in lines if distance(line) > nearest + _SAME_HEIGHT]
    gap = min(further, default=height) - nearest
    return Row(page_number, in_row, is_top, nearest, nearest / max(height, 1), gap)


def _bands(rows: list[Row]) -> list[list[Row]]:
    """The rows of different pages that stand at the same height."""
    bands: list[list[Row]] = []
    for row in sorted(rows, key=lambda row: row.distance):
        if bands and row.distance - bands[-1][0].distance <= _SAME_HEIGHT:
            bands[-1].append(row)
        else:
            bands.append([row])
    return bands


def _margin_rows(band: list[Row], size: float, printed_pages: int) -> list[Row]:
    """Those rows of a band that are not the text."""
    groups = defaultdict(list)
    for row in band:
        groups[row.wording].append(row)
    repeated = set()
    for group in groups.values():
        repeated.update(_repeated_rows(group, size, printed_pages))

    # A head that names the section changes its words, but has the page's number.
    heads = [row for row in band if row.is_top and row.depth < 0.15 and _may_be_margin(row, size)]
    numbered = [row for row in _counting_pages(heads) if _has_number_at_an_end(row)]
    if len(numbered) >= 3:
        repeated.update(numbered)

    # At the height of the first line of the text, a few lines are alike by chance.
    if 2 * len(repeated) < len(band):
        repeated.clear()
    elif len(repeated) >= 4 and len(repeated) >= 0.7 * len(band):
        repeated.update(row for row in heads if row.gap > 2 * size)
    return [row for row in band if row in repeated or _is_evident(row, size)]


def _repeated_rows(group: list[Row], size: float, printed_pages: int) -> list[Row]:
    """Of rows with the same words, those that are the same but for the page's number."""
    copies = Counter(row.text for row in group)
    counting = set(_counting_pages(group))
    repeated = []
    for row in group:
        is_page_number = row in counting and _PAGE_NUMBER.fullmatch(row.text)
        is_on_most_pages = copies[row.text] >= max(3, 0.8 * printed_pages)
        is_on_both_pages = copies[row.text] == printed_pages == 2 and _is_set_off(row, size)
        recurs = row in counting or copies[row.text] > 1 or _ROMAN_AT_AN_END.search(row.text)
        is_title = _NUMBERED_PART.match(row.text) and copies[row.text] == 1 and not _has_two_numbers(row)
        is_on_some_pages = len(group) > 1 and recurs and _may_be_margin(row, size) and not is_title
        is_near_the_edge = row.depth <= 0.25
        if is_page_number or (is_near_the_edge and (is_on_most_pages or is_on_both_pages or is_on_some_pages)):
            repeated.append(row)
    return repeated


def _counting_pages(rows: list[Row]) -> list[Row]:
    """The rows with a number that keeps step with the pages."""
    offsets = Counter(offset for row in rows for offset in row.offsets)
    return [row for row in rows if any(offsets[offset] > 1 for offset in row.offsets)]


def _is_evident(row: Row, size: float) -> bool:
    """Whether the row can be known for a margin's without another page to compare."""
    if row.depth < 0.15 and all(line.is_artifact for line in row.lines):
        return True
    if not _may_be_margin(row, size):
        return False
    if _PAGE_NUMBER.fullmatch(row.text) or re.fullmatch(_ROMAN, row.text):
        return row.depth < 0.1 or (row.depth < 0.2 and 0 in row.offsets and not row.is_top)
    if row.depth < 0.1 and _PAGE_OF_PAGES.search(row.text):
        return True
    if row.is_top and row.depth < 0.07 and row.text.endswith(f" {row.page_number}"):
        return len(row.text) < 40 and not _NUMBERED_PART.match(row.text)  # A surname and the page's number.
    # Small type at the very edge, where a browser prints the date and the address, or well clear of the text.
    is_clear = row.distance < 28 or (row.distance < 52 and row.gap > 2.5 * size)
    return is_clear and row.size < 0.95 * size


def _may_be_margin(row: Row, size: float) -> bool:
    """Larger type is a title's."""
    return _is_set_off(row, size) and row.size <= max(1.15 * size, 12)


def _is_set_off(row: Row, size: float) -> bool:
    return row.gap > 1.5 * min(size, row.size)


def _has_number_at_an_end(row: Row) -> bool:
    if _NUMBERED_PART.match(row.text) and not _has_two_numbers(row):
        return False
    words = row.text.split()
    return words[0].isdecimal() or words[-1].isdecimal()


def _has_two_numbers(row: Row) -> bool:
    """Such as "Chapter 2: Methods 17"."""
    return len(row.offsets) > 1
