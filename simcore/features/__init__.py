"""Texts as numbers. Features are fitted once, on a corpus, and then transform any text."""
