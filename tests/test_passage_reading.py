"""What a reader sees of aligned passages."""

import hashlib
import random
import re
from dataclasses import replace

import pandas as pd
import pytest
from lxml import html

import simcore
from simcore.calls import Call
from simcore.cli import main
from simcore.errors import SimcoreError
from simcore.projects.project import Visitor
from simcore.render import picture, templates
from simcore.render.readings import reading_of
from simcore.render.reuse import passages
from simcore.render.reuse.shares import percent
from simcore.render.reuse.widespread import about_widespread, widespread
from simcore.render.script import command_words, python_script
from simcore.ui import answers, store, template_store
from simcore.ui.downloads import Export, exports
from simcore.ui.lessons import passages as lesson
from simcore.ui.link_format import option_params
from tests.pages import alerts, run_page, view_of

PROMPT = "Describe in your own words how a tidal mill works, and say why so few of them are left standing today."
SOURCE = "The miller opened the sluice at dusk, and the old wheel turned slowly until the <pond> had drained away"
REWORDED = "The miller opened the sluice at dawn, and the wheel turned very slowly until the <pond> had drained away"
SAYING = "Grain that is ground by moonlight makes bitter bread, said the ferryman to every stranger"


def filler(letter, count):
    return " ".join(f"{letter}{number}x" for number in range(count)) + "."


TEXTS = {
    "ann": f"{PROMPT}\n\n{filler('a', 42)}\n\n{REWORDED}",
    "ben": f"{PROMPT}\n\n{filler('b', 60)}\n\n“{SAYING}”",
    "cleo": f"{PROMPT}\n\n{filler('c', 60)}",
    "book": f"{filler('d', 100)}\n\n{SOURCE}\n\n{filler('e', 166)}\n\n{SAYING}",
    "notes": f"{filler('f', 30)}\n\n{SOURCE}",
}


@pytest.fixture
def link(tmp_path):
    """The parameters of a link to the texts under Passages, with the prompt left out."""
    folder = tmp_path / "class"
    folder.mkdir()
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    token = store.keep(store.Source(simcore.load(folder), str(folder)))
    return {"corpus": token, "preset": "reuse", "n": "8", "template": template_store.keep([PROMPT])}


def marked(markup, look):
    return [span.text_content() for span in html.fromstring(f"<div>{markup}</div>").find_class(look)]


def words_of(markup):
    return html.fromstring(f"<div>{markup}</div>").text_content()


def report_of(texts, a, b, **options):
    analysis = simcore.analyze(simcore.Corpus.from_texts(texts), preset="reuse", **options)
    return html.fromstring(simcore.pair_report(analysis, a, b).html).find("body/main")


@pytest.mark.parametrize(("a", "b"), [("ann", "book"), ("book", "ann")])
def test_both_shares_are_given_with_the_larger_first(link, a, b):
    title = words_of(answers.texts(view_of(**link, a=a, b=b))["title"])
    assert "23% of ann is in book; 6% of book is in ann." in title
    assert "19 of 82 words, and 19 of 300" in title


def test_a_share_is_not_rounded_to_nothing_or_to_all():
    assert [percent(share) for share in (0, 0.004, 0.36, 0.996, 1)] == ["0%", "under 1%", "36%", "over 99%", "100%"]


def test_the_texts_show_each_edit_and_the_template_and_lose_nothing(link):
    texts = answers.texts(view_of(**link, a="ann", b="book"))["texts"]
    first, second = html.fromstring(f"<div>{texts}</div>").find_class("text")
    for text, name in ((first, "ann"), (second, "book")):
        assert "".join(text.text_content().split()) == "".join(TEXTS[name].split())
    first, second = (html.tostring(text, encoding="unicode") for text in (first, second))
    assert (marked(first, "changed"), marked(second, "changed")) == (["dawn"], ["dusk"])
    assert (marked(first, "dropped"), marked(second, "added")) == (["very"], ["old"])
    assert marked(first, "template") == [PROMPT.rstrip(".")]


def test_a_quotation_is_left_out_only_on_request(link):
    assert "% of ben is in book" in words_of(answers.texts(view_of(**link, a="ben", b="book"))["title"])
    answer = answers.texts(view_of(**link, a="ben", b="book", skip_quotes=1))
    assert "No shared passage of 8 words or more" in answer["title"]
    assert SAYING in marked(answer["texts"], "quotation")


def test_a_document_has_its_total_by_source_and_a_passage_its_witnesses(link):
    view = view_of(**link)
    reading = reading_of(view.selection, view.link)
    profile = html.fromstring(str(reading.profile("ann")))
    assert "23% of ann is in 2 other documents." in profile.text_content()
    assert [row[3].text_content() for row in profile.iterfind(".//tbody/tr")] == ["23%", "0%"]

    place = re.search(r"passage=([\w-]+)", reading.beside_profile("ann"))[1]
    witnesses = reading_of(view.selection, view.link, place).above_document("ann")
    names = [heading[0].text_content() for heading in html.fromstring(str(witnesses)).iter("th")]
    assert names == ["ann", "book", "notes"]
    assert marked(witnesses, "changed")[:2] == ["dusk", "dusk"]


def test_compare_opens_at_the_passage_that_a_link_names():
    texts = {"x": f"{SOURCE} {filler('a', 200)} {SAYING}", "y": f"{SAYING} {filler('b', 200)} {SOURCE}"}
    view = view_of(corpus=store.keep(store.Source(simcore.Corpus.from_texts(texts), None)), preset="reuse", n=8)
    for place, name in ((passages.place("x", 0, 9), "p1"), (passages.place("y", 0, 9), "p2")):
        shown = reading_of(view.selection, view.link, place).texts(view.explanation())
        assert re.findall(r'data-opens="(\w+)"', shown) == [name, name]


def test_the_report_has_the_evidence_and_names_no_other_document():
    report = report_of(TEXTS, "ann", "book", template=[PROMPT]).text_content()
    assert "23% of ann is in book" in report
    assert REWORDED in report and SOURCE in report
    for text in (TEXTS["ann"], TEXTS["book"], PROMPT):
        assert hashlib.sha256(text.encode()).hexdigest() in report
    assert not re.search(r"\b(ben|cleo|notes)\b|plagiar|cheat|copied|guilt", report)


@pytest.mark.parametrize("between", [" ", "\n"])
def test_the_report_stays_short_and_says_what_it_leaves_out(between):
    blocks = [filler(f"w{number}y", 400).replace(" ", between) for number in range(12)]
    others = [f"{block} {filler(f'z{number}y', 300)}" for number, block in enumerate(blocks)]
    random.Random(1).shuffle(others)
    report = report_of({"x": " ".join(blocks), "y": " ".join(others)}, "x", "y")
    assert re.search(r"the strongest \d+ of \d+ passages", report.text_content())
    assert "It goes on for" in report.text_content()
    excerpts = "".join(excerpt.text_content() for excerpt in report.find_class("excerpt"))
    assert len(excerpts) < 24_000 and excerpts.count("\n") < 500


def test_a_report_follows_min_words_and_has_sections_only_on_pairs_with_passages():
    analysis = simcore.analyze(simcore.Corpus.from_texts(TEXTS), preset="reuse", template=[PROMPT])
    assert "No shared passage of 40 words" in simcore.pair_report(analysis, "ann", "book", min_words=40).html
    page = html.fromstring(simcore.report(analysis, min_words=8).html)
    assert len(page.findall(".//section")) == 4


def test_the_app_the_script_and_the_command_give_the_same_files(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / templates.file_name(PROMPT)).write_text(PROMPT, "utf-8")
    view = view_of(**link, a="ann", b="book", skip_quotes=1)
    for label in ("Alignments", "Report of the open pair"):
        file = exports(view)[label]
        assert main(command_words(view.request, file.call, file.file_name)) == 0
        assert (tmp_path / file.file_name).read_bytes() == file.to_bytes()
    script = {}
    exec(python_script(view.request, Call("pairs")), script)
    assert script["result"].equals(view.selection.run(Call("pairs")))
    assert (script["result"].score > 0).sum() == 3


def test_a_link_holds_a_long_template_by_its_digest():
    licence = "Permission is granted,\r\nfree of charge. " * 2_000 + "é"
    options = view_of(preset="reuse", template=template_store.keep([licence, PROMPT])).request.options
    assert set(options.template) == {licence, PROMPT}
    assert len(option_params(options)["template"]) == 65


@pytest.mark.parametrize(("named", "message"), [("0" * 32, "does not have"), ("prompt.txt", "cannot be")])
def test_a_template_that_is_not_kept_is_refused_and_never_passed_over(named, message):
    with pytest.raises(SimcoreError, match=message):
        view_of(preset="reuse", template=named).check()


def test_a_visitor_who_fills_their_share_of_templates_leaves_room_for_others(monkeypatch, tmp_path):
    monkeypatch.setenv("SIMCORE_HOME", str(tmp_path))
    monkeypatch.setattr(template_store, "EACH_VISITOR_BYTES", 20_000)
    monkeypatch.setattr(template_store, "ALL_VISITORS_BYTES", 40_000)
    kept = template_store.keep([PROMPT], Visitor("ann"))
    with pytest.raises(SimcoreError, match="A visitor can keep"):
        template_store.keep([SAYING], Visitor("ann"))
    template_store.keep([PROMPT, SAYING], Visitor("ben"))
    with pytest.raises(SimcoreError, match="no room left for visitors"):
        template_store.keep([SOURCE], Visitor("cleo"))
    assert template_store.find(template_store.keep([SOURCE])) == [SOURCE]
    assert template_store.find(kept) == [PROMPT]

    template_store.forget({kept})
    assert template_store.find(template_store.keep([REWORDED], Visitor("ann"))) == [REWORDED]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{PROMPT}\n\nMills need tides.", "Mills need tides."),
        (f"{SAYING.upper()}! {PROMPT.replace(',', '')} Mills need tides.", "Mills need tides."),
        (f"{PROMPT.partition(',')[0]}: Mills need tides.", "Mills need tides."),
        ("“Describe in brief”, he said.", "“Describe in brief”, he said."),
        (PROMPT, PROMPT),
        ("", ""),
    ],
)
def test_a_preview_starts_after_the_templates(text, expected):
    assert templates.after_templates(text, [PROMPT, SAYING]) == expected


def test_this_week_s_prompt_is_suggested_though_most_of_the_term_s_essays_lack_it():
    weeks = ["1"] * 8 + ["2"] * 5 + ["3"]
    texts = [f"{PROMPT * (week == '2')} {filler(f'e{number}y', 40)}" for number, week in enumerate(weeks)]
    corpus = replace(simcore.Corpus.from_texts(texts), metadata=pd.DataFrame({"week": weeks}))
    term = view_of(corpus=store.keep(store.Source(corpus, None)), preset="reuse", n=8)
    assert widespread(term.selection).empty
    assert widespread(term.but(these_in="week", these="3").selection).empty
    about = about_widespread(term.but(these_in="week", these="2").selection)
    assert words_of(about).startswith("5 of the 5 documents in the rows share 21 words")


def test_the_hover_card_does_not_quote_the_prompt(link):
    card = answers.cell(view_of(**link, row=0, column=1))["html"]
    assert "a0x a1x" in card and "Describe" not in card


def test_a_pair_that_shares_nothing_has_no_rank_and_tells_how_many_do(link):
    rank = answers.ranks(view_of(**link, a="ann", b="cleo"))["rank"]
    assert words_of(rank).startswith("Passages are shared in 4 of the 10 pairs.")


def test_a_template_is_suggested_and_left_out_only_when_asked(link):
    del link["template"]
    app = run_page("compare", link)
    assert "template" not in app.query_params
    [button] = [button for button in app.button if button.label == "Leave it out as a template"]
    app = button.click().run()
    [template] = view_of(**app.query_params).request.options.template
    assert template.rstrip(".") == PROMPT.rstrip(".")
    assert not app.exception and not app.button


@pytest.mark.parametrize("page", ["heatmap", "compare", "document"])
@pytest.mark.parametrize("pair", [{"a": "ann", "b": "book"}, {"a": "cleo", "b": "book", "passage": "0-30-cleo"}])
def test_pages_draw_with_and_without_passages(link, page, pair):
    app = run_page(page, link | pair)
    assert not app.exception and not alerts(app)


def test_the_dot_plot_is_saved_as_a_figure():
    analysis = simcore.analyze(simcore.Corpus.from_texts(TEXTS), preset="reuse")
    figure = simcore.pair_chart(analysis, "ann", "book", chart="places")
    assert "This shows 1 passage." in figure.caption
    assert b"LineCollection" in figure.to_bytes("svg")


def test_a_report_passes_over_pairs_that_share_only_the_prompt_and_says_so():
    classmates = {name: f"{PROMPT}\n\n{filler(name, 200)}" for name in ("dan", "eve")}
    analysis = simcore.analyze(simcore.Corpus.from_texts(TEXTS | classmates), preset="reuse")
    page = html.fromstring(simcore.report(analysis, min_words=8).html).find("body/main")
    listed = {(link.get("data-a"), link.get("data-b")) for link in page.find_class("pairs")[0].iter("a")}
    assert listed == {("ann", "book"), ("ann", "notes"), ("book", "notes"), ("ben", "book")}
    assert "5 of 7 documents share 21 words" in page.text_content()
    assert "cannot show which came first" in page.text_content()


def test_a_report_of_a_few_documents_names_the_pairs_though_most_have_the_passage():
    texts = {name: TEXTS[name] for name in ("ann", "cleo", "book", "notes")}
    page = html.fromstring(simcore.report(simcore.analyze(simcore.Corpus.from_texts(texts), preset="reuse")).html)
    assert len(page.findall(".//section")) == 4


def test_a_pair_report_gives_the_shares_without_a_prompt_that_is_still_counted():
    texts = TEXTS | {"cleo": f"{TEXTS['cleo']} {SOURCE}", "book": SAYING, "notes": filler("f", 30)}
    assert "most share, these two share no passage." in report_of(texts, "ann", "ben").text_content()
    assert "most share, 23% of ann is in cleo" in report_of(texts, "ann", "cleo").text_content()
    assert "most share" not in report_of(TEXTS, "ann", "book").text_content()


def test_a_report_says_how_many_words_of_a_passage_are_kept():
    assert report_of(TEXTS, "ann", "book").text_content().count("17 of 19 words kept") == 2


def test_the_closest_pairs_have_both_shares_and_none_that_shares_nothing(link):
    answer = answers.ranks(view_of(**link, a="cleo", b="book"))
    entries = [entry.text_content() for entry in html.fromstring(str(answer["closest"])).iter("li")]
    assert len(entries) == 4 and "longer" not in answer
    assert any(entry.startswith("ann · book23% · 6%") for entry in entries)
    way_on = html.fromstring(f"<p>{answer['rank']}</p>").find("a")
    assert "a=ann&b=notes" in way_on.get("href")


def test_a_witness_is_marked_against_the_part_that_it_holds():
    witness = SOURCE.replace("old", "huge old")
    scattered = [f"{word} {filler(f'w{number}y', 60)}" for number, word in enumerate(witness.split()[:10])]
    passage = " ".join([*scattered, SOURCE])
    corpus = simcore.Corpus.from_texts({"whole": passage, "part": witness})
    view = view_of(corpus=store.keep(store.Source(corpus, None)), preset="reuse", n=8)
    shown = reading_of(view.selection, view.link, passages.place("whole", 0, len(passage))).above_document("whole")
    assert marked(shown, "added") == ["huge", "added"]  # The last is the key's.


def test_many_documents_are_pooled_into_cells_that_can_be_seen():
    corpus = simcore.Corpus.from_texts([filler(f"w{number}y", 5) for number in range(300)])
    token = store.keep(store.Source(corpus, None))
    passages_selection = view_of(corpus=token, preset="reuse").selection
    assert picture.frame(passages_selection, 600)["width"] == 150
    assert picture.frame(passages_selection, 600, span=200)["rowStep"] == 1
    assert picture.frame(view_of(corpus=token).selection, 600)["width"] == 300


def test_learn_opens_on_passages_and_its_example_has_every_edit():
    app = run_page("learn", {"preset": "reuse"})
    assert not app.exception and app.text_area[0].value == lesson.TEXTS["A"]
    report = html.tostring(report_of(lesson.TEXTS, "A", "B").find_class("excerpts")[0], encoding="unicode")
    assert all(marked(report, look) for look in ("kept", "changed", "dropped", "added"))


def test_a_documents_sources_and_witnesses_come_with_commands_that_run(link, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / templates.file_name(PROMPT)).write_text(PROMPT, "utf-8")
    view = view_of(**link)
    start = TEXTS["ann"].index(REWORDED)
    for name, arguments in (("sources", ("ann",)), ("witnesses", ("ann", start, start + len(REWORDED)))):
        call = Call(name, arguments, {"min_words": 8})
        assert main(command_words(view.request, call, "out.csv")) == 0
        assert (tmp_path / "out.csv").read_bytes() == Export(call, "out.csv", view.selection).to_bytes()
        assert b"notes" in (tmp_path / "out.csv").read_bytes()


def test_a_report_by_words_prints_only_a_part_of_long_texts():
    texts = {name: f"{filler(name, 900)} {SOURCE} {filler(name + 'z', 900)}" for name in "xyz"}
    analysis = simcore.analyze(simcore.Corpus.from_texts(texts))
    printed = html.fromstring(simcore.report(analysis).html).find_class("on-paper")
    assert len(printed) == 3
    assert all(SOURCE in part.text_content() and len(part.text_content()) < 3_000 for part in printed)
    assert not html.fromstring(simcore.pair_report(analysis, "x", "y").html).find_class("on-paper")


def test_the_picker_does_not_quote_the_prompt(link):
    choices = answers.answer("documents", view_of(**link))["choices"]
    assert choices[0]["about"].startswith("a0x a1x")


@pytest.mark.parametrize("part", [{"show": "network"}, {"show": "clusters", "preset": "standard", "k": "2"}])
def test_structure_quotes_the_prompt_only_to_say_that_it_is_left_out(link, part):
    app = run_page("structure", link | part)
    shown = "".join(str(element.proto) for element in app.main if element.type in ("html", "bidi_component"))
    assert re.search("[abc]0x [abc]1x", shown)
    assert shown.count("Describe in your") == 1
