"""The options and the selection in plain words."""

from pathlib import PurePath

from simcore.features.weights import IDF, TF
from simcore.measures import measure_class
from simcore.options import MEANING_SOURCES, MEASURES, Options
from simcore.phrases import listed, shorten
from simcore.render.counting_words import counting_phrases
from simcore.render.templates import left_out_phrases
from simcore.request import Request
from simcore.results.sets import ALL, OTHERS, Sets, Side
from simcore.words.languages import languages

LABELS = {
    "preset": {
        "standard": "Standard: distinctive words",
        "article": "Article: textbook TF-IDF",
        "themes": "Themes: subject matter",
        "sklearn": "Sklearn: as scikit-learn does",
        "meaning": "Meaning: even in other words",
        "reuse": "Reuse: shared passages",
        "style": "Style: habits in the commonest words",
    },
    "scope": {"union": "Words in either text's top N", "own": "Each text's own top N only"},
    "tf": {name: formula.printed for name, formula in TF.items()},
    "idf": {name: formula.printed for name, formula in IDF.items()},
    "words": {"exact": "Exact words", "stem": "Stems", "lemma": "Lemmas"},
    "tokenizer": {"unicode": "Unicode's word boundaries", "sklearn": "scikit-learn's token rule"},
}
_WHOLE_SIDES = {ALL: "all", OTHERS: "all the others"}
_MOST_NAMED = 4
_LONGEST_VALUE = 40


def measure_labels() -> dict[str, str]:
    """Each measure's name and label."""
    return {name: measure_class(name).label for name in MEASURES}


def departures(options: Options, *, is_measure_shown: bool = True) -> list[str]:
    """The options in force that a caption's opening or the toolbar does not show, so none changes the scores unseen."""
    shown = []
    if is_measure_shown:
        shown.append("measure")
    if options.mix:
        shown += ["mix", *MEANING_SOURCES]
    if options.words != "exact" or options.stop_words:  # Their phrases name it.
        shown.append("language")
    return [phrase for name, phrase in option_phrases(options).items() if name not in shown]


def option_phrases(options: Options) -> dict[str, str]:
    """A phrase for each option that departs from the preset, and for any stems, lemmas or stop words."""
    changes = options.changes()
    language = languages()[options.language]
    merges = [f"{old}={new}" for old, new in options.merge]
    phrases = {
        "measure": f"Measure: {options.measure}",
        "words": LABELS["words"]["exact"],
        "stop_words": "Stop words kept",
        "language": f"Language: {language}",
        "tf": f"tf = {LABELS['tf'][options.tf]}",
        "idf": f"idf = {LABELS['idf'][options.idf]}",
        "scope": LABELS["scope"][options.scope],
        "tokenizer": LABELS["tokenizer"][options.tokenizer],
        "spelling": "Old spellings count as modern ones",
        "ignore": f"Ignored: {listed(options.ignore)}",
        "merge": f"Merged: {listed(merges)}",
        "model": f"Model: {meaning_source(options)}",
        "vectors": f"Vectors: {meaning_source(options)}",
        "mix": f"Meaning’s share {options.mix:g}",
        **counting_phrases(options),
        **left_out_phrases(options),
    }
    in_force = set(changes)
    if options.words != "exact":
        phrases["words"] = f"{language} {options.words}s"
        in_force.add("words")
    if options.stop_words:
        phrases["stop_words"] = f"{language} stop words left out"
        in_force.add("stop_words")
    return {name: phrase for name, phrase in phrases.items() if name in in_force}


def meaning_source(options: Options) -> str:
    """The name of the model or the vector file, without its folder."""
    return PurePath(options.model or options.vectors or "").name


def filter_phrases(request: Request) -> list[str]:
    """Which documents the request leaves out."""
    phrases = []
    for column, values in request.filters().items():
        either = " or ".join(f"“{value}”" for value in values)
        phrases.append(f"Only where {column} is {either}")
    if request.distinct:
        phrases.append("One of each identical text")
    if request.picked:
        phrases.append(f"Only the {len(set(request.picked)):,} that were picked")
    return phrases


def pair_limit_suffix(request: Request) -> str:
    """What follows "pairs" where the request limits them: " across group", " of week 5 against all"."""
    suffix = ""
    if request.sets is not None:
        suffix += f" of {sets_phrase(request.sets)}"
    limit = request.pair_limit
    if limit is not None and limit.kind:
        if suffix:
            suffix += ","
        suffix += f" {limit.kind} {limit.column}"
    return suffix


def sets_phrase(sets: Sets) -> str:
    """The rows and the columns: "book “Mat” to “Rev” against all the others"."""
    return f"{side_phrase(sets.these)} against {side_phrase(sets.against)}"


def side_phrase(side: Side | str) -> str:
    """One of two sets: "week “5”", "“poem.txt”", "sonnet “18”", "all"."""
    if isinstance(side, str):
        return _WHOLE_SIDES[side]
    names = []
    for first, last in side.stretches:
        name = _quoted(first)
        if last != first:
            name += f" to {_quoted(last)}"
        names.append(name)
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED:,} more"]

    kind = side.column
    if kind is None and side.stretches[0][0].isdecimal():  # A bare number does not say what it is.
        kind = side.noun
    return " ".join(filter(None, [kind, ", ".join(names)]))


def _quoted(value: str) -> str:
    return f"“{shorten(value, _LONGEST_VALUE)}”"
