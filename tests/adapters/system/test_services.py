import plistlib
from pathlib import Path

from adapters.system.programs import Programs
from adapters.system.services import Launchd, Systemd

ARGV = ['/my "own" 100%/$HOME/launch.sh', "serve"]


def test_a_path_stays_one_word_in_a_unit():
    unit = Systemd(Programs({}), Path()).definition(ARGV).decode()
    assert 'ExecStart="/my \\"own\\" 100%%/$$HOME/launch.sh" "serve"\n' in unit


def test_a_launchd_agent_is_loaded_checked_and_kept_alive(host):
    calls = host.fake_program("launchctl", "state[words[0]] = words[-1]\nprint('state = running')")
    agent = Launchd(Programs(host.env), host.home, host.own / "serve.log")
    agent.start()
    assert agent.is_active()
    assert list(calls()) == ["bootout", "bootstrap", "print"]
    assert calls()["bootstrap"] == str(agent.path)
    plist = plistlib.loads(agent.definition(ARGV))
    assert plist["ProgramArguments"] == ARGV
    assert plist["KeepAlive"] == {"SuccessfulExit": False}
