"""What Feishu publishes about cards of schema 2.0, as far as we use them, and a card as its reader sees it."""

import html
import re

# For each tag, the properties that it must have and those that it may have. Feishu refuses any other.
PROPERTIES = {
    "div": ("", "text icon width margin"),
    "plain_text": ("content", "text_size text_color text_align lines"),
    "markdown": ("content", "text_size text_align icon margin"),
    "img": ("img_key alt", "title scale_type size corner_radius preview margin"),
    "standard_icon": ("token", "color size"),
    "button": ("text behaviors", "type size width margin"),
    "column_set": ("columns", "flex_mode horizontal_spacing horizontal_align margin"),
    "column": ("", "elements width weight vertical_align padding margin"),
    "collapsible_panel": ("header", "elements expanded background_color border vertical_spacing padding margin"),
}
CONTAINERS = {"column_set", "column", "collapsible_panel"}
LIVE_MARKDOWN = re.compile(r"[*~<>\[\]()#:_`]")


def elements(node, depth=0):
    """Yield everything that has a tag, in reading order, with the number of containers that it makes."""
    if isinstance(node, dict) and "tag" in node:
        depth += node["tag"] in CONTAINERS
        yield node, depth
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from elements(child, depth)


def tagged(node, tag):
    return [element for element, _ in elements(node) if element["tag"] == tag]


def inside(markdown):
    """The words of a bold heading or of a link."""
    found = re.fullmatch(r"\*\*(.*)\*\*|\[(.*)\]\(https?://[^\s()<>]+\)", markdown["content"])
    return found[1] or found[2] if found else markdown["content"]


def objections(card, image_keys):
    """Yield each reason for which Feishu would refuse a card, or would run its text as markup."""
    found = list(elements(card))
    if card.get("schema") != "2.0" or set(card) - {"schema", "config", "header", "body"}:
        yield "the root of a card"
    if len(found) > 200:
        yield "200 elements"
    for element, depth in found:
        tag = element["tag"]
        needed, allowed = (set(names.split()) for names in PROPERTIES.get(tag, ("unknown", "")))
        if not needed <= set(element) - {"tag"} <= needed | allowed:
            yield f"the properties of {tag}"
        if depth > 5:
            yield "five containers deep"
        if tag == "column_set" and {column["tag"] for column in element["columns"]} != {"column"}:
            yield "only columns in a column set"
        if tag == "img" and element["img_key"] not in image_keys:
            yield "an uploaded image"
        if tag == "button" and not 0 < len(element["text"]["content"]) <= 100:
            yield "a label of 100 characters"
        if tag == "markdown" and LIVE_MARKDOWN.search(re.sub(r"&#\d+;", "", inside(element))):
            yield "markup in a heading or a link"


def commands(node):
    return [button["behaviors"][0]["value"]["command"] for button in tagged(node, "button")]


def words(card):
    """All that a card says outside its buttons, with its panels open and its bullets as in plain text."""
    labels, lines = [button["text"] for button in tagged(card, "button")], []
    for element, _ in elements(card):
        if element["tag"] == "markdown":
            lines.append(html.unescape(inside(element)))
        elif element["tag"] == "plain_text" and not any(element is label for label in labels):
            lines.append(re.sub("(?m)^• ", "- ", element["content"]))
    return "\n".join(filter(None, lines))
