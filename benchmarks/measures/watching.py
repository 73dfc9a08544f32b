"""Runs the real `cta-runtime`, and tells a function of each frame that reaches the screen."""

from cta_runtime.commands import play_main
from cta_runtime.player import app


def play(arguments, on_frame):
    """`on_frame(window)` returns True when it has seen enough. Qt is imported no sooner than the player would."""
    start_qt = app.start_qt

    def start_watched():
        start_qt()
        from PySide6.QtCore import QTimer

        from cta_runtime.player.window import PlayerWindow

        def show(window):
            window.view.frame_shown.connect(lambda: on_frame(window) and QTimer.singleShot(0, window.close))
            window.setVisible(True)

        PlayerWindow.show = show

    app.start_qt = start_watched
    try:
        assert play_main([str(one) for one in arguments]) == 0
    finally:
        app.start_qt = start_qt
