"""Where an embedding model's files are. Run as a program, it downloads them, or prints why it cannot."""

import os
import platform
import signal
import sys
from collections.abc import Mapping
from pathlib import Path

TOKENIZER, PLAIN_WEIGHTS, CONFIG = "tokenizer.json", "model.safetensors", "config.json"
_LONGEST_DOWNLOAD = 3 * 3600  # seconds

_FOR_THIS_CPU = "model_qint8_arm64.onnx" if platform.machine() in ("arm64", "aarch64") else "model_quint8_avx2.onnx"
# Quantised weights first: they are a quarter of the size. Some mirrors carry only the plain ones.
_ONNX = ("model_quantized.onnx", _FOR_THIS_CPU, "model.onnx")
_WEIGHTS = [*(f"{folder}{name}" for name in _ONNX for folder in ("onnx/", "")), PLAIN_WEIGHTS]


def hub_cache(env: Mapping[str, str]) -> Path:
    """Return the folder that Hugging Face's own tools use. Asking their library would slow every search."""
    caches = env.get("XDG_CACHE_HOME") or f"{env.get('HOME') or Path.home()}/.cache"
    hub_home = env.get("HF_HOME") or f"{caches}/huggingface"
    return Path(os.path.expanduser(env.get("HF_HUB_CACHE") or f"{hub_home}/hub"))  # noqa: PTH111


def downloaded(name: str, cache: Path) -> Path | None:
    """Return the folder of a model that has all its files."""
    model = cache / f"models--{name.replace('/', '--')}"
    try:
        folder = model / "snapshots" / (model / "refs/main").read_text().strip()
    except (OSError, ValueError):
        return None
    return None if lacks(folder) else folder


def weights_in(folder: Path) -> Path | None:
    return next(filter(os.path.isfile, (folder / file for file in _WEIGHTS)), None)


def lacks(folder: Path) -> str:
    """Name a file that the model needs and the folder does not have."""
    weights = weights_in(folder) or folder / "model.onnx"
    needed = [folder / TOKENIZER, weights, *([folder / CONFIG] if weights.name == PLAIN_WEIGHTS else [])]
    return next((path.name for path in needed if not os.path.isfile(path)), "")  # noqa: PTH113


def download(name: str, cache: str) -> None:
    from huggingface_hub import hf_hub_download

    hf_hub_download(name, TOKENIZER, cache_dir=cache)
    for file in _WEIGHTS:
        try:
            hf_hub_download(name, file, cache_dir=cache)
            break
        except Exception as error:
            if _cause(error) != "HTTP 404" or file == _WEIGHTS[-1]:
                raise
    if file == PLAIN_WEIGHTS:
        hf_hub_download(name, CONFIG, cache_dir=cache)


def _cause(error: BaseException) -> str:
    """Name a failure without its message, which may hold an address with a password in it."""
    if status := getattr(getattr(error, "response", None), "status_code", None):
        return f"HTTP {status}"
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return os.strerror(error.errno)
    return _cause(error.__cause__) if error.__cause__ else type(error).__name__


if __name__ == "__main__":
    signal.alarm(_LONGEST_DOWNLOAD)
    out, sys.stdout = sys.stdout, sys.stderr  # libraries print
    try:
        download(*sys.argv[1:])
    except Exception as error:  # the library's errors have no common class
        print(_cause(error), file=out)
