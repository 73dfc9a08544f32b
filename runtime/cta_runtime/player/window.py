"""The player's window: the picture, the bar and the transcript, and the timer that keeps them with the sound."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent, QShortcut
from PySide6.QtWidgets import QGridLayout, QWidget

from cta_runtime.frame import Frame, Prompt
from cta_runtime.player.answering import Answering
from cta_runtime.player.bar import ControlBar
from cta_runtime.player.keys import REPEATING_KEYS, transport_keys
from cta_runtime.player.notices import Notices
from cta_runtime.player.pacing import pause_after
from cta_runtime.player.preferences import SUBTITLE_SCALES, load_subtitle_scale, remember_subtitle_scale
from cta_runtime.player.sitting import Sitting
from cta_runtime.player.transcript import transcript
from cta_runtime.player.transcript_panel import TranscriptPanel
from cta_runtime.player.widgets import ACCENT, DIM, window_icon
from cta_runtime.production import Production
from cta_runtime.render.questions import Overlay
from cta_runtime.render.view import StageView
from cta_runtime.timeline.prompts import EASING

PICTURE = QSize(1280, 720)
IDLE_SECONDS = 2.5
SCORE_SECONDS = 5.0

_RESTING_TICK = 200  # milliseconds; also how often time moves on while the window is hidden and draws nothing
_WAITING_TICK, _EASING_TICK = 50, 15
_LONGEST_LEAD = 0.1
_SMALLEST = QSize(480, 270)
_TRANSCRIPT_WIDTH = 340
_SKIMMING = 0.8  # seconds after an arrow has sought, in which the next is not taken for an answer
_COMMAND_KEYS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class PlayerWindow(QWidget):
    """It plays once it is shown, and only `close` closes it: what an EXIT does is up to its owner."""

    progressed = Signal(float, float, bool)  # position, duration, and whether it is paused; about once a second
    answered = Signal(int, int, str)  # a REQUEST's Turn, as its question and attempt, and the text: empty for giving up
    ended = Signal()  # the lesson has played to its end
    closed = Signal()

    def __init__(self, production: Production, notices: Notices, title: str) -> None:
        super().__init__()
        self.failure: BaseException | None = None  # what closed it, if the user did not
        self._production, self._notices = production, notices
        self.transport = Sitting(production, notices.warn)
        self.view = StageView()
        self.view.overlay = Overlay(subtitle_scale=load_subtitle_scale(), has_controls=self.transport.has_student)
        self.answering = Answering(self.view)
        self.bar = ControlBar(self.transport)
        self.transcript = TranscriptPanel()
        self._grid = QGridLayout(self)
        self._keys = self._make_keys()
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._drawn: tuple[object, ...] = ()
        self._marked: object = None
        self._prompt: Prompt | None = None
        self._ended_at: float | None = None
        self._told: tuple[int, bool] | None = None
        self._frame_began: float | None = None
        self._frame_seconds = 0.0
        self._used_at = self._skimmed_at = 0.0
        self._has_picture = self._is_closed = self._click_toggled = False
        self.setWindowTitle(title)
        self.setWindowIcon(window_icon())
        self._lay_out()
        self._connect()
        # The first frame loads the models, and the sound must not start without it.
        self.transport.hold(True)
        self.transport.play()
        self._timer.start(0)

    def fail(self, error: BaseException) -> None:
        self.failure = self.failure or error
        self._timer.stop()
        QTimer.singleShot(0, self, self.close)  # not from inside a paint

    def play(self) -> None:
        self.transport.play()
        self._wake()

    def pause(self) -> None:
        self.transport.pause()
        self._wake()

    def close_after_score(self) -> None:
        """For the end of a lesson. It stays open if the student goes back meanwhile."""
        if self.transport.score_prompt():
            QTimer.singleShot(round(1000 * SCORE_SECONDS), self, lambda: self.transport.is_at_end and self.close())
        else:
            self.close()

    def set_compact(self, is_compact: bool) -> None:
        """Small, in the corner of the screen, and above the program that is being learnt."""
        was_visible = self.isVisible()
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.setWindowFlag(Qt.WindowType.WindowStaysOnTopHint, is_compact)
        self.transcript.hide()
        self._grid.activate()
        self._fit_picture(_SMALLEST if is_compact else PICTURE)
        screen, place = self.screen().availableGeometry(), self.geometry()
        if is_compact:
            place.moveBottomRight(screen.adjusted(0, 0, -16, -16).bottomRight())
        else:
            place.moveCenter(screen.center())
        self.setGeometry(place)
        self.setVisible(was_visible)  # changing a flag hides a window

    def toggle_subtitles(self) -> None:
        self.view.overlay = replace(self.view.overlay, has_subtitles=not self.view.overlay.has_subtitles)
        self._wake()

    def set_subtitle_size(self, index: int) -> None:
        scale = SUBTITLE_SCALES[min(max(index, 0), len(SUBTITLE_SCALES) - 1)]
        self.view.overlay = replace(self.view.overlay, has_subtitles=True, subtitle_scale=scale)
        remember_subtitle_scale(scale)

    def toggle_transcript(self) -> None:
        self.transcript.setVisible(self.transcript.isHidden())
        self._marked = None
        self.setFocus()
        self._wake()

    def search_transcript(self) -> None:
        if self.transcript.isHidden():
            self.toggle_transcript()
        self.transcript.search.setFocus()
        self.transcript.search.selectAll()

    def toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        name = QKeySequence(event.key()).toString()
        is_arrow = name in ("Left", "Right")
        is_skimming = is_arrow and time.monotonic() - self._skimmed_at < _SKIMMING
        if event.modifiers() & _COMMAND_KEYS:
            event.ignore()
        elif not is_skimming and self.answering.take_key(event):
            self._wake()
        elif name in self._keys and (name in REPEATING_KEYS or not event.isAutoRepeat()):
            self._skimmed_at = time.monotonic() if is_arrow else 0.0
            self._keys[name]()
            self._wake()

    def focusNextPrevChild(self, forward: bool) -> bool:
        self._wake()
        self._refresh_bar()
        return super().focusNextPrevChild(forward)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """The mouse on the picture: a click answers, or else plays or pauses, and a double click fills the screen."""
        if not isinstance(event, QMouseEvent):
            return False
        is_on_target = self.answering.point_at(event.position())
        self.view.setCursor(Qt.CursorShape.PointingHandCursor if is_on_target else Qt.CursorShape.ArrowCursor)
        if event.button() == Qt.MouseButton.LeftButton and event.type() != QEvent.Type.MouseButtonRelease:
            self._click(event)
        self._wake()
        return True

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self.transcript.setFixedWidth(min(_TRANSCRIPT_WIDTH, self.width() // 2))
        self._wake()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange:
            self._place_bar()
            self._wake()

    def closeEvent(self, _event: QCloseEvent) -> None:
        self._is_closed = True
        self._timer.stop()
        self.transport.close()
        self.closed.emit()

    def _click(self, event: QMouseEvent) -> None:
        is_second = event.type() == QEvent.Type.MouseButtonDblClick
        if self.answering.is_open:
            self._click_toggled = False
            self.answering.click(event.position())
        elif not is_second or self._click_toggled:  # a double click on an answer is one click
            self._click_toggled = True
            self.transport.toggle()  # the second click of two undoes the first
            self.setFocus()
            if is_second:
                self.toggle_full_screen()

    def _lay_out(self) -> None:
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.addWidget(self.view, 0, 0)
        self._grid.addWidget(self.transcript, 0, 1)
        self.transcript.hide()
        self._place_bar()
        self.setMinimumSize(_SMALLEST)
        self._fit_picture(PICTURE)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocus()

    def _fit_picture(self, size: QSize) -> None:
        bar, title_bar = QSize(0, self.bar.height()), QSize(0, 40)
        room = (self.screen().availableSize() - bar - title_bar).boundedTo(size)
        self.resize(size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio) + bar)

    def _place_bar(self) -> None:
        """Under the picture or, in full screen, over its edge, so that it comes and goes without moving it."""
        self._grid.removeWidget(self.bar)
        row, columns = (0, 1) if self.isFullScreen() else (1, 2)
        self._grid.addWidget(self.bar, row, 0, 1, columns, Qt.AlignmentFlag.AlignBottom)
        self.bar.raise_()

    def _connect(self) -> None:
        self._timer.timeout.connect(self._tick)
        self.view.frame_shown.connect(self._on_frame_shown)
        self.view.failed.connect(self.fail)
        self.view.setMouseTracking(True)
        self.view.installEventFilter(self)
        self.bar.used.connect(self._wake)
        self.bar.subtitles.clicked.connect(self.toggle_subtitles)
        self.bar.size_menu.picked.connect(self.set_subtitle_size)
        self.bar.transcript.clicked.connect(self.toggle_transcript)
        self.transcript.dismiss.clicked.connect(self.toggle_transcript)
        self.transcript.chosen.connect(self._go_to)
        self.transcript.left.connect(self.setFocus)
        self.answering.changed.connect(self._wake)
        self.answering.replied.connect(self._reply)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search_transcript)
        self.bar.full_screen.clicked.connect(self.toggle_full_screen)
        for keys in ("Ctrl+Q", "Ctrl+W"):
            QShortcut(QKeySequence(keys), self).activated.connect(self.close)

    def _make_keys(self) -> dict[str, Callable[[], None]]:
        def step_size(step: int) -> None:
            self.set_subtitle_size(SUBTITLE_SCALES.index(self.view.overlay.subtitle_scale) + step)

        return transport_keys(self.transport) | {
            **dict.fromkeys(("+", "="), lambda: step_size(1)),
            "-": lambda: step_size(-1),
            "T": self.toggle_transcript,
            "/": self.search_transcript,
            "F5": self.toggle_full_screen,
            "C": self.toggle_subtitles,
            "F": self.toggle_full_screen,
            "F11": self.toggle_full_screen,
            "Esc": lambda: self.setWindowState(self.windowState() & ~Qt.WindowState.WindowFullScreen),
        }

    def _go_to(self, position: float) -> None:
        self.transport.go_to(position)
        self._wake()

    def _reply(self, text: str) -> None:
        asking = self.transport.reply(text)
        if asking and asking.ask.answers:
            self.answered.emit(*asking.turn, text)
        self._wake()

    def _wake(self) -> None:
        self._used_at = time.monotonic()
        if not self.transport.is_running and not self._is_closed:
            self._timer.start(0)

    def _tick(self) -> None:
        began, was_playing = time.monotonic(), self.transport.is_playing
        try:
            self.transport.tick()
            is_busy = self.transport.is_waiting or self.answering.is_dwelling
            self._timer.start(_WAITING_TICK if is_busy else _RESTING_TICK)
            self._draw(began)
            awaited = self.transport.awaited
            self.answering.refresh(self._prompt, awaited.turn if awaited else None)
        except Exception as error:  # Qt would print it and tick again, for ever
            self.fail(error)
            return
        self._refresh_marks()
        self._refresh_bar()
        self._tell_progress()
        if was_playing and not self.transport.is_playing:
            self.ended.emit()

    def _refresh_marks(self) -> None:
        transport, has_transcript = self.transport, not self.transcript.isHidden()
        if self._marked is not self._production.timeline:
            self._marked = self._production.timeline
            self.bar.seek.show_marks(transport.chapters, transport.question_marks)
            if has_transcript:
                self.transcript.show_rows(transcript(self._production.timeline, transport.on_clock))
        if has_transcript:
            self.transcript.follow(transport.clock)

    def _tell_progress(self) -> None:
        transport = self.transport
        told, self._told = self._told, (int(transport.clock), transport.is_playing)
        if told != self._told:
            self.progressed.emit(transport.clock, transport.length, not transport.is_playing)

    def _draw(self, began: float) -> None:
        transport = self.transport
        self._ended_at = (self._ended_at or began) if transport.is_at_end else None
        scored = min((began - self._ended_at) / EASING, 1.0) if self._ended_at and transport.score_prompt() else None
        wanted = (transport.position, self._production.timeline, scored)
        if wanted != self._drawn:
            self._drawn, self._frame_began = wanted, began
            # What is drawn now will be seen a frame's time later.
            lead = self._frame_seconds * transport.speed if transport.is_running else 0.0
            frame = self._production.frame_at(min(transport.position + lead, transport.duration))
            self._prompt = frame.prompt
            self.view.show_frame(frame if scored is None else self._with_score(frame, scored))
        elif transport.is_running:
            self._timer.start(10)  # the card has yet to reach the first sample

    def _with_score(self, frame: Frame, share: float) -> Frame:
        """The lesson's time has stopped, so the score comes in by the PC's."""
        score = self.transport.score_prompt()
        assert score
        if share < 1:
            self._timer.start(_EASING_TICK)
        there = frame.prompt.presence if frame.prompt and frame.prompt.kind != "pause" else 0.0
        return replace(frame, prompt=replace(score, presence=max(share, there)), subtitles=())

    def _on_frame_shown(self) -> None:
        if self._frame_began is None or self._is_closed:
            return
        seconds, self._frame_began = time.monotonic() - self._frame_began, None
        if not self._has_picture:
            self._has_picture = True
            self.transport.hold(False)
            self._wake()
        elif self.transport.is_running:
            self._frame_seconds += 0.1 * (min(seconds, _LONGEST_LEAD) - self._frame_seconds)
            self._timer.start(math.ceil(1000 * pause_after(seconds, self.transport.is_speech_behind)))

    def _refresh_bar(self) -> None:
        progress = self._notices.progress(self.transport.is_waiting)
        warning = "" if progress else self._notices.warning()
        self.bar.notice.say(progress or warning or self.bar.chapter_name, ACCENT if warning else DIM)
        is_wanted = bool(progress or warning) or self.bar.is_in_use or not self.transport.is_playing
        is_idle = self.isFullScreen() and not is_wanted and time.monotonic() - self._used_at > IDLE_SECONDS
        if is_idle != self.bar.isHidden():
            self.bar.setHidden(is_idle)
            self.view.setCursor(Qt.CursorShape.BlankCursor if is_idle else Qt.CursorShape.ArrowCursor)
        hidden = self.view.hidden_by(self.bar.height()) if self.isFullScreen() else 0
        overlay = replace(self.view.overlay, subtitle_margin=0 if is_idle else hidden, question_margin=hidden)
        self.view.overlay = overlay
        self.bar.refresh(overlay.has_subtitles, overlay.subtitle_scale, self.isFullScreen())
