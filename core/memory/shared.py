"""Which kept items are for every agent: those addressed to them all, and those about the platform itself."""

import re
from collections.abc import Sequence

from msgspec import Struct

from core.openclaw.installation import Agent
from core.store.items import Item, Kind
from core.text.patterns import either, lazy
from core.text.secrets import is_about_signing_in
from core.text.words import folded

TO_ALL_AGENTS = "to_all_agents"  # the evidence on an item whose message addresses them all

# The agents as a group: a word for "all", perhaps the team's name, and a word for an agent.
_GROUP_ZH = (
    r"(?:(?:所有|全部|全体|每一?[个位]|各[个位]?|其[他它余]|别的)[^，。；：,;:]{0,10}?"
    r"(?:(?<![a-z-])(?:agent|bot)s?(?![a-z.-])|智能体|助手|机器人|分身|龙虾)"
    r"|你们(?:所有人|全部|每个|几个|大家)?(?=都|以后|今后))"
)
_GROUP_EN = (
    r"(?:\b(?:all|every|each|(?:the|my) other)(?: (?:of|the|my|our|your|other))*+(?: [\w-]+)?? "
    r"(?:agent|bot|assistant)s?\b(?![.']\w)|\ball of you\b)"
)
_GROUP_SIGNS = (
    *"agent bot assistant 智能体 助手 机器人 分身 龙虾 你们".split(),
    "all of you",
)  # one is in each
# They are addressed where they are told something, are bound to something, or are what a rule is for.
_ADDRESSED = either(
    rf"(?:告诉|通知|告知|转告|提醒|要求|让|叫|(?:同步|共享|分享|广播|传达)[给到]|适用于)(?:一下)?[：: ]*{_GROUP_ZH}",
    rf"[跟和对给向]{_GROUP_ZH} ?都?(?:说|讲|同步|生效|适用|有效)",
    rf"(?:^|以后|今后|起)[： :]*{_GROUP_ZH}[^，,你我]{{0,12}}?(?:都|要|必须|一律|不[准许得]|禁止|应该|统一|记住|注意)",
    rf"\b(?:tell|inform|notify|remind|instruct|let|have|make sure|ensure|want|need) {_GROUP_EN}",
    rf"\b(?:(?:goes|holds|rule|is) for|appl(?:y|ies) to) {_GROUP_EN}",
    rf"\b(?:share (?:\w+ )?with|pass (?:\w+ )?(?:on |along )?to) {_GROUP_EN}",
    rf"{_GROUP_EN} (?:\w+ )?(?:must|should|shall|needs? to|ha(?:ve|s) to|(?:are|is) to|may not)\b",
    rf"^(?:for |to )?{_GROUP_EN} ?[:,]",
)
# What stands before that, in the same clause, can take it back or make it a question.
_NOT_MEANT = either(
    r"不[要用必需许准能想]|(?<![分区特个])别|无需|没有?|为什么|为啥|怎[么样]|如何|是否",
    r"\b(?:not|never|no need|why|how|whether|did)\b|n['’]t\b",
)
_CLAUSE_END = lazy(r"[。！？；，\n]|[.!?;]\s")
_ASKS = either(r"[了过有](?:吗|么|没有?)\W*$", r"^(?:do|does|should|must|are|is|what|which)\b.*\?$")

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


def addresses_all_agents(text: str) -> bool:
    """Whether the words are meant for every agent. That does not say that they last: an errand can be."""
    plain = folded(text)
    if not any(map(plain.__contains__, _GROUP_SIGNS)):
        return False
    for clause in map(str.strip, _CLAUSE_END.split(plain)):
        addressed = _ADDRESSED.search(clause)
        if addressed and not _NOT_MEANT.search(clause[: addressed.start()]) and not _ASKS.search(clause):
            return True
    return False


class FloatUp(Struct, frozen=True):
    keywords: Sequence[str]
    opted_out: frozenset[str]

    def lifts(self, item: Item, agents: Sequence[Agent]) -> bool:
        """Whether a kept item goes to shared memory too."""
        is_for_all = TO_ALL_AGENTS in item.evidence or (not item.pointer and addresses_all_agents(item.text))
        return (is_for_all and item.agent not in self.opted_out) or self.is_about_the_platform(item, agents)

    def is_about_the_platform(self, item: Item, agents: Sequence[Agent]) -> bool:
        """Not with a name or a folder in it, since other agents' rules differ in those."""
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
