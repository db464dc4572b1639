"""The optional models, as the settings describe them."""

import os
from pathlib import Path

from adapters.models import embedding
from bot.environment import Environment
from bot.settings import Settings
from bot.wording import usage
from core.model import Embedder, Model
from core.wording import UsageProblem

_OFF = ("off", "none", "false", "no", "0")
_SECONDS_TO_WRITE, _SECONDS_TO_EMBED = 300, 30


def language_model(settings: Settings) -> Model | None:
    seconds = settings.llm_timeout or _SECONDS_TO_WRITE
    if settings.llm_openclaw:
        from adapters.models.host import HostModel, socket_in

        return Model(HostModel(socket_in(settings.home), seconds), settings.llm_daily_tokens)
    if not (settings.llm_base_url or settings.llm_model):
        return None
    if not (settings.llm_base_url and settings.llm_model):
        raise UsageProblem(usage.HALF_A_MODEL())
    from adapters.models.llm import OpenAICompatible

    key = settings.llm_api_key
    endpoint = OpenAICompatible(settings.llm_base_url, key, settings.llm_model, seconds, settings.llm_extra_body)
    return Model(endpoint, settings.llm_daily_tokens)


def embedder(settings: Settings, environment: Environment) -> Embedder | None:
    """The embedding model that is set, or the default one where the extra is installed."""
    name = settings.embed_model
    if name.lower() in _OFF:
        return None
    if settings.embed_base_url:
        if not name:
            raise UsageProblem(usage.ENDPOINT_WITHOUT_MODEL())
        from adapters.models.llm import OpenAICompatible

        key = settings.embed_api_key
        return OpenAICompatible(settings.embed_base_url, key, name, settings.llm_timeout or _SECONDS_TO_EMBED)
    if not (name or embedding.is_installed()):
        return None
    folder = Path(os.path.expanduser(name))  # noqa: PTH111
    if name.startswith(("/", ".", "~")) or (name and os.path.isdir(folder)):  # noqa: PTH112
        name = str(folder.absolute())
    return embedding.local_model(name or embedding.DEFAULT_MODEL, settings.home, environment.for_others)
