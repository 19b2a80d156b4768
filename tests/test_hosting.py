"""How the server starts, and whom it lets in. Every server here listens on loopback only."""

import re
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.serving import ROOT, SIMCORE, serving
from tests.test_server import get

# Runs a module, with Streamlit's look-ups of this machine's addresses replaced by a mark in the working folder.
STUBBED = """
import pathlib, runpy, sys
from streamlit import net_util
net_util.get_internal_ip = net_util.get_external_ip = pathlib.Path("looked-up").touch
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
COMMAND = [sys.executable, "-c", STUBBED, "simcore", "app"]
STREAMLIT_RUN = [sys.executable, "-c", STUBBED, "streamlit", "run"]


def opens_websocket(address, host, origin):
    """Whether the server at the address accepts a WebSocket with these headers."""
    with socket.create_connection(("127.0.0.1", urlsplit(address).port)) as connection:
        try:
            with connect(f"ws://{host}/_stcore/stream", sock=connection, origin=origin, open_timeout=60):
                return True
        except InvalidStatus as refusal:
            assert refusal.response.status_code == 403
            return False


@pytest.mark.parametrize(
    ("command", "port_flag"),
    [(COMMAND, "--port"), ([*STREAMLIT_RUN, ROOT / "app.py"], "--server.port")],
    ids=["simcore", "streamlit"],
)
def test_a_foreign_page_is_refused_without_a_look_up(command, port_flag, tmp_path):
    settings = {
        "STREAMLIT_SERVER_ALLOWED_HOSTS": "Teachers-Laptop.test localhost",
        "STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS": "https://course.test",
    }
    with serving(command, port_flag, cwd=tmp_path, env=settings) as (address, _):
        for origin in ("https://foreign.test", "http://localhost.foreign.test", "null", "http://["):
            assert not opens_websocket(address, "localhost", origin)
        assert not opens_websocket(address, "rebound.test", "http://rebound.test")
        for origin in ("http://teachers-laptop.test", "https://course.test", None):
            assert opens_websocket(address, "teachers-laptop.test", origin)
        assert get(f"{address}/_simcore/pair", Host="teachers-laptop.test")[0] == 200
    assert not (tmp_path / "looked-up").exists()


def test_a_port_in_use_names_the_flag():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*SIMCORE, "app", "--no-browser", f"--port={port}"]
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert f"Port {port} is in use" in done.stderr and "--port" in done.stderr


def test_the_recipe_for_community_cloud_admits_any_name(tmp_path):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    config = (ROOT / ".streamlit" / "config.toml").read_text("utf-8")
    for deleted in re.findall(r"^ *-(\w+ = .*)", manual, re.MULTILINE):
        assert deleted in config
        config = config.replace(deleted, "")
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(config)
    shutil.copy(ROOT / "app.py", tmp_path)

    on_loopback = {"STREAMLIT_SERVER_ADDRESS": "127.0.0.1"}
    with serving([*STREAMLIT_RUN, "app.py"], "--server.port", cwd=tmp_path, env=on_loopback) as (address, _):
        assert opens_websocket(address, "sonnets.cloud.test", "https://sonnets.cloud.test")
        assert get(f"{address}/_simcore/pair", Host="sonnets.cloud.test")[0] == 200
        assert not opens_websocket(address, "sonnets.cloud.test", "https://foreign.test")
