"""Finds or makes the PDF that shows a PowerPoint deck as it looks."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from cta_resources.errors import CtaError
from cta_resources.names import fold
from cta_resources.wording import tr
from cta_runtime.board.pdf import page_aspect, page_count, read_page
from cta_runtime.slides import office
from cta_runtime.slides.deck import Deck, Slide, tidy
from cta_runtime.storage import find_file


class Look(NamedTuple):
    pdf: Path
    pages: dict[int, int]  # by the slide's number


def find_look(path: Path, deck: Deck, scratch: Path, warnings: list[str], on_wait: Callable[[], None]) -> Look | None:
    if beside := find_file(path.parent, f"{path.stem}.pdf"):
        if look := _matching(deck, beside):
            return look
        warnings.append(
            tr(
                f"{beside.name} does not match the slides of {path.name}, so it is not used.",
                f"{beside.name} は {path.name} のスライドと内容が違うため、使っていません。",
            )
        )
    try:
        return _converted(path, deck, scratch / "slides.pdf", on_wait)
    except CtaError as error:
        warnings.append(_without_look(path, deck, error.message))
        return None


def _matching(deck: Deck, pdf: Path) -> Look | None:
    """It may have been saved with the hidden slides or without."""
    try:
        count = page_count(pdf)
        pages = {slide.number: slide.number for slide in deck.slides} if count == deck.count else _in_turn(deck)
        if count not in (deck.count, len(deck.slides)) or abs(page_aspect(pdf, 1) / deck.aspect - 1) > 0.4:
            return None
        is_same = all(_is_on_page(slide, read_page(pdf, pages[slide.number]).text) for slide in deck.slides)
    except CtaError:
        return None
    return Look(pdf, pages) if is_same else None


def _in_turn(deck: Deck) -> dict[int, int]:
    return {slide.number: page for page, slide in enumerate(deck.slides, 1)}


def _is_on_page(slide: Slide, page: str) -> bool:
    """Word by word, since a PDF may hold them in another order. Formulas are set too freely to compare."""
    letters = re.sub(r"\W", "", fold(tidy(page)))
    lines = [slide.title, *(text.words for text in slide.texts if not re.search("[\U0001d400-\U0001d7ff]", text.words))]
    return all(word in letters for line in lines for word in re.findall(r"\w+", fold(line)))


def _converted(path: Path, deck: Deck, pdf: Path, on_wait: Callable[[], None]) -> Look:
    program = office.find_office()
    if program is None:
        raise CtaError(tr("LibreOffice was not found.", "LibreOffice が見つかりません。"))
    pdf.write_bytes(office.convert(program, path, on_wait))
    if page_count(pdf) != len(deck.slides):
        raise CtaError(
            tr("LibreOffice did not give a page for each slide.", "LibreOffice で変換したページの数が合いません。")
        )
    return Look(pdf, _in_turn(deck))


def _without_look(path: Path, deck: Deck, cause: str) -> str:
    numbers = ", ".join(str(slide.number) for slide in deck.slides if slide.left_out)
    left_out = tr(
        f"Some drawings, pictures or films are left out of these slides: {numbers}. ",
        f"次のスライドでは、図や動画の一部を省いています: {numbers}。",
    )
    return (
        tr(
            f"{cause} The slides' text, tables and pictures are laid out on the board instead. ",
            f"{cause}代わりに、スライドの文字、表、画像を黒板に並べました。",
        )
        + (left_out if numbers else "")
        + tr(
            f"To keep their look, save the deck as {path.stem}.pdf beside it, and import it again.",
            f"見た目を残すには、同じフォルダーに {path.stem}.pdf として保存してから、もう一度取り込んでください。",
        )
    )
