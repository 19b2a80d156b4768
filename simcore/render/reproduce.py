"""The Python and the command that give a view's numbers."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from typing import Any

from simcore.options import Options


@dataclass(frozen=True)
class Recipe:
    """One call of an `Analysis` method, which is also the name of a command."""

    path: str
    loading: dict[str, Any]
    options: Options
    only: tuple[str, str] | None
    distinct: bool
    method: str
    arguments: tuple[str, ...]
    keywords: dict[str, Any]

    def python(self) -> str:
        load = "sonnets()" if self.path == "sonnets" else f"load({_call([self.path], self.loading)})"
        options = _call([], {"preset": self.options.preset} | self.options.changes())
        only = f".only({_call(self.only, {})})" if self.only else ""
        only += ".distinct()" * self.distinct
        result = "result.score, result.terms" if self.method == "explain" else "result"
        return (
            f"import simcore\n\ncorpus = simcore.{load}\nanalysis = simcore.analyze(corpus, {options}){only}\n"
            f"result = analysis.{self.method}({_call(self.arguments, self.keywords)})\nprint({result})"
        )

    def command(self) -> str:
        flags = {"preset": self.options.preset} | self.options.changes() | self.keywords
        words = [word for name, value in self.loading.items() for word in _loading_flags(name, value)]
        words += [word for name, value in flags.items() for word in _flag(name, value)]
        words += _flag("only", self.only and "=".join(self.only)) + _flag("distinct", self.distinct or None)
        operands = [self.path, *self.arguments]
        words = [*words, "--", *operands] if any(each.startswith("-") for each in operands) else operands + words
        return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["simcore", self.method, *words])


def _call(arguments: Any, keywords: dict[str, Any]) -> str:
    named = (f"{name}={value!r}" for name, value in keywords.items() if value is not None)
    return ", ".join([*map(repr, arguments), *named])


def _loading_flags(name: str, value: Any) -> list[str]:
    """Names of sheets and files have spaces in them, so each item of a list or dict gets a flag of its own.

    sheet=["May", "June"]          --sheet May --sheet June
    encoding={"a.txt": "cp1250"}   --encoding-of a.txt=cp1250
    """
    if isinstance(value, list):
        return [word for item in value for word in _flag(name, item)]
    if not isinstance(value, dict):
        return _flag(name, value)

    words = []
    for file, choice in value.items():
        items = choice if isinstance(choice, list) else [choice]
        for item in items:
            words += _flag(f"{name}_of", f"{file}={item}")
    return words


def _flag(name: str, value: Any) -> list[str]:
    flag = "-k" if name == "k" else f"--{name.replace('_', '-')}"
    if value is None or isinstance(value, bool):
        return {None: [], True: [flag], False: [f"--no-{flag[2:]}"]}[value]
    if isinstance(value, dict):
        value = [f"{old}={new}" for old, new in value.items()]
    text = " ".join(value) if isinstance(value, list) else str(value)
    return [f"{flag}={text}"] if text.startswith("-") else [flag, text]
