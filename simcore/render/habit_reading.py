"""How a pair and a document are read by their style."""

import pandas as pd
from markupsafe import Markup

from simcore.measures.delta import length_unit
from simcore.phrases import counted
from simcore.render.html import join, link, note, scroller, table, tag
from simcore.render.reading import Reading
from simcore.render.side_by_side import Lighting
from simcore.render.text import Mark, Marking
from simcore.results.explanation import Explanation
from simcore.results.habits import PER, Habit, habits_of, in_thousand, rate_text
from simcore.results.highlights import worth_lighting
from simcore.results.terms import document_terms
from simcore.words.marks import is_mark

_MOST_LIT = 20
_LISTED = 25
_LISTED_AGAINST = 8
_LISTED_IN_REPORT = 6
_LISTED_AT_EACH_END = 40


class HabitReading(Reading):
    """Under a likeness the reasons are the habits that two texts share. Under a distance they are what parts them."""

    @property
    def _is_distance(self) -> bool:
        return self.selection.comparison.scale.is_distance

    @property
    def _noun(self) -> str:
        return self.selection.request.options.gram_rule.noun

    def summary(self, why: Explanation) -> Markup:
        """What the scale means, and the strongest habit."""
        scale = "1 means the same habits, 0 unrelated ones, and −1 opposite ones."
        if self._is_distance:
            scale = "This is a distance: 0 means the same habits, and the larger it is, the more they differ."
        strongest = None
        adding = _adding(why)
        if len(adding):
            strongest = join([" Most of all, ", _sentence(habits_of(adding[:1], why.pair)[0]), "."])
        return tag("p.note", scale, strongest, data_testid="habit")

    def lighting(self, why: Explanation) -> Lighting:
        """The strongest habits that can be seen. A word that both texts shun is left dark."""
        adding = _adding(why)
        in_sight = adding
        if not self._is_distance:
            in_sight = adding[adding.weight_a > 0]
        lit = worth_lighting(why.pair, in_sight.contribution[:_MOST_LIT])
        brightness_of = (lit / lit.max()).to_dict()

        findable = lit.index.union(adding.index[:_LISTED], sort=False)
        findable = findable.union(_lowering(why).index[:_LISTED_AGAINST], sort=False)
        sentences = why.numbered_terms.habit[findable]
        return Lighting(lit, {term: Mark(brightness_of.get(term), sentence) for term, sentence in sentences.items()})

    def hint(self, why: Explanation) -> str:
        """See `Reading`."""
        if self._is_distance:
            return f"The lit {self._noun}s are those that part them most."
        return f"Both use the lit {self._noun}s more than the corpus does."

    def about_the_light(self, why: Explanation) -> Markup:
        """See `Reading`."""
        sentences = [self.hint(why), "Point at one for its rates."]
        if self.selection.request.options.sample:
            sentences.append("The rates are those of the samples, but every use is lit.")
        return note(" ".join(sentences))

    def reasons(self, why: Explanation) -> Markup:
        """See `Reading`."""
        return tag("div.habits", *self._habit_lists(why, _LISTED, _LISTED_AGAINST), self.ignored_words())

    def afterword(self, why: Explanation) -> Markup:
        """What a Delta can and cannot show."""
        caution = (
            f"The score is on {why.pair.measure.slider.phrase(why.top_n)} of this corpus, so other company would "
            "give the same two texts another. Genre, date and subject shape these habits too: a close pair is a "
            "reason to suspect one hand, and no proof of it. If the habits read like subjects, use fewer words or, "
            "under Options, culling. "
        )
        lesson = link("How Delta works.", self.address("learn", lesson="delta"))
        return tag("div.findings", tag("h3", "How far to trust it"), tag("p", caution, lesson))

    def brief_reasons(self, why: Explanation) -> Markup:
        """See `Reading`."""
        return tag("div.habits.columns", *self._habit_lists(why, _LISTED_IN_REPORT, _LISTED_IN_REPORT))

    def _habit_lists(self, why: Explanation, most: int, most_against: int) -> list[Markup]:
        """The habits that add most to the score, and those that take most from it."""
        if why.terms.empty:
            return [note(why.pair.measure.why_no_reasons)]
        if self._is_distance:
            return [self._habit_list(why, "What parts them", _adding(why), most)]
        shared = self._habit_list(why, "Habits that they share", _adding(why), most)
        return [shared, self._habit_list(why, "Where they differ", _lowering(why), most_against)]

    def _habit_list(self, why: Explanation, heading: str, terms: pd.DataFrame, most: int) -> Markup:
        """Whatever is past the first `most` is summed, so that the column adds up to the total in the heading."""
        if terms.empty:
            return tag("div", tag("h3", heading), note("There is nothing of this kind."))
        title = tag("h3", heading, " ", tag("small", f"{terms.contribution.sum():+.4f} in all"))
        head = tag("thead", tag("tr", tag("th", "Habit"), tag("th.number", "Adds")))
        return tag("div", title, scroller(heading, tag("table", head, tag("tbody", *self._rows(why, terms, most)))))

    def _rows(self, why: Explanation, terms: pd.DataFrame, most: int) -> list[Markup]:
        listed = terms[:most]
        rows = []
        for habit, (number, part) in zip(habits_of(listed, why.pair), listed.contribution.items(), strict=True):
            sentence = tag("td", _sentence(habit), " ", self._way_to_ignore(habit.term))
            rows.append(tag("tr", sentence, tag("td.number", f"{part:z.4f}"), data_t=number))
        rest = terms.contribution[most:]
        if len(rest):
            label = counted(len(rest), f"more {self._noun}")
            rows.append(tag("tr", tag("td", label), tag("td.number", f"{rest.sum():z.4f}")))
        return rows

    def _way_to_ignore(self, term: str) -> Markup | None:
        options = self.selection.request.options
        if not self.linker or not options.gram_rule.is_single_words or is_mark(term):
            return None
        without_it = self.linker("compare", ignore=[*options.ignore, term])
        return tag("small", link("Ignore", without_it, aria_label=f"Ignore this word: {term}"))

    def marking(self, document: str) -> Marking:
        """The terms that it favours most are lit, by their z-scores."""
        comparison = self.selection.comparison
        terms = self.top_terms(document)
        lit = worth_lighting(comparison.take([comparison.corpus.position(document)]), terms.weight[:_MOST_LIT])
        brightness_of = (lit / lit.max()).to_dict()
        unit = length_unit(comparison.options)
        marks = {}
        for row in _both_ends(terms).itertuples():
            tooltip = f"{row.term}: {in_thousand([row.rate], unit, row.rate_corpus)}"
            marks[row.Index] = Mark(brightness_of.get(row.Index), tooltip)
        return Marking(marks)

    def profile(self, document: str) -> Markup:
        """The terms that it favours most, and then those that it shuns most."""
        terms = _both_ends(self.top_terms(document))
        unit = length_unit(self.selection.request.options)
        about = (
            f"Rates are in {PER:,} {unit}, and z is how many standard deviations a rate lies from the corpus’s. "
            f"These stand out most of {self.selection.comparison.measure.slider.phrase(self.selection.top_n)}. "
            "Choose one to see every line where it occurs."
        )
        favoured = self._rate_table("Uses more than the corpus", terms[terms.weight > 0])
        shunned = self._rate_table("Uses less than the corpus", terms[terms.weight < 0][::-1])
        return tag("div.rates", favoured, shunned, note(about))

    def _rate_table(self, heading: str, terms: pd.DataFrame) -> Markup:
        rows = []
        for number, term, count, rate, rate_corpus, _, z_score in terms.itertuples():
            to_its_lines = link(term, self.address("document", word=term, page=None), data_t=number)
            rows.append((to_its_lines, count, rate_text(rate), rate_text(rate_corpus), f"{z_score:+.1f}"))
        name = self._noun.capitalize()
        return join([tag("h3", heading), table(heading, [name, "Count", "Rate", "Corpus", "z"], rows)])

    def top_terms(self, document: str) -> pd.DataFrame:
        """The compared terms, by their z-scores."""
        return document_terms(self.selection.comparison, document, self.selection.top_n)


def _adding(why: Explanation) -> pd.DataFrame:
    """The terms that add to the score, most first."""
    return why.numbered_terms[why.numbered_terms.contribution > 0]


def _lowering(why: Explanation) -> pd.DataFrame:
    """The terms that take from the score, most first."""
    return why.numbered_terms[why.numbered_terms.contribution < 0][::-1]


def _both_ends(terms: pd.DataFrame) -> pd.DataFrame:
    if len(terms) <= 2 * _LISTED_AT_EACH_END:
        return terms
    return pd.concat([terms[:_LISTED_AT_EACH_END], terms[-_LISTED_AT_EACH_END:]])


def _sentence(habit: Habit) -> Markup:
    """A mark is too small to be seen in italics, so a term that has one is quoted."""
    term = tag("i", tag("bdi", habit.term))
    if any(map(is_mark, habit.term.split())):
        term = join(["“", tag("bdi", habit.term), "”"])
    return join([habit.before, term, habit.after])
