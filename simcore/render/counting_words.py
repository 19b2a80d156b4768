"""The options that say what is counted, in plain words: for menus, captions and the methods paragraph."""

from simcore.features.grams import SPACE
from simcore.options import Options
from simcore.words.gram_rule import GramRule
from simcore.words.languages import languages


def features_label(features: str) -> str:
    """What is counted, for a list of choices."""
    rule = GramRule.parse(features)
    if rule.is_single_words:
        return "Single words"
    if rule.unit == "words":
        return f"Runs of {rule.size} words"
    if rule.size == 1:
        return "Single characters"
    return f"Runs of {rule.size} characters"


def culling_label(culling: float) -> str:
    """Which terms culling keeps."""
    if not culling:
        return "None"
    return f"In {culling:g}% of texts"


def sample_label(sample: int | None) -> str:
    """How much of each text is counted."""
    if not sample:
        return "Whole texts"
    return f"{sample:,} words of each"


def counting_phrases(options: Options) -> dict[str, str]:
    """For each counting option, what a caption says where it departs from the preset."""
    features = features_label(options.features)
    if options.gram_rule.unit == "chars":
        features += f" ({SPACE} is a space)"
    return {
        "features": features,
        "culling": f"Culled at {options.culling:g}%",
        "pronouns": f"{languages()[options.language]} pronouns left out",
        "punctuation": "Punctuation counted",
        "sample": f"Samples: {sample_label(options.sample)}",
    }


def counting_sentences(options: Options) -> list[str]:
    """Their part of the methods paragraph. Culling is in the measure's own sentences."""
    sentences = []
    if not options.pronouns:
        sentences.append(f"{languages()[options.language]} personal and possessive pronouns were left out.")
    if options.punctuation:
        sentences.append("Each punctuation mark counted as a word, with one form for double quotes and for dashes.")
    if options.sample:
        sentences.append(
            f"Of each longer text, {options.sample:,} words were counted, in stretches spread evenly through it."
        )
    rule = options.gram_rule
    if rule.unit == "chars":
        sentences.append(
            f"The terms were {rule.noun}s of the counted words, joined by one space in scripts that use spaces."
        )
    elif not rule.is_single_words:
        sentences.append(f"The terms were {rule.noun}s: runs of {rule.size} counted words.")
    if not rule.is_single_words:
        sentences.append("They take the place of words in what follows.")
    return sentences
