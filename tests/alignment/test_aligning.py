"""What is aligned, and what is not."""

import pytest

import simcore
from tests.alignment.prose import GLACIERS, OTTERS, aligned_texts, amid_filler, filler, reuse

pytestmark = pytest.mark.usefixtures("kernels")


def test_sonnets_36_and_96_come_first(sonnets):
    analysis = simcore.analyze(sonnets, "reuse")
    pair = analysis.pairs(limit=1).iloc[0]
    assert (pair.a, pair.b) == ("36", "96")
    best = analysis.alignments().iloc[0]
    assert (best.a, best.b) == ("36", "96")
    assert best.a_text.startswith("But do not so,") and best.b_text.startswith("But do not so;")
    assert best.a_text.endswith("thy good report")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("tannery closed", "factory shut"),
        ("their tracks", "as the keeper had long been saying their tracks"),
        (" between the weir and the ruined mill", ""),
        ("the weir and the ruined mill", "the ruined mill and the weir"),
        ("children gathered at dusk", "at dusk children gathered"),
    ],
    ids=["changed", "added", "dropped", "exchanged", "moved"],
)
def test_an_edited_passage_is_one_alignment(old, new):
    edited = OTTERS.replace(old, new)
    assert edited != OTTERS
    assert aligned_texts([OTTERS, edited]) == [(OTTERS, edited)]


def test_sentences_in_another_order_are_one_alignment():
    one, other = f"{OTTERS}. {GLACIERS}", f"{GLACIERS}. {OTTERS}"
    assert aligned_texts([one, other]) == [(one, other)]


def test_a_short_phrase_that_stands_elsewhere_brings_in_no_long_gap():
    phrase = "rocky coasts of western Brittany"
    assert aligned_texts([f"{OTTERS} {filler(10, 18)} {phrase}", f"{phrase} {OTTERS}"]) == [(OTTERS, OTTERS)]


def test_passages_far_apart_are_two_alignments():
    texts = [f"{OTTERS} {filler(10, 200)} {GLACIERS}", f"{OTTERS} {filler(11, 200)} {GLACIERS}"]
    assert sorted(aligned_texts(texts)) == [(GLACIERS, GLACIERS), (OTTERS, OTTERS)]


def test_inflected_words_match_as_the_word_options_say():
    one = "weary travellers crossed frozen rivers seeking hidden valleys guarded"
    other = "wearied traveller crosses frozen river seeks hidden valley guarding"
    assert aligned_texts([one, other]) == [(one, other)]
    assert aligned_texts([one, other], words="exact") == []


@pytest.mark.filterwarnings("ignore")
def test_old_spellings_match_under_early_modern_spelling():
    old = "loue vnkind giues euery heauen ouer vnto siluer riuers"
    new = "love unkind gives every heaven over unto silver rivers"
    assert aligned_texts([old, new], spelling="early-modern") == [(old, new)]
    assert aligned_texts([old, new]) == []


def test_words_that_the_options_drop_are_stepped_over():
    one = "otters returned to the river and hunted for eels in the dusk"
    other = "otters returned river hunted eels dusk"
    assert aligned_texts([one, other], 6, stop_words=True) == [(one, other)]


@pytest.mark.parametrize(
    ("language", "passage", "old", "new"),
    [
        ("zh", "去年春天水獭回到了这条河里孩子们每天傍晚都在旧磨坊旁边看它们捕捉鳗鱼", "每天傍晚", "常常"),
        ("ja", "去年の春にカワウソが川へ戻り子供たちは毎晩古い水車小屋のそばで狩りを眺めた", "毎晩", "時々"),
        ("ru", "Выдры вернулись в реку весной, и дети каждый вечер смотрели на них у старой мельницы", "реку", "реки"),
        ("hi", "ऊदबिलाव वसंत में नदी लौट आए और बच्चे हर शाम पुरानी चक्की के पास उन्हें देखते थे", "शाम", "सुबह"),
        ("ar", "عادت ثعالب الماء إلى النهر في الربيع وكان الأطفال يشاهدونها كل مساء قرب الطاحونة", "مساء", "صباح"),
    ],
    ids=["Chinese", "Japanese", "Russian", "Hindi", "Arabic"],
)
@pytest.mark.filterwarnings("ignore")
def test_other_scripts(language, passage, old, new):
    edited = passage.replace(old, new)
    assert aligned_texts([passage, edited]) == [(passage, edited)]
    assert aligned_texts([passage, edited], language=language) == [(passage, edited)]


def test_places_index_texts_with_wide_and_hidden_characters():
    texts = [f"😀 𝔘 İ e\u0301 so\u00adft\r\n{OTTERS}.", f"ﬁn \u200b 漢字 — {OTTERS.upper()}!"]
    row = reuse(texts).alignments().iloc[0]
    assert texts[0][row.a_start : row.a_end] == row.a_text == OTTERS
    assert texts[1][row.b_start : row.b_end] == row.b_text == OTTERS.upper()


def test_every_pair_gets_its_alignments():
    words = OTTERS.split()
    passages = [OTTERS, OTTERS, " ".join(words[:20]), " ".join(words[5:])]
    found = reuse(amid_filler(passages)).alignments()
    pairs = sorted(zip(found.a, found.b, strict=True))
    assert pairs == [("1", "2"), ("1", "3"), ("1", "4"), ("2", "3"), ("2", "4"), ("3", "4")]


def test_a_passage_that_is_used_twice_is_aligned_twice():
    twice = f"{OTTERS} {filler(10, 200)} {OTTERS}"
    assert aligned_texts([OTTERS, twice]) == [(OTTERS, OTTERS)] * 2


def test_topic_words_with_long_gaps_are_no_passage_but_a_close_run_among_them_is():
    core = "new programs for small business"
    topic_words = ["loans", "exports", "capital", "agency", "credit"]
    one = " ".join([core, *(f"{filler(10 + n, 4)} {word}" for n, word in enumerate(topic_words))])
    other = " ".join([core, *(f"{filler(20 + n, 4)} {word}" for n, word in enumerate(topic_words))])
    assert aligned_texts([one, other], 5) == [(core, core)]


def test_a_corpus_of_many_texts_asks_more_of_a_loose_passage():
    def loose(seed):
        return " ".join(f"rare{n} term{n} {filler(seed + n, 7)}" for n in range(7)) + " last words"

    assert len(aligned_texts([loose(100), loose(200)], 30)) == 1
    assert aligned_texts([loose(100), loose(200), *[""] * 30], 30) == []


def test_a_close_passage_of_common_words_survives_in_a_corpus_of_many_texts():
    def close(seed):
        phrases = "he was as, to the and, so not his, in it from, them who is, for we of, you by her, on me at, our if "
        phrases += "they, or us with, all but that, she had be, my an are"
        return (
            " ".join(f"{phrase} {filler(seed + n, 3)}" for n, phrase in enumerate(phrases.split(","))) + " last words"
        )

    assert len(aligned_texts([close(100), close(200), *[""] * 30], 60)) == 1


def test_a_stock_phrase_ranks_below_a_real_echo():
    stock = "and so it was that in the end"
    echo = "lilies that fester smell far worse"
    found = reuse(amid_filler([stock] * 20 + [echo] * 2)).alignments(5)
    assert found.a_text[0] == echo and set(found.a_text[1:]) == {stock}


@pytest.mark.parametrize("introduction", ["it is written, Fair", 'it is written "fair', "it is written: «fair"])
def test_words_that_are_introduced_as_a_quotation_are_stronger(introduction):
    def strength(words_before):
        texts = amid_filler(
            ["lilies that fester smell far worse", f"{words_before} lilies that fester smell far worse"]
        )
        return reuse(texts).alignments(5).strength[0]

    assert strength(introduction) == pytest.approx(strength("it is written, fair") + 10)


def test_an_abridgement_is_one_passage_but_only_its_sentences_count():
    sentences = [filler(10 + number, 20) for number in range(3)]
    whole = f"{sentences[0]} {filler(20, 150)} {sentences[1]} {filler(21, 150)} {sentences[2]}"
    why = reuse([whole, " ".join(sentences)]).explain("1", "2")
    assert why.alignments.a_text.tolist() == [whole]
    assert (why.coverage.a_words, why.coverage.b_share) == (60, 1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("texts", [[""], ["", ""], ["…", OTTERS], [OTTERS], [OTTERS, GLACIERS]])
def test_nothing_shared_gives_an_empty_table(texts):
    found = reuse(texts).alignments()
    assert found.empty
    assert list(found) == ["a", "b", "strength", "a_start", "a_end", "b_start", "b_end", "a_text", "b_text"]


@pytest.mark.parametrize("line", ["no ", "all work and no play makes a dull boy\n"])
def test_a_line_over_and_over_is_covered_by_few_alignments(line):
    analysis = reuse([line * 300, line * 200])
    assert len(analysis.alignments()) <= 3
    assert analysis.pairs().score[0] == 1
