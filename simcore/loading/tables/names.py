"""The names that people give columns."""

import re

TEXT_NAMES = {
    *("text", "texts", "fulltext", "body", "content", "contents", "document", "abstract", "transcript"),
    *("answer", "answers", "response", "responses", "comment", "comments", "feedback", "review", "reviews"),
    *("message", "description", "essay", "poem", "sentence", "tweet", "lyrics", "summary", "question"),
    *("texte", "texto", "testo", "tekst", "текст", "文本", "内容"),
}
# These are ids even where they repeat or are missing.
SURE_ID_NAMES = ("id", "docid", "documentid", "identifier")
# In order of preference.
ID_NAMES = (*SURE_ID_NAMES, "responseid", "respondentid", "key", "filename", "title", "name", "number")
LABEL_NAMES = {"author", "date", "timestamp", "url", "link", "email", "emailaddress", "label", "category"}
RESPONDENT_NAMES = {
    *("respondent", "participant", "employee", "student", "customer", "user", "username", "firstname", "lastname"),
    *("department", "team", "role", "class", "course", "group", "gender", "age", "country", "region", "city"),
}
USUAL_NAMES = {*TEXT_NAMES, *ID_NAMES, *LABEL_NAMES}
# Unlike "review" or "title", these are hardly ever a value in a cell.
UNMISTAKABLE_NAMES = {"id", "text"}

_SEPARATORS = re.compile(r"[\s_-]")


def key(name: str) -> str:
    """A column's name without the case, spaces and dashes that people vary."""
    return _SEPARATORS.sub("", name[:500]).casefold()


def keys(names: list[str]) -> set[str]:
    """The `key` of each name."""
    return set(map(key, names))
