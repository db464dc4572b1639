"""Discord's published limits on a message, and what its apps show of one."""

import re
from collections import Counter

from discord.components import _component_factory

EPHEMERAL, COMPONENTS_V2 = 1 << 6, 1 << 15
ROW, BUTTON, SECTION, TEXT, GALLERY, SEPARATOR, CONTAINER = 1, 2, 9, 10, 12, 14, 17
_IN_A_CONTAINER = {ROW, SECTION, TEXT, GALLERY, SEPARATOR}
_CHILDREN = {ROW: ({BUTTON}, 5), SECTION: ({TEXT}, 3), CONTAINER: (_IN_A_CONTAINER, 39)}


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))
        yield from walk([component["accessory"]] if "accessory" in component else [])


def of_kind(message, kind):
    return [component for component in walk(message.get("components") or []) if component["type"] == kind]


def is_v2(message):
    return bool(message.get("flags", 0) & COMPONENTS_V2)


def commands_of(message):
    return [button["custom_id"] for button in of_kind(message, BUTTON)]


def markdown_of(message):
    return "\n".join(text["content"] for text in of_kind(message, TEXT)) if is_v2(message) else message["content"]


def shown(message):
    """Its words, without the marks of headings, small print and bold lines."""
    text = re.sub(r"^(?:#{1,3} |-# |\*\*(.+)\*\*$)", r"\1", markdown_of(message), flags=re.MULTILINE)
    return re.sub(r"\\([^0-9A-Za-z\s])", r"\1", text)  # a backslash before any other character is swallowed


def broken_limits(message):
    """Each is a field and what Discord says of it."""
    tops, content = message.get("components") or [], message.get("content") or ""
    everything = list(walk(tops))
    if len(content) > 2000:
        yield "content", "Must be 2000 or fewer in length."
    if is_v2(message):
        if content or message.get("embeds"):
            yield "content", "Cannot be used with IS_COMPONENTS_V2."
        if not 0 < len(everything) <= 40 or any(top["type"] not in {CONTAINER, *_IN_A_CONTAINER} for top in tops):
            yield "components", "Must be between 1 and 40, of the kinds that stand alone."
        if sum(len(text["content"]) for text in of_kind(message, TEXT)) > 4000:
            yield "components", "Displayable text size exceeds maximum size of 4000."
    elif len(tops) > 5 or any(top["type"] != ROW for top in tops):
        yield "components", "Must be at most 5 action rows."
    if max(Counter(commands_of(message)).values(), default=0) > 1:
        yield "components", "Component custom id cannot be duplicated."
    files = [f"attachment://{file['filename']}" for file in message.get("attachments") or []]
    pictures = [item["media"]["url"] for gallery in of_kind(message, GALLERY) for item in gallery["items"]]
    if is_v2(message) and files != pictures:  # a file that no component names is not shown
        yield "attachments", "The referenced attachment was not found."
    for component in everything:
        if not _is_whole(component):
            yield "components", f"Invalid component of type {component['type']}."


def _is_whole(component):
    kind = component["type"]
    if _component_factory(component) is None:  # the SDK's own model, which raises where a field is missing
        return False
    if kind in _CHILDREN:
        kinds, most = _CHILDREN[kind]
        children = component["components"]
        return 0 < len(children) <= most and all(child["type"] in kinds for child in children)
    if kind == BUTTON:
        return 0 < len(component["custom_id"]) <= 100 and 0 < len(component["label"]) <= 80
    return kind != TEXT or bool(component["content"].strip())
