"""A mirror of Hugging Face on loopback, with a very small BERT that knows four words."""

import asyncio
import hashlib
import json

import numpy as np
from aiohttp import web

from tests.fakes.base import Fake

_MEANINGS = {"[UNK]": [0, 0, 0, 0], "sedan": [1, -1, 0, 0], "automobile": [1, -1, 0, 0], "soup": [0, 0, 1, -1]}
_WIDTH = 4


class FakeHub(Fake):
    def __init__(self):
        self.files, self.asked = small_model(), []
        self.status, self.is_stalled = 200, False
        super().__init__()

    def routes(self):
        return [web.get("/{owner}/{model}/resolve/{revision}/{file:.+}", self._file)]

    async def _file(self, request):
        name = request.match_info["file"]
        self.asked.append((request.method, name))
        while self.is_stalled:
            await asyncio.sleep(0.02)
        if self.status != 200 or name not in self.files:
            return web.Response(status=404 if self.status == 200 else self.status)
        headers = {"X-Repo-Commit": "a" * 40, "ETag": hashlib.sha256(self.files[name]).hexdigest()}
        # As on the real hub, these invite a client to go to another server.
        headers |= {"X-Xet-Hash": "b" * 64, "X-Xet-Refresh-Route": f"{self.url}/xet"}
        return web.Response(body=self.files[name], headers=headers)


def small_model():
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "normalizer": {"type": "Lowercase"},
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(_MEANINGS)},
        },
    }
    config = {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12}
    config |= {"num_hidden_layers": 1, "num_attention_heads": 2}
    return {
        "tokenizer.json": json.dumps(tokenizer).encode(),
        "config.json": json.dumps(config).encode(),
        "model.safetensors": _packed(_tensors()),
    }


def _tensors():
    tensors = {
        "embeddings.word_embeddings.weight": np.array(list(_MEANINGS.values())),
        "embeddings.position_embeddings.weight": np.zeros((256, _WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((1, _WIDTH)),
    }
    layer = "encoder.layer.0"
    for name in "embeddings", f"{layer}.attention.output", f"{layer}.output":
        tensors |= {f"{name}.LayerNorm.weight": np.ones(_WIDTH), f"{name}.LayerNorm.bias": np.zeros(_WIDTH)}
    attention = [f"attention.{part}" for part in ("self.query", "self.key", "self.value", "output.dense")]
    for name in *attention, "intermediate.dense", "output.dense":
        tensors |= {f"{layer}.{name}.weight": np.eye(_WIDTH) / 2, f"{layer}.{name}.bias": np.zeros(_WIDTH)}
    return tensors


def _packed(tensors):
    header, data = {}, b""
    for name, tensor in tensors.items():
        offsets = [len(data), len(data) + 4 * tensor.size]
        header[name] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": offsets}
        data += tensor.astype("<f4").tobytes()
    text = json.dumps(header).encode()
    return len(text).to_bytes(8, "little") + text + data
