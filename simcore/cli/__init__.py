"""The `simcore` command."""

import gc
import sys
from argparse import Namespace
from collections.abc import Sequence

from simcore.cli import process
from simcore.cli.parser import parse
from simcore.errors import SimcoreError
from simcore.runtime import memory

_OUT_OF_MEMORY = (
    "simcore: There is not enough memory for this. Close other programs, load fewer or shorter documents, "
    "or ask for less, as with --limit or --min-score."
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, and give its exit status."""
    process.replace_closed_stderr()
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or arguments[0].partition("=")[0] in ("--port", "--no-browser"):
        arguments.insert(0, "app")
    given = parse(arguments)
    try:
        _run(given)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # That is only a reader, such as `head`, that has had enough.
        process.discard(sys.stdout)
    except Exception as error:
        if memory.has_run_out(error):
            process.tell(_OUT_OF_MEMORY)
        elif isinstance(error, SimcoreError):
            from simcore.cli.terminal import say

            say(f"simcore: {error}")
        elif isinstance(error, OSError):
            process.discard(sys.stdout)
            process.tell(f"simcore: {error}")
        else:
            raise
        return 2
    return 0


def _run(given: Namespace) -> None:
    # Imports make many objects and no garbage. Searching them for cycles would take a tenth of a short run.
    gc.disable()
    from simcore.cli.commands import run

    gc.freeze()
    gc.enable()
    run(given)
