"""Identity and card numbers: by their checksums, or by what they are called."""

import re
from collections.abc import Iterator

from core.text.patterns import lazy

_NUMBER = lazy(
    r"(?<![a-z0-9./-])(?:[a-z]{1,2}\d{6,}|\d{3}\.\d{3}\.\d{3}-\d\d|\d(?:[ -]?\d){7,22}+)"
    r"(?:x|\(?[\da]\)|[a-z])?(?![a-z0-9]|\.\d)"
)
_SIX_DIGITS = lazy(r"\d(?:[ .-]?\d){5}")  # every number above has them, and they are quicker to rule out
_IDENTITY = lazy(
    r"(?:身[份分]证|护照|社保[卡号]|驾[驶]?[照证]|居留证|通行证|マイナンバー|주민(?:등록)?번호|паспорт"
    r"|\b(?:ssn|social security|passport|national (?:insurance|id)|(?:id|identity) (?:card|number)|driver'?s licen[cs]e"
    r"|social insurance|my social|(?:my|canadian) sin|nric|hkid|dni|cpf|iban)\b)[^\d\n，。,;]{0,16}$"
)
_CARD = lazy(
    r"(?:卡|カード|카드|карт[аы]|\b(?:card|visa|mastercard|amex|karte|carte|tarjeta|cartão)\b)[^\d\n。;]{0,20}$"
)
_BANK_CARD = lazy(r"(?:银行|信用|借记|储蓄|提款|金融|工资)卡|卡号|credit|debit|bank|card n(?:o|umber)")
_SOMETHING_ELSE = lazy(
    r"(?:单号?|编号|流水号?|序列号|型号|条码|会员|群号|频道|时间戳"
    r"|\b(?:order|tracking|parcel|invoice|serial|imei|isbn|ref(?:erence)?|booking|ticket|member(?:ship)?|loyalty"
    r"|channel|guild|chat|message|user|timestamp)|_id)[^\d\n，。,;]{0,16}$"
)
_A_DATE_OR_A_PHONE = lazy(r"(?:19|20)\d\d-\d\d-\d\d.*|0\d{3}-\d{2,4}-\d{3,4}")
_CARD_NUMBER = lazy(r"(?:4|5[1-5]|2[2-7]|35|6)\d+|3[47]\d{13}")
_TAIWAN_LETTERS = "abcdefghjklmnpqrstuvxywzio"  # in the order of their values, from 10


def personal_numbers(plain: str) -> Iterator[tuple[int, int]]:
    for match in _NUMBER.finditer(plain) if _SIX_DIGITS.search(plain) else ():
        before, number = plain[max(0, match.start() - 40) : match.start()], re.sub(r"[ ()-]", "", match[0])
        is_named = _IDENTITY.search(before) and not _A_DATE_OR_A_PHONE.fullmatch(match[0])
        checks_out = _is_an_identity_number(number) or _is_a_card(number, before)
        if is_named or (checks_out and not _SOMETHING_ELSE.search(before)):
            yield match.span()


def _is_an_identity_number(number: str) -> bool:
    if re.fullmatch(r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]", number):
        from stdnum.cn import ric

        return ric.calc_check_digit(number.upper()) == number[-1].upper()
    if re.fullmatch(r"[a-z][1289]\d{8}", number):  # stdnum does not have Taiwan's
        digits = f"{_TAIWAN_LETTERS.index(number[0]) + 10}{number[1:]}"
        return sum(int(digit) * int(weight) for digit, weight in zip(digits, "19876543211", strict=True)) % 10 == 0
    return False


def _is_a_card(number: str, before: str) -> bool:
    """One number in ten passes the checksum by chance, so without a name it must also begin as cards do."""
    if not (number.isdecimal() and 13 <= len(number) <= 19):
        return False
    from stdnum import luhn

    if _CARD.search(before):
        return luhn.is_valid(number) or bool(_BANK_CARD.search(before))
    return len(number) in (15, 16, 19) and bool(_CARD_NUMBER.fullmatch(number)) and luhn.is_valid(number)
