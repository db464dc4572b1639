import pytest

from tests.kit import OTHER_RULE, RULE, shell


@pytest.mark.parametrize("content", [None, b"", b"\xef\xbb\xbf# M\r\n\r\n```\r\n## Standing rules\r\n```\r\n- tea"])
def test_undo_restores_every_byte_and_folder(host, content):
    if content is not None:
        host.memory.write_bytes(content)
    host.chat(RULE, "以后安装 skill 之前都先看源码")
    before = host.files()
    host("run")
    assert host.memory.read_bytes().startswith(content or b"")
    host("undo")
    assert host.files() == before


def test_an_undone_run_stays_undone_until_redo(host):
    host.chat(RULE)
    before = host.files()
    host("run")
    after = host.files()
    host("undo")
    assert "--redo" in host("run").text
    assert host.files() == before
    host("run", "--redo")
    assert host.files() == after
    host("undo")
    assert host.files() == before


def test_undo_goes_back_run_by_run_and_a_run_does_not_redo_them(host):
    host.chat(RULE)
    states = [host.files(host.workspace)]
    host("run")
    states.append(host.files(host.workspace))
    host.chat(RULE, OTHER_RULE, "build it", *shell("make"))
    host("run")
    host("run")  # changes nothing, so there is nothing of it to undo
    for state in reversed(states):
        host("undo")
        host("run")
        assert host.files(host.workspace) == state
    assert host("undo").data["undone"] is None


@pytest.mark.parametrize(
    ("edit", "left"),
    [
        (lambda text: text.replace("tea", "green tea"), "# M\n\n- green tea\n"),
        (lambda text: text + "\n## Later\n\n- mine\n", "# M\n\n- tea\n\n## Later\n\n- mine\n"),
        (lambda text: text + "- mine\n", "# M\n\n- tea\n\n## Standing rules\n\n- mine\n"),
        (lambda text: text.replace("”", "” <!-- importance: 9 -->"), "# M\n\n- tea\n"),
        (lambda text: text.replace("\n", "\r\n"), "# M\r\n\r\n- tea\r\n"),
        (lambda text: text.splitlines(keepends=True)[-1] + "# Rewritten\n- a\n", "# Rewritten\n- a\n"),
        (
            lambda text: text.replace("PDF", "OFD"),
            "# M\n\n- tea\n\n## Standing rules\n\n- 2026-05-12 Owner: “以后发票都存成 OFD”\n",
        ),
    ],
)
def test_undo_survives_later_edits(host, edit, left):
    host.memory.write_text("# M\n\n- tea\n")
    host.chat(RULE)
    host("run")
    host.memory.write_bytes(edit(host.memory.read_text()).encode())
    host("undo")
    assert host.memory.read_bytes().decode() == left


def test_a_note_added_to_a_summary_survives_undo(host):
    host.chat(RULE)
    host("run")
    host.summary.write_text(host.summary.read_text() + "\nMy own note.\n")
    host("undo")
    assert "My own note." in host.summary.read_text()
    assert RULE not in host.summary.read_text()


def test_an_earlier_run_is_undone_by_its_number(host):
    host.chat(RULE)
    first = host("run").data["operation"]
    host.chat(RULE, OTHER_RULE)
    host("run")
    host("undo", first)
    assert RULE not in host.memory.read_text()
    assert OTHER_RULE in host.memory.read_text()
    assert "undone already" in host("undo", first, status=2).text


def test_undo_leaves_a_file_that_is_guarded_by_now_and_says_what_to_do(host):
    host.chat(RULE)
    host("run")
    host.guard(host.memory)
    before = host.memory.read_bytes()
    reply = host("undo", status=1)
    assert host.memory.read_bytes() == before
    assert not host.summary.exists()
    assert "Ask the agent" in reply.text
    assert RULE in reply.text
    assert host("undo").data["undone"] is None
