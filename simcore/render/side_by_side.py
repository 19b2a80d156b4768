"""The two texts of a pair, with the words and passages that join them marked."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd
from markupsafe import Markup

from simcore.phrases import counted, shorten
from simcore.render.html import Linker, join, link, note, scroller, tag
from simcore.render.text import Mark, Marking, Opening, Span, marked_text
from simcore.results.explanation import Explanation
from simcore.results.highlights import SHORT_TEXT, BestMatch, best_match, thickest_light, worth_lighting
from simcore.results.lines import excerpt_around

MOST_MARKED = 20_000
MOST_MATCHES = 5
# So many of the words that add most can be found by pointing, whether or not they are lit.
MOST_BARS = 100
# Beside the heatmap a click must be quick, and finding the passages of texts longer than this is not.
_LONGEST_ALIGNED = 40_000
# Less than 1, so that the eye can still tell a small share from none.
_BRIGHTNESS_CURVE = 0.6
# Nearly every word adds a little through meaning. Those below this share of the strongest stay unlit.
_FAINTEST_IN_MEANING = 0.03
_LONGEST_FACTS = 60
_SIDES = ("a", "b")


class Lighting(NamedTuple):
    """By term number, strongest first: the `strengths` of the lit terms, and the `marks` of all that can be found."""

    strengths: pd.Series
    marks: Mapping[int, Mark]


def lighting_by_share(why: Explanation) -> Lighting:
    """Each word is lit by what it adds to the score."""
    lit = _lit_words(why)
    return Lighting(lit, _marks(why, lit))


def lighting_by_words(why: Explanation) -> Lighting:
    """Only the words that both texts have, which takes no sentence model."""
    pair = why.pair
    reasons = pair.measure.word_measure.reasons(pair.documents, np.array([0]), np.array([1]), why.top_n)
    lit = worth_lighting(pair, pd.Series(reasons.toarray()[0]))
    brightness = (lit / lit.max()) ** _BRIGHTNESS_CURVE
    return Lighting(lit, {term: Mark(each, "In both texts") for term, each in brightness.to_dict().items()})


def is_slow_to_light(why: Explanation) -> bool:
    """Whether a sentence model must read long texts again, to say what each word adds."""
    return bool(why.pair.options.model) and max(map(len, why.pair.corpus.texts)) > SHORT_TEXT


def passage_name(number: int) -> str:
    """What the page calls a row of `why.passages`."""
    return f"p{number}"


def match_name(number: int) -> str:
    """What the page calls a row of `why.matches`."""
    return f"m{number}"


def side_by_side(
    why: Explanation, linker: Linker | None = None, opening: int | None = None, lighting: Lighting | None = None
) -> Markup:
    """Both texts, by default lit by each word's share. A long text is scrolled to its best match.

    With `opening`, each shows only that many characters around the match, and no passages.
    """
    lit, marks = lighting or lighting_by_share(why)
    best = _best_match(why, lit, is_quick=opening is not None)
    articles = []
    for position, text in enumerate(why.pair.corpus.texts):
        place = None
        if best and len(text) > SHORT_TEXT:
            place = Opening(best.starts[position], _name_of(best))

        if opening is None:
            marking = Marking(marks, _spans(why, _SIDES[position]), place)
        elif place is None:
            marking = Marking(marks)
        else:
            marking = Marking(marks, (), Opening(place.place), excerpt_around(text, place.place, opening))
        articles.append(article(why, position, marking, linker))
    return join([*map(note, why.notes), tag("div.pair", *articles)])


def _lit_words(why: Explanation) -> pd.Series:
    emphasis = why.emphasis[why.words.contribution > 0]
    if why.meaning_part > 0:
        emphasis = emphasis[emphasis >= _FAINTEST_IN_MEANING * emphasis.max()]
    return worth_lighting(why.pair, emphasis)


def _marks(why: Explanation, lit: pd.Series) -> dict[int, Mark]:
    brightness_of = ((lit / lit.max()) ** _BRIGHTNESS_CURVE).to_dict()
    adding = why.words.contribution[why.words.contribution > 0]
    numbers = lit.index.union(adding.nlargest(MOST_BARS).index, sort=False)
    words = why.words.loc[numbers]
    marks = {}
    for number, term, share in zip(numbers, words.term, why.share_of(words.contribution), strict=True):
        marks[number] = Mark(brightness_of.get(number), f"{term}: {share:.1%} of the score")
    return marks


def _best_match(why: Explanation, lit: pd.Series, is_quick: bool) -> BestMatch | None:
    """None where both texts are short."""
    longest = max(map(len, why.pair.corpus.texts))
    if longest <= SHORT_TEXT:
        return None
    if is_quick and is_slow_to_light(why):  # They are first shown by their words, and must not move after that.
        return thickest_light(why, lighting_by_words(why).strengths)
    if is_quick and (why.pair.features.meaning or longest > _LONGEST_ALIGNED):
        return thickest_light(why, lit)
    return best_match(why, lit)


def _name_of(best: BestMatch) -> str:
    if best.is_passage:
        return passage_name(0)
    if best.is_in_meaning:
        return match_name(0)
    return ""


def _spans(why: Explanation, side: str) -> list[Span]:
    places = [f"{side}_start", f"{side}_end"]
    spans = []
    for number, (start, end) in enumerate(why.passages[places][:MOST_MARKED].to_numpy().tolist()):
        spans.append(Span(start, end, passage_name(number)))
    for number, (start, end) in enumerate(why.matches[places][:MOST_MATCHES].to_numpy().tolist()):
        spans.append(Span(start, end, match_name(number)))
    return spans


def article(why: Explanation, position: int, marking: Marking, linker: Linker | None) -> Markup:
    """One text of the pair, under its name."""
    corpus = why.pair.corpus
    document = corpus.ids[position]
    own_page = None
    whole_texts = None
    if linker:
        own_page = linker("document", doc=document)
        whole_texts = link("Compare the whole texts.", linker("compare", a=why.a, b=why.b))

    values = [corpus.column(column)[position] for column in corpus.metadata]
    facts = shorten(" · ".join(filter(None, values)), _LONGEST_FACTS)
    heading = tag("h3", link(corpus.name(document), own_page), " ", tag("small", facts))
    pane = scroller(f"Text of {document}", marked_text(why.pair, position, marking))
    about_part = None
    if marking.part not in (None, (0, len(corpus.texts[position]))):
        about_part = note("This is the part around the best match; the score is of the whole text. ", whole_texts)
    return tag("article", heading, pane, about_part, data_testid=f"text-{_SIDES[position]}")


def about_the_light(why: Explanation) -> Markup | None:
    """How much of the score the lit words make, where that is not all of it."""
    lit = _lit_words(why)
    if lit.empty or len(lit) == (why.words.contribution > 0).sum():
        return None
    share = why.share_of(why.words.contribution[lit.index]).sum()
    noun = why.pair.options.gram_rule.short_noun
    return note(f"Only the strongest {noun}s are lit: {counted(len(lit), noun)}, with {share:.0%} of the score.")


def match_stepper(why: Explanation) -> Markup | None:
    """The buttons that step through the marked passages, and the place where the browser says which is shown."""
    count = len(_spans(why, "a"))
    if count == 0:
        return None
    total = f"{count:,} matches"
    if count == 1:
        total = "1 match"
    return tag("p.tools", step_buttons("match"), tag("span.note.match-count", total, role="status", data_noun="Match"))


def step_buttons(noun: str) -> Markup:
    """Previous and Next, for assets/web/reading.js."""
    buttons = []
    for label, step, key in (("Previous", -1, "Left"), ("Next", 1, "Right")):
        shortcut = {"aria_keyshortcuts": f"Arrow{key}", "title": f"{key} arrow, here or in either text"}
        buttons.append(tag("button.tool", f"{label} {noun}", type="button", data_step=step, **shortcut))
    return join(buttons)
