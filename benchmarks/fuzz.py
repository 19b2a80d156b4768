"""Damages and grows a sample of each kind of input. It prints what crashes, is slow or takes much memory.

    python -m benchmarks.fuzz [--seed 0] [--cases 100] [--keep FOLDER] [a.docx dates ...]

A case depends only on its sample, the seed and its number. The caps need Linux.
"""

import argparse
import random
import re
import signal
import tempfile
import traceback
import warnings
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np

import simcore
from benchmarks.fuzz_samples import SAMPLES
from simcore.binning.columns import Binning, binnings
from simcore.embedding.vectors import read_vectors
from simcore.loading import Upload
from simcore.ui.launch import Launch
from simcore.ui.view import View
from tests.loading.sample_files import zipped

MOST_BYTES = 2**30
TOKEN = re.compile(rb"\\?[A-Za-z]+|\d+|[\xc0-\xff][\x80-\xbf]*|.", re.DOTALL)
TOKEN_OR_TAG = re.compile(rb"<[^<>]*>|" + TOKEN.pattern, re.DOTALL)
ODD_NUMBERS = [
    "0",
    "-1",
    "99999",
    "2147483648",
    "9" * 20,
    "9" * 5000,
    "1e308",
    "-1e308",
    "1e-320",
    "nan",
    "²",
    "１",
    "٣",
]
ODD_TEXTS = [
    "",
    " ",
    "\0",
    "\n",
    "\r",
    "\u2028",
    "\ufeff",
    "\u0301",
    "İ",
    "ß",
    "😀",
    "\\ud800",
    "..",
    *"\"'\\{[(<&%$/:",
]


class TooSlow(BaseException):
    """No parser may take this for an error of its own."""


def mutated(data: bytes, size: int, chance: random.Random) -> bytes:
    """The data with a few of its tokens cut, copied, replaced, or repeated up to about `size` bytes."""
    tokens = chance.choice([TOKEN, TOKEN_OR_TAG]).findall(data) or [b""]
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(len(tokens))
        end = start + chance.choice([1, 1, 1, 2, 3, 5, 10, 30])
        span = b"".join(tokens[start:end])
        times = size // (len(span) + 1)
        numbers = [place for place, token in enumerate(tokens) if token.isdigit()]
        match chance.choice(["cut", "copy", "text", "number", "grow", "nest"]):
            case "cut":
                tokens[start:end] = [b""]
            case "copy":
                tokens.insert(chance.randrange(len(tokens)), span)
            case "text":
                tokens[start] = chance.choice(ODD_TEXTS).encode()
            case "number":
                tokens[chance.choice(numbers or [start])] = chance.choice(ODD_NUMBERS).encode()
            case "grow":
                tokens[start:end] = [span * times]
            case "nest":
                depth = min(times, chance.choice([20, 200, 1500]))
                for place in {start, min(end, len(tokens) - 1)}:
                    if len(tokens[place]) < 100:  # Not one that has grown already.
                        tokens[place] *= depth
    return b"".join(tokens)


def case(sample: str | bytes | dict, size: int, chance: random.Random | None) -> bytes:
    """The sample, mutated unless `chance` is None. A zip stays sound, and one of its parts is mutated."""
    if isinstance(sample, dict):
        parts = dict(sample)
        if chance:
            name = chance.choice(sorted(parts))
            parts[name] = case(parts[name], size, chance)
        return zipped(parts)
    if isinstance(sample, str):
        sample = sample.encode()
    if chance:
        return mutated(sample, size, chance)
    return sample


def load_two(**options: object) -> None:
    simcore.load([Upload("Ann_Otters_1815.txt", b"Otters swim"), Upload("Bo_Herons_1816.txt", b"Herons")], **options)


def bin_cells(text: str) -> None:
    cells = np.array(text.split("\n"), dtype=object)
    for binning in [Binning("a", "week", "mdy"), Binning("a", "hour", "dmy"), Binning("a", "0.1")]:
        with suppress(simcore.SimcoreError):
            binning.bins(cells)
    for some in (cells, cells[:2], cells[-2:]):
        for binning in binnings("a", some):
            binning.bins(some)


def open_link(text: str) -> None:
    view = View.of(dict(parse_qsl(text)), Launch())
    view.check()
    _ = view.zoom, view.stops, view.pair


def load_vectors(data: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.vec")
        path.write_bytes(data)
        read_vectors(path, {"cat", "dog"}, str.lower)


PARSERS = {
    "metadata": lambda text: load_two(metadata=Upload("about.csv", text.encode())),
    "pattern": lambda text: load_two(name_pattern=text),
    "split": lambda text: load_two(split=text),
    "names": lambda text: simcore.load([Upload(name, b"a") for name in text.split("\n")], name_pattern="a_title"),
    "dates": bin_cells,
    "numbers": bin_cells,
    "words": lambda text: open_link("preset=style&" + text),
    "link": open_link,
}


def parse(name: str, data: bytes) -> None:
    if name in PARSERS:
        PARSERS[name](data.decode(errors="replace"))
    elif name.endswith("vectors"):
        load_vectors(data)
    else:
        simcore.load(Upload(name, data))


def fault_in(name: str, data: bytes, seconds: float) -> str | None:
    """What went wrong and where. None for a result or a SimcoreError."""
    try:
        signal.setitimer(signal.ITIMER_PROF, seconds)
        parse(name, data)
    except simcore.SimcoreError:
        return None
    except (Exception, TooSlow) as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if "benchmarks" not in frame.filename]
        own = [frame for frame in frames if "site-packages" not in frame.filename and "simcore" in frame.filename]
        places = [f"{Path(frame.filename).name}:{frame.lineno}" for frame in own[-2:]]
        return f"{type(error).__name__} at {', '.join(places)}: {str(error)[:80]}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return None


def set_caps() -> None:
    import resource  # Windows has none, and the tests import this file.

    def stop(*_: object) -> None:
        raise TooSlow

    signal.signal(signal.SIGPROF, stop)
    mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (mapped + MOST_BYTES, resource.RLIM_INFINITY))
    warnings.simplefilter("error", RuntimeWarning)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SAMPLES))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cases", type=int, default=100, help="for each sample")
    parser.add_argument("--size", type=int, default=30_000, help="bytes to which a repeated part grows")
    parser.add_argument("--seconds", type=float, default=2, help="of processor time for a case")
    parser.add_argument("--keep", type=Path, help="a folder for the inputs that fail")
    given = parser.parse_args()

    for name in given.names:  # Imports and threads come before the caps.
        with suppress(simcore.SimcoreError):
            parse(name, case(SAMPLES[name], 0, None))
    set_caps()
    faults = 0
    for name in given.names:
        for number in range(given.cases):
            data = case(SAMPLES[name], given.size, random.Random(f"{given.seed} {name} {number}"))
            fault = fault_in(name, data, given.seconds)
            if fault:
                faults += 1
                print(f"{name}, case {number}, {len(data):,} bytes: {fault}", flush=True)
            if fault and given.keep:
                (given.keep / f"{given.seed}-{number}-{name}").write_bytes(data)
    print(f"{faults} faults in {given.cases * len(given.names):,} cases")
    return min(faults, 1)


if __name__ == "__main__":
    raise SystemExit(main())
