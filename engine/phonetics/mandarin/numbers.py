"""Digits among Chinese characters, written out as they are said: 18岁 is 十八, and 1999年 is 一九九九."""

import re

_DIGITS = "零一二三四五六七八九"
_SCALES = {10**8: "亿", 10**4: "万", 1000: "千", 100: "百", 10: "十"}
_LONGEST_COUNT = 12  # digits
_CODES = frozenset({"520", "521", "1314", "666", "233", "996", "110", "119", "911", "985", "211", "808"})
_MEASURES = frozenset("个個只隻次天年杯瓶条條颗顆张張位种種点點块塊岁歲首句遍步双雙倍万萬千百")


def spoken(number: str, after: str = "") -> str:
    """`number` has digits, commas, a point or a per cent sign; `after` is the character that follows it."""
    if number.endswith("%"):
        return "百分之" + spoken(number[:-1])
    whole, _, fraction = number.replace(",", "").partition(".")
    if fraction:
        return f"{spoken(whole)}点{_by_digit(fraction)}"
    is_year = (after == "年" and len(whole) == 4 and not whole.endswith("000")) or (
        after in "后後" and after and len(whole) == 2
    )
    is_code = after not in _MEASURES and (whole in _CODES or (len(whole) > 3 and not whole.endswith("00")))
    if is_year or is_code or whole[0] == "0" or len(whole) > _LONGEST_COUNT:
        return _by_digit(whole)
    if whole == "2" and after in _MEASURES:
        return "两"
    return re.sub("^二(?=[千万亿])", "两", re.sub("^一十", "十", _counted(int(whole))))


def _counted(number: int) -> str:
    for scale, name in _SCALES.items():
        if number >= scale:
            count, rest = divmod(number, scale)
            gap = "零" if rest < scale // 10 else ""
            return _counted(count) + name + (gap + _counted(rest) if rest else "")
    return _DIGITS[number]


def _by_digit(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)
