"""The commands, flags, tools and settings that have been released. One may go only with a step in the changelog."""

import pytest

from bot import help
from bot.agents.tools import offered
from bot.arguments import POSITIONAL
from bot.settings import Settings, validated
from bot.table import BY_NAME

COMMANDS = [
    ("today", "今天", "--agent"),
    ("day", "日记", "date --agent"),
    ("search", "搜索", "query --agent --in --limit --user --repo --both"),
    ("remember", "记住", "text --agent --under --subject"),
    ("forget", "忘记", "id --agent"),
    ("review", "待定", ""),
    ("cleanup", "清理", "--agent --step --move"),
    ("why", "为什么", "id --agent"),
    ("undo", "撤销", "id"),
    ("status", "状态", "--agent"),
    ("news", "资讯", "action id --limit"),
    ("now", "当前", "--agent action text"),
    ("log", "日志", "--agent title body"),
    ("tree", "目录", "--agent path"),
    ("note", "笔记", "--agent kind title text --folder --tags --file"),
    ("posted", "发过吗", "--agent platform text"),
    ("post", "发帖", "--agent platform title --url --about"),
    ("heartbeat", "心跳", "--agent --done --every"),
    ("context", "上下文", "message --agent --budget --audience --tier --restore"),
    ("rule list", "规则", "--agent --all"),
    ("rule add", "规则 添加", "--agent text"),
    ("rule kept", "规则 做到", "--agent id"),
    ("rule broke", "规则 违反", "--agent id"),
    ("rule archive", "规则 归档", "--agent id"),
    ("retro", "复盘", "--agent"),
    ("learn list", "经验", "--agent --all"),
    ("learn add", "经验 添加", "--agent kind text --action --priority"),
    ("learn resolve", "经验 解决", "--agent id notes --commit"),
    ("learn promote", "经验 提升", "--agent id --to"),
    ("learn skill", "经验 技能", "--agent id name"),
    ("run", "整理", "--date --since --agent --dry-run --redo"),
    ("history", "历史", ""),
    ("confirm", "确认", "id --both"),
    ("reject", "取消", "id"),
    ("job list", "任务 列表", ""),
    ("job run", "任务 运行", "name --deliver"),
    ("more", "更多", ""),
    ("pair", "配对", "code"),
    ("help", "帮助", ""),
    ("demo", "", ""),
    ("init", "", "--yes --agent --remove"),
    ("doctor", "", "--send"),
    ("connect", "", "--channel --to --no-jobs --no-plugin --remove"),
    ("serve", "", ""),
    ("service", "", "action"),
    ("unpair", "", "id"),
    ("chat", "", ""),
    ("mcp", "", "--agent"),
    ("bridge", "", ""),
]
TOOLS = """
    today day search remember forget now log tree note posted post heartbeat context learn_list learn_add
""".split()
SETTINGS = """
    home lang timezone shared_workspace owner_ids read_deleted float_keywords float_opt_out workers run_timeout
    agent_timeout step_timeout llm_base_url llm_api_key llm_model llm_daily_tokens llm_timeout embed_model
    embed_base_url embed_api_key context_budget stale_days archive_days unmodified_days graduation_days vault
    mcp_conversations mcp_other_agents nightly_at push_at targets qq_app_id qq_app_secret qq_owners qq_api_base
    qq_auth_url feishu_app_id feishu_app_secret feishu_owners feishu_domain discord_token discord_owners
    discord_api_base discord_gateway_url discord_proxy news_feeds news_interests news_pages news_cdp_url news_pause
    news_timeout news_at news_report_at news_targets news_folder producthunt_token producthunt_url notion_token
    notion_all notion_top notion_api_base
""".split()


@pytest.mark.parametrize(("name", "chinese", "arguments"), COMMANDS, ids=[row[0] for row in COMMANDS])
def test_a_command_keeps_its_names_its_flags_and_the_order_of_its_words(name, chinese, arguments):
    fields = BY_NAME[name].arguments.by_name()
    words = [word for word in arguments.split() if not word.startswith("--")]
    positional = [word for word, field in fields.items() if POSITIONAL in field.metadata]
    flags = [help.flag(word) for word in fields if word not in positional]
    assert BY_NAME[chinese or name].name == name
    assert positional[: len(words)] == words
    assert set(arguments.split()) <= {*words, *flags}
    assert {word for word, field in fields.items() if field.is_required()} <= set(words)


def test_every_tool_is_still_offered(host):
    host.env["CLAWDIARY_MCP_CONVERSATIONS"] = "true"
    assert set(TOOLS) <= offered(host.context()).keys()


def test_every_setting_is_still_read():
    assert set(SETTINGS) <= Settings.by_name().keys()


@pytest.mark.parametrize("sender", ["users/123", "googlechat:users/123", "matrix:@ann/work:example.org"])
def test_a_slash_inside_an_owners_id_stays(sender):
    assert validated({"owner_ids": sender}).owner_ids == (sender,)


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("/memory job run weekly", "job run"),
        ("/memory job run news-report", "job run"),
        ("/记忆 经验 提升 ERR-20260512-001", "learn promote"),
        ("/记忆 经验 技能 ERR-20260512-001", "learn skill"),
    ],
)
def test_an_exact_command_is_not_taken_for_plain_words(host, line, command):
    assert host.talk(line).data["understood"] == command


@pytest.mark.parametrize("typed", ["/memory remember ", "/记忆 记住", "/记忆 记住："])
@pytest.mark.parametrize("note", ["以后不要问我为什么", "每天中午问我吃饭了吗"])
def test_a_note_that_ends_like_a_question_is_saved(host, typed, note):
    host.talk(typed + note)
    assert note in host.memory.read_text()
