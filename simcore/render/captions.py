"""The settings and the selection behind a result, in words. Figures, the report and the command all say them."""

from simcore.phrases import counted
from simcore.render import legend
from simcore.render.wording import departures, filter_phrases
from simcore.selection import Selection


def settings(selection: Selection) -> str:
    """What gave the scores: "Preset article, cosine on the top 20 words; Ignored: love"."""
    options = selection.request.options
    basis = selection.comparison.measure.slider.phrase(selection.top_n)
    phrases = [f"Preset {options.preset}, {options.measure} on {basis}"]
    if options.mix:
        phrases.append(f"meaning’s share {options.mix:g}")
    phrases += departures(options)
    return "; ".join(phrases)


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
    limit = selection.request.pair_limit
    if limit is None:
        return scores(selection)
    return f"{scores(selection)} Only pairs {limit.kind} {limit.column}."


def arrangement(selection: Selection) -> str:
    """Which documents a heatmap or a matrix holds, and in what order."""
    order = selection.request.order
    sentences = []
    if selection.centre is not None:
        centre = selection.corpus.name(selection.centre)
        sentences.append(f"This shows {centre} and its {len(selection.drawn) - 1} nearest.")
    if order.by_cluster:
        comparison = selection.comparison
        basis = comparison.measure.slider.phrase(comparison.checked_top_n(order.cluster_top_n))
        sentences.append(f"Ordered by the clusters on {basis}.")
    elif order.column is not None:
        sentences.append(f"Ordered by {order.column}.")
    return " ".join(sentences)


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


def heatmap(selection: Selection) -> str:
    """All that a heatmap's picture depends on."""
    sentences = [pairs(selection), arrangement(selection)]
    threshold = fading_threshold(selection)
    if threshold is not None:
        spread = selection.drawn_survey.spread
        passing = f"{spread.reaching(threshold):,} of {counted(spread.pairs, 'pair')}"
        sentences.append(f"At {legend.threshold_phrase(spread.scale, threshold)}: {passing}; the rest are faded.")
    return " ".join(filter(None, sentences))
