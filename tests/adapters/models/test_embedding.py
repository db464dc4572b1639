import fcntl
import os
import sys

import numpy as np
import pytest

from adapters.models import download, embedding, model_files
from bot.environment import load_environment
from bot.setup.launcher import write_launcher
from tests.fakes.base import eventually
from tests.fakes.hub import FakeHub, small_model

pytestmark = pytest.mark.skipif(not embedding.is_installed(), reason="the semantic extra is not installed")

CACHE = model_files.hub_cache(os.environ)  # the developer's own


@pytest.fixture(autouse=True)
def notes(host):
    host.memory.write_text("- The sedan needs new tyres\n- Soup for dinner\n")
    yield
    while embedding._helpers:
        embedding._helpers.popitem()[1].stop()


@pytest.fixture
def hub(host):
    """The default model is to come from a mirror that `.env` names."""
    fake = FakeHub()
    del host.env["CLAWDIARY_EMBED_MODEL"]
    host.own.mkdir(parents=True, exist_ok=True)
    (host.own / ".env").write_text(f"HF_ENDPOINT={fake.url}\n")
    host.env = dict(load_environment(host.env, host.home).variables)
    assert host.env["HF_ENDPOINT"] == fake.url
    yield fake
    fake.is_stalled = False
    wait_for_download(host)
    fake.stop()


def wait_for_download(host):
    with (host.own / download.RECORD).open() as record:
        fcntl.flock(record, fcntl.LOCK_EX)


def lines_found(host, query):
    return [hit["line"] for hit in host("search", query).data["hits"]]


def test_searches_answer_by_words_until_the_one_download_has_ended(host, hub):
    hub.is_stalled = True
    for _ in range(2):
        reply = host("search", "soup")
        assert len(reply.data["hits"]) == 1
        assert ["in the background" in warning for warning in reply.data["warnings"]] == [True]
        eventually(lambda: hub.asked)
    assert hub.asked == [("HEAD", "tokenizer.json")]
    hub.is_stalled = False
    wait_for_download(host)
    hub.asked.clear()
    assert lines_found(host, "automobile") == [1]
    assert hub.asked == []


def test_a_failed_download_is_one_line_and_rests_for_hours(host, hub):
    hub.status = 403
    host("search", "soup")
    wait_for_download(host)
    hub.asked.clear()
    reply = host("search", "soup")
    wait_for_download(host)
    (warning,) = reply.data["warnings"]
    assert "could not be downloaded (HTTP 403)" in warning
    assert len(reply.data["hits"]) == 1
    assert hub.asked == []
    os.utime(host.own / download.RECORD, (0, 0))
    assert "in the background" in host("search", "soup").text


def test_another_mirror_is_tried_at_once_and_small_weights_are_preferred(host, hub):
    host.env["HF_ENDPOINT"] = f"{hub.url}/wrong"
    host("search", "soup")
    wait_for_download(host)
    host.env["HF_ENDPOINT"] = hub.url
    hub.files["onnx/model_quantized.onnx"] = b"small"
    host("search", "soup")
    wait_for_download(host)
    assert [name for method, name in hub.asked if method == "GET"] == ["tokenizer.json", "onnx/model_quantized.onnx"]


def test_the_launcher_keeps_the_mirror_and_the_cache(host):
    host.env |= {"HF_ENDPOINT": "http://127.0.0.1/mirror", "HF_HOME": "/models"}
    script = write_launcher(host.context()).read_text()
    assert "export HF_ENDPOINT=http://127.0.0.1/mirror\n" in script
    assert "export HF_HOME=/models\n" in script


@pytest.fixture
def folder(host):
    path = host.home / "model"
    path.mkdir()
    for name, content in small_model().items():
        (path / name).write_bytes(content)
    host.env["CLAWDIARY_EMBED_MODEL"] = str(path)
    return path


@pytest.mark.parametrize("file", ["tokenizer.json", "config.json"])
def test_a_folder_that_lacks_a_file_says_which(host, folder, file):
    (folder / file).unlink()
    reply = host("search", "soup")
    assert len(reply.data["hits"]) == 1
    assert f"no {file}" in reply.data["warnings"][0]


def test_a_model_that_is_not_bert_is_refused_by_its_type(host, folder):
    (folder / "config.json").write_text('{"model_type": "qwen3", "hidden_act": "silu"}')
    (warning,) = host("search", "soup").data["warnings"]
    assert "of the type qwen3" in warning


def test_the_model_runs_in_a_helper_that_may_leave(host, folder):
    assert lines_found(host, "automobile") == [1]
    (helper,) = embedding._helpers.values()
    helper._process.stdin.write(b"no request\n")  # it exits, as it does when idle
    assert lines_found(host, "an automobile") == [1]
    assert "tokenizers" not in sys.modules


def test_a_vector_does_not_depend_on_the_texts_beside_it(host, folder):
    model = embedding.local_model(str(folder), host.own, {})
    alone = model.embed(["soup"], asking=False)[0]
    assert np.allclose(model.embed(["soup", "a long line on a sedan"], asking=False)[0], alone, atol=1e-4)


@pytest.mark.parametrize(
    ("name", "query"), [(embedding.DEFAULT_MODEL, "汽车轮胎"), ("Xenova/all-MiniLM-L6-v2", "car wheels")]
)
def test_a_real_model_that_is_at_hand_finds_by_meaning(host, name, query):
    if not model_files.downloaded(name, CACHE):
        pytest.skip(f"{name} has not been downloaded")
    host.env |= {"CLAWDIARY_EMBED_MODEL": name, "HF_HUB_CACHE": str(CACHE)}
    assert lines_found(host, query) == [1]
