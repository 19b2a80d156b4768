"""Running a command: load, ask, and write the answer."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from simcore.calls import Call
from simcore.cli import flags, output, sources
from simcore.cli.attribution import attribution_bytes
from simcore.cli.destination import Destination
from simcore.cli.parser import TABLE_FORMATS
from simcore.cli.process import cleaning_up_if_ended
from simcore.cli.terminal import progress_bars, say
from simcore.corpus import Corpus
from simcore.options import Options
from simcore.phrases import shorten
from simcore.projects.examples import EXAMPLES
from simcore.projects.file import is_project_file
from simcore.projects.settings import LEFT_OUT
from simcore.render import captions, export
from simcore.render.long_answers import LONG_CALLS, long_answer
from simcore.render.script import option_flags, shell_line
from simcore.request import Origin
from simcore.results.duplicates import DUPLICATE_SHARE
from simcore.results.long_table import LongTable
from simcore.results.notes import coverage_notes, crowd_notes, warnings_for_scripts
from simcore.runtime.writing import write_whole
from simcore.selection import OneJobCache, Selection


def run(given: Namespace) -> None:
    """Do what the parsed arguments say."""
    options = Options.create(**flags.option_keywords(given))  # A bad option is refused before any file is read.
    sources.separate_ids(given)
    origin = flags.origin_of(given)
    if given.command == "app":
        from simcore.cli.launch import prepare, serve

        with progress_bars():
            corpus = _load(origin)
        launch = prepare(given, origin, corpus, options)
        del corpus  # Or its texts would stay in memory when its project is deleted.
        serve(given, launch)
        return

    destination = Destination.of(given.command, given.output, given.format)
    call = flags.call_of(given, destination.format)
    if given.output:
        _check_output(given)
    with progress_bars():
        corpus = _load(origin)
        if not flags.option_keywords(given):
            _mention_saved_options(corpus)
        request = flags.request_of(given, corpus)
        selection = Selection(request, corpus, OneJobCache(), is_for_one_job=True)
        for note in warnings_for_scripts(selection.comparison) + coverage_notes(selection.comparison):
            say(note)
        if given.command in ("duplicates", "table") and request.min_score is None:
            selection = selection.but(min_score=selection.comparison.scale.score_at(DUPLICATE_SHARE))
        pieces = _answer(selection, call, destination)
        for note in crowd_notes(selection.comparison):
            say(note)
        with cleaning_up_if_ended():
            if given.output:
                write_whole(given.output, pieces)
            elif destination.is_screen:
                pieces = list(pieces)  # It is printed once the progress bars have left the screen.
            else:
                _print(pieces)
    if destination.is_screen:
        _print(pieces)


def _print(pieces: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(pieces)
    sys.stdout.flush()


def _check_output(given: Namespace) -> None:
    inputs = [path for path in (given.vectors, given.model, given.metadata) if path]
    inputs += [source for source in given.sources if source not in EXAMPLES]
    export.check_target(given.output, inputs)
    if export.is_inside(given.output, inputs):
        say(f"{given.output} is inside the input folder. Move it, or the next run will read it as a document.")


def _load(origin: Origin) -> Corpus:
    corpus = sources.load_origin(origin)
    notes = corpus.notes
    if len(origin.paths) == 1 and is_project_file(origin.paths[0]) and not origin.loading:
        # Its import report tells of files that were read long ago, and not of any edit since.
        notes = [f"Opened {corpus.description}.", *(note for note in notes if note.startswith(LEFT_OUT))]
    for note in notes:
        say(note)
    return corpus


def _mention_saved_options(corpus: Corpus) -> None:
    """A command means the same for every source, so a project file's options apply only if they are given."""
    saved = Options.create(**corpus.settings.get("options", {}))
    if saved == Options.create():
        return
    words = option_flags(saved)
    top_n = corpus.settings.get("view", {}).get("n", "")
    if top_n.isdecimal():
        words += ["--top-n", top_n]
    say(f"Using the standard preset. The project was saved with: {shorten(shell_line(words), 300)}")
    if saved.template:
        say("For the files of its templates, open it with simcore app, and look under Export.")


def _answer(selection: Selection, call: Call, destination: Destination) -> Iterable[bytes]:
    """The pieces of the output. Those of a long table are made only as they are taken."""
    if destination.format not in TABLE_FORMATS:
        return [_publication(selection, call, destination)]
    if call.name in ("attribute", "rolling"):
        return [attribution_bytes(selection, call, destination)]
    if call.name in LONG_CALLS:
        table = long_answer(selection, call)
        return output.table_pieces(table, captions.of_table(selection, call), destination)

    answer = selection.run(call)
    settings = captions.of_table(selection, call)
    if call.name == "explain":
        return [output.explanation_bytes(answer, settings, destination)]
    for note in answer.attrs.get("notes", []):
        say(note)
    if answer.attrs.get("missing"):
        say(f"Not in the corpus: {', '.join(answer.attrs['missing'])}")
    return output.table_pieces(LongTable.of(answer), settings, destination)


def _publication(selection: Selection, call: Call, destination: Destination) -> bytes:
    from simcore.render.publishing import Publication

    assert isinstance(call, Publication)
    made = call.make(selection)
    if destination.format == "html":
        return made.html.encode()
    printed = made.printed(destination.format)
    for note in [made.caption, *printed.notes]:
        say(note)
    return printed.data
