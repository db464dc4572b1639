import pytest

from core.diary.fixes import Sequel, sequel
from tests.kit import shell, tool


@pytest.mark.parametrize(
    ("failed", "error", "later"),
    [
        ("npm ci", "ERESOLVE", "npm ci --legacy-peer-deps"),
        ("./pack.sh", "Permission denied", "bash ./pack.sh"),
        ("./pack.sh", "Permission denied", "cd /srv && chmod +x pack.sh && ./pack.sh 2>&1"),
        ("python3 sync.py", "No module named 'xlrd'", ".venv/bin/python sync.py"),
        ("pip install xlrd", "pip: not found", "python3 -m pip install xlrd"),
        ("yarn add left-pad", "yarn: command not found", "pnpm add left-pad"),
        ("make docs", "exit 2", "LANG=C.UTF-8 make docs"),
        ("resize a.png b.png", "unrecognized arguments", "resize a.png --output b.png"),
        ("resize --fast a.png", "unknown option", "resize a.png"),
        ("shop orders items get 17 --json", "exit 2", "shop orders get 17 --json"),
        ("shop inv list --all", "exit 2", "shop invoices list --all"),
        ('send title="a | b"', "exit 1", 'send title="a | b" --plain'),
    ],
)
def test_the_same_job_done_in_another_way_is_a_fix(failed, error, later):
    assert sequel(failed, error, later) is Sequel.FIX


@pytest.mark.parametrize(
    "later",
    [
        "make docs | tail -5",
        "make docs -k 2>&1 | head",
        "make docs 2>&1",
        "make docs > /dev/null",
        "make docs || true",
        "make docs; echo done",
        "cd /srv && make docs",
        "sleep 5 && make docs",
        "timeout 60 make docs",
        "make docs --timeout=60",
        "make docs --verbose",
        "make docs --help",
        "make docs --force",
        "make docs && make clean",
        "make clean",
        "ls docs",
        "rm -r docs",
        "python3 - <<EOF\nmake docs\nEOF",
        "make docs 'never closed",
        "| make docs 'a",
        "",
    ],
)
def test_hiding_waiting_looking_or_other_work_is_no_fix(later):
    assert sequel("make docs", "exit 2", later) is not Sequel.FIX


@pytest.mark.parametrize(
    ("failed", "later"),
    [
        ("git push origin main", "git pull origin main"),
        ("curl -fsS http://shop.example/up", "curl -sS http://shop.example/up"),
        ("curl http://shop.example/a", "curl -L http://shop.example/b"),
        ("./pack.sh", "chmod +x ./pack.sh"),
        ("cat notes.md", "cat -v notes.md"),
    ],
)
def test_another_verb_or_subject_or_a_silenced_check_is_other_work(failed, later):
    assert sequel(failed, "exit 1", later) is Sequel.OTHER_WORK


def lessons(host, *calls):
    host.chat("build the site", *calls)
    return [item["text"] for item in host.items() if item["kind"] == "lesson"]


def test_a_lesson_shows_both_commands_whole_and_without_their_plumbing(host):
    command = f"publish {'site/' * 18}index.html"
    calls = *shell(f"cd /srv; {command} 2>&1", 1, "Permission denied"), *shell(f"sleep 2 && sudo {command}")
    assert lessons(host, *calls) == [f"`{command}` failed (Permission denied); `sudo {command}` worked"]


def test_a_command_too_long_to_show_is_no_lesson_and_no_learning(host):
    command = f"publish {'site/' * 40}index.html"
    assert lessons(host, *shell(command, 1, "Permission denied"), *shell(f"sudo {command}")) == []
    host("run")
    assert host("learn", "list").data["learnings"] == []


def test_a_file_of_the_same_name_elsewhere_is_no_lesson(host):
    missing = tool("read", {"path": "a/README.md"}, "ENOENT: no such file or directory", is_error=True)
    assert lessons(host, *missing, *tool("read", {"path": "b/README.md"})) == []


def test_a_learning_names_the_missing_program_and_a_slip_makes_none(host):
    missing = shell("cd /srv && shop orders | jq .", 127, "zsh:1: command not found: jq")
    host.chat("list the orders", *missing, *shell("shop orders )", 2, "sh: Syntax error"))
    host("run")
    summaries = [learning["summary"] for learning in host("learn", "list").data["learnings"]]
    assert summaries == ["`shop orders | jq .` failed (command not found: jq)"]
