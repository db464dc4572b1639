import importlib
import pkgutil
from string import Formatter

import bot.wording
import core.wording
from core.wording import Phrase


def phrases():
    for package in bot.wording, core.wording:
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                yield from (
                    phrase
                    for phrase in (value.values() if isinstance(value, dict) else [value])
                    if isinstance(phrase, Phrase)
                )


def test_both_languages_take_the_same_details():
    def names(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    found = list(phrases())
    assert len(found) > 100
    assert [phrase for phrase in found if names(phrase.zh) != names(phrase.en) and "{chinese}" not in phrase.zh] == []


def test_counts_agree_in_english():
    phrase = Phrase("{n} 行", "{n:line|lines}")
    assert [phrase.say("en", n=1), phrase.say("en", n=2), phrase.say("zh", n=2)] == ["1 line", "2 lines", "2 行"]
