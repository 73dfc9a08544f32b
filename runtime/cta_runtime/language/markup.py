"""The Markdown in a paragraph of plain notes, and what students read in its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cta_runtime.board.escaping import MEANT

_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


class Markup(NamedTuple):
    start: int
    end: int
    shown: str = ""


def markup_in(text: str) -> Iterator[Markup]:
    """The signs about emphasis, code and links are left out, and math is put in everyday signs."""
    for meant in MEANT.finditer(text):
        if dollars := meant[2]:
            yield Markup(*meant.span(), _readable(meant[0].strip(dollars)))
            continue
        opening = len(meant[1] or "`")
        closing = len(meant[0]) - meant[0].index("](") if meant[0].startswith("[") else opening
        yield Markup(meant.start(), meant.start() + opening)
        yield Markup(meant.end() - closing, meant.end())


def is_formula(text: str) -> bool:
    """Whether it is nothing but math between `$$`."""
    return bool((meant := MEANT.fullmatch(text)) and meant[2] == "$$")


def _readable(tex: str) -> str:
    from cta_runtime.speech.text.tex import everyday

    return re.sub(r"\^(-?\d+)(?!\.\d)", lambda power: power[1].translate(_RAISED), everyday(tex))
