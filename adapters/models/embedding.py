"""A local embedding model, run in a helper process."""

import json
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from adapters.models import model_files
from adapters.models.download import start_download
from core.wording import Message, Problem, problems

if TYPE_CHECKING:
    from subprocess import Popen

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_ANSWER_SECONDS = 300
_REST_SECONDS = 600  # after a failure, so that not every search waits for the same one

_helpers: dict[tuple[str, Path], "LocalModel"] = {}


def is_installed() -> bool:
    return all(map(find_spec, ("numpy", "onnxruntime", "tokenizers", "huggingface_hub")))


def local_model(name: str, home: Path, env: Mapping[str, str]) -> "LocalModel":
    """The same helper for a name, however many commands a long-lived process runs."""
    model = _helpers.setdefault((name, home), LocalModel(name, home))
    model.env = env
    return model


class LocalModel:
    def __init__(self, name: str, home: Path) -> None:
        self.name, self._home = name, home
        self.env: Mapping[str, str] = {}
        self._lock = threading.Lock()
        self._process: Popen[bytes] | None = None
        self._failure: Message | str = ""
        self._rests_until = 0.0

    def embed(self, texts: Sequence[str], *, asking: bool) -> list[list[float]]:
        if not is_installed():
            raise Problem(problems.NO_SEMANTIC_EXTRA())
        request = json.dumps({"texts": list(texts), "asking": asking}).encode() + b"\n"
        with self._lock:
            if time.monotonic() >= self._rests_until:
                was_running = self._process is not None
                line = self._ask(request)
                if was_running and not line:  # it may have left for being idle
                    line = self._ask(request)
                answer: dict[str, Any] = json.loads(line) if line else {"error": "stopped"}
                if "vectors" in answer:
                    return list(answer["vectors"])
                self.stop()
                self._failure = answer.get("error") or problems.NOT_BERT(kind=answer["unsupported"])
                self._rests_until = time.monotonic() + _REST_SECONDS
            raise Problem(problems.EMBEDDER_FAILED(name=self.name, cause=self._failure))

    def stop(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError), self._process:
                self._process = None

    def _folder(self) -> Path:
        """Return where the model is. One that has still to be downloaded is not waited for."""
        if Path(self.name).is_absolute():
            if file := model_files.lacks(Path(self.name)):
                raise Problem(problems.EMBEDDER_FAILED(name=self.name, cause=f"no {file}"))
            return Path(self.name)
        if folder := model_files.downloaded(self.name, model_files.hub_cache(self.env)):
            return folder
        raise Problem(start_download(self.name, self._home, self.env))

    def _ask(self, request: bytes) -> bytes:
        """The helper's answer; empty where it has stopped."""
        if self._process is None:
            folder = self._folder()
            from subprocess import DEVNULL, PIPE, Popen

            files = str(folder / model_files.TOKENIZER), str(model_files.weights_in(folder))
            command = [sys.executable, "-P", str(Path(__file__).with_name("encoder.py")), self.name, *files]
            self._process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=self.env)
        process = self._process
        assert process.stdin and process.stdout
        deadline = threading.Timer(_ANSWER_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            process.stdin.write(request)
            process.stdin.flush()
            line = process.stdout.readline()
        except OSError:
            line = b""
        finally:
            deadline.cancel()
        if not line.endswith(b"\n"):
            self.stop()
            return b""
        return line
