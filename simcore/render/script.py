"""The Python and the command that give the answer of a call under a request."""

import os
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from typing import Any

from simcore.calls import Call
from simcore.measures import measure_class
from simcore.options import Options
from simcore.projects.examples import EXAMPLES
from simcore.render import templates
from simcore.request import Origin, Request
from simcore.results.mapping.picking import typed_ids
from simcore.word_lists import typed_merges, typed_words

# Systems limit the length of one argument.
_IDS_IN_A_FLAG = 500


def python_script(request: Request, call: Call, file_name: str | None = None) -> str:
    """A whole program, which prints a table, or saves a figure or a report as `file_name`.

    The request's origin must have a path.
    """
    analysis = f"simcore.analyze(corpus, {_arguments([], request.options.keywords())})"
    for column, values in request.filters().items():
        if len(values) == 1:
            analysis += f".only({column!r}, {values[0]!r})"
        else:
            analysis += f".only({column!r}, {values!r})"
    if request.distinct:
        analysis += ".distinct()"
    if request.picked:
        analysis += f".pick({list(request.picked)!r})"
    sets = call.followed(request).sets
    if sets is not None:
        analysis += f".compare({_arguments([], sets.keywords())})"

    lines = ["import simcore", "", f"corpus = {_loading_call(request.origin)}", f"analysis = {analysis}"]
    arguments = _arguments(call.arguments, call.keywords(request))
    if call.is_publication:
        arguments = ", ".join(filter(None, ["analysis", arguments]))
        lines += [f"result = simcore.{call.name}({arguments})", f"result.save({file_name!r})"]
    elif call.name == "explain" and measure_class(request.options.measure).evidence == "passages":
        lines += [f"result = analysis.explain({arguments})", "print(result.coverage, result.alignments)"]
    elif call.part:
        lines += [f"result = analysis.{call.name}({arguments})", f"print(result.{call.part})"]
    elif call.name == "explain":
        lines += [f"result = analysis.explain({arguments})", "print(result.score, result.terms)"]
    else:
        lines += [f"result = analysis.{call.name}({arguments})", "print(result)"]
    return "\n".join(lines)


def _loading_call(origin: Origin) -> str:
    sources = []
    for path in origin.paths:
        if path in EXAMPLES:
            sources.append(f"simcore.{path}()")
        else:
            sources.append(repr(path))
    source = ", ".join(sources)
    if len(sources) > 1:
        source = f"[{source}]"
    elif origin.path in EXAMPLES and not origin.loading:
        return source
    arguments = ", ".join(filter(None, [source, _arguments([], origin.loading)]))
    return f"simcore.load({arguments})"


def _arguments(positional: Iterable[Any], keywords: Mapping[str, Any]) -> str:
    written = [repr(value) for value in positional]
    written += [f"{name}={value!r}" for name, value in keywords.items()]
    return ", ".join(written)


def command_line(request: Request, call: Call, file_name: str | None = None) -> str:
    """The command, quoted for this system's shell."""
    return shell_line(["simcore", *command_words(request, call, file_name)])


def option_flags(options: Options) -> list[str]:
    """The flags that give these options."""
    return [word for name, value in options.keywords().items() for word in _flag(name, value)]


def shell_line(words: list[str]) -> str:
    """The words, quoted for this system's shell."""
    if os.name == "nt":
        return subprocess.list2cmdline(words)
    return shlex.join(words)


def command_words(request: Request, call: Call, file_name: str | None = None) -> list[str]:
    """The arguments of the `simcore` command. The request's origin must have a path."""
    flags = []
    for name, value in request.origin.loading.items():
        flags += _loading_flags(name, value)
    for name, value in (request.options.keywords() | call.keywords(request)).items():
        flags += _flag(name, value)
    for column, value in request.only:
        flags += _flag("only", f"{column}={value}")
    if request.distinct:
        flags.append("--distinct")
    for start in range(0, len(request.picked), _IDS_IN_A_FLAG):
        flags += _flag("pick", typed_ids(request.picked[start : start + _IDS_IN_A_FLAG]))
    sets = call.followed(request).sets
    if sets is not None:
        for name, typed in sets.flags():
            flags += _flag(name, typed)
    if call.part:
        flags += ["--show", call.part]
    if file_name:
        flags += ["-o", file_name]

    operands = [*request.origin.paths, *map(str, call.arguments)]
    looks_like_a_flag = any(operand.startswith("-") for operand in operands)
    if looks_like_a_flag:
        return [call.command, *flags, "--", *operands]
    return [call.command, *operands, *flags]


def _loading_flags(name: str, value: Any) -> list[str]:
    """Names of sheets and files have spaces in them, so each item of a list or dict gets a flag of its own.

    sheet=["May", "June"]          --sheet May --sheet June
    encoding={"a.txt": "cp1250"}   --encoding-of a.txt=cp1250
    """
    words = []
    if isinstance(value, dict):
        for file, choice in value.items():
            for item in _as_list(choice):
                words += _flag(f"{name}_of", f"{file}={item}")
    else:
        for item in _as_list(value):
            words += _flag(name, item)
    return words


def _as_list(value: Any) -> list:
    if isinstance(value, list):
        return value
    return [value]


def _flag(name: str, value: Any) -> list[str]:
    dashed = name.replace("_", "-")
    if name == "template":
        return [word for text in value for word in ("--template", templates.file_name(text))]
    if value is True:
        return [f"--{dashed}"]
    if value is False:
        return [f"--no-{dashed}"]

    if name == "names":
        return [f"--name={number}={cluster_name}" for number, cluster_name in value.items()]

    if isinstance(value, dict):
        text = typed_merges(value)
    elif isinstance(value, list):
        text = typed_words(value)
    elif isinstance(value, slice):
        text = f"{value.start}:{value.stop}"
    else:
        text = str(value)

    if name == "k":
        return ["-k", text]
    if text.startswith("-"):
        return [f"--{dashed}={text}"]
    return [f"--{dashed}", text]
