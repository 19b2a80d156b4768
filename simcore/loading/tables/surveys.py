"""The headers of survey exports, which may be sentences and may take up several rows.

Qualtrics     StartDate       Q1                     a code for each column
              Start Date      What would you change? its question
              {"ImportId"…}   {"ImportId"…}          in CSV only

SurveyMonkey  Respondent ID   Why?                  Which do you use?
                              Open-Ended Response   Books               Desks
"""

import re

from simcore.loading.tables.names import key
from simcore.loading.tables.rows import Row, are_numbers, cell_at, extent, filled_cells, is_number

_ASKS = ("?", ":", "？", "؟")
_QUESTION_CODE = re.compile(r"Q\d", re.IGNORECASE)
# "Why? (optional)", "Why? *" and "What would you change? Give one example."
_QUESTION_AND_MORE = re.compile(r"\?\s*(?:\*|[(\[].*[)\]])$|\byour?\b[^.!?]*\?", re.IGNORECASE)
_KINDS_OF_ANSWER = ("Response", "Open-Ended Response")
_IMPORT_ID = re.compile(r"""\{\s*["']ImportId["']\s*:""")
# An answer can begin "Please give…" too, so the commoner verbs count only beside "you" or "your".
_INSTRUCTION = re.compile(
    r"""(?:q?\d+[.):]?\s+)?
    (?:(?:please|briefly|in\ your\ own\ words|if\ (?:so|yes|no|not)),?\ )*
    (?:
        describe|explain\ (?:why|how|what|your)|tell\ us|specify|elaborate|comment\ on
      | (?:list|share|give|provide|write|enter|add|rate|leave|use|state|name|say|tell)\b.*\byour?
      | (?:veuillez|merci\ de)\ (?:décrire|préciser|expliquer|indiquer)|décrivez|précisez
      | (?:bitte\ )?(?:beschreiben|erläutern|nennen|begründen)\ sie
      | (?:por\ favor,?\ )?(?:describa|descreva|cuéntenos)|descrivi
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def is_instruction(cell: str) -> bool:
    """Whether a cell asks for an answer without a question mark, as "Please describe your day." does."""
    return _INSTRUCTION.match(cell[:300]) is not None


def is_prompt(name: str, cells: list[str]) -> bool:
    """Whether the name asks for something, and most of the cells under it do not."""
    if name.endswith(_ASKS):
        return 2 * sum(cell.endswith(name[-1]) for cell in cells) < len(cells)
    if _QUESTION_AND_MORE.search(name[:300]):
        return 5 * sum("?" in cell for cell in cells) < len(cells)
    if is_instruction(name):
        return 5 * sum(map(is_instruction, cells)) < len(cells)
    return False


def is_import_row(row: Row) -> bool:
    """Whether this is the row that Qualtrics adds for its own use."""
    cells = [cell for cell in row if cell.strip()]
    return 2 * sum(_IMPORT_ID.match(cell) is not None for cell in cells) > len(cells)


def names_from_two_rows(rows: list[Row]) -> Row | None:
    """The names of the columns, if the first two rows are both header."""
    if len(rows) < 3:
        return None
    upper, lower, *body = rows
    if _has_parts_of_questions(upper, lower, body):
        return _questions_with_parts(upper, lower)
    if is_import_row(body[0]) or _has_second_names(upper, lower, body):
        width = max(len(upper), len(lower))
        return [cell_at(lower, place) or cell_at(upper, place) for place in range(width)]
    return None


def _has_second_names(upper: Row, lower: Row, body: list[Row]) -> bool:
    """Whether the lower row names the columns again."""
    if any(map(is_number, upper)) or any(map(is_number, lower)) or extent(lower) < extent(upper):
        return False
    places = range(min(extent(upper), 200))
    over_numbers = [cell_at(lower, place) for place in places if are_numbers(filled_cells(body, place))]
    repeated = [place for place in places if cell_at(upper, place) and key(upper[place]) == key(lower[place])]
    if over_numbers and all(over_numbers) and len(repeated) >= 2:
        return True
    coded = [place for place in places if _QUESTION_CODE.match(cell_at(upper, place))]
    asks = [is_prompt(cell_at(lower, place), filled_cells(body, place)) for place in coded]
    if any(asks) and (over_numbers or repeated or (len(asks) > 1 and all(asks))):
        return True
    # A respondent may have "n/a" in place of every number, but not a different word for each.
    return len(set(over_numbers)) == len(over_numbers) >= 3 and all(over_numbers)


def _has_parts_of_questions(upper: Row, lower: Row, body: list[Row]) -> bool:
    """Whether the lower row says what each column under a question holds. It has no respondent."""
    kinds = [place for place, cell in enumerate(lower) if cell in _KINDS_OF_ANSWER]
    # In a table of messages, "Response" may be a value. It then recurs, and in one column only.
    is_value = any(cell_at(row, place) == lower[place] for place in kinds for row in body)
    if (len(kinds) > 1 or "Open-Ended Response" in lower) and not is_value:
        return True
    if cell_at(lower, 0) or not cell_at(upper, 0) or not all(cell_at(row, 0) for row in body):
        return False
    if kinds:
        return not is_value
    # A question that spans columns stands over the first of them, and its parts are words.
    unnamed = [place for place in range(extent(lower)) if not cell_at(upper, place)]
    spans = all(cell_at(lower, place) and cell_at(lower, place - 1) for place in unnamed)
    return bool(unnamed) and spans and extent(upper) > 1 and not any(map(is_number, lower))


def _questions_with_parts(upper: Row, lower: Row) -> Row:
    names = []
    question = ""
    for place in range(max(len(upper), len(lower))):
        question = cell_at(upper, place) or question
        part = cell_at(lower, place)
        if part and part not in _KINDS_OF_ANSWER:
            names.append(f"{question} - {part}")
        elif part:
            names.append(question)
        else:
            names.append(cell_at(upper, place))
    return names
