"""The options in plain words, and sentences that are derived from the numbers."""

from collections.abc import Iterable
from dataclasses import replace

from simcore import __version__
from simcore.analysis import Analysis
from simcore.explanation import Explanation
from simcore.options import Options
from simcore.phrases import counted, listed
from simcore.words.languages import languages

LABELS = {
    "preset": {
        "standard": "Standard: distinctive words",
        "article": "Article: textbook TF-IDF",
        "themes": "Themes: subject matter",
        "sklearn": "Sklearn: as scikit-learn does",
        "meaning": "Meaning: even in other words",
    },
    "measure": {
        "cosine": "Cosine: weighted words",
        "count-cosine": "Count-cosine: raw counts",
        "jaccard": "Jaccard: words in common",
    },
    "scope": {"union": "Words in either text's top N", "own": "Each text's own top N only"},
    "tf": {"log": "1 + ln count", "share": "count ÷ words in the text", "binary": "1", "count": "count"},
    "idf": {
        "smooth": "ln((D + 1) ÷ df)",
        "textbook": "ln(D ÷ df)",
        "sklearn": "ln((D + 1) ÷ (df + 1)) + 1",
        "none": "1",
    },
    "words": {"exact": "Exact words", "stem": "Stems", "lemma": "Lemmas"},
    "tokenizer": {"unicode": "Unicode's word boundaries", "sklearn": "scikit-learn's token rule"},
}
_MEASURES = {
    "cosine": "the cosine of the two documents' weights",
    "count-cosine": "the cosine of the two documents' raw counts",
    "jaccard": "the Jaccard index: words in both documents ÷ words in either",
}


def top_phrase(top_n: int | None) -> str:
    return "all words" if top_n is None else f"the top {counted(top_n, 'word')}"


def departures(options: Options) -> list[str]:
    """The folded options that are in force, so that none changes the scores unseen."""
    changed, language = options.changes(), languages()[options.language]
    found = [
        options.words != "exact" and f"{language} {options.words}s",
        options.stop_words and f"{language} stop words left out",
        *(name in changed and f"{name} = {LABELS[name][changed[name]]}" for name in ("tf", "idf")),
        "scope" in changed and LABELS["scope"][options.scope],
        "tokenizer" in changed and LABELS["tokenizer"][options.tokenizer],
        options.ignore and f"Ignored: {listed(options.ignore)}",
        options.merge and f"Merged: {listed([f'{old}={new}' for old, new in options.merge])}",
    ]
    return [phrase for phrase in found if isinstance(phrase, str)]


def methods(analysis: Analysis, top_n: int | None) -> str:
    """A paragraph that says how the scores were made, fit to cite."""
    corpus, options, weights = analysis.corpus, analysis.options, analysis.weights
    language = languages()[options.language]
    part = f", a part of the {weights.documents:,} that set the idf" if weights.documents > len(corpus) else ""
    scope = "every word in either document's" if options.scope == "union" else "each document's own"
    source = options.model or options.vectors or ""
    sentences = [
        f"Scores were computed with simcore {__version__}, preset {options.preset}, on "
        f"{counted(len(corpus), corpus.noun)}{part} (SHA-256 of their ids and texts: {corpus.checksum}).",
        "Words follow scikit-learn's default token rule."
        if options.tokenizer == "sklearn"
        else f"Words follow Unicode's word boundaries, after NFKC and case folding, in {language}.",
        options.merge and f"Merges: {', '.join(f'{old} as {new}' for old, new in options.merge)}.",
        options.words != "exact" and f"Words were reduced to {options.words}s.",
        options.stop_words and f"{language} stop words were left out.",
        options.ignore and f"Also left out: {', '.join(options.ignore)}.",
        f"A word weighs tf × idf, with tf = {LABELS['tf'][options.tf]} and idf = {LABELS['idf'][options.idf]}, "
        "for D documents of which df contain it.",
        f"The word score is {_MEASURES[options.measure]}, on "
        + ("all words." if top_n is None else f"{scope} top {top_n:,} by weight, with ties in code point order."),
        options.mix
        and f"The score is {1 - analysis.meaning_weight:.4g} × the word score + "
        f"{analysis.meaning_weight:.4g} × the cosine of "
        f"{'corpus-centred embeddings' if options.model else 'weighted mean word vectors'} from {source}, "
        "with negative cosines as 0.",
    ]
    return " ".join(str(sentence) for sentence in sentences if sentence)


def by_measure(why: Explanation, measure: str) -> Explanation:
    """The same pair and words under another measure."""
    options = replace(why.pair.options, measure=measure, mix=0.0)
    return Explanation(replace(why.pair, options=options, meaning=None), why.top_n)


def disagreement(cosine: Explanation, jaccard: Explanation) -> str:
    """Why the two measures differ on a pair, if they do."""
    low, high = sorted((cosine.score, jaccard.score))
    if high - low < 0.05 or high < 1.4 * low:
        return "The two measures roughly agree."
    words, name = cosine.words, cosine.pair.corpus.name
    shared = words[(words.count_a > 0) & (words.count_b > 0)]
    (few, short), (many, long) = sorted([((words.count_a > 0).sum(), cosine.a), ((words.count_b > 0).sum(), cosine.b)])
    if len(shared) >= 0.85 * few and many >= 1.5 * few:
        return (
            f"{name(short)} lies almost wholly inside the longer {name(long)}: {len(shared):,} of its {few:,} "
            f"distinct words are there. "
            f"Jaccard counts the other's {many - len(shared):,} further words against the pair."
        )
    if cosine.score > jaccard.score:
        leading = cosine.terms[:3]
        repeated = leading[leading.count_a + leading.count_b > 3]
        if repeated.share.sum() >= 0.4:
            return (
                f"Cosine is higher because of repetition. {_quoted(repeated.term)}: "
                f"{repeated.count_a.sum():,} uses in one text and {repeated.count_b.sum():,} in the other make "
                f"{repeated.share.sum():.0%} of the cosine. Jaccard counts a word once."
            )
        return f"Cosine is higher because shared words weigh more than the rest, led by {_quoted(leading.term)}."
    for side, document in (("a", cosine.a), ("b", cosine.b)):
        squares = words[f"{'weight' if cosine.pair.options.measure == 'cosine' else 'count'}_{side}"] ** 2.0
        heaviest = words.loc[[squares.idxmax()]]
        if (uses := heaviest[f"count_{side}"].item()) > 3 and squares.max() > 0.4 * squares.sum():
            return (
                f"Cosine is lower because of repetition: {name(document)} uses {_quoted(heaviest.term)} {uses:,} "
                "times, which turns its vector away from the other's. Jaccard counts a word once."
            )
    lightest = shared.sort_values("weight_a", kind="stable").term[:3]
    return f"Jaccard is higher because it counts every shared word alike, even light ones such as {_quoted(lightest)}."


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f"“{word}”" for word in words)
