"""Refuse a way of counting that a measure would ignore."""

from simcore.errors import SimcoreError
from simcore.measures.measure import Measure
from simcore.options import COUNTING_OPTIONS, Options


def check_counting(options: Options, measure: Measure) -> None:
    """Raise if an option departs from plain words, and the measure does not take it."""
    plain = Options()
    for name in COUNTING_OPTIONS:
        value = getattr(options, name)
        if value == getattr(plain, name) or name in measure.counting_options:
            continue
        if name == "features":
            raise SimcoreError(
                f"features cannot be {value!r} here: n-grams are for comparing by words or by style, and not by "
                "meaning or by passages. Leave features out, or choose the standard or the style preset."
            )
        raise SimcoreError(
            f"{name} is an option for comparing by style. Leave it out, or choose the style preset with a Delta."
        )
