"""Set up .venv with what is needed, then run simcore in it.

python run.py             open the app; further arguments go to the `simcore` command
python run.py test        run the tests; further arguments go to pytest
"""

from __future__ import annotations  # So that an older Python gets as far as being told so.

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
IS_WINDOWS = os.name == "nt"
PYTHON = str(VENV / "bin" / "python")
if IS_WINDOWS:
    PYTHON = str(VENV / "Scripts" / "python.exe")


def say(message: str) -> None:
    """Stdout is left to the command, whose output may be piped."""
    print(message, file=sys.stderr)


def stamp_for(extras: list[str]) -> Path:
    """The file that records an installation. Its name changes with the dependencies and with the checkout's place."""
    checksum = hashlib.sha256(f"{ROOT}{extras}".encode())
    for name in ("requirements.txt", "pyproject.toml"):
        checksum.update((ROOT / name).read_bytes())
    return VENV / f"installed-{checksum.hexdigest()[:16]}"


def pip_install(extras: list[str]) -> bool:
    """Install the checkout with these extras, and say whether that worked."""
    target = "."
    if extras:
        target += f"[{','.join(extras)}]"
    # On an older system, pip would otherwise try to compile a library's newest release, not take an earlier wheel.
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", target]
    return subprocess.call(command, cwd=ROOT, stdout=sys.stderr) == 0


def install(extras: list[str]) -> None:
    """Install the checkout, with the sentence model's libraries if they can be had, unless that has been done."""
    stamp = stamp_for(extras)
    if stamp.exists():
        return
    say("Installing into .venv. This takes a minute or two, once.")
    venv.create(VENV, with_pip=True, symlinks=not IS_WINDOWS)
    if not pip_install([*extras, "meaning"]):
        say("Trying again without the sentence model's libraries.")
        if not pip_install(extras):
            sys.exit("Setting up failed; the cause is above. docs/installing.md lists the systems that simcore needs.")
        say("simcore is installed. Everything works but comparing by meaning, which says why when you choose it.")
    stamp.touch()


def install_browser() -> None:
    """Fetch Playwright's Chromium, unless the system has one."""
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    if subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]) != 0:
        say("Chromium could not be installed. The browser tests will use Google Chrome, or be skipped without it.")


def main(arguments: list[str]) -> int:
    """Run the tests or the command, and return its exit status."""
    if arguments[:1] == ["test"]:
        install(["test"])
        install_browser()
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    install([])
    return subprocess.call([PYTHON, "-m", "simcore", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("simcore needs Python 3.11 or later.")
    try:
        sys.exit(main(sys.argv[1:]))
    except subprocess.CalledProcessError:
        sys.exit("Setting up failed; the cause is above. Run this command again once it is mended.")
    except KeyboardInterrupt:
        sys.exit(130)
