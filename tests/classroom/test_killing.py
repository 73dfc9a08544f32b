"""Either side is a process of its own, and is killed in the middle of things."""

import random
import threading
from pathlib import Path

from cta_runtime.classroom.messages import PIECE
from cta_runtime.classroom.shelf import Shelf
from support.classroom import exported, stocked, until

TESTS = Path(__file__).parent.parent
DATA = random.Random(1).randbytes(10 * PIECE)

# Each runs the lines that it is given, and answers every one.
OBEY = """
for line in sys.stdin:
    print(eval(line), flush=True)
"""
TEACHER = """
import sys, pathlib
from support.classroom import School, stocked
from contextlib import ExitStack
school = School(pathlib.Path(sys.argv[1]), ExitStack())
starter = school.open()
"""
STUDENT = """
import sys, pathlib, time
from support.classroom import Pupil, Shelf, until
class Hanging(Shelf):
    def add(self, lesson, piece):
        super().add(lesson, piece[: len(piece) // 2])
        time.sleep(600)
pupil = Pupil(pathlib.Path(sys.argv[1]), "pc-1", Hanging if sys.argv[2:] else Shelf)
"""


def run(process, line):
    print(line, file=process.stdin, flush=True)
    reply = process.stdout.readline()
    assert reply, "it has died"
    return reply.strip()


def kill(process):
    process.kill()
    process.wait()


def test_killing_the_starter_loses_no_answer(school):
    reached, go_on, pieces = threading.Event(), threading.Event(), []

    class Gated(Shelf):
        def add(self, lesson, piece):
            super().add(lesson, piece)
            pieces.append(piece)
            if len(pieces) == 4:
                reached.set()
                go_on.wait(90)

    (school.folder / "data").write_bytes(DATA)
    teacher = school.process(TEACHER + OBEY, school.folder, cwd=TESTS)
    pupil = school.pupil("pc-1", Gated).join(run(teacher, "starter.invitation"))
    until(lambda: pupil.link.is_connected)
    pupil.seat.give_name("Aiko")
    run(teacher, f"starter.start([{pupil.id!r}], stocked(school.home, (school.folder / 'data').read_bytes()))")
    assert reached.wait(90)
    kill(teacher)
    go_on.set()

    teacher = school.process(TEACHER + OBEY, school.folder, cwd=TESTS)
    play = pupil.lesson()
    assert b"".join(pieces) == DATA  # and so none came twice
    pupil.seat.answer(play.run, 0, "received")
    pupil.delivered()
    pupil.seat.answer(play.run, 0, "in the air")
    kill(teacher)
    pupil.seat.answer(play.run, 0, "meanwhile")

    school.open()
    pupil.delivered()
    assert [(row["student"], row["try"], row["answer"]) for row in exported(school.home)] == [
        ("Aiko", "1", "received"),
        ("Aiko", "2", "in the air"),
        ("Aiko", "3", "meanwhile"),
    ]


def test_killing_a_seat_loses_no_answer(school, starter):
    folder = school.folder / "pc"
    student = school.process(STUDENT + OBEY, folder, "hang", cwd=TESTS)
    run(student, f"pupil.join({str(starter.invitation)!r})")
    (seat,) = until(lambda: starter.overview.present)
    starter.start([seat.id], stocked(school.home, DATA))
    until(lambda: any(part.stat().st_size for part in folder.glob("lessons/*.part")))
    kill(student)
    until(lambda: starter.overview.seats[0].status == "Cut off: CTA crashed, or the PC shut down.")

    student = school.process(STUDENT + OBEY, folder, cwd=TESTS)
    run(student, "pupil.join().seat.answer(pupil.lesson().run, 0, 'in the air')")
    run(student, "pupil.leave(), pupil.seat.answer(pupil.lesson().run, 2, 'offline')")
    kill(student)

    pupil = school.pupil("pc-1", folder=folder).join()
    pupil.delivered()
    assert pupil.seat.pack_for(pupil.lesson()).read_bytes() == DATA
    assert [(row["try"], row["answer"]) for row in exported(school.home)] == [("1", "in the air"), ("1", "offline")]
    assert school.labels() == ["pc-1"]
