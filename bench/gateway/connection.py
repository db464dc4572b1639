"""`connect`, and `connect --remove`."""

import json

from bench.gateway import telegram
from bench.gateway.rig import CONFIG, HOME, OWN, STATE, wait_for
from bench.gateway.stage import CRONTAB, check, clawdiary, gateway, jobs, memory_files

_BEFORE = HOME / "settings-before.json"
_FOR_THE_HOST = ("plugin", "launch.sh", "model")
_HOSTS_OWN = ("meta", "wizard")  # it stamps these at every change


def connect():
    _BEFORE.write_bytes(CONFIG.read_bytes())
    check("connect succeeds", clawdiary("connect")["ok"])
    if not wait_for(lambda: "memory" in telegram.menu, 5):
        gateway.restart()
    check("/memory is in Telegram's menu", wait_for(lambda: "memory" in telegram.menu))


def remove():
    memory, pictures = memory_files(), {path.read_bytes() for path in OWN.rglob("*.png")}
    check("connect --remove succeeds", clawdiary("connect", "--remove")["ok"])
    before, after = _settings(_BEFORE), _settings(CONFIG)
    for key in sorted(before.keys() | after.keys()):
        if before.get(key) != after.get(key):
            print(f"{key}: was {before.get(key)}, is {after.get(key)}")
    check("OpenClaw's settings are as they were before connect", before == after)
    check("no job is left", "clawdiary" not in " ".join([*jobs(), CRONTAB.read_text()]))
    check("no plugin, launcher or socket is left", not any((OWN / name).exists() for name in _FOR_THE_HOST))
    left = [path for path in STATE.glob("media/**/*") if _is_ours(path, pictures)]
    left += [path for path in STATE.glob("*/*clawdiary*") if path.parent.name != "media"]
    for path in left:
        print("left:", path)
    check("no picture or file of ours is left in OpenClaw's folder", not left)
    check("memory is untouched by the removal", memory_files() == memory)


def _settings(path):
    return {key: value for key, value in json.loads(path.read_text()).items() if key not in _HOSTS_OWN}


def _is_ours(path, pictures):
    return "clawdiary" in path.name or (path.is_file() and path.read_bytes() in pictures)
