"""A conversation as the index and the working state may have it: without secrets, or what was forgotten."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from core.store.forgotten import Forgotten
from core.text.secrets import Secrets
from core.transcripts.turns import Utterance


def without_secrets(said: Iterable[Utterance], secrets: Secrets) -> Iterator[Utterance]:
    """Drop each clause with a secret, and the whole reply to a pasted one, which may echo it in any form."""
    heard, tainted, asked, earlier = [], False, "", ""
    for utterance in said:
        text = utterance.text
        if utterance.by_owner:
            finds = secrets.learn_message(text, asked=asked, earlier=earlier)
            tainted, earlier, asked = bool(finds or secrets.learn(utterance.foreign)), text, ""
            text = "" if any(find.value == text for find in finds) else text
        else:
            asked = text or asked
        for command in utterance.commands:
            secrets.learn_command(command)
        if text and (utterance.by_owner or not tainted):
            heard.append(utterance)
    return (replace(utterance, text=text) for utterance in heard if (text := secrets.without(utterance.text)))


def without_forgotten(said: Iterable[Utterance], session: str, forgotten: Sequence[Forgotten]) -> Iterator[Utterance]:
    """Drop the message that said a forgotten thing, the replies to it, and the agent's repeats of its words."""
    is_answering = False
    for utterance in said:
        text = utterance.text
        if utterance.by_owner:
            is_answering = any(entry.covers((session, utterance.entry), text, utterance.seconds) for entry in forgotten)
        if not is_answering and (utterance.by_owner or not any(entry.trace.is_in(text) for entry in forgotten)):
            yield utterance
