"""Loading for the app, which needs to know what else could be chosen even when the load fails."""

from dataclasses import dataclass
from typing import Any, TypeVar

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading.choices import Choices
from simcore.loading.loader import Loader
from simcore.loading.metadata.describing import Describing
from simcore.loading.notes import Fact, worded_errors
from simcore.loading.outline.levels import Level, levels_of
from simcore.loading.outline.splitting import Split
from simcore.loading.sources import Upload
from simcore.loading.tables.facts import ColumnsFound, SheetFound
from simcore.runtime.lazy import cached_property

_Fact = TypeVar("_Fact", bound=Fact)


@dataclass(frozen=True)
class Preview:
    """The corpus or else the error, with the facts about each file. `levels` are those of `lone_file`."""

    corpus: Corpus | None
    error: SimcoreError | None
    facts: dict[str, list[Fact]]
    lone_file: str
    levels: list[Level]

    def about(self, file: str, kind: type[_Fact]) -> list[_Fact]:
        """The facts of one kind about a file."""
        return [fact for fact in self.facts[file] if isinstance(fact, kind)]

    @cached_property
    def tables(self) -> list[str]:
        """The files in which rows were found."""
        kinds = (ColumnsFound, SheetFound)
        return [file for file, facts in self.facts.items() if any(isinstance(fact, kinds) for fact in facts)]


def preview(
    uploads: list[Upload],
    *,
    is_among_others: bool,
    split: str = "auto",
    keep_html: bool = False,
    metadata: Upload | None = None,
    **chosen: Any,
) -> Preview:
    """Load as `load` does with these keywords. Notes and errors speak of the app's controls."""
    way = Split.parse(split)
    loader = Loader(Choices(**chosen), way, keep_html=keep_html, in_app=True)
    corpus = None
    error = None
    try:
        with worded_errors(in_app=True):
            corpus = loader.load(uploads, Describing.of(metadata, None, None), is_among_others=is_among_others)
    except SimcoreError as raised:
        # The frames of a traceback would keep every file in memory.
        error = raised.with_traceback(None)
        error.__context__ = error.__cause__ = None

    facts = {file.name: file.facts for file in loader.report.files if file.is_counted}
    if loader.lone_book is None or way.way not in ("auto", "headings"):
        return Preview(corpus, error, facts, "", [])
    file, prose = loader.lone_book
    return Preview(corpus, error, facts, file, levels_of(prose))
