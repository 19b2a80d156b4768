"""From the pages of a PDF to prose."""

import math
import re
from collections import Counter, defaultdict

from simcore.errors import SimcoreError
from simcore.loading.decoding import clean
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.prose import Heading, Prose
from simcore.loading.readers.hyphens import Hyphenation
from simcore.loading.readers.pdf.margins import remove_margins
from simcore.loading.readers.pdf.pages import Bookmark, Line, Page, body_size
from simcore.loading.readers.pdf.process import borrowed_worker
from simcore.phrases import listed

_PAGE_BREAK = "\n\n"
_BROKEN_WORD = re.compile("[^\\W\\d_][-\u2010\xad]$")
_NOT_A_TITLE = re.compile(r"(?i)(?:page|slide|seite|folie)[ _]?\d+")
# What may be printed before a title, and is often not in its bookmark: "2.1", "IV.", "Chapter 3:".
_TITLE_NUMBER = re.compile(r"(?:[^\W\d]+ )?(?:\d+|[IVXL]+|[A-Z])(?:\.\d+)*[.:)]? ")
_MOST_TITLE_LINES = 4
_MOST_LINES_BETWEEN = 60  # The halves of a word.
# Words follow it, unlike the 1 of "1/7" and "1 of 7".
_FOOTNOTE_NUMBER = re.compile(r"(\d+)[.)]? ?(?!\w{1,3} \d+$)(?=[^\W\d]|[\"'“‘„«(\[])")


def read_pdf(data: bytes, note: Note) -> Prose:
    """The text of a PDF, with a blank line between its pages. Its bookmarks are the headings."""
    with borrowed_worker() as worker:
        pages, bookmarks = worker.read(data)

    blank = [number for number, page in enumerate(pages, 1) if not page.lines and not page.answers]
    if len(blank) == len(pages):
        raise SimcoreError("no text in it; it may be scanned. Run text recognition (OCR) on it first.")
    if blank:
        note(f"Found no text on these pages of {FILE}, which may be scanned: {listed(blank)}.")

    _remove_footnote_numbers(pages)
    margins = remove_margins(pages)
    if margins:
        note(f"Left out the running heads and page numbers of {FILE}{_example(margins)}.")
    _join_interrupted_words(pages)
    if any(page.answers for page in pages):
        note(f"Read what was typed into the form fields and text boxes of {FILE}.")

    texts = [_page_text(page) for page in pages]
    hyphenation = Hyphenation("\n".join(texts))
    return _prose([hyphenation.mend(text) for text in texts], bookmarks)


def _example(margins: list[str]) -> str:
    worded = Counter(text for text in margins if any(map(str.isalpha, text)))
    if not worded:
        return ""
    commonest, _ = worded.most_common(1)[0]
    return f", such as {quoted(commonest)}"


def _remove_footnote_numbers(pages: list[Page]) -> None:
    """A footnote's own number is not always raised. It is known by small type, and by its mark further up."""
    size = body_size(pages)
    for page in pages:
        cited_at: dict[str, float] = {}  # The baseline of each mark whose footnote is still to come.
        for line in page.lines:
            number = _FOOTNOTE_NUMBER.match(line.text)
            if line.is_footnote and line.marks:
                cited_at.pop(line.marks[0], None)
            elif number and line.size < size and line.baseline > cited_at.get(number[1], math.inf):
                del cited_at[number[1]]
                line.text = line.text[number.end() :]
                line.is_footnote = True
            else:
                cited_at.update(dict.fromkeys(line.marks, line.baseline))


def _join_interrupted_words(pages: list[Page]) -> None:
    """Bring the end of a broken word back to its start, past the end of a page or column and its footnotes."""
    lines = [line for page in pages for line in page.lines]
    last_lines = {page.lines[-1] for page in pages if page.lines}
    for index, line in enumerate(lines[:-1]):
        if not _BROKEN_WORD.search(line.text[-2:]):
            continue
        following = lines[index + 1 : index + _MOST_LINES_BETWEEN]
        alike = (other for other in following if abs(other.size - line.size) <= 0.05 * line.size)
        sequel = next(alike, following[0])
        if line in last_lines:
            is_interrupted = True
        else:
            # The type of a scanned page changes size from line to line, but its lines keep close.
            is_apart = following[0].is_footnote or abs(following[0].baseline - line.baseline) > 1.6 * line.size
            is_interrupted = sequel is not following[0] and is_apart
        if is_interrupted and sequel.text[:1].isalpha():
            word_end, _, sequel.text = sequel.text.partition(" ")
            line.text += "\n" + word_end


def _page_text(page: Page) -> str:
    """Each answer follows the last line that is above it or beside it."""
    answers = sorted(page.answers, key=lambda answer: answer.baseline, reverse=True)
    backwards: list[Line] = []
    placed = 0
    for line in reversed(page.lines):
        while placed < len(answers) and answers[placed].baseline >= line.baseline:
            backwards.append(answers[placed])
            placed += 1
        backwards.append(line)
    backwards += answers[placed:]
    return clean("\n".join(line.text for line in reversed(backwards) if line.text))


def _prose(texts: list[str], bookmarks: list[Bookmark]) -> Prose:
    bookmarks_by_page = defaultdict(list)
    for bookmark in bookmarks:
        if bookmark.title.strip() and not _NOT_A_TITLE.fullmatch(bookmark.title):
            bookmarks_by_page[bookmark.page].append(bookmark)

    headings = []
    waiting: list[Bookmark] = []  # A bookmark to a page with no text goes to the next that has some.
    page_start = 0
    for number, text in enumerate(texts):
        waiting += bookmarks_by_page[number]
        if not text:
            continue
        if waiting:
            for heading in _page_headings(text, waiting):
                headings.append(heading._replace(start=page_start + heading.start, end=page_start + heading.end))
        waiting = []
        page_start += len(text) + len(_PAGE_BREAK)
    return Prose(_PAGE_BREAK.join(filter(None, texts)), headings, paged=True)


def _page_headings(text: str, bookmarks: list[Bookmark]) -> list[Heading]:
    """Where each title is printed. If the page's first is not, it stands for the top of the page."""
    places = _possible_titles(text)
    headings: list[Heading] = []
    position = 0
    for bookmark in bookmarks:
        label = " ".join(bookmark.title.split())[:300]
        spans = places[_letters(label)] or places[_letters(_without_number(label))]
        while spans and spans[-1][0] < position:
            spans.pop()
        if spans:
            start, position = spans.pop()
            headings.append(Heading(start, position, bookmark.level, label))
        elif not headings:
            headings.append(Heading(0, 0, bookmark.level, label))
    return headings


def _possible_titles(text: str) -> dict[str, list[tuple[int, int]]]:
    """The spans of each run of a few whole lines, by their letters. The last on the page comes first."""
    lines = list(re.finditer(".+", text))
    places = defaultdict(list)
    for index in reversed(range(len(lines))):
        start = lines[index].start()
        for last in lines[index : index + _MOST_TITLE_LINES]:
            title = text[start : last.end()].replace("\n", " ")
            for letters in {_letters(title), _letters(_without_number(title))} - {""}:
                places[letters].append((start, last.end()))
    return places


def _without_number(title: str) -> str:
    number = _TITLE_NUMBER.match(title)
    if number is None:
        return title
    return title[number.end() :]


def _letters(title: str) -> str:
    return re.sub(r"[\W_]+", "", title).casefold()
