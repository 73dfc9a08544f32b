"""The `cta-studio` command. Qt is imported only once it is known that there is a screen."""

import argparse
import os
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from cta_resources.errors import CtaError
from cta_resources.wording import tr
from cta_runtime.commands import new_parser, run_parsed
from cta_runtime.extras import install_hint
from cta_runtime.player.display import has_display, start_qt
from studio.shell.settings import load_settings

_NEEDS = ("pyside6_scintilla", "pyqtgraph")


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_process()
    parser = new_parser("cta-studio", tr("Write a lesson, and watch it as you type.", "レッスンを、見ながら書けます。"))
    summary = tr("a .cpsl or plain text to open", "開く .cpsl またはテキスト")
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help=summary)
    parser.set_defaults(run=_run)
    return run_parsed(parser, arguments)


def prepare_process() -> None:
    if not os.environ.get("CTA_LANG") and (language := load_settings().language) != "system":
        os.environ["CTA_LANG"] = language


def start_qt_in_our_language() -> None:
    start_qt()
    from PySide6.QtCore import QLocale

    # A program started from the Finder has no LANG, so Qt is asked. Child processes inherit the answer.
    os.environ["CTA_LANG"] = os.environ.get("CTA_LANG") or QLocale.system().uiLanguages()[0]


def _run(options: argparse.Namespace) -> int:
    if not all(map(find_spec, _NEEDS)):
        raise CtaError(
            tr("The studio is not installed here, only the player.", "この PC にはプレーヤーだけが入っています。"),
            install_hint("studio"),
        )
    if not has_display():
        raise CtaError(
            tr("There is no display to open the studio on.", "スタジオを表示する画面がありません。"),
            tr("`cta check` and `cta render` need none.", "`cta check` と `cta render` は画面がなくても使えます。"),
        )
    start_qt_in_our_language()
    from studio.shell.app import run_studio

    return run_studio(options.file)
