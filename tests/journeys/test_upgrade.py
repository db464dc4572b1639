import pytest

from core.store import pairing
from core.store.database import MIGRATIONS
from tests.kit import OTHER_RULE, RULE
from tests.releases import BY_HAND, DELETED, OWNER, STORED, thaw


@pytest.fixture(params=sorted(STORED.iterdir()), ids=lambda folder: folder.name)
def stored(host, request):
    thaw(host, request.param)
    return request.param


def test_the_current_format_is_frozen_for_later_releases():
    assert (STORED / f"format-{len(MIGRATIONS)}/state.db").is_file(), "run: python -m tests.releases"


def test_nothing_is_written_twice_and_the_forgotten_stays_out(host, stored):
    before = host.memory.read_text()
    host("run")
    assert host.memory.read_text() == before
    assert RULE in before
    assert OTHER_RULE in before
    assert DELETED not in before + host.summary.read_text()
    assert len(host("learn", "list").data["learnings"]) == 2
    assert host("rule", "list").text.count("表格") == 1


def test_every_layer_and_record_is_still_read(host, stored):
    hit = host("search", "--in", "memory", "发票").data["hits"][0]
    assert RULE in hit["text"]
    assert "s1" in host("why", RULE).text
    assert "renew the domain" in host("now").text
    assert "chmod +x" in host("learn", "list").text + host.file(".learnings/ERRORS.md").read_text()
    assert pairing.paired(host.own) == [OWNER]


def test_a_button_from_before_the_upgrade_works(host, stored):
    assert host.say(f"/memory {(stored / 'button.txt').read_text()}").status == 0
    assert host.memory.read_text().count("tea, no sugar") == 1


def test_all_that_it_did_can_be_undone(host, stored):
    for _ in host("history").data["operations"]:
        host("undo")
    assert host.memory.read_text() == BY_HAND
