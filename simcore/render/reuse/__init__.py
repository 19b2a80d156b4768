"""How aligned passages are shown: shares, edits, the dot plot, lists and the report of a pair."""
