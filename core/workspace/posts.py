"""What was posted on each platform, so that nothing is posted there twice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.memory.categories import safe_name
from core.memory.logs import first_fit
from core.openclaw.installation import Agent
from core.store.draft import Draft, MemoryFile, files_matching
from core.store.markdown import Document, as_text, unescaped
from core.text.overlap import share, subjects
from core.text.secrets import refuse_secrets
from core.text.strings import one_line
from core.text.words import fingerprint
from core.wording import UsageProblem, workspace_files
from core.world import World

_ALIASES = """
    twitter x 推特 x.com twitter.com; weibo 微博; zhihu 知乎; xiaohongshu 小红书 xhs rednote; bilibili b站 哔哩哔哩;
    wechat 微信 公众号 微信公众号 weixin; douyin 抖音; hacker-news hackernews hn ycombinator; jike 即刻 okjike; reddit;
    linkedin 领英; juejin 掘金; facebook fb; instagram ig; youtube; telegram; mastodon; bluesky bsky
"""
_PLATFORMS = {safe_name(name): group.split()[0] for group in _ALIASES.split(";") for name in group.split()}
_FILE = re.compile(r"(.+)-posts(?:\.clawdiary)?\.md", re.IGNORECASE)
_DATED = re.compile(r"[\[【]?(\d{4}[-/.]\d\d?[-/.]\d\d?(?:[ T]\d\d?:\d\d)?)[\]】]?\s*(?:--|[—–:：-])?\s*(.*)")
_URL = re.compile(r"https?://[^\s<>()）]+")
_FIELD = re.compile(
    r"\W*+(platform|平台|posted|发布(?:时间|于)?|已发布|thread/url|url|链接|view|查看)\** ?[:：↗]\W*(.*)", re.IGNORECASE
)
_ALIKE = 0.6
_MOST_FOUND = 5


@dataclass(frozen=True)
class Post:
    file: MemoryFile
    line: int
    platform: str  # empty where its entry does not say
    time: str
    title: str
    about: str
    url: str


def platform_named(name: str) -> str:
    """Return the one name that a platform has here, however it is typed."""
    if (platform := _platform(name)) in ("", "platform"):
        raise UsageProblem(workspace_files.NO_SUCH_PLATFORM(name=name[:40]))
    return platform


def find_posts(world: World, agent: Agent, platform: str, text: str) -> list[Post]:
    """Return the posts that are most like the text. Posting the same on another platform is fine."""
    return _most_alike(world.look(lambda draft: _posts(draft, agent.workspace)), platform, text)


def add_post(
    world: World, agent: Agent, platform: str, title: str, url: str, about: str
) -> tuple[MemoryFile | None, list[Post]]:
    """Return the file and the earlier posts that are like this one. The file is None where it is recorded already."""
    refuse_secrets(title, about, url)
    at, link = world.local_now, re.sub(r"[()<>\[\]`]", lambda mark: f"%{ord(mark[0]):02X}", url)
    fields = [f"- **Posted:** {at:%I:%M} {'AM' if at.hour < 12 else 'PM'} {at:%Z}"]
    if about:
        fields.append(f"- {as_text(about)}")
    if url:
        fields.insert(1, f"- **Thread/URL:** {link}")
        fields.append(f"- [View ↗]({link})")

    def plan(draft: Draft) -> tuple[MemoryFile | None, list[Post]]:
        posts = _posts(draft, agent.workspace)
        for post in posts:
            same_day = post.time.startswith(str(at.date())) and fingerprint(post.title) == fingerprint(title)
            if post.platform == platform and (_bare(post.url) == _bare(url) if url and post.url else same_day):
                return None, []
        files = (file for file, name in _files(agent.workspace) if name == platform and file.path.name.count(".") == 1)
        file = first_fit(draft, next(files, MemoryFile(agent.workspace, f"memory/{platform}-posts.md")))
        lines = [f"## [{at:%Y-%m-%d %H:%M}] {as_text(title)}", "", *fields]
        draft.save(file, draft.document(file).titled("Platform Posts").appended(lines))
        return file, _most_alike(posts, platform, title)

    return world.change("post", agent, plan, about)


def _most_alike(posts: list[Post], platform: str, text: str) -> list[Post]:
    urls, wanted = {_bare(url) for url in _URL.findall(text)}, subjects(_URL.sub(" ", text))

    def likeness(post: Post) -> float:
        if _bare(post.url) in urls or fingerprint(post.title) == fingerprint(text):
            return 2
        title = subjects(post.title)
        return max(share(wanted, title | subjects(post.about)), share(title, wanted) if len(title) > 2 else 0)

    alike = (post for post in posts if post.platform in ("", platform) and likeness(post) >= _ALIKE)
    return sorted(alike, key=likeness, reverse=True)[:_MOST_FOUND]


def _platform(name: str) -> str:
    return _PLATFORMS.get(safe_name(name), safe_name(name))


def _files(workspace: Path) -> Iterator[tuple[MemoryFile, str]]:
    for file in files_matching(workspace, ["memory/*[Pp]osts*.md"]):
        if named := _FILE.fullmatch(file.path.name):
            yield file, _platform(named[1]).removeprefix("platform")


def _posts(draft: Draft, workspace: Path) -> list[Post]:
    return [post for file, name in _files(workspace) for post in _parse(file, draft.view(file).as_read(), name)]


def _parse(file: MemoryFile, document: Document, platform: str) -> Iterator[Post]:
    """A post is a heading with a date or with fields, or a plain bullet. It may stand under a platform's heading."""
    above = ""
    for section in document.outline.sections:
        lines = document.texts(range(section.body, section.end))
        named = _PLATFORMS.get(safe_name(section.title), "")
        if named or section.level <= 2:
            above = named
        if section.level > 1 and not named and (_DATED.match(section.title) or any(map(_FIELD.match, lines))):
            yield _post(file, section.start, platform or above, section.title, lines)
        else:
            for span in section.bullets:
                yield _post(file, span.start, platform or above, document.bullet_text(span), document.texts(span[1:]))


def _post(file: MemoryFile, line: int, platform: str, title: str, lines: list[str]) -> Post:
    fields = {field[1].lower(): field[2] for field in map(_FIELD.match, lines) if field}
    url = link[0] if (link := _URL.search(" ".join([title, *lines]))) else ""
    by_host = (_PLATFORMS[part] for part in (url.split("/")[2].split(".") if url else ()) if part in _PLATFORMS)
    platform = platform or _platform(fields.get("platform") or fields.get("平台", "")) or next(by_host, "")
    time, title = dated.groups() if (dated := _DATED.match(title)) else ("", title)
    about = " ".join(line.lstrip(" -*") for line in lines if not _FIELD.match(line))
    return Post(file, line + 1, platform, time, unescaped(one_line(_URL.sub("", title))), unescaped(about), url)


def _bare(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|[?&]utm_\w+=[^&]*|/$", "", url)
