"""The ways to read a score. A further one is a subclass of `Reading`, and one more entry in READINGS."""

from pkgutil import resolve_name

from simcore.render.html import Linker
from simcore.render.reading import Reading
from simcore.selection import Selection

# For each `Measure.evidence`, its class.
READINGS = {
    "words": "simcore.render.reading:Reading",
    "passages": "simcore.render.reuse.reading:PassageReading",
    "habits": "simcore.render.habit_reading:HabitReading",
}


def reading_of(selection: Selection, linker: Linker | None = None, passage: str = "") -> Reading:
    """The reading that suits the selection's measure."""
    reading_class = resolve_name(READINGS[selection.comparison.measure.evidence])
    return reading_class(selection, linker, passage)
