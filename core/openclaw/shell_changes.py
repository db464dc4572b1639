"""What a shell command or a written file changes in the owner's set-up."""

import re
from collections.abc import Iterator

from core.text.patterns import lazy
from core.transcripts.changes import Change, Verb, What

SCHEDULERS = ("cron", "automations")  # the second is its name in newer releases
_LONGEST = 20_000  # characters of a command
_SIGNS = ("install", " i ", " add ", "remove", *SCHEDULERS, "config", "models", ".md", "openclaw.json")
_HEREDOC = lazy(r"(?ms)<<-?[ \t]*['\"]?(\w+)['\"]?([^\n]*).*?(?:^[ \t]*\1$|\Z)")
_TOKEN = lazy(r"""#[^\n]*|\d?>>?&?|[\n;&|()]|(?:"(?:[^"\\]|\\.)*+"?|'[^']*+'?|[^\s;&|()>])++""")
_PREFIX = lazy(r"sudo|env|time|timeout|nohup|npx|bunx|then|do|uv|py|python[\d.]*|-\w+|--yes|\d+s?|\w+=.*")
_NAME = lazy(r"(?:github:)?(?:@?\w[\w.-]*/)*([A-Za-z0-9][\w.+-]{1,49})(?:\[[\w,]*\])?(?:[@=<>~][^/]*)?")
_TAKES_A_VALUE = lazy(
    r"-[irect]|--[\w-]*(?:url|host|target|registry|prefix|dir|version|source|timeout|agent|token|key|password|secret)"
)
_CHANGES_NOTHING = {"--help", "-h", "--dry-run"}
_VERBS = dict.fromkeys(("install", "i", "add", "create"), Verb.ADDED)
_VERBS |= dict.fromkeys(("uninstall", "remove", "rm", "delete", "purge"), Verb.REMOVED)
_INSTALLERS = {"pip", "pip3", "pipx", "tool", "apt", "apt-get", "dnf", "yum", "apk", "brew", "winget", "choco", "scoop"}
_INSTALLERS |= {"snap", "cargo", "go", "gem", "conda"}
_NODE = {"npm", "pnpm", "bun"}  # without -g they change one project, not the set-up
_SKILL_HUBS = {"clawhub", "clawdhub", "skillhub", "skills"}
_HOST_SUBJECTS = {"skills": What.SKILL, "plugins": What.PLUGIN, "agents": What.AGENT}
_INSTRUCTIONS = {"SOUL.md", "IDENTITY.md", "USER.md", "AGENTS.md", "TOOLS.md", "HEARTBEAT.md"}


def file_change(path: str) -> list[Change]:
    """The change that writing this file makes, if it is an agent's instructions, a skill or the host's settings."""
    *folders, name = re.split(r"[/\\]", path)
    folder = folders[-1] if folders and folders[-1] != "." else ""
    if name in _INSTRUCTIONS:
        return [Change(What.INSTRUCTIONS, Verb.EDITED, name, folder)]
    if name == "SKILL.md" and folders[-2:-1] == ["skills"] and "$" not in folder:
        return [Change(What.SKILL, Verb.EDITED, folder)]
    if name == "openclaw.json" and folder.startswith(".openclaw"):
        return [Change(What.SETTINGS, Verb.EDITED)]
    return []


def command_changes(command: str) -> list[Change]:
    """The changes that a command line makes if it succeeds."""
    if not any(sign in command for sign in _SIGNS):
        return []
    changes: list[Change] = []
    has_moved = False
    for words, outputs in _statements(command[:_LONGEST]):
        while words and _PREFIX.fullmatch(_program(words[0]) if "=" not in words[0] else words[0]):
            words.pop(0)
        program, arguments = _program(words[0]) if words else "", words[1:]
        has_moved |= program == "cd" and not any("workspace" in word for word in arguments)
        if program in ("tee", "cp", "mv") or (program == "sed" and any(word[:2] == "-i" for word in arguments)):
            outputs += arguments[-1:]
        for path in outputs:
            changes += file_change(path) if "/" in path or not has_moved else []
        if arguments and _CHANGES_NOTHING.isdisjoint(arguments):
            changes += _host_changes(arguments) if program == "openclaw" else _installs(program, arguments)
    return changes


def _statements(command: str) -> Iterator[tuple[list[str], list[str]]]:
    """The words of each simple command, and the files that its output goes to. Quoted text is no command."""
    words: list[str] = []
    outputs: list[str] = []
    is_output = False
    for token in _TOKEN.findall(_HEREDOC.sub(r"\2", command).replace("\\\n", " ") + "\n"):
        if token in "\n;&|()":
            yield words, outputs
            words, outputs = [], []
        elif token.lstrip("12").startswith(">"):
            is_output = True
        elif not token.startswith("#"):
            (outputs if is_output else words).append(token.strip("\"'"))
            is_output = False


def _program(word: str) -> str:
    return re.split(r"[/\\]", word)[-1].removesuffix(".exe").partition("@")[0]


def _installs(program: str, arguments: list[str]) -> list[Change]:
    if program == "crontab":
        return [] if "-l" in arguments else [Change(What.JOB, Verb.EDITED)]
    if program in _SKILL_HUBS:
        return _named(What.SKILL, arguments)[:1]
    if program in _INSTALLERS or (program in _NODE and not {"-g", "--global"}.isdisjoint(arguments)):
        return _named(What.PACKAGE, arguments)
    return []


def _host_changes(arguments: list[str]) -> list[Change]:
    subject, action = [*arguments, ""][:2]
    if subject in _HOST_SUBJECTS:
        return _named(_HOST_SUBJECTS[subject], arguments[1:])[:1]
    if subject in ("config", "models") and action in ("set", "unset"):
        return [Change(What.SETTINGS, Verb.EDITED)]
    if subject in SCHEDULERS and (action in _VERBS or action in ("edit", "enable", "disable")):
        name = arguments[arguments.index("--name") + 1] if "--name" in arguments[:-1] else ""
        return [Change(What.JOB, _VERBS.get(action, Verb.EDITED), "" if "$" in name else name)]
    return []


def _named(what: What, arguments: list[str]) -> list[Change]:
    """Read arguments such as `install -y one two==1.0`. A path, an address or a variable names nothing."""
    pairs = zip(["", *arguments], arguments, strict=False)
    plain = [word for before, word in pairs if not word.startswith("-") and not _TAKES_A_VALUE.fullmatch(before)]
    if not plain or plain[0] not in _VERBS:
        return []
    names = (_NAME.fullmatch(word) for word in plain[1:])
    return [Change(what, _VERBS[plain[0]], name[1]) for name in names if name]
