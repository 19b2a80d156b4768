"""The keywords of `load` that give documents metadata."""

from dataclasses import dataclass
from typing import TypeVar

from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.loading.metadata.file_names import NamePattern, with_name_parts
from simcore.loading.metadata.joining import with_table
from simcore.loading.metadata.reading import MetadataFile, MetadataSource, read_metadata
from simcore.loading.sources import File

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Describing:
    """A table with its column of keys, and a pattern for names. Each may be None."""

    table: MetadataFile | None = None
    key_column: str | None = None
    pattern: NamePattern | None = None

    @classmethod
    def of(cls, metadata: MetadataSource | None, metadata_key: str | None, name_pattern: str | None) -> "Describing":
        """Read the table and the pattern, so that a fault in either shows before the texts are read."""
        table = None
        if metadata is not None:
            table = read_metadata(metadata)
        elif metadata_key is not None:
            raise SimcoreError("metadata_key names a column of the metadata. Give that table too (--metadata).")
        pattern = None
        if name_pattern is not None:
            pattern = NamePattern.parse(name_pattern)
        return cls(table, metadata_key, pattern)

    def without_own_file(self, items: list[_Item]) -> list[_Item]:
        """The sources, less the table if it lies among them. A workbook given alone may hold texts and metadata."""
        if self.table is None or len(items) == 1:
            return items
        return [item for item in items if not (isinstance(item, File) and self.table.is_same_as(item))]

    def applied_to(self, corpus: Corpus) -> Corpus:
        """The corpus with this metadata. The table comes last, so it can put right what a name has wrong."""
        if self.pattern:
            corpus = with_name_parts(corpus, self.pattern)
        if self.table:
            corpus = with_table(corpus, self.table, self.key_column)
        return corpus
