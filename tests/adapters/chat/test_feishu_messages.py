"""What the adapter sends, through the real SDK, to a fake that refuses what Feishu would."""

import asyncio
import itertools
import json
from dataclasses import replace

import pytest

from adapters.chat.feishu.adapter import Feishu
from adapters.chat.feishu.card import card
from adapters.chat.pages import pages
from adapters.chat.platform import Fault, Outgoing, SendFailed
from adapters.chat.reply import Button, Item, Reply, Section
from core.store.outbox import Address
from tests.fakes.base import SECRET
from tests.fakes.feishu import FakeFeishu
from tests.fakes.feishu_cards import commands, objections, tagged, words

PNG = b"\x89PNG\r\n\x1a\n"
KEYS = itertools.count()
ANSWERS = (("Keep", "confirm"), ("Drop", "reject"))
DIARY = Reply(
    "📔 3 May · 3 done",
    sections=[
        Section("Needs you", items=["The shop's certificate ran out"]),
        Section("baker", items=["Ordered flour", Item("Fixed the oven", ["a new fuse"])], foldable=True),
        Section("driver", items=["Planned the round"], foldable=True),
        Section("Keep these?", items=["Rye on Fridays", "No nuts"], numbered=True, first_number=2),
    ],
    buttons=(
        *(Button(label, f"{word} {number}", number - 2, number) for number in (2, 3) for label, word in ANSWERS),
        Button("See all", "today --all", 2),
    ),
)


@pytest.fixture
def fake():
    fake = FakeFeishu()
    yield fake
    fake.stop()
    assert fake.violations == []


@pytest.fixture
def feishu(fake):
    return Feishu(f"cli_{next(KEYS)}", SECRET, fake.url)  # the SDK keeps a token for each app


def outgoing(page, **fields):
    return Outgoing(Address("feishu", FakeFeishu.OWNER), page.text, str(next(KEYS)), page, **fields)


def send(feishu, page=DIARY, **fields):
    return asyncio.run(feishu.send(outgoing(page, **fields)))


def failure_of(sending):
    with pytest.raises(SendFailed) as caught:
        asyncio.run(sending)
    return caught.value


def test_a_diary_is_a_card_that_says_all_that_its_text_says(fake, feishu):
    name = send(feishu, footer="(1/2)")
    assert fake.cards[name]["header"]["title"]["content"] == DIARY.title
    assert fake.cards[name]["config"]["summary"]["content"] == DIARY.title
    assert fake.texts()[0].split() == [*DIARY.text.split(), "(1/2)"]


def test_agents_are_folded_and_what_needs_the_owner_is_not(fake, feishu):
    name = send(feishu)
    panels = tagged(fake.cards[name], "collapsible_panel")
    assert [panel["header"]["title"]["content"] for panel in panels] == ["**baker**", "**driver**"]
    assert not any(panel["expanded"] for panel in panels)
    assert "certificate" not in str(panels)
    assert commands(panels) == []


def test_a_lone_panel_starts_open(fake, feishu):
    name = send(feishu, Reply(sections=[Section("baker", items=list("abcde"), foldable=True)]))
    assert tagged(fake.cards[name], "collapsible_panel")[0]["expanded"]


def test_an_items_buttons_are_a_wrapping_row_under_it(fake, feishu):
    name = send(feishu)
    *_, rye, rye_row, nuts, nuts_row, last_row = fake.cards[name]["body"]["elements"]
    assert rye["text"]["content"] == "2. Rye on Fridays"
    assert commands(rye_row) == ["confirm 2", "reject 2"]
    assert nuts["text"]["content"] == "3. No nuts"
    assert commands(nuts_row) == ["confirm 3", "reject 3"]
    assert commands(last_row) == ["today --all"]
    assert rye_row["flex_mode"] == "flow"


def test_a_short_answer_is_an_ordinary_message(fake, feishu):
    send(feishu, Reply("Remembered.", sections=[Section("Say “undo” to take it back.")]))
    assert fake.texts() == ["Remembered.\n\nSay “undo” to take it back."]
    assert fake.cards == {}


def test_a_title_too_long_for_a_header_is_shown_whole_in_the_body(fake, feishu):
    name = send(feishu, Reply("很长的标题" * 30, sections=DIARY.sections))
    assert "header" not in fake.cards[name]
    assert fake.texts()[0].startswith("很长的标题" * 30)


def test_users_text_stays_text_everywhere_in_a_card(fake, feishu):
    text = "<at id=all></at> **a** [b](https://shop.example) :OK: &#60; `c` ~~d~~ _e_"
    sections = [Section(text, [text], [Item(text, [text])], foldable=is_folded) for is_folded in (True, False)]
    name = send(feishu, Reply(text, sections=sections))
    assert fake.texts()[0].count(text) == 9
    assert not any("<at" in heading["content"] for heading in tagged(fake.cards[name], "markdown"))


def test_an_address_on_its_own_line_can_be_tapped_and_shows_where_it_leads(fake, feishu):
    address = "https://news.example/a_b?c=1"
    story = Item("A story", [address, "https://news.example/)<at id=all></at>"])
    name = send(feishu, Reply("News", sections=[Section(items=[story])], buttons=DIARY.buttons))
    (link,) = tagged(fake.cards[name], "markdown")
    assert link["content"].endswith(f"]({address})")
    assert address in fake.texts()[0].splitlines()


def test_the_chart_is_inside_the_card(fake, feishu):
    name = send(feishu, Reply("The week"), png=PNG)
    (image,) = tagged(fake.cards[name], "img")
    assert fake.uploads[image["img_key"]] == PNG


def test_every_page_of_a_very_long_diary_is_a_card_that_feishu_takes():
    tasks = [f'{number} 号柜 "<at id=all>" *上锁* ' + "😀长" * (number % 90) for number in range(120)]
    agents = [Section(f"agent_{number}", items=tasks[: 1 + number**2], foldable=True) for number in range(12)]
    diary = replace(DIARY, sections=[Section("Done", items=tasks[:8], sections=agents), DIARY.sections[-1]])
    cards = [card(page, "(10/20)") for page in pages(diary, 1990)]
    assert len(cards) > 20
    assert max(len(json.dumps(content, ensure_ascii=False).encode()) for content in cards) < 30_000
    drawn = list(map(json.loads, cards))
    assert [objection for one in drawn for objection in objections(one, ())] == []
    assert " ".join(words(one).removesuffix("(10/20)") for one in drawn).split() == diary.text.split()
    assert commands(drawn) == [button.command for button in diary.buttons]


def test_a_page_of_many_items_and_the_most_buttons_still_fits(fake, feishu):
    buttons = tuple(Button("要", f"confirm {number}", (number - 1) // 5, number) for number in range(1, 26))
    page = Reply("📔", sections=[Section("问", items=['"长"'] * 200, numbered=True)], buttons=buttons)
    send(feishu, page)
    assert fake.texts()[0].split() == page.text.split()
    assert len(fake.delivered[0].buttons) == 25


@pytest.mark.parametrize(
    "page",
    [
        Reply(sections=[Section(f"a{number}", items=["b"], foldable=True) for number in range(60)]),
        Reply("a", buttons=(Button("b", "remember " + "长" * 10_000),)),
    ],
)
def test_a_card_over_feishus_limits_is_never_sent(fake, feishu, page):
    assert failure_of(feishu.send(outgoing(page))).fault is Fault.LAYOUT
    assert fake.attempts == []


def test_a_card_can_be_redrawn_for_fourteen_days(fake, feishu):
    name = send(feishu)
    asyncio.run(feishu.redraw(outgoing(Reply("Kept.")), name))
    assert fake.redrawn[0].text == "Kept."
    assert commands(fake.cards[name]) == []
    fake.sent_at[name] -= 15 * 86400
    assert failure_of(feishu.redraw(outgoing(DIARY), name)).code == 230031


def test_the_private_chats_id_is_preferred(fake, feishu):
    fake.takes_open_ids = False
    send(feishu, route="oc_private")
    assert fake.receivers == ["oc_private"]


def test_the_chats_id_is_learned_from_a_send(fake, feishu):
    send(feishu)
    send(feishu)
    assert fake.receivers == [fake.OWNER, "oc_private"]


def test_the_persons_id_serves_when_the_chat_is_gone(fake, feishu):
    send(feishu, route="oc_gone")
    assert fake.receivers == ["oc_gone", fake.OWNER]
    assert len(fake.delivered) == 1


def test_a_missing_scope_is_named(fake, feishu):
    fake.scopes = {"im:message:send_as_bot"}
    assert failure_of(feishu.send(outgoing(DIARY, png=PNG))).detail.startswith("im:resource: ")
    fake.scopes = set()
    failure = failure_of(feishu.send(outgoing(DIARY)))
    assert failure.detail.startswith("im:message:send_as_bot: ")
    assert failure.fault is Fault.REFUSED


@pytest.mark.parametrize(
    ("answer", "fault"), [("content", Fault.CONTENT), ("buttons", Fault.LAYOUT), ("unheard of", Fault.UNKNOWN)]
)
def test_only_a_known_code_blames_the_words(fake, feishu, answer, fault):
    fake.faults = [answer]
    assert failure_of(feishu.send(outgoing(DIARY))).fault is fault
