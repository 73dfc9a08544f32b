"""Japanese as a teacher reads it aloud. Plain numbers stay digits: the voice knows how each counter changes them."""

import re
from functools import cache, lru_cache
from itertools import accumulate
from typing import TYPE_CHECKING

from cta_runtime.speech.text.scanner import PUNCTUATION, Match, Rule, before, behind, one_of, rule, scan
from cta_runtime.speech.text.scripts import HAN, HIRAGANA, JAPANESE, KATAKANA, LATIN
from cta_runtime.speech.text.symbols import (
    ADDRESS,
    ADDRESS_SIGNS,
    ANGLE_BRACKETS,
    CLOCK,
    CURRENCIES,
    DATE,
    GREEK,
    NUMBER,
    SIGNS,
    SQUARED_UNITS,
    SUPERSCRIPT,
    UNIT,
    UNITS,
    VULGAR_FRACTION,
    between_operands,
    closes_angle_brackets,
    if_in_sum,
    in_equation,
    is_negative_sign,
    plain,
    roman_value,
)

if TYPE_CHECKING:
    import budoux

_DIGITS = ("ゼロ", "イチ", "ニー", "サン", "ヨン", "ゴー", "ロク", "ナナ", "ハチ", "キュウ")
_ABBREVIATIONS = {"No.": "ナンバー", "vs.": "対", "vs": "対", "etc.": "など", "C#": "Cシャープ", "Wi-Fi": "ワイファイ"}
_PER = {"s": "秒", "h": "時", "min": "分"}
_HAN_RUN = rf"[{HAN}][{HAN}ヶヵ\ufe00-\ufe0f\U000e0100-\U000e01ef]{{0,19}}"
# Kanji with their endings, but not with a particle; or a run of one kind of kana.
_SHORT_UNIT = (
    rf"{_HAN_RUN}(?:(?![はがをにでとのへもや])[{HIRAGANA}ー]{{1,20}})?"
    rf"|[{KATAKANA}][{KATAKANA}\u3099\u309a]{{0,29}}|(?:[{HIRAGANA}]|ー(?![0-9])){{1,20}}"
)


@cache
def _phrase_parser() -> "budoux.Parser":
    import budoux

    return budoux.load_default_japanese_parser()


@lru_cache(maxsize=8)
def phrase_ends(text: str) -> tuple[int, ...]:
    """Where phrases end, which parts words that a run of hiragana would join."""
    return tuple(accumulate(map(len, _phrase_parser().parse(text))))


def _unit(found: Match) -> str:
    words = _powered(UNITS[found["unit"]].japanese, found["power"])
    if not found["per"]:
        return words
    if found["per"] in _PER:
        return words + f"毎{_PER[found['per']]}" * (2 if found["per_power"] else 1)
    return f"{words}毎{_powered(UNITS[found['per']].japanese, found['per_power'])}"


def _powered(unit: str, power: str) -> str:
    return {"2": "平方", "3": "立方"}.get(plain(power[-1:]), "") + unit


def _quantity(found: Match) -> str | None:
    is_letter = len(found["unit"]) == 1 and found["unit"].isascii() and found["unit"].isalpha()
    if is_letter and not found["per"] and (re.match(r" ?[-+=]|組|教室", behind(found)) or found["unit"] == "K"):
        return None
    return _number(found["amount"]) + _unit(found)


def _squared_unit(found: Match) -> str | None:
    unit = re.fullmatch(UNIT, re.sub(r"([23])", r"^\1", plain(found[0])))
    return _unit(unit) if unit else None


def _number(written: str) -> str:
    return ("0" if written.startswith(".") else "") + written.replace(",", "")


def _clock(found: Match) -> str:
    parts = ((int(found["minute"]), "分"), (int(found["second"] or 0), "秒"))
    return f"{int(found['hour'])}時" + "".join(f"{value}{counter}" for value, counter in parts if value)


def _fraction(written: str) -> str:
    top, bottom = plain(written).split("/")
    return f"{bottom}分の{top}"


def _day(found: Match) -> str | None:
    is_date = re.match(
        r" ?\([月火水木金土日]|(?:に|までに?)(?:提出|出し|出す|行[いわ]|集合|実施)|から(?:始|はじ)", behind(found)
    ) or re.search(r"(?:今日|明日|締め?切り?|期限|提出日)は$", before(found))
    return f"{found[1]}月{found[2]}日" if is_date else None


def _read_out(text: str) -> str:
    return "".join(piece.spoken for piece in scan(text, 0, len(text), RULES))


def _power(exponent: str) -> str:
    return f"の{exponent.replace('-', 'マイナス')}乗"


def _address(found: Match) -> str:
    address = re.sub(r"^https?://|/$", "", found[0])
    return "".join(ADDRESS_SIGNS[sign].japanese if sign in ADDRESS_SIGNS else sign for sign in address)


def _hyphen(found: Match) -> str | None:
    left, right = before(found), behind(found)
    if between_operands(found) and (in_equation(found) or left.endswith(" ") or re.match(r"[0-9]+[はを]", right)):
        return "ひく"
    if left[-1:].isdigit() and right[:1].isdigit():
        return "から" if re.match(rf"[0-9.]+ ?(?!教室)[{HAN}{KATAKANA}a-z%]", right) else "の"
    return "" if left[-1:].isalnum() and right[:1].isalnum() else None


RULES: tuple[Rule, ...] = (
    # A Japanese keyboard's minus key types the long vowel mark.
    rule(r"(?<=[0-9])ー(?=[0-9])", _hyphen),
    rule(rf"(?<![{KATAKANA}{HIRAGANA}])ー(?=[0-9])|(?<=[はがでとを])ー(?=[0-9])", "マイナス"),
    rule(r"[○◯]", "まる"),
    rule(r"(?<![0-9A-Za-z)])(?<![0-9A-Za-z)] )×(?=[をかでがはの印、。]|$)", "ばつ"),
    rule(_SHORT_UNIT, lambda found: re.sub("[\ufe00-\ufe0f\U000e0100-\U000e01ef]", "", found[0])),
    rule(rf"{one_of(_ABBREVIATIONS)}(?![A-Za-z])", lambda found: _ABBREVIATIONS[found[0]]),
    rule(r"[pP]{1,2}\. ?([0-9]+)", r"\1ページ"),
    rule(r"\]\(https?://[^\s)]{1,300}\)|\[(?=[^\]]{1,80}\]\(http)|\(\)", ""),
    rule(ADDRESS, _address),
    rule(r"[-−](?=\.?[0-9]|[A-Za-z](?![A-Za-z]))", lambda found: "マイナス" if is_negative_sign(found) else None),
    rule(
        rf"({one_of(CURRENCIES)}) ?({NUMBER})([万億兆]?)",
        lambda found: _number(found[2]) + found[3] + CURRENCIES[found[1]].japanese,
    ),
    rule(DATE, lambda found: f"{found['year']}年{int(found['month'])}月{int(found['day'])}日"),
    rule(CLOCK, _clock),
    rule(
        r"0[0-9]{1,3}-[0-9]{2,4}-[0-9]{4}|(?<=〒)[0-9]{3}-[0-9]{4}",
        lambda found: "".join("の" if sign == "-" else _DIGITS[int(sign)] for sign in found[0]),
    ),
    rule(r"[0-9]{1,4}(?:\.[0-9]{1,4}){2,5}", lambda found: found[0].replace(".", "ドット")),
    rule(r"(1[0-2]|[1-9])/(3[01]|[12][0-9]|[1-9])(?![0-9])", _day),
    rule(rf"[0-9]{{1,6}}/[0-9]{{1,6}}(?![0-9]|[./][0-9])|{VULGAR_FRACTION}", lambda found: _fraction(found[0])),
    rule(r"(?<=[0-9日])\(([月火水木金土日])\)", r"\1曜日"),
    rule(rf"(?P<amount>{NUMBER}) ?{UNIT}", _quantity),
    rule(SQUARED_UNITS, _squared_unit),
    rule(NUMBER, lambda found: _number(found[0])),
    rule(r"[₀-₉]+|[①-⑳㌀-㍗]", r"\g<0>"),
    rule(rf"(?:\^|(?<=[0-9])\*\*)(-?(?:{NUMBER}|[a-z]))", lambda found: _power(found[1])),
    rule(r"\^\(([^()^]{1,30})\)", lambda found: _power(_read_out(found[1]))),
    rule(SUPERSCRIPT, lambda found: _power(plain(found[0]))),
    rule(
        rf"[Ⅰ-Ⅻⅰ-ⅻ]|(?<=[{JAPANESE}])(?:I{{1,3}}|IV|VI{{1,3}}|IX|X[IV]{{1,4}})(?=世|章|部)|(?<=[{JAPANESE}])I{{2,3}}(?![A-Za-z])",
        lambda found: str(roman_value(plain(found[0]))),
    ),
    rule(r"(?<=[0-9])x(?=[0-9])", "かける"),
    rule(rf"[{LATIN}]{{1,40}}(?:'[a-z]{{1,2}})?", r"\g<0>"),
    rule(rf"(?i:{one_of(GREEK)})", lambda found: GREEK[found[0].lower()].japanese if found[0].lower() in GREEK else ""),
    rule(r"[-–]", _hyphen),
    rule(r"\*", lambda found: if_in_sum("かける", found)),
    rule(r"/", lambda found: if_in_sum("わる", found) or ("スラッシュ" if behind(found)[:1].isascii() else ",")),
    rule(r"\+(?!\+|=)", lambda found: if_in_sum("たす", found) or "プラス"),
    rule(r"(?<=[0-9]):(?=[0-9])", "対"),
    rule(r"~(?= ?[0-9¥$月火水木金土日])", "から"),
    rule(r"(?<=[0-9n])!(?= ?=)", "の階乗"),
    rule(r"#(?=[A-Za-z0-9])", "シャープ"),
    rule(r"(?<![A-Za-z0-9.])\.(?=[a-z])", "ドット"),
    rule(r"[-=]>", ","),
    rule(ANGLE_BRACKETS, ""),
    rule(r">", lambda found: "" if closes_angle_brackets(found) or not before(found).strip() else None),
    rule(one_of(SIGNS), lambda found: SIGNS[found[0]].japanese),
    rule(r"[()]", lambda found: "" if in_equation(found) else None),
    rule(rf"(?<![{KATAKANA}])・", ","),
    *PUNCTUATION,
)
