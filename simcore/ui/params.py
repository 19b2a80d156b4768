"""The parameters of a link: reading them with checks, and making other links from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from simcore.errors import SimcoreError
from simcore.word_lists import typed_merges, typed_words

_MOST = 10**9
_QUOTED = 40


@dataclass(frozen=True)
class Params:
    """Each reader raises SimcoreError on nonsense."""

    texts: Mapping[str, str]

    @classmethod
    def of(cls, values: Mapping[str, Any]) -> "Params":
        """From values of any kind. None and empty values are left out."""
        texts = {name: _as_text(value) for name, value in values.items()}
        return cls({name: text for name, text in texts.items() if text})

    def but(self, **changes: Any) -> "Params":
        """With these parameters changed. None removes one."""
        return Params.of({**self.texts, **changes})

    def link(self, page: str, /, **changes: Any) -> str:
        """The address of a page. `doc` makes a document the first of the pair, which the Document page shows."""
        if "doc" in changes:
            changes |= self.with_first(changes.pop("doc"))
        return f"./{page}?{urlencode(self.but(**changes).texts)}"

    def with_first(self, document: str) -> dict[str, str | None]:
        """The pair stays if the document is in it. Otherwise its nearest neighbour will be the second."""
        partner_of = {self.text("a"): self.text("b"), self.text("b"): self.text("a")}
        return {"a": document, "b": partner_of.get(document)}

    def text(self, name: str) -> str:
        """A parameter as it stands, or ""."""
        return self.texts.get(name, "")

    def whole_number(self, name: str, default: Any, low: int = 1, high: int = _MOST) -> Any:
        """A whole number from `low` to `high`, or the default if the link has none."""
        wanted = f"a whole number from {low:,}"
        if high < _MOST:
            wanted += f" to {high:,}"
        return self._number(name, default, int, (low, high), wanted)

    def number(self, name: str, default: Any, low: float, high: float) -> Any:
        """Any number from `low` to `high`, or the default if the link has none."""
        return self._number(name, default, float, (low, high), f"a number from {low:g} to {high:g}")

    def numbers(self, name: str, count: int, wanted: str) -> list[float] | None:
        """This many numbers, none negative, between commas; or None if the link has none."""
        if name not in self.texts:
            return None
        refusal = self._refusal(name, f"It takes {wanted}.")
        try:
            values = [float(part) for part in self.texts[name].split(",")]
        except ValueError:
            raise refusal from None
        if len(values) != count or not all(0 <= value <= _MOST for value in values):
            raise refusal
        return values

    def _number(self, name: str, default: Any, kind: type, bounds: tuple[float, float], wanted: str) -> Any:
        if name not in self.texts:
            return default
        refusal = self._refusal(name, f"It takes {wanted}.")
        try:
            value = kind(self.texts[name])
        except ValueError:
            raise refusal from None
        low, high = bounds
        if not low <= value <= high:
            raise refusal
        return value

    def switch(self, name: str) -> bool | None:
        """True for 1, False for 0, and None if the link has neither."""
        if name not in self.texts:
            return None
        return self.whole_number(name, None, 0, 1) == 1

    def choice(self, name: str, choices: Sequence[str]) -> str:
        """One of the choices, of which the first is the default."""
        value = self.texts.get(name, choices[0])
        if value not in choices:
            raise self._refusal(name, f"Choose from {', '.join(choices)}.")
        return value

    def _refusal(self, name: str, way_out: str) -> SimcoreError:
        return SimcoreError(f"In the link, {name} cannot be {self.texts[name][:_QUOTED]!r}. {way_out}")


def _as_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, dict):
        return typed_merges(value)
    if isinstance(value, list | tuple):
        return typed_words(value)
    return str(value)
