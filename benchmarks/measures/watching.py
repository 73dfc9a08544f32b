"""Runs the real `cta-runtime`, and tells a function of each frame that reaches the screen."""

from cta_runtime.commands import play_main


def play(arguments, on_frame):
    """`on_frame(window)` returns True when it has seen enough."""
    from PySide6.QtCore import QTimer

    from cta_runtime.player.window import PlayerWindow

    show = PlayerWindow.show

    def show_watched(window):
        window.view.frame_shown.connect(lambda: on_frame(window) and QTimer.singleShot(0, window.close))
        show(window)

    PlayerWindow.show = show_watched
    try:
        assert play_main([str(one) for one in arguments]) == 0
    finally:
        PlayerWindow.show = show
