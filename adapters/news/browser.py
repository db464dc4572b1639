"""Reddit and X, in a tab of the owner's own Chrome. It reads what a page shows, and never types, clicks or scrolls."""

import html
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urlsplit

import msgspec
from msgspec import Struct
from playwright.sync_api import Error, Page, TimeoutError, sync_playwright

from core.news.stories import Fetched, shown_address, story
from core.wording import Message, Problem, news

_LOGIN_PATH = re.compile(r"/(?:i/flow/)?(?:log-?in|sign-?(?:in|up)|register)\b", re.IGNORECASE)
_CHALLENGE_PATH = re.compile(r"/(?:account/access|challenge|captcha)\b", re.IGNORECASE)
_SHOWN = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shows = (selector) => all(selector).some((node) => node.checkVisibility({ visibilityProperty: true }));
    const cut = (text) => (text ?? "").slice(0, 2000);
    const within = (node, selector) => cut(node.querySelector(selector)?.innerText);
    const posts = [
        ...all("shreddit-post").map((node) => ({
            title: cut(node.getAttribute("post-title")),
            link: cut(node.getAttribute("permalink")),
            text: within(node, "[slot=text-body]"),
        })),
        ...all(".thing:not(.promoted) a.title").map((node) => ({
            title: cut(node.innerText),
            link: cut(node.getAttribute("href")),
        })),
        ...all("article[data-testid=tweet]").map((node) => ({
            link: cut(node.querySelector("a[href*='/status/']")?.getAttribute("href")),
            text: within(node, "[data-testid=tweetText]"),
        })),
    ].slice(0, 100);
    const login = shows("input[type=password], [data-testid=loginButton], #login-button");
    const words = document.title + cut(document.body?.innerText).slice(0, 500);
    const isBlocked = shows("iframe[src*=captcha], .g-recaptcha, .h-captcha") ||
        /just a moment|are (you )?(a )?human|prove your humanity|been blocked/i.test(words);
    const challenge = shows("iframe[src*=challenge], iframe[src*=arkose], #challenge-form, .cf-turnstile") ||
        (isBlocked && !posts.length);
    return posts.length || login || challenge ? { posts, login, challenge } : null;
}"""


class _Post(Struct):
    link: str
    title: str = ""
    text: str = ""


class _Shown(Struct):
    posts: list[_Post] = []
    login: bool = False
    challenge: bool = False


def read_pages(cdp_url: str, addresses: Sequence[str], pause: float, seconds: float) -> dict[str, Fetched]:
    """Read the pages one after another. A site that has stopped us once is left alone."""
    pages: dict[str, Fetched] = {}
    stopped: set[str] = set()
    with sync_playwright() as driver:
        try:
            tab = driver.chromium.connect_over_cdp(cdp_url, timeout=seconds * 1000).contexts[0].new_page()
        except (Error, IndexError):
            raise Problem(news.NO_BROWSER()) from None
        tab.set_default_timeout(seconds * 1000)
        for address in addresses:
            if _site_of(address) in stopped:
                pages[address] = Fetched(trouble=news.NOT_TRIED())
                continue
            if pages:
                time.sleep(pause)
            pages[address] = page = _read(tab, address, seconds)
            if page.trouble and page.trouble.phrase in (news.LOGIN_WALL, news.CHALLENGE):
                stopped.add(_site_of(address))
        with suppress(Error):
            tab.close()  # and only that: the browser is the owner's
    return pages


def _site_of(address: str) -> str:
    return re.sub(r"^(?:www|old|new|mobile)\.", "", urlsplit(address).netloc.lower()).replace("twitter.com", "x.com")


def _read(tab: Page, address: str, seconds: float) -> Fetched:
    shown = _Shown()
    try:
        response = tab.goto(address, wait_until="domcontentloaded")
        status = response.status if response else 200
        if not _obstacle(tab.url, status, shown, address):
            with suppress(TimeoutError):
                shown = msgspec.convert(tab.wait_for_function(_SHOWN, polling=500).json_value(), _Shown)
    except TimeoutError:
        return Fetched(trouble=news.TOO_SLOW(seconds=seconds))
    except (Error, msgspec.ValidationError) as error:
        cause = re.search(r"ERR_\w+", str(error))
        return Fetched(trouble=news.UNREACHABLE(cause=cause[0] if cause else type(error).__name__))
    if obstacle := _obstacle(tab.url, status, shown, address):
        return Fetched(trouble=obstacle)
    source = shown_address(address)
    stories = [story(post.title, post.link, html.escape(post.text), source, tab.url) for post in shown.posts]
    return Fetched(list(filter(None, stories))) if any(stories) else Fetched(trouble=news.NO_POSTS())


def _obstacle(url: str, status: int, shown: _Shown, address: str) -> Message | None:
    path = urlsplit(url).path
    if shown.challenge or status in (403, 429) or _CHALLENGE_PATH.match(path):
        return news.CHALLENGE()
    if shown.login or status == 401 or _LOGIN_PATH.match(path):
        return news.LOGIN_WALL()
    if _site_of(url) != _site_of(address):
        return news.MOVED(host=_site_of(url)[:60])
    return news.REFUSED(status=status) if status >= 400 else None
