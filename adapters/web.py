"""Making an HTTP request to a configured address, within limits of time and size."""

import math
import ssl
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

import httpx
import msgspec

from core.text.strings import shorten
from core.wording import Message, Problem, news

_MOST_REDIRECTS = 3
_HEADERS = {"User-Agent": "clawdiary", "Accept-Encoding": "gzip"}

T = TypeVar("T")


class RequestFailed(Problem):
    """Its message is about a news source. Other callers word the `cause` themselves."""

    def __init__(self, message: Message, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


@dataclass(frozen=True)
class Response:
    status: int
    url: str
    headers: Mapping[str, str]
    body: bytes

    def decoded(self, form: type[T]) -> T | None:
        """Its JSON, or None where that is not of this form."""
        try:
            return msgspec.json.decode(self.body, type=form)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return None


def request(
    address: str,
    headers: Mapping[str, str],
    seconds: float,
    json: object = None,
    *,
    megabytes: int = 5,
    follow: bool = True,
    deadline: float = math.inf,
) -> Response:
    """GET, or POST the `json`. `seconds` is for each read, so only the monotonic `deadline` stops a trickle."""
    try:
        with httpx.Client(headers={**_HEADERS, **headers}, timeout=seconds, verify=_certificates()) as client:
            url = httpx.URL(address)
            for _ in range(_MOST_REDIRECTS + 1):
                with client.stream("GET" if json is None else "POST", url, json=json) as response:
                    if not (follow and response.has_redirect_location):
                        body = _read(response, megabytes, deadline) if response.is_success or json else b""
                        return Response(response.status_code, str(url.copy_with(userinfo=b"")), response.headers, body)
                    url = _redirected(url, response.headers["location"])
    except httpx.TimeoutException:
        raise RequestFailed(news.TOO_SLOW(seconds=seconds), f"> {seconds:g} s") from None
    except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ImportError, ValueError) as error:
        cause = type(error).__name__  # a bad proxy or key gives one of the last two
        raise RequestFailed(news.UNREACHABLE(cause=cause), cause) from None
    raise Problem(news.GOES_IN_CIRCLES(count=_MOST_REDIRECTS))


@cache
def _certificates() -> ssl.SSLContext:
    """Loading them takes longer than many a request."""
    return httpx.create_ssl_context()


def _redirected(url: httpx.URL, location: str) -> httpx.URL:
    """A redirect is followed only within the site, so no source can point us at another machine."""
    target = url.join(location)
    is_same_site = target.host.removeprefix("www.") == url.host.removeprefix("www.") and target.port == url.port
    if not is_same_site or target.scheme not in (url.scheme, "https"):
        raise Problem(news.MOVED(host=shorten(target.host, 60)))
    return target


def _read(response: httpx.Response, megabytes: int, deadline: float) -> bytes:
    """The body is inflated by hand, since a small download can hold gigabytes."""
    limit, body = megabytes * 1024 * 1024, bytearray()
    is_packed = response.headers.get("content-encoding", "").lower() in ("gzip", "deflate")
    inflater = zlib.decompressobj(32 + zlib.MAX_WBITS)
    for chunk in response.iter_raw():
        body += inflater.decompress(chunk, limit + 1 - len(body)) if is_packed else chunk
        if time.monotonic() > deadline:
            raise httpx.ReadTimeout("")
        if max(len(body), response.num_bytes_downloaded) > limit:
            raise RequestFailed(news.TOO_LARGE(megabytes=megabytes), f"> {megabytes} MB")
    return bytes(body)
