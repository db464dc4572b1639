import pytest
from msgspec import structs

from adapters.chat.splitter import ONE_MESSAGE, length
from bot.context import Place
from core.memory.long_term import record_of
from core.store.items import Kind, dictated
from core.store.ledger import Standing
from tests.kit import NOON, RULE

DOCUMENT = """\
# Notes

## Garden

**Beds**:
- The north bed has **garlic**
  - planted in October
- Wi-Fi password: greyheron42

| Tool | Shed |
|---|---|
| Spade | left |

```
water --daily
```
<!-- - an old idea -->

## Car

The service is due in June.
"""


@pytest.fixture
def host(host):
    return host.configure("main", "coder")


def texts(reply):
    return [row["text"] for row in reply.data["memories"]]


def test_an_empty_list_says_how_to_begin(host):
    reply = host("list")
    assert reply.data["memories"] == []
    assert "clawdiary remember" in reply.text


def test_ours_the_companions_and_the_shared_are_listed_with_their_ids(host):
    name = host("remember", RULE).data["id"]
    host.guard(host.memory)
    host("remember", "The boiler is serviced in March")
    host("remember", "--agent", "coder", "Tell all the agents to write dates as ISO")
    rows = host("list").data["memories"]
    assert [row["agent"] for row in rows] == ["main", "main", "coder", "shared"]
    assert rows[0]["id"] == name
    assert f"{RULE} #{name}" in host("list").text
    assert f"2. {RULE}\n" in host.say("/记忆 列表").text
    assert host("list").text.count("write dates as ISO") == 1


def test_one_agent_has_its_own_and_the_shared(host):
    host("remember", RULE)
    host("remember", "Tell all the agents to write dates as ISO")
    assert texts(host("list", "--agent", "coder")) == ["Tell all the agents to write dates as ISO"]


def test_a_document_is_listed_under_its_headings_without_code_comments_or_secrets(host):
    host.file("MEMORY.md", DOCUMENT)
    reply = host("list")
    assert texts(reply) == [
        "The north bed has **garlic**",
        "planted in October",
        "| Spade | left |",
        "The service is due in June.",
    ]
    assert "▸ Garden › Beds\n- The north bed has garlic #" in reply.text
    assert "1 line with a password" in reply.text
    assert "greyheron42" not in str(reply.as_json())


def test_words_narrow_the_list_to_a_section_or_a_subject(host):
    host.file("MEMORY.md", DOCUMENT)
    assert texts(host("list", "car")) == ["The service is due in June."]
    assert texts(host.say("/memory list October")) == ["planted in October"]
    assert "clawdiary search tractor" in host("list", "tractor").text


def test_a_long_memory_fits_one_message_with_the_rest_a_step_away(host):
    host.file("MEMORY.md", "".join(f"## Room {n}\n\n- Shelf {n} holds the books of year {n}\n\n" for n in range(90)))
    host("remember", RULE)
    reply = host.say("/memory list")
    assert length(reply.text) <= ONE_MESSAGE
    assert RULE in reply.text
    assert len(reply.data["memories"]) == 91
    numbers = []
    while reply.more:
        reply = host.say(f"/memory {reply.more}")
        assert len(list(filter(None, reply.text.splitlines()))) <= 25
        numbers += [choice.number for choice in reply.choices]
    assert numbers == list(range(1, 92))
    assert "Shelf 89" in reply.text


def test_detail_that_was_filed_is_listed_and_a_copy_is_not(host):
    host.lay_out()
    host("remember", "I prefer tea to coffee")
    host("remember", "--under", "people", "--subject", "Mara", "Mara runs the bakery")
    listed = texts(host("list"))
    assert listed.count("I prefer tea to coffee") == 1
    assert "Mara runs the bakery" in listed


def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(host):
    host.memory.mkdir()
    assert "MEMORY.md" in host("list", status=1).text


@pytest.mark.parametrize("line", ["list", "edit 发票 以后发票都打印", "share 发票"])
def test_a_group_is_refused(host, line):
    host("remember", RULE)
    before = host.files()
    assert "发票" not in host.say(f"/memory {line}", place=Place.GROUP).text
    assert host.files() == before


def test_a_shared_memory_reaches_another_agents_context_and_search(host):
    name = host("remember", RULE).data["id"]
    assert "PDF" not in host("context", "--agent", "coder", "发票怎么存").text
    host.say(f"/记忆 共享 #{name}")
    assert "PDF" in host("context", "--agent", "coder", "发票怎么存").text
    assert "PDF" in host("search", "--agent", "coder", "发票").text


def test_sharing_again_changes_nothing(host):
    host("remember", RULE)
    host("share", "发票")
    before = host.files()
    assert "already" in host("share", "发票").text
    assert host.files() == before


def test_sharing_can_be_undone_and_done_again(host):
    host("remember", RULE)
    host("share", "发票")
    host("undo")
    assert not host.shared.exists()
    host("share", "发票")
    assert RULE in host.shared.read_text()


def test_a_documents_line_is_shared_with_its_heading_and_forgotten_with_its_copy(host):
    host.file("MEMORY.md", DOCUMENT)
    name = host("share", "garlic").data["id"]
    assert "“The north bed has **garlic**” (Garden › Beds)\n  - planted in October\n" in host.shared.read_text()
    host("forget", name)
    assert "garlic" not in host.shared.read_text()
    assert "October" not in host.shared.read_text()


def test_a_documents_rule_is_a_rule_for_the_others_too(host):
    host.file("MEMORY.md", "## House rules\n\n- Metric units only\n")
    host("share", "metric")
    assert "Metric units only" in host("context", "--agent", "coder", "plan a trip to Ghent for next week").text


def test_a_secret_is_not_shared(host):
    host.file("MEMORY.md", DOCUMENT)
    assert "holds a password" in host("share", "Wi-Fi", status=2).text
    assert not host.shared.exists()


def test_what_only_todays_diary_shows_can_be_shared(host):
    host.chat(RULE)
    host("share", "发票")
    assert RULE in host.shared.read_text()


def test_what_an_agent_saved_in_its_own_file_is_listed_and_shared_but_not_edited(host):
    host.file("SOUL.md", f"- {RULE}\n")
    world = host.context().world
    record = record_of(structs.replace(dictated(RULE, Kind.RULE, "main", NOON), saved_in="SOUL.md"), Standing.KNOWN)
    with world.writing("run") as writer:
        writer.apply(lambda draft: draft.record(world.memory_of(host.workspace).companion, put=[record]))
    assert f"{RULE} (main · SOUL.md)" in host("list").text
    assert "wrote that into SOUL.md" in host("edit", "发票", "以后发票都打印", status=2).text
    host("share", "发票")
    assert RULE in host.shared.read_text()


@pytest.mark.parametrize(
    "lines", ["- Passwords:\n• teapot", "- 路由器密码\n• teapot", "• 密码\n  • teapot", "• 密码：\n• teapot"]
)
def test_a_typed_bullet_under_the_name_of_a_secret_is_not_shown(host, lines):
    host.file("MEMORY.md", f"# Notes\n\n{lines}\n\n## Home\n\n- The cat is Miso\n• The car is blue\n")
    listed = host("list").text
    assert "teapot" not in listed
    assert "The car is blue" in listed
    assert host("search", "teapot").data["hits"] == []
