"""The answers of the commands attribute and rolling, which have several tables."""

from simcore.calls import Call
from simcore.cli import output
from simcore.cli.destination import Destination
from simcore.cli.terminal import say
from simcore.render.authors import sentences
from simcore.selection import Selection

_FIRST_TABLES = {"attribute": "predictions", "rolling": "stretches"}


def attribution_bytes(selection: Selection, call: Call, destination: Destination) -> bytes:
    """The table that the call names. What the texts cannot show is said first, and what it means beside it."""
    result = selection.run(call)
    for note in result.notes:
        say(note)
    about = [sentences.method(selection, words_only=call.own_keywords.get("words_only", False))]
    if call.name == "rolling":
        about += [f"Windows of {result.window:,} words.", sentences.about_the_changes(result)]
    elif call.part == "strangers":
        about.append(sentences.how_often_noticed(result, selection.corpus.noun))
    else:
        about.append(sentences.how_often_right(result, selection.corpus.noun))
        if len(result.checks):
            about += [sentences.how_often_sure(result), result.holding_out]
    table = getattr(result, call.part or _FIRST_TABLES[call.name])
    return output.table_bytes(table, " ".join(about), destination)
