import pytest
from aiohttp import web

from adapters.models.llm import OpenAICompatible
from core.wording import Problem
from tests.fakes.base import SECRET
from tests.fakes.model import FakeModel


@pytest.fixture
def model():
    fake = FakeModel()
    yield fake
    fake.stop()


def complete(model):
    return OpenAICompatible(f"{model.url}/v1", SECRET, "m", 20).complete("instructions", "{}", 50)


def test_a_model_that_wants_the_newer_name_for_its_limit_is_asked_again(model):
    refusal = web.json_response({"error": "use max_completion_tokens"}, status=400)
    model.answer = lambda data: refusal if "max_tokens" in model.requests[-1] else "fine"
    assert complete(model).text == "fine"
    assert model.requests[1]["max_completion_tokens"] == 50


def test_the_key_follows_no_redirect(model):
    model.answer = lambda data: web.Response(status=307, headers={"Location": "/v1/chat/completions"})
    with pytest.raises(Problem, match="HTTP 307"):
        complete(model)
    assert len(model.requests) == 1
