"""The outline of a text, and cutting it into documents.

`lines` and `numbering` read single lines. `contents` finds the tables of contents, and `typed` the headings that no
format marks. `series` groups the headings, `nesting` ranks the groups, and `tree` joins these steps in an outline.
`levels` chooses how deep to cut it, and `sections` cuts.
"""
