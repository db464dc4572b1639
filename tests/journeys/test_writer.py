"""OpenClaw's model as the writer: the plugin under Node, and a run that reaches it through the socket."""

import json
import shutil
import stat

import pytest

from adapters.models.host import socket_in
from bot.context import Context
from bot.environment import load_environment
from tests.journeys.test_plugin import Gateway
from tests.kit import agent, shell

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

WORDED = {"id": "t1", "title": "Stock service restart", "outcome": "Stock service is running again"}


@pytest.fixture
def gateway(host):
    host.configure(plugins={"entries": {"clawdiary": {"enabled": True}}})
    said = "Please restart the stock service for me. The key is sk-abcdef1234567890abcdef"
    host.chat(said, *shell("systemctl restart stock"), agent("I restarted the stock service, and it is running again."))
    gateway = Gateway(host)
    gateway.fire("model", {"text": "OK", "usage": {"totalTokens": 30}})
    yield gateway
    gateway.close()


def test_the_hosts_model_words_the_diary_only_while_it_is_on_and_within_the_limit(host, gateway, monkeypatch):
    monkeypatch.chdir(host.home)
    host.context = lambda now: Context(load_environment(host.env, host.home), now=now)  # `writer` saves to .env
    assert stat.S_IMODE(socket_in(host.own).parent.stat().st_mode) == 0o700
    host("run")
    assert gateway.fire("model", {"text": "OK", "usage": {"totalTokens": 30}})["asked"] == []
    assert "answered a short test" in host("writer", "on").text
    gateway.fire("model", {"text": json.dumps(WORDED), "usage": {"totalTokens": 19_900}})
    host("run")
    assert WORDED["title"] in host("today").text
    _, request = gateway.fire("model", {"text": "OK"})["asked"]
    assert "stock service" in request["messages"][0]["content"]
    assert "sk-abcdef" not in json.dumps(request)
    host.env["CLAWDIARY_LLM_DAILY_TOKENS"] = "19930"
    assert "used up" in host("writer", "on", status=1).text
    host("writer", "off")
    assert WORDED["title"] not in host("today").text


def test_a_failure_leaves_the_local_text_and_shows_in_doctor_until_the_model_answers(host, gateway):
    local = host("today").data["agents"]
    host.env |= {"CLAWDIARY_LLM_OPENCLAW": "true", "CLAWDIARY_LLM_DAILY_TOKENS": "100000"}
    for completion, cause in (
        ({"text": "I cannot help with that."}, "unusable"),
        ({"text": "", "stopReason": "error"}, "PROVIDER_ERROR"),
        ({"code": "LLM_COMPLETION_NOT_AUTHORIZED"}, "NOT_AUTHORIZED"),
        ({"code": "AGENT_SELECTION_REQUIRED"}, "systemAgent"),
        ({"never": True}, "> 0.05 s"),
    ):
        host.env["CLAWDIARY_LLM_TIMEOUT"] = "0.05" if "never" in completion else ""
        gateway.fire("model", completion)
        assert "sk-abcdef" not in host("run").text
        assert cause in host("doctor").text
    assert host("today").data["agents"] == local
    host.env["CLAWDIARY_LLM_TIMEOUT"] = ""
    gateway.fire("model", {"text": json.dumps(WORDED)})
    host("run")
    assert "last asked" not in host("doctor").text
    gateway.node.kill()
    gateway.node.wait()
    assert "cannot be reached" in host("doctor").text
