from datetime import timedelta

from bot.wording import why
from core.judge import grades, weights
from core.judge.cues import CUES
from tests.kit import NIGHT, RULE, user

DOUBT = "合同只能用公司的模板"


def test_why_gives_the_source_the_scores_and_their_evidence(host):
    path = host.chat(user(RULE, senderIsOwner=True, senderId="1001"), DOUBT)
    kept, doubtful = host.items()
    assert "a plain statement on its own" in host("why", doubtful["id"]).text
    host("run")
    path.unlink()
    reply = host("why", f"#{kept['id']}", now=NIGHT + timedelta(days=200))
    for part in (RULE, "the owner (1001) to main on 2026-05-12 12:00", "workspace/MEMORY.md, line 5", "“from now on”"):
        assert part in reply.text
    assert all(f"{name.title()} {score:.2f}" in reply.text for name, score in kept["scores"].items())
    assert reply.data["quote"] == RULE
    assert reply.data["scores"] == kept["scores"]


def test_why_is_honest_about_lines_that_it_did_not_write(host):
    host.memory.write_text("- Tea at four\n- Tea shop password: teapot\n")
    assert "did not write this" in host("why", "at four").text
    assert "teapot" not in host("why", "tea", status=2).text + host("why", "shop").text
    assert "its id after #" in host("why", "coffee", status=2).text


def test_every_cue_and_doubt_can_be_explained():
    signs = {*CUES, *weights.STATEMENT, *grades.SET_BY_HAND, grades.LEANS, grades.BESIDE} - {"statement"}
    assert why.NAMES.keys() == signs


def test_why_in_a_chat_spells_out_no_long_ids(host):
    host.chat(user(RULE, senderIsOwner=True, senderId="1001"), session="0a1b2c3d-aaaa-bbbb-cccc-ddddeeeeffff")
    text = host.talk(f"/memory why {RULE}").text
    assert "Said by the owner to main on 2026-05-12 12:00, in session 0a1b2c3d\n" in text


def test_why_in_a_chat_gives_reasons_without_scores_or_file_lines(host):
    host.chat(RULE)
    host("run")
    text = host.talk(f"/memory why {RULE}").text
    assert "For keeping it: " in text
    assert "0." not in text
    assert ".md" not in text
