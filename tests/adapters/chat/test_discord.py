"""Discord's adapter in this process, through the real SDK against the fake."""

import asyncio
import threading
import time
from queue import Queue

import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route

from adapters.chat.discord import menu
from adapters.chat.discord.adapter import Discord
from adapters.chat.discord.markdown import as_typed, with_own_numbers
from adapters.chat.platform import Admission, Fault, Outgoing, SendFailed
from adapters.chat.reply import Button, Item, Reply, Section
from bot.chat.reception import _native_commands
from core.store.outbox import Address, new_key
from tests.fakes.base import SECRET
from tests.fakes.discord import FakeDiscord
from tests.fakes.discord_messages import (
    BUTTON,
    CONTAINER,
    GALLERY,
    ROW,
    SECTION,
    SEPARATOR,
    TEXT,
    is_v2,
    markdown_of,
    of_kind,
)

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))
OWNER = Address("discord", FakeDiscord.OWNER)


class Bot:
    """The adapter on a loop of its own, and its inbox."""

    refusal, commands = "Not yours", _native_commands("en")

    def __init__(self, fake):
        self.fake, self.received, self.runner = fake, Queue(), asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self.loop = self.runner.get_loop()
        self.receive = self.received.put
        self.adapter = Discord(SECRET, "", fake.url, fake.socket_url)
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.run(self.adapter.connect())
        asyncio.run_coroutine_threadsafe(self.adapter.listen(self, lambda: None), self.loop)
        fake.online()

    def stop(self):
        self.run(self.adapter.close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.runner.close()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(20)

    def next(self, admission=Admission.ACCEPTED):
        incoming = self.received.get(timeout=20)
        if incoming.acknowledge:
            self.run(incoming.acknowledge(admission))
        return incoming

    def send(self, page, to=OWNER, **how):
        """Return the message as Discord holds it."""
        return self.fake.messages[self.run(self.adapter.send(Outgoing(to, page.text, new_key(), page, **how)))]

    def redraw(self, click, page, **how):
        self.run(self.adapter.redraw(Outgoing(OWNER, page.text, new_key(), page, click.handle, **how), click.clicked))
        return self.fake.messages[click.clicked]


@pytest.fixture(scope="module")
def connected():
    addresses, fake = (Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY), FakeDiscord()
    bot = Bot(fake)
    yield bot
    bot.stop()
    fake.stop()
    Route.BASE, DiscordWebSocket.DEFAULT_GATEWAY = addresses


@pytest.fixture
def bot(connected):
    yield connected
    violations, connected.fake.violations = connected.fake.violations, []
    assert violations == []


def diary(questions=2, answers=("confirm", "reject"), agents=1):
    done = [Section(f"Agent {agent}", items=["Renewed the certificate", "Moved the van"]) for agent in range(agents)]
    asked = [Item(f"Lock cabinet {number}", ["was: leave it open"]) for number in range(1, questions + 1)]
    hint = Section(lines=["Answer by number"])
    buttons = [
        Button(f"{answer} {number}", f"{answer} q{number}", (number - 1) * len(answers) // 6, number)
        for number in range(1, questions + 1)
        for answer in answers
    ]
    sections = [*done, Section("Keep these?", items=asked, numbered=True, sections=[hint])]
    return Reply("📔 Tuesday", sections=sections, buttons=(*buttons, Button("See all", "today --all", 4)))


def test_a_diary_has_headings_and_each_items_buttons_under_it(bot):
    (container,) = bot.send(diary(), footer="(1/2)")["components"]
    parts = container["components"]
    assert container["type"] == CONTAINER
    assert [part["type"] for part in parts] == [TEXT, SEPARATOR, TEXT, SEPARATOR, TEXT, ROW, TEXT, ROW, TEXT, ROW, TEXT]
    assert parts[0]["content"] == "## 📔 Tuesday"
    assert parts[4]["content"] == "### Keep these?\n1. Lock cabinet 1\n   was: leave it open"
    assert [button["custom_id"] for button in parts[7]["components"]] == ["confirm q2", "reject q2"]
    assert parts[8]["content"] == "-# Answer by number"
    assert parts[-1]["content"] == "-# (1/2)"


def test_an_items_only_button_is_beside_it(bot):
    first, _ = of_kind(bot.send(diary(answers=["open"])), SECTION)
    assert first["components"][0]["content"].startswith("1. Lock cabinet 1")
    assert first["accessory"]["custom_id"] == "open q1"


@pytest.mark.parametrize(("questions", "agents"), [(8, 1), (12, 1), (3, 25)])
def test_a_very_long_diary_keeps_every_line_and_button_within_the_limits(bot, questions, agents):
    page = diary(questions, agents=agents)
    bot.send(page, png=PNG)
    assert bot.fake.delivered[-1].text.split() == page.text.split()
    assert bot.fake.delivered[-1].buttons == [button.command for button in page.buttons]


def test_a_short_reply_is_an_ordinary_message_and_a_repeated_button_comes_once(bot):
    message = bot.send(Reply("Forget it?", buttons=(Button("Yes", "confirm a"), Button("Sure", "confirm a"))))
    assert not is_v2(message)
    assert message["content"] == "Forget it?"
    assert len(of_kind(message, BUTTON)) == 1


def test_the_picture_is_in_the_same_message(bot):
    message = bot.send(Reply("The week"), png=PNG)
    assert len(of_kind(message, GALLERY)) == 1
    assert message["png"] == PNG


@pytest.mark.parametrize(
    "page", [Reply(sections=[Section(lines=["字" * 500] * 9)]), Reply("Sure?", buttons=(Button("Yes", "x" * 101),))]
)
def test_a_page_that_cannot_fit_asks_for_plain_text_without_a_request(bot, page):
    attempts = len(bot.fake.attempts)
    with pytest.raises(SendFailed) as failure:
        bot.send(page)
    assert failure.value.fault is Fault.LAYOUT
    assert len(bot.fake.attempts) == attempts


@pytest.mark.parametrize(
    ("fault", "page", "taken_for"),
    [
        ("layout", diary(), Fault.LAYOUT),
        ("layout", Reply("Short"), Fault.UNKNOWN),
        ("too long", Reply("Short"), Fault.TOO_LONG),
        ("content", diary(), Fault.CONTENT),
        ("unheard of", diary(), Fault.UNKNOWN),
        ("refused", diary(), Fault.REFUSED),
    ],
)
def test_only_a_known_code_is_taken_for_the_words(bot, fault, page, taken_for):
    bot.fake.faults = [fault]
    with pytest.raises(SendFailed) as failure:
        bot.send(page)
    assert failure.value.fault is taken_for
    assert failure.value.detail


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("# big\n-# small\n> said\n>>> all", "＃ big\n-＃ small\n＞ said\n＞＞＞ all"),
        ("- ## big\n2. -# small", "- ＃＃ big\n2. -＃ small"),
        ("**a** __b__ ~~c~~ ||d|| 见_e_", "＊＊a＊＊ ＿＿b＿＿ ～～c～～ ｜｜d｜｜ 见＿e_"),
        ("one ` and ```", "one ｀ and ｀｀｀"),
        ("#3 > 2, my_file, `a*b` https://a.example/_x__y",) * 2,
    ],
)
def test_markup_shows_as_it_was_typed(typed, sent):
    assert as_typed(typed) == sent


def test_the_owners_words_are_no_markup_anywhere_on_a_page(bot):
    words = "# a\n-# **b** ```"
    inner = Section(words, [words])
    page = Reply(words, sections=[Section(words, [words], [Item(words, [words])], True, sections=[inner])])
    assert markdown_of(bot.send(page)).count("-＃ ＊＊b＊＊ ｀｀｀") == 7


def test_a_windows_path_keeps_its_backslashes_within_the_limit(bot):
    bot.send(Reply(path := r"D:\资料\.config\notes"))
    assert bot.fake.delivered[-1].text == path
    assert bot.send(Reply("\\字" * 1000))["content"] == "＼字" * 1000


def test_discord_cannot_renumber_the_answers_to_one_and_three():
    assert with_own_numbers("1. Kept\n3. Kept") == "1.\xa0Kept\n3.\xa0Kept"
    assert with_own_numbers("2. Kept\n3. Kept") == "2. Kept\n3. Kept"


def test_a_click_changes_the_clicked_message_and_keeps_its_picture(bot):
    bot.send(diary(), png=PNG)
    count = len(bot.fake.messages)
    bot.fake.click("confirm q2")
    message = bot.redraw(bot.next(), diary(questions=1), png=PNG)
    assert "confirm q2" not in bot.fake.redrawn[-1].buttons
    assert message["png"] == PNG
    assert len(bot.fake.messages) == count


def test_a_message_of_an_earlier_release_is_changed_too(bot):
    bot.fake.click("confirm old")
    click = bot.next()
    assert click.words == ("confirm", "old")
    assert markdown_of(bot.redraw(click, Reply("Kept."))) == "Kept."


def test_a_click_where_others_read_is_answered_apart_and_privately(bot):
    bot.send(diary(), to=Address("discord", bot.fake.GROUP, group=True))
    bot.fake.click("confirm q1")
    click = bot.next()
    bot.send(Reply("Kept."), handle=click.handle)
    assert click.clicked == ""
    assert not bot.fake.delivered[-1].public


def test_a_stranger_who_clicks_is_told_so_alone(bot):
    click = bot.fake.click("confirm q1", sender=bot.fake.STRANGER)
    assert bot.next(Admission.DENIED).sender.id == bot.fake.STRANGER
    assert bot.fake.acknowledged[click]["data"]["flags"] == 64


def test_only_what_a_person_types_to_the_bot_is_read_with_its_own_time(bot):
    bot.send(Reply("The bot's own"))
    bot.fake.write("in a server", group=True)
    bot.fake.write("", type=6)  # a message was pinned
    bot.fake.write("1 3 要", id=bot.fake.new_id(seconds_ago=600))
    incoming = bot.next()
    assert incoming.text == "1 3 要"
    assert incoming.written_at < time.time() - 599
    assert bot.send(Reply("Kept."), handle=incoming.handle)["to"] == bot.fake.OWNER


def test_the_slash_command_takes_plain_words(bot):
    bot.fake.say("/memory say keep 1 3")
    incoming = bot.next()
    assert incoming.text == "keep 1 3"
    assert incoming.words == ()
    assert incoming.written_at


def test_the_menu_of_an_earlier_release_still_works():
    (confirm,) = (command for command in Bot.commands if command.words == ("confirm",))
    used = [{"name": "confirm", "type": 1, "options": [{"name": confirm.options[0].name, "type": 3, "value": "k3"}]}]
    assert menu.typed(used, Bot.commands) == ("", ("confirm", "--", "k3"))


def test_the_daily_commands_are_one_tap_away_with_room_to_spare(bot):
    children = bot.fake.commands[0]["options"]
    direct = {child["name"] for child in children if child["type"] == 1}
    assert direct >= {"today", "day", "week", "todo", "done", "list", "search", "remember", "forget", "cleanup", "undo"}
    assert len(children) <= 22
