"""The flags that say what is counted."""

from argparse import ArgumentParser, BooleanOptionalAction


def add_counting_flags(parser: ArgumentParser) -> None:
    """Each has the name of its option."""
    add = parser.add_argument_group("n-grams and style").add_argument
    add("--features", metavar="KIND", help="count `words` (the default), or runs such as words:2 or chars:4")
    add("--culling", type=float, metavar="PERCENT", help="style: keep the words that so many of the documents have")
    add("--pronouns", action=BooleanOptionalAction, help="style: count the language's pronouns (default: yes)")
    add("--punctuation", action=BooleanOptionalAction, help="style: count punctuation marks too (default: no)")
    add("--sample", type=int, metavar="WORDS", help="style: count so many words of each longer text, evenly spread")
