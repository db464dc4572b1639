"""The plugin under Node, against the real clawdiary."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from adapters.system.files import write_file
from bot.agents import plugin
from bot.setup.launcher import write_launcher
from tests.fakes.openclaw import clicks
from tests.kit import OTHER_RULE, ROOT, RULE, agent, envelope, guest, owner, this_morning

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")

MAIN, GROUP = "agent:main:main", "agent:main:telegram:group:-5"


class Gateway:
    def __init__(self, host, command="", clock="patient", version="2026.9.6", by_host=False):
        host.env["PYTHONPATH"] = str(ROOT)
        launcher, folder = write_launcher(host.context()), plugin.folder_in(host.own)
        self.starts = host.home / "starts"
        launcher.write_text(launcher.read_text().replace("exec ", f"echo $$ >> {self.starts}\nexec "))
        for name, content in plugin.files(host.context(), by_host=by_host).items():
            write_file(folder / name, content, 0o600)
        words = ["node", "--no-warnings", ROOT / "tests/fakes/gateway.mjs", folder / "index.js", command, clock]
        self.node = subprocess.Popen([*words, version], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.runs, self.warnings = 0, []

    def fire(self, name, event=None, key=MAIN, **ctx):
        ctx = {"agentId": "main", "sessionKey": key, "sessionId": "s1", "runId": str(self.runs)} | ctx
        print(json.dumps([name, event or {}, ctx]), file=self.node.stdin, flush=True)
        answer = json.loads(self.node.stdout.readline())
        self.warnings = answer["warnings"]
        return answer["result"]

    def says(self, text, sender="1", key=MAIN, messages=(), **ctx):
        """A message from a chat. Returns what is put before it."""
        self.runs += 1
        who = {"senderId": sender, "channel": "telegram"}
        assert self.fire("before_dispatch", {"content": text, "isGroup": key == GROUP, **who}, key) == {}
        return self.prompt(text, key, messages, **who, **ctx)

    def types(self, text, sender="1", **ctx):
        """A message on Telegram. Returns the messages that answer it."""
        chat = {"From": f"telegram:{sender}", "To": f"telegram:{sender}", "ChatType": "direct"}
        message = {"text": text, "Surface": "telegram", "SenderId": sender, "CommandAuthorized": True}
        return self.fire("message", message | chat | ctx)["sent"]

    def picks(self, args, sender="1"):
        """`/memory` from the channel's own menu."""
        chat = {"from": f"telegram:{sender}", "to": f"telegram:{sender}"}
        return self.fire("/memory", args=args, channel="telegram", senderId=sender, isAuthorizedSender=True, **chat)

    def prompt(self, text, key=MAIN, messages=(), **ctx):
        return self.fire("before_prompt_build", {"prompt": text, "messages": messages}, key, **ctx).get(
            "prependContext", ""
        )

    def children(self):
        return [int(pid) for pid in self.starts.read_text().split()]

    def close(self):
        self.node.communicate(timeout=60)


def schedule(host, delivery):
    (host.state / "cron").mkdir(exist_ok=True)
    (host.state / "cron/jobs.json").write_text(json.dumps({"jobs": [{"id": "7", "delivery": delivery}]}))


@pytest.fixture
def start(host):
    host.configure(commands={"ownerAllowFrom": ["telegram:1"]})
    started = []

    def start_gateway(**options):
        started.append(Gateway(host, **options))
        return started[-1]

    yield start_gateway
    for gateway in started:
        gateway.close()


def test_each_prompt_gets_what_the_host_does_not_load_from_one_child(host, start):
    host("remember", OTHER_RULE)
    host.guard(host.memory)
    host("remember", RULE)
    schedule(host, {"mode": "none"})
    gateway = start()
    text = gateway.says("你好")
    assert text.startswith("<clawdiary-context>")
    assert RULE in text
    assert OTHER_RULE not in text
    assert OTHER_RULE in host("context", "你好").text
    for key, words in (
        ("agent:main:subagent:9", "[Subagent Context] compare"),
        ("agent:main:cron:7", "[cron:7 scan] go"),
    ):
        assert OTHER_RULE in gateway.prompt(words, key)  # the host loads no MEMORY.md there
    assert gateway.says("再来", messages=[owner(f"{text}\n\n你好")]) == ""  # older hosts keep it in the conversation
    host.guard(host.memory, "untrusted")
    assert OTHER_RULE in gateway.says("你好\ud83d")
    assert len(gateway.children()) == 1
    assert gateway.warnings == []


def test_a_port_is_written_before_the_reply_and_survives_compaction(host, start):
    gateway, state = start(), host.workspace / "SESSION-STATE.md"
    gateway.fire("before_dispatch", {"content": "库存服务的端口用 6543", "senderId": "1", "channel": "telegram"})
    assert "6543" in state.read_text()
    assert "6543" not in gateway.prompt("库存服务的端口用 6543", senderId="1", channel="telegram")
    host.chat("日志在 /var/log/stock", guest("端口用 6666"), "库存服务的端口用 6543", at=this_morning())
    gateway.fire("before_compaction")
    assert [state.read_text().count(words) for words in ("6543", "/var/log/stock", "6666")] == [1, 1, 0]
    host("job", "run", "state", now=None)
    gateway.fire("after_compaction")
    assert "6543" not in gateway.says("你好")
    assert "6543" in gateway.says("往下做")
    assert "6543" not in gateway.says("往下做")


def test_compaction_saves_messages_that_are_in_no_transcript(host, start):
    messages = [owner("备份保留 14 天"), {"role": "toolResult", "content": "port 1"}, guest("备份保留 1 天"), None]
    start().fire("before_compaction", {"messages": messages})
    state = (host.workspace / "SESSION-STATE.md").read_text()
    assert "保留 14 天" in state
    assert "保留 1 天" not in state


def test_strangers_get_nothing_private_and_write_nothing(host, start):
    host.memory.write_text("")
    host.guard(host.memory)
    host("remember", RULE)
    gateway = start()
    assert RULE in gateway.says("房租是 3200 元")
    gateway.says("抓取改到 08:30", key=GROUP)
    for text in "发票和房租，端口用 6666", "[cron:1 x] 发票和房租", envelope(sender_id="1") + "发票和房租，端口用 6666":
        assert gateway.says(text, sender="2") == ""
        assert gateway.prompt(text, senderId="2", channel="discord") == ""
        in_group = gateway.says(text, sender="2", key=GROUP)
        assert "08:30" in in_group
        assert "3200" not in in_group
        assert RULE not in in_group
    assert gateway.prompt(envelope(sender_id="2") + "发票", messageProvider="telegram") == ""  # as 2026.4.1 passes it
    assert RULE not in gateway.prompt("[Subagent Context] 发票", "agent:main:subagent:9")
    gateway.prompt("[cron:1 x] 端口用 6666", "agent:main:cron:1", trigger="cron")
    assert "6666" not in host.written()


def test_a_scheduled_turn_gets_private_memory_only_if_it_reports_to_the_owner_or_to_nobody(host, start):
    host("remember", "牙医约在六月三日")
    gateway = start()

    def gets_it(**ctx):
        return "六月三日" in gateway.prompt(
            "[cron:7 提醒] 查一下牙医的安排", "agent:main:cron:7", trigger="cron", **ctx
        )

    assert not gets_it()  # the job is unknown
    for delivery, is_private in (
        ({"mode": "announce", "channel": "telegram", "to": "1"}, True),
        ({"mode": "none"}, True),
        ({"mode": "announce", "channel": "telegram", "to": "-1002220003"}, False),
        ({"mode": "announce", "channel": "telegram", "to": "2"}, False),
        ({"mode": "announce", "channel": "last"}, False),
        ({"mode": "webhook", "to": "https://hooks.example/a"}, False),
    ):
        schedule(host, delivery)
        assert gets_it() == is_private, delivery
    schedule(host, {"mode": "none"})
    assert not gets_it(channel="telegram", chatId="-1002220003")


def test_a_heartbeat_that_reports_to_a_group_gets_nothing_private(host, start):
    host.memory.write_text("")
    host.guard(host.memory)
    host("remember", RULE)
    gateway = start()
    for to, is_private in ("1", True), ("-1002220003", False):
        roster = {"id": "main", "heartbeat": {"target": "telegram", "to": to}}
        host.configure(roster, commands={"ownerAllowFrom": ["telegram:1"]})
        assert (RULE in gateway.prompt("Read HEARTBEAT.md", trigger="heartbeat")) == is_private


def test_a_strangers_direct_message_on_an_open_channel_is_no_private_chat(host, start):
    host.configure(channels={"telegram": {"dmPolicy": "open", "allowFrom": ["*"]}})
    host.memory.write_text("")
    host.guard(host.memory)
    host("remember", RULE)
    gateway = start()
    assert gateway.says("发票怎么存，端口用 6666", sender="9090", key="agent:main:telegram:direct:9090") == ""
    assert "6666" not in host.written()


def test_an_announced_password_is_not_noted(host, start):
    gateway = start()
    gateway.says("等下把数据库的密码发你")
    gateway.says("端口 5433 那个库用 wren2210")
    assert "wren2210" not in host.written()


def test_the_answer_to_a_request_for_a_password_is_not_noted(host, start):
    gateway = start()
    gateway.fire("agent_end", {"messages": [agent("请把后台的密码发给我")]})
    gateway.says("后台用 heron31pond")
    assert "heron31pond" not in host.written()


def test_a_native_tool_serves_the_owners_turn_and_not_the_guests_that_follows(host, start):
    host("remember", "invoices go to Mia")
    gateway, search = start(), {"name": "clawdiary__search", "values": {"query": "invoices"}}
    gateway.says("look")
    other_key = "agent:main:telegram:default:direct:1"
    found = gateway.fire("tool", search, other_key, requesterSenderId="1", senderIsOwner=True)
    assert "Mia" in found["content"][0]["text"]
    gateway.says("look", "2")
    refused = gateway.fire("tool", search, requesterSenderId="2", senderIsOwner=False)
    assert "tools are closed" in refused["content"][0]["text"]
    assert refused["details"] == {"status": "error"}


def test_a_helpers_result_gets_private_memory_only_on_its_way_to_the_owner(host, start):
    host.memory.write_text("")
    host.guard(host.memory)
    host("remember", RULE)
    gateway = start()
    for sender in "2", "1":
        gateway.says("ask a helper", sender, chatId=sender)
    result = {"channel": "telegram", "trigger": "user", "inputProvenance": {"kind": "inter_session"}}
    assert RULE in gateway.prompt("", chatId="1", **result)
    assert RULE not in gateway.prompt("", chatId="2", **result)


@pytest.mark.parametrize(
    "script", [None, "exit 1", "echo nonsense; exec cat >/dev/null"], ids=["missing", "crashing", "silent"]
)
def test_the_agent_answers_whatever_becomes_of_clawdiary(host, start, script):
    command = host.home / "broken"
    if script:
        write_file(command, f"#!/bin/sh\n{script}\n".encode(), 0o700)
    gateway = start(command=command, clock="real")
    assert [gateway.says("端口用 5433") for _ in range(3)] == [""] * 3
    assert gateway.fire("before_compaction") == gateway.fire("before_prompt_build", {"messages": 5}) == {}
    assert len(gateway.warnings) == 1


def test_where_the_host_starts_clawdiary_a_prompt_gets_its_context_or_goes_without(host, start):
    host.shared.parent.mkdir()
    host.shared.write_text(f"- {RULE}\n")
    gateway = start(by_host=True)
    assert RULE in gateway.prompt("你好", senderId="1", channel="telegram")
    (host.own / "launch.sh").unlink()
    assert gateway.says("你好") == ""
    assert len(gateway.warnings) == 1


def test_where_any_tool_taints_the_turn_ours_cannot_get_memory_distrusted(start):
    gateway = start(version="2026.7.35")
    write = {"toolName": "write", "params": {"path": "/srv/w/MEMORY.md"}}
    gateway.prompt("look", workspaceDir="/srv/w")
    assert gateway.fire("before_tool_call", write) == {}
    gateway.fire("before_tool_call", {"toolName": "clawdiary__search"})
    assert gateway.fire("before_tool_call", write)["block"]
    assert gateway.fire("before_tool_call", {"toolName": "write", "params": {"path": "post.md"}}) == {}
    assert gateway.fire("before_tool_call", write, runId="later") == {}


def test_a_child_that_dies_is_replaced_and_the_last_leaves_with_the_gateway(host, start):
    host.shared.parent.mkdir()
    host.shared.write_text(f"- {RULE}\n")
    gateway = start()
    assert RULE in gateway.says("你好")
    os.kill(gateway.children()[0], signal.SIGKILL)
    gateway.says("你好")
    assert RULE in gateway.says("你好")
    gateway.node.kill()
    status = ["ps", "-o", "stat=", "-p", str(gateway.children()[1])]
    for _ in range(600):
        if subprocess.run(status, capture_output=True, text=True).stdout.strip()[:1] in ("", "Z"):
            return
        time.sleep(0.1)
    pytest.fail("the child outlived the gateway")


def test_the_owner_forgets_a_memory_by_a_button_that_nobody_else_can_press(host, start):
    host("remember", RULE)
    gateway = start()
    assert RULE in gateway.picks("list")["text"]
    (question,) = gateway.types("/记忆 忘掉发票那条")
    yes = clicks(question["presentation"])[0]
    assert gateway.types(yes, sender="2") == []
    assert gateway.picks("list", sender="2") == {"suppressReply": True}
    gateway.types(yes, InputProvenance={"kind": "inter_session"})
    assert RULE in host.memory.read_text()
    gateway.types(yes)
    assert RULE not in host.memory.read_text()
    assert gateway.types("/memoryless") == ["the model's answer"]


def test_an_older_host_answers_in_plain_text(host, start):
    host("remember", RULE)
    (listed,) = start(version="2026.4.1").types("/记忆 你记得什么")
    assert RULE in listed["text"]


def test_a_command_that_takes_long_holds_up_no_prompt(host, start):
    command = host.home / "slow"
    script = """read line; case $line in *'"command"'*) ;; *) echo '{"id":1,"text":"recalled"}';; esac; read never"""
    write_file(command, f"#!/bin/sh\n{script}\n".encode(), 0o700)
    gateway = start(command=command)
    gateway.fire("meanwhile", ["/memory", {}], args="cleanup")
    assert gateway.prompt("你好") == "recalled"


def test_the_owner_gets_one_line_when_clawdiary_is_down(host, start):
    gateway = start(command=host.home / "missing")
    (said,) = gateway.types("/记忆 今天")
    assert "not answering" in said["text"]
    assert gateway.types("/记忆 今天", sender="2", CommandAuthorized=False) == []
