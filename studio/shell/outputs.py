"""The commands that take a lesson out of the studio: Export, and playing it as a student would."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from cta_resources.errors import CtaError
from cta_resources.wording import tr
from studio.shell.exporting import ExportChoice, ExportOptions, ExportProgress, kind_titles
from studio.shell.jobs import ExportJob, Job, WritingJob
from studio.shell.parts import ask, choose_target, tell
from studio.shell.tab import LessonTab


class Outputs(QObject):
    problems_requested = Signal()
    noted = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.jobs: list[Job] = []
        self._window = window
        self._last = ExportChoice()

    def export(self, tab: LessonTab) -> None:
        tab.pause()
        if not self._is_playable(tab):
            return
        options = ExportOptions(self._window, self._last)
        is_accepted, self._last = options.exec(), options.choice
        options.deleteLater()
        if not is_accepted:
            return
        suffix, size = self._last
        path = tab.document.proposed_path()
        kinds = f"{suffix[1:].upper()} (*{suffix})"
        if out := choose_target(self._window, kind_titles()[suffix], path.with_suffix(suffix), kinds):
            self.start_export(tab, out, size)

    def start_export(self, tab: LessonTab, out: Path, size: tuple[int, int]) -> None:
        try:
            job = ExportJob(tab.session.text, tab.session.place, self, out, size, tab.preview.position)
        except CtaError as error:
            tell(self._window, error)
        else:
            self.keep(job)
            ExportProgress(self._window, job).show()

    def play(self, tab: LessonTab) -> None:
        tab.pause()
        if self._is_playable(tab):
            place = tab.session.path or tab.session.place.with_name(tab.document.proposed_path().name)
            job = Job(tab.session.text, place, self)
            job.ended.connect(lambda: self._report(job))
            self.keep(job)
            self.noted.emit(tr("The player opens in a window of its own.", "プレーヤーが別のウィンドウで開きます。"))

    def may_stop(self) -> bool:
        if not any(isinstance(job, WritingJob) and not job.is_cancelled for job in self.jobs):
            return True
        question = tr("An import or export is still running.", "取り込みや書き出しがまだ終わっていません。")
        detail = tr("If you quit now, its file is not made.", "いま終了すると、ファイルは作られません。")
        return ask(self._window, question, detail, [tr("Stop it and quit", "中止して終了")]) == 0

    def stop(self) -> None:
        for job in list(self.jobs):
            job.stop_now()

    def _report(self, job: Job) -> None:
        if job.error:
            tell(self._window, job.error)

    def keep(self, job: Job) -> None:
        self.jobs.append(job)
        job.ended.connect(lambda: self.jobs.remove(job))

    def _is_playable(self, tab: LessonTab) -> bool:
        tab.finish_input()
        tab.session.recheck()  # a file that it uses may have come or gone
        error = next((one for one in tab.session.current_lesson().problems if one.severity == "error"), None)
        if error:
            message = tr("The lesson has errors to put right first.", "先に、レッスンのエラーを直してください。")
            tell(self._window, CtaError(message, tr(f"Line {error.line}: ", f"{error.line} 行目: ") + error.message))
            self.problems_requested.emit()
        return error is None
