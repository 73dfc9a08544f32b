"""The inflected forms of an English word. Some are no words at all, which does no harm."""

import re

_IRREGULAR = {
    "bad": "worse worst", "break": "broke broken", "child": "children", "choose": "chose chosen", "come": "came",
    "draw": "drew drawn", "fall": "fell fallen", "far": "farther farthest further furthest", "find": "found",
    "forget": "forgot forgotten forgetting", "freeze": "froze frozen", "get": "got gotten", "give": "gave given",
    "go": "goes going went gone", "good": "better best", "grow": "grew grown", "hear": "heard", "hold": "held",
    "keep": "kept", "make": "made", "mean": "meant", "meet": "met", "panic": "panicked panicking", "rise": "rose risen",
    "seek": "sought", "shake": "shook shaken", "shrink": "shrank shrunk", "sink": "sank sunk", "sit": "sat",
    "sleep": "slept", "speak": "spoke spoken", "stand": "stood", "sweep": "swept", "take": "took taken",
    "teach": "taught", "tell": "told", "think": "thought", "understand": "understood", "wake": "woke woken",
    "weep": "wept", "win": "won", "write": "wrote written",
}  # fmt: skip
_SHORTEST = 3  # or "hi" would give "his"
_CONSONANT_Y = re.compile("[^aeiou]y$")
_CLOSED_SYLLABLE = re.compile("[^aeiou][aeiou][^aeiouwxy]$")


def forms(phrase: str, is_feeling: bool) -> list[str]:
    """A phrase inflects its first word, or makes a plural of its last. Only a feeling keeps its sense with -ly."""
    first, space, rest = phrase.partition(" ")
    inflected = _IRREGULAR.get(first, "").split()
    if len(first) >= _SHORTEST and first.isalpha():
        inflected += [_with_s(first), *_with_vowel_endings(first)]
        inflected += _of_manner(first) if is_feeling else ()
    return [word + space + rest for word in inflected] + [_with_s(phrase)] * bool(rest)


def _with_s(word: str) -> str:
    if _CONSONANT_Y.search(word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _with_vowel_endings(word: str) -> list[str]:
    if _CONSONANT_Y.search(word):
        return [word + "ing", *(word[:-1] + ending for ending in ("ied", "ier", "iest"))]
    stems = [word.removesuffix("e")]
    if _CLOSED_SYLLABLE.search(word):
        # A longer word doubles its last letter or not by its stress, which the spelling does not show.
        stems = [word + word[-1]] + stems * (len(re.findall("[aeiou]+", word)) > 1)
    kept_e = [word + "ing"] * word.endswith("ee")
    return kept_e + [stem + ending for stem in stems for ending in ("ed", "ing", "er", "est")]


def _of_manner(word: str) -> list[str]:
    stem = word[:-1] + "i" if _CONSONANT_Y.search(word) else word
    return [stem + "ness", word[:-1] + "y" if word.endswith(("ble", "tle")) else stem + "ly"]
