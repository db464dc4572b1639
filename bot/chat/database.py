"""Old names."""

from pathlib import Path

Store = Path
