import pytest
from aiohttp import web

from tests.fakes.base import SECRET
from tests.fakes.model import FakeModel

NOTES = "- The sedan needs new tyres\n- Soup for dinner\n- The safe's password is otter55bank\n"


@pytest.fixture
def model(host):
    host.memory.write_text(NOTES)
    fake = FakeModel()
    fake.meaning = lambda text: [float("sedan" in text or "automobile" in text), float("oup" in text), 0.1]
    host.env |= {
        "CLAWDIARY_EMBED_BASE_URL": f"{fake.url}/v1",
        "CLAWDIARY_EMBED_MODEL": "m",
        "CLAWDIARY_EMBED_API_KEY": SECRET,
    }
    yield fake
    fake.stop()


def test_meaning_finds_what_words_miss_and_each_text_is_embedded_once(host, model):
    for _ in range(2):
        reply = host("search", "automobile")
        assert reply.data["matched"] == "hybrid"
        assert [hit["line"] for hit in reply.data["hits"]] == [1]
        host.memory.write_text(f"{NOTES}- Call the bank\n")
    assert sorted(model.embedded) == [
        "Call the bank",
        "Soup for dinner",
        "The sedan needs new tyres",
        *["automobile"] * 2,
    ]


@pytest.mark.parametrize("key", ["sk-abcdef1234567890", "AKIA" + "QWERTYUIOPASDFGH", "AIza" + "Sy" + "x" * 33])
def test_a_query_that_holds_a_secret_goes_to_no_model(host, model, key):
    assert host("search", f"soup {key}").data["matched"] == "words"
    assert model.embedded == []


@pytest.mark.parametrize(
    "answer", [web.Response(status=500), web.json_response({"data": []}), web.Response(text="<html>")]
)
def test_a_failing_endpoint_leaves_search_by_words(host, model, answer):
    model.meaning = lambda text: answer
    reply = host("search", "soup")
    assert "matched by words:" in reply.text
    assert len(reply.data["hits"]) == 1
    assert len(reply.data["warnings"]) == 1


def test_another_model_under_the_same_name_replaces_the_vectors(host, model):
    host("search", "soup")
    model.meaning = lambda text: [1.0, float("oup" in text)]
    assert "has changed" in host("search", "soup").text
    assert host("search", "soup").data["matched"] == "hybrid"
