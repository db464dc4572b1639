"""An ONNX embedding model, as a program of its own: a line of JSON in, a line out.

A process gives little memory back, and the model takes hundreds of megabytes. So it lives here, and exits when idle.
"""

import json
import os
import platform
import select
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

IDLE_SECONDS = 60
_MOST_TOKENS = 256
_BATCH = 8

_FOR_THIS_CPU = "model_qint8_arm64.onnx" if platform.machine() in ("arm64", "aarch64") else "model_quint8_avx2.onnx"
# Quantised weights first: they are a quarter of the size.
_WEIGHTS = [
    f"{folder}{name}" for name in ("model_quantized.onnx", _FOR_THIS_CPU, "model.onnx") for folder in ("onnx/", "")
]


class Model:
    def __init__(self, name: str) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(_find(name, ["tokenizer.json"]))
        tokenizer.truncation, tokenizer.padding = Truncation(_MOST_TOKENS), None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(4, os.cpu_count() or 1)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        weights = _find(name, _WEIGHTS)
        self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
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
        import numpy as np

        width = max(1, *map(len, encoded))
        ids = np.array([row + [0] * (width - len(row)) for row in encoded], np.int64)
        mask = (np.arange(width) < np.array([len(row) for row in encoded])[:, None]).astype(np.int64)
        given = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {wanted.name: given[wanted.name] for wanted in self._session.get_inputs()})[0]
        if states.ndim == 3:
            mean = (states * mask[:, :, None]).sum(axis=1) / mask.sum(axis=1, keepdims=True).clip(1)
            states = states[:, 0] if self._by_first_token else mean
        return states.astype(float).round(5).tolist()


def _find(name: str, files: Sequence[str]) -> Path:
    """The first of these files that the model has. Once it is in the hub's cache, the network is not asked again."""
    if Path(name).is_absolute():
        for file in files:
            if Path(name, file).is_file():
                return Path(name, file)
    else:
        from huggingface_hub import hf_hub_download, try_to_load_from_cache

        for file in files:
            if isinstance(cached := try_to_load_from_cache(name, file), str):
                return Path(cached)
        for file in files:
            with suppress(OSError):
                return Path(hf_hub_download(name, file))
    raise FileNotFoundError(f"no {files[-1]}")


def main(name: str) -> None:
    out, sys.stdout = sys.stdout, sys.stderr  # libraries print
    model = None
    while select.select([sys.stdin], [], [], IDLE_SECONDS)[0] and (line := sys.stdin.readline()):
        request = json.loads(line)
        try:
            model = model or Model(name)
            answer: dict[str, object] = {"vectors": model.embed(request["texts"], asking=request["asking"])}
        except Exception as error:  # onnxruntime and tokenizers raise no narrower class
            answer = {"error": str(error) if isinstance(error, FileNotFoundError) else type(error).__name__}
        print(json.dumps(answer), file=out, flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
