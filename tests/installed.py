"""Tries an installed program from outside the checkout: `python -m tests.installed PATH/bin/clawdiary`."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.fakes.openclaw import openclaw
from tests.kit import ROOT, RULE, Host, this_morning


def main(program):
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder))
        gateway = openclaw(host)
        env = {name: value for name, value in host.env.items() if name != "PYTHONPATH"} | {"TMPDIR": folder}

        def output(*command):
            done = subprocess.run(command, env=env, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
            assert done.returncode == 0, done.stdout + done.stderr
            return done.stdout

        assert "prices with tax" in output(program, "demo")
        host.chat(RULE, at=this_morning())
        output(program, "run")
        assert RULE in host.memory.read_text()
        output(program, "connect")
        assert str(ROOT) not in (host.own / "launch.sh").read_text()
        assert all((host.own / "plugin" / name).is_file() for name in ("index.js", "skills/clawdiary/SKILL.md"))
        nightly = next(job for job in gateway()["jobs"] if job["name"] == "clawdiary-nightly")
        assert output(*json.loads(nightly["flags"]["--command-argv"])) == "NO_REPLY\n"
        (push,) = gateway()["sent"]
        assert RULE in push["--message"]
    print("demo, run, connect and the nightly push work")


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute())
