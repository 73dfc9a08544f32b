"""cta pack"""

import argparse
import sys
from contextlib import closing

from cta_resources.errors import CtaError
from cta_resources.wording import tr
from cta_runtime.commands.options import add_lesson, add_output
from cta_runtime.commands.voicing import ProgressBar, loaded, warn
from cta_runtime.pack.archive import SUFFIX
from cta_runtime.pack.gathering import gather
from cta_runtime.pack.writing import OutsideFilesError, write_pack


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_lesson(parser)
    add_output(parser, "OUT", SUFFIX)
    parser.add_argument(
        "--allow-outside",
        action="store_true",
        help=tr("take in files from outside the lesson's folder", "レッスンのフォルダーの外のファイルも入れる"),
    )


def run(options: argparse.Namespace) -> int:
    lesson, out = loaded(options.file), options.output
    if outside := [] if lesson.pack else gather(lesson).outside:
        said = OutsideFilesError(outside).message
        if not options.allow_outside:
            hint = tr(
                "Whoever has the pack can read them. If that is right, add --allow-outside.",
                "パックを受け取った人は、これらを読めます。それでよければ --allow-outside を付けてください。",
            )
            raise CtaError(f"{said}\n{hint}")
        warn(said)
    with closing(ProgressBar()) as bar:
        warnings = write_pack(
            lesson, out, voice=options.voice, allow_outside=options.allow_outside, on_progress=bar.show
        )
    for warning in warnings:
        warn(warning)
    print(tr(f"Wrote {out.absolute()}", f"{out.absolute()} に書き出しました"), file=sys.stderr)
    return 0
