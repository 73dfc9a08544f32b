"""Finds the Lyric and Action Words that SPEECH acts."""

import re
import unicodedata
from functools import lru_cache

from cta_db.vocabulary import Vocabulary
from cta_resources.names import fold
from cta_runtime.language.checking.gravity import is_grave
from cta_runtime.language.script import FoundWord
from cta_runtime.language.shown_text import is_cjk

_CLAUSE_END = re.compile(r"[.,;:!?。、\n]|\bbut\b")
_NEGATION_BEFORE = re.compile(r"\b(?:not|no|never|nor|neither|nobody|nothing|hardly|without|cannot)\b|n't\b")
_NEGATION_AFTER = re.compile(r"ない|なかっ|なく|ません")
_WORDS_BACK = 4  # "I do not feel very happy"
_CHARACTERS_ON = 10  # 「嬉しいわけではありません」


@lru_cache(maxsize=20_000)
def find_words(text: str, vocabulary: Vocabulary) -> tuple[FoundWord, ...]:
    searched = "".join(map(_folded, text))
    return tuple(
        FoundWord(match.start(), text[match.start() : match.end()], entry)
        for match in _pattern(vocabulary).finditer(searched)
        if (entry := vocabulary.find(match[0]))
        and not _is_negated(searched, match)
        and not (entry.is_cheerful and is_grave(text, match.start()))
    )


@lru_cache(maxsize=5000)
def _folded(character: str) -> str:
    """One character for one, so that offsets hold."""
    plain = unicodedata.normalize("NFKC", character).casefold().replace("’", "'")
    return plain if len(plain) == 1 else character


@lru_cache(maxsize=64)
def _pattern(vocabulary: Vocabulary) -> re.Pattern[str]:
    def whole(word: str) -> str:
        body = re.escape(word).replace(r"\ ", r"\s")
        return body if is_cjk(word[0]) else rf"(?<![a-zà-ÿ0-9_]){body}(?![a-zà-ÿ0-9_])"

    words = sorted((fold(word.text) for word in vocabulary.words if word.is_automatic), key=len, reverse=True)
    return re.compile("|".join(map(whole, words)) or "(?!)")


def _is_negated(text: str, match: re.Match[str]) -> bool:
    if is_cjk(match[0][0]):
        return bool(_NEGATION_AFTER.search(_CLAUSE_END.split(text[match.end() : match.end() + _CHARACTERS_ON])[0]))
    clause = _CLAUSE_END.split(text[max(match.start() - 80, 0) : match.start()])[-1]
    return bool(_NEGATION_BEFORE.search(" ".join(clause.split()[-_WORDS_BACK:])))
