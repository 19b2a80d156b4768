"""Adding documents, and putting them in the place of those with the same names."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from simcore.corpus import Corpus, Trace
from simcore.editing.inheriting import heirs_of
from simcore.errors import SimcoreError
from simcore.loading.adding import appended
from simcore.loading.metadata.keys import bare
from simcore.loading.notes import quoted
from simcore.loading.sources import endings
from simcore.phrases import counted, listed


@dataclass(frozen=True)
class Clash:
    """A file or an id that is there already. `old` are the ids that it has there, and `new` those that it brings."""

    name: str
    old: tuple[str, ...]
    new: tuple[str, ...]


def add(corpus: Corpus, added: Corpus, *, replacing: Iterable[Clash] = (), label: str = "") -> Corpus:
    """Put more documents after a corpus's own. The column `source` has `label` for them, or else "added".

    Each of the `clashes` in `replacing` takes the old documents' place, with their ids and their metadata.
    Any other id that is taken gets a number.

    >>> poem = simcore.Corpus.from_texts({"Mine": "A summer's day"})
    >>> add(simcore.sonnets(), poem).column("source")[-2:].tolist()
    ['sonnets', 'added']
    """
    if not isinstance(added, Corpus):
        raise SimcoreError("The new documents must be a Corpus. Read them with simcore.load.")
    replacing = list(replacing)
    if not replacing:
        return appended(corpus, added, label.strip())

    # The new documents that replace nothing go last. The others go where the first of their old ones stood.
    new_places = np.full(len(added), len(corpus))
    is_kept = np.full(len(corpus), True)
    successions = []
    for clash in replacing:
        old = [corpus.position(name) for name in clash.old]
        new = [added.position(name) for name in clash.new]
        is_kept[old] = False
        new_places[new] = min(old)
        successions.append((old, new))
    heirs = heirs_of(corpus, added, successions)

    kept = np.flatnonzero(is_kept)
    both = dataclasses.replace(heirs, settings=corpus.settings)
    if len(kept):
        both = appended(corpus.take(kept), heirs, label.strip())
    both = both.take(np.argsort(np.concatenate([kept, new_places]), kind="stable"))
    names = listed([quoted(clash.name) for clash in replacing])
    note = f"Replaced {counted(len(corpus) - len(kept), 'document')} with new ones: {names}."
    return dataclasses.replace(both, notes=[*both.notes[:1], note, *both.notes[1:]])


def replace(corpus: Corpus, document: str, by: Corpus) -> Corpus:
    """Put what was loaded from another file in the place of one document. It keeps the id and the metadata.

    >>> replace(simcore.sonnets(), "2", simcore.Corpus.from_texts(["Forty winters"])).texts[1]
    'Forty winters'
    """
    if not isinstance(by, Corpus):
        raise SimcoreError("The new document must be a Corpus. Read it with simcore.load, or use correct for a text.")
    return add(corpus, by, replacing=[Clash(str(document), (str(document),), tuple(by.ids))])


def clashes(corpus: Corpus, added: Corpus) -> list[Clash]:
    """The files of `added` whose names the corpus has, whatever their case or ending; and then the ids that it has.

    >>> clashes(simcore.sonnets(), simcore.Corpus.from_texts({"18": "A summer's day"}))
    [Clash(name='18', old=('18',), new=('18',))]
    """
    found = _clashing_files(corpus, added)
    old_ids = {name for clash in found for name in clash.old}
    new_ids = {name for clash in found for name in clash.new}
    for name in added.ids:
        if corpus.has(name) and name not in old_ids and name not in new_ids:
            found.append(Clash(name, (name,), (name,)))
    return found


def _clashing_files(corpus: Corpus, added: Corpus) -> list[Clash]:
    """Files that share more of their path are paired first: a/x.txt goes to a/x.txt and not to b/x.txt."""
    old_files = defaultdict(list)
    for file, ids in _files(corpus):
        for ending in endings(file):
            old_files[bare(ending)].append(ids)

    new_files = _files(added)
    attempts = []
    for number, (file, _) in enumerate(new_files):
        attempts += [(depth, number, bare(ending)) for depth, ending in enumerate(endings(file))]
    paired: dict[int, tuple[str, ...]] = {}
    claimed = set()
    for _, number, ending in sorted(attempts, key=lambda attempt: -attempt[0]):
        candidates = old_files[ending]
        while candidates and number not in paired:
            latest = candidates.pop()
            if latest not in claimed:
                claimed.add(latest)
                paired[number] = latest
    return [Clash(file, paired[number], ids) for number, (file, ids) in enumerate(new_files) if number in paired]


def _files(corpus: Corpus) -> list[tuple[str, tuple[str, ...]]]:
    """Each file with the ids of its documents. One that was added twice is there twice."""
    ids_by_file = defaultdict(list)
    copies: dict[tuple[str, ...], int] = defaultdict(int)
    traces = (Trace.IMPORT, Trace.FILE, Trace.SHEET, Trace.ROWS_BELOW, Trace.PART)
    for name, *place in zip(corpus.ids, *map(corpus.traced, traces), strict=True):
        import_key, file = place[:2]
        copies[tuple(place)] += 1
        if file and file != "DataFrame":
            ids_by_file[import_key, file, copies[tuple(place)]].append(name)
    return [(file, tuple(ids)) for (_, file, _), ids in ids_by_file.items()]
