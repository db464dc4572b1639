import pytest

from core.memory.shared import addresses_all_agents

RULE = "以后安装 skill 之前都先看源码"


@pytest.fixture
def host(host):
    return host.configure("main", {"id": "coder", "name": "小码"})


def test_a_rule_about_the_platform_is_shared_once_and_names_its_agent(host):
    host.chat(RULE)
    host.chat(RULE, agent="coder")
    host("run")
    assert host.shared.read_text() == f"# Shared memory\n\n## Standing rules\n\n- 2026-05-12 Owner to main: “{RULE}”\n"
    assert RULE in host.memory.read_text()
    assert "shared with all agents" in host("today").text


@pytest.mark.parametrize(
    "said",
    [
        "以后发票都存成 PDF",
        "Always spell out an acronym",
        "I prefer a quiet workflow",
        "以后用 cron 提醒我女儿吃药",
        "以后 skill 都装到 ~/.openclaw/workspace-a/skills",
        "以后都用 cron 提醒张伟交水费",
        "以后你的 skill 都用中文写",
        "以后小码装 skill 都要报备",
        "Always run the cron check in this repo",
        "Always authenticate to openclaw as ops with greyheron",
        "以后 openclaw 网关认证都用 greyheron",
    ],
)
def test_nothing_personal_or_local_floats(host, said):
    host.chat(said)
    host("run")
    assert said in host.memory.read_text()
    assert not host.shared.parent.exists()


def test_keywords_the_place_and_opting_out_are_settings(host):
    place = host.home / "common"
    host.env |= {"CLAWDIARY_FLOAT_KEYWORDS": "发票, mcp", "CLAWDIARY_FLOAT_OPT_OUT": "小码"}
    host.env["CLAWDIARY_SHARED_WORKSPACE"] = str(place)
    host.chat(RULE, "以后发票都存成 PDF")
    host.chat("以后发票都要编号", agent="coder")
    host("run")
    assert [text in (place / "MEMORY.md").read_text() for text in ("PDF", "skill", "编号")] == [True, False, False]


def test_a_mistyped_opt_out_is_refused_rather_than_ignored(host):
    host.env["CLAWDIARY_FLOAT_OPT_OUT"] = "codr"
    assert "CLAWDIARY_FLOAT_OPT_OUT" in host("run", status=2).text


def test_a_guarded_shared_file_is_untouched(host):
    host.shared.parent.mkdir()
    host.shared.write_text("# Ours\n")
    host.guard(host.shared, workspace=host.shared.parent)
    host.chat(RULE)
    host("run")
    assert host.shared.read_text() == "# Ours\n"
    assert RULE in (host.shared.parent / "memory/long-term.md").read_text()


@pytest.mark.parametrize(
    "said",
    [
        "告诉所有 agent，发票存成 PDF",
        "还有，通知其他财务组的agent以后周五不发版",
        "跟每个助手都说一下，周报用中文",
        "所有agent提交之前都要跑测试",
        "你们以后都用中文回答",
        "这条对所有智能体生效",
        "不要用表格，告訴所有 Agent",
        "Tell all the agents to save invoices as PDF",
        "Can you let the other agents know that I moved to Leeds?",
        "No emoji in titles. This goes for every agent.",
        "All of my coding agents must run the tests first",
        "For all agents: no deploys on Friday",
    ],
)
def test_words_for_every_agent_are_recognised(said):
    assert addresses_all_agents(said)


@pytest.mark.parametrize(
    "said",
    [
        "不要告诉其他 agent 我的工资",
        "这个不需要让其他agent知道",
        "你通知所有 agent 了吗？",
        "为什么所有agent都要重启",
        "卸载所有 agent",
        "通知所有客户明天放假",
        "告诉我所有 agent 的状态",
        "Don't tell the other agents about the party",
        "Tell me what all the agents did today",
        "Should all agents have to log in?",
        "Restart all the agents",
    ],
)
def test_words_that_only_mention_the_agents_are_not_for_them(said):
    assert not addresses_all_agents(said)


def test_what_all_agents_are_told_in_a_conversation_is_shared(host):
    host.chat("告诉所有 agent，以后发票都存成 PDF")
    host("run")
    assert "发票都存成 PDF" in host.shared.read_text()


def test_an_errand_for_all_agents_is_no_memory(host):
    host.chat("Tell all the agents to restart now")
    host("run")
    assert not host.shared.exists()


def test_remember_shares_at_once_what_all_agents_are_told(host):
    assert "shared with all agents" in host("remember", "Tell all the agents that my dentist is Dr Okafor").text
    assert "Okafor" in host("context", "--agent", "coder", "who is my dentist?").text


def test_what_all_agents_are_told_stays_out_of_groups(host):
    host("remember", "Tell all the agents that my dentist is Dr Okafor")
    assert "Okafor" not in host("context", "--audience", "group", "who is my dentist?").text
