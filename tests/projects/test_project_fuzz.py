"""A file with any part changed is refused in plain words, or else gives a corpus that can be used and saved again."""

import copy
import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simcore import Corpus, SimcoreError, editing
from simcore.corpus import Trace
from simcore.options import MEANING_SOURCES, OPTION_NAMES, Options
from simcore.projects import file
from simcore.results.grouping import column_choices
from tests.projects.test_project_file import FORMAT_1, assert_same, entries_of, zipped

MOST_BYTES = 80_000_000
TYPES = ["str", "string", "int8", "UInt64", "float32", "Float64", "bool", "boolean", "object", "datetime64[ns]"]
ZONES = ["UTC", "UTC+01:00", "UTC+99", "Europe", "Mars/Olympus", "A" * 300]
WORDS = ["", "id", "3", "now", "nan", "inf", "1e999", "half \ud800", "\0", "![a](b)", "2024-03-01", "99999-01-01"]
WORDS += [*TYPES, *(f"datetime64[s, {zone}]" for zone in ZONES), *(trace.value for trace in Trace)]
KEYS = ["name", "type", "categories", "ordered", "noun", "notes", "options", "view", *OPTION_NAMES]

scalars = st.sampled_from([*WORDS, None, True, 0, 3, -1, 2**64, 10**400, 0.5, 1e300, float("nan"), float("inf")])
values = scalars | st.lists(scalars, max_size=3) | st.dictionaries(st.sampled_from(KEYS), scalars, max_size=2)


def places_in(value):
    """Each list or object in a JSON value, with each of its keys."""
    keys = []
    if isinstance(value, dict):
        keys = list(value)
    elif isinstance(value, list):
        keys = list(range(len(value)))
    for key in keys:
        yield value, key
        yield from places_in(value[key])


SOUND = entries_of(FORMAT_1.read_bytes())


@st.composite
def changed_files(draw):
    header, documents = copy.deepcopy(SOUND)
    for _ in range(draw(st.integers(1, 2))):
        holder, key = draw(st.sampled_from([*places_in(header), *places_in(documents)]))
        change = draw(st.sampled_from(["replace", "replace", "add", "drop"]))
        if change == "drop":
            del holder[key]
        elif change == "add" and isinstance(holder, dict):
            holder[draw(st.sampled_from(KEYS))] = draw(values)
        else:
            holder[key] = draw(values)
    return zipped(header, "\n".join(map(json.dumps, documents)))


def check(data):
    try:
        corpus = file.from_bytes(data)
    except SimcoreError:
        return
    assert_same(file.from_bytes(file.to_bytes(corpus, corpus.settings)), corpus)

    options = corpus.settings.get("options", {})
    Options.create(**options)
    assert not options.keys() & set(MEANING_SOURCES)

    # A browser can be sent only what UTF-8 holds.
    shown = [corpus.description, *corpus.notes, *column_choices(corpus).values()]
    for name in corpus.metadata:
        shown += list(corpus.column(name))
    json.dumps([shown, corpus.settings], ensure_ascii=False).encode()

    added = Corpus.from_texts({corpus.ids[0]: "red rose"})
    file.to_bytes(editing.add(corpus, added, replacing=editing.clashes(corpus, added)), {})


@settings(max_examples=100)
@given(changed_files())
def test_a_changed_file_is_refused_or_can_be_used(data):
    check(data)


SWOLLEN = {
    "empty lists": lambda: zipped({"cover": [[]] * 2_000_000}),
    "empty notes": lambda: zipped({"notes": [""] * 300_000}),
    "blank lines": lambda: zipped(lines=b"\n" * 5_000_000),
}


@pytest.mark.parametrize("case", SWOLLEN)
def test_a_small_file_that_swells_is_refused_in_little_memory(case):
    data = SWOLLEN[case]()
    tracemalloc.start()
    try:
        with pytest.raises(SimcoreError):
            file.from_bytes(data)
        _, most = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert most < MOST_BYTES
