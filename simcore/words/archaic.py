"""Early modern English verb endings, which stemmers and lemmatisers do not know."""

import re

_ENDINGS = ("'d", "'st", "eth", "est")
_ENDING = re.compile(f"(.{{2,24}})({'|'.join(_ENDINGS)})")
_IRREGULAR = {"hath": "have", "hast": "have", "hadst": "had", "doth": "do", "dost": "do", "saith": "say"}
_PRONOUNS = {"he", "she", "it", "we", "you", "they", "who", "that", "there", "thou", "how", "what", "where"}


def modernize(word: str) -> str:
    """lov'd becomes loved; lov'st, lovest and loveth become love. Other words stay as they are."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if not word.endswith(_ENDINGS):  # This is far quicker than the pattern, and few words pass.
        return word
    match = _ENDING.fullmatch(word)
    if match is None:
        return word
    base, ending = match.groups()
    if base in _PRONOUNS:
        return word
    if ending == "'d":
        return base.removesuffix("e") + "ed"
    return _present_tense(word, base, ending)


def _present_tense(word: str, base: str, ending: str) -> str:
    from simplemma import is_known, lemmatize

    # The dictionary knows the common old forms, and that teeth and forest only look like them.
    if ending != "'st" and is_known(word, "en"):
        lemma = lemmatize(word, "en")
        # The base may have changed its last letter (crieth, cry), but furthest is not taken for far.
        unchanged_letters = max(len(base) - 1, 2)
        if lemma.startswith(base[:unchanged_letters]):
            return lemma
        return word

    # A modern form of the same base leads to the verb: lov, loving, love.
    for modern_form in (base + "ing", base + "ed"):
        if is_known(modern_form, "en"):
            lemma = lemmatize(modern_form, "en")
            if lemma != modern_form:
                return lemma
    if ending == "'st":
        return base
    return word
