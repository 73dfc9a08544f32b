"""Which ANSWER a student's reply is."""

import re
from fractions import Fraction

from cta_resources.names import fold
from cta_runtime.language.script import Answer, Ask

MAX_REPLY = 200  # characters
# The languages, of those with a voice, that write a half as 0,5.
_DECIMAL_COMMA = frozenset(
    "af az be bg bs ca cs da de el eo es et eu fi fr hr hu hy id is it ka kk ky lb lt lv mk nb nl nn no pl pt ro ru "  # noqa: SIM905
    "sk sl sq sr sv tk tr uk uz vi".split()
)
_DECIMAL_POINT = ("es-419", "es-mx", "de-ch")
_SIGNS = dict.fromkeys(map(ord, "−–—‐ー"), "-") | {ord("⁄"): "/", ord("÷"): "/", ord("、"): ",", ord("。"): "."}


def answer_for(ask: Ask, reply: str) -> Answer | None:
    """None if no ANSWER takes it."""
    listed = [(value, answer) for answer in ask.answers for value in answer.values]
    if ask.kind == "number":
        number = read_number(reply, ask.language)
        gaps = [(_gap(number, read_number(value, ask.language)), answer) for value, answer in listed]
        # The closest wins, so that a near miss can have its own explanation inside a tolerance.
        near = [(gap, answer) for gap, answer in gaps if gap is not None and gap <= answer.tolerance]
        found = min(near, key=lambda pair: pair[0])[1] if near else None
    else:
        # As written comes first, since `True` and `true` may both be choices.
        likenesses = (str.strip, fold, typed_form)
        found = next((answer for like in likenesses for value, answer in listed if like(value) == like(reply)), None)
    return found or next((answer for answer in ask.answers if not answer.values), None)


def is_right(ask: Ask, reply: str) -> bool | None:
    """None for a poll."""
    answer = answer_for(ask, reply)
    return bool(answer and answer.is_correct) if ask.is_scored else None


def typed_form(text: str) -> str:
    """Letter case, width, spaces and the kind of apostrophe make no difference."""
    return fold(text).replace(" ", "").replace("’", "'")


def read_number(text: str, language: str | None) -> Fraction | None:
    """A decimal, a fraction such as 3/4, 1 1/2, ½ or 4分の3, or a power of ten such as 3e8 or 3×10⁸."""
    raised = re.sub("[⁰¹²³⁴-⁻]+", r"^\g<0>", text[: MAX_REPLY + 1])  # or folding would make 102 of 10²
    plain = fold(re.sub("(?=[¼-¾⅐-⅞])", " ", raised)).translate(_SIGNS)
    parts = re.fullmatch(r"([+-]?) ?(.+)", plain)
    if not parts or len(text) > MAX_REPLY:
        return None
    size = _fraction(re.sub(r"([0-9]+) ?分の ?([0-9]+)", r"\2/\1", parts[2]), _uses_comma(language))
    return -size if size and parts[1] == "-" else size


def _fraction(text: str, uses_comma: bool) -> Fraction | None:
    if power := re.fullmatch(r"(?:([0-9.,]+)(?:e| ?[×x*·] ?10\^)|10\^)([+-]?[0-9]{1,2})", text):
        factor = _decimal(power[1] or "1", uses_comma)
        return factor and factor * Fraction(10) ** int(power[2])
    if "/" not in text:
        return _decimal(text, uses_comma)
    if mixed := re.fullmatch(r"([0-9]+)(?: | ?と ?)([0-9]+ ?/ ?[0-9]+)", text):
        part = _fraction(mixed[2], uses_comma)
        return None if part is None else int(mixed[1]) + part
    above, below = (_decimal(side.strip(), uses_comma) for side in text.split("/", 1))
    return above / below if above is not None and below else None


def _decimal(text: str, uses_comma: bool) -> Fraction | None:
    group = r"[. ]" if uses_comma else r"[, ]"
    if re.fullmatch(rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+(?:{',' if uses_comma else '[.]'}[0-9]*)?", text):
        text = re.sub(group, "", text)
    text = text.replace(",", ".") if uses_comma else text
    return Fraction(text) if re.fullmatch(r"[0-9]+\.?[0-9]*|\.[0-9]+", text) else None


def _uses_comma(language: str | None) -> bool:
    code = fold(language or "")
    return code.partition("-")[0] in _DECIMAL_COMMA and code not in _DECIMAL_POINT


def _gap(one: Fraction | None, other: Fraction | None) -> Fraction | None:
    return None if one is None or other is None else abs(one - other)
