"""Old names."""

from adapters.chat.platform import Outgoing
from core.store.outbox import Address

__all__ = ["Address", "Outgoing"]
