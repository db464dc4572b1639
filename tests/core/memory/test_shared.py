import pytest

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
