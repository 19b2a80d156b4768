"""Edits, each a function from a corpus to another. The corpus that is given stays as it is.

>>> from simcore import editing
>>> editing.rename(simcore.sonnets(), "18", "Summer").ids[17]
'Summer'
"""

from simcore.editing.adding import Clash, add, clashes, replace
from simcore.editing.documents import correct, current_id, remove, rename, split
from simcore.editing.metadata import (
    add_column,
    attach_metadata,
    metadata_from_names,
    remove_column,
    rename_column,
    set_metadata,
)

__all__ = ["Clash", "add", "clashes", "correct", "current_id", "remove", "rename", "replace", "split"]
__all__ += ["add_column", "attach_metadata", "metadata_from_names", "remove_column", "rename_column", "set_metadata"]
