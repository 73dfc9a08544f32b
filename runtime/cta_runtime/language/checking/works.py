"""Which work each tag stands for, other than speech and questions."""

from cta_runtime.language import script
from cta_runtime.language.checking import boards, effects, performing
from cta_runtime.language.checking.company import Company
from cta_runtime.language.checking.files import Files
from cta_runtime.language.problems import Report
from cta_runtime.language.script import Work
from cta_runtime.language.switches import Switches
from cta_runtime.language.tags import TAGS, Body
from cta_runtime.language.tokens import Text


def word_work(switches: Switches, body: Text | None, company: Company, files: Files, report: Report) -> Work | None:
    person = company.performer(switches)
    if TAGS[switches.element.name].body is Body.OPTIONAL_WORD:
        return performing.travel(switches, person, body, company, report)
    if "FILE" in switches.own:
        return performing.capture(switches, person, body, files, report)
    return performing.act(switches, person, body, report)


def staging_work(
    switches: Switches, scene: script.Scene | None, company: Company, files: Files, report: Report
) -> Work | None:
    match switches.element.name:
        case "PERSON":
            return company.add_person(switches)
        case "STAGE":
            return company.set_stage(switches)
        case "PROPERTY":
            return company.add_property(switches)
        case "MOVE":
            return company.move(switches)
        case "REMOVE":
            return company.remove(switches)
        case "GAZE":
            return performing.look(switches, company, report)
        case "POINT":
            return performing.point(switches, company, report)
        case "CAMERA" | "LENS":
            return effects.view(switches, scene, company, report)
        case "MUSIC" | "SOUND":
            return effects.sound(switches, files)
        case "TIMER":
            return effects.timer(switches, report)
        case "BOARD":
            return boards.board_work(switches, files, report)
        case "SCENE":
            return script.Scene(switches.get("NAME"))
    return script.Exit()
