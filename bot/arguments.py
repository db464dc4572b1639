"""What each command takes. The phrase in a field's annotation explains it; it is a flag unless `POSITIONAL`."""

from __future__ import annotations  # only those of the command that is run are evaluated

from typing import Annotated, Literal

from bot.fields import Check, Convert, Fields, Named
from bot.wording import learning, memories, news, plain_words, todo, usage, week, workspace_usage, writer
from core.options import MOST_TOKENS

POSITIONAL = object()
SPACED = object()  # it takes all the words that are left
FREE_TEXT = object()  # in a chat it runs to the end of the line, exactly as typed
TERMINAL_ONLY = object()

NEWS_SHOWN = 15
_LONGEST_QUERY = 4000

_IN_CHINESE = {
    "经验": "lessons",
    "教训": "lessons",
    "决策": "decisions",
    "项目": "projects",
    "人物": "people",
    "偏好": "preferences",
    "查看": "show",
    "待办": "todo",
    "优先": "priority",
    "完成": "done",
    "日记": "diary",
    "梦": "dream",
    "策略": "strategy",
    "收件箱": "inbox",
    "长文": "vault",
    "纠正": "correction",
    "做法": "practice",
    "错误": "error",
    "需求": "feature",
    "多看": "more",
    "多": "more",
    "少看": "less",
    "少": "less",
}


def in_english(word: object) -> object:
    return _IN_CHINESE.get(word, word.lower()) if isinstance(word, str) else word


Translated = Convert(in_english)
Words = Annotated[str, Check(pattern=r"\S", max_length=200)]
FirstShown = Annotated[int, Named("from"), Check(ge=1, le=100_000), memories.FIRST_SHOWN]


class Arguments(Fields):
    """Those of a command that takes none."""


class Today(Arguments):
    agent: Annotated[str | None, usage.AGENT] = None


class DiaryOfToday(Today):
    all: Annotated[bool, usage.WHOLE_DIARY] = False
    tokens: Annotated[bool, plain_words.ONLY_TOKENS] = False


class Day(Arguments):
    date: Annotated[str, POSITIONAL, SPACED, usage.A_DAY]
    agent: Annotated[str | None, usage.AGENT] = None
    all: Annotated[bool, usage.WHOLE_DIARY] = False
    tokens: Annotated[bool, plain_words.ONLY_TOKENS] = False


class Todo(Today):
    first: FirstShown = 1


class Done(Arguments):
    id: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, todo.AN_ITEM]
    agent: Annotated[str | None, usage.AGENT] = None


class WeekEnding(Arguments):
    date: Annotated[str, POSITIONAL, SPACED, week.LAST_DAY] = ""
    agent: Annotated[str | None, usage.AGENT] = None
    tokens: Annotated[bool, plain_words.ONLY_TOKENS] = False


class Run(Arguments):
    date: Annotated[str | None, usage.ONLY_DAY] = None
    since: Annotated[str | None, usage.SINCE] = None
    agent: Annotated[str | None, usage.AGENT] = None
    dry_run: Annotated[bool, usage.DRY_RUN] = False
    redo: Annotated[bool, usage.REDO] = False


class Undo(Arguments):
    id: Annotated[int | None, POSITIONAL, usage.AN_ID] = None


class Remember(Arguments):
    text: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.TEXT]
    agent: Annotated[str | None, usage.TO_AGENT] = None
    under: Annotated[
        Literal["lessons", "decisions", "projects", "people", "preferences"] | None, Translated, workspace_usage.UNDER
    ] = None
    subject: Annotated[Words | None, workspace_usage.SUBJECT] = None


class OfAgent(Arguments):
    agent: Annotated[str | None, usage.FOR_AGENT] = None


class Init(Arguments):
    yes: Annotated[bool, workspace_usage.YES] = False
    agent: Annotated[str | None, usage.AGENT] = None
    remove: Annotated[bool, workspace_usage.TAKE_DOWN] = False


class AddBot(Arguments):
    platform: Annotated[str | None, POSITIONAL, workspace_usage.A_CHAT] = None


class Tree(OfAgent):
    path: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, workspace_usage.A_BRANCH] = ""


class Now(OfAgent):
    action: Annotated[
        Literal["show", "todo", "priority", "done"], Translated, POSITIONAL, workspace_usage.NOW_ACTION
    ] = "show"
    text: Annotated[str, Check(max_length=200), POSITIONAL, SPACED, FREE_TEXT, workspace_usage.A_POINT] = ""


class Log(OfAgent):
    title: Annotated[Words, POSITIONAL, workspace_usage.A_TITLE]
    body: Annotated[str, Check(max_length=_LONGEST_QUERY), POSITIONAL, SPACED, FREE_TEXT, workspace_usage.A_BODY] = ""


class Note(OfAgent):
    kind: Annotated[
        Literal["diary", "dream", "strategy", "inbox", "vault"], Translated, POSITIONAL, workspace_usage.NOTE_KIND
    ]
    title: Annotated[Words, POSITIONAL, workspace_usage.A_TITLE]
    text: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, workspace_usage.NOTE_TEXT] = ""
    folder: Annotated[Words | None, workspace_usage.VAULT_FOLDER] = None
    tags: Annotated[Words | None, workspace_usage.TAGS] = None
    file: Annotated[str | None, TERMINAL_ONLY, workspace_usage.FROM_FILE] = None


class Posted(OfAgent):
    platform: Annotated[Words, POSITIONAL, workspace_usage.A_PLATFORM]
    text: Annotated[
        str, Check(pattern=r"\S", max_length=_LONGEST_QUERY), POSITIONAL, SPACED, FREE_TEXT, workspace_usage.A_POST
    ]


class Post(OfAgent):
    platform: Annotated[Words, POSITIONAL, workspace_usage.A_PLATFORM]
    title: Annotated[Words, POSITIONAL, SPACED, FREE_TEXT, workspace_usage.A_TITLE]
    url: Annotated[str | None, Check(pattern=r"^https?://\S+$", max_length=2000), workspace_usage.A_URL] = None
    about: Annotated[str | None, Check(max_length=1000), workspace_usage.ABOUT_POST] = None


class Heartbeat(OfAgent):
    done: Annotated[Words | None, workspace_usage.CHECK_DONE] = None
    every: Annotated[int | None, Check(ge=1, le=525_600), workspace_usage.EVERY] = None


class Listing(Today):
    all: Annotated[bool, learning.ALL] = False


class NewRule(OfAgent):
    text: Annotated[Words, POSITIONAL, SPACED, FREE_TEXT, learning.A_RULE]


class OneRule(Today):
    id: Annotated[Words, POSITIONAL, SPACED, FREE_TEXT, learning.A_RULES_ID]


class NewLearning(OfAgent):
    kind: Annotated[Literal["correction", "practice", "error", "feature"], Translated, POSITIONAL, learning.A_KIND]
    text: Annotated[str, Check(pattern=r"\w", max_length=400), POSITIONAL, SPACED, FREE_TEXT, learning.A_SUMMARY]
    action: Annotated[str | None, Check(max_length=400), learning.AN_ACTION] = None
    priority: Annotated[Literal["low", "medium", "high", "critical"], learning.A_PRIORITY] = "medium"


class OneLearning(Today):
    id: Annotated[Words, POSITIONAL, learning.A_LEARNINGS_ID]


class Resolve(OneLearning):
    notes: Annotated[str, Check(max_length=1000), POSITIONAL, SPACED, FREE_TEXT, learning.NOTES] = ""
    commit: Annotated[Words | None, learning.A_COMMIT] = None


class Promote(OneLearning):
    to: Annotated[str | None, Check(pattern=r"(?i)^(?:soul|agents|tools)(?:\.md)?$"), learning.A_TARGET] = None


class Skill(OneLearning):
    name: Annotated[str, Check(pattern=r"^(?:[a-zA-Z][a-zA-Z0-9-]{0,39})?$"), POSITIONAL, learning.A_SKILLS_NAME] = ""


class News(Arguments):
    action: Annotated[Literal["show", "more", "less", "unmark"], Translated, POSITIONAL, news.AN_ACTION] = "show"
    id: Annotated[str, POSITIONAL, news.A_STORY] = ""
    limit: Annotated[int, Check(ge=1, le=500), news.LIMIT] = NEWS_SHOWN


class Entry(Arguments):
    id: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.AN_ENTRY]
    agent: Annotated[str | None, usage.AGENT] = None


class Memories(Today):
    words: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, memories.ONLY_WITH] = ""
    first: Annotated[int | None, Named("from"), Check(ge=1), memories.FIRST_SHOWN] = None
    all: Annotated[bool, usage.WHOLE_DIARY] = False


class Edit(Today):
    id: Annotated[str, POSITIONAL, memories.AN_ENTRY]
    text: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, memories.NEW_WORDS] = ""


class Search(Arguments):
    query: Annotated[str, Check(pattern=r"\S", max_length=_LONGEST_QUERY), POSITIONAL, SPACED, FREE_TEXT, usage.QUERY]
    agent: Annotated[str | None, usage.AGENT] = None
    within: Annotated[Literal["memory", "conversations", "all"], Named("in"), usage.WITHIN] = "all"
    limit: Annotated[int, Check(ge=1, le=100), usage.LIMIT] = 10
    user: Annotated[bool, usage.ONLY_SHARED] = False
    repo: Annotated[bool, usage.ONLY_OWN] = False
    both: Annotated[bool, usage.BOTH_SCOPES] = False
    first: FirstShown = 1


class OneHit(Arguments):
    hit: Annotated[str, POSITIONAL, usage.A_HIT]


class Recall(Arguments):
    message: Annotated[str, POSITIONAL, SPACED, FREE_TEXT, usage.MESSAGE]
    agent: Annotated[str | None, usage.FOR_AGENT] = None
    budget: Annotated[int | None, Check(ge=0, le=MOST_TOKENS), usage.BUDGET] = None
    audience: Annotated[Literal["owner", "group"], usage.AUDIENCE] = "owner"
    tier: Annotated[Literal["minimal", "standard", "full", "sub-agent"] | None, usage.TIER] = None
    restore: Annotated[bool, usage.RESTORE] = False


class Cleanup(Arguments):
    agent: Annotated[str | None, usage.AGENT] = None
    details: Annotated[str | None, usage.DETAILS] = None
    step: Annotated[str | None, usage.STEP] = None
    move: Annotated[bool, usage.MOVE] = False


class Answer(Arguments):
    id: Annotated[str, POSITIONAL, SPACED, usage.A_PROPOSAL]


class Confirm(Answer):
    both: Annotated[bool, usage.BOTH] = False


class JobRun(Arguments):
    name: Annotated[str, POSITIONAL, usage.A_JOB]
    deliver: Annotated[Literal["outbox", "print", "openclaw"], TERMINAL_ONLY, usage.DELIVER] = "outbox"


class Pair(Arguments):
    code: Annotated[str | None, POSITIONAL, usage.A_CODE] = None


class Unpair(Arguments):
    id: Annotated[str, POSITIONAL, usage.AN_OWNER]


class Help(Arguments):
    all: Annotated[bool, usage.EVERY_COMMAND] = False


class Status(Today):
    all: Annotated[bool, workspace_usage.IN_DETAIL] = False


class Service(Arguments):
    action: Annotated[Literal["install", "status", "remove", "start"], POSITIONAL, usage.AN_ACTION] = "install"


class Writer(Arguments):
    action: Annotated[Literal["on", "off", "status"], POSITIONAL, writer.AN_ACTION] = "status"


class Connect(Arguments):
    channel: Annotated[str | None, usage.CHANNEL] = None
    to: Annotated[str | None, usage.TO] = None
    no_jobs: Annotated[bool, usage.NO_JOBS] = False
    no_plugin: Annotated[bool, usage.NO_PLUGIN] = False
    remove: Annotated[bool, usage.REMOVE] = False


class Mcp(Arguments):
    agent: Annotated[str | None, usage.AS_AGENT] = None


class Doctor(Arguments):
    send: Annotated[bool, usage.SEND] = False
