"""The one policy on secrets. Whatever leaves a transcript or a memory file passes through `Secrets`.

The text around a secret is dropped, and never masked: an agent reuses a masked value as if it were real.
"""

from core.text.secrets.credentials import Find, Sort, likely_values
from core.text.secrets.policy import (
    ANNOUNCEMENT_LASTS,
    Secrets,
    announces,
    digest_of,
    holds_secret,
    is_about_signing_in,
    may_be_password,
    refuse_bare_password,
    refuse_secrets,
)

__all__ = [
    "ANNOUNCEMENT_LASTS",
    "Find",
    "Secrets",
    "Sort",
    "announces",
    "digest_of",
    "holds_secret",
    "is_about_signing_in",
    "likely_values",
    "may_be_password",
    "refuse_bare_password",
    "refuse_secrets",
]
