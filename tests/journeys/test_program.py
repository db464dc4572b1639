import json
import resource
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest

from tests.kit import DAY, ROOT, RULE, Host

HEAVY = """
    argparse asyncio dotenv filelock httpx markdown_it multiprocessing numpy onnxruntime opencc pydantic rapidfuzz regex
    rich statistics
"""


@pytest.mark.parametrize(("lang", "kept"), [("zh", "含税价"), ("en", "prices with tax")])
def test_the_demo_needs_nothing_and_touches_nothing_real(host, lang, kept):
    host.env |= {"CLAWDIARY_LANG": lang, "OPENCLAW_STATE_DIR": str(host.state), "TMPDIR": str(host.home)}
    host.env["CLAWDIARY_SHARED_WORKSPACE"] = str(host.workspace)
    before = host.files()
    done = host.program("demo", "--json")
    reply = json.loads(done.stdout)
    assert done.returncode == 0
    assert len(reply["agents"]) == 3
    assert kept in reply["text"]
    assert {Path(path).name for path in reply["files"]} >= {"MEMORY.md", "rules.md", "ERRORS.md"}
    assert "jasmine" not in reply["text"] + "".join(Path(path).read_text() for path in reply["files"])
    assert host.files() == before
    assert not host.own.exists()


@pytest.mark.parametrize("words", [["run"], ["nonsense"], ["day"]])
def test_json_is_one_object_even_for_an_error(tmp_path, words):
    done = Host(tmp_path).program(*words, "--json")
    assert done.returncode == 2
    assert not json.loads(done.stdout)["ok"]


def test_chinese_prints_in_the_locale_of_cron(host):
    host.chat(RULE)
    host.env |= {"LC_ALL": "POSIX", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    assert RULE in host.program("day", DAY).stdout


def test_runs_at_the_same_time_write_everything_once(tmp_path):
    alone, crowded = (Host(tmp_path / name).configure() for name in ("alone", "crowded"))
    alone.chat(RULE)
    crowded.chat(RULE)
    alone("run")
    with ThreadPoolExecutor() as threads:
        codes = list(threads.map(lambda _: crowded.program("run", "--date", DAY).returncode, range(4)))
    assert codes == [0] * 4
    assert crowded.files() == alone.files()


def test_a_disk_that_takes_no_more_loses_nothing(host):
    host.memory.write_text("# Mine\n")
    host("run")
    host.chat(RULE)
    before = host.files()
    done = host.program("run", "--date", DAY, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)))
    assert done.returncode == 1
    assert "disk space" in done.stdout + done.stderr
    assert host.files() == before
    host("run")
    assert RULE in host.memory.read_text()


def test_help_loads_nothing_heavy(host):
    loaded = host.program("--help", env=host.process_env() | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "bot.overview" in loaded
    assert not [name for name in ("pydantic", "sqlite3", "core.world", "rich") if f" {name}\n" in loaded]


@pytest.mark.parametrize("words", [("search", "invoice"), ("today",)])
def test_a_command_with_nothing_to_do_loads_nothing_heavy(host, words):
    """With the default settings, so with a model that is not ready where the `semantic` extra is installed."""
    env = {"PYTHONPATH": str(ROOT), "HOME": str(host.home), "HF_HUB_OFFLINE": "1", "PYTHONPROFILEIMPORTTIME": "1"}
    done = host.program(*words, env=env)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "core.world" in loaded
    assert not loaded.intersection(HEAVY.split())


def test_json_written_in_pieces_is_the_replys_own(host):
    host.chat(RULE, '记住，"引号"和反斜杠 \\ 都保留 😀')
    words = ("run", "--dry-run", "--date", DAY)
    assert (
        json.loads(host.program(*words, "--json").stdout)["agents"]
        == json.loads(json.dumps(host(*words).data))["agents"]
    )


def test_a_system_zone_that_is_a_plain_file_is_used(host):
    zone = host.home / "localtime"
    zone.write_bytes(files("tzdata").joinpath("zoneinfo/Asia/Shanghai").read_bytes())
    del host.env["CLAWDIARY_TIMEZONE"]
    host.env["TZ"] = str(zone)
    host.chat(RULE)
    assert host.program("run", "--date", DAY).returncode == 0
    assert "12:00" in host.summary.read_text()
