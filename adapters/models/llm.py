"""Any endpoint that speaks OpenAI's HTTP interface."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct

from core.model import Completion
from core.wording import Problem, problems

_MOST_BYTES = 16 * 1024 * 1024
_TEXTS_AT_ONCE = 10  # the lowest limit among common providers

T = TypeVar("T")


class _Said(Struct):
    content: str | None = None


class _Choice(Struct):
    message: _Said


class _Usage(Struct):
    total_tokens: Annotated[int, Meta(ge=0, le=10**9)] | None = None


class _Completed(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


class _Embedding(Struct):
    embedding: Annotated[list[Annotated[float, Meta(ge=-1e9, le=1e9)]], Meta(min_length=1)]
    index: int = 0


class _Embedded(Struct):
    data: list[_Embedding]


class _Refused(Problem):
    body = b""


@dataclass(frozen=True)
class OpenAICompatible:
    base_url: str
    api_key: str = field(repr=False)
    model: str
    seconds: float

    def complete(self, instructions: str, data: str, most_tokens: int) -> Completion:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": data}]
        try:
            answer = self._post("chat/completions", {"messages": messages, "max_tokens": most_tokens}, _Completed)
        except _Refused as refusal:
            if b"max_completion_tokens" not in refusal.body:  # OpenAI's newer models take only that name
                raise
            answer = self._post(
                "chat/completions", {"messages": messages, "max_completion_tokens": most_tokens}, _Completed
            )
        return Completion(answer.choices[0].message.content or "", answer.usage.total_tokens if answer.usage else None)

    def embed(self, texts: Sequence[str]) -> list[list[float]]:
        vectors = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            answer = self._post("embeddings", {"input": list(texts[start : start + _TEXTS_AT_ONCE])}, _Embedded)
            vectors += [one.embedding for one in sorted(answer.data, key=lambda one: one.index)]
        if len(vectors) != len(texts) or len(set(map(len, vectors))) > 1:
            raise Problem(problems.MODEL_NONSENSE())
        return vectors

    def _post(self, path: str, body: dict[str, object], form: type[T]) -> T:
        """No message holds the endpoint's own words, which may echo the key."""
        import httpx

        url = f"{self.base_url.rstrip('/').removesuffix(f'/{path}')}/{path}"
        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        deadline, received = time.monotonic() + self.seconds, bytearray()
        try:
            with httpx.stream(
                "POST", url, json={"model": self.model, **body}, headers=headers, timeout=self.seconds
            ) as response:
                for chunk in response.iter_bytes():  # the timeout above is for each read, and a trickle never trips it
                    received += chunk
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("")
                    if len(received) > _MOST_BYTES:
                        raise Problem(problems.MODEL_NONSENSE())
        except httpx.TimeoutException:
            raise Problem(problems.MODEL_FAILED(cause=f"> {self.seconds:g} s")) from None
        except (
            httpx.HTTPError,
            httpx.InvalidURL,
            ImportError,
            ValueError,
        ) as error:  # the last two: a bad proxy or key
            raise Problem(problems.MODEL_FAILED(cause=type(error).__name__)) from None
        if response.status_code != httpx.codes.OK:
            refusal = _Refused(problems.MODEL_FAILED(cause=f"HTTP {response.status_code}"))
            refusal.body = bytes(received)
            raise refusal
        try:
            return msgspec.json.decode(received, type=form)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise Problem(problems.MODEL_NONSENSE()) from None
