"""LaTeX. pylatexenc parses it and knows its accents and symbols; this module says which arguments are text."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from simcore.errors import SimcoreError
from simcore.loading.notes import FILE, Note, quoted
from simcore.loading.prose import Prose
from simcore.loading.readers.note_marks import is_note_mark
from simcore.loading.readers.paragraphs import FOOTNOTES_MOVED, Paragraph, Run, prose_of
from simcore.phrases import listed

MAX_CHARACTERS = 5_000_000
_MOST_EXPANDED_NODES = 500_000
_MOST_TOKENS_A_CHARACTER = 4
_TOO_MUCH_TEXT = "its own commands make too much text. Load the PDF that it makes."

# It would print a warning for each command that lacks an argument.
logging.getLogger("pylatexenc").addHandler(logging.NullHandler())

# The arguments of each command: * is a star, [ an optional argument and { a required one.
_NOT_TEXT = {
    "*[[{": "cite citep citet citealp citealt citeauthor citeyear citeyearpar parencite textcite autocite footcite "
    "nocite includegraphics",
    "*[{": "label ref eqref pageref autoref cref Cref nameref vref url index vspace hspace color pagecolor "
    "bibliography bibliographystyle addbibresource pagestyle thispagestyle pagenumbering usepackage documentclass "
    "geometry hypersetup graphicspath bibitem selectlanguage linespread setstretch fontfamily cline markright "
    "lhead chead rhead lfoot cfoot rfoot fancyhead fancyfoot fancyhf captionsetup lstset lstinputlisting "
    "newgeometry column usetheme usecolortheme setlist hyphenation nolinkurl Citet Citep "
    "rowcolor cellcolor usetikzlibrary tikzset includepdf email todo phantom stepcounter newcounter noalign",
    "[{{": "setlength addtolength setcounter addtocounter rule fontsize markboth",
    "{{{": "addcontentsline definecolor",
    "*{[{{{{[": "titleformat",
    "*{[{[": "newtheorem",
    "*{[[{{": "newenvironment renewenvironment",
    "[": "footnotemark printbibliography linebreak pagebreak toprule midrule bottomrule addlinespace",
}
_LAST_ARGUMENT_IS_TEXT = {
    "[{{": "href foreignquote textcolor colorbox foreignlanguage scalebox rotatebox hyperlink hypertarget",
    "{{{": "multicolumn multirow resizebox",
    "[[[{{": "parbox",
    "{[[{": "raisebox",
    "[[{": "makebox framebox",
    "[{": "hyperref",
    "{": "text mbox textrm textsf texttt textsc textsl textup textmd textnormal textit textbf emph underline "
    "textsuperscript textsubscript",
}
_SECTIONS = ["part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph"]
_FOOTNOTES = ["footnote", "footnotetext", "endnote", "thanks", "marginpar"]
_OWN_PARAGRAPH = ["caption", "frametitle", "poemtitle"]
_TITLE_PARTS = ["title", "subtitle", "author", "date"]
_DEFINITIONS = ["newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator"]
_INCLUDES = ["input", "include", "subfile"]
_ENVIRONMENT_ARGUMENTS = {
    "[": "figure figure* table table* itemize enumerate description verse frame columns",
    "[{": "tabular longtable array subfigure otherlanguage spacing thebibliography multicols",
    "{[{": "tabularx tabular* wrapfigure",
    "[[[{": "minipage",
}
_WORDS = {"LaTeX": "LaTeX", "LaTeXe": "LaTeX2e", "TeX": "TeX", "today": "", "and": " ", "newblock": " ", "-": ""}

_VERBATIM = re.compile(r"\\begin\{(verbatim\*?|Verbatim|lstlisting|minted)\}.*\n?")
_COMMENT = re.compile(r"(\\(?:url|href)\{[^{}\n]*\}|\\verb(\W).{0,200}?\2|\\.)|%.*(?:\n[ \t]*(?=\S))?")
_ADDRESS = re.compile(r"(\\(?:url|href))\{[^{}\n]*\}")  # Its % and # mean nothing.
_UNPRINTED = re.compile(
    r"(?P<mention>\\verb(\W).{0,200}?\2|\\let\s*\\[a-zA-Z@]+[\s=]*\\iffalse)"
    r"|\\begin\{(?P<name>comment|tikzpicture|picture|filecontents\*?)\}(?s:.*?)(?:\\end\{(?P=name)\}|(?P<open>\Z))"
    r"|\\iffalse\b(?s:.*?)(?:\\fi\b|\\else\b|(?P<open_if>\Z))"
)
_DOCUMENT_END = re.compile(r"(?<!\\verb.)\\end\{document\}")
_PLAIN_DEFINITION = re.compile(r"\\[gex]?def\s*(\\[a-zA-Z@]+)(?:#\d)*")
_DIMENSION = re.compile(
    r"\\(?:[vh]skip|kern|parindent|parskip|baselineskip|itemsep|tabcolsep) ?=? ?-?[\d.]+ ?(?:pt|cm|mm|in|e[mx])"
    r"|\\cmidrule(?:\(\w+\))?\{[^{}]*\}"
)
_OPTIONS = re.compile(r"\A\[[^\[\]]*\]")
_BLANK_LINE = re.compile(r"\n[ \t]*\n\s*")


def read_latex(text: str, note: Note) -> Prose:
    """The words that the document would print, with its sections as headings."""
    if len(text) > MAX_CHARACTERS:
        raise SimcoreError(f"longer than the limit for LaTeX of {MAX_CHARACTERS:,} characters. Divide it.")
    source = _without_unprinted(text)
    preamble, begins, rest = source.partition(r"\begin{document}")
    if begins:
        body = _DOCUMENT_END.split(rest, maxsplit=1)[0]
    else:
        preamble, body = "", source

    document = _Document(note)
    try:
        document.read_preamble(_parse(preamble))
        document.read(_parse(body))
    except RecursionError:
        raise SimcoreError("its braces or commands are nested too deeply. Load the PDF that it makes.") from None
    note(f"Left out the preamble, commands, comments and citation keys of {FILE}.")
    if document.included:
        note(f"Did not read the files that {FILE} includes: {listed(document.included)}. Load them too.")
    return prose_of(document.paragraphs(), note)


def _without_unprinted(text: str) -> str:
    """Remove comments and drawings, and respell what pylatexenc does not parse. Verbatim text is left alone."""
    pieces = []
    position = 0
    while position < len(text):
        opening = _next_verbatim(text, position)
        if opening is None:
            pieces.append(_simplified(text[position:]))
            break
        pieces.append(_simplified(text[position : opening.start()]))
        closing = rf"\end{{{opening[1]}}}"
        end = text.find(closing, opening.end())
        if end < 0:
            end = len(text)
        listing = text[opening.end() : end].replace(r"\end{", r"\end {").replace(r"\begin{", r"\begin {")
        pieces.append(rf"\begin{{verbatim}}{listing}\end{{verbatim}}")
        position = end + len(closing)
    return "".join(pieces)


def _next_verbatim(text: str, position: int) -> re.Match[str] | None:
    for opening in _VERBATIM.finditer(text, position):
        line_start = text.rfind("\n", 0, opening.start()) + 1
        if not re.search(r"%|\\verb", text[line_start : opening.start()]):
            return opening
    return None


def _simplified(source: str) -> str:
    source = _COMMENT.sub(lambda found: found[1] or _comment_gap(found), source)
    source = _ADDRESS.sub(r"\1{}", source)
    source = _UNPRINTED.sub(_nothing_if_closed, source)
    source = _DIMENSION.sub(" ", source)
    return _PLAIN_DEFINITION.sub(r"\\newcommand{\1}", source)


def _nothing_if_closed(unprinted: re.Match[str]) -> str:
    """What is only mentioned, or never ends, would take the rest of the document with it."""
    if unprinted.lastgroup in ("mention", "open", "open_if"):
        return unprinted[0]
    return ""


def _comment_gap(comment: re.Match[str]) -> str:
    """A comment takes its line's end with it, which must not join a command's name to the next word."""
    if re.search(r"\\[a-zA-Z]+\Z", comment.string[max(0, comment.start() - 40) : comment.start()]):
        return " "
    return ""


def _names(table: dict[str, str]) -> dict[str, str]:
    """From a table of arguments and the names that take them, to the arguments of each name."""
    return {name: arguments for arguments, names in table.items() for name in names.split()}


_NOT_TEXT_COMMANDS = _names(_NOT_TEXT)
_WRAPPERS = _names(_LAST_ARGUMENT_IS_TEXT)


class _Walker(latexwalker.LatexWalker):
    """pylatexenc reads an unclosed argument again after it fails, so each one in another doubles the work."""

    tokens_read = 0

    def get_token(self, *arguments: Any, **keywords: Any) -> Any:
        self.tokens_read += 1
        if self.tokens_read > _MOST_TOKENS_A_CHARACTER * len(self.s) + 1000:
            raise SimcoreError("many of its braces or brackets are never closed. Close them, or load its PDF.")
        return super().get_token(*arguments, **keywords)


class _Symbols(latex2text.LatexNodes2Text):
    """An accent goes on each character of its argument, so each one in another doubles the text."""

    def macro_node_to_text(self, node: Any) -> str:
        text: str = super().macro_node_to_text(node)
        if len(text) > 10 * node.len + 1000:
            raise SimcoreError(_TOO_MUCH_TEXT)
        return text


def _parse(source: str) -> list[Any]:
    commands = _NOT_TEXT_COMMANDS | _WRAPPERS
    commands |= dict.fromkeys(_SECTIONS + _FOOTNOTES + _OWN_PARAGRAPH + _TITLE_PARTS + _INCLUDES, "*[{")
    commands |= dict.fromkeys(_DEFINITIONS, "*{[[{")
    commands["epigraph"] = "{{"
    context = latexwalker.get_default_latex_context_db()
    context.add_context_category(
        "text",
        macros=[MacroSpec(name, arguments) for name, arguments in commands.items()],
        environments=[EnvironmentSpec(name, arguments) for name, arguments in _names(_ENVIRONMENT_ARGUMENTS).items()],
        prepend=True,
    )
    nodes, _, _ = _Walker(source, latex_context=context, tolerant_parsing=True).get_latex_nodes()
    return list(nodes)


def _arguments(node: Any) -> list[Any]:
    """Those that were given."""
    if node.nodeargd is None:
        return []
    return [argument for argument in node.nodeargd.argnlist if argument is not None]


def _check_closed(node: Any, arguments: list[Any]) -> None:
    """An argument that is never closed has taken in the rest of the document."""
    for argument in arguments:
        inner = getattr(argument, "nodelist", None)
        if inner and inner[-1].pos + inner[-1].len >= argument.pos + argument.len:
            raise SimcoreError(f"a brace or bracket is never closed in {quoted(node.latex_verbatim())}. Close it.")


def _is_bare_command(node: Any) -> bool:
    """Square brackets right after a command that is not known hold its options."""
    if not isinstance(node, latexwalker.LatexMacroNode):
        return False
    return node.macroname.isalpha() and not node.macro_post_space and not _arguments(node)


class _Document:
    """Collects paragraphs. A footnote comes after the paragraph that cites it."""

    def __init__(self, note: Note) -> None:
        self.included: list[str] = []
        self._note = note
        self._paragraph = Paragraph()
        self._paragraphs = [self._paragraph]
        self._title: dict[str, Any] = {}
        self._definitions: dict[str, Any] = {}
        self._expanding: set[str] = set()
        self._expanded_nodes = 0
        self._symbols = _Symbols()

    def paragraphs(self) -> list[Paragraph]:
        """With the spaces of the source closed up."""
        for paragraph in self._paragraphs:
            lines = "".join(run.text for run in paragraph.runs).split("\n")
            paragraph.runs = [Run("\n".join(" ".join(line.split()) for line in lines))]
        return self._paragraphs

    def read_preamble(self, nodes: Iterable[Any]) -> None:
        for node in nodes:
            if isinstance(node, latexwalker.LatexMacroNode) and node.macroname in _DEFINITIONS + _TITLE_PARTS:
                self._read_command(node)

    def read(self, nodes: Iterable[Any]) -> None:
        may_be_options = False
        for node in nodes:
            if self._expanding:
                self._count_expanded(node)
            if isinstance(node, latexwalker.LatexCharsNode):
                self._read_characters(node.chars, may_be_options)
            elif isinstance(node, latexwalker.LatexMacroNode):
                self._read_command(node)
            elif isinstance(node, latexwalker.LatexEnvironmentNode):
                self._read_environment(node)
            elif isinstance(node, latexwalker.LatexGroupNode):
                self.read(node.nodelist)
            elif isinstance(node, latexwalker.LatexMathNode):
                self._read_formula(node)
            elif isinstance(node, latexwalker.LatexSpecialsNode):
                self._write(self._symbols.node_to_text(node))
            may_be_options = _is_bare_command(node)

    def _count_expanded(self, node: Any) -> None:
        """Commands that each use the last one twice can print any amount."""
        self._expanded_nodes += 1 + node.len // 10
        if self._expanded_nodes > _MOST_EXPANDED_NODES:
            raise SimcoreError(_TOO_MUCH_TEXT)

    def _read_characters(self, characters: str, may_be_options: bool) -> None:
        if may_be_options:
            characters = _OPTIONS.sub("", characters)
        first, *others = _BLANK_LINE.split(characters)
        self._write(first.replace("\n", " "))
        for other in others:
            self._start_paragraph()
            self._write(other.replace("\n", " "))

    def _read_formula(self, node: Any) -> None:
        if node.displaytype == "display":
            self._write(" ")
        runs = self._paragraph.runs
        start = len(runs)
        self.read(node.nodelist)
        runs[start:] = [Run(run.text.replace("^", "").replace("_", "")) for run in runs[start:]]
        if node.displaytype == "display":
            self._write(" ")

    def _read_environment(self, node: Any) -> None:
        _check_closed(node, _arguments(node))
        self._start_paragraph()
        if node.environmentname == "verbatim":
            self._write(getattr(node.nodeargd, "verbatim_text", ""))
        elif node.environmentname == "frame":  # A slide, which begins with its title.
            self._read_paragraph(node.nodelist[:1])
            self.read(node.nodelist[1:])
        else:
            self.read(node.nodelist)
        self._start_paragraph()

    def _read_command(self, node: Any) -> None:
        name = node.macroname
        arguments = _arguments(node)
        last = arguments[-1:]
        if name not in _WRAPPERS and name not in _FOOTNOTES:
            _check_closed(node, arguments)
        if name in _DEFINITIONS:
            self._define(arguments)
        elif name in _NOT_TEXT_COMMANDS:
            return
        elif name == "textsuperscript":
            self._read_raised(last)
        elif name in _WRAPPERS:
            self.read(last)
        elif name in _SECTIONS:
            self._read_paragraph(last, level=_SECTIONS.index(name) + 1)
        elif name == "epigraph":
            for argument in arguments:
                self._read_paragraph([argument])
        elif name in _OWN_PARAGRAPH:
            self._read_paragraph(last)
        elif name in _FOOTNOTES:
            self._read_footnote(last)
        elif name in _TITLE_PARTS:
            self._title[name] = last
        elif name == "maketitle":
            for part in _TITLE_PARTS:
                self._read_paragraph(self._title.pop(part, []))
        elif name in _INCLUDES:
            self.included += [argument.latex_verbatim().strip("{}") for argument in last]
        elif name in ("par", "item"):
            self._start_paragraph()
            self.read(arguments)
            self._write(" ")
        elif name in ("\\", "newline"):
            self._write("\n")
        elif name == "verb":
            self._write(getattr(node.nodeargd, "verbatim_text", ""))
        elif name in _WORDS:
            self._write(_WORDS[name])
        elif name in self._definitions and name not in self._expanding:
            self._expanding.add(name)
            self.read([self._definitions[name], *arguments])
            self._expanding.remove(name)
        else:
            self._write_symbol(node)

    def _read_raised(self, nodes: list[Any]) -> None:
        before = "".join(run.text for run in self._paragraph.runs[-3:])
        for node in nodes:
            if not is_note_mark(node.latex_verbatim().strip("{}"), before):
                self.read([node])

    def _write_symbol(self, node: Any) -> None:
        """An accent, a letter or a sign. Any other command prints nothing itself, and parts the words beside it."""
        try:
            symbol = self._symbols.node_to_text(node)
        except (IndexError, KeyError, TypeError, AttributeError, ValueError):  # It lacks an argument.
            symbol = ""
        if symbol:
            self._write(symbol)
        elif node.macroname.isalpha():
            self._write(" ")
            self.read(_arguments(node))

    def _define(self, arguments: list[Any]) -> None:
        """A command that takes no arguments stands for its text. The arguments of others are read as they stand."""
        sources = [argument.latex_verbatim() for argument in arguments]
        names = [source.strip("{} ")[1:] for source in sources if source != "*"]
        if len(names) == 2 and "#" not in sources[-1]:
            self._definitions[names[0]] = arguments[-1]

    def _read_paragraph(self, nodes: list[Any], level: int | None = None) -> None:
        self._start_paragraph()
        self._paragraph.level = level
        self.read(nodes)
        self._start_paragraph()

    def _read_footnote(self, nodes: list[Any]) -> None:
        self._note(FOOTNOTES_MOVED)
        citing = self._paragraph
        self._start_paragraph()
        self.read(nodes)
        self._paragraph = citing

    def _start_paragraph(self) -> None:
        self._paragraph = Paragraph()
        self._paragraphs.append(self._paragraph)

    def _write(self, text: str) -> None:
        self._paragraph.runs.append(Run(text))
