import pytest
from platformdirs import user_data_path

from bot.environment import load_environment, usual_home
from bot.settings import validated
from core.wording import UsageProblem

CLEAN = "CLAWDIARY_LANG=en\nCLAWDIARY_FLOAT_OPT_OUT=管家,b\n"


def load(folder, content, **process):
    (folder / ".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return validated(load_environment({"CLAWDIARY_HOME": str(folder / "own"), **process}, folder).own)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("DIARY", "DAIRY"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("gb18030"),
        "# note\nexport CLAWDIARY_LANG = 'en_US'  # mine\nCLAWDIARY_WORKERS=\nCLAWDIARY_FLOAT_OPT_OUT=管家, b,",
        "clawdiary_lang＝English\u3000\nCLAWDIARY_FLOAT_OPT_OUT=“管家，b”\nanother program's line\n",
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, content):
    settings = load(tmp_path, content)
    assert settings.lang == "en"
    assert settings.float_opt_out == ("管家", "b")
    assert settings.workers == 3


def test_the_environment_outranks_the_current_folder_which_outranks_our_own(tmp_path):
    (tmp_path / "own").mkdir()
    (tmp_path / "own/.env").write_text("CLAWDIARY_WORKERS=1\nCLAWDIARY_RUN_TIMEOUT=1\nCLAWDIARY_STEP_TIMEOUT=1\n")
    settings = load(tmp_path, "CLAWDIARY_WORKERS=2\nCLAWDIARY_RUN_TIMEOUT=2\n", CLAWDIARY_WORKERS="4")
    assert settings.workers == 4
    assert settings.run_timeout == 2
    assert settings.step_timeout == 1
    assert settings.agent_timeout == 280


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("CLAWDIARY_TIMEZONE=北京", "CLAWDIARY_TIMEZONE.*Asia/Shanghai"),
        ("CLAWDIARY_WORKERS=0", "CLAWDIARY_WORKERS.*1 to 32"),
        ("CLAWDIARY_RUN_TIMEOUT=nan", "CLAWDIARY_RUN_TIMEOUT.*seconds"),
        ("CLAWDIARY_LANG=fr", "zh or en"),
        ("A=1\n\nCLAWDIARY_LANG: en", "line 3"),
        ('CLAWDIARY_LANG="en', "line 1"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, content, complaint):
    with pytest.raises(UsageProblem, match=complaint):
        load(tmp_path, content)


@pytest.mark.parametrize("data_home", ["", "/srv/data"])
def test_the_usual_home_is_the_systems_place_for_data(monkeypatch, data_home):
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    if data_home:
        monkeypatch.setenv("XDG_DATA_HOME", data_home)
    assert usual_home() == user_data_path("clawdiary")
