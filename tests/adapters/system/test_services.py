import plistlib
from pathlib import Path

from adapters.system.programs import Programs
from adapters.system.services import Launchd, Systemd

ARGV = ['/my "own" 100%/$HOME/launch.sh', "serve"]


def test_a_path_stays_one_word_in_a_unit():
    unit = Systemd(Programs({}), Path()).definition(ARGV).decode()
    assert 'ExecStart="/my \\"own\\" 100%%/$$HOME/launch.sh" "serve"\n' in unit


# An agent that is booted out stays for two more looks, and cannot be loaded until it has gone.
LAUNCHCTL = """
    if words[0] == "bootout":
        state["leaving"] = 2
    elif words[0] == "bootstrap":
        state["loaded"] = words[-1]
        sys.exit("Bootstrap failed: 5: Input/output error" if state["leaving"] else 0)
    elif state["leaving"]:
        state["leaving"] -= 1
    else:
        print("state = running") if "loaded" in state else sys.exit(113)
"""


def test_a_launchd_agent_is_loaded_once_the_old_one_has_gone(host):
    calls = host.fake_program("launchctl", LAUNCHCTL)
    agent = Launchd(Programs(host.env), host.home, host.own / "serve.log")
    agent.install(Path(ARGV[0]))
    assert agent.is_active()
    assert calls()["loaded"] == str(agent.path)
    plist = plistlib.loads(agent.path.read_bytes())
    assert plist["ProgramArguments"] == ARGV
    assert plist["KeepAlive"] == {"SuccessfulExit": False}
