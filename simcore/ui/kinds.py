"""The kinds of likeness that the Alike in control offers. A further kind is one more entry in KINDS."""

from typing import NamedTuple

from simcore.options import MEASURES, Options


class Kind(NamedTuple):
    """A kind opens on the first of its `presets`, and offers its `own_measures` or else those that no kind owns."""

    label: str
    question: str
    presets: tuple[str, ...]
    own_measures: tuple[str, ...] = ()
    has_word_options: bool = True

    def measures(self) -> list[str]:
        """The measures to choose from."""
        if self.own_measures:
            return list(self.own_measures)
        owned = {measure for kind in KINDS.values() for measure in kind.own_measures}
        return [measure for measure in MEASURES if measure not in owned]


KINDS = {
    "words": Kind("Words", "Do they use the same distinctive words?", ("standard", "article", "themes", "sklearn")),
    "meaning": Kind("Meaning", "Do they say the same thing?", ("meaning",)),
    "passages": Kind("Passages", "Did one take from the other?", ("reuse",), ("coverage",), has_word_options=False),
    "style": Kind(
        "Style", "Did one hand write both?", ("style",), ("cosine-delta", "burrows-delta"), has_word_options=False
    ),
}


def kind_of(options: Options) -> str:
    """The kind that holds the preset. A link has no parameter for it, so it cannot disagree with the options."""
    if options.model or options.vectors:  # Either can be named beside any preset.
        return "meaning"
    for name, kind in KINDS.items():
        if options.measure in kind.own_measures:  # So can a kind's own measure.
            return name
    return next(name for name, kind in KINDS.items() if options.preset in kind.presets)
