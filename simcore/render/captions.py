"""The settings and the selection behind a result, in words. Figures, the report and the command all say them."""

from simcore.calls import Call
from simcore.options import ALL_WORDS
from simcore.phrases import counted
from simcore.render.legend import threshold_phrase
from simcore.render.names import neighborhood_phrase
from simcore.render.wording import departures, filter_phrases, meaning_source, pair_limit_suffix
from simcore.request import Request
from simcore.results.spread import Spread
from simcore.selection import Selection


def settings(selection: Selection) -> str:
    """What gave the scores: "Preset article, cosine on the top 20 words; Ignored: love"."""
    options = selection.request.options
    slider = selection.comparison.measure.slider
    basis = slider.phrase(selection.top_n)
    source = meaning_source(options)
    method = f"{options.measure} on {basis}"
    if options.mix == 1 and slider.why_fixed:
        method = f"meaning alone, by {source}"
    elif options.mix == 1:
        method = f"meaning alone, by {source} on {basis}"
    elif options.mix:
        method += f"; meaning’s share {options.mix:g}, by {source}"
    return "; ".join([f"Preset {options.preset}, {method}", *departures(options)])


def documents(selection: Selection) -> str:
    """Which were compared: "26 of 154 sonnets (only where group is “Dark Lady”)"."""
    whole = counted(len(selection.whole_corpus), selection.corpus.noun)
    filters = [phrase[0].lower() + phrase[1:] for phrase in filter_phrases(selection.request)]
    if not filters:
        return whole
    return f"{len(selection.corpus):,} of {whole} ({'; '.join(filters)})"


def scores(selection: Selection) -> str:
    """The documents and the settings, as two sentences."""
    return f"{documents(selection)}. {settings(selection)}."


def pairs(selection: Selection) -> str:
    """The same, for a result that follows the pair limit."""
    return " ".join(filter(None, [scores(selection), _kept_pairs(selection.request)]))


def _kept_pairs(request: Request) -> str:
    if request.pair_limit is None:
        return ""
    return f"Only pairs{pair_limit_suffix(request)}."


def file_stem(name: str, selection: Selection) -> str:
    """A file's name with the main settings in it, for a CSV has no other place for them: "pairs-article-cosine-n20"."""
    options = selection.request.options
    return f"{name}-{options.preset}-{options.measure}-n{selection.top_n or ALL_WORDS}"


def of_table(selection: Selection, call: Call) -> str:
    """The parts of the request that a call's table depends on."""
    sentences = [scores(selection)]
    if call.name == "passages":  # They are found in the texts as they stand.
        sentences = [f"{documents(selection)}."]
    sentences.append(_kept_pairs(call.followed(selection.request)))
    threshold = selection.request.min_score
    if "min_score" in call.parameters and threshold is not None:
        sentences.append(f"Pairs at {threshold_phrase(selection.comparison.scale, threshold)}.")
    if "order" in call.parameters:
        sentences.append(_arrangement(selection, selection.request.near))
    return " ".join(filter(None, sentences))


def _arrangement(selection: Selection, centre: str | None) -> str:
    """Which documents a heatmap or a matrix holds, and in what order."""
    sentences = []
    if centre is not None:
        sentences.append(f"This shows {neighborhood(selection)}.")
    sentences.append(ordering(selection))
    return " ".join(filter(None, sentences))


def neighborhood(selection: Selection) -> str:
    """What a heatmap with a centre holds."""
    centre = str(selection.centre)
    if selection.request.sets is None:
        return neighborhood_phrase(selection.drawn, centre)
    height, width = selection.drawn_grid.shape
    return f"{counted(height, 'row')} and {counted(width, 'column')} around {selection.corpus.name(centre)}"


def ordering(selection: Selection) -> str:
    """The order of the rows as a sentence, or "" if it is that of the corpus."""
    order = selection.request.order
    if order.column is not None:
        return f"Ordered by {order.column}."
    if not order.by_cluster:
        return ""
    comparison = selection.comparison
    basis = comparison.measure.slider.phrase(comparison.checked_top_n(order.cluster_top_n))
    if selection.request.sets is not None:
        return f"Ordered by closest match on {basis}."
    return f"Ordered by the clusters on {basis}."


def fading_threshold(selection: Selection) -> float | None:
    """The request's minimum as a heatmap has it: the nearest hundredth of the scale."""
    comparison = selection.comparison
    threshold = comparison.checked_threshold(selection.request.min_score)
    if threshold is None:
        return None
    share = round(comparison.scale.share_at(threshold), 2)
    if share <= 0:
        return None
    return comparison.scale.score_at(min(share, 1))


def pooling(row_step: int, column_step: int) -> str:
    """What a cell shows where it spans several documents, or "" where it does not."""
    if row_step == column_step == 1:
        return ""
    return f"Each cell shows the closest of {row_step:,} by {column_step:,} pairs."


def passing(spread: Spread, threshold: float) -> str:
    """How many pairs pass: "At 0.12 or more: 16 of 325 pairs"."""
    count = f"{spread.reaching(threshold):,} of {counted(spread.pairs, 'pair')}"
    return f"At {threshold_phrase(spread.scale, threshold)}: {count}"


def edges(selection: Selection, threshold: float, drawn: int) -> str:
    """What a network with `drawn` lines shows: "9 pairs across group at 0.31 or more"."""
    spread = selection.survey.spread
    passing_count = spread.reaching(threshold)
    count = counted(passing_count, "pair")
    if drawn < passing_count:
        count = f"{drawn:,} strongest of {count}"
    return f"{count}{pair_limit_suffix(selection.request)} at {threshold_phrase(spread.scale, threshold)}"


def heatmap(selection: Selection) -> str:
    """All that a heatmap's picture depends on."""
    sentences = [pairs(selection)]
    limit = selection.request.pair_limit
    if limit is not None and limit.kind:
        sentences.append("The other cells are left blank.")
    sentences.append(_arrangement(selection, selection.centre))
    threshold = fading_threshold(selection)
    if threshold is not None:
        sentences.append(f"{passing(selection.drawn_survey.spread, threshold)}; the rest are faded.")
    return " ".join(filter(None, sentences))
