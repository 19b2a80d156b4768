"""A file to a Delta matrix, as a whole process: beside the standard preset, and beside faststylometry."""

import argparse
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.common import print_race, race

_SETTINGS = {
    "Cosine Delta": ["--preset", "style"],
    "Burrows's Delta": ["--preset", "style", "--measure", "burrows-delta"],
    "The standard preset": [],
    "Cosine Delta, chars:4": ["--preset", "style", "--features", "chars:4"],
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a JSON Lines file with an id and a text on each line")
    parser.add_argument("--peer", default=sys.executable, metavar="PYTHON", help="a Python that has faststylometry")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder) / "matrix.csv"
        matrix = [sys.executable, "-m", "simcore", "matrix", given.corpus, "-o", output]
        commands = {name: [*matrix, *flags] for name, flags in _SETTINGS.items()}
        peer_script = Path(__file__).with_name("faststylometry_script.py")
        commands["faststylometry"] = [given.peer, peer_script, given.corpus, output]
        runs = {name: partial(subprocess.run, each, check=True, capture_output=True) for name, each in commands.items()}
        seconds, _ = race(runs, given.rounds)
    print_race("A file to a matrix", seconds)
