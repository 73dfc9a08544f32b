"""A whole 720p frame of one speaking person before a plain background, posed and drawn, beside the peer."""

import base64
import statistics
import time
from pathlib import Path

from PIL import Image

from cta_resources.cast import CAST_MEMBERS
from cta_runtime.lesson import load_lesson
from cta_runtime.production import Production
from cta_runtime.render.quality import Quality
from cta_runtime.render.renderer import Renderer
from measures import lessons, peer

FRAMES, WARMING, ROUNDS = 90, 15, 3


def lone_person(model):
    Image.new("RGB", (900, 1600), "#f6ecdf").save(lessons.FOLDER / "blank.png")
    speech = "It all starts in the leaves, where the sunlight is captured, and it ends in the smallest root."
    return f'<STAGE FILE="blank.png"><PERSON FILE="{model.absolute()}"><CAMERA SHOT="medium"><TALK>{speech}</TALK>'


def ours(production, scale, picture):
    renderer, times = Renderer(), []
    for index in range(FRAMES):
        began = time.perf_counter()
        drawn, _ = renderer.draw(production.frame_at(index / 30), (1280, 720), Quality(scale, scale, scale, True))
        times.append(1000 * (time.perf_counter() - began))
    drawn.save(str(picture))
    renderer.close()
    return times


def compare(model, production, is_smooth):
    """In turns, since a shared machine's speed drifts."""
    pictures, mine, theirs = lessons.FOLDER / f"{model.stem}-{'smooth' if is_smooth else 'plain'}", [], []
    for _ in range(ROUNDS):
        mine += ours(production, 2.0 if is_smooth else 1.0, f"{pictures}-ours.png")[WARMING:]
        report = peer.draw(model, production.frame_at(1).camera, is_smooth, FRAMES)
        theirs += report["times"][WARMING:]
    Path(f"{pictures}-peer.png").write_bytes(base64.b64decode(report["picture"].partition(",")[2]))
    own, other = statistics.median(mine), statistics.median(theirs)
    samples = f"4 samples against {report['samples']}" if is_smooth else "1 sample"
    print(f"  {model.name}, {samples}: {own:.1f} ms; three.js {other:.1f} ms; {other / own:.2f}x its frames a second")
    return report


def run(options):
    print("A whole 720p frame (target: 2x the peer)")
    lessons.FOLDER.mkdir(parents=True, exist_ok=True)
    for model in (CAST_MEMBERS[0].model, *options.model):
        with Production(load_lesson(lessons.spoken("alone", lone_person(model))), "espeak") as production:
            report = [compare(model, production, is_smooth) for is_smooth in (False, True)][-1]
            camera = production.frame_at(1).camera
    print(f"  the peer draws with {report['driver']}; both sides' pictures are in {lessons.FOLDER}")
    for member in CAST_MEMBERS:
        print(f"  three-vrm opens {member.name}, with {peer.draw(member.model, camera, False, 0)['bones']} bones")
