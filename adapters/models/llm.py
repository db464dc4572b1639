"""A language or embedding model behind any endpoint that speaks OpenAI's HTTP interface."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from core.model import Completion, Refused
from core.wording import Problem, problems

_MOST_MEGABYTES = 16
_TEXTS_AT_ONCE = 10  # the lowest limit among common providers

T = TypeVar("T")


class _Message(Struct):
    content: str | None = None
    reasoning_content: Any = None  # providers differ in the name, and in the type
    reasoning: Any = None


class _Choice(Struct):
    message: _Message


class _Usage(Struct):
    total_tokens: Annotated[int, Meta(ge=0, le=10**9)] | None = None


class _Completion(Struct):
    choices: Annotated[list[_Choice], Meta(min_length=1)]
    usage: _Usage | None = None


class _Embedding(Struct):
    embedding: Annotated[list[Annotated[float, Meta(ge=-1e9, le=1e9)]], Meta(min_length=1)]
    index: int = 0


class _Embeddings(Struct):
    data: list[_Embedding]


@dataclass(frozen=True)
class OpenAICompatible:
    base_url: str
    api_key: str = field(repr=False)
    name: str  # of the model
    seconds: float
    extra_body: Mapping[str, object] = field(default_factory=dict)  # a null takes one of our fields out

    def complete(self, instructions: str, data: str, most_tokens: int) -> Completion:
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": data}]
        fields = {"max_tokens": most_tokens, **self.extra_body, "messages": messages}
        fields = {name: value for name, value in fields.items() if value is not None}
        answer = self._post("chat/completions", _Completion, **fields)
        message, cost = answer.choices[0].message, answer.usage.total_tokens if answer.usage else None
        return Completion(message.content or "", cost, str(message.reasoning_content or message.reasoning or ""))

    def embed(self, texts: Sequence[str], *, asking: bool) -> list[list[float]]:
        vectors = []
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            answer = self._post("embeddings", _Embeddings, input=list(texts[start : start + _TEXTS_AT_ONCE]))
            vectors += [row.embedding for row in sorted(answer.data, key=lambda row: row.index)]
        if len(vectors) != len(texts) or len(set(map(len, vectors))) > 1:
            raise Problem(problems.MODEL_NONSENSE())
        return vectors

    def _post(self, path: str, form: type[T], /, **fields: object) -> T:
        """No message holds the endpoint's own words, which may echo the key."""
        from adapters.web import RequestFailed, request

        url = f"{self.base_url.rstrip('/').removesuffix(f'/{path}')}/{path}"
        headers = {"Authorization": f"Bearer {self.api_key}"} if self.api_key else {}
        body, deadline = {"model": self.name, **fields}, time.monotonic() + self.seconds
        try:
            response = request(
                url, headers, self.seconds, body, megabytes=_MOST_MEGABYTES, follow=False, deadline=deadline
            )
        except RequestFailed as failure:
            sort = Refused if failure.cause == "ConnectError" else Problem
            raise sort(problems.MODEL_FAILED(cause=failure.cause)) from None
        if response.status != 200:
            if "max_tokens" in fields and b"max_completion_tokens" in response.body:
                fields["max_completion_tokens"] = fields.pop("max_tokens")  # OpenAI's newer models take only that name
                return self._post(path, form, **fields)
            sort = Refused if response.status < 500 else Problem
            raise sort(problems.MODEL_FAILED(cause=f"HTTP {response.status}"))
        if (answer := response.decoded(form)) is None:
            raise Problem(problems.MODEL_NONSENSE())
        return answer
