"""How full a board is: a quick estimate, with no fonts and no reading of its Markdown."""

import math
import re
from functools import lru_cache

from cta_runtime.frame import BoardFile
from cta_runtime.language.problems import cells

Parts = tuple[str | BoardFile, ...]

# What a board holds in writing that is easy to read, in ems of that writing:
_HEIGHT, _LINE, _GAP, _FIGURE = 17.5, 1.32, 0.35, 8.0
_CELLS_TO_A_LINE, _CELLS_TO_A_TITLE = 52, 36
_LEAST_SHARE, _EASY_SHARE, MOST_SHARE = 0.5, 0.62, 0.75  # of the picture's width; the second suits that writing
_UNBREAKABLE = re.compile(r"(```|~~~).*?(?:\1|\Z)|\$\$.*?\$\$|^ {4}[^\n]*|^[^\n]*[|$][^\n]*", re.DOTALL | re.MULTILINE)


def is_crowded(parts: Parts) -> bool:
    return _height(parts) > _HEIGHT


def has_figure(parts: Parts) -> bool:
    return any(isinstance(part, BoardFile) or re.search(r"(?<!\\)!\[", part) for part in parts)


def board_share(parts: Parts) -> float:
    """How much of the picture's width the board needs to be read, from 0.5 to 0.75."""
    if has_figure(parts):
        return MOST_SHARE
    return min(max(_EASY_SHARE * fullness(parts), _LEAST_SHARE), MOST_SHARE)


def fullness(parts: Parts) -> float:
    """Up to 1, text is easy to read. Code, tables and math do not wrap, so they can fill the board sideways."""
    texts = [part for part in parts if isinstance(part, str)]
    rows = (row for text in texts for match in _UNBREAKABLE.finditer(text) for row in match[0].splitlines())
    return max(_height(parts) / _HEIGHT, max(map(cells, rows), default=0) / _CELLS_TO_A_LINE)


def _height(parts: Parts) -> float:
    return sum(_FIGURE if isinstance(part, BoardFile) else sum(map(_ems, part.splitlines())) for part in parts)


@lru_cache(maxsize=10_000)
def _ems(line: str) -> float:
    if line.startswith("#"):
        return 1.36 * _LINE * math.ceil(cells(line) / _CELLS_TO_A_TITLE) + 2 * _GAP
    return _LINE * math.ceil(cells(line) / _CELLS_TO_A_LINE) + _GAP if line.strip() else _GAP
