"""Which kept items concern the platform itself, and so every agent."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.openclaw.installation import Agent
from core.store.items import Item, Kind
from core.text.patterns import either
from core.text.secrets import is_about_signing_in
from core.text.words import folded

_PERSONAL = either(
    r"我的|我家|我们|咱|我[爸妈儿女孩老是住叫在]|老婆|老公|孩子|女儿|儿子|同事|客户|老板|朋友|生日|工资|[病药]|体检|简历|面试|账号",
    r"\b(?:my|mine|our|i am|i'm|wife|husband|son|daughter|kids?|boss|client|colleague|birthday|salary|doctor)\b",
    r"提醒|叫我|\b(?:remind|wake|dr|mrs?|ms)\b",  # the platform as a means to something in the owner's life
    r"@\w|\d{7}|(?:\d{1,3}\.){3}\d",
)
_LOCAL = either(
    r"你的|你自己的|你负责|你是|你就?叫|只有你|[这本那]个?(?:项目|仓库|群|号|工作区|目录|agent|技能|skill|任务|定时任务|工作流|cron)|这里|这边",
    r"\b(?:your|you are|you're|only you|here)\b",
    r"\b(?:this (?:\w+ )?(?:repo|project|group|chat|agent|folder|job|skill|workflow))\b",
    r"workspace|工作区|(?:^|[^\w/])(?:~|\.{1,2})?/[\w.]|[a-z]:\\",
    r"\b(?:(?:language|writing|social|soft|people) skills?|skill level|github workflow)\b",
)


@dataclass(frozen=True)
class FloatUp:
    keywords: Sequence[str]
    opted_out: frozenset[str]

    def lifts(self, item: Item, agents: Sequence[Agent]) -> bool:
        """Whether the item is shared. Not with a name or a folder in it, since other agents' rules differ in those."""
        text = folded(item.text)
        if item.agent in self.opted_out or item.kind in (Kind.PREFERENCE, Kind.LESSON) or "identity" in item.evidence:
            return False
        if is_about_signing_in(text) or not any(_mentions(text, folded(word)) for word in self.keywords):
            return False
        names = {folded(name) for agent in agents for name in (agent.id, agent.name)} - {"", "openclaw"}
        return not (_PERSONAL.search(text) or _LOCAL.search(text) or any(_mentions(text, name) for name in names))


def _mentions(text: str, word: str) -> bool:
    """Whether it is there as a word of its own: "cron" is not in "acronym"."""
    if not word.isascii() or word not in text:
        return word in text
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(word)}(?:s|tab|jobs?)?(?![a-z0-9])", text))
