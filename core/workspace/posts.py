"""What was posted on each platform, so that nothing is posted there twice."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from core.memory.categories import safe_name
from core.memory.logs import first_fit
from core.store.draft import Draft, MemoryFile
from core.store.markdown import Document, as_text, unescaped
from core.text.overlap import share, subjects
from core.text.strings import fingerprint, one_line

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


@dataclass(frozen=True)
class Post:
    file: MemoryFile
    line: int
    platform: str  # empty where its entry does not say
    time: str
    title: str
    about: str
    url: str


def platform_of(name: str) -> str:
    """One name for each, however it is typed."""
    slug = safe_name(name)
    return _PLATFORMS.get(slug, slug)


def alike(draft: Draft, workspace: Path, platform: str, text: str) -> list[Post]:
    """The likest first. Posting the same on another platform is fine."""
    urls, wanted = {_bare(url) for url in _URL.findall(text)}, subjects(_URL.sub(" ", text))
    scored = []
    for post in _posts(draft, workspace):
        if post.platform in ("", platform_of(platform)):
            title = subjects(post.title)
            score = max(share(wanted, title | subjects(post.about)), share(title, wanted) * (len(title) > 2))
            scored.append(
                (2 if _bare(post.url) in urls or fingerprint(post.title) == fingerprint(text) else score, post)
            )
    return [post for score, post in sorted(scored, key=lambda pair: -pair[0]) if score >= _ALIKE]


def record(
    draft: Draft, workspace: Path, platform: str, at: datetime, title: str, url: str, about: str
) -> MemoryFile | None:
    """None where this very post is recorded already."""
    name = platform_of(platform)
    for post in _posts(draft, workspace):
        same_day = post.time.startswith(str(at.date())) and fingerprint(post.title) == fingerprint(title)
        if post.platform == name and (_bare(post.url) == _bare(url) if url and post.url else same_day):
            return None
    own = (file for file, held in _files(workspace) if held == name and file.path.name.count(".") == 1)
    file = next(own, MemoryFile(workspace, f"memory/{name}-posts.md"))
    file = first_fit(draft, file, file.companion)
    link = re.sub(r"[()<>\[\]`]", lambda found: f"%{ord(found[0]):02X}", url)
    lines = [
        f"## [{at:%Y-%m-%d %H:%M}] {as_text(title)}",
        "",
        f"- **Posted:** {at:%I:%M} {'AM' if at.hour < 12 else 'PM'} {at:%Z}",
        *[f"- **Thread/URL:** {link}"] * bool(url),
        *[f"- {as_text(about)}"] * bool(about),
        *[f"- [View ↗]({link})"] * bool(url),
    ]
    draft.write(file, draft.document(file).titled("Platform Posts").appended(lines).to_bytes())
    return file


def _files(workspace: Path) -> Iterator[tuple[MemoryFile, str]]:
    for path in sorted(workspace.glob("memory/*[Pp]osts*.md")):
        if named := _FILE.fullmatch(path.name):
            yield MemoryFile(workspace, f"memory/{path.name}"), platform_of(named[1]).removeprefix("platform")


def _posts(draft: Draft, workspace: Path) -> Iterator[Post]:
    for file, platform in _files(workspace):
        yield from _posts_in(file, draft.view(file).as_read(), platform)


def _posts_in(file: MemoryFile, document: Document, platform: str) -> Iterator[Post]:
    """Headings with a date, headings with fields, or plain bullets; under a platform's heading or not."""
    above = ""
    for section in document.outline.sections:
        lines = [document.text_at(at) for at in range(section.body, section.end)]
        named = _PLATFORMS.get(safe_name(section.title))
        above = named or above * (section.level > 2)
        if section.level > 1 and not named and (_DATED.match(section.title) or any(map(_FIELD.match, lines))):
            yield _post(file, section.start, platform or above, section.title, lines)
        else:
            for entry in section.entries:
                lines = [document.text_at(at) for at in range(entry.start + 1, entry.end)]
                yield _post(file, entry.start, platform or above, entry.text, lines)


def _post(file: MemoryFile, line: int, platform: str, title: str, lines: list[str]) -> Post:
    dated = _DATED.match(title)
    fields = {found[1].lower(): found[2] for found in map(_FIELD.match, lines) if found}
    url = _URL.search(" ".join([title, *lines]))
    hints = [fields.get("platform") or fields.get("平台") or "", *(url[0].split("/")[2].split(".") if url else ())]
    platform = platform or platform_of(hints[0]) or next(filter(None, map(_PLATFORMS.get, hints)), "")
    about = " ".join(line.lstrip(" -*") for line in lines if not _FIELD.match(line))
    title = unescaped(one_line(_URL.sub("", dated[2] if dated else title)))
    return Post(
        file, line + 1, platform, dated[1] if dated else "", title, unescaped(one_line(about)), url[0] if url else ""
    )


def _bare(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|[?&]utm_\w+=[^&]*|/$", "", url)
