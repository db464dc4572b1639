import os
import signal
import threading
import time
from functools import partial

import pytest

from core.nightly.pool import Stopped, run_pool
from core.options import Limits


def results(jobs, **limits):
    return dict(run_pool(jobs, Limits(**limits), lambda name, step: None))


def pid(on_step):
    return os.getpid()


def wait_for(path, on_step):
    while not path.exists():
        time.sleep(0.01)
    return "released"


def touch(path, on_step):
    path.touch()
    return "touched"


def stuck(path, on_step):
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    path.write_text(str(os.getpid()))
    on_step("stuck here")
    time.sleep(600)


def busy(on_step):
    while True:
        on_step("again")
        time.sleep(0.01)


def die(on_step):
    os._exit(9)


def fail(on_step):
    raise ValueError("the password is teapot")


def test_a_free_slot_is_refilled_while_another_is_busy(tmp_path):
    flag = tmp_path / "flag"
    done = results({"slow": partial(wait_for, flag), "a": pid, "b": pid, "last": partial(touch, flag)}, workers=2)
    assert done["slow"] == "released"
    assert done["last"] == "touched"


def test_a_stuck_worker_is_really_stopped_and_the_others_finish(tmp_path):
    done = results({"stuck": partial(stuck, tmp_path / "pid"), "next": pid}, workers=1, step_seconds=2)
    assert "stuck here" in done["stuck"].message.say("en")
    assert isinstance(done["next"], int)
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)


def test_steps_do_not_extend_an_agents_limit():
    assert "AGENT_TIMEOUT" in results({"busy": busy}, agent_seconds=0.3)["busy"].message.say("en")


def test_the_runs_limit_also_reports_those_that_never_started():
    done = results({"busy": busy, "late": pid}, workers=1, run_seconds=0.3)
    for name in "busy", "late":
        assert done[name].timed_out
        assert "RUN_TIMEOUT" in done[name].message.say("en")


def test_a_dead_or_failing_worker_is_reported_without_its_words():
    done = results({"dead": die, "failing": fail})
    assert all(isinstance(result, Stopped) and not result.timed_out for result in done.values())
    assert "exit 9" in done["dead"].message.say("en")
    assert "teapot" not in done["failing"].message.say("en")


def test_a_run_works_from_a_thread_where_forking_is_unsafe(host):
    host.chat("以后发票都存成 PDF")
    thread = threading.Thread(target=host, args=["run"])
    thread.start()
    thread.join()
    assert "PDF" in host.memory.read_text()


def until_offered_help(on_step):
    while not on_step("alone"):
        time.sleep(0.001)
    return "offered"


def test_the_last_worker_is_offered_the_free_core(monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {0, 1}, raising=False)
    assert results({"short": pid, "long": until_offered_help}, workers=2, agent_seconds=10)["long"] == "offered"
