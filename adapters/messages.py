"""What a command answers, in no platform's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Reply:
    text: str
    data: Mapping[str, object] = field(default_factory=dict)
    status: int = 0  # 0 done, 1 failed or partly failed, 2 bad usage or settings

    def as_json(self) -> dict[str, object]:
        return {"ok": not self.status, "text": self.text, **self.data}
