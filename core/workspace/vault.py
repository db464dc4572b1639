"""Long texts go to an Obsidian vault, and memory keeps their key points and a link."""

import re
from collections.abc import Sequence
from datetime import date
from itertools import count
from pathlib import Path

from core.memory.categories import safe_name
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document
from core.text.prose import prose_of, sentences
from core.text.strings import shorten, visible

MOST_CHARACTERS = 50_000
_POINTS, _LONGEST_POINT = 3, 80


def add_to_vault(
    draft: Draft, vault: Path, folder: str, title: str, text: str, tags: Sequence[str], day: date
) -> MemoryFile:
    """No note is ever overwritten. One that holds this text already is used again."""
    parts = [_folder_name(vault, folder, depth) for depth in range(folder.count("/") + 1)]
    name, body = "/".join(filter(None, [*parts, safe_name(title) or str(day)])), visible(text).strip() + "\n"
    listed = ", ".join(filter(None, map(safe_name, tags)))
    content = f"---\ncreated: {day}\n{f'tags: [{listed}]{chr(10)}' * bool(listed)}---\n\n{body}".encode()
    for number in count(1):
        file = MemoryFile(vault, f"{name}-{number}.md" if number > 1 else f"{name}.md")
        if (held := draft.read(file)) is None:
            draft.write(file, content)
        if held is None or held.endswith(body.encode()):
            break
    return file


def key_points(text: str) -> list[str]:
    """The opening sentence of each of its first sections, or else its first sentences."""
    document = Document.from_text(visible(text))
    parts = [sentences(prose_of("".join(document.lines[one.body : one.end]))) for one in document.outline.sections]
    parts = [part for part in parts if part]
    chosen = [part[0] for part in parts] if len(parts) > 1 else [sentence for part in parts for sentence in part]
    return [shorten(sentence.strip(), _LONGEST_POINT) for sentence in chosen[:_POINTS]]


def _folder_name(vault: Path, folder: str, depth: int) -> str:
    """A folder that exists keeps its spelling. No name leads out of the vault, or into a hidden folder."""
    parts = folder.split("/")[: depth + 1]
    is_plain = all(re.fullmatch(r"[^.\\\0][^\\\0]{0,60}", part) for part in parts)
    return parts[-1] if is_plain and vault.joinpath(*parts).is_dir() else safe_name(parts[-1])
