"""Precision and recall of the judge on labelled messages: `python -m bench.judge [FILE]`.

The default file is invented, model-written and model-labelled. No rule was written from it, so leave it unread.
"""

import json
import sys
import tempfile
from collections import defaultdict
from datetime import timedelta
from pathlib import Path

from bench.real import holds
from tests.kit import NOON, Host, agent


def main(path=Path(__file__).parent / "data/messages.jsonl"):
    cases = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as folder:
        host = Host(Path(folder)).configure()
        for place, case in enumerate(cases):
            messages = [*([agent(case["before"])] if case["before"] else []), case["user"], agent(case["reply"])]
            host.chat(*messages, session=case["id"], at=NOON + timedelta(seconds=10 * place))
        items = host("run").data["agents"][0]["items"]
        rules = {rule["text"] for rule in host("rule", "list").data["rules"]}
    worth = sum(case["keep"] for case in cases)
    for verdicts in ["keep"], ["keep", "ask"]:
        texts = defaultdict(str)
        for item in items:
            if item["verdict"] in verdicts:
                texts[item["session"]] += item["text"] + "\n"
        right = [case for case in cases if case["keep"] and case["id"] in texts]
        whole = sum(all(holds(texts[case["id"]], part) for part in case["must"]) for case in right)
        clean = sum(not any(holds(texts[case["id"]], part) for part in case["must_not"]) for case in right)
        figures = f"precision {len(right) / len(texts):.0%}, recall {whole / worth:.0%}, clean {clean / len(right):.0%}"
        print(f"{' or '.join(verdicts)}: {len(texts)} chosen, {figures}")
    lasting = {case["id"] for case in cases if case["keep"]}
    sound = {item["text"] for item in items if item["text"] in rules and item["session"] in lasting}
    print(f"rules: {len(rules)}, of which {len(sound)} from messages worth keeping")


if __name__ == "__main__":
    main(*sys.argv[1:])
