"""The menu under a private chat, and the panel that "/" opens. A tap on either puts a command in the input box."""

from contextlib import suppress
from typing import Any

from adapters.chat.qq.api import Api
from core.wording import Lang, Phrase

_REMARK = "clawdiary"  # marks our panel, and is shown to nobody
_MORE = Phrase("更多", "More")
_IN_THE_BAR = 3
# A Chinese character counts 2. A label holds 10, and a command 14. Under "More" there is room for 5.
_COMMANDS = (
    (Phrase("今天", "Today"), Phrase("/记忆 今天", "/memory today")),
    (Phrase("待办", "To do"), Phrase("/记忆 待办", "/memory todo")),
    (Phrase("周报", "Week"), Phrase("/记忆 周报", "/memory week")),
    (Phrase("记住了什么", "Memories"), Phrase("/记忆 列表", "/memory list")),
    (Phrase("等我决定", "Decide"), Phrase("/记忆 待定", "/memory review")),
    (Phrase("搜索", "Search"), Phrase("/记忆 搜索", "/memory search")),
    (Phrase("撤销", "Undo"), Phrase("/记忆 撤销", "/memory undo")),
    (Phrase("帮助", "Help"), Phrase("/记忆 帮助", "/memory help")),
)


async def offer_commands(api: Api, lang: Lang) -> None:
    """An account may have neither. The commands can still be typed, so no failure here matters."""
    for offer in _set_menu, _set_panel:
        with suppress(Exception):
            await offer(api, lang)


async def _set_menu(api: Api, lang: Lang) -> None:
    """A bot has one menu, so ours takes the place only of none, or of our own in the other language."""
    menu = (await api.call("GET", "v2", "menu")).get("menu") or {}
    if _outline(menu.get("items")) in ([], _outline(_menu("en" if lang == "zh" else "zh"))):
        await api.call("PUT", "v2", "menu", body={"menu": {"items": _menu(lang)}})


async def _set_panel(api: Api, lang: Lang) -> None:
    items = [{"type": "command", "name": command.say(lang), "desc": label.say(lang)} for label, command in _COMMANDS]
    panel = {"items": items, "remark": _REMARK}
    records = (await api.call("GET", "v2", "panels", scope="c2c", limit="50")).get("records") or []  # 20 at most
    ours = next((record for record in records if record["panel"].get("remark") == _REMARK), None)
    if not records:  # the owner's own panel may be the only one that QQ shows, so it gets no rival
        await api.call("POST", "v2", "panels", body={"scope": "c2c", "target_type": "all", "panel": panel})
    elif ours and _outline(ours["panel"].get("items")) != _outline(items):
        await api.call("PUT", "v2", "panels", ours["panel_id"], body={"panel": panel})


def _menu(lang: Lang) -> list[dict[str, Any]]:
    items: list[dict[str, Any]] = [
        {"type": "send_message", "name": label.say(lang), "send_message": command.say(lang)}
        for label, command in _COMMANDS
    ]
    return [*items[:_IN_THE_BAR], {"type": "menu", "name": _MORE.say(lang), "sub_menu_items": items[_IN_THE_BAR:]}]


def _outline(items: list[dict[str, Any]] | None) -> list[object]:
    """Return what tells two lists of items apart, without the empty fields that QQ may add."""
    return [
        [*(item.get(name) or "" for name in ("name", "desc", "send_message")), _outline(item.get("sub_menu_items"))]
        for item in items or ()
    ]
