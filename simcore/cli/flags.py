"""From the flags that were given to a request and a call. render/script.py is the way back."""

from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from simcore.calls import Call
from simcore.cli.loading_flags import loading_keywords
from simcore.cli.parser import COMMANDS, TABLE_FORMATS
from simcore.corpus import Corpus
from simcore.errors import SimcoreError
from simcore.options import OPTION_NAMES, Options
from simcore.request import Only, Origin, Request
from simcore.results.mapping.picking import parse_ids
from simcore.results.order import Order
from simcore.results.pair_limit import PairLimit
from simcore.results.sets import Sets
from simcore.results.values import split_at_column
from simcore.word_lists import parse_merges, parse_words

_CALL_ARGUMENTS = ("a", "b", "document", "start", "end", "text", "column")
_CALL_KEYWORDS: tuple[str, ...] = ("limit", "shared_words", "k", "with_texts", "without_duplicates")
_CALL_KEYWORDS += ("terms", "along", "share_of", "window", "work_column", "words_only")
_CALL_KEYWORDS += ("group_column", "label_column", "rows", "columns", "chart", "title", "method", "names")
_REQUEST_KEYWORDS = ("top_n", "min_score", "across", "within", "order", "order_by", "order_top_n", "near")


def origin_of(given: Namespace) -> Origin:
    """The sources, and how to load them."""
    loading = loading_keywords(given)
    if len(given.sources) == 1:
        return Origin(given.sources[0], loading=loading)
    return Origin(tuple(given.sources), loading=loading)


def option_keywords(given: Namespace) -> dict[str, Any]:
    """The keywords of `Options.create` for the flags that were given."""
    keywords = _present(given, OPTION_NAMES)
    if isinstance(given.stop_words, str):
        keywords["stop_words"] = parse_words(given.stop_words)
    if given.ignore:
        keywords["ignore"] = parse_words(" ".join(given.ignore))
    if given.merge:
        keywords["merge"] = parse_merges(" ".join(given.merge))
    if given.template:
        keywords["template"] = [_text_of(path) for path in given.template]
    return keywords


def _text_of(path: str) -> str:
    """A file's whole text, in any format that can be loaded."""
    from simcore.loading import load

    return "\n\n".join(load(path, split="none").texts)


def request_of(given: Namespace, corpus: Corpus) -> Request:
    """What a command asks for, of this corpus."""
    flags = vars(given)
    sets = Sets.of_flags(corpus, flags.get("these", []), flags.get("against", []))
    return Request(
        origin=origin_of(given),
        options=Options.create(**option_keywords(given)),
        only=tuple(Only(*split_at_column(typed, corpus.metadata.columns)) for typed in given.only),
        distinct=given.distinct,
        pair_limit=PairLimit.of(flags.get("across"), flags.get("within"), sets),
        top_n=flags.get("top_n"),
        min_score=flags.get("min_score"),
        order=Order.of(flags.get("order"), flags.get("order_by"), flags.get("order_top_n"), flags.get("top_n")),
        near=flags.get("near"),
        picked=parse_ids(given.pick),
    )


def call_of(given: Namespace, output_format: str = "table") -> Call:
    """The command as the call of the library that gives this format. A flag that the call would ignore is refused."""
    arguments = tuple(_present(given, _CALL_ARGUMENTS).values())
    keywords = _present(given, _CALL_KEYWORDS)
    if "names" in keywords:
        keywords["names"] = _cluster_names(keywords["names"])
    if output_format not in TABLE_FORMATS and keywords.get("method") == "ward":  # A dendrogram is always Ward's.
        del keywords["method"]
    if output_format in TABLE_FORMATS:
        call = Call(given.command, arguments, keywords, vars(given).get("show"))
    else:
        from simcore.render.publishing import Publication

        command = COMMANDS[given.command]
        name = command.figure
        if output_format == "html":
            name = command.page
        call = Publication(str(name), arguments, keywords)

    # The shortest passage is an option, and a call that has such a keyword checks that it applies.
    if given.min_words is not None and "min_words" in call.parameters:
        call = replace(call, own_keywords={**keywords, "min_words": given.min_words})

    for keyword in [*keywords, *_present(given, _REQUEST_KEYWORDS)]:
        if keyword not in call.parameters:
            raise SimcoreError(
                f"{_flag_for(keyword)} does not apply to {given.command} in the format {output_format}. "
                "Leave it out, or choose another format with -o."
            )
    return call


def _cluster_names(typed: list[str]) -> dict[str, str]:
    """From NUMBER=NAME."""
    parts = [text.partition("=") for text in typed]
    return {number: name for number, _, name in parts}


def _flag_for(keyword: str) -> str:
    if keyword == "names":
        return "--name"
    if len(keyword) == 1:
        return f"-{keyword}"
    return "--" + keyword.replace("_", "-")


def _present(given: Namespace, names: Iterable[str]) -> dict[str, Any]:
    flags = vars(given)
    return {name: flags[name] for name in names if flags.get(name) is not None}
