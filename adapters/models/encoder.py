"""An embedding model, as a program of its own: a line of JSON in, a line out.

A process gives little memory back, and the model takes hundreds of megabytes. So it lives here, and exits when idle.
"""

import json
import os
import select
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

Array = NDArray[Any]

IDLE_SECONDS = 60
_MOST_TOKENS = 256
_BATCH = 8


class Unsupported(Exception):
    """A model that cannot be run here. Its text is the model's type."""


class Onnx:
    def __init__(self, weights: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])

    def states(self, ids: Array, mask: Array) -> Array:
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        inputs = {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()}
        return np.asarray(self._session.run(None, inputs)[0])


class Bert:
    """BERT from plain weights, for which the usual libraries want PyTorch.

    The file is mapped and not read: most of it is the vocabulary, of which a text needs a few rows.
    """

    def __init__(self, weights: Path) -> None:
        self._config = json.loads(weights.with_name("config.json").read_bytes())
        kind, activation = self._config.get("model_type"), self._config.get("hidden_act")
        if (kind, activation) != ("bert", "gelu"):
            raise Unsupported(f"{kind!s:.40}/{activation!s:.20}")
        data = np.asarray(np.memmap(weights, mode="r"))
        start = 8 + int.from_bytes(data[:8].tobytes(), "little")
        self._tensors: dict[str, Array] = {}
        for name, tensor in json.loads(data[8:start].tobytes()).items():
            if tensor.get("dtype") == "F32":
                first, last = tensor["data_offsets"]
                self._tensors[name] = data[start + first : start + last].view("<f4").reshape(tensor["shape"])

    def states(self, ids: Array, mask: Array) -> Array:
        words, places, types = (
            self._tensors[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        )
        states = self._normalised("embeddings", words[ids] + places[: ids.shape[1]] + types[0])
        for number in range(self._config["num_hidden_layers"]):
            layer = f"encoder.layer.{number}"
            states = self._added(f"{layer}.attention.output", self._attention(layer, states, mask), states)
            inner = self._linear(f"{layer}.intermediate.dense", states)
            inner *= 0.5 + 0.5 * np.tanh(inner * (0.7978846 + 0.0356774 * inner * inner))  # GELU
            states = self._added(f"{layer}.output", inner, states)
        return states

    def _attention(self, layer: str, states: Array, mask: Array) -> Array:
        by_head = (*mask.shape, self._config["num_attention_heads"], -1)
        query, key, value = (
            self._linear(f"{layer}.attention.self.{part}", states).reshape(by_head).swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        scores = np.where(mask[:, None, None, :], query @ key.swapaxes(2, 3) / query.shape[-1] ** 0.5, -1e9)
        shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
        mixed: Array = shares / shares.sum(axis=-1, keepdims=True) @ value
        return mixed.swapaxes(1, 2).reshape(states.shape)

    def _added(self, name: str, change: Array, states: Array) -> Array:
        return self._normalised(name, states + self._linear(f"{name}.dense", change))

    def _linear(self, name: str, states: Array) -> Array:
        rows: Array = states.reshape(-1, states.shape[-1]) @ self._tensors[f"{name}.weight"].T
        rows += self._tensors[f"{name}.bias"]
        return rows.reshape(*states.shape[:-1], -1)

    def _normalised(self, name: str, states: Array) -> Array:
        spread = np.sqrt(states.var(axis=-1, keepdims=True) + self._config["layer_norm_eps"])
        scaled: Array = (states - states.mean(axis=-1, keepdims=True)) / spread
        scaled *= self._tensors[f"{name}.LayerNorm.weight"]
        scaled += self._tensors[f"{name}.LayerNorm.bias"]
        return scaled


class Model:
    def __init__(self, name: str, vocabulary: str, weights: str) -> None:
        tokenizer = Tokenizer.from_file(Path(vocabulary))
        tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), None
        self._tokenizer = tokenizer.compile()
        self._network = Onnx(Path(weights)) if weights.endswith(".onnx") else Bert(Path(weights))
        family = name.rstrip("/").rpartition("/")[2].lower().split("-")
        self._prefixed, self._by_first_token = "e5" in family, "bge" in family  # as those families were trained

    def embed(self, texts: Sequence[str], *, asking: bool) -> list[list[float]]:
        if self._prefixed:
            texts = [f"query: {text}" if asking else f"passage: {text}" for text in texts]
        encoded = [list(self._tokenizer.encode(text).ids) for text in texts]
        order = sorted(range(len(texts)), key=lambda place: len(encoded[place]))  # like lengths need little padding
        vectors: dict[int, list[float]] = {}
        for start in range(0, len(order), _BATCH):
            places = order[start : start + _BATCH]
            vectors |= zip(places, self._run([encoded[place] for place in places]), strict=True)
        return [vectors[place] for place in range(len(texts))]

    def _run(self, encoded: list[list[int]]) -> Any:
        width = max(1, *map(len, encoded))
        ids = np.array([row + [0] * (width - len(row)) for row in encoded], np.int64)
        mask = (np.arange(width) < np.array([len(row) for row in encoded])[:, None]).astype(np.int64)
        states = self._network.states(ids, mask)
        if states.ndim == 3:
            mean = (states * mask[:, :, None]).sum(axis=1) / mask.sum(axis=1, keepdims=True).clip(1)
            states = states[:, 0] if self._by_first_token else mean
        return states.astype(float).round(5).tolist()


def main(name: str, vocabulary: str, weights: str) -> None:
    out, sys.stdout = sys.stdout, sys.stderr  # libraries print
    model = None
    while select.select([sys.stdin], [], [], IDLE_SECONDS)[0] and (line := sys.stdin.readline()):
        request = json.loads(line)
        try:
            model = model or Model(name, vocabulary, weights)
            answer: dict[str, object] = {"vectors": model.embed(request["texts"], asking=request["asking"])}
        except Unsupported as error:
            answer = {"unsupported": str(error)}
        except Exception as error:  # onnxruntime and tokenizers raise no narrower class
            answer = {"error": type(error).__name__}
        print(json.dumps(answer), file=out, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
