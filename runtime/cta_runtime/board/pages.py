"""What is on the board after each BOARD, and after each heading and item of plain notes."""

import math

from cta_runtime.frame import BoardFile
from cta_runtime.language.problems import cells

# What a board holds in writing that is easy to read, in its ems:
_HEIGHT, _LINE, _GAP, _FILE = 19.0, 1.32, 0.5, 8.0
_CELLS_TO_A_LINE, _CELLS_TO_A_TITLE = 52, 36

Parts = tuple[str | BoardFile, ...]


def written_on(parts: Parts, part: str | BoardFile, adds: bool, is_note: bool) -> Parts:
    """An item of notes that would crowd the board goes on a new one, under the same heading."""
    if not adds:
        return (part,)
    if not (is_note and is_crowded((*parts, part))):
        return (*parts, part)
    return (*(first for first in parts[:1] if _is_heading(first)), part)


def is_crowded(parts: Parts) -> bool:
    """A quick estimate, with no fonts. Text that is not crowded is never too small to read."""
    return sum(_FILE if isinstance(part, BoardFile) else sum(map(_ems, part.splitlines())) for part in parts) > _HEIGHT


def _is_heading(part: str | BoardFile) -> bool:
    return isinstance(part, str) and part.startswith("# ") and "\n" not in part


def _ems(line: str) -> float:
    if line.startswith("#"):
        return 1.36 * _LINE * math.ceil(cells(line) / _CELLS_TO_A_TITLE) + 2 * _GAP
    return _LINE * math.ceil(cells(line) / _CELLS_TO_A_LINE) + _GAP if line.strip() else 0.0
