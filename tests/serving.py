"""Start the app and a browser, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
SIMCORE = [sys.executable, "-m", "simcore"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def listening(command, port, **settings):
    """Run a program, and yield its process once it listens on the port. The settings are Popen's."""
    process = subprocess.Popen([str(part) for part in command], stdout=subprocess.DEVNULL, **settings)
    try:
        deadline = time.monotonic() + 120
        while not is_listening(port):
            assert process.poll() is None and time.monotonic() < deadline, f"{command[0]} did not start."
            time.sleep(0.02)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()


@contextmanager
def serving(command, port_flag="--port", cwd=ROOT, env=None, log=None, port=None):
    """Run a server on this port, or a free one. Yields its address and process."""
    port = port or free_port()
    environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true", "PYTHONPATH": str(ROOT)} | (env or {})
    with listening([*command, f"{port_flag}={port}"], port, cwd=cwd, env=environment, stderr=log) as process:
        yield f"http://127.0.0.1:{port}", process


@contextmanager
def chromium():
    """The Chromium on PATH, or else Playwright's own, or else Google Chrome."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    with sync_playwright() as playwright:
        if path or Path(playwright.chromium.executable_path).exists():
            browser = playwright.chromium.launch(executable_path=path)
        else:
            browser = playwright.chromium.launch(channel="chrome")
        yield browser
        browser.close()
