"""Naming an error of a tool or of a model's provider, in words that are ours and so safe to show."""

from core.text.patterns import lazy

_PHRASES = (
    "permission denied|operation not permitted|no such file or directory|file not found|is a directory"
    "|no space left on device|read-only file system|address already in use|connection refused|connection reset"
    "|could not resolve host|network is unreachable|certificate verify failed|out of memory|database is locked"
    "|externally-managed-environment|not a git repository|merge conflict|could not find the exact text"
    "|syntax error|too many requests|rate limit|quota exceeded|insufficient balance|insufficient quota"
    "|context length|context overflow|overloaded|timed out"
)
_STATUSES = "unauthorized|forbidden|bad request|bad gateway|service unavailable|not found|timeout"
# Output can hold a stranger's words or a key, so an error is named only in these stock phrases, the most telling first.
# Each pattern needs one of its signs in the lower-case text, which is many times quicker to rule out.
_ERRORS = [
    (signs.encode().split(b"|"), lazy(pattern))
    for signs, pattern in (
        (
            "module|not found",
            r"No module named '[\w.]{1,40}'|Cannot find module|\b(?!\d+:)[\w.-]{1,30}: (?:command )?not found"
            r"|command not found: [\w.-]{1,30}",
        ),
        (f"{_PHRASES}| option| argument", f"(?i){_PHRASES}|(?:unknown|invalid|unrecognized) (?:option|argument)s?"),
        (
            "error|exception|eacces|enoent|eperm|eresolve|econn|etimedout|eaddrinuse",
            r"\b[A-Z][A-Za-z]{2,24}(?:Error|Exception)\b"
            r"|\bE(?:ACCES|NOENT|PERM|RESOLVE|CONN[A-Z]{4,8}|TIMEDOUT|ADDRINUSE)\b",
        ),
        (
            f"{_STATUSES}|http|status|(4|(5",
            r"(?i)\b(?:HTTP[ /]?(?:[\d.]{1,3} )?|status(?: code)?:? )[45]\d\d\b|(?<=\()[45]\d\d(?=\))"
            rf"|\b(?:{_STATUSES})\b",
        ),
    )
]
_ERROR_WINDOW = 600

# What providers and Chinese systems say, under the stock phrase that means the same.
_SYNONYMS = {
    "insufficient quota": (
        "exceeded your current quota|insufficient_quota|credit balance|insufficient credits|usage limit|arrearage"
        "|余额不足|欠费|额度不足|额度已用|额度用完|配额不足|配额已用|使用上限"
    ),
    "rate limit": "rate_limit|resource_exhausted|速率限制|请求频率|过于频繁|限流",
    "overloaded": "访问量过大|服务繁忙|系统繁忙|负载已饱和",
    "context length": "prompt is too long|context_window|context window|context_length|input length|上下文过长",
    "content filter": "inappropriate content|content_filter|content exists risk|敏感内容",
    "model unavailable": "model is not supported|model does not support|model_not_found|unknown model|模型不存在",
    "unauthorized": (
        "invalid api key|invalid_api_key|incorrect api key|no api key|authentication_error|invalid_grant|认证失败"
    ),
    "permission denied": "access denied|access is denied|权限不足|没有权限|无权限|拒绝访问",
    "connection error": "connection error|fetch failed|socket hang up|连接失败|无法连接",
    "timed out": "请求超时|连接超时|操作超时",
    "command not found": "is not recognized as|不是内部或外部命令|项识别为 cmdlet",
}
_SIGNS = [(sign, name) for name, signs in _SYNONYMS.items() for sign in signs.split("|")]
_LEADING_STATUS = lazy(r"<?([45]\d\d)\b")


def name_error(text: str) -> str:
    """Name a tool's error. Empty if it has no stock name."""
    ends = _ends(text)
    return _stock_name(ends) or _synonym(ends)


def name_model_error(text: str) -> str:
    """Name a provider's error. Its own words say more than the class or the status that it puts before them."""
    ends = _ends(text)
    status = _LEADING_STATUS.match(ends)
    return _synonym(ends) or _stock_name(ends) or (f"HTTP {status[1]}" if status else "")


def _ends(text: str) -> str:
    return text if len(text) <= 2 * _ERROR_WINDOW else f"{text[:_ERROR_WINDOW]}\n{text[-_ERROR_WINDOW:]}"


def _stock_name(text: str) -> str:
    lower = text.encode(errors="replace").lower()
    for signs, pattern in _ERRORS:
        if any(map(lower.__contains__, signs)) and (match := pattern.search(text)):
            return match[0]
    return ""


def _synonym(text: str) -> str:
    lower = text.lower()
    return next((name for sign, name in _SIGNS if sign in lower), "")
