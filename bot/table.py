"""The command table. The command line, every chat, Discord's own menu and help all come from it."""

from collections.abc import Sequence
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import Struct

from bot.wording import learning, memories, news, todo, usage, week, workspace_usage, writer
from core.wording import Phrase

if TYPE_CHECKING:
    from bot.arguments import Arguments


class Access(Enum):
    """Where an owner may call it. Nobody else may call anything."""

    ANYWHERE = auto()  # its handler gives a group counts only
    PRIVATE = auto()  # the terminal, or a private chat
    TERMINAL = auto()


class Tool(Enum):
    READS = auto()
    WRITES = auto()  # as the agent, or as a proposal
    READS_CONVERSATIONS = auto()  # only where the owner has opened them


class Command(Struct, frozen=True):
    """Its arguments and its handler are given by name, so that nothing is imported before it is used."""

    name: str
    chinese: str  # another name for it, if any
    about: Phrase
    takes: str  # a class in `bot.arguments`
    handler: str  # `module:function` in `bot.commands`
    tool: Tool | None = None  # whether agents may call it too
    menu: str = ""  # the group that it sits in on Discord, which allows 25 entries under `/memory`
    access: Access = Access.PRIVATE

    @property
    def arguments(self) -> type["Arguments"]:
        model: type[Arguments] = getattr(import_module("bot.arguments"), self.takes)
        return model


TOPICS = {
    usage.DAILY: (
        Command(
            "today",
            "今天",
            usage.TODAY,
            "DiaryOfToday",
            "diary:today",
            Tool.READS_CONVERSATIONS,
            access=Access.ANYWHERE,
        ),
        Command("day", "日记", usage.DAY, "Day", "diary:day", Tool.READS_CONVERSATIONS, access=Access.ANYWHERE),
        Command(
            "week", "周报", week.ABOUT, "WeekEnding", "week:week", Tool.READS_CONVERSATIONS, access=Access.ANYWHERE
        ),
        Command("todo", "待办", todo.TODO, "Todo", "todo:todo"),
        Command("done", "办完", todo.DONE, "Done", "todo:done"),
        Command("search", "搜索", usage.SEARCH, "Search", "search:search", Tool.READS),
        Command("open", "打开", usage.OPEN, "OneHit", "search:read_around", menu="manage"),
        Command("remember", "记住", usage.REMEMBER, "Remember", "remember:remember", Tool.WRITES),
        Command("list", "列表", memories.LIST, "Memories", "memories:list_memories"),
        Command("edit", "修改", memories.EDIT, "Edit", "edit:edit", menu="manage"),
        Command("share", "共享", memories.SHARE, "Entry", "memories:share", menu="manage"),
        Command("forget", "忘记", usage.FORGET, "Entry", "forget:forget", Tool.WRITES),
        Command("review", "待定", usage.REVIEW, "Arguments", "review:review"),
        Command("cleanup", "清理", usage.CLEANUP, "Cleanup", "cleanup:cleanup"),
        Command("why", "为什么", usage.WHY, "Entry", "why:why", menu="manage"),
        Command("undo", "撤销", usage.UNDO, "Undo", "undo:undo"),
        Command("status", "状态", workspace_usage.STATUS, "Status", "status:status", menu="manage"),
        Command("news", "资讯", news.NEWS, "News", "news:news"),
    ),
    usage.NOTES: (
        Command("now", "当前", workspace_usage.NOW, "Now", "now:now", Tool.WRITES, "files"),
        Command("log", "日志", workspace_usage.LOG, "Log", "notes:log", Tool.WRITES, "files"),
        Command("tree", "目录", workspace_usage.TREE, "Tree", "tree:tree", Tool.READS, "files"),
        Command("note", "笔记", workspace_usage.NOTE, "Note", "notes:note", Tool.WRITES, "files"),
        Command("posted", "发过吗", workspace_usage.POSTED, "Posted", "posts:posted", Tool.READS, "files"),
        Command("post", "发帖", workspace_usage.POST, "Post", "posts:post", Tool.WRITES, "files"),
        Command(
            "heartbeat", "心跳", workspace_usage.HEARTBEAT, "Heartbeat", "heartbeat:heartbeat", Tool.WRITES, "files"
        ),
        Command("context", "上下文", usage.CONTEXT, "Recall", "context:context", Tool.READS, "files"),
    ),
    usage.LEARNING: (
        Command("rule list", "规则", learning.RULE_LIST, "Listing", "rules:rule_list"),
        Command("rule add", "规则 添加", learning.RULE_ADD, "NewRule", "rules:add"),
        Command("rule kept", "规则 做到", learning.RULE_KEPT, "OneRule", "rules:kept"),
        Command("rule broke", "规则 违反", learning.RULE_BROKE, "OneRule", "rules:broke"),
        Command("rule archive", "规则 归档", learning.RULE_ARCHIVE, "OneRule", "rules:archive"),
        Command("retro", "复盘", learning.RETRO, "Listing", "retro:retro", menu="rule"),
        Command("learn list", "经验", learning.LEARN_LIST, "Listing", "learn:learn_list", Tool.READS),
        Command("learn add", "经验 添加", learning.LEARN_ADD, "NewLearning", "learn:add", Tool.WRITES),
        Command("learn resolve", "经验 解决", learning.LEARN_RESOLVE, "Resolve", "learn:resolve"),
        Command("learn promote", "经验 提升", learning.LEARN_PROMOTE, "Promote", "learn:promote"),
        Command("learn skill", "经验 技能", learning.LEARN_SKILL, "Skill", "learn:skill"),
    ),
    usage.RUNNING: (
        Command("run", "整理", usage.RUN, "Run", "run:run", menu="manage"),
        Command("history", "历史", usage.HISTORY, "Arguments", "undo:history", menu="manage"),
        Command("confirm", "确认", usage.CONFIRM, "Confirm", "confirm:confirm", menu="manage"),
        Command("reject", "取消", usage.REJECT, "Answer", "confirm:reject", menu="manage"),
        Command("job list", "任务 列表", usage.JOB_LIST, "Arguments", "jobs:job_list"),
        Command("job run", "任务 运行", usage.JOB_RUN, "JobRun", "jobs:job_run"),
        Command("more", "更多", usage.MORE, "Arguments", "chat:more", access=Access.ANYWHERE),
        Command("pair", "配对", usage.PAIR, "Pair", "chat:pair"),
        Command("help", "帮助", usage.HELP, "Help", "help:help", access=Access.ANYWHERE),
    ),
    usage.SETTING_UP: (
        Command("demo", "", usage.DEMO, "Arguments", "demo:demo", access=Access.TERMINAL),
        Command("init", "", workspace_usage.INIT, "Init", "init:init", access=Access.TERMINAL),
        Command("add-bot", "", workspace_usage.ADD_BOT, "AddBot", "add_bot:add_bot", access=Access.TERMINAL),
        Command("doctor", "", usage.DOCTOR, "Doctor", "doctor:doctor", access=Access.TERMINAL),
        Command("connect", "", usage.CONNECT, "Connect", "connect:connect", access=Access.TERMINAL),
        Command("writer", "", writer.ABOUT, "Writer", "writer:writer", access=Access.TERMINAL),
        Command("serve", "", usage.SERVE, "Arguments", "serve:serve", access=Access.TERMINAL),
        Command("service", "", usage.SERVICE, "Service", "service:service", access=Access.TERMINAL),
        Command("unpair", "", usage.UNPAIR, "Unpair", "chat:unpair", access=Access.TERMINAL),
        Command("chat", "", usage.CHAT, "Arguments", "chat:chat", access=Access.TERMINAL),
        Command("mcp", "", usage.MCP, "Mcp", "mcp:mcp", access=Access.TERMINAL),
        Command("bridge", "", usage.BRIDGE, "Arguments", "bridge:bridge", access=Access.TERMINAL),
    ),
}
COMMANDS = tuple(command for commands in TOPICS.values() for command in commands)
BY_NAME = {name: command for command in COMMANDS for name in (command.name, command.chinese) if name}
BY_NAME |= {
    name: BY_NAME[same]
    for name, same in (
        ("规则 列表", "rule list"),
        ("经验 列表", "learn list"),
        ("新闻", "news"),
        ("编辑", "edit"),
        ("分享", "share"),
    )
}


def find_command(words: Sequence[str]) -> tuple[Command | None, int]:
    """The command that the words begin with, and how many of them name it."""
    for count in 2, 1:
        if len(words) >= count and (command := BY_NAME.get(" ".join(words[:count]).lower())):
            return command, count
    return None, 0
