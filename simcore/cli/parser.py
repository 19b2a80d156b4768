"""The commands and their flags. This imports nothing heavy, so that help comes at once."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from pathlib import Path

from simcore import __version__
from simcore.cli.loading_flags import add_loading_flags
from simcore.options import CHOICES

# Each command's summary, example, and arguments after SOURCE.
_COMMANDS = {
    "app": ("open the app in a browser", "essays/", ""),
    "matrix": ("every document against every other", "essays/ -o matrix.csv", "top-n"),
    "pairs": (
        "pairs of documents, best first",
        "sonnets --preset article --top-n 20 --limit 10",
        "top-n limit min-score across within shared-words",
    ),
    "neighbors": ("each document's nearest others", "answers.csv -k 5 -o near.csv", "top-n k"),
    "duplicates": (
        "sets of documents that high scores connect",
        "answers.csv --min-score 0.9",
        "top-n min-score across within",
    ),
    "clusters": ("families of documents", "sonnets -k 8", "top-n k"),
    "groups": ("test whether groups are more alike than chance", "sonnets group", "column top-n"),
    "passages": ("passages that recur across the corpus", "sonnets --limit 5", "min-words limit"),
    "explain": ("the words and passages that join two documents", "sonnets 46 47", "a b top-n min-words"),
    "terms": ("a document's words, heaviest first", "sonnets 18", "id"),
    "search": ("rank the documents against a text", 'sonnets "summer rose"', "text k"),
    "report": ("one HTML file that works offline", "sonnets -o report.html", "top-n limit across within"),
}

_ARGUMENTS: dict[str, tuple[str, dict]] = {
    "a": ("a", {"metavar": "A", "help": "a document's id"}),
    "b": ("b", {"metavar": "B", "help": "another document's id"}),
    "id": ("document", {"metavar": "ID", "nargs": "?", "help": "a document's id (default: all documents)"}),
    "text": ("text", {"metavar": "TEXT", "help": "words to look for"}),
    "column": ("column", {"metavar": "COLUMN", "help": "a metadata column"}),
    "top-n": ("--top-n", {"type": int, "metavar": "N", "help": "compare top N words (default: all words)"}),
    "limit": ("--limit", {"type": int, "metavar": "N", "help": "keep the first N"}),
    "min-score": ("--min-score", {"type": float, "metavar": "S", "help": "keep pairs that score S or more"}),
    "across": ("--across", {"metavar": "COLUMN", "help": "keep pairs that differ in this column"}),
    "within": ("--within", {"metavar": "COLUMN", "help": "keep pairs that agree in this column"}),
    "shared-words": ("--shared-words", {"type": int, "metavar": "N", "help": "add each pair's N leading words"}),
    "min-words": ("--min-words", {"type": int, "metavar": "N", "help": "shortest passage (default: 5)"}),
    "k": ("-k", {"type": int, "help": "how many (default: 10; for clusters, the best fit)"}),
}


def build_parser() -> ArgumentParser:
    examples = "\n".join(f"  simcore {name} {example}" for name, (_, example, _) in _COMMANDS.items())
    parser = ArgumentParser(
        "simcore",
        description="Which of these texts are alike, and why? With no command, opens the app on the sonnets.",
        epilog=f"examples:\n{examples}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"simcore {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (summary, example, arguments) in _COMMANDS.items():
        command = commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  simcore {name} {example}",
            formatter_class=RawDescriptionHelpFormatter,
        )
        about = "a file, folder or zip, or `sonnets`"
        if name == "app":
            command.add_argument("source", metavar="SOURCE", nargs="?", default="sonnets", help=about)
            _add_server_flags(command)
        else:
            command.add_argument("source", metavar="SOURCE", help=about)
            for flag, settings in map(_ARGUMENTS.__getitem__, arguments.split()):
                command.add_argument(flag, **settings)
            about = "keep these documents; scores stay the same. Repeat it for more values, or more columns"
            command.add_argument("--only", metavar="COLUMN=VALUE", action="append", default=[], help=about)
            command.add_argument("--distinct", action="store_true", help="keep one of each identical text")
            command.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here")
        if name not in ("app", "report"):
            about = "default: by FILE's extension, else table"
            command.add_argument("--format", choices=("table", "csv", "json"), help=about)
        add_loading_flags(command)
        _add_option_flags(command)
    return parser


def _add_server_flags(command: ArgumentParser) -> None:
    command.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next that is free")
    command.add_argument("--no-browser", action="store_true", help="do not open a browser")
    about = "serve other machines, which reach this one by NAME (default: this machine only)"
    command.add_argument("--share-as", metavar="NAME", action="append", help=about)


def _add_option_flags(command: ArgumentParser) -> None:
    add = command.add_argument_group("words and scores").add_argument
    for name, choices in CHOICES.items():
        add(f"--{name}", choices=choices, help="default: standard" if name == "preset" else None)
    add("--language", metavar="NAME", help="for stems, lemmas, stop words and elision (default: English)")
    about = "leave out the language's stop words or, if given, these: the,and"
    add("--stop-words", nargs="?", const=True, metavar="WORDS", help=about)
    add("--no-stop-words", dest="stop_words", action="store_const", const=False, help="keep stop words")
    add("--ignore", action="append", metavar="WORDS", help="leave out these words too: you,your")
    add("--merge", action="append", metavar="MERGES", help="count one word as another: has=have,hath=have")
    add("--model", metavar="NAME", help="a sentence model on Hugging Face, or its folder")
    add("--vectors", metavar="FILE", help="a word2vec or GloVe file")
    add("--mix", type=float, metavar="M", help="meaning's share of the score, from 0 to 1")
