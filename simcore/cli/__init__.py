"""The `simcore` command."""

import gc
import os
import sys
from collections.abc import Sequence

from simcore.cli.parser import parse
from simcore.errors import SimcoreError


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or arguments[0].partition("=")[0] in ("--port", "--no-browser"):
        arguments.insert(0, "app")
    given = parse(arguments)
    try:
        # Imports make many objects and no garbage. Searching them for cycles would take a tenth of a short run.
        gc.disable()
        from simcore.cli.commands import run

        gc.freeze()
        gc.enable()
        run(given)
    except SimcoreError as error:
        from simcore.cli.terminal import say

        say(f"simcore: {error}")
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python fails again, flushing at exit.
        if not isinstance(error, BrokenPipeError):  # That is only a reader, such as `head`, that has had enough.
            print(f"simcore: {error}", file=sys.stderr)
            return 2
    return 0
