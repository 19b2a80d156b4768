import pytest
from hypothesis import given
from hypothesis import strategies as st

from simcore.options import Options
from simcore.word_lists import parse_merges
from simcore.words import stream
from simcore.words.rules import TOKENIZERS, Tokenizer
from simcore.words.tokens import tokenize
from simcore.words.variants import plain_forms
from tests.samples import analyze


def counts(text, preset="standard", **options):
    terms = analyze([text, "zzz"], preset, **options).terms("1")
    return dict(zip(terms.term, terms["count"], strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we'll We’ll", {"we'll": 2}),
        ("o'er slander'd Beauty’s", {"o'er": 1, "slander'd": 1, "beauty": 1}),
        ("self-substantial", {"self": 1, "substantial": 1}),
        ("_very_ end.Next 3.14 a:b", {"very": 1, "end": 1, "next": 1, "3.14": 1, "a": 1, "b": 1}),
        ("I use C or R.", dict.fromkeys(["i", "use", "c", "or", "r"], 1)),
        ("यह एक छोटा वाक्य है", dict.fromkeys(["यह", "एक", "छोटा", "वाक्य", "है"], 1)),
        ("\u010d c\u030c ﬁne FINE", {"č": 2, "fine": 2}),
        ("hy\u00adphen hyphen\u200f «\u202fhyphen\u202f» hyphen\u00a0hyphen\0", {"hyphen": 5}),
    ],
)
def test_words(text, expected):
    assert counts(text) == expected


def test_chinese_is_segmented():
    assert 0 < analyze(["我喜欢猫", "我喜欢狗"]).pairs().score[0] < 1


def test_french_elision():
    assert counts("L’histoire histoire aujourd'hui", language="French") == {"histoire": 2, "aujourd'hui": 1}


def test_places_survive_an_emoji():
    text = "😀 c\u030caj 👨‍👩‍👧 Rose’s"
    tokens = tokenize(text)
    assert [text[i:j] for i, j in zip(tokens.starts, tokens.ends, strict=True)] == ["c\u030caj", "Rose’s"]


@pytest.mark.parametrize("words", ["stem", "lemma"])
def test_old_verb_endings_join_the_verb(words):
    assert counts("lov'd lov'st loveth lovest loves love", words=words) == {"love": 6}
    assert len(counts("teeth tee forest for he'd heed Elizabeth", words=words)) == 7


def test_a_stem_is_shown_as_its_commonest_spelling():
    assert counts("beautiful beauty beauty beauties", words="stem") == {"beauty": 4}


def test_stop_words():
    assert counts("Thou doth love the world", "themes") == {"love": 1, "world": 1}
    assert counts("we'll see the sea", stop_words=["We’ll", "sea"]) == {"see": 1, "the": 1}
    assert counts("the roses rose high", "themes", stop_words=["roses"]) == {"high": 1}
    assert counts("le chat et l'oiseau", stop_words=True, language="fr") == {"chat": 1, "oiseau": 1}


def test_merges_follow_chains_and_survive_circles():
    assert counts("a b c", merge=parse_merges("A = b, b=c")) == {"c": 3}
    assert list(counts("a b", merge={"a": "b", "b": "a"}).values()) == [2]


@given(
    st.lists(
        st.text("ab Z'’.,:_3\n\r\t\u0301\u00ad\u00a0\u200b\u200c😀猫喜欢ก่א\"İаеёжΣόبـَक़", max_size=20),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(TOKENIZERS),
)
def test_bulk_reading_finds_the_words_that_tokenizing_does(texts, name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(stream, "_BATCH_CHARACTERS", 25)
        read = stream.read_words(texts, Tokenizer(name))
    for text, start, stop in zip(texts, read.offsets, read.offsets[1:], strict=False):
        tokens = tokenize(text, Tokenizer(name))
        in_bulk = [read.spellings[i] for i in read.ids[start:stop]]
        alone = [tokens.spellings[i] for i in tokens.ids]
        assert plain_forms(in_bulk) == plain_forms(alone)
    assert set(read.ids) == set(range(len(read.spellings)))


@pytest.mark.parametrize(
    "given_options",
    [
        {"preset": "themes", "stop_words": False, "merge": {"a": "b"}, "ignore": ["x"]},
        {"preset": "meaning", "vectors": "glove.txt"},
        {"preset": "meaning", "mix": 0},
        {"model": "folder", "mix": 0.25},
    ],
)
def test_options_are_remade_from_their_changes(given_options):
    options = Options.create(**given_options)
    assert {"preset": options.preset, **options.changes()} == {"preset": "standard", **given_options}


def test_terms_are_spelled_as_people_write_them():
    assert counts("λόγος ΛΌΓΟΣ İçin için ทำงาน") == {"λόγος": 2, "için": 2, "ทำงาน": 1}
    assert "ทำงาน" not in counts("ฉันทำงานที่สำนักงาน", ignore=["ทำงาน"])
    assert counts("ทำงาน งาน", merge={"ทำงาน": "งาน"}) == {"งาน": 2}


def test_german_nouns_share_a_lemma():
    assert sorted(counts("Haus Häuser Baum Bäume Buch Bücher", words="lemma", language="de").values()) == [2, 2, 2]


@pytest.mark.parametrize(
    "word",
    ["a" + "\u0301\u0323" * 500_000, "ä" * 2_000_000, "a" + "\uff9e\u0301" * 200_000],
    ids=["accents", "letters", "half-width"],
)
def test_an_absurdly_long_word_is_one_word(word):
    assert list(counts(word, "themes", language="de").values()) == [1]
