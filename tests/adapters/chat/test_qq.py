"""QQ's adapter and the real SDK, against the fake, with no courier in between."""

import asyncio
import re
import time
from dataclasses import replace

import pytest
from markdown_it import MarkdownIt

from adapters.chat.escape import as_typed
from adapters.chat.platform import Admission, Denied, Fault, Outgoing, SendFailed
from adapters.chat.qq.adapter import QQ
from adapters.chat.reply import Button, Item, Reply, Section
from bot.chat.command_line import words_in
from bot.table import find_command
from core.store.outbox import Address
from tests.fakes.base import SECRET
from tests.fakes.qq import FakeQQ

OWNER, GROUP = Address("qq", FakeQQ.OWNER), Address("qq", FakeQQ.GROUP, group=True)
PAGE = Reply(
    "📔 May 12",
    buttons=(Button("3 Keep", "confirm a1", 0, 3), Button("3 Skip", "reject a1", 0, 3), Button("See all", "today", 1)),
    sections=[
        Section("Done", items=[Item("Paid the rent", ["by transfer"]), "Fixed the tap"]),
        Section("Keep these?", items=["Invoices go out as PDF"], numbered=True, first_number=3),
    ],
)


class Bot:
    """The adapter on a loop that runs only while a test waits, and its inbox."""

    def __init__(self, fake, lang="en"):
        self.fake, self.lang, self.received, self.unreadable = fake, lang, [], []
        self.platform = QQ("102", SECRET, fake.url, f"{fake.url}/token")
        self._runner = asyncio.Runner()
        self._listening = None

    def receive(self, incoming):
        self.received.append(incoming)

    def note_unreadable(self, platform, kind):
        self.unreadable.append(kind)

    def run(self, work):
        return self._runner.get_loop().run_until_complete(asyncio.wait_for(work, 45))

    def until(self, condition):
        async def wait():
            while not condition():
                await asyncio.sleep(0.002)

        self.run(wait())

    def listen(self):
        """Make one connection. Raises what prevents it."""
        count = self.fake.connections
        self._listening = self._runner.get_loop().create_task(self.platform.listen(self, lambda: None))
        self.until(lambda: self.fake.connections > count or self._listening.done())
        if self._listening.done():
            self._listening.result()

    def lose_connection(self, code):
        self.run(asyncio.to_thread(self.fake.hang_up, code))
        self.run(asyncio.gather(self._listening, return_exceptions=True))

    def offer_commands(self):
        self.listen()
        self.until(lambda: self.platform._offering and self.platform._offering.done())

    def send(self, page=PAGE, to=OWNER, **more):
        text = "\n".join(filter(None, [page.text, more.get("footer")]))
        self.run(self.platform.send(replace(Outgoing(to, text, "key", page), **more)))

    def send_plain(self, **more):
        self.run(self.platform.send(Outgoing(OWNER, PAGE.text, "key", **more)))

    def refusal(self, page=PAGE, **more):
        with pytest.raises(SendFailed) as caught:
            self.send(page, **more)
        return caught.value

    def stop(self):
        async def end():
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in others:
                task.cancel()
            await asyncio.gather(*others, return_exceptions=True)
            await self.platform.close()

        self._runner.get_loop().run_until_complete(end())
        self._runner.close()


@pytest.fixture
def qq():
    fake = FakeQQ()
    yield fake
    fake.stop()
    assert fake.violations == []


@pytest.fixture
def bots(qq, monkeypatch):
    monkeypatch.setattr("nonebot.adapters.qq.adapter.RECONNECT_INTERVAL", 0)
    made = []

    def make(lang="en"):
        if made:
            made.pop().stop()
        made.append(Bot(qq, lang))
        return made[0]

    yield make
    made.pop().stop()


@pytest.fixture
def bot(bots):
    return bots()


def markdown(qq):
    return qq.bodies[-1]["markdown"]["content"]


def test_connections_are_warmed_again_and_again_with_one_login(qq, bot, monkeypatch):
    monkeypatch.setattr("adapters.chat.qq.api._WARM_SECONDS", 0.01)
    bot.offer_commands()
    logins, warmed = qq.logins, len(qq.ports("GET", "/users/@me"))
    bot.until(lambda: len(qq.ports("GET", "/users/@me")) >= warmed + 6)
    assert qq.logins == logins


def test_a_click_is_acknowledged_on_a_connection_that_was_kept_warm(qq, bot):
    bot.offer_commands()
    bot.until(lambda: len(qq.ports("GET", "/users/@me")) >= 2 and not bot.platform._gateway._requests)
    open_before, logins = {port for _, _, port in qq.requests}, qq.logins
    click = qq.click("confirm a1")
    bot.until(lambda: bot.received)
    bot.run(bot.received[0].acknowledge(Admission.ACCEPTED))
    assert qq.acknowledged == {click: 0}
    assert qq.ports("PUT", "/interactions")[0] in open_before
    assert qq.logins == logins


def test_sends_share_a_connection(qq, bot):
    bot.send()
    bot.send()
    assert len(set(qq.ports("POST", "/v2/users"))) == 1


@pytest.mark.parametrize(
    ("status", "body", "fault", "code"),
    [
        (400, {"code": 11255, "err_code": 40011028}, Fault.REFUSED, 40011028),
        (400, {"code": 304003, "err_code": 40054013}, Fault.REFUSED, 40054013),
        (400, {"code": 22009, "err_code": 40099999}, Fault.TRANSIENT, 22009),
        (400, {"code": 11255}, Fault.UNKNOWN, 11255),
        (400, {"code": 1, "err_code": 40099999}, Fault.UNKNOWN, 40099999),
        (400, ["no object"], Fault.UNKNOWN, 400),
        (200, {"code": 0, "err_code": 40054010}, Fault.CONTENT, 40054010),
        (400, {"err_code": 40034006}, Fault.LAYOUT, 40034006),
        *((400, {"err_code": code}, Fault.TRANSIENT, code) for code in (50055001, 50055002, 40054006, 100017)),
        *((500, {"err_code": code}, Fault.REFUSED, code) for code in (40054002, 40054003, 40034101)),
    ],
)
def test_a_refusal_is_told_by_its_current_code(qq, bot, status, body, fault, code):
    qq.answers = [(status, body)]
    failure = bot.refusal()
    assert failure.fault is fault
    assert failure.code == code


def test_only_plain_text_can_show_that_the_words_are_refused(qq, bot):
    qq.answers = [(400, {"err_code": 40034006, "message": "not allowed"})]
    failure = bot.refusal(Reply("Hello"))
    assert failure.fault is Fault.CONTENT
    assert failure.detail == "not allowed"


@pytest.mark.parametrize("status", [401, 500])
def test_a_stale_token_is_renewed_at_once(qq, bot, status):
    bot.send()
    qq.token, qq.stale_token_status = f"{SECRET}-renewed", status
    bot.send()
    assert len(qq.delivered) == 2


def test_sending_does_not_wait_for_the_gateway(qq, bot):
    qq.gateway_faults = [(400, 100017)]
    bot.run(bot.platform.connect())
    with pytest.raises(SendFailed, match="100017"):
        bot.listen()
    bot.send()
    assert len(qq.delivered) == 1


def test_an_address_that_is_not_allowed_is_found_without_a_socket(qq, bot):
    qq.address_allowed = False
    with pytest.raises(Denied, match="11298"):
        bot.run(bot.platform.connect())


def test_the_gateways_address_is_kept_until_it_stops_working(qq, bot):
    bot.listen()
    for code in 4009, 4006:  # the session goes on, and then it does not
        bot.lose_connection(code)
        bot.listen()
    assert len(qq.ports("GET", "/gateway")) == 1
    qq.socket_name = "second"
    bot.lose_connection(4009)
    with pytest.raises(Exception, match="404"):
        bot.listen()
    bot.listen()
    assert len(qq.ports("GET", "/gateway")) == 2


def test_the_old_address_is_tried_while_qq_gives_no_new_one(qq, bot):
    bot.listen()
    qq.socket_name = "down for a moment"
    bot.lose_connection(4009)
    with pytest.raises(Exception, match="404"):
        bot.listen()
    qq.socket_name, qq.gateway_faults = "first", [(400, 100017)]
    bot.listen()
    assert qq.connections == 2


def test_events_that_the_sdks_models_reject_are_heard(qq, bot):
    bot.listen()
    quoting = {"id": "1", "content": "today", "author": {"user_openid": qq.OWNER}, "msg_elements": [{"msg_idx": "x"}]}
    qq.emit("C2C_MESSAGE_CREATE", quoting)
    in_group = {"id": "2", "content": "week", "author": {"member_openid": qq.OWNER}, "group_openid": qq.GROUP}
    qq.emit("GROUP_AT_MESSAGE_CREATE", in_group)
    click = {"id": "3", "type": 21, "user_openid": qq.OWNER, "data": {"resolved": {"button_data": "todo"}}}
    qq.emit("INTERACTION_CREATE", click)
    bot.until(lambda: len(bot.received) == 3)
    assert [heard.text or heard.words for heard in bot.received] == ["today", "week", ("todo",)]
    assert [heard.chat for heard in bot.received] == [OWNER, GROUP, OWNER]


def test_an_event_that_does_not_say_who_or_where_is_noted_and_never_taken_for_private(qq, bot):
    bot.listen()
    qq.emit("FRIEND_ADD", {"openid": qq.OWNER})
    qq.emit("INTERACTION_CREATE", {"id": "1", "type": 18, "user_openid": qq.OWNER})  # pushes were switched on
    qq.emit("GROUP_AT_MESSAGE_CREATE", {"id": "2", "content": "list", "author": {"member_openid": qq.OWNER}})
    qq.emit("INTERACTION_CREATE", {"id": "3", "type": 11, "group_member_openid": qq.OWNER})
    qq.emit("C2C_MESSAGE_CREATE", None)
    bot.until(lambda: "C2C_MESSAGE_CREATE" in bot.unreadable)
    assert bot.unreadable == ["GROUP_AT_MESSAGE_CREATE", "INTERACTION_CREATE", "C2C_MESSAGE_CREATE"]
    assert bot.received == []


def test_the_environment_is_not_nonebots(qq, bots, monkeypatch):
    monkeypatch.setattr("nonebot._driver", None)
    for name in "HOST", "PORT", "SUPERUSERS", "API_TIMEOUT", "COMMAND_START", "DRIVER", "QQ_BOTS", "QQ_API_BASE":
        monkeypatch.setenv(name, "my-server")
    bots().send()
    assert len(qq.delivered) == 1


def test_a_page_is_markdown_that_keeps_its_numbers(qq, bot):
    bot.send()
    assert markdown(qq).split("\n\n") == [
        "## 📔 May 12",
        "**Done**",
        "- Paid the rent\n    - by transfer\n- Fixed the tap",
        "**Keep these?**  \n**3.** Invoices go out as PDF",
    ]
    assert qq.delivered[0].buttons == ["confirm a1", "reject a1", "today"]


def test_a_tapped_answer_gets_a_tick_and_ends_the_others(qq, bot):
    bot.send()
    (keep, skip), (see_all,) = (row["buttons"] for row in qq.bodies[0]["keyboard"]["content"]["rows"])
    assert keep["render_data"]["visited_label"] == "✓3 Keep"
    assert keep["group_id"] == skip["group_id"]
    assert "group_id" not in see_all


def test_a_short_answer_is_plain_text(qq, bot):
    bot.send(Reply("Kept *.log"))
    assert qq.bodies == [{"msg_type": 0, "content": "Kept *.log"}]


def test_more_can_be_tapped_only_in_private_and_only_where_we_wrote_it(qq, bot):
    page = replace(PAGE, title="Say /memory more")
    bot.send(page, footer="(2 more: send /memory more)")
    assert re.findall("<.*?>", markdown(qq)) == ['<qqbot-cmd-enter text="%2Fmemory%20more" />']
    bot.send(page, GROUP, footer="(2 more: send /memory more)")
    assert "<" not in markdown(qq)


@pytest.mark.parametrize(
    "text",
    [
        *("[a](b)", "[a] (not a link)", "[a]\t(b)", "[a]\n(b)", "[[a]]  (b)", "`x[0] (y)`", "ends with [a]"),
        *("![a](https://a.example/b.png)", "[a]: https://a.example", "<https://a.example>", "<b>a</b>", "&lt;a"),
        *('<qqbot-cmd-enter text="x" />', "<@1>", "**a** _b_ ~~c~~", "```\na", "a\\", "`a"),
        *("# a", "> a", "7. a", "- a", "+ a", "---", "a\n===", "a | b\n--- | ---", "|a|\n|-|"),
    ],
)
def test_users_text_stays_text(qq, bot, text):
    def marks():
        tokens = MarkdownIt().enable(["table", "strikethrough"]).parse(markdown(qq))
        inner = [child for token in tokens for child in token.children or ()]
        return [token.type for token in tokens + inner if token.type not in ("text", "hardbreak", "code_inline")]

    def page(words):
        listed = Section(lines=[words], items=[Item(words, [words])])
        return Reply("Title", sections=[listed, Section(items=[words], numbered=True)])

    bot.send(page("words"), footer="(1/2)")
    ours = marks()
    bot.send(page(text), footer="(1/2)")
    assert marks() == ours
    assert len(as_typed(text)) == len(text)


def test_ordinary_text_reads_as_typed():
    text = "a < b, [x] y, node_modules, ~/x, C:\\Users, `a*b*c`, $5, R&D, -5, 3.5, 1~2"
    assert as_typed(text) == text


def test_a_full_page_loses_marks_rather_than_words_or_buttons(qq, bot):
    items = [f"第{number:03}条要记住" for number in range(150)]
    buttons = tuple(Button(f"A long label {at}", f"confirm {at}", at // 5) for at in range(25))
    bot.send(Reply("📔", buttons=buttons, sections=[Section(items=items, numbered=True)]))
    assert re.findall(r"第\d+条要记住", qq.texts()[0]) == items
    assert len(qq.delivered[0].buttons) == 25


def test_an_account_without_markdown_is_asked_again_only_days_later(qq, bots, monkeypatch):
    qq.may.remove("markdown")
    bot = bots()
    assert bot.refusal().fault is Fault.LAYOUT
    facts, bot = bot.platform.facts, bots()
    bot.platform.facts.update(facts)
    bot.send()
    assert [body["msg_type"] for body in qq.bodies] == [2, 0]
    assert qq.texts() == [PAGE.text]
    qq.may.add("markdown")
    later = time.time() + 4 * 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    bot.send()
    assert qq.delivered[1].buttons


def test_without_a_keyboard_the_buttons_are_commands_and_without_those_it_is_still_markdown(qq, bot):
    qq.may.remove("keyboard")
    assert bot.refusal().fault is Fault.LAYOUT
    bot.send()
    assert '<qqbot-cmd-input text="%2Fmemory%20confirm%20a1" show="3%20Keep" />' in markdown(qq)
    qq.may.remove("commands")
    assert bot.refusal().fault is Fault.LAYOUT
    bot.send()
    assert markdown(qq).endswith("Invoices go out as PDF")


def test_markdown_is_given_up_when_only_plain_text_gets_through_three_times(qq, bot):
    for _ in range(3):
        qq.answers = [(400, {"code": 11255})]
        bot.refusal()
        bot.send_plain()
    bot.send()
    assert [body["msg_type"] for body in qq.bodies] == [2, 0, 2, 0, 2, 0, 0]


def test_plain_text_after_refused_markdown_is_no_repeat_and_arrives_once(qq, bot):
    qq.may.remove("markdown")
    qq.replies["1"] = set()
    bot.refusal(handle="msg_id 1", number=1)
    bot.send_plain(handle="msg_id 1", number=1)
    bot.send_plain(handle="msg_id 1", number=1)
    assert qq.texts() == [PAGE.text]


def test_the_menu_and_panel_are_written_only_when_they_differ(qq, bots):
    for lang in "en", "en", "zh", "zh":
        bots(lang).offer_commands()
        (panel,) = qq.panels
        assert all(find_command(words_in(item["name"]))[0] for item in panel["panel"]["items"])
    assert [method for method, path, _ in qq.requests if method != "GET"] == ["PUT", "POST", "PUT", "PUT"]
    assert qq.menu["items"][0]["send_message"] == "/记忆 今天"


def test_the_owners_own_menu_and_panel_are_left_alone(qq, bot):
    qq.menu = {"items": [{"type": "send_message", "name": "Mine", "send_message": "/memory today"}]}
    qq.panels = [{"panel_id": "1", "scope": "c2c", "panel": {"items": []}}]
    bot.offer_commands()
    assert {method for method, _, _ in qq.requests} == {"GET"}


def test_an_account_that_may_have_no_menu_still_gets_the_panel_and_messages(qq, bot):
    qq.may.remove("menu")
    bot.offer_commands()
    qq.say("today")
    bot.until(lambda: bot.received)
    assert len(qq.panels) == 1
