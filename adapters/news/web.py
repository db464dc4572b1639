"""One request to a configured address, within limits. The caller bounds its time as a whole."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass

import httpx

from core.text.strings import shorten
from core.wording import Problem, news

MOST_MEGABYTES = 5
MOST_REDIRECTS = 3

_HEADERS = {"User-Agent": "clawdiary (feed reader)", "Accept-Encoding": "gzip"}


@dataclass(frozen=True)
class Page:
    status: int
    url: str
    headers: Mapping[str, str]
    body: bytes


def request(address: str, headers: Mapping[str, str], seconds: float, body: object = None) -> Page:
    """A redirect is followed only within the site, so no source can point us at another machine."""
    try:
        with httpx.Client(headers={**_HEADERS, **headers}, timeout=seconds) as client:
            url = httpx.URL(address)
            for _ in range(MOST_REDIRECTS + 1):
                with client.stream("GET" if body is None else "POST", url, json=body) as response:
                    if not response.has_redirect_location:
                        content = _body(response) if response.is_success else b""
                        return Page(response.status_code, str(url.copy_with(userinfo=b"")), response.headers, content)
                    url = _followed(url, response.headers["location"])
    except httpx.TimeoutException:
        raise Problem(news.TOO_SLOW(seconds=seconds)) from None
    except (
        httpx.HTTPError,
        httpx.InvalidURL,
        zlib.error,
        ImportError,
        ValueError,
    ) as error:  # the last two: a bad proxy
        raise Problem(news.UNREACHABLE(cause=type(error).__name__)) from None
    raise Problem(news.GOES_IN_CIRCLES(count=MOST_REDIRECTS))


def _followed(url: httpx.URL, location: str) -> httpx.URL:
    target = url.join(location)
    is_same_site = target.host.removeprefix("www.") == url.host.removeprefix("www.") and target.port == url.port
    if not is_same_site or target.scheme not in (url.scheme, "https"):
        raise Problem(news.MOVED(host=shorten(target.host, 60)))
    return target


def _body(response: httpx.Response) -> bytes:
    """Inflated by hand, since a small download can hold gigabytes."""
    limit, body = MOST_MEGABYTES * 1024 * 1024, bytearray()
    inflater = (
        zlib.decompressobj(32 + zlib.MAX_WBITS)
        if response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
        else None
    )
    for chunk in response.iter_raw():
        body += inflater.decompress(chunk, limit + 1 - len(body)) if inflater else chunk
        if max(len(body), response.num_bytes_downloaded) > limit:
            raise Problem(news.TOO_LARGE(megabytes=MOST_MEGABYTES))
    return bytes(body)
