"""Loading against the plain libraries: a 64 MB CSV of 100 columns, and a zip of 20,000 files.

    python -m benchmarks.loading

Each contender runs in a process of its own, so that its peak memory can be read.
"""

import csv
import json
import random
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROUNDS = 5
WORDS = [f"word{number}" for number in range(3000)] + ["café"] * 5
OPINIONS = ["Agree", "Disagree", "Strongly agree"]

# A contender's imports, which are not timed, and its work.
SIMCORE = ("import chardet, simcore.loading", "simcore.load(path)")
PANDAS = ("import pandas", "pandas.read_csv(path)")
ZIPFILE = (
    "import zipfile",
    "archive = zipfile.ZipFile(path); texts = [archive.read(name).decode() for name in archive.namelist()]",
)
_MEASURE = """
import json, resource, sys, time
{imports}
path = sys.argv[1]
start = time.perf_counter()
{work}
seconds = time.perf_counter() - start
unit = 1 if sys.platform == "darwin" else 1024
print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6]))
"""


def write_table(path: Path, quoting: int) -> None:
    """A survey with an id, a sentence, and 98 ratings, opinions and fractions."""
    chance = random.Random(0)
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, quoting=quoting)  # type: ignore[arg-type]
        writer.writerow(["id", "text", *(f"q{number}" for number in range(98))])
        row = size = 0
        while size < 64_000_000:
            row += 1
            sentence = " ".join(chance.choices(WORDS, k=12)) + ", I think."
            ratings = chance.choices("12345", k=33)
            opinions = chance.choices(OPINIONS, k=33)
            fractions = [f"{chance.random():.3f}" for _ in range(32)]
            size += writer.writerow([row, sentence, *ratings, *opinions, *fractions])


def write_zip(path: Path) -> None:
    """Essays of 300 words, in 20 folders."""
    chance = random.Random(0)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(20_000):
            archive.writestr(f"class {number % 20}/essay {number}.txt", " ".join(chance.choices(WORDS, k=300)))


def measure(contender: tuple[str, str], path: Path) -> list[float]:
    """The seconds and the peak megabytes of one run."""
    imports, work = contender
    code = _MEASURE.format(imports=imports, work=work)
    return json.loads(subprocess.check_output([sys.executable, "-c", code, path]))


def compare(job: str, path: Path, name: str, plain: tuple[str, str]) -> None:
    """Print the medians of simcore and of the plain library, which take turns."""
    runs = [measure(SIMCORE, path) + measure(plain, path) for _ in range(ROUNDS)]
    seconds, megabytes, plain_seconds, plain_megabytes = map(statistics.median, zip(*runs, strict=True))
    print(job)
    print(f"  {name:16}{plain_seconds:6.2f} s {plain_megabytes:6.0f} MB")
    print(f"  {'simcore.load':16}{seconds:6.2f} s {megabytes:6.0f} MB", end="")
    print(f"   {seconds / plain_seconds:.1f}× the time, {megabytes / plain_megabytes:.1f}× the memory")


def main() -> None:
    """Make the files in a temporary folder, and load each."""
    with tempfile.TemporaryDirectory() as folder:
        table = Path(folder, "survey.csv")
        write_table(table, csv.QUOTE_MINIMAL)
        compare("64 MB CSV of 100 columns", table, "pandas.read_csv", PANDAS)
        write_table(table, csv.QUOTE_ALL)
        compare("The same with every cell in quotes", table, "pandas.read_csv", PANDAS)
        archive = Path(folder, "essays.zip")
        write_zip(archive)
        compare("Zip of 20,000 files", archive, "zipfile", ZIPFILE)


if __name__ == "__main__":
    main()
