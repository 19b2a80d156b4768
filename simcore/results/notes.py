"""What a reader of the scores should know about the corpus and the options."""

from itertools import compress

from simcore.features.meaning import WordVectors
from simcore.phrases import listed
from simcore.results.comparison import Comparison
from simcore.results.style_limits import style_warnings
from simcore.words.early_modern import OLD_SPELLING_NOTE
from simcore.words.languages import languages


def blank_notes(comparison: Comparison) -> list[str]:
    """Which documents have nothing to compare, and why."""
    corpus = comparison.corpus
    measure = comparison.measure
    notes = []
    for cause, is_blank in measure.blank_documents(comparison.documents).items():
        if is_blank.any():
            names = [corpus.name(document) for document in compress(corpus.ids, is_blank)]
            notes.append(f"{listed(names)}: {measure.effect_of_blank}, because {cause}.")
    return notes


def cautions(comparison: Comparison) -> list[str]:
    """Why the scores, or some of them, cannot answer the question. They come before any score."""
    return style_warnings(comparison) + blank_notes(comparison)


def language_mismatch(comparison: Comparison) -> str | None:
    """A sentence, if the stems, lemmas, stop words or pronouns are those of a language that the corpus is not in."""
    if comparison.likelier_language is None:
        return None
    options = comparison.options
    in_use = []
    if options.words != "exact":
        in_use.append(f"{options.words}s")
    if options.stop_words:
        in_use.append("stop words")
    if not options.pronouns:
        in_use.append("pronouns")
    likelier = languages()[comparison.likelier_language]
    return f"These texts seem to be in {likelier}, but the {' and '.join(in_use)} are {languages()[options.language]}."


def coverage_notes(comparison: Comparison) -> list[str]:
    """How much of the corpus a file of word vectors covers."""
    meaning = comparison.features.meaning
    if isinstance(meaning, WordVectors):
        return [meaning.coverage]
    return []


def crowd_notes(comparison: Comparison) -> list[str]:
    """Whether the aligning so far has left out pairs among a crowd of texts with one passage."""
    if comparison.measure.evidence != "passages" or not comparison.features.wording.shelf.has_met_a_crowd:
        return []
    noun = comparison.corpus.noun
    return [
        f"Over a hundred {noun}s share some wording, so each is matched on it with only a few of the others. A pair "
        "that shares nothing else may score 0 until it is opened. Name a prompt or a licence as a template."
    ]


def warnings_for_scripts(comparison: Comparison) -> list[str]:
    """What may make the scores wrong, with ways out for a script or a command."""
    warnings = cautions(comparison)
    mismatch = language_mismatch(comparison)
    if mismatch:
        code = comparison.likelier_language
        warnings.append(f'{mismatch} Give language="{code}" (--language {code}).')
    if comparison.has_unmended_spelling:
        warnings.append(f'{OLD_SPELLING_NOTE} Give spelling="early-modern" (--spelling early-modern).')
    return warnings
