"""The headings of a text, and cutting it into documents."""
