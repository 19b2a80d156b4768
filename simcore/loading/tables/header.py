"""Where a table's header is, if it has one, and what the columns are called."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import median

from simcore.errors import SimcoreError
from simcore.loading.choices import FileChoices
from simcore.loading.tables import surveys
from simcore.loading.tables.names import RESPONDENT_NAMES, UNMISTAKABLE_NAMES, USUAL_NAMES, key, keys
from simcore.loading.tables.rows import Row, are_numbers, extent, filled_cells, is_number

MAX_TITLE_ROWS = 20
_COLUMNS_JUDGED = 200
_ENDS_A_SENTENCE = ("?", ":", "？", "؟", ".", "!", "。", "！", "।")


class HeaderRowError(SimcoreError):
    """The row that was chosen as the header has nothing in it."""


@dataclass(frozen=True)
class Header:
    """Among the rows that are not blank, `titles` come first, then `height` rows of header, then the body."""

    titles: int
    height: int = 0
    names: Row = field(default_factory=list)
    codes: Row = field(default_factory=list)  # Other names for the same columns, such as "Q1".


def find_header(top: list[Row], choices: FileChoices) -> Header:
    """The header among a table's first rows. They include blank ones, and at least one that is not."""
    rows = [row for row in top if extent(row)]
    if choices.header_row is not None:
        return _chosen_header(top, rows, choices.header_row)

    named = keys(choices.named_columns)
    titles = _titles_over_one_column(top[:MAX_TITLE_ROWS], named)
    titles += _titles_narrower_than_table(rows[titles:], named)
    # The upper of two header rows can be short enough to pass for a title.
    for start in range(max(titles - 1, 0), titles + 1):
        names = surveys.names_from_two_rows(rows[start:])
        if names:
            height = 2 + _import_rows(rows, start + 2)
            return Header(start, height, names, codes=rows[start])
    if _import_rows(rows, titles + 1) or _is_header(rows[titles:], named):
        return Header(titles, 1 + _import_rows(rows, titles + 1), rows[titles])
    return Header(titles)


def _chosen_header(top: list[Row], rows: list[Row], number: int) -> Header:
    if number == 0:
        return Header(titles=0)
    if number > len(top) or not extent(top[number - 1]):
        raise HeaderRowError(f"row {number:,} is blank, so it cannot be the header. Choose another.")
    titles = sum(extent(row) > 0 for row in top[: number - 1])
    return Header(titles, 1 + _import_rows(rows, titles + 1), rows[titles])


def _import_rows(rows: list[Row], place: int) -> int:
    """1 if the row that Qualtrics adds is at this place, and otherwise 0."""
    return sum(map(surveys.is_import_row, rows[place : place + 1]))


def _titles_over_one_column(top: list[Row], named: set[str]) -> int:
    """Above a single column, width says nothing: titles end in a blank row, or start with "# "."""
    blanks = [place for place, row in enumerate(top[:6]) if not extent(row)]
    titles = min(blanks, default=0)
    if not titles:
        while titles < len(top) and top[titles] and top[titles][0].startswith("# "):
            titles += 1
    below = [row for row in top[titles:] if extent(row)]
    if not titles or len(below) < 2 or max(map(extent, below)) > 1:
        return 0

    if _has_usual_name(top[0], named) or _is_question(top[0][0]):
        return 0
    only_first_asks = _is_question(below[0][0]) and not any(_is_question(row[0]) for row in below[1:])
    if _has_usual_name(below[0], named) or only_first_asks:
        return titles
    return 0


def _titles_narrower_than_table(rows: list[Row], named: set[str]) -> int:
    extents = list(map(extent, rows))
    counts = Counter(extents)
    usual_extent = max(counts, key=lambda each: (counts[each], each))
    if usual_extent == 1:
        # Titles can outnumber the rows of a short table, and look like the rows of a single column.
        for place, row in enumerate(rows[:-1][:5]):
            if keys(row) & UNMISTAKABLE_NAMES:
                return place

    wide_places = [place for place, each in enumerate(extents[:MAX_TITLE_ROWS]) if each >= usual_extent]
    first_wide = min(wide_places, default=0)
    if first_wide == 0 or _has_usual_name(rows[first_wide], named):
        return first_wide
    # A header is narrower than its rows when they spill over or its last column has no name.
    above = first_wide - 1
    if _has_usual_name(rows[above], named):
        return above
    if extents[above] > 1 and not _is_header(rows[first_wide:], named):
        return above
    return first_wide


def _is_header(rows: list[Row], named: set[str]) -> bool:
    """Whether the first row names the columns. The surest signs are tried first."""
    first = [cell.strip() for cell in rows[0][:_COLUMNS_JUDGED]]
    if _has_usual_name(first, named):
        return True
    columns = [(name, filled_cells(rows[1:], place)) for place, name in enumerate(first)]
    columns = [(name, cells) for name, cells in columns if cells]
    if not columns:
        return False

    over_numbers = [name for name, cells in columns if name and are_numbers(cells)]
    if over_numbers:
        return not are_numbers(over_numbers)
    if any(_names_its_column(name, cells) for name, cells in columns):
        return True

    name, cells = max(columns, key=lambda column: median(map(len, column[1])))
    if name.endswith(_ENDS_A_SENTENCE):
        return False
    is_much_shorter = 2 * len(name) < median(map(len, cells))
    is_a_word_or_two = len(name.split()) <= 2 and name.isascii()
    return is_much_shorter or is_a_word_or_two


def _is_question(cell: str) -> bool:
    return cell.strip().endswith("?") or surveys.is_instruction(cell.strip())


def _names_its_column(name: str, cells: list[str]) -> bool:
    """Whether a name is plainly not one more of the cells under it, as "Department" is not a department."""
    if surveys.is_prompt(name, cells):
        return True
    counts = Counter(cells)
    if not name or name in counts:
        return False
    if key(name) in RESPONDENT_NAMES:
        return True
    # With fewer rows, or more values that come only once, a first row could differ from the rest by chance.
    lone_values = sum(count == 1 for count in counts.values())
    are_choices = len(cells) >= 12 and 20 * lone_values <= len(cells) and len(counts) <= 12
    return are_choices and median(len(cell.split()) for cell in cells) <= 4


def _has_usual_name(row: Row, named: set[str]) -> bool:
    """Whether a cell is a usual or expected column name. Beside a number, "review" is more likely a category."""
    row_keys = keys(row)
    if row_keys & (UNMISTAKABLE_NAMES | (named - USUAL_NAMES)):
        return True
    return bool(row_keys & USUAL_NAMES) and not any(map(is_number, row))
