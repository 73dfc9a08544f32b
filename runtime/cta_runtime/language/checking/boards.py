"""The work of BOARD, and whether what is pointed at stands on the board."""

import textwrap
from collections.abc import Sequence

from cta_resources.names import fold
from cta_resources.wording import tr
from cta_runtime.frame import BoardFile
from cta_runtime.language.checking.files import OTHER_FILES, Files
from cta_runtime.language.problems import Report
from cta_runtime.language.script import Block, BoardText, WriteBoard, all_blocks
from cta_runtime.language.switches import Switches
from cta_runtime.language.tokens import Text

BOARD_CODES = ("not-on-board",)  # what `check_boards` reports anew after every edit


def board_work(switches: Switches, files: Files, report: Report) -> WriteBoard | None:
    adds = switches.get("ADD", False)
    if "FILE" in switches.own:
        path = files.find(switches, "FILE", OTHER_FILES).path
        return WriteBoard("", adds, BoardFile(path, switches.get("PAGE", 1))) if path else None
    raw = "".join(child.raw for child in switches.element.children if isinstance(child, Text))
    return WriteBoard(textwrap.dedent(raw).strip("\n").rstrip(), adds, folder=files.folder)


def note_work(marker: str, text: str) -> WriteBoard:
    """For a heading or a list item of plain notes."""
    return WriteBoard(marker + text, adds=marker != "# ")


def check_boards(blocks: Sequence[Block], report: Report) -> None:
    written = ""
    for block in all_blocks(blocks):
        if isinstance(block.work, WriteBoard):
            written = (written if block.work.adds else "") + block.work.markdown
        elif isinstance(target := getattr(block.work, "target", None), BoardText):  # noqa: SIM102
            if fold(target.text) not in fold(written):
                span = block.written.span("TARGET") if block.written else report.source.line_span(block.line)
                message = tr(f"“{target.text}” is not on the board.", f"「{target.text}」は黒板にありません。")
                report.error(span, "not-on-board", message, "")
