"""What the scenarios share: the gateway, clawdiary's command line, the model's requests and the results."""

import json
import os
import signal
import subprocess
import sys
import threading
from http.server import ThreadingHTTPServer
from itertools import takewhile

from bench.gateway import telegram
from bench.gateway.rig import CONFIG, HOME, MEMORY, VERSION, drive, wait_for

RULE = "以后发票都存成 PDF"
CRONTAB = HOME / "crontab"

results = []


def check(name, passed):
    results.append(bool(passed))
    print("PASS" if passed else "FAIL", name, flush=True)


def configure():
    """The rig's settings, but the host admits the stranger and lets them use commands. Only clawdiary stops them."""
    drive.configure()
    config = json.loads(CONFIG.read_text())
    everybody = [str(telegram.OWNER["id"]), str(telegram.STRANGER["id"])]
    config["channels"]["telegram"]["allowFrom"] = everybody
    config["commands"]["allowFrom"] = {"telegram": everybody}
    config["meta"] = {"lastTouchedVersion": VERSION}  # as onboarding leaves it
    config["session"] = {"dmScope": "per-channel-peer"}
    config["tools"]["profile"] = "coding"  # onboarding's choice, which hides a plugin's tools
    config["agents"]["defaults"]["heartbeat"]["every"] = "0m"  # so that every model request is a scenario's
    CONFIG.write_text(json.dumps(config, indent=2, ensure_ascii=False))


def start_fakes():
    """The model and Telegram; and a crontab, so that a host with no command jobs leaves the machine's alone."""
    crontab = HOME / "bin/crontab"
    crontab.parent.mkdir(exist_ok=True)
    crontab.write_text(f'#!/bin/sh\nif [ "$1" = - ]; then cat > "{CRONTAB}"; else cat "{CRONTAB}"; fi\n')
    crontab.chmod(0o700)
    CRONTAB.touch()
    os.environ["PATH"] = f"{crontab.parent}:{os.environ['PATH']}"
    (HOME / "llm.jsonl").touch()
    server = ThreadingHTTPServer(("127.0.0.1", 8099), telegram.Server)
    threading.Thread(target=server.serve_forever, daemon=True).start()


class Gateway:
    def __enter__(self):
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that the gateway ends with us
        polls = drive.ST["poll"]
        drive.UP.clear()
        with (HOME / "gateway.log").open("a") as log:
            words = ["openclaw", "gateway", "run"]
            self._process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        wait_for(lambda: drive.ST["poll"] > polls or self._process.poll() is not None, 150)
        if drive.ST["poll"] == polls:
            self.__exit__()
            sys.exit(f"The gateway did not start. See {log.name}.")
        drive.say("the gateway is up")
        return self

    def __exit__(self, *error):
        self._process.terminate()
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def restart(self):
        self.__exit__()
        self.__enter__()


gateway = Gateway()


def clawdiary(*words, **settings):
    drive.say("clawdiary", *words)
    env = os.environ | {"CLAWDIARY_EMBED_MODEL": "off"} | settings
    done = subprocess.run([sys.executable, "-m", "bot", *words, "--json"], env=env, cwd=HOME, capture_output=True)
    reply = json.loads(done.stdout)
    drive.say("  ", repr(reply["text"]))
    return reply


def requests():
    return [json.loads(line) for line in (HOME / "llm.jsonl").read_text().splitlines()]


def prompt():
    """All that the model was given in the agent's latest turn."""
    return "\n".join(map(drive.txt, [request for request in requests() if request["tools"]][-1]["messages"]))


def tool_results():
    """What the tools returned in the agent's latest turn."""
    messages = [request for request in requests() if request["tools"]][-1]["messages"]
    turn = takewhile(lambda message: message["role"] != "assistant" or message.get("tool_calls"), reversed(messages))
    return "\n".join(drive.txt(message) for message in turn if message["role"] == "tool")


def injected():
    _, opening, rest = prompt().rpartition("<clawdiary-context>\n")
    return rest.partition("</clawdiary-context>")[0] if opening else ""


def loaded_by_host():
    """The prompt of a new session, without what the plugin adds."""
    telegram.write("/new")
    telegram.write("hello")
    return prompt().replace(injected(), "")


def agent_does(text, *steps, reply="Done.", **where):
    """Send a message, which the agent answers with these tool calls and this reply."""
    drive.S[text] = [*steps, drive.R(reply)]
    return telegram.write(text, **where)


def writing(*lines):
    return drive.T("write", path=MEMORY.name, content="# Memory\n\n" + "".join(f"- {line}\n" for line in lines))


def teach_rule():
    """Have the owner say the rule, once in a folder. The agent's write puts MEMORY.md under the host's guard."""
    if not any(RULE in drive.txt(message) for request in requests() for message in request["messages"]):
        agent_does("first note", writing("The shop opens at nine."))
        telegram.write(RULE)


def memory_files():
    """The bytes of every Markdown file in the workspaces."""
    paths = (path for folder in ("workspace*", "projects") for path in CONFIG.parent.glob(f"{folder}/**/*.md"))
    return {path: path.read_bytes() for path in paths}


def jobs():
    return {job["name"]: job for job in drive.oc("cron", "list", "--all", "--json")["jobs"]}
