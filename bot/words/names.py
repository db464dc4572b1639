"""The agent that a mistyped name may mean, or a Chinese name where the ids are in pinyin."""

import re
from bisect import bisect
from collections.abc import Mapping
from difflib import get_close_matches

# GB2312 has the common characters in the order of their pinyin. These are the first of each initial.
_FIRSTS = [character.encode("gb2312") for character in "啊芭擦搭蛾发噶哈击喀垃妈拿哦啪期然撒塌挖昔压匝"]
_INITIALS = "abcdefghjklmnopqrstwxyz"
_LAST = "座".encode("gb2312")


def nearest_agents(name: str, agents: Mapping[str, str]) -> list[str]:
    """Return the ids that are nearest to a name. `agents` gives the id for each name that an agent goes by."""
    ids = {known.lower(): agent for known, agent in agents.items()}
    syllables = "[-_]?".join(f"{_initial(character)}h?[aeiouv]*(?:ng?|r)?" for character in name)
    close = get_close_matches(name, ids, n=1, cutoff=0.7) or [known for known in ids if re.fullmatch(syllables, known)]
    return list(dict.fromkeys(ids[known] for known in close))


def _initial(character: str) -> str:
    code = character.encode("gb2312", "ignore")
    return _INITIALS[bisect(_FIRSTS, code) - 1] if _FIRSTS[0] <= code <= _LAST else "(?!)"
