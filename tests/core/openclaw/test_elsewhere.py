"""A gateway in a container or under another account spells its paths for itself."""

from datetime import timedelta
from pathlib import Path

import pytest

from tests.kit import NIGHT, RULE

INSIDE = Path("/home/node/.openclaw/workspace")


def test_a_trust_record_under_an_unknown_path_guards_the_file_that_it_names(host):
    host.memory.write_text("- by the agent\n")
    host.guard(host.memory, seen_at=Path("/srv/mounted/elsewhere"))
    host("remember", RULE)
    assert host.memory.read_text() == "- by the agent\n"
    assert RULE in host.companion.read_text()


def test_another_known_workspaces_record_guards_only_that_one(host):
    host.configure("main", "shop")
    (shop := host.state / "workspace-shop").mkdir()
    (shop / "MEMORY.md").write_text("- by the agent\n")
    host.guard(shop / "MEMORY.md", workspace=shop)
    host.memory.write_text("- by hand\n")
    host("remember", RULE)
    assert RULE in host.memory.read_text()


def test_a_containers_path_inside_the_state_folder_is_the_real_folder(host):
    host.configure({"id": "main", "workspace": str(INSIDE)})
    host.chat(RULE)
    host("run")
    assert RULE in host.memory.read_text()


def test_a_workspace_that_is_not_here_fails_its_agent_and_keeps_its_days_due(host):
    missing = host.home / "only-in-the-container"
    host.configure({"id": "main", "workspace": str(missing)})
    host.chat(RULE)
    assert str(missing) in host("run", status=1).text
    assert not missing.exists()
    missing.mkdir()
    host("run", now=NIGHT + timedelta(days=5))
    assert RULE in (missing / "MEMORY.md").read_text()


@pytest.mark.parametrize("form", ["~/notes", "~{name}/notes"])
def test_a_tilde_is_the_gateways_home_under_sudo(host, tmp_path_factory, form):
    host.configure({"id": "main", "workspace": form.format(name=host.home.name)})
    (host.home / "notes").mkdir()
    roots = tmp_path_factory.mktemp("root")
    host.env |= {"HOME": str(roots), "OPENCLAW_STATE_DIR": str(host.state)}
    host.chat(RULE)
    host("run")
    assert RULE in (host.home / "notes/MEMORY.md").read_text()
    assert list(roots.iterdir()) == []


def test_the_home_of_an_account_that_is_not_here_makes_no_folder(host, monkeypatch):
    host.configure({"id": "main", "workspace": "~nobody-here/notes"})
    host.chat(RULE)
    monkeypatch.chdir(host.home)
    assert " ~nobody-here/notes" in host("run", status=1).text
    assert not list(host.home.rglob("~*"))
