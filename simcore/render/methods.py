"""A paragraph that says how the scores were made, fit to cite."""

from simcore import __version__
from simcore.options import Options
from simcore.phrases import counted
from simcore.render.counting_words import counting_sentences
from simcore.results.comparison import Comparison
from simcore.words.languages import languages
from simcore.words.rules import EARLY_MODERN


def methods(comparison: Comparison, top_n: int | None) -> str:
    """The corpus, then its words, then the measure in its own sentences."""
    sentences = [_about_the_corpus(comparison), *_about_the_words(comparison.options)]
    sentences.append(comparison.measure.methods(comparison.features, top_n))
    return " ".join(sentences)


def _about_the_corpus(comparison: Comparison) -> str:
    corpus = comparison.corpus
    documents = counted(len(corpus), corpus.noun)
    fitted_size = comparison.features.weighting.corpus_size
    if fitted_size > len(corpus):
        documents += f", a part of the {fitted_size:,} that set {comparison.measure.statistics}"
    return (
        f"Scores were computed with simcore {__version__}, preset {comparison.options.preset}, on {documents} "
        f"(SHA-256 of their ids and texts: {corpus.checksum})."
    )


def _about_the_words(options: Options) -> list[str]:
    language = languages()[options.language]
    if options.tokenizer == "sklearn":
        sentences = ["Words follow scikit-learn's default token rule."]
    else:
        sentences = [f"Words follow Unicode's word boundaries, after NFKC and case folding, in {language}."]
    if options.spelling == EARLY_MODERN:
        sentences.append("Early modern spellings were counted as the modern words that simcore's rules lead to.")
    if options.merge:
        merges = ", ".join(f"{old} as {new}" for old, new in options.merge)
        sentences.append(f"Merges: {merges}.")
    if options.words != "exact":
        sentences.append(f"Words were reduced to {options.words}s.")
    if options.stop_words:
        sentences.append(f"{language} stop words were left out.")
    if options.ignore:
        sentences.append(f"Also left out: {', '.join(options.ignore)}.")
    return sentences + counting_sentences(options)
