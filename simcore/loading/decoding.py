"""Bytes to text."""

import codecs
import re
from itertools import islice

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, GuessedEncoding, Note, either, quoted

# The encodings that the app offers, under the names that `codecs.lookup` gives them.
ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European (Windows-1252)",
    "iso8859-15": "Western European (ISO-8859-15)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO-8859-2)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jp": "Japanese (EUC-JP)",
    "cp949": "Korean (Windows-949)",
}
_QUOTED_WORDS = 4
_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]{1,12}")
_NAME_THE_ENCODING = either(script="name its encoding with encoding= (--encoding)", app="choose its encoding")


def check_encoding(encoding: str) -> None:
    """Refuse a name that is not that of a text encoding."""
    try:
        b"a".decode(encoding, "ignore")
        # Python counts punycode as an encoding, and decodes it in quadratic time.
        known = codecs.lookup(encoding).name != "punycode"
    except (LookupError, TypeError, ValueError):
        known = False
    if not known:
        raise SimcoreError(f"There is no encoding {encoding!r}. Give one such as utf-8 or cp1252, or none.")


def decode(data: bytes, encoding: str | None, note: Note) -> str:
    """The file's text, with "\\n" line ends."""
    text, _ = _decode(data, encoding, note)
    return clean(text)


def as_utf8(data: bytes, encoding: str | None, note: Note) -> bytes:
    """The file in UTF-8, for a parser that reads bytes. Its line ends, and any byte order mark, may still be there."""
    text, codec = _decode(data, encoding, note)
    if codec in ("ascii", "utf-8", "utf-8-sig"):
        return data
    return text.encode(errors="replace")


def _decode(data: bytes, encoding: str | None, note: Note) -> tuple[str, str]:
    """The file's text and its codec: the encoding that is given, or else the one that chardet finds."""
    found = encoding or detect_encoding(data)
    if not found:
        note(GuessedEncoding(None))
        raise SimcoreError(f"not text. If it is, {_NAME_THE_ENCODING}, or save it as UTF-8.")

    codec = codecs.lookup(found).name
    name = _usual_name(codec)
    try:
        text = data.decode(codec).lstrip("\ufeff")
    except UnicodeError:
        note(GuessedEncoding(None))
        raise SimcoreError(f"not valid {name}. To read it, {_NAME_THE_ENCODING}, or save it as UTF-8.") from None

    if text.isascii() and data.isascii() and not encoding:
        note(f"Read {FILE} as ASCII.")
    elif codec.startswith("utf") or text.isascii():
        note(f"Read {FILE} as {name}.")
    elif encoding:
        note(f"Read {FILE} as {name}. It has {_accented_words(text)}.")
    else:
        note(GuessedEncoding(codec))
        note(f"Read {FILE} as {name}. It has {_accented_words(text)}. If those look wrong, {_NAME_THE_ENCODING}.")
    return text, codec


def detect_encoding(data: bytes) -> str | None:
    """The likeliest encoding of all these bytes, or None if they are not text."""
    import chardet

    return chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]


def _usual_name(codec: str) -> str:
    """Python's cp1250 is known to people as Windows-1250."""
    name = codec.upper().removesuffix("-SIG")
    return name.replace("CP125", "Windows-125").replace("ISO8859", "ISO-8859")


def _accented_words(text: str) -> str:
    """A few of the words that another encoding would read differently, in quotes. Curly quotes come last."""
    words = []
    for found in islice(_NOT_ASCII.finditer(text), 1000):
        before = text[max(0, found.start() - 20) : found.start()]
        after = text[found.start() : found.start() + 20]
        word = re.split(r"\s", before)[-1] + re.split(r"[ \t\r\n]", after)[0]
        is_punctuation = not found[0].strip("‘’“”„«»–—…\xa0")
        words.append((is_punctuation, word.strip(".,;:!?\"'()")))
    words.sort(key=lambda pair: pair[0])
    distinct_words = list(dict.fromkeys(word for _, word in words))
    return ", ".join(quoted(word, 24) for word in distinct_words[:_QUOTED_WORDS])


def clean(text: str) -> str:
    """The text with "\\n" line ends, and U+FFFD for each lone surrogate."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        text.encode()  # Ten times as fast as a search for surrogates.
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def clean_all(texts: list[str]) -> list[str]:
    """`clean` for many short texts, few of which need it."""
    joined = "".join(texts)
    if clean(joined) == joined:
        return texts
    return list(map(clean, texts))
