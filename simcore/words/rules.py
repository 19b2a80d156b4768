"""What counts as a word, and which words count as one term."""

from dataclasses import dataclass

TOKENIZERS = ("unicode", "sklearn")


@dataclass(frozen=True)
class Tokenizer:
    """How a text is cut into spellings: at Unicode's word boundaries, or by scikit-learn's token rule."""

    name: str = "unicode"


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

    @property
    def tokenizer(self) -> Tokenizer:
        """The part of these rules that cutting a text depends on."""
        return Tokenizer(self.tokenizer_name)
