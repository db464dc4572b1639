import argparse
import sys
import traceback

from bench.gateway import agents, chat, connection, learning, pushes, stage
from bench.gateway.rig import CONFIG, VERSION, drive

SCENARIOS = {
    "commands": chat.commands,
    "buttons": chat.buttons,
    "nightly": pushes.nightly,
    "by-hand": pushes.by_hand,
    "weekly": pushes.weekly,
    "outage": pushes.outage,
    "state": pushes.state,
    "tools": agents.tools,
    "writer": agents.writer,
    "recall": agents.recall,
    "handover": agents.handover,
    "skills": learning.skills,
    "requests": learning.requests,
    "remove": connection.remove,
}


def play(scenario):
    drive.say("==", scenario.__name__)
    try:
        scenario()
    except Exception:
        traceback.print_exc()
        stage.check(f"{scenario.__name__} runs to its end", False)


def main():
    parser = argparse.ArgumentParser(prog="python -m bench.gateway")
    parser.add_argument("scenarios", nargs="*", help=", ".join(SCENARIOS))
    names = parser.parse_args().scenarios or list(SCENARIOS)
    if unknown := set(names) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(unknown)}")
    stage.start_fakes()
    is_fresh = not CONFIG.exists()
    if is_fresh:
        stage.configure()
    with stage.gateway:
        if is_fresh:
            connection.connect()
        for name in names:
            play(SCENARIOS[name])
    print(f"OpenClaw {VERSION}: {sum(stage.results)} of {len(stage.results)} passed")
    sys.exit(not all(stage.results))


main()
