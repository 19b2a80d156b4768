"""The charts of a selection and of one of its pairs, each with the caption that says what it shows."""

from dataclasses import replace

from simcore.errors import SimcoreError
from simcore.phrases import counted, short_id
from simcore.render import captions, charts, legend
from simcore.render.charts import Chart, Mark
from simcore.results.explanation import Explanation
from simcore.selection import Selection

ABOUT_TIES = "In a tie, the chart shows the last of the shared places; the pair’s stated rank is the first."
_MOST_BARS = 20


def histogram(selection: Selection) -> Chart:
    """The scores of all the selection's pairs, with its threshold marked."""
    threshold = selection.comparison.checked_threshold(selection.request.min_score)
    spread = selection.survey.spread
    if threshold is None:
        chart = charts.histogram(spread, None)
        return replace(chart, caption=f"{captions.pairs(selection)} There are {counted(spread.pairs, 'pair')}.")
    chart = charts.histogram(spread, Mark(threshold, legend.threshold_name(spread.scale).lower()))
    return replace(chart, caption=f"{captions.pairs(selection)} {captions.passing(spread, threshold)}.")


def pair_chart(selection: Selection, a: str, b: str, chart: str) -> Chart:
    """One of "words", "among", "scores" and "ranks". The last two have a point at each stop of the slider."""
    why = selection.explain(a, b)
    comparison = selection.comparison
    slider = comparison.measure.slider
    stops = slider.stops(comparison.documents, selection.top_n)
    here = selection.top_n or stops[-1]

    about = captions.scores(selection)
    match chart:
        case "words":
            drawn = charts.term_bars(why.terms[:_MOST_BARS])
            about += _words_left_out(why)
        case "among":
            drawn = charts.histogram(selection.survey.spread, Mark(why.score, "this pair"))
            about = captions.pairs(selection)
        case "scores":
            drawn = charts.scores_over_n(stops, selection.scores_at(why.a, why.b, stops), here, slider.label)
        case "ranks":
            if not selection.keeps(why.a, why.b):
                raise SimcoreError("This pair has no rank, since it is not one of those kept. Drop across or within.")
            drawn = charts.ranks_over_n(stops, selection.ranks_at(why.a, why.b, stops), here, slider.label)
            about = f"{captions.pairs(selection)} {ABOUT_TIES}"
        case _:
            raise SimcoreError(f"chart cannot be {chart!r}. Choose from words, among, scores, ranks, places.")

    names = " and ".join(short_id(selection.corpus.name(name), 60) for name in (why.a, why.b))
    score = f"The pair’s {legend.score_noun(comparison.scale)} is {why.score:.4f}."
    return replace(drawn, title=f"{drawn.title}: {names}", caption=f"{about} {score}")


def _words_left_out(why: Explanation) -> str:
    if why.terms.empty:
        return f" {why.pair.measure.why_no_reasons}"
    rest = why.terms[_MOST_BARS:]
    if rest.empty:
        return ""
    return f" Not shown: {counted(len(rest), 'more word')}, adding {rest.contribution.sum():.4f}."
