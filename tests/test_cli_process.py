"""The command where its surroundings fail: places that cannot be written, closed outputs, signals and no memory."""

import errno
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from simcore.cli import commands, main
from simcore.render import export

SIMCORE = [sys.executable, "-m", "simcore"]
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell and signals")


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    return capsys.readouterr().err


def test_a_read_only_file_is_refused_before_the_source_is_read(tmp_path, capsys, sonnets):
    target = tmp_path / "kept.csv"
    target.write_text("old")
    target.chmod(0o444)
    assert "kept.csv: it is read-only" in refusal(capsys, "pairs", "no-such-source", "-o", target)
    with pytest.raises(Exception, match="read-only"):
        sonnets.save(target.rename(tmp_path / "kept.simcore"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_an_unwritable_folder_is_refused_before_the_source_is_read(tmp_path, capsys, monkeypatch):
    def refuse(path):  # A folder's mode would not stop an administrator, who may be running the tests.
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "touch", refuse)
    assert "out.csv: Permission denied" in refusal(capsys, "pairs", "no-such-source", "-o", tmp_path / "out.csv")


def test_a_name_that_is_too_long_is_refused_before_the_source_is_read(tmp_path, capsys):
    assert "Cannot write" in refusal(capsys, "pairs", "no-such-source", "-o", tmp_path / f"{'x' * 300}.csv")


@on_posix
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_while_writing_leaves_only_the_old_file(name, tmp_path, monkeypatch, request):
    number = getattr(signal, name)
    earlier_handler = signal.signal(number, signal.SIG_DFL)
    request.addfinalizer(lambda: signal.signal(number, earlier_handler))

    def interrupted(table):
        yield b"half"
        assert len(list(tmp_path.iterdir())) == 2
        assert signal.getsignal(number) != signal.SIG_DFL  # Or the signal would end the tests.
        signal.raise_signal(number)

    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(export, "csv_file", interrupted)
    with pytest.raises(SystemExit, match=str(128 + number)):
        main(["pairs", "sonnets", "-o", str(tmp_path / "out.csv")])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    assert signal.getsignal(number) == signal.SIG_DFL


@on_posix
@pytest.mark.parametrize(
    ("redirection", "status", "out", "err"),
    [
        (">&-", 2, "", "simcore: Standard output is closed, so the answer has nowhere to go. Add -o FILE.\n"),
        ("2>&-", 0, "a    b     score\n153  154  0.2109\n", ""),
        ("2</dev/null", 0, "a    b     score\n153  154  0.2109\n", ""),
        ("-o /dev/null >&- 2>&-", 0, "", ""),
    ],
)
def test_a_closed_output_gives_no_traceback(redirection, status, out, err):
    line = ["sh", "-c", f'"$@" {redirection}', "sh", *SIMCORE, "pairs", "sonnets", "--limit", "1"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (status, out, err)


@pytest.mark.parametrize(
    "error",
    [
        MemoryError(),
        OSError(errno.ENOMEM, "No room"),
        RuntimeError("can't start new thread"),
        ImportError("libllvmlite.so: failed to map segment from shared object"),
    ],
)
def test_a_lack_of_memory_is_a_message(error, capsys, monkeypatch):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(commands, "long_answer", fail)
    assert "not enough memory" in refusal(capsys, "pairs", "sonnets")


def test_a_lack_of_memory_is_not_taken_for_a_damaged_file(tmp_path, capsys, monkeypatch):
    with zipfile.ZipFile(tmp_path / "texts.zip", "w") as archive:
        archive.writestr("a.txt", "red wine")

    def fail(*arguments):
        raise MemoryError

    monkeypatch.setattr(zipfile, "ZipFile", fail)
    assert "not enough memory" in refusal(capsys, "pairs", tmp_path / "texts.zip")


def test_a_user_s_words_are_not_taken_for_a_lack_of_memory(capsys):
    assert "no sonnet 'bad_alloc'" in refusal(capsys, "terms", "sonnets", "bad_alloc")
