"""Writes a lesson as a pack."""

import hashlib
import re
import shutil
import stat
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from cta_db.store import SUFFIX as LIBRARY_SUFFIX
from cta_db.store import to_bytes
from cta_resources.errors import CtaError
from cta_resources.names import fold
from cta_resources.wording import tr
from cta_runtime.assets.files import reading
from cta_runtime.board.blocks import as_shown
from cta_runtime.language.script import Scene, WriteBoard
from cta_runtime.lesson import Lesson
from cta_runtime.libraries import builtin_library
from cta_runtime.lookup import BUILT_IN_WORDS
from cta_runtime.pack import opus
from cta_runtime.pack.archive import SUFFIX, check_sizes, is_pack
from cta_runtime.pack.gathering import Gathered, gather
from cta_runtime.pack.manifest import MANIFEST, TIMINGS, VOICE, Manifest, folder_of, is_member_name
from cta_runtime.pack.timings import Take, dump_timings
from cta_runtime.speech.service import SpeechService
from cta_runtime.storage import check_writable, replacing, writing
from cta_runtime.timeline.timeline import compile_script

Progress = Callable[[str, int, int], None]  # a stage, and how much of it is done
Members = dict[str, Path | bytes]

_COMPRESSED = (VOICE, ".png", ".jpg", ".jpeg", ".webp", ".mp3", ".m4a", ".ogg", ".opus", ".flac")


class OutsideFilesError(CtaError):
    def __init__(self, files: list[Path]) -> None:
        message = tr(
            "The pack would take in these files from outside the lesson's folder:",
            "レッスンのフォルダーの外にある、次のファイルがパックに入ります。",
        )
        super().__init__("\n  ".join([message, *map(str, files)]))
        self.files = files


def write_pack(
    lesson: Lesson,
    out: Path,
    *,
    voice: str | None = None,
    allow_outside: bool = False,
    on_progress: Progress | None = None,
) -> list[str]:
    """Waits for the speech of every branch, and returns warnings. `on_progress` may raise to cancel."""
    check_pack_target(out)
    if lesson.pack:
        with writing(out), replacing(out) as copy:
            shutil.copyfile(lesson.pack.file, copy)
        return []
    gathered, progress = gather(lesson), on_progress or (lambda *_: None)
    if gathered.outside and not allow_outside:
        raise OutsideFilesError(gathered.outside)
    lesson = gathered.lesson
    members, names = _lay_out(gathered)
    _check_size(members, lesson)
    downloading = partial(progress, tr("Downloading the voice…", "声をダウンロードしています…"))
    with SpeechService(voice, lambda _name, done, total: downloading(done, total)) as speech:
        members |= _speak(lesson, speech, partial(progress, tr("Preparing the speech…", "音声を準備しています…")))
        duration, warnings = compile_script(lesson.blocks, speech.sentences).duration, speech.take_warnings()
    manifest = Manifest(title_of(lesson), lesson.text, duration, next(iter(members)), {}, names)
    _check_size(members | {MANIFEST: manifest.to_bytes()}, lesson)
    with writing(out), replacing(out) as file:
        _write(file, members, manifest, partial(progress, tr("Writing…", "書き出しています…")))
    return warnings


def check_pack_target(out: Path) -> None:
    if not is_pack(out):
        raise CtaError(
            tr(f"A pack cannot be written as {out.name}.", f"パックは {out.name} という名前では書き出せません。"),
            tr(f"End the name with {SUFFIX}.", f"拡張子は {SUFFIX} にしてください。"),
        )
    check_writable(out)


def _lay_out(gathered: Gathered) -> tuple[Members, dict[str, dict[str, str]]]:
    """The script comes first. Folders are numbered, so that the pack tells nothing of the author's disk."""
    script = gathered.lesson.path.absolute()
    parents = dict.fromkeys(file.parent for file in (script, *gathered.files))
    folders = {parent: f"files/{number}" for number, parent in enumerate(parents)}
    member_of = {file: f"{folders[file.parent]}/{file.name}" for file in gathered.files if file != script}
    _check_names(member_of)
    own = f"{folders[script.parent]}/{script.name}"
    member_of[script] = own if is_member_name(own) else f"{folder_of(own)}/lesson{script.suffix}"
    members: Members = {member_of[script]: gathered.lesson.source.text.encode()}
    members |= {member: file for file, member in member_of.items() if file != script}
    names = {
        folders[folder]: {name: member_of[file] for name, file in found.items()}
        for folder, found in gathered.names.items()
        if found
    }
    words = f"files/{len(folders)}/words{LIBRARY_SUFFIX}"
    members[words] = to_bytes(builtin_library())
    names.setdefault(folders[script.parent], {})[BUILT_IN_WORDS] = words
    return members, names


def _check_names(member_of: dict[Path, str]) -> None:
    seen: set[str] = set()
    for file, member in member_of.items():
        if fold(member) in seen or not is_member_name(member):
            raise CtaError(
                tr(
                    f"{file.name} cannot be packed, since Windows would refuse its name, or take it for another's.",
                    f"{file.name} は、Windows で使えないか区別できない名前のため、パックに入りません。",
                ),
                tr("Rename it.", "名前を変えてください。"),
            )
        seen.add(fold(member))


def _check_size(members: Members, lesson: Lesson) -> None:
    with reading(lesson.path):
        check_sizes({name: len(one) if isinstance(one, bytes) else one.stat().st_size for name, one in members.items()})


def _speak(lesson: Lesson, speech: SpeechService, on_progress: Callable[[int, int], None]) -> Members:
    """Each sentence is compressed while the next is spoken."""
    lines = lesson.lines
    sentences = {sentence.key: sentence for line in lines for sentence in speech.sentences(line)}
    final = {key for key, sentence in sentences.items() if sentence.final}
    speech.request(list(sentences))
    places, sound = {}, bytearray()
    for done, key in enumerate(sentences):
        on_progress(done, len(sentences))
        while key not in final:
            final.update(speech.collect(0.2))
            on_progress(done, len(sentences))
        data = opus.encode(speech.samples(key))
        places[key] = len(sound), len(data)
        sound += data
    spoken = [(line.text, speech.sentences(line)) for line in lines]
    takes = {one.key: Take(*places[one.key], one.duration) for _, said in spoken for one in said}
    return {TIMINGS: dump_timings(spoken, takes), VOICE: bytes(sound)}


def _write(path: Path, members: Members, manifest: Manifest, on_progress: Callable[[int, int], None]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for done, (member, content) in enumerate(members.items()):
            on_progress(done, len(members))
            if isinstance(content, Path):
                with reading(content):
                    content = content.read_bytes()
            manifest.hashes[member] = hashlib.sha256(content).hexdigest()
            archive.writestr(_entry(member), content)
        archive.writestr(_entry(MANIFEST), manifest.to_bytes())


def _entry(member: str) -> zipfile.ZipInfo:
    """With no date and the same system everywhere, so that the same lesson gives the same bytes."""
    entry = zipfile.ZipInfo(member)
    entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
    entry.compress_type = zipfile.ZIP_STORED if member.lower().endswith(_COMPRESSED) else zipfile.ZIP_DEFLATED
    return entry


def title_of(lesson: Lesson) -> str:
    """The board's first heading, else the first chapter's name, else the file's."""
    boards = (work.markdown for work in lesson.works if isinstance(work, WriteBoard))
    headings = (as_shown(found[1]) for board in boards if (found := re.match(r"\s*#+ +(.+)", board)))
    chapters = (work.name for work in lesson.works if isinstance(work, Scene) and work.name)
    return next(headings, "") or next(chapters, lesson.path.stem)
