"""A word is one term however it is written, and different words stay apart."""

import subprocess
import sys
import unicodedata
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from simcore.errors import SimcoreError
from simcore.words.detection import other_language
from simcore.words.disguises import HIDDEN, LOOKALIKES, disguised
from simcore.words.languages import languages
from simcore.words.rules import Tokenizer, WordRules
from simcore.words.stop_words import stop_list
from simcore.words.stream import read_words
from simcore.words.terms import TermMaker
from simcore.words.tokens import tokenize

ENGLISH = "A cop saw a pale ox escape. He chased it across the Common, as I hope you have heard."
RUSSIAN = "А у нас во дворе сор, а с Верой о нём не поговоришь."
TO_CYRILLIC = str.maketrans("aceopxyACHI", "асеорхуАСНІ")
TO_GREEK = str.maketrans("oavAHI", "οανΑΗΙ")
TO_LATIN = str.maketrans("асеорухАВ", "aceopyxAB")


def keys(text, **options):
    """The key of each word of the text, read alone."""
    rules = WordRules(**options)
    maker = TermMaker(rules)
    stream = read_words([text], rules.tokenizer)
    key_of_spelling = maker.keys(maker.words(stream.spellings))
    return [key_of_spelling[i] for i in stream.ids]


def spellings(text, name="unicode"):
    tokens = tokenize(text, Tokenizer(name))
    return [tokens.spellings[i] for i in tokens.ids]


SAME = {
    "Arabic vowels": ("قَرَأَ الطَّالِبُ كِتَابًا", "قرأ الطالب كتابا"),
    "tatweel": ("جمـــيل ـــــ جدا", "جميل جدا"),
    "hamza and dots": ("أحمد إلى مدرسة", "احمد الي مدرسه"),
    "yeh, kaf and digits": ("یک کتاب ۱۲", "يك كتاب ١٢"),
    "Persian non-joiner": ("می\u200cروم کتاب\u200cها", "میروم کتابها"),
    "Hebrew points": ("שָׁלוֹם לָכֶם צה״ל", 'שלום לכם צה"ל'),
    "Greek capitals": ("Ο καλός προϊστάμενος", "Ο ΚΑΛΟΣ ΠΡΟΙΣΤΑΜΕΝΟΣ"),
    "polytonic": ("ἡ ψυχὴ τῷ ἀνθρώπῳ", "η ψυχή τω ανθρώπω"),
    "yo and stress": ("ёлка доро\u0301га бóльшая", "елка дорога большая"),
    "Romanian": ("Știință țară", "Ştiinţă ţară"),
    "nukta": ("\u095bरूर ज\u093cरूर हूँ", "जरूर जरूर हूं"),
    "Devanagari joiner": ("शक्\u200dति", "शक्ति"),
    "chillu": ("അവന്\u200d", "അവൻ"),
    "khanda ta": ("হঠাত্\u200d", "হঠাৎ"),
    "Vietnamese tone": ("hòa thủy", "hoà thuỷ"),
    "Armenian question": ("ինչո՞ւ", "ինչու"),
    "eszett": ("Straße", "STRASSE"),
    "zero width": ("ri\u200bv\u200c\u200der ре\u2060ка", "river река"),
    "zero width in Chinese": ("我喜\u200b欢猫", "我喜欢猫"),
    "one look-alike": ("rivеr cлово λoγος", "river слово λογος"),
    "Cyrillic in English": (ENGLISH.translate(TO_CYRILLIC), ENGLISH),
    "Greek in English": (ENGLISH.translate(TO_GREEK), ENGLISH),
    "Latin in Russian": (RUSSIAN.translate(TO_LATIN), RUSSIAN),
    "both disguises": ("\u200b".join(ENGLISH.translate(TO_CYRILLIC)), ENGLISH),
}


@pytest.mark.parametrize(("one", "other"), SAME.values(), ids=SAME)
def test_two_spellings_are_one_word(one, other):
    assert keys(one) == keys(other)
    assert keys(unicodedata.normalize("NFD", one)) == keys(other)
    stream = read_words([one, other])
    middle = stream.offsets[1]
    assert stream.ids[:middle].tolist() == stream.ids[middle:].tolist()


@pytest.mark.parametrize(
    "pair",
    [
        "año ano",
        "schon schön",
        "мой мои",
        "їх іх",
        "ќе ке",
        "pâte pate",
        "kız kiz",
        "کی کے",
        "कल काल",
        "か が",
        "cop сор",
    ],
)
def test_real_distinctions_stay(pair):
    assert len(set(keys(pair))) == 2


def test_science_and_quotations_keep_their_letters():
    science = "TNFα and IκBα at 5 μm give ΔT = hν sinα when α is small"
    assert spellings(science) == science.lower().replace("=", "").split()
    quoting = f"{ENGLISH.translate(TO_CYRILLIC)} Когда сор у порога жгут."
    assert spellings(quoting)[-5:] == ["когда", "сор", "у", "порога", "жгут"]


def test_a_zero_width_space_still_parts_thai_and_khmer_words():
    assert spellings("ตา\u200bกลม") == ["ตา", "กลม"]
    assert spellings("ตาก\u200bลม") == ["ตาก", "ลม"]
    assert spellings("ភាសា\u200bខ្មែរ") == ["ភាសា", "ខ្មែរ"]


def test_words_are_shown_as_written():
    assert spellings("ΘΑΛΑΣΣΑ θάλασσα Straße می\u200cروم إِلَى") == ["θάλασσα", "θάλασσα", "straße", "می\u200cروم", "إلى"]
    assert spellings("ещё еще еще") == ["еще"] * 3


@pytest.mark.parametrize(
    ("name", "expected"), [("unicode", ["İzmir", "ri\u200bvеr"]), ("sklearn", ["zmir", "ri", "vеr"])]
)
def test_places_index_the_original_text(name, expected):
    text = "\ufeffİzmir \u200b😀 ri\u200bvеr\u200b"
    tokens = tokenize(text, Tokenizer(name))
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == expected


@pytest.mark.parametrize("language", ["tr", "az"])
def test_dotless_i(language):
    assert keys("ILIK İKİ", language=language) == ["ılık", "iki"]
    assert keys("ılık iki", language=language, ignore=("ILIK",)) == [None, "iki"]


def test_latin_length_marks_count_only_in_other_languages():
    assert keys("amō", language="la") == ["amo"]
    assert keys("amō", language="lv") == ["amō"]


@pytest.mark.parametrize(
    ("language", "form", "words"),
    [
        ("de", "lemma", "Fuß Füße FÜSSE Füßen"),
        ("de", "lemma", "Maß Maße"),
        ("de", "lemma", "Straße Straßen STRASSE Strassen"),
        ("el", "lemma", "άνθρωπος ανθρώπους ΑΝΘΡΩΠΟΥΣ"),
        ("el", "stem", "θάλασσα ΘΑΛΑΣΣΕΣ"),
        ("ru", "lemma", "ёлка ёлки елками"),
        ("ru", "stem", "ёлка елки"),
        ("ro", "lemma", "țară ţările țările"),
        ("ar", "stem", "مَدْرَسَة المدرسة المدرسه"),
        ("fa", "stem", "کتاب کتاب\u200cها كتابها"),
        ("fa", "stem", "می\u200cشود میشود شود"),
        ("tr", "stem", "KIZLAR kız"),
    ],
)
def test_stems_and_lemmas_join_every_variant(language, form, words):
    assert len({keys(word, language=language, form=form)[0] for word in words.split()}) == 1


def test_german_lemmas_tell_eszett_from_ss():
    assert len(set(keys("Buße Busse", language="de", form="lemma"))) == 2


def test_ignore_and_merge_reach_every_variant():
    assert keys("ΛΟΓΟΣ еще", ignore=("λόγος",), merge=(("ещё", "снова"),)) == [None, "снова"]


@given(st.lists(st.text("abİIıßΣσ_3'.,ёе \n\u0301\u200b猫ﬁ", max_size=20), min_size=1, max_size=4))
def test_the_sklearn_tokenizer_is_scikit_learns(texts):
    analyzer = CountVectorizer().build_analyzer()
    for text in texts:
        assert spellings(text, "sklearn") == analyzer(text)
        assert keys(text, tokenizer_name="sklearn", language="tr") == analyzer(text)


def test_ignore_and_merge_under_the_sklearn_tokenizer():
    options = {"ignore": ("Straße", "İzmir"), "merge": (("Fuß", "foot_x"),)}
    found = keys("Straße Strasse İzmir Fuß", tokenizer_name="sklearn", **options)
    assert found == [None, "strasse", None, "foot_x"]


@pytest.mark.parametrize(
    ("language", "function_words", "subject_word"),
    [
        ("lt", "iš į už yra aš", "namas"),
        ("ro", "și şi în să", "casă"),
        ("el", "είναι ΕΙΝΑΙ ότι όπως τῆς", "σπίτι"),
        ("ur", "میں سے کا نہیں", "کتاب"),
        ("uk", "на і не що", "хата"),
        ("ru", "её ее ещё и", "война"),
        ("ms", "yang tak dan", "kerajaan"),
        ("sr", "je је što што", "kuća"),
        ("lv", "kas es nav", "māja"),
        ("it", "il che della", "vita"),
        ("tr", "MI İÇİN ve", "kitap"),
        ("fa", "که كه این اين", "کتاب"),
        ("hi", "मैं हूँ हूं", "घर"),
    ],
)
def test_stop_lists(language, function_words, subject_word):
    assert set(keys(function_words, language=language, stop_words=True)) == {None}
    assert keys(subject_word, language=language, stop_words=True) != [None]


def test_what_a_language_lacks_is_refused():
    assert [code for code in languages() if not stop_list(code)] == ["az", "ne", "ta", "yi"]
    for options in ({"stop_words": True}, {"form": "stem"}, {"form": "lemma"}):
        with pytest.raises(SimcoreError, match="Azerbaijani"):
            keys("söz", language="az", **options)


def test_disguised_texts_are_named():
    texts = [ENGLISH, "The ri\u200bver.", RUSSIAN, "A (rivеr) and a la\u200dke", RUSSIAN.translate(TO_LATIN)]
    assert disguised(texts) == [
        (1, HIDDEN, "river"),
        (3, HIDDEN, "lake"),
        (3, LOOKALIKES, "rivеr"),
        (4, LOOKALIKES, "нac"),
    ]


def test_ordinary_texts_are_not_called_disguised():
    texts = ["می\u200cروم", "शक्\u200dति", "ตา\u200bกลม", "a👨\u200d👩\u200d👧b", "\ufeffhy\u00adphen\u200b next"]
    texts += ["IT-компания шлёт SMSки, бóльшая часть", "TNFα, μm, ΔT, hν", "Auf\u200clage", "half \ud800"]
    assert disguised(texts) == []


PROSE = {
    "en": "When the rain had stopped we went out to see what was left of the garden, and it was not much.",
    "fr": "Quand la pluie a cessé, nous sommes sortis pour voir ce qui restait du jardin, et il y avait très peu.",
    "de": "Als der Regen aufgehört hatte, gingen wir hinaus, um zu sehen, was von dem Garten noch übrig war.",
    "ru": "Когда дождь кончился, мы вышли посмотреть, что было с садом, но от него почти ничего не осталось.",
}


@pytest.mark.parametrize("language", PROSE)
def test_the_language_of_a_corpus_is_noticed(language):
    stream = read_words([PROSE[language]])
    answers = Counter(other_language(stream, chosen) for chosen in PROSE)
    assert other_language(stream, language) is None
    assert answers == {language: 3, None: 1}


@pytest.mark.parametrize("text", ["", "1 2 3", "de la Mare, van der Berg", "a b c d e i o u", " ".join(PROSE.values())])
def test_doubtful_text_is_given_no_language(text):
    assert other_language(read_words([text]), "en") is None


def test_a_bilingual_corpus_may_be_in_either_language():
    stream = read_words([PROSE["de"], PROSE["de"], PROSE["en"]])
    assert other_language(stream, "en") is None
    assert other_language(stream, "ru") == "de"


def test_the_rules_import_nothing_heavy():
    program = "import sys, simcore.words.rules, simcore.words.languages; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
