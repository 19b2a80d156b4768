"""What the Corpus page shows of a corpus, or of a table that it has to ask about."""

from markupsafe import Markup

from simcore.corpus import Corpus
from simcore.loading import ColumnChoice
from simcore.loading.preview import Preview
from simcore.phrases import first_line, short_id, shorten
from simcore.render.html import join, note, scroller, table, tag
from simcore.ui.importing.tables import column_samples

PREVIEWED = 200
_METADATA_COLUMNS = 3
_LONGEST_VALUE = 16  # Longer ones would crowd out the first line of the text.


def import_report(corpus: Corpus) -> Markup | None:
    """The corpus's notes, if it has any."""
    if not corpus.notes:
        return None
    opening, *others = corpus.notes
    sentences = [tag("li", tag("strong", opening)), *(tag("li", sentence) for sentence in others)]
    return scroller("Import report", tag("ul", *sentences))


def corpus_summary(corpus: Corpus) -> Markup:
    """The import report, and the first documents."""
    parts = [import_report(corpus)]
    shown = corpus.take(range(min(PREVIEWED, len(corpus))))
    columns = list(corpus.metadata)[:_METADATA_COLUMNS]
    head = ["Id", "Characters", "First line", *(short_id(str(name), _LONGEST_VALUE) for name in columns)]
    metadata = [[shorten(value, _LONGEST_VALUE) for value in shown.column(name)] for name in columns]
    rows = zip(shown.ids, map(len, shown.texts), map(first_line, shown.texts), *metadata, strict=True)
    parts.append(table("Documents", head, rows))

    unshown = len(corpus) - len(shown)
    if unshown:
        parts.append(note(f"And {unshown:,} more."))
    return join(parts)


def candidates_summary(found: Preview, question: ColumnChoice) -> Markup:
    """The columns that could hold the texts, with their names in full."""
    samples = column_samples(found, question.file)
    rows = [(name, " · ".join(samples[name])) for name in question.candidates[:PREVIEWED]]
    return table("Columns that could hold the texts", ["Column", "First values"], rows)
