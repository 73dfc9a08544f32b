"""The conjugations of a Japanese word, told from its last kana. Negative forms are left out: they mean the opposite."""

import re

_POLITE = "ま(?:しょう|した|して|す)"
_AFTER_TE = f"(?:ください|下さい|(?:い|み)(?:{_POLITE}|る|た|て|よう)|しま(?:う|った|いました)|る)?"
_TA = f"(?:たら|たり|た|て{_AFTER_TE}|ちゃ(?:う|った))"
_DA = f"(?:だら|だり|だ|で{_AFTER_TE}|じゃ(?:う|った))"
_AFTER_STEM = f"(?:{_POLITE}|ながら|なさい|た(?:い|かった)|そう|(?!\\w))"
_ICHIDAN = f"(?:{_AFTER_STEM}|{_TA}|る|れば|よう|ろ)"
_SURU = f"(?:する|すれば|(?:し|され|させ|でき|いたし){_ICHIDAN})"
_COPULA = "(?:でした|です|だった|だ|な|に|そう)"
# A last kana's rows for the passive, the stem, the conditional and the volitional, and its past.
_GODAN = {
    "う": ("わいえお", "っ" + _TA), "く": ("かきけこ", "[いっ]" + _TA), "ぐ": ("がぎげご", "い" + _DA),
    "す": ("さしせそ", "し" + _TA), "つ": ("たちてと", "っ" + _TA), "ぬ": ("なにねの", "ん" + _DA),
    "ぶ": ("ばびべぼ", "ん" + _DA), "む": ("まみめも", "ん" + _DA), "る": ("らりれろ", "っ" + _TA),
}  # fmt: skip
_OF_GODAN = "{last}|{rows[0]}[れせ]{ichidan}|{rows[1]}{stem}|{rows[2]}(?:ば|る|{polite})|{rows[3]}う|{past}"
_ENDINGS = {
    last: _OF_GODAN.format(last=last, rows=rows, past=past, ichidan=_ICHIDAN, stem=_AFTER_STEM, polite=_POLITE)
    for last, (rows, past) in _GODAN.items()
}
_ENDINGS["い"] = "い(?:です)?|かった(?:です|ら)?|くて|く|ければ|そう|すぎる|がる"
_OF_ICHIDAN = f"(?:られ|させ)?{_ICHIDAN}"
_OF_NOUN = f"を?{_SURU}|{_COPULA}"
_MAY_BE_ICHIDAN = re.compile("[いきぎしじちにびみりえけげせぜてでねべめれ見来寝出着]る$")


def stems(word: str) -> list[tuple[str, str]]:
    """Each stem that the word may have, with a pattern of what follows it. Its spelling cannot always say which."""
    if word.endswith("する") and len(word) > 3:
        return [(word[:-2], _SURU)]
    found = [(word, _OF_NOUN)]
    if len(word) > 1 and word[-1] in _ENDINGS:
        found.append((word[:-1], _ENDINGS[word[-1]]))
    if _MAY_BE_ICHIDAN.search(word):
        found.append((word[:-1], _OF_ICHIDAN))
    return found
