"""Where the texts cannot answer a question of style: they are too short, or too few."""

import math

import numpy as np

from simcore.measures.delta import Delta
from simcore.phrases import counted, listed
from simcore.results.comparison import Comparison
from simcore.words.languages import languages
from simcore.words.marks import are_marks

# Most of a corpus's texts should have this many words. A single text is named if it has less than half.
SHORT_WORDS = 1_000
_FEWEST_DOCUMENTS = 5
_FEWEST_FEATURES = 20
_LEAST_PRONOUN_SHARE = 0.001


def style_warnings(comparison: Comparison) -> list[str]:
    """A sentence or two for each reason to distrust a Delta. There are none under another measure."""
    if not isinstance(comparison.measure, Delta):
        return []
    warnings = [_too_short(comparison), _too_few(comparison), _too_much_culled(comparison), _no_pronouns(comparison)]
    return [warning for warning in warnings if warning]


def word_totals(comparison: Comparison) -> np.ndarray:
    """How many words of each text are counted. Punctuation marks are no words."""
    table, totals = comparison.documents.word_counts
    if comparison.options.punctuation:
        totals = totals - table @ are_marks(comparison.features.words.names.tolist()).astype(np.int32)
    if comparison.options.sample:
        return np.minimum(totals, comparison.options.sample)
    return totals


def _too_short(comparison: Comparison) -> str | None:
    corpus = comparison.corpus
    totals = word_totals(comparison)
    if not totals.any():
        return None  # The note on blank documents says all.
    typical = round(np.median(totals[totals > 0]))
    need = f"Style needs {SHORT_WORDS:,} words or more, and is far surer with several thousand."
    if typical == comparison.options.sample and typical < SHORT_WORDS:
        return f"Samples of {typical:,} words are too short to show an author, so scores are largely chance. {need}"
    if typical < SHORT_WORDS:
        return (
            f"These texts are too short to show an author: a typical {corpus.noun} has {counted(typical, 'word')}, "
            f"so scores are largely chance and subject. {need}"
        )

    short = np.flatnonzero((totals > 0) & (totals < SHORT_WORDS // 2))
    if not len(short):
        return None
    names = listed([corpus.name(document) for document in corpus.ids_at(short)])
    return f"{names}: too short to show an author, with under {SHORT_WORDS // 2:,} words. {need}"


def _too_few(comparison: Comparison) -> str | None:
    """The count is of the whole corpus, which sets the means whatever a filter keeps."""
    count = comparison.features.frequent.document_count
    if not 0 < count < _FEWEST_DOCUMENTS:
        return None
    effect = f"no z-score can pass ±{(count - 1) / math.sqrt(count):.2f}, and each text seems unlike the others"
    if count == 1:
        effect = "there is no rate to compare its own with"
    elif count == 2:
        effect = "every z-score is ±0.71 or 0, so the score is much the same whoever wrote them"
    return (
        f"There are too few texts to compare by style. Delta measures each against the whole corpus, and with "
        f"{counted(count, 'text')} {effect}. Use {_FEWEST_DOCUMENTS} or more, some of them by other authors."
    )


def _too_much_culled(comparison: Comparison) -> str | None:
    left = len(comparison.features.frequent)
    if not comparison.options.culling or left >= _FEWEST_FEATURES:
        return None
    terms = counted(left, comparison.options.gram_rule.noun)
    return f"Culling at {comparison.options.culling:g}% leaves {terms}, too few to show an author. Lower it."


def _no_pronouns(comparison: Comparison) -> str | None:
    """The texts may be in a language that cannot be recognised, for which the chosen list does nothing."""
    options = comparison.options
    if options.pronouns or comparison.likelier_language:
        return None
    table, totals = comparison.documents.word_counts
    left_out = totals.sum() - table.sum()
    if left_out >= _LEAST_PRONOUN_SHARE * totals.sum():
        return None
    return (
        f"These texts have next to no {languages()[options.language]} pronouns to leave out. If they are in another "
        "language, choose it, or name its pronouns as words to ignore."
    )
