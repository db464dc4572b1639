import pytest

from core.diary.causes import cause_in_words, model_cause
from core.openclaw.errors import name_error, name_model_error
from core.wording import causes


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("429 You exceeded your current quota, please check your plan", causes.QUOTA),
        ("429 账户余额不足，请充值", causes.QUOTA),
        ("429 status code (no body)", causes.RATE_LIMIT),
        ("请求过于频繁", causes.RATE_LIMIT),
        ("400 prompt is too long: 9 tokens > 8 maximum", causes.TOO_LONG),
        ("<400> InternalError: this may be inappropriate content", causes.FILTERED),
        ("401 Incorrect API key provided", causes.SIGN_IN),
        ("404 no such page", causes.NO_MODEL),
        ("502 <html></html>", causes.BUSY),
        ("Connection error.", causes.NETWORK),
        ("something odd", causes.MODEL),
    ],
)
def test_a_providers_error_has_a_cause_in_words(said, cause):
    assert model_cause(name_model_error(said)) == cause


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("mkdir: /srv/a: Permission denied", causes.PERMISSION),
        ("应用权限不足", causes.PERMISSION),
        ("sh: 1: ffmpeg: not found", causes.MISSING_PROGRAM),
        ("'ffmpeg' 不是内部或外部命令", causes.MISSING_PROGRAM),
        ("cat: a.txt: No such file or directory", causes.MISSING_FILE),
        ("write: No space left on device", causes.DISK_FULL),
        ("404 files were checked", None),
    ],
)
def test_a_tools_error_has_a_cause_in_words(output, cause):
    assert cause_in_words(name_error(output)) == cause


def test_an_exit_code_is_no_cause():
    assert cause_in_words("exit 1") is None
