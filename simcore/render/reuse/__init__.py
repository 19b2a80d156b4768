"""How aligned passages are shown: shares, edits, the dot plot, lists and the report of a pair."""

from simcore.render import templates  # noqa: F401
