"""Which files a lesson takes in: those that checking it finds."""

from dataclasses import dataclass
from pathlib import Path

from cta_resources import ROOT
from cta_runtime.lesson import Lesson, LessonError, check_text
from cta_runtime.lookup import BUILT_IN, Names, noting


@dataclass(frozen=True)
class Gathered:
    lesson: Lesson  # checked anew
    names: Names
    files: list[Path]  # without the script

    @property
    def own_files(self) -> list[Path]:
        """Those that are not built in."""
        return [file for file in self.files if not file.resolve().is_relative_to(ROOT.resolve())]

    @property
    def outside(self) -> list[Path]:
        """Links are followed."""
        folder = self.lesson.path.absolute().parent.resolve()
        real = dict.fromkeys(file.resolve() for file in self.own_files)
        return [file for file in real if not file.is_relative_to(folder)]


def gather(lesson: Lesson) -> Gathered:
    with noting() as noted:
        lesson = check_text(lesson.source.text, lesson.path)
    if lesson.has_errors:
        raise LessonError(lesson.problems)
    models = set(lesson.models)
    names = {
        folder: {name: file for name, file in found.items() if file in models or not name.startswith(BUILT_IN)}
        for folder, found in noted.items()
    }
    return Gathered(lesson, names, list(dict.fromkeys(file for found in names.values() for file in found.values())))
