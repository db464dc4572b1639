"""What Feishu and its SDK do in a way of their own."""

import subprocess
import sys

from tests.fakes.base import eventually
from tests.kit import RULE, agent, shell, this_morning


def test_only_the_parts_of_the_sdk_that_we_call_are_loaded():
    code = "import sys, adapters.chat.feishu.adapter, lark_oapi.scene.registration; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {name.split(".")[2] for name in loaded if name.startswith("lark_oapi.api.")} == {"im"}
    assert sum(name.startswith("lark_oapi") for name in loaded) < 300  # of more than ten thousand


def test_feishu_recovers_from_a_refused_reconnection_and_a_revoked_token(serving):
    server, feishu = serving("feishu")
    server.start()
    feishu.endpoint_faults, feishu.token = [403], "revoked"
    feishu.hang_up()
    feishu.online(2)
    assert "📔" in feishu.ask("/memory today").text


def test_feishu_drops_replays_and_pictures_and_reads_rich_text_and_both_kinds_of_click(serving):
    server, feishu = serving("feishu")
    server.start()
    feishu.say("/memory help", age=3600)
    feishu.say("", content={"image_key": "img"})
    rich = {"content": [[{"tag": "at"}, {"tag": "text", "text": "/memory today"}]]}
    assert "📔" in feishu.ask("", content=rich).text
    assert "over 4000 characters" in feishu.ask("/memory remember " + "长" * 100_000).text
    feishu.click("more", frame_type="event")
    eventually(lambda: "no more" in feishu.texts()[-1])
    assert len(feishu.delivered) == 3


def test_a_diary_that_is_refused_by_open_id_arrives_once_the_chat_is_known_and_after_a_restart(host, serving):
    server, feishu = serving("feishu")
    host.chat(RULE, at=this_morning())
    feishu.takes_open_ids = False
    host.program("job", "run", "nightly")
    server.start()
    eventually(lambda: "230101" in server.log)
    feishu.say("hello")
    eventually(lambda: len(feishu.delivered) == 2)
    assert RULE in feishu.texts()[0]
    server.stop()
    feishu.receivers.clear()
    host.program("doctor", "--send")
    assert feishu.receivers == ["oc_private"]


def test_a_click_changes_its_card_and_without_the_scope_for_pictures_the_week_still_comes(host, serving):
    server, feishu = serving("feishu")
    host.chat("冻品只能用仓库的冷柜", "瓷器只能用仓库的木箱", at=this_morning())
    host.chat("Renew the certificate", *shell("certbot renew"), agent("✅ Renewed."), session="s2", at=this_morning())
    feishu.scopes.remove("im:resource")
    server.start()
    keep, _, *others = feishu.ask("/memory today").buttons
    feishu.click(keep)
    (redrawn,) = eventually(lambda: feishu.redrawn)
    assert redrawn.buttons == others
    assert "→" in redrawn.text
    assert len(feishu.delivered) == 1

    assert "Renew the certificate" in feishu.ask("/memory week").text
    eventually(lambda: "im:resource" in server.log)
