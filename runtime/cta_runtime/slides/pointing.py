"""Finds where the speech mentions a line of its slide."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cta_resources.names import fold
from cta_runtime.language.shown_text import is_cjk
from cta_runtime.slides.deck import Slide
from cta_runtime.speech.text.scripts import HAN, KATAKANA

MOST_POINTS = 4  # on one slide
_APART = 60  # letters of speech, about four seconds, so that the arm comes down between two
_LONGEST_TARGET = 48  # letters
_LEAST_SHARE = 0.7  # of a line's terms that a sentence must have
_TERM = re.compile(rf"[{HAN}]+|[{KATAKANA}]{{2,}}|[^\W_\u3041-\u9fff]+(?:['’][a-z]+)?")
_EMPTY = re.compile(
    r"an?|and|are|a[st]|be|but|by|can|do|does|for|from|has|have|how|in|into|is|it|it'?s|let's|not|o[fnr]|our|that|the"
    r"|their|then|there|these|this|to|was|we|were|what|when|which|why|will|with|your?"
)


class Point(NamedTuple):
    offset: int  # in its sentence
    target: str


def find_points(slide: Slide, sentences: list[str], stands_once: Callable[[str], bool]) -> dict[int, Point]:
    """By the number of the sentence. Each line is pointed at once at most."""
    topic = _terms(slide.title).keys()
    lines = {text.words.strip(): _keys(text.words) for text in slide.texts}
    lines = {line: [key for key in keys if not key <= topic] for line, keys in lines.items()}
    points: dict[int, Point] = {}
    said, free_from = 0, 0
    for number, sentence in enumerate(sentences):
        for offset, line in _mentions(sentence, lines):
            reached = said + _length(sentence[:offset])
            if reached >= free_from and (target := next(filter(stands_once, _targets(line)), None)):
                points[number], free_from = Point(offset, target), reached + _APART
                del lines[line]
                break
        if len(points) == MOST_POINTS:
            break
        said += _length(sentence) + 8  # the pause after it
    return points


def _terms(text: str) -> dict[str, int]:
    """The words that carry meaning, without their endings, and where each first stands."""
    words = ((fold(match[0]).replace("’", "'"), match.start()) for match in _TERM.finditer(text))
    stems = [
        (re.sub(r"(?<=\w{3})(?:ing|ed|es|s|e)$", "", word), start)
        for word, start in words
        if not _EMPTY.fullmatch(word)
    ]
    return dict(reversed(stems))


def _keys(line: str) -> list[set[str]]:
    """The sets of terms that stand for a line: all of it, or the name that it begins with."""
    keys = (set(_terms(part)) for part in (line, re.split(r":\s|：|\s[-–—]\s|\s?[(（]", line)[0]))
    return [key for key in keys if _length("".join(key)) >= 4]


def _mentions(sentence: str, lines: dict[str, list[set[str]]]) -> list[tuple[int, str]]:
    """The lines that the sentence mentions, and where. The surest come first."""
    terms, found = _terms(sentence), []
    for line, keys in lines.items():
        for key in keys:
            if len(shared := key & terms.keys()) >= _LEAST_SHARE * len(key):
                found.append((-min(len(shared), 3), min(terms[term] for term in shared), line))
    return [(max(sentence.find(line), 0) if line in sentence else start, line) for _, start, line in sorted(found)]


def _targets(line: str) -> Iterator[str]:
    """A short line, or the beginning of a long one."""
    line = line.rstrip(".:,;。：、")
    cuts = [match.start() for match in re.finditer(r"[,:;]? |[、。：（]|(?<=[はがをにで])(?![\u3041-\u3096])", line)]
    clauses = [cut for cut in cuts if line[cut : cut + 1] in ",:;、。：（"]
    for cut in (len(line), *clauses[::-1], *cuts[::-1]):
        target = line[:cut]
        ends_well = cut == len(line) or (_length(target) > 12 and not _EMPTY.fullmatch(fold(target).split()[-1]))
        if ends_well and _length(target) <= _LONGEST_TARGET and any(map(str.isalpha, target)):
            yield target


def _length(text: str) -> int:
    """A Japanese character takes as long to say as two letters, and as much room."""
    return len(text) + sum(map(is_cjk, text))
