"""How a pair and a document are read by their words. Another kind of likeness overrides what differs for it."""

from dataclasses import dataclass

import pandas as pd
from markupsafe import Markup

from simcore.options import COUNTING_OPTIONS, PRESETS
from simcore.phrases import counted
from simcore.render import pair, side_by_side
from simcore.render.findings import why_measures_differ
from simcore.render.html import Linker, join, link, note, table, tag
from simcore.render.side_by_side import MOST_BARS, Lighting
from simcore.render.text import Mark, Marking
from simcore.results.blend_parts import blend_parts
from simcore.results.disagreement import cosine_beside_jaccard
from simcore.results.explanation import Explanation
from simcore.results.highlights import worth_lighting
from simcore.results.terms import document_terms
from simcore.selection import Selection

_MOST_TERMS = 500
_MOST_IGNORED = 50
_BARS_IN_REPORT = 8
# Characters of each text. A pair then fits on a page.
_ON_PAPER = 900
LONGEST_IN_A_LINK = 24


@dataclass(frozen=True)
class Reading:
    """The parts of the heatmap's reader, Compare, Document and the report. A report has no `linker`.

    `passage` is the place in a text that the link asks about, if any.
    """

    selection: Selection
    linker: Linker | None = None
    passage: str = ""

    # A pair, wherever it is shown

    def summary(self, why: Explanation) -> Markup | None:
        """What the score means, under the pair's title."""
        return None

    def lighting(self, why: Explanation) -> Lighting:
        """Which terms are lit in the two texts, how brightly, and with what tooltips."""
        return side_by_side.lighting_by_share(why)

    def texts(self, why: Explanation, opening: int | None = None) -> Markup:
        """Both texts. With `opening`, each shows only about that many characters."""
        return side_by_side.side_by_side(why, self.linker, opening, self.lighting(why))

    # A pair beside the heatmap

    def hint(self, why: Explanation) -> str | None:
        """One sentence on how to read the light."""
        if why.score > 0:
            return "The brighter a word, the more it adds."
        return None

    def rough_texts(self, why: Explanation, opening: int) -> Markup | None:
        """What can be shown at once, where `texts` would keep a click waiting."""
        if not side_by_side.is_slow_to_light(why):
            return None
        return side_by_side.side_by_side(why, self.linker, opening, side_by_side.lighting_by_words(why))

    def onward(self, why: Explanation) -> list[Markup]:
        """Links to more about the pair, and about its first document."""
        name = self.selection.corpus.short(why.a, LONGEST_IN_A_LINK)
        to_the_pair = link("Why are they alike?", self.address("compare"))
        return [to_the_pair, link(f"Nearest to {name}", self.address("document", a=why.a))]

    # Lists of pairs

    def listed_count(self) -> int:
        """How many of the closest pairs may be listed."""
        return self.selection.pair_count

    def pair_list(self, pairs: pd.DataFrame, linker: Linker, page: str = "compare") -> Markup:
        """Links to some rows of `Selection.closest`."""
        return pair.pair_list(pairs, self.selection.corpus, linker, page, self.selection.request.options.template)

    # A pair on Compare

    def parts_of_score(self, why: Explanation) -> Markup | None:
        """What words and meaning each give, under a blend."""
        if not why.pair.features.meaning:
            return None
        words, meaning, are_texts_short = blend_parts(why)
        sentence = (
            "The score is by meaning alone. Sharing a word counts only as far as it brings their meanings closer."
        )
        if words.weight > 0:
            sentence = (
                f"Words give {words.given:.4f}, which is {words.weight:.2f} × their score by words alone, "
                f"{words.score_alone:.4f}; meaning gives {meaning.given:.4f}, which is {meaning.weight:.2f} × their "
                f"score by meaning alone, {meaning.score_alone:.4f}."
            )
        if are_texts_short:
            sentence += " These texts are short, so words count for less than the mix."
        return tag("p", sentence, data_testid="parts")

    def about_the_light(self, why: Explanation) -> Markup | None:
        """A remark under the texts."""
        return side_by_side.about_the_light(why)

    def under_texts(self, why: Explanation) -> Markup:
        """The ways to find places in the texts."""
        parts = [side_by_side.match_stepper(why), self.about_the_light(why)]
        if why.pair.features.meaning:
            parts += [tag("h3", "Closest in meaning"), pair.match_list(why)]
        parts += [tag("h3", "Shared passages"), self.way_to_passages(), pair.passage_list(why)]
        return join(parts)

    def way_to_passages(self) -> Markup:
        """What stands above a list of word-for-word passages: a link to the kind of likeness that is made for them."""
        options = self.selection.request.options
        changes = dict.fromkeys([*PRESETS[options.preset], *PRESETS["reuse"], *COUNTING_OPTIONS, "mix"])
        passages = link("Alike in: Passages", self.address("compare", preset="reuse", **changes))
        return note("These are word for word. ", passages, " also finds edited ones, and the share of each text.")

    def reasons(self, why: Explanation) -> Markup:
        """The column beside the texts."""
        parts = [
            tag("h3", "What makes the score"),
            self.ignored_words(),
            pair.share_bars(why, MOST_BARS, self.linker, self.selection.request.options.ignore),
            tag("h3", "What sets them apart"),
            pair.apart_words(why),
        ]
        return join(parts)

    def ignored_words(self) -> Markup | None:
        """Each is a link that counts it again."""
        words = self.selection.request.options.ignore
        if not words:
            return None
        links = []
        for word in words[:_MOST_IGNORED]:
            others = [other for other in words if other != word]
            links.append(link(f"{word} ✕", self.address("compare", ignore=others), aria_label=f"Count {word} again"))
        return note("Ignored (click to undo): ", join(links, ", "))

    def afterword(self, why: Explanation) -> Markup | None:
        """What follows the texts and reasons: cosine beside Jaccard."""
        found = cosine_beside_jaccard(why)
        cosine = found.cosine
        name = cosine.pair.options.measure.capitalize()
        scores = tag("b", f"{name} {cosine.score:.4f}, Jaccard {found.jaccard.score:.4f}")
        basis = cosine.pair.measure.slider.phrase(why.top_n)
        if why.pair.features.meaning:
            basis += f". Both are by words alone, whereas the score of {why.score:.4f} above counts meaning"
        sentence = tag("p", scores, f", on {basis}. ", why_measures_differ(found))
        return tag("div.findings", tag("h3", "Cosine beside Jaccard"), sentence)

    # A pair in a report

    def brief_reasons(self, why: Explanation) -> Markup:
        """What stands under the texts."""
        lists = [pair.passage_list(why)]
        if why.pair.features.meaning:
            lists.append(pair.match_list(why))
        lists.append(pair.apart_words(why))
        return tag("div.columns", pair.share_bars(why, _BARS_IN_REPORT), tag("div", *lists))

    def on_paper(self, why: Explanation) -> Markup | None:
        """The part of long texts that is printed. None prints them as the screen shows them."""
        if max(map(len, why.pair.corpus.texts)) <= _ON_PAPER:
            return None
        about = note("On paper, long texts and lists are cut short. The HTML file has more.")
        return tag("div.on-paper", self.texts(why, _ON_PAPER), about)

    def cautions_of_report(self) -> list[Markup]:
        """What a report of the corpus says before it names any pair."""
        return []

    def pairs_to_report(self, most: int, shared_words: int) -> pd.DataFrame:
        """The pairs that a report names, in the columns of `Selection.closest`."""
        return self.selection.closest(most, shared_words)[: self.listed_count()]

    def own_report(self, why: Explanation) -> Markup | None:
        """The whole report of one pair, where that is not just its section and the method."""
        return None

    # One document

    def above_document(self, document: str) -> Markup | None:
        """What stands above its text."""
        return None

    def marking(self, document: str) -> Marking:
        """How its text is marked: its top words, lit by their weights."""
        comparison = self.selection.comparison
        terms = self.top_terms(document)
        lit = worth_lighting(comparison.take([comparison.corpus.position(document)]), terms.weight)
        brightness_of = (lit / lit.max()).to_dict()
        marks = {}
        for number, term, weight in terms[["term", "weight"]][: max(len(lit), _MOST_TERMS)].itertuples():
            marks[number] = Mark(brightness_of.get(number), f"{term}: weight {weight:.4f}")
        return Marking(marks)

    def profile(self, document: str) -> Markup:
        """The column beside its text: its top words, each a link to its lines."""
        terms = self.top_terms(document)
        rows = []
        for number, term, *figures in terms[:_MOST_TERMS].itertuples():
            rows.append((link(term, self.address("document", word=term, page=None), data_t=number), *figures))
        noun = self.selection.request.options.gram_rule.short_noun
        heading = f"All {noun}s"
        if self.selection.top_n:
            heading = f"Top {counted(self.selection.top_n, noun)}"
        about = f"Choose a {noun} to see every line where it occurs."
        if len(terms) > _MOST_TERMS:
            about += f" These are the first {_MOST_TERMS} of {len(terms):,}; Export has all."
        words = table(f"Top {noun}s", [noun.capitalize(), "Count", "tf", "df", "idf", "Weight"], rows)
        return tag("div", tag("h3", heading), words, note(about))

    def beside_profile(self, document: str) -> Markup | None:
        """The last column, where that is not its nearest neighbours."""
        return None

    def top_terms(self, document: str) -> pd.DataFrame:
        """Its heaviest terms, as far as the slider keeps them. The concordance opens on the first."""
        return document_terms(self.selection.comparison, document)[: self.selection.top_n]

    def address(self, page: str, /, **changes: object) -> str | None:
        """The address of a page, or None in a report."""
        if self.linker is None:
            return None
        return self.linker(page, **changes)
