"""The native tools: who may use them, and whether the host's tool policy shows them."""

import json

import pytest

from bot.agents import native, plugin
from core.openclaw.tool_policy import read_tool_policy
from tests.fakes.openclaw import openclaw

OWNERS = {"commands": {"ownerAllowFrom": ["telegram:1"]}}
PLUGIN_ON = {"plugins": {"entries": {"clawdiary": {"enabled": True}}}}
TYPED = {"senderId": "1", "channel": "telegram", "trigger": "user"}
CRON = {"sessionKey": "agent:main:cron:7", "trigger": "cron", "text": "[cron:7 scan] go"}
HELPER = {"sessionKey": "agent:main:subagent:9", "text": "[Subagent Context] go"}
RESULT = {"channel": "telegram", "trigger": "user", "provenance": "inter_session", "text": ""}


def call(host, tool, values, turn, **sender):
    seen = turn and {"id": 0, "hook": "prompt", "agentId": "main", "sessionKey": "agent:main:main", "text": "go"} | turn
    line = {"tool": tool, "values": values, "agentId": "main", "turn": seen} | sender
    return native.answer_call(host.context(), json.dumps(line).encode())


@pytest.mark.parametrize(
    ("turn", "sender", "is_open"),
    [
        (TYPED, {"senderId": "1", "senderIsOwner": True}, True),
        (TYPED | {"senderId": "2"}, {"senderId": "2", "senderIsOwner": False}, False),
        (TYPED | {"senderId": "2"}, {"senderId": "2", "senderIsOwner": True}, False),
        (TYPED, {"senderId": "2", "senderIsOwner": False}, False),
        (TYPED | {"isGroup": True}, {"senderId": "1", "senderIsOwner": True}, False),
        ({"channel": "webchat", "trigger": "user"}, {"senderIsOwner": True}, True),
        ({"channel": "webchat", "trigger": "user"}, {"senderIsOwner": False}, False),
        ({"trigger": "user", "text": "[cron:7 scan] go"}, {"senderIsOwner": False}, False),
        (None, {"senderId": "1", "senderIsOwner": True}, False),
        (CRON, {}, True),
        (CRON | {"channel": "telegram", "chatId": "-1002220003"}, {}, False),
        ({"trigger": "heartbeat", "text": "Read HEARTBEAT.md"}, {"senderIsOwner": False}, True),
        (HELPER, {"senderIsOwner": False}, True),
        (RESULT, {"senderIsOwner": False}, True),
        (RESULT | {"forPublicChat": True}, {"senderIsOwner": False}, False),
        (HELPER | {"nearPublic": True}, {}, False),
    ],
)
def test_only_a_turn_that_is_the_owners_alone_reads_or_writes(host, turn, sender, is_open):
    host.configure(**OWNERS)
    host.memory.write_text("- invoices go to Mia\n")
    (host.state / "cron").mkdir()
    (host.state / "cron/jobs.json").write_text(json.dumps({"jobs": [{"id": "7", "delivery": {"mode": "none"}}]}))
    assert ("Mia" in call(host, "search", {"query": "invoices"}, turn, **sender)["text"]) == is_open
    assert call(host, "remember", {"text": "the van is green"}, turn, **sender)["refused"] != is_open
    assert ("the van is green" in host.written()) == is_open
    if not is_open:
        assert "Mia" not in call(host, "context", {"message": "invoices"}, turn, **sender)["text"]


def test_an_agent_cannot_confirm_or_name_another_caller(host):
    host.configure(**OWNERS)
    assert call(host, "confirm", {"id": "1"}, TYPED)["refused"]
    assert call(host, "search", {"query": "x", "_caller": {"agent": "other"}}, TYPED)["refused"]


def test_the_manifest_declares_every_tool_that_can_be_offered(host):
    host.env["CLAWDIARY_MCP_CONVERSATIONS"] = "true"
    files = {str(name): content for name, content in plugin.files(host.context()).items()}
    manifest = json.loads(files["openclaw.plugin.json"])
    assert manifest["contracts"]["tools"] == [tool["name"] for tool in native.described(host.context())]
    assert "coding" in manifest["toolMetadata"]["clawdiary__search"]["profiles"]


@pytest.mark.parametrize(
    ("whole", "own", "changes"),
    [
        ({}, {}, {}),
        ({"profile": "coding"}, {}, {"tools.alsoAllow": ["clawdiary"]}),
        ({"profile": "coding", "alsoAllow": ["tts"]}, {}, {"tools.alsoAllow": ["tts", "clawdiary"]}),
        ({"profile": "coding", "alsoAllow": ["clawdiary__*"]}, {}, {}),
        ({"profile": "coding"}, {"alsoAllow": ["tts"]}, {"agents.list[0].tools.alsoAllow": ["tts", "clawdiary"]}),
        ({}, {"profile": "messaging"}, {"agents.list[0].tools.alsoAllow": ["clawdiary"]}),
        ({"profile": "coding", "allow": ["read"]}, {}, {}),
        ({"profile": "minimal"}, {}, {}),
    ],
)
def test_a_profile_is_widened_by_our_name_alone(whole, own, changes):
    policy = read_tool_policy({"tools": whole, "agents": {"list": [{"id": "main", "tools": own}]}})
    assert policy.to_show("clawdiary", native.MAIN_TOOL) == changes


def test_no_list_is_widened_that_a_minimal_agent_shares():
    agents = {"entries": {"main": {}, "kiosk": {"tools": {"profile": "minimal"}}}}
    assert read_tool_policy({"tools": {"profile": "coding"}, "agents": agents}).to_show("clawdiary", "x") == {}


def test_an_agents_list_that_held_off_the_hosts_still_does_after_removal():
    agents = {"entries": {"main": {"tools": {"alsoAllow": ["clawdiary"]}}}}
    policy = read_tool_policy({"tools": {"alsoAllow": ["tts"]}, "agents": agents})
    assert policy.to_take_back("clawdiary") == {"agents.entries.main.tools.alsoAllow": []}


def test_connect_replaces_the_mcp_entry_and_takes_back_what_it_added(host):
    gateway = openclaw(host)
    host.configure(tools={"profile": "coding"}, mcp={"servers": {"clawdiary": {}}}, **PLUGIN_ON)
    report = host("doctor").text
    assert "still lists clawdiary's MCP tools" in report
    assert "hides the memory tools from main. Run clawdiary connect" in report
    host("connect", "--no-jobs")
    assert ["mcp", "unset", "clawdiary"] in gateway()["changes"]
    assert ["config", "set", "tools.alsoAllow", '["clawdiary"]'] in gateway()["changes"]
    host.configure(tools={"profile": "coding", "alsoAllow": ["clawdiary"]}, **PLUGIN_ON)
    host("connect", "--remove", "--no-jobs")
    assert ["config", "unset", "tools.alsoAllow"] in gateway()["changes"]


@pytest.mark.parametrize(
    ("tools", "setting"),
    [
        ({"profile": "coding"}, None),
        ({"profile": "minimal"}, "tools.alsoAllow"),
        ({"allow": ["bundle-mcp"]}, "tools.allow"),
        ({"deny": ["group:plugins"]}, "tools.deny"),
        ({"sandbox": {"tools": {"alsoAllow": ["bundle-mcp"]}}}, "tools.sandbox.tools"),
    ],
)
def test_doctor_names_the_setting_that_hides_the_tools(host, tools, setting):
    host.configure(tools=tools, meta={"lastTouchedVersion": "2026.9.6"}, **PLUGIN_ON)
    report = host("doctor").text
    assert f"{setting} in openclaw.json" in report if setting else "memory tools" not in report
