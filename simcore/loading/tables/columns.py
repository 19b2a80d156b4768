"""Which column of a table holds the text, and which the ids."""

import re
from itertools import islice, pairwise
from statistics import fmean

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.parts import UNSPACED, Batch, Table
from simcore.phrases import counted

TEXT_NAMES = {
    *("text", "texts", "fulltext", "body", "content", "contents", "document", "abstract", "transcript"),
    *("answer", "answers", "response", "responses", "comment", "comments", "feedback", "review", "reviews"),
    *("message", "description", "essay", "poem", "sentence", "tweet", "lyrics", "summary", "question"),
    *("texte", "texto", "testo", "tekst", "текст", "文本", "内容"),
}
# In order of preference. The first four are ids even where they repeat or are missing.
ID_NAMES = ("id", "docid", "documentid", "identifier", "key", "filename", "title", "name", "number")
LABEL_NAMES = {"author", "date", "timestamp", "url", "link", "email", "emailaddress", "label", "category"}

_LETTER = re.compile(r"[^\W\d_]")
_UNSPACED = re.compile(f"[{UNSPACED}\u0e00-\u0eff]")


class ColumnChoice(SimcoreError):
    """The text column is not evident. Ask which it is, and load again with `text_column`."""

    def __init__(self, file: str, candidates: list[str], columns: list[str], missing: str | None = None):
        self.file, self.candidates, self.columns, self._missing = file, candidates, columns, missing
        problem = f"The text of {file} could be in more than one column: {_all(candidates)}."
        if missing is not None:
            problem = f"There is no column {quoted(missing)} in {file}. It has {_all(columns)}."
        super().__init__(f"{problem} Choose one with text_column= (--text-column).")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self.file, self.candidates, self.columns, self._missing)


def _all(names: list[str]) -> str:
    return ", ".join(f'"{name}"' for name in names[:50]) + (" and others" if len(names) > 50 else "")


def key(name: str) -> str:
    """A column's name without the case, spaces and dashes that people vary."""
    return re.sub(r"[\s_-]", "", name[:500]).casefold()


def find(table: Table, name: str | None) -> str | None:
    """The table's own spelling of a column that the user named."""
    if name is None or name in table.columns:
        return name
    return next((column for column in table.columns if key(column) == key(name)), None)


def text_candidates(table: Table, id_column: str | None) -> list[str]:
    """The columns that could hold the text. If there is only one, it is evident."""
    if exact := [name for name in table.columns if re.fullmatch(r"text(\(\d+\))?", key(name))]:
        return exact
    samples = {
        name: [cell[:500] for cell in islice(filter(str.strip, cells), 300)]
        for name, cells in table.columns.items()
        if name != id_column
    }
    lettered = [name for name, cells in samples.items() if any(map(_LETTER.search, cells))]
    unlabelled = [name for name in lettered if key(name) not in (*ID_NAMES, *LABEL_NAMES)]
    prose = [name for name in lettered if _is_prose(samples[name])]
    likely = [name for name in unlabelled if key(name) in TEXT_NAMES or _is_prose(samples[name])]
    return likely or prose or unlabelled or lettered


def _is_prose(cells: list[str]) -> bool:
    joined = "".join(cells)
    words = fmean(len(cell.split()) for cell in cells) + len(_UNSPACED.findall(joined)) / len(cells) / 2
    # A survey's multiple-choice answers are short and repeat.
    choices = 2 * len(set(cells)) < len(cells) and words < 7
    return words >= 2.5 and not choices and len(_LETTER.findall(joined)) > sum(map(str.isdigit, joined))


def _evident_id(table: Table, text_column: str) -> str | None:
    others = [name for name in table.columns if name != text_column]
    by_key = {key(name): name for name in reversed(others)}

    def identifies(name: str) -> bool:
        cells = table.columns[name]
        return all(cells) and len(set(cells)) == len(cells) and max(map(len, cells), default=0) <= 100

    if table.index in others and "id" not in by_key and identifies(table.index):
        return table.index
    for rank, usual in enumerate(ID_NAMES):
        if usual in by_key and (rank < 4 or identifies(by_key[usual])):
            return by_key[usual]
    for name in others:
        if re.search(r"(?i:[ _.-]id)$|[a-z]I[dD]$", name) and identifies(name):
            return name
    # A first column that counts the rows, such as "article", or has codes, such as "R001".
    if others and others[0] == next(iter(table.columns)) and identifies(others[0]):
        cells = table.columns[others[0]]
        if all(map(str.isdecimal, cells)):
            return others[0] if all(int(b) == int(a) + 1 for a, b in pairwise(cells)) else None
        if all(re.fullmatch(r"[^\W\d]+-?\d+", cell) for cell in cells):
            return others[0]
    return None


def check_named(tables: list[tuple[str, Table]], text_name: str | None, id_name: str | None) -> None:
    """A column that the user named must be in at least one of the tables."""
    if not tables:
        return
    if text_name is not None and not any(find(table, text_name) for _, table in tables):
        file, table = max(tables, key=lambda pair: len(text_candidates(pair[1], None)) > 1)
        names = list(table.columns)
        raise ColumnChoice(file, text_candidates(table, None) or names, names, missing=text_name)
    if id_name is not None and not any(find(table, id_name) for _, table in tables):
        file, table = tables[0]
        raise SimcoreError(
            f"There is no column {quoted(id_name)} in {file}. It has {_all(list(table.columns))}. "
            "Choose one with id_column= (--id-column), or leave that out."
        )


def _text_column(file: str, table: Table, name: str | None, id_column: str | None, note: Note) -> str:
    if found := find(table, name):
        return found
    candidates = text_candidates(table, id_column)
    if not candidates:
        raise SimcoreError("empty, or no column has words in it. Check that it is the right table.")
    if len(candidates) > 1 and name is None:
        raise ColumnChoice(file, candidates, list(table.columns))
    if len(candidates) > 1:
        # Asking again would never end: one answer cannot suit both this table and the others.
        raise SimcoreError(
            f"no column {quoted(str(name))}, and its text could be in {_all(candidates)}. Add it on its own."
        )
    if name is not None:
        note(f"Looked for another text column in {FILE}, for lack of {quoted(name)}.")
    return candidates[0]


def batch_of(file: str, table: Table, text_name: str | None, id_name: str | None, note: Note) -> Batch:
    """A document for each row. Without an id column, ids count the rows from 1."""
    id_column = find(table, id_name)
    text_column = _text_column(file, table, text_name, id_column, note)
    id_column = id_column or _evident_id(table, text_column)
    texts = table.columns[text_column]
    origin = quoted(id_column) if id_column else "the order of the rows"
    note(f"Took the text of {FILE} from column {quoted(text_column)} and the ids from {origin}.")
    ids = list(map(str.strip, table.columns[id_column])) if id_column else [""] * len(texts)
    if missing := ids.count(""):
        ids = [name or str(number) for number, name in enumerate(ids, 1)]
        if id_column:
            note(f"Gave row numbers to the {counted(missing, 'row')} of {FILE} with no id.")
    metadata = {name: cells for name, cells in table.columns.items() if name not in (text_column, id_column)}
    return Batch(file, ids, texts, metadata, table.sheet, local_ids=id_column is None)
