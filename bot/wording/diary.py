"""The diary."""

from core.store.tasks import Status
from core.wording import Phrase

STATUS_MARKS = {Status.DONE: "✅", Status.FAILED: "❌", Status.WAITING: "⏳"}
WITH_OUTCOME = Phrase("{title}：{outcome}", "{title}: {outcome}")
WITH_NOTES = Phrase("{text}（{notes}）", "{text} ({notes})")
COMMA = Phrase("，", ", ")
