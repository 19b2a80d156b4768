"""One file for each way to score two texts. `options.MEASURES` registers them, and measure.py says what they owe."""

from pkgutil import resolve_name

from simcore.engine.scale import Scale
from simcore.measures.blend import Blend
from simcore.measures.counting_options import check_counting
from simcore.measures.measure import Measure
from simcore.options import MEASURES, Options

__all__ = ["Measure", "Scale", "measure_class", "measure_for"]


def measure_class(name: str) -> type[Measure]:
    """The class that is registered under this name."""
    return resolve_name(MEASURES[name])


def measure_for(options: Options) -> Measure:
    """The measure that these options name, blended with meaning if they ask for that."""
    measure = measure_class(options.measure)(options)
    if options.mix:
        measure = Blend(options, measure)
    check_counting(options, measure)
    return measure
