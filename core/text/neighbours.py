"""Finding, among many lines, the few that are worth comparing with one."""

from collections import Counter, defaultdict
from itertools import pairwise

from core.text.claims import Claim, is_value

_LOOKED_AT = 150  # lines for each query, however many there are
_RETURNED = 5


class Neighbours:
    """Lines are neighbours by their rarest words and pairs of characters."""

    def __init__(self) -> None:
        self._holders: dict[str, list[int]] = defaultdict(list)

    def add(self, number: int, claim: Claim) -> None:
        for feature in _features(claim):
            self._holders[feature].append(number)

    def near(self, claim: Claim) -> list[int]:
        shared: Counter[int] = Counter()
        room = _LOOKED_AT
        for holders in sorted(filter(None, map(self._holders.get, _features(claim))), key=len):
            if len(holders) > room and shared:
                break
            shared.update(holders[-_LOOKED_AT:])
            room -= len(holders)
        return [number for number, _ in shared.most_common(_RETURNED)]


def _features(claim: Claim) -> list[str]:
    terms = [term for term in claim.terms if not is_value(term)]
    wholes = ["".join(sorted(terms)), "".join(sorted(claim.terms))]
    return list(dict.fromkeys([*wholes, *(term for term in terms if len(term) > 1), *map("".join, pairwise(terms))]))
