"""Which of an analysis's options an attribution counts by."""

from simcore.options import Options

_CHOOSE_TERMS = ("words", "tokenizer", "spelling", "language", "stop_words", "ignore", "merge", "features", "pronouns")


def counting_options(options: Options) -> Options:
    """Those that the user chose for the terms, and none of the preset's own.

    The stems and stop words of a preset that compares subjects would take away the very habits that show a hand.
    """
    chosen = {name: value for name, value in options.changes().items() if name in _CHOOSE_TERMS}
    return Options.create("style", **chosen)
