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


def corpus_summary(corpus: Corpus, first: int = 0) -> Markup:
    """The import report, and the documents from position `first` on."""
    parts = []
    if corpus.notes:
        opening, *others = corpus.notes
        sentences = [tag("li", tag("strong", opening)), *(tag("li", sentence) for sentence in others)]
        parts.append(scroller("Import report", tag("ul", *sentences)))

    shown = corpus.take(range(first, min(first + PREVIEWED, len(corpus))))
    columns = list(corpus.metadata)[:_METADATA_COLUMNS]
    head = ["Id", "Characters", "First line", *(short_id(str(name), _LONGEST_VALUE) for name in columns)]
    metadata = [[shorten(value, _LONGEST_VALUE) for value in shown.column(name)] for name in columns]
    rows = zip(shown.ids, map(len, shown.texts), map(first_line, shown.texts), *metadata, strict=True)
    parts.append(table("Documents", head, rows))

    unshown = len(corpus) - first - len(shown)
    if unshown:
        parts.append(note(f"And {unshown:,} more."))
    return join(parts)


def candidates_summary(found: Preview, question: ColumnChoice) -> Markup:
    """The columns that could hold the texts, with their names in full."""
    samples = column_samples(found, question.file)
    rows = [(name, " · ".join(samples[name])) for name in question.candidates[:PREVIEWED]]
    return table("Columns that could hold the texts", ["Column", "First values"], rows)
