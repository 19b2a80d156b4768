"""What counts as a word, and which words count as one term."""

from dataclasses import dataclass, replace

TOKENIZERS = ("unicode", "sklearn")
EARLY_MODERN = "early-modern"
AS_WRITTEN = "as-written"
SPELLINGS = (AS_WRITTEN, EARLY_MODERN)

# Turkish and Azerbaijani have a dotless i. Turkish and Latin have marks that writers leave on or off.
_LANGUAGES_WITH_OWN_SPELLING_RULES = ("az", "la", "tr")


@dataclass(frozen=True)
class Tokenizer:
    """How a text is cut into spellings: at Unicode's word boundaries, or by scikit-learn's token rule."""

    name: str = "unicode"
    language: str = ""  # Empty unless it changes the spellings, so that other languages share one reading.
    joins_variants: bool = True  # Whether Straße and Strasse get one id.
    punctuation: bool = False  # Whether each mark is a word too.


DEFAULT_TOKENIZER = Tokenizer()


@dataclass(frozen=True)
class WordRules:
    """The options that turn a text into terms. `ignore` and `merge` hold words as the user typed them."""

    tokenizer_name: str = "unicode"
    language: str = "en"
    form: str = "exact"  # Or "stem", or "lemma".
    stop_words: bool = False
    ignore: tuple[str, ...] = ()
    merge: tuple[tuple[str, str], ...] = ()
    spelling: str = AS_WRITTEN
    punctuation: bool = False

    @property
    def tokenizer(self) -> Tokenizer:
        """The part of these rules that cutting a text depends on."""
        return replace(self._tokenizer_of_words(), punctuation=self.punctuation)

    def _tokenizer_of_words(self) -> Tokenizer:
        if self.tokenizer_name == "sklearn":
            return Tokenizer("sklearn")
        if self.language in _LANGUAGES_WITH_OWN_SPELLING_RULES:
            return Tokenizer(self.tokenizer_name, self.language)
        if self.language == "de" and self.form == "lemma":
            # The dictionary must see the ß: Maße belongs to Maß, and Masse does not.
            return Tokenizer(self.tokenizer_name, joins_variants=False)
        return Tokenizer(self.tokenizer_name)
