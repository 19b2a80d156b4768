"""What a visitor has picked for each file.

The lists to pick from come of loading, so they are drawn after it. A pick is kept here for the next load.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from simcore.loading.choices import Choices
from simcore.loading.outline.splitting import Split
from simcore.loading.preview import Preview
from simcore.loading.tables.facts import ColumnsUsed

# A pick can change what there is to pick further on, so those picks are undone.
_UNDOES = {
    "encoding": ("text_column", "id_column"),
    "sheet": ("header_row", "text_column", "id_column"),
    "header_row": ("text_column", "id_column"),
}


@dataclass
class Picks:
    """`values[keyword][file]`, for the keywords of `load` that go by file, and "level" for a book's headings."""

    values: dict[str, dict[str, Any]] = field(default_factory=dict)
    keeps_html: bool = False
    upload_ids: tuple[tuple[str, str], ...] = ()
    split: str = "auto"
    is_split_picked: bool = False

    @classmethod
    def of(cls, keywords: Mapping[str, Any], found: Preview) -> "Picks":
        """The picks that give these keywords of `load`, with which `found` was read."""
        picks = cls(keeps_html=keywords.get("keep_html", False), split=keywords.get("split", "auto"))
        depth = Split.parse(picks.split).depth
        if depth and found.levels:
            picks.split = "headings"
            picks.keep("level", [found.lone_file], depth)

        choices = Choices(**keywords)
        for file in found.facts:
            chosen = choices.for_file(file)
            picks.keep("encoding", [file], chosen.encoding)
            if file not in found.tables:
                continue
            picks.keep("sheet", [file], list(chosen.sheet or ()) or None)
            picks.keep("header_row", [file], chosen.header_row)
            # A column that was named for all tables may be missing from this one, or be spelt otherwise in it.
            for used in found.about(file, ColumnsUsed)[:1]:
                if chosen.text_column:
                    picks.keep("text_column", [file], used.text_column)
                if chosen.id_column is not None:
                    picks.keep("id_column", [file], used.id_column or "")
        return picks

    def get(self, keyword: str, file: str) -> Any:
        """What was picked, or None."""
        return self.values.get(keyword, {}).get(file)

    def keep(self, keyword: str, files: Iterable[str], value: Any) -> None:
        """Pick a value for these files. None leaves it to be worked out again."""
        for file in files:
            for undone in (keyword, *_UNDOES.get(keyword, ())):
                self.values.get(undone, {}).pop(file, None)
            if value is not None:
                self.values.setdefault(keyword, {})[file] = value

    def follow(self, upload_ids: tuple[tuple[str, str], ...]) -> None:
        """Forget the picks for uploads that are gone, and for the files inside them."""
        gone = {name for name, _ in set(self.upload_ids) - set(upload_ids)}
        for by_file in self.values.values():
            for file in list(by_file):
                if file.partition("/")[0] in gone:
                    del by_file[file]
        self.upload_ids = upload_ids

    def keywords(self) -> dict[str, dict[str, Any]]:
        """The picks as keywords of `load`. An emptied list of sheets is no pick yet."""
        keywords = {}
        for keyword, by_file in self.values.items():
            picked = {file: value for file, value in by_file.items() if value != []}
            if picked and keyword != "level":
                keywords[keyword] = picked
        return keywords

    @property
    def awaits_sheet(self) -> bool:
        """Whether a list of sheets has been emptied."""
        return [] in self.values.get("sheet", {}).values()


def session_picks(upload_ids: tuple[tuple[str, str], ...], usual_split: str) -> Picks:
    """This visitor's picks for these uploads. `usual_split` holds until they pick a split."""
    picks = st.session_state.setdefault("import-picks", Picks())
    picks.follow(upload_ids)
    if not picks.is_split_picked:
        picks.split = usual_split
    return picks


def forget_picks() -> None:
    """Begin the next upload with nothing picked."""
    st.session_state.pop("import-picks", None)


def pick_from(
    widget: Callable[..., Any],
    label: str,
    options: dict[Any, str],
    shown: Any,
    keep: Callable[[Any], None],
    **more: Any,
) -> None:
    """Draw a list that shows `shown`, and hands any other pick to `keep` before the page runs again."""
    key = f"import-{label}"
    st.session_state[key] = shown
    widget(
        label,
        list(options),
        format_func=lambda value: options.get(value, ""),
        key=key,
        on_change=lambda: keep(st.session_state[key]),
        **more,
    )


def pick_file(label: str, files: list[str], wanted: str | None = None, *, is_shown: bool) -> str:
    """Which file the controls below are about. They turn to `wanted` whenever that is a new one.

    The list need not be shown when only one file was given.
    """
    key = f"import-{label}"
    if wanted in files and wanted != st.session_state.get(f"{key}-wanted"):
        st.session_state[key] = wanted
    st.session_state[f"{key}-wanted"] = wanted
    if not is_shown:
        return files[0]
    if st.session_state.get(key) not in files:
        st.session_state[key] = files[0]
    return st.selectbox(label, files, key=key)
