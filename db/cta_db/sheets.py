"""A library's words as CSV, for a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from cta_db.changes import cards_of, in_order
from cta_db.entries import Kind, Library, Word
from cta_resources.errors import CtaError
from cta_resources.names import fold
from cta_resources.textfile import read_text
from cta_resources.wording import tr

_COLUMNS = ("kind", "entry", "word", "auto")
_KINDS: dict[str, Kind] = {"face": "face", "表情": "face", "body": "body", "action": "body", "動作": "body"}
_YES = ("yes", "y", "true", "1", "はい", "○", "〇")
_NO = ("", "no", "n", "false", "0", "いいえ", "×")
# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(r"[!-@\[-`{-~¥£€]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d")


def to_csv(library: Library) -> bytes:
    """An entry with no words has a row with none, to be filled in."""
    library, text = in_order(library), io.StringIO()
    wordless = (Word(card.entry.kind, "", card.entry.name) for card in cards_of(library) if not card.words)
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for word in in_order(Library(words=(*library.words, *wordless))).words:
        writer.writerow((word.kind, guarded(word.entry), guarded(word.text), "yes" if word.is_automatic else "no"))
    return text.getvalue().encode("utf_8_sig")  # without the mark, Excel reads it in the PC's own code page


def read_csv(path: Path) -> Library:
    text, words = read_text(path), dict[tuple[Kind, str], Word]()
    try:
        for line, cells in _rows(text):
            if word := _word(line, *cells):
                first = words.setdefault((word.kind, fold(word.text)), word)
                if (fold(first.entry), first.is_automatic) != (fold(word.entry), word.is_automatic):
                    raise _at(line, tr(f"“{word.text}” is there twice.", f"「{word.text}」が重複しています。"))
    except CtaError as error:
        raise CtaError(f"{path.name}: {error.message}", error.hint) from error
    return Library(words=tuple(words.values()))


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of our columns, under the first line that names them. That line also shows what parts the cells."""
    lines = list(io.StringIO(text))
    start, delimiter, header = _header(lines)
    places = [header.index(column) if column in header else None for column in _COLUMNS]
    reader, line = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True), start + 1
    try:
        for row in reader:
            if any(cell.strip() and not name for name, cell in zip(header + [""] * len(row), row, strict=False)):
                raise _at(line, tr("a cell is under no heading.", "見出しのない列に値があります。"))
            cells = ["" if place is None or place >= len(row) else row[place].strip() for place in places]
            if tuple(map(fold, cells[:3])) != _COLUMNS[:3]:
                yield line, cells
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise _at(line, tr("its quotation marks do not match.", "引用符が対になっていません。")) from error


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    for start, line in enumerate(lines[:100], 1):
        for delimiter in ",;\t":
            header = [fold(cell).strip('"') for cell in line.split(delimiter)]
            if all(header.count(column) == 1 for column in _COLUMNS[:3]):
                return start, delimiter, header
    raise CtaError(
        tr("no row has the headings kind, entry and word.", "見出し kind、entry、word の並んだ行がありません。"),
        tr("Export a list first, and fill that in.", "まず一覧を書き出し、それに記入してください。"),
    )


def _word(line: int, kind: str, entry: str, text: str, auto: str) -> Word | None:
    if not text:
        return None
    if fold(kind) not in _KINDS:
        raise _at(line, tr(f"kind must be face or body, not “{kind}”.", f"kind は face か body です（「{kind}」）。"))
    if not entry:
        raise _at(line, tr(f"“{text}” has no entry.", f"「{text}」の entry が空です。"))
    if fold(auto) not in _YES + _NO:
        raise _at(line, tr(f"auto must be yes or no, not “{auto}”.", f"auto は yes か no です（「{auto}」）。"))
    return Word(_KINDS[fold(kind)], unguarded(text), unguarded(entry), fold(auto) in _YES)


def _at(line: int, message: str) -> CtaError:
    return CtaError(tr(f"line {line}: {message}", f"{line} 行目: {message}"))


def guarded(text: str) -> str:
    return f"'{text}" if _NOT_TEXT.match(fold(text)) else text


def unguarded(cell: str) -> str:
    return " ".join((cell[1:] if guarded(cell[1:]) == cell else cell).split())
