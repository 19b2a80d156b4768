"""The kinds of likeness that the Alike in control offers. A further kind is one more entry in KINDS."""

from typing import NamedTuple

from simcore.options import Options


class Kind(NamedTuple):
    """A kind opens on the first of its `presets`, and offers only its own `measures`; None stands for all."""

    label: str
    question: str
    presets: tuple[str, ...]
    measures: tuple[str, ...] | None = None


KINDS = {
    "words": Kind("Words", "Do they use the same distinctive words?", ("standard", "article", "themes", "sklearn")),
    "meaning": Kind("Meaning", "Do they say the same thing?", ("meaning",)),
}


def kind_of(options: Options) -> str:
    """The kind that holds the preset. A link has no parameter for it, so it cannot disagree with the options."""
    if options.model or options.vectors:  # Either can be named beside any preset.
        return "meaning"
    return next(name for name, kind in KINDS.items() if options.preset in kind.presets)
