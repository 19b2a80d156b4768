"""The outline of a text, and cutting it into documents.

`lines` and `numbering` read single lines. `contents` finds the tables of contents. `marked` gives the headings that
the format marks, and `typed` those that it does not. `series` groups the headings, `nesting` ranks the groups, `matter`
deals with what surrounds the work, and `tree` joins these steps in an outline.
`levels` chooses how deep to cut it, and `sections` cuts.
"""
