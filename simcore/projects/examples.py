"""The corpora that come with simcore."""

from collections.abc import Callable
from dataclasses import dataclass, field

from simcore.corpus import Corpus, sonnets
from simcore.projects.federalist import federalist
from simcore.projects.settings import Settings


@dataclass(frozen=True)
class Example:
    """`settings` are those that the app opens it on."""

    name: str
    load: Callable[[], Corpus]
    settings: Settings = field(default_factory=dict)


# A key names the example in a link (corpus=sonnets), in a command, and as a call (simcore.sonnets()).
# The sonnets need no settings, as theirs are what a link means when it names none.
EXAMPLES = {
    "sonnets": Example("Shakespeare’s sonnets", sonnets),
    "federalist": Example(
        "The Federalist Papers", federalist, {"options": {"preset": "style"}, "view": {"group": "author"}}
    ),
}
