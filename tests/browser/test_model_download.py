"""The button that downloads the model, against a stand-in for the hub on loopback."""

import shutil

from playwright.sync_api import expect

from simcore.embedding.files import locate
from simcore.embedding.hub import fetch
from simcore.options import DEFAULT_MODEL
from tests.embedding.test_embed_hub import SIGN_IN_PAGE, downloads, hub, repositories  # noqa: F401
from tests.serving import SIMCORE, serving


def test_the_model_is_downloaded_on_request_and_after_a_failure(visit, hub, tmp_path):  # noqa: F811
    fetch(DEFAULT_MODEL)
    real = locate(DEFAULT_MODEL)
    weights = {"onnx/model.onnx": real.graph.read_bytes(), "tokenizer.json": real.tokenizer.read_bytes()}
    hub.repositories = {DEFAULT_MODEL: hub.repositories[DEFAULT_MODEL] | weights}
    (tmp_path / "texts.csv").write_text("text\nThe doctor bought a car.\nA physician got an automobile.\nSnow fell.\n")
    environment = {
        "HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}",
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "no_proxy": "127.0.0.1",
    }
    with serving([*SIMCORE, "app", tmp_path / "texts.csv"], env=environment) as (address, _):
        visitor = visit("/?preset=meaning", address)
        button = visitor.page.get_by_role("button", name="Download the model")
        expect(button).to_have_text("Download the model (91 MB)")
        assert downloads(hub) == []

        hub.intercept = lambda handler: handler.answer(200, SIGN_IN_PAGE)
        button.click()
        expect(visitor.alert).to_contain_text("sign-in page")

        hub.intercept = lambda handler: False
        button.click()
        expect(visitor.title).to_contain_text("Document 1 and Document 2", timeout=90_000)
        expect(button).to_have_count(0)
        assert sum(request.endswith("onnx/model.onnx") for request in downloads(hub)) == 1
    shutil.rmtree(tmp_path / "hub")
