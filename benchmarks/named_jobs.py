"""The command line of a benchmark that has several jobs."""

import argparse
import warnings
from collections.abc import Callable


def run_named_job(description: str | None, *jobs: Callable[..., None]) -> None:
    """Run the job that the command line names, with the arguments that follow."""
    job_of_name = {job.__name__: job for job in jobs}
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("job", choices=job_of_name)
    parser.add_argument("arguments", nargs="+")
    given = parser.parse_args()
    warnings.simplefilter("ignore")
    job_of_name[given.job](*given.arguments)
