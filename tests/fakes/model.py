"""An OpenAI-compatible endpoint on loopback."""

import asyncio
import json

from aiohttp import web

from tests.fakes.base import SECRET, Fake


class FakeModel(Fake):
    """`answer` is given the decoded data of a request, and returns the model's text or a whole response."""

    def __init__(self):
        self.requests, self.answer = [], lambda rows: ""
        self.embedded, self.meaning = [], lambda text: [1.0]  # a vector, or a whole response
        super().__init__()

    def env(self):
        return {"CLAWDIARY_LLM_BASE_URL": f"{self.url}/v1", "CLAWDIARY_LLM_API_KEY": SECRET, "CLAWDIARY_LLM_MODEL": "m"}

    def says(self, *lines):
        """Answer every request with these objects, one a line."""
        self.answer = lambda data: "\n".join(json.dumps(line, ensure_ascii=False) for line in lines)

    @property
    def sent(self):
        """The data of the latest request."""
        return json.loads(self.requests[-1]["messages"][-1]["content"])

    def routes(self):
        return [web.post("/v1/chat/completions", self._complete), web.post("/v1/embeddings", self._embed)]

    async def _embed(self, request):
        texts = (await request.json())["input"]
        self.embedded += texts
        vectors = [self.meaning(text) for text in texts]
        if not isinstance(vectors[0], list):
            return vectors[0]
        return web.json_response({"data": [{"index": at, "embedding": row} for at, row in enumerate(vectors)][::-1]})

    async def _complete(self, request):
        body = await request.json()
        self.requests.append(body)
        if request.headers.get("Authorization") != f"Bearer {self.secret}":
            return web.json_response({"error": f"bad key {request.headers.get('Authorization')}"}, status=401)
        answer = self.answer(json.loads(body["messages"][-1]["content"]))
        if answer == "trickle":
            response = web.StreamResponse()
            await response.prepare(request)
            while True:
                await response.write(b" ")
                await asyncio.sleep(0.02)
        if not isinstance(answer, str):
            return answer
        return web.json_response({"choices": [{"message": {"content": answer}}], "usage": {"total_tokens": 300}})
