"""Writing the script out as OpenClaw would have stored it."""

import json
import uuid
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path

from bot.setup.demo.script import MEMORY, NAMES, SESSIONS, Exchange
from core.wording import Lang, Phrase

Json = dict[str, object]


def build(state: Path, day: date, zone: tzinfo, lang: Lang) -> None:
    roster = [{"id": agent, "name": Phrase(*name).say(lang)} for agent, name in NAMES.items()]
    _write(state / "openclaw.json", {"agents": {"list": roster}})
    for agent in NAMES:
        workspace = state / ("workspace" if agent == "main" else f"workspace-{agent}")
        workspace.mkdir()
        folder = state / "agents" / agent / "sessions"
        ids = {key: str(uuid.uuid5(uuid.NAMESPACE_OID, key)) for key in SESSIONS if key.startswith(f"agent:{agent}:")}
        _write(folder / "sessions.json", {key: {"sessionId": session} for key, session in ids.items()})
        for key, session in ids.items():
            _write(folder / f"{session}.jsonl", *_entries(SESSIONS[key], day, zone, lang))
    (state / "workspace" / "MEMORY.md").write_text(Phrase(*MEMORY).say(lang), encoding="utf-8")


def _entries(exchanges: tuple[Exchange, ...], day: date, zone: tzinfo, lang: Lang) -> Iterator[Json]:
    for exchange in exchanges:
        start = datetime.combine(day, time.fromisoformat(exchange.clock), zone).astimezone(UTC)
        for place, message in enumerate(_messages(exchange, lang)):
            at = start + timedelta(seconds=4 * place)
            yield {
                "type": "message",
                "id": f"{int(at.timestamp()):08x}",
                "timestamp": at.isoformat(),
                "message": message,
            }


def _messages(exchange: Exchange, lang: Lang) -> Iterator[Json]:
    sender = {"senderIsOwner": True, "senderId": "ou_owner"}
    yield {"role": "user", "content": Phrase(*exchange.message).say(lang), "__openclaw": sender}
    for place, step in enumerate(exchange.steps):
        call, arguments = f"call_{place}", {"command" if step.tool == "exec" else "path": step.target}
        yield _reply({"type": "toolCall", "id": call, "name": step.tool, "arguments": arguments})
        yield {
            "role": "toolResult",
            "toolCallId": call,
            "content": [{"type": "text", "text": step.output}],
            "details": {"status": "completed", "exitCode": step.exit_code},
            "isError": False,
        }
    if exchange.error:
        yield {"role": "assistant", "content": [], "stopReason": "error", "errorMessage": exchange.error}
    else:
        yield _reply({"type": "text", "text": Phrase(*exchange.reply).say(lang)})


def _reply(block: Json) -> Json:
    usage = {"input": 2400, "output": 180, "cacheRead": 31000, "cacheWrite": 0}
    return {"role": "assistant", "content": [block], "model": "demo", "usage": usage}


def _write(path: Path, *values: Json) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(value, ensure_ascii=False) + "\n" for value in values), encoding="utf-8")
