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

from adapters.news.result import Haul
from core.news.stories import shown_address, story
from core.wording import Message, news

_WALLS = (news.LOGIN_WALL, news.CHALLENGE)
_LOGIN_PATH = re.compile(r"/(?:i/flow/)?(?:log-?in|sign-?(?:in|up)|register)\b", re.IGNORECASE)
_CHALLENGE_PATH = re.compile(r"/(?:account/access|challenge|captcha)\b", re.IGNORECASE)
_SHOWN = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shows = (selector) => all(selector).some((one) => one.checkVisibility({ visibilityProperty: true }));
    const cut = (text) => (text ?? "").slice(0, 2000);
    const within = (one, selector) => cut(one.querySelector(selector)?.innerText);
    const posts = [
        ...all("shreddit-post").map((one) => ({
            title: cut(one.getAttribute("post-title")),
            link: cut(one.getAttribute("permalink")),
            text: within(one, "[slot=text-body]"),
        })),
        ...all(".thing:not(.promoted) a.title").map((one) => ({
            title: cut(one.innerText),
            link: cut(one.getAttribute("href")),
        })),
        ...all("article[data-testid=tweet]").map((one) => ({
            link: cut(one.querySelector("a[href*='/status/']")?.getAttribute("href")),
            text: within(one, "[data-testid=tweetText]"),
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


def read_pages(cdp_url: str, addresses: Sequence[str], pause: float, seconds: float) -> list[Haul]:
    """One after another. A site that has stopped us once is left alone."""
    hauls: list[Haul] = []
    stopped: set[str] = set()
    with sync_playwright() as driver:
        try:
            tab = driver.chromium.connect_over_cdp(cdp_url, timeout=seconds * 1000).contexts[0].new_page()
        except (Error, IndexError):
            return [Haul(trouble=news.NO_BROWSER()) for _ in addresses]
        tab.set_default_timeout(seconds * 1000)
        for address in addresses:
            if site_of(address) in stopped:
                hauls.append(Haul(trouble=news.NOT_TRIED()))
                continue
            time.sleep(pause * bool(hauls))
            hauls.append(_read(tab, address, seconds))
            if hauls[-1].trouble and hauls[-1].trouble.phrase in _WALLS:
                stopped.add(site_of(address))
        with suppress(Error):
            tab.close()  # and only that: the browser is the owner's
    return hauls


def site_of(address: str) -> str:
    return re.sub(r"^(?:www|old|new|mobile)\.", "", urlsplit(address).netloc.lower()).replace("twitter.com", "x.com")


def _read(tab: Page, address: str, seconds: float) -> Haul:
    shown = _Shown()
    try:
        response = tab.goto(address, wait_until="domcontentloaded")
        status = response.status if response else 200
        if not _obstacle(tab.url, status, shown, address):
            with suppress(TimeoutError):
                shown = msgspec.convert(tab.wait_for_function(_SHOWN, polling=500).json_value(), _Shown)
    except TimeoutError:
        return Haul(trouble=news.TOO_SLOW(seconds=seconds))
    except (Error, msgspec.ValidationError) as error:
        cause = re.search(r"ERR_\w+", str(error))
        return Haul(trouble=news.UNREACHABLE(cause=cause[0] if cause else type(error).__name__))
    if obstacle := _obstacle(tab.url, status, shown, address):
        return Haul(trouble=obstacle)
    source = shown_address(address)
    stories = [
        one for post in shown.posts if (one := story(post.title, post.link, html.escape(post.text), source, tab.url))
    ]
    return Haul(stories, trouble=None if stories else news.NO_POSTS())


def _obstacle(url: str, status: int, shown: _Shown, address: str) -> Message | None:
    path = urlsplit(url).path
    if shown.challenge or status in (403, 429) or _CHALLENGE_PATH.match(path):
        return news.CHALLENGE()
    if shown.login or status == 401 or _LOGIN_PATH.match(path):
        return news.LOGIN_WALL()
    if site_of(url) != site_of(address):
        return news.MOVED(host=site_of(url)[:60])
    return news.REFUSED(status=status) if status >= 400 else None
