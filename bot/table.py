"""The command table. The command line, every chat, Discord's own menu and help all come from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot import arguments as takes
from bot.arguments import Arguments
from bot.wording import layer_usage, learning, news, usage
from core.wording import Phrase


class Access(Enum):
    """Where an owner may call it. Nobody else may call anything."""

    ANYWHERE = auto()  # its handler gives a group counts only
    PRIVATE = auto()  # the terminal, or a private chat
    TERMINAL = auto()


class Tool(Enum):
    READS = auto()
    WRITES = auto()  # as the agent, or as a proposal
    READS_CONVERSATIONS = auto()  # only where the owner has opened them


@dataclass(frozen=True)
class Command:
    name: str
    chinese: str  # another name for it, if any
    about: Phrase
    arguments: type[Arguments]
    access: Access
    handler: str  # `module:function` in `bot.commands`; a name, so that nothing is imported before it is used
    tool: Tool | None = None  # whether agents may call it too, over MCP
    menu: str = ""  # the group that it sits in on Discord, which allows 25 entries under `/memory`


TOPICS = {
    usage.DAILY: (
        Command("today", "今天", usage.TODAY, takes.Today, Access.ANYWHERE, "diary:today", Tool.READS_CONVERSATIONS),
        Command("day", "日记", usage.DAY, takes.Day, Access.ANYWHERE, "diary:day", Tool.READS_CONVERSATIONS),
        Command("search", "搜索", usage.SEARCH, takes.Search, Access.PRIVATE, "search:search", Tool.READS),
        Command("remember", "记住", usage.REMEMBER, takes.Remember, Access.PRIVATE, "keeping:remember", Tool.WRITES),
        Command("forget", "忘记", usage.FORGET, takes.Entry, Access.PRIVATE, "forget:forget", Tool.WRITES),
        Command("review", "待定", usage.REVIEW, Arguments, Access.PRIVATE, "review:review"),
        Command("cleanup", "清理", usage.CLEANUP, takes.Cleanup, Access.PRIVATE, "cleanup:cleanup"),
        Command("why", "为什么", usage.WHY, takes.Entry, Access.PRIVATE, "why:why"),
        Command("undo", "撤销", usage.UNDO, takes.Undo, Access.PRIVATE, "undo:undo"),
        Command("status", "状态", layer_usage.STATUS, takes.Today, Access.PRIVATE, "status:status"),
        Command("news", "资讯", news.NEWS, takes.News, Access.PRIVATE, "news:news"),
    ),
    usage.NOTES: (
        Command("now", "当前", layer_usage.NOW, takes.Now, Access.PRIVATE, "now:now", Tool.WRITES),
        Command("log", "日志", layer_usage.LOG, takes.Log, Access.PRIVATE, "notes:log", Tool.WRITES),
        Command("tree", "目录", layer_usage.TREE, takes.Tree, Access.PRIVATE, "tree:tree", Tool.READS, "files"),
        Command("note", "笔记", layer_usage.NOTE, takes.Note, Access.PRIVATE, "notes:note", Tool.WRITES, "files"),
        Command(
            "posted", "发过吗", layer_usage.POSTED, takes.Posted, Access.PRIVATE, "posts:posted", Tool.READS, "files"
        ),
        Command("post", "发帖", layer_usage.POST, takes.Post, Access.PRIVATE, "posts:post", Tool.WRITES, "files"),
        Command(
            "heartbeat",
            "心跳",
            layer_usage.HEARTBEAT,
            takes.Heartbeat,
            Access.PRIVATE,
            "heartbeat:heartbeat",
            Tool.WRITES,
            "files",
        ),
        Command("context", "上下文", usage.CONTEXT, takes.Recall, Access.PRIVATE, "context:context", Tool.READS),
    ),
    usage.LEARNING: (
        Command("rule list", "规则", learning.RULE_LIST, takes.Listing, Access.PRIVATE, "rules:rule_list"),
        Command("rule add", "规则 添加", learning.RULE_ADD, takes.NewRule, Access.PRIVATE, "rules:add"),
        Command("rule kept", "规则 做到", learning.RULE_KEPT, takes.OneRule, Access.PRIVATE, "rules:kept"),
        Command("rule broke", "规则 违反", learning.RULE_BROKE, takes.OneRule, Access.PRIVATE, "rules:broke"),
        Command("rule archive", "规则 归档", learning.RULE_ARCHIVE, takes.OneRule, Access.PRIVATE, "rules:archive"),
        Command("retro", "复盘", learning.RETRO, takes.Today, Access.PRIVATE, "retro:retro", menu="rule"),
        Command(
            "learn list", "经验", learning.LEARN_LIST, takes.Listing, Access.PRIVATE, "learn:learn_list", Tool.READS
        ),
        Command(
            "learn add", "经验 添加", learning.LEARN_ADD, takes.NewLearning, Access.PRIVATE, "learn:add", Tool.WRITES
        ),
        Command("learn resolve", "经验 解决", learning.LEARN_RESOLVE, takes.Resolve, Access.PRIVATE, "learn:resolve"),
        Command("learn promote", "经验 提升", learning.LEARN_PROMOTE, takes.Promote, Access.PRIVATE, "learn:promote"),
        Command("learn skill", "经验 技能", learning.LEARN_SKILL, takes.Skill, Access.PRIVATE, "learn:skill"),
    ),
    usage.RUNNING: (
        Command("run", "整理", usage.RUN, takes.Run, Access.PRIVATE, "run:run"),
        Command("history", "历史", usage.HISTORY, Arguments, Access.PRIVATE, "undo:history"),
        Command("confirm", "确认", usage.CONFIRM, takes.Confirm, Access.PRIVATE, "proposals:confirm"),
        Command("reject", "取消", usage.REJECT, takes.Answer, Access.PRIVATE, "proposals:reject"),
        Command("job list", "任务 列表", usage.JOB_LIST, Arguments, Access.PRIVATE, "jobs:job_list"),
        Command("job run", "任务 运行", usage.JOB_RUN, takes.JobRun, Access.PRIVATE, "jobs:job_run"),
        Command("more", "更多", usage.MORE, Arguments, Access.ANYWHERE, "chat:more"),
        Command("pair", "配对", usage.PAIR, takes.Pair, Access.PRIVATE, "chat:pair"),
        Command("help", "帮助", usage.HELP, Arguments, Access.ANYWHERE, "chat:help"),
    ),
    usage.SETTING_UP: (
        Command("demo", "", usage.DEMO, Arguments, Access.TERMINAL, "demo:demo"),
        Command("init", "", layer_usage.INIT, takes.Init, Access.TERMINAL, "init:init"),
        Command("doctor", "", usage.DOCTOR, takes.Doctor, Access.TERMINAL, "doctor:doctor"),
        Command("connect", "", usage.CONNECT, takes.Connect, Access.TERMINAL, "connect:connect"),
        Command("serve", "", usage.SERVE, Arguments, Access.TERMINAL, "serve:serve"),
        Command("service", "", usage.SERVICE, takes.Service, Access.TERMINAL, "service:service"),
        Command("unpair", "", usage.UNPAIR, takes.Unpair, Access.TERMINAL, "chat:unpair"),
        Command("chat", "", usage.CHAT, Arguments, Access.TERMINAL, "chat:chat"),
        Command("mcp", "", usage.MCP, takes.Mcp, Access.TERMINAL, "mcp:mcp"),
        Command("bridge", "", usage.BRIDGE, Arguments, Access.TERMINAL, "bridge:bridge"),
    ),
}
COMMANDS = tuple(command for commands in TOPICS.values() for command in commands)
BY_NAME = {name: command for command in COMMANDS for name in (command.name, command.chinese) if name}
BY_NAME |= {
    name: BY_NAME[same] for name, same in (("规则 列表", "rule list"), ("经验 列表", "learn list"), ("新闻", "news"))
}


def find_command(words: Sequence[str]) -> tuple[Command | None, int]:
    """The command that the words begin with, and how many of them name it."""
    for count in 2, 1:
        if len(words) >= count and (command := BY_NAME.get(" ".join(words[:count]).lower())):
            return command, count
    return None, 0
