"""Which files a lesson takes in: those that checking it finds."""

from dataclasses import dataclass
from pathlib import Path

from cta_resources import ROOT
from cta_runtime.language.script import Sound
from cta_runtime.lesson import Lesson, LessonError, check_text
from cta_runtime.lookup import BUILT_IN, Names, noting
from cta_runtime.speech.pronunciation.files import lists_in


@dataclass(frozen=True)
class Gathered:
    lesson: Lesson  # checked anew
    names: Names
    recordings: list[Path]  # of AUDIO, which go in as speech and not as files

    @property
    def files(self) -> list[Path]:
        """Without the script."""
        return list(dict.fromkeys(file for found in self.names.values() for file in found.values()))

    @property
    def own_files(self) -> list[Path]:
        """All that the pack is made from, but for the script and the built-ins."""
        return [*self._taken_in, *lists_in(self.lesson.path.parent)]

    @property
    def outside(self) -> list[Path]:
        """Links are followed."""
        folder = self.lesson.path.absolute().parent.resolve()
        real = dict.fromkeys(file.resolve() for file in self._taken_in)
        return [file for file in real if not file.is_relative_to(folder)]

    @property
    def _taken_in(self) -> list[Path]:
        return [file for file in (*self.files, *self.recordings) if not file.resolve().is_relative_to(ROOT.resolve())]


def gather(lesson: Lesson) -> Gathered:
    with noting() as noted:
        lesson = check_text(lesson.source.text, lesson.path)
    if lesson.has_errors:
        raise LessonError(lesson.problems)
    models = set(lesson.models)
    recordings = list(dict.fromkeys(line.recording.path for line in lesson.lines if line.recording))
    only_spoken = set(recordings) - {work.file for work in lesson.works if isinstance(work, Sound)}

    def is_needed(name: str, file: Path) -> bool:
        return file in models if name.startswith(BUILT_IN) else file not in only_spoken

    names = {folder: dict(pair for pair in found.items() if is_needed(*pair)) for folder, found in noted.items()}
    return Gathered(lesson, names, recordings)
