"""Downloads from a hub on loopback. The client reads its settings on import, hence the subprocesses."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from simcore.embedding.files import locate
from simcore.embedding.hub import fetch, is_ready

NAME = "Xenova/all-MiniLM-L6-v2"
COMMIT = "a" * 40
PRELUDE = """
from simcore.embedding.hub import *
from simcore.embedding.model import load_model
from simcore.runtime.progress import listening
"""


@pytest.fixture(scope="module")
def repositories():
    fetch(NAME)
    files = locate(NAME)
    weights = {"onnx/model.onnx": files.graph.read_bytes(), "tokenizer.json": files.tokenizer.read_bytes()}
    original = {
        "1_Pooling/config.json": b'{"pooling_mode_cls_token": true}',
        "sentence_bert_config.json": b'{"max_seq_length": 77}',
    }
    card = b"---\nbase_model: test/original\n---\n"
    return {
        "test/original": original | {"model.safetensors": b"unwanted"},
        "test/onnx": weights | {"README.md": card, "onnx/model_quantized.onnx": b"unwanted"},
        "test/dense": weights | original | {"modules.json": b'[{"type": "models.Dense"}]'},
    }


@pytest.fixture
def hub(repositories):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            name, _, file = self.path.partition("?")[0].removeprefix("/api/models")[1:].partition("/resolve/")
            files = repositories.get(name, {})
            siblings = [{"rfilename": file, "size": len(data)} for file, data in files.items()]
            listing = json.dumps({"id": name, "sha": COMMIT, "siblings": siblings}).encode()
            body = files[file.partition("/")[2]] if file else listing
            self.send_response(200 if files else 404)
            self.send_header("X-Repo-Commit" if files else "X-Error-Code", COMMIT if files else "RepoNotFound")
            self.send_header("ETag", hashlib.sha256(body).hexdigest())
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

        do_HEAD = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = requests
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(hub, tmp_path):
    def run(code, **variables):
        environment = {key: value for key, value in os.environ.items() if not key.startswith(("HF_", "ORT_"))}
        environment |= {
            "HF_HOME": str(tmp_path),
            "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
            "no_proxy": "127.0.0.1",
            "PYTHONIOENCODING": "utf-8",
        }
        return subprocess.run(
            [sys.executable, "-c", PRELUDE + code],
            env=environment | variables,
            cwd=Path(__file__).parents[2],
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )

    yield run
    shutil.rmtree(tmp_path)


def test_a_model_is_downloaded_once_with_its_originals_settings(hub, run, repositories):
    size = sum(len(repositories["test/onnx"][file]) for file in ("onnx/model.onnx", "tokenizer.json"))
    assert run("print(is_ready('test/onnx'))").stdout == "False\n"
    assert hub.requests == []
    assert run("print(download_size('test/onnx'))").stdout == f"{size}\n"
    assert not any("/resolve/" in path for path in hub.requests)

    assert "Downloading test/onnx (91 MB): 100%" in run("load_model('test/onnx')").stderr
    assert not any("quantized" in path or "safetensors" in path for path in hub.requests)

    hub.requests.clear()
    again = run(
        "import os\n"
        "settings = load_model('test/onnx').settings\n"
        "print(is_ready('test/onnx'), settings.pooling, settings.max_tokens)\n"
        "print(os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert (again.stdout, again.stderr) == ("True cls 77\n1\n", "")
    assert hub.requests == []


def test_a_listener_can_cancel_a_download_and_follow_the_next(run):
    result = run("""
def cancel(task, fraction):
    if task.startswith("Downloading"):
        raise LookupError
try:
    with listening(cancel):
        fetch("test/onnx")
except LookupError:
    print(is_ready("test/onnx"))
heard = []
with listening(lambda *event: heard.append(event)):
    fetch("test/onnx")
print(is_ready("test/onnx"), heard[-1][1])
""")
    assert result.stdout == "False\nTrue 1.0\n"
    assert "Downloading" not in result.stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("test/original", "has no ONNX file"),
        ("test/dense", "has a Dense module"),
        ("test/misspelt", "Check the spelling"),
        ("./no/such/folder", "There is no folder"),
    ],
)
def test_an_unusable_model_is_refused_before_its_weights_are_downloaded(hub, run, name, message):
    last = run(f"fetch({name!r})").stderr.splitlines()[-1]
    assert "SimcoreError" in last and message in last
    assert not any(path.endswith(".onnx") for path in hub.requests)


def test_offline_mode_is_explained(run):
    result = run("print(download_size('test/onnx')); fetch('test/onnx')", HF_HUB_OFFLINE="1")
    assert result.stdout == "None\n"
    assert "HF_HUB_OFFLINE is set" in result.stderr.splitlines()[-1]


def test_a_dead_connection_is_explained(hub, run):
    hub.verify_request = lambda *arguments: False
    assert "hf download test/onnx --local-dir" in run("fetch('test/onnx')").stderr.splitlines()[-1]


@pytest.mark.parametrize("library", ["huggingface_hub", "onnxruntime", "tokenizers"])
def test_a_missing_extra_is_explained(hub, run, library):
    code = f"import sys; sys.modules[{library!r}] = None; print(is_ready('test/onnx')); load_model('test/onnx')"
    result = run(code)
    assert result.stdout == "False\n"
    assert result.stderr.splitlines()[-1].endswith('pip install ".[meaning]"')
    assert hub.requests == []


def test_a_folder_is_ready(tmp_path):
    assert is_ready(str(tmp_path))
    assert not is_ready(str(tmp_path / "missing"))
    assert not is_ready("")
