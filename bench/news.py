"""Ranking 5000 stories with no model, and the whole job from five feeds on loopback: `python -m bench.news`."""

import random
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from core.news.digest import judge
from core.news.stories import story
from core.store.database import open_state
from tests.fakes.news import FakeSite, rss
from tests.kit import NIGHT, Host

COUNT = 5000
INTERESTS = "AI agents,sqlite,开源,独立开发,self hosted,rust,电商,privacy"


def items(seed):
    pick = random.Random(seed)
    words = ["".join(pick.choices("abcdefghiklmnoprstu", k=pick.randint(3, 9))) for _ in range(20_000)]
    words += ["".join(chr(0x4E00 + pick.randrange(3000)) for _ in range(4)) for _ in range(10_000)] + INTERESTS.split(
        ","
    ) * 20
    return [
        (" ".join(pick.choices(words, k=9)), f"https://a.example/{seed}/{at}", " ".join(pick.choices(words, k=60)))
        for at in range(COUNT)
    ]


def main():
    site = FakeSite()
    with tempfile.TemporaryDirectory() as folder:
        host, first = Host(Path(folder)).configure(), items(1)
        site.pages = {f"/{at}": rss(*first[at::5]) for at in range(5)}
        host.env |= {
            "CLAWDIARY_NEWS_FEEDS": ",".join(site.url + path for path in site.pages),
            "CLAWDIARY_NEWS_INTERESTS": INTERESTS,
        }
        began = time.perf_counter()
        host.program("job", "run", "news", check=True)
        print(f"the whole job: {time.perf_counter() - began:.1f} s")
        for number in range(1, 101):
            host("news", "more" if number % 2 else "less", number)
        stories = [story(*item, "bench", "") for item in items(2)]
        with open_state(host.own, writing=False) as db:
            began = time.perf_counter()
            ranked, _ = judge(db, host.context(NIGHT + timedelta(days=1)).world, stories, INTERESTS.split(","))
        print(f"ranking {len(ranked)} stories against 8 interests and 100 marks: {time.perf_counter() - began:.1f} s")
    site.stop()


if __name__ == "__main__":
    main()
