"""A trend as a chart, with the sentences that say what it shows."""

import pandas as pd

from simcore.corpus import Corpus
from simcore.phrases import counted, listed
from simcore.render import palette
from simcore.render.charts import Axis, Chart, Series
from simcore.results.grouping import column_label

MOST_SERIES = 10  # More lines are a tangle.
_PER = 10_000
# With fewer documents than this in a period, one of them moves a share by several points.
_FEW_DOCUMENTS = 20


def trend_chart(table: pd.DataFrame, corpus: Corpus, *, is_of_words: bool) -> Chart:
    """A line for each of the largest series. A period with no document is a gap."""
    factor = 100
    y_title = f"% of the {corpus.noun}s"
    if is_of_words:
        factor = _PER
        y_title = f"Uses in {_PER:,} words"

    lines = []
    for number, name in enumerate(_drawn_series(table)):
        rows = table[table.series == name]
        heights = (factor * rows.share).tolist()
        colour = palette.group_colour(number)
        lines.append(Series(rows.period.tolist(), heights, "%{y:,.1f} in %{x}", name, colour, has_dots=True))

    x_title = "In the order of the corpus"
    if table.attrs["along"]:
        x_title = column_label(corpus, table.attrs["along"])
    highest = factor * table[table.series.isin([line.name for line in lines])].share.max()
    y_axis = Axis(y_title, ends=(0, 1.05 * highest or 1))
    caption = " ".join(about_the_trend(table, corpus, is_of_words=is_of_words))
    return Chart(f"{y_title}: {x_title}", lines, Axis(x_title, has_words=True), y_axis, caption=caption)


def about_the_trend(table: pd.DataFrame, corpus: Corpus, *, is_of_words: bool) -> list[str]:
    """What the chart leaves out, and how far it can be trusted."""
    noun = corpus.noun
    sentences = []
    if table.attrs.get("missing"):
        sentences.append(f"Not in these {noun}s: {listed(table.attrs['missing'])}.")
    series_count = table.series.nunique()
    if series_count > MOST_SERIES:
        sentences.append(f"The largest {MOST_SERIES} of {series_count:,} are drawn; the table has all.")
    if table.attrs["undated"]:
        sentences.append(f"Left out: {counted(table.attrs['undated'], noun)} with no value that falls in a period.")

    sizes = table.documents[table.documents > 0]
    spread = f"{sizes.min():,} to {counted(sizes.max(), noun)}"
    if sizes.min() == sizes.max():
        spread = counted(sizes.max(), noun)
    sentences.append(f"Each point is a share of its own period, which has {spread}.")
    if sizes.min() < _FEW_DOCUMENTS and not is_of_words:
        sentences.append("Where a period has few, a rise or a fall may be chance.")
    return sentences


def _drawn_series(table: pd.DataFrame) -> list[str]:
    sizes = table.groupby("series", sort=False)["count"].sum()
    largest = sizes.nlargest(MOST_SERIES)
    return [name for name in sizes.index if name in largest]
