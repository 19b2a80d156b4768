"""The commands and their flags. This imports nothing heavy, so that help comes at once."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from typing import Any, NamedTuple

from simcore import __version__
from simcore.cli.counting_flags import add_counting_flags
from simcore.cli.loading_flags import add_loading_flags
from simcore.options import ALL_WORDS, CHOICES, CLUSTER_METHODS

TABLE_FORMATS = ("table", "csv", "xlsx", "json")
FIGURE_FORMATS = ("svg", "png")


class Command(NamedTuple):
    """`arguments` are those after SOURCE. `figure` and `page` name the calls that make it a figure, and HTML."""

    summary: str
    example: str
    arguments: list[str]
    has_table: bool = True
    figure: str | None = None
    page: str | None = None
    parts: tuple[str, ...] = ()  # Its tables, if it has several. The first is the default.

    @property
    def formats(self) -> list[str]:
        """What it can write. The first is the default."""
        formats: list[str] = []
        if self.has_table:
            formats += TABLE_FORMATS
        if self.page:
            formats.append("html")
        if self.figure:
            formats += FIGURE_FORMATS
        return formats


_SETS = ["--these", "--against"]
_WHICH_PAIRS = ["--min-score", "--across", "--within", *_SETS]
_ARRANGEMENT = ["--order", "--order-by", "--order-top-n", "--near", "--group-column", "--label-column"]

COMMANDS = {
    "matrix": Command(
        "every document against every other, as a table or a heatmap",
        "essays/ -o heatmap.png",
        ["--top-n", *_WHICH_PAIRS, *_ARRANGEMENT, "--rows", "--columns"],
        figure="heatmap",
    ),
    "pairs": Command(
        "pairs of documents, closest first, or their network",
        "sonnets --preset article --top-n 20 --limit 10",
        ["--top-n", "--limit", *_WHICH_PAIRS, "--shared-words", "--with-texts", "--group-column", "-k"],
        figure="network",
    ),
    "neighbors": Command(
        "each document's nearest others", "answers.csv -k 5 -o near.csv", ["--top-n", "-k", "--with-texts", *_SETS]
    ),
    "duplicates": Command(
        "sets of documents that high scores connect, or their network",
        "answers.csv --min-score 0.9",
        ["--top-n", *_WHICH_PAIRS, "--group-column", "-k"],
        figure="network",
    ),
    "table": Command(
        "your own table, with each row's set and cluster, or without its duplicates",
        "answers.csv --without-duplicates -o unique.xlsx",
        ["--top-n", *_WHICH_PAIRS, "--without-duplicates", "-k", "--name"],
    ),
    "clusters": Command(
        "each document's cluster and its name, or the dendrogram of Ward's method",
        "sonnets -k 8",
        ["--top-n", "-k", "--method", "--name", "--group-column"],
        figure="dendrogram",
    ),
    "themes": Command(
        "each cluster's name, size, stability and typical text",
        "answers.csv --preset themes",
        ["--top-n", "-k", "--name"],
    ),
    "map": Command(
        "each document as a point near its like, as a table or a picture",
        "sonnets -o map.svg",
        ["--top-n", "--group-column", "-k", "--name"],
        figure="scatter",
    ),
    "branches": Command("how stable each branch of a tree of style is", "federalist --preset style", ["--top-n"]),
    "attribute": Command(
        "the likeliest author of each document that has none, and how often that is right",
        "federalist author --show reasons",
        ["column", "--work-column", "--words-only"],
        parts=("predictions", "candidates", "reasons", "checks", "labels", "confusions", "strangers"),
    ),
    "rolling": Command(
        "where the hand changes along one text, as a table or a chart",
        "plays/ henry-viii author -o hands.svg",
        ["document", "column", "--window", "--work-column", "--words-only"],
        figure="rolling_chart",
        parts=("stretches", "windows", "chances"),
    ),
    "groups": Command("test whether groups are more alike than chance", "sonnets group", ["column", "--top-n"]),
    "keywords": Command(
        "the words that set each group apart; COLUMN may be :clusters or :selection",
        "sonnets group",
        ["column", "--limit", "-k", "--name", "--top-n"],
    ),
    "trend": Command(
        "the share of words, clusters or groups over time, or its chart",
        'tweets.csv --terms "delay, on hold" --along created',
        ["--terms", "--along", "--share-of", "-k", "--name", "--top-n"],
        figure="trend_chart",
    ),
    "passages": Command(
        "passages that recur word for word", "sonnets --limit 5", ["--limit", "--across", "--within", *_SETS]
    ),
    "alignments": Command(
        "passages that two documents share in spite of edits, strongest first",
        "sonnets --preset reuse --limit 5",
        ["--limit", "--across", "--within", *_SETS],
    ),
    "sources": Command(
        "how much of a document each other one holds",
        "sonnets 96 --preset reuse",
        ["document", "--across", "--within", *_SETS],
    ),
    "witnesses": Command("every place that holds a passage", "sonnets 36 511 595", ["document", "start", "end"]),
    "templates": Command("passages that most documents have, such as a prompt", "essays/", []),
    "explain": Command(
        "the words and passages that join two documents",
        "sonnets 46 47",
        ["a", "b", "--top-n", "--chart", "--across", "--within", *_SETS],
        figure="pair_chart",
        page="pair_report",
    ),
    "terms": Command("a document's words, heaviest first", "sonnets 18", ["document?"]),
    "search": Command("rank the documents against a text", 'sonnets "summer rose"', ["text", "-k"]),
    "histogram": Command(
        "a figure of how many pairs have each score",
        "sonnets -o scores.svg",
        ["--top-n", *_WHICH_PAIRS],
        has_table=False,
        figure="histogram",
    ),
    "report": Command(
        "one HTML file that works offline",
        "sonnets -o report.html",
        ["a?", "b?", "--top-n", "--limit", *_WHICH_PAIRS, *_ARRANGEMENT],
        has_table=False,
        page="report",
    ),
}
_APP = Command("open the app in a browser", "essays/", [], has_table=False)


def number_or_all(typed: str) -> int | str:
    """A whole number, or "all". Argparse quotes this function's name when it refuses anything else."""
    if typed == ALL_WORDS:
        return typed
    return int(typed)


def stretch(typed: str) -> slice:
    """START:STOP, as in Python."""
    start, stop = typed.split(":")
    return slice(int(start), int(stop))


# A name that ends in "?" may be left out.
_ARGUMENTS: dict[str, dict[str, Any]] = {
    "a": {"metavar": "A", "help": "a document's id"},
    "b": {"metavar": "B", "help": "another document's id"},
    "a?": {"metavar": "A", "nargs": "?", "help": "a document of a pair to show first"},
    "b?": {"metavar": "B", "nargs": "?", "help": "the other document of that pair"},
    "document?": {"metavar": "ID", "nargs": "?", "help": "a document's id (default: all documents)"},
    "document": {"metavar": "ID", "help": "a document's id"},
    "start": {"type": int, "metavar": "START", "help": "where the passage starts in its text, in characters"},
    "end": {"type": int, "metavar": "END", "help": "where it ends"},
    "text": {"metavar": "TEXT", "help": "words to look for"},
    "column": {"metavar": "COLUMN", "help": "a metadata column, or one in bins: created:month, age:10"},
    "--terms": {"metavar": "WORDS", "help": "words or phrases, with commas between them"},
    "--along": {"metavar": "COLUMN", "help": "dates or numbers: created, created:week (default: the corpus's order)"},
    "--share-of": {"metavar": "COLUMN", "help": "with no --terms, follow this column's groups (default: the clusters)"},
    "--top-n": {"type": int, "metavar": "N", "help": "compare top N words (default: all words)"},
    "--limit": {"type": int, "metavar": "N", "help": "keep the first N"},
    "--min-score": {"type": float, "metavar": "S", "help": "keep pairs that score S or more; a heatmap fades the rest"},
    "--across": {"metavar": "COLUMN", "help": "keep pairs that differ in this column"},
    "--within": {"metavar": "COLUMN", "help": "keep pairs that agree in this column"},
    "--these": {
        "action": "append",
        "default": [],
        "metavar": "SET",
        "help": "compare only these, as rows: COLUMN=VALUE or an id. Repeat it, or give a range: book=Mat..Rev",
    },
    "--against": {
        "action": "append",
        "default": [],
        "metavar": "SET",
        "help": "with those, as columns: the same, or `others`, or `all` (default)",
    },
    "--shared-words": {"type": int, "metavar": "N", "help": "add each pair's N leading words"},
    "--with-texts": {"action": "store_const", "const": True, "help": "add both documents' texts and metadata"},
    "--without-duplicates": {"action": "store_const", "const": True, "help": "keep the first row of each set"},
    "-k": {"type": int, "help": "how many results (default: 10) or clusters (default: as many as fit)"},
    "--method": {"choices": CLUSTER_METHODS, "help": "how to cluster (default: kmeans)"},
    "--name": {"dest": "names", "action": "append", "metavar": "NUMBER=NAME", "help": "rename a cluster; repeat it"},
    "--order": {"choices": ("sequence", "cluster"), "help": "the order of the rows (default: sequence)"},
    "--order-by": {"metavar": "COLUMN", "help": "order the rows by this column"},
    "--order-top-n": {"type": number_or_all, "metavar": "N", "help": "order by the clusters at another N, or `all`"},
    "--near": {"metavar": "ID", "help": "keep the rows of this document and its 99 nearest"},
    "--group-column": {"metavar": "COLUMN", "help": "colour bands, dots or a tree's leaves by this column"},
    "--label-column": {"metavar": "COLUMN", "help": "label a heatmap's rows with this column"},
    "--rows": {"type": stretch, "metavar": "START:STOP", "help": "a window of a heatmap: 0:20 is the first twenty"},
    "--columns": {"type": stretch, "metavar": "START:STOP", "help": "the same for its columns"},
    "--chart": {"choices": ("words", "among", "scores", "ranks", "places"), "help": "which figure (default: words)"},
    "--window": {"type": int, "metavar": "N", "help": "judge N words at a time (default: up to 2,000)"},
    "--work-column": {"metavar": "COLUMN", "help": "hold out together what shares it, or `none` (default: found)"},
    "--words-only": {"action": "store_const", "const": True, "help": "leave punctuation out"},
}
_ABOUT_SOURCE = "one or more files, folders, zips or projects, or an example: `sonnets` or `federalist`"


def build_parser() -> ArgumentParser:
    """The parser of the whole command line."""
    every_command = {"app": _APP, **COMMANDS}
    examples = [_example(name, command) for name, command in every_command.items()]
    parser = ArgumentParser(
        "simcore",
        description="Which of these texts are alike, and why? With no command, opens the app on the sonnets.",
        epilog="\n".join(["examples:", *examples]),
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"simcore {__version__}")

    subparsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, command in every_command.items():
        subparser = subparsers.add_parser(
            name,
            help=command.summary,
            description=f"{command.summary[0].upper()}{command.summary[1:]}.",
            epilog=f"example:\n{_example(name, command)}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        _add_arguments(subparser, command)
    return parser


def parse(arguments: list[str]) -> Namespace:
    """What the command line gives. Flags may stand before, between or after the other arguments."""
    given, left_over = build_parser().parse_known_args(arguments)
    if not left_over:
        return given

    # Argparse gives up on optional ids at the first flag. Its remedy works only on a parser without commands.
    parser = ArgumentParser(f"simcore {given.command}")
    _add_arguments(parser, COMMANDS.get(given.command, _APP))
    own_arguments = list(arguments)
    own_arguments.remove(given.command)
    return parser.parse_intermixed_args(own_arguments, Namespace(command=given.command))


def _add_arguments(parser: ArgumentParser, command: Command) -> None:
    if command is _APP:
        _add_app_arguments(parser)
    else:
        _add_question_arguments(parser, command)
        _add_output_flags(parser, command)
    add_loading_flags(parser)
    _add_option_flags(parser)
    add_counting_flags(parser)


def _example(name: str, command: Command) -> str:
    return f"  simcore {name} {command.example}"


def _add_app_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("sources", metavar="SOURCE", nargs="*", default=["sonnets"], help=_ABOUT_SOURCE)
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    about_sharing = "serve other machines, which reach this one by NAME (default: this machine only)"
    parser.add_argument("--share-as", metavar="NAME", action="append", help=about_sharing)


def _add_question_arguments(parser: ArgumentParser, command: Command) -> None:
    parser.add_argument("sources", metavar="SOURCE", nargs="+", help=_ABOUT_SOURCE)
    for name in command.arguments:
        parser.add_argument(name.removesuffix("?"), **_ARGUMENTS[name])
    about_only = "keep these documents; scores stay the same. Repeat it for more values, or more columns"
    parser.add_argument("--only", metavar="COLUMN=VALUE", action="append", default=[], help=about_only)
    about_pick = "keep the documents with these ids: 3,18,130. Repeat it for more"
    parser.add_argument("--pick", metavar="IDS", action="append", default=[], help=about_pick)
    parser.add_argument("--distinct", action="store_true", help="keep one of each identical text")


def _add_output_flags(parser: ArgumentParser, command: Command) -> None:
    add = parser.add_argument_group("output").add_argument
    add("-o", "--output", type=Path, metavar="FILE", help="write here, in the format that the ending names")
    add("--format", choices=command.formats, help=f"default: by FILE's ending, else {command.formats[0]}")
    if command.parts:
        add("--show", choices=command.parts, help=f"which table (default: {command.parts[0]})")
    if command.figure:
        add("--title", metavar="TEXT", help='a figure\'s title; "" for none')


def _add_option_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("words and scores").add_argument
    add("--preset", choices=CHOICES["preset"], help="default: standard")
    for name, choices in CHOICES.items():
        if name != "preset":
            add(f"--{name}", choices=choices)
    add("--language", metavar="NAME", help="for stems, lemmas, stop words and elision (default: English)")
    about_stop_words = "leave out the language's stop words or, if given, these: the,and"
    add("--stop-words", nargs="?", const=True, metavar="WORDS", help=about_stop_words)
    add("--no-stop-words", dest="stop_words", action="store_const", const=False, help="keep stop words")
    add("--ignore", action="append", metavar="WORDS", help="leave out these words too: you,your")
    add("--merge", action="append", metavar="MERGES", help="count one word as another: has=have,hath=have")
    add("--min-words", type=int, metavar="N", help="the shortest passage (default: by the length of the texts)")
    about_template = "leave this file's text, such as a prompt, out of passages. Repeat it for more"
    add("--template", action="append", metavar="FILE", help=about_template)
    add("--skip-quotes", action="store_const", const=True, help="leave quoted matter out of passages")
    add("--model", metavar="NAME", help="a sentence model on Hugging Face, or its folder")
    add("--vectors", metavar="FILE", help="a word2vec or GloVe file")
    add("--mix", type=float, metavar="M", help="meaning's share of the score, from 0 to 1")
