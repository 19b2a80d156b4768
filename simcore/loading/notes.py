"""The import report: one sentence for each thing that happened, however many files it happened to.

A reader is given a `Note`, and calls it with each sentence or fact about its file:

    note(f"Left out the hidden text of {FILE}.")
    note("If letters look wrong, " + either(script="give encoding=.", app="choose another encoding."))
    note(GuessedEncoding("cp1250"))
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from simcore.errors import SimcoreError
from simcore.phrases import NAMED, counted, listed, shorten

# Stands in a sentence for the files that it is about.
FILE = "\0"
SKIPS_PER_SENTENCE = 50
MAX_REMARKS = 200

# Unicode sets these three code points aside for a program's own use.
_BOTH_WORDINGS = re.compile("\ufdd0([^\ufdd0\ufdd1]*)\ufdd1([^\ufdd0\ufdd2]*)\ufdd2")


class Fact:
    """What was found in a file, for the app to offer other choices from. It is not part of the report."""


@dataclass(frozen=True)
class GuessedEncoding(Fact):
    """The file does not settle its own encoding. `codec` is the one that was tried, if any was."""

    codec: str | None


Note = Callable[[str | Fact], None]


def either(*, script: str, app: str) -> str:
    """Part of a note or an error that is worded one way for a script or command, and another for the app."""
    return f"\ufdd0{script}\ufdd1{app}\ufdd2"


def worded(sentence: str, *, in_app: bool) -> str:
    """The sentence with one side of each `either` in it."""
    if in_app:
        return _BOTH_WORDINGS.sub(r"\2", sentence)
    return _BOTH_WORDINGS.sub(r"\1", sentence)


@contextmanager
def worded_errors(*, in_app: bool) -> Iterator[None]:
    """Give any error that passes one side of each `either` in its message."""
    try:
        yield
    except SimcoreError as error:
        error.args = (worded(str(error), in_app=in_app),)
        raise


@dataclass(slots=True)
class FileReport:
    """What happened to one file. If it has a `failure`, its remarks are not reported."""

    name: str
    remarks: list[str] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    failure: str | None = None
    is_counted: bool = True  # Nobody misses a .DS_Store.

    def note(self, said: str | Fact) -> None:
        """Keep a sentence or a fact about this file."""
        if isinstance(said, Fact):
            self.facts.append(said)
        else:
            self.remarks.append(said)


@dataclass
class Report:
    """Collects remarks, which are abridged when many, and skipped files, which are all named."""

    in_app: bool = False
    files: list[FileReport] = field(default_factory=list)
    overall: list[str] = field(default_factory=list)

    def about(self, name: str) -> FileReport:
        """Begin the report on one more file."""
        file = FileReport(name)
        self.files.append(file)
        return file

    def skip(self, name: str, reason: object, *, is_counted: bool = True) -> None:
        """Report a file that was not even opened."""
        self.files.append(FileReport(name, failure=str(reason), is_counted=is_counted))

    def sentences(self, outcome: str) -> list[str]:
        """The whole report. It opens with how many files were left out, and then with `outcome`."""
        opening = f"{self._left_out()} {outcome}".strip()
        sentences = [opening, *self._skips(), *self._remarks(), *self.overall]
        return [worded(sentence, in_app=self.in_app) for sentence in sentences]

    def failure(self) -> str:
        """Why there are no documents."""
        reasons = [f"Cannot load {listed(names)}: {reason}" for reason, names in self._failures().items()]
        if not reasons:
            return "There are no files to load. Give at least one with text in it."
        return worded(" ".join(reasons[:NAMED]), in_app=self.in_app)

    def _left_out(self) -> str:
        files = [file for file in self.files if file.is_counted]
        failed = sum(file.failure is not None for file in files)
        if failed == 0:
            return ""
        if failed == 1:
            return f"1 of {len(files):,} files was left out."
        return f"{failed:,} of {len(files):,} files were left out."

    def _failures(self) -> dict[str, list[str]]:
        """The names of the files that failed, by reason."""
        names_by_reason = defaultdict(list)
        for file in self.files:
            if file.failure is not None:
                names_by_reason[file.failure].append(file.name)
        return names_by_reason

    def _skips(self) -> list[str]:
        sentences = []
        for reason, names in self._failures().items():
            for start in range(0, len(names), SKIPS_PER_SENTENCE):
                some_names = ", ".join(names[start : start + SKIPS_PER_SENTENCE])
                sentences.append(f"Skipped {some_names}: {reason}")
        return sentences

    def _remarks(self) -> list[str]:
        names_by_remark = defaultdict(list)
        for file in self.files:
            if file.failure is None:
                for remark in dict.fromkeys(file.remarks):
                    names_by_remark[remark].append(file.name)

        sentences = [remark.replace(FILE, listed(names), 1) for remark, names in names_by_remark.items()]
        unshown = len(sentences) - MAX_REMARKS
        if unshown > 0:
            sentences[MAX_REMARKS:] = [
                f"There are {unshown:,} more remarks on single files. Load fewer files at once to see them."
            ]
        return sentences


def quoted(text: str, length: int = 80) -> str:
    """The start of a text, on one line and in quotes."""
    return f'"{shorten(text, length).encode(errors="replace").decode()}"'


def described(text: str) -> str:
    """Enough about a passage that was set aside for its owner to recognise it."""
    return f"{counted(len(text.strip()), 'character')}, {quoted(text.lstrip())}"
