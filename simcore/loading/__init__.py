"""Files, folders, zips and DataFrames become a corpus.

sources (files) → formats (prose or tables) → columns, splitting (batches) → assembly (a corpus)
"""

from simcore.loading.loader import load
from simcore.loading.sources import Upload
from simcore.loading.tables.columns import ColumnChoice

__all__ = ["ColumnChoice", "Upload", "load"]
