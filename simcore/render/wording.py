"""The options and the selection in plain words."""

from simcore.features.weights import IDF, TF
from simcore.measures import measure_class
from simcore.options import MEASURES, Options
from simcore.phrases import listed
from simcore.request import Request
from simcore.words.languages import languages

LABELS = {
    "preset": {
        "standard": "Standard: distinctive words",
        "article": "Article: textbook TF-IDF",
        "themes": "Themes: subject matter",
        "sklearn": "Sklearn: as scikit-learn does",
        "meaning": "Meaning: even in other words",
    },
    "scope": {"union": "Words in either text's top N", "own": "Each text's own top N only"},
    "tf": {name: formula.printed for name, formula in TF.items()},
    "idf": {name: formula.printed for name, formula in IDF.items()},
    "words": {"exact": "Exact words", "stem": "Stems", "lemma": "Lemmas"},
    "tokenizer": {"unicode": "Unicode's word boundaries", "sklearn": "scikit-learn's token rule"},
}


def measure_labels() -> dict[str, str]:
    """Each measure's name and label."""
    return {name: measure_class(name).label for name in MEASURES}


def departures(options: Options) -> list[str]:
    """The folded options that are in force, so that none changes the scores unseen."""
    changes = options.changes()
    language = languages()[options.language]
    phrases = []
    if options.words != "exact":
        phrases.append(f"{language} {options.words}s")
    if options.stop_words:
        phrases.append(f"{language} stop words left out")
    for name in ("tf", "idf"):
        if name in changes:
            phrases.append(f"{name} = {LABELS[name][changes[name]]}")
    for name in ("scope", "tokenizer"):
        if name in changes:
            phrases.append(LABELS[name][changes[name]])
    if options.ignore:
        phrases.append(f"Ignored: {listed(options.ignore)}")
    if options.merge:
        merges = [f"{old}={new}" for old, new in options.merge]
        phrases.append(f"Merged: {listed(merges)}")
    return phrases


def filter_phrases(request: Request) -> list[str]:
    """Which documents the request leaves out."""
    phrases = []
    for column, values in request.filters().items():
        either = " or ".join(f"“{value}”" for value in values)
        phrases.append(f"Only where {column} is {either}")
    if request.distinct:
        phrases.append("One of each identical text")
    return phrases


def pair_limit_suffix(request: Request) -> str:
    """What follows "pairs" where the request limits them: " across group"."""
    if request.pair_limit is None:
        return ""
    return f" {request.pair_limit.kind} {request.pair_limit.column}"
