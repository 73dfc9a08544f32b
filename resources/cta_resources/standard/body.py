"""The standard body: BACS action units, each a turn of some joints away from the standing pose."""

from typing import NamedTuple

from cta_resources.standard.bones import FINGERS, finger_bones

Degrees = tuple[float, float, float]


class BodyUnit(NamedTuple):
    """A sided unit is written for the left, without the side in its bones' names; the right is its mirror image."""

    number: int  # its codes are number × 10 + side
    sided: bool
    english: str
    japanese: str
    swings: dict[str, Degrees]  # about the axes of the bone's parent
    twists: dict[str, float] = {}  # about the length of an arm bone  # noqa: RUF012
    hips: Degrees = (0, 0, 0)  # travel, as a share of the hips' height


def _neck(x: float = 0, y: float = 0, z: float = 0) -> dict[str, Degrees]:
    return {"neck": (0.4 * x, 0.4 * y, 0.4 * z), "head": (0.6 * x, 0.6 * y, 0.6 * z)}


def _back(x: float = 0, y: float = 0, z: float = 0) -> dict[str, Degrees]:
    return dict.fromkeys(("chest", "upperChest"), (x / 2, y / 2, z / 2))


def _curl(finger: str, share: float = 1) -> dict[str, Degrees]:
    if finger == "Thumb":
        turns: tuple[Degrees, ...] = ((28, 12, -8), (12, 34, -16), (14, 40, -18))
    else:
        turns = ((0, 0, -62), (0, 0, -78), (0, 0, -50))
    bones = finger_bones("", finger)
    return {bone: (x * share, y * share, z * share) for bone, (x, y, z) in zip(bones, turns, strict=True)}


# How far a hand at rest is curled, finger by finger, as a share of that finger's unit.
RESTING_CURL = dict(zip(FINGERS, (0.4, 0.17, 0.26, 0.33, 0.4), strict=True))
RESTING_HAND = {bone: turn for finger in FINGERS for bone, turn in _curl(finger, RESTING_CURL[finger]).items()}
_STRAIGHT = {bone: (-x, -y, -z) for bone, (x, y, z) in RESTING_HAND.items()}
_FIST = {bone: turn for finger in FINGERS for bone, turn in _curl(finger).items()}
_SPREAD: dict[str, Degrees] = {
    "IndexProximal": (0, -12, 0), "RingProximal": (0, 9, 0), "LittleProximal": (0, 20, 0),
}  # fmt: skip

# fmt: off
BODY_UNITS = (
    BodyUnit(100, False, "head down", "頭を下げる", _neck(x=35)),
    BodyUnit(101, False, "head up", "上を向く", _neck(x=-30)),
    BodyUnit(102, False, "head turned left", "顔を左に向ける", _neck(y=60)),
    BodyUnit(103, False, "head turned right", "顔を右に向ける", _neck(y=-60)),
    BodyUnit(104, False, "head tilted left", "首を左にかしげる", _neck(z=-25)),
    BodyUnit(105, False, "head tilted right", "首を右にかしげる", _neck(z=25)),
    BodyUnit(106, False, "head forward", "顔を前に出す", {"neck": (22, 0, 0), "head": (-22, 0, 0)}),
    BodyUnit(107, False, "head back", "あごを引く", {"neck": (-16, 0, 0), "head": (20, 0, 0)}),
    BodyUnit(110, False, "back rounded", "背中を丸める", _back(x=24)),
    BodyUnit(111, False, "chest out", "胸を張る", _back(x=-14) | {"neck": (10, 0, 0)}),
    BodyUnit(112, False, "chest turned left", "胸を左に向ける", _back(y=35)),
    BodyUnit(113, False, "chest turned right", "胸を右に向ける", _back(y=-35)),
    BodyUnit(114, False, "bent left at the waist", "腰から左に曲げる", {"spine": (0, 0, -14), "chest": (0, 0, -12)}),
    BodyUnit(115, False, "bent right at the waist", "腰から右に曲げる", {"spine": (0, 0, 14), "chest": (0, 0, 12)}),
    BodyUnit(116, False, "waist turned left", "腰を左にひねる", {"hips": (0, 18, 0), "spine": (0, 18, 0)}),
    BodyUnit(117, False, "waist turned right", "腰を右にひねる", {"hips": (0, -18, 0), "spine": (0, -18, 0)}),
    BodyUnit(118, False, "bent forward at the waist", "腰から前に曲げる",
             {"hips": (34, 0, 0), "spine": (16, 0, 0), "chest": (8, 0, 0)}, hips=(0, 0, -0.09)),
    BodyUnit(119, False, "bent back at the waist", "腰から後ろに反らす",
             {"hips": (-8, 0, 0), "spine": (-10, 0, 0), "chest": (-7, 0, 0)}, hips=(0, 0, 0.05)),
    BodyUnit(120, True, "shoulder up", "肩を上げる", {"Shoulder": (0, 0, 22), "UpperArm": (0, 0, -20)}),
    BodyUnit(121, True, "shoulder down", "肩を下げる", {"Shoulder": (0, 0, -10), "UpperArm": (0, 0, 10)}),
    BodyUnit(122, True, "shoulder forward", "肩を前に出す", {"Shoulder": (0, -20, 0)}),
    BodyUnit(123, True, "shoulder back", "肩を後ろに引く", {"Shoulder": (0, 18, 0)}),
    BodyUnit(124, True, "arm forward", "腕を前に上げる", {"UpperArm": (-90, 0, 0)}),
    BodyUnit(125, True, "arm back", "腕を後ろに引く", {"UpperArm": (45, 0, 0)}),
    BodyUnit(126, True, "arm out to the side", "腕を横に上げる", {"Shoulder": (0, 0, 8), "UpperArm": (0, 0, 72)}),
    BodyUnit(127, True, "arm across the body", "腕を内側に寄せる", {"UpperArm": (-32, -20, -26)}),
    BodyUnit(128, True, "arm overhead", "腕を真上に上げる", {"Shoulder": (0, 0, 22), "UpperArm": (-146, 0, 40)}),
    BodyUnit(129, True, "elbow bent", "ひじを曲げる", {"LowerArm": (0, -122, 0)}),
    BodyUnit(130, True, "arm turned in", "腕を内側に回す", {}, {"UpperArm": 65}),
    BodyUnit(131, True, "arm turned out", "腕を外側に回す", {}, {"UpperArm": -75}),
    BodyUnit(132, True, "palm turned up", "手のひらを上に向ける", {}, {"LowerArm": -60, "Hand": -40}),
    BodyUnit(133, True, "palm turned down", "手のひらを下に向ける", {}, {"LowerArm": 45, "Hand": 30}),
    BodyUnit(134, True, "wrist bent back", "手首を反らす", {"Hand": (0, 0, 60)}),
    BodyUnit(135, True, "wrist bent in", "手首を内側に曲げる", {"Hand": (0, 0, -65)}),
    BodyUnit(136, True, "wrist bent to the thumb", "手首を親指側に曲げる", {"Hand": (0, -20, 0)}),
    BodyUnit(137, True, "wrist bent to the little finger", "手首を小指側に曲げる", {"Hand": (0, 32, 0)}),
    BodyUnit(138, True, "leg forward", "脚を前に上げる", {"UpperLeg": (-70, 0, 0)}),
    BodyUnit(139, True, "leg back", "脚を後ろに上げる", {"UpperLeg": (28, 0, 0)}),
    BodyUnit(140, True, "leg out to the side", "脚を横に開く", {"UpperLeg": (0, 0, 32)}),
    BodyUnit(141, True, "leg across the other", "脚を内側に寄せる", {"UpperLeg": (-16, 0, -16)}),
    BodyUnit(142, True, "leg turned out", "つま先を外に向ける", {"UpperLeg": (0, 35, 0)}),
    BodyUnit(143, True, "leg turned in", "つま先を内に向ける", {"UpperLeg": (0, -28, 0)}),
    BodyUnit(144, True, "knee bent", "ひざを曲げる", {"LowerLeg": (105, 0, 0)}),
    BodyUnit(145, True, "toes up", "足の指を反らす", {"Toes": (-35, 0, 0)}),
    BodyUnit(146, True, "ankle pointed", "足首を伸ばす", {"Foot": (35, 0, 0), "Toes": (-30, 0, 0)}),
    BodyUnit(147, True, "ankle up", "足首を上に曲げる", {"Foot": (-24, 0, 0)}),
    BodyUnit(150, True, "thumb curled", "親指を曲げる", _curl("Thumb")),
    BodyUnit(151, True, "index finger curled", "人差し指を曲げる", _curl("Index")),
    BodyUnit(152, True, "middle finger curled", "中指を曲げる", _curl("Middle")),
    BodyUnit(153, True, "ring finger curled", "薬指を曲げる", _curl("Ring")),
    BodyUnit(154, True, "little finger curled", "小指を曲げる", _curl("Little")),
    BodyUnit(155, True, "fist", "手を握る", _FIST),
    BodyUnit(156, True, "fingers straight", "指を伸ばす", _STRAIGHT),
    BodyUnit(157, True, "fingers spread", "指を広げる", _SPREAD),
    BodyUnit(158, True, "thumb out", "親指を立てる", {"ThumbMetacarpal": (-6, -26, 0), "ThumbDistal": (0, -14, 0)}),
    BodyUnit(160, False, "crouching", "しゃがむ", {"hips": (22, 0, 0), "neck": (-14, 0, 0)}, hips=(0, -0.3, -0.1)),
    BodyUnit(161, False, "hips to the left", "腰を左に寄せる",
             {"hips": (0, 0, 6), "spine": (0, 0, -9)}, hips=(0.06, 0, 0)),
    BodyUnit(162, False, "hips to the right", "腰を右に寄せる",
             {"hips": (0, 0, -6), "spine": (0, 0, 9)}, hips=(-0.06, 0, 0)),
    BodyUnit(163, False, "leaning forward", "体を前に傾ける", {"hips": (12, 0, 0)}, hips=(0, 0, 0.17)),
    BodyUnit(164, False, "leaning back", "体を後ろに傾ける", {"hips": (-8, 0, 0)}, hips=(0, 0, -0.11)),
    BodyUnit(165, False, "leaning left", "体を左に傾ける", {"hips": (0, 0, -8)}, hips=(0.11, 0, 0)),
    BodyUnit(166, False, "leaning right", "体を右に傾ける", {"hips": (0, 0, 8)}, hips=(-0.11, 0, 0)),
)
# fmt: on
BODY_CODES = {unit.number * 10 + side: unit for unit in BODY_UNITS for side in ((0, 1, 2) if unit.sided else (0,))}

# Each is the hand at rest plus these levels of the finger units.
HAND_SHAPES: dict[str, dict[int, float]] = {
    "relaxed": {},
    "soft": {156: 0.55, 157: 0.2, 158: 0.25},
    "open": {156: 0.95, 157: 0.55, 158: 0.45},
    "flat": {156: 0.9, 157: -0.45, 150: 0.25},
    "fist": {156: 1, 155: 1.22},
    "point": {156: 1, 150: 1.1, 152: 1.2, 153: 1.22, 154: 1.22},
    "two": {156: 1, 157: 0.9, 150: 1.15, 153: 1.22, 154: 1.22},
    "three": {156: 1, 157: 0.9, 150: 1.15, 154: 1.22},
    "four": {156: 1, 157: 0.9, 150: 1.3},
    "five": {156: 1, 157: 1.1, 158: 0.8},
    "cup": {156: 0.9, 157: -0.4, 150: 0.15, 151: 0.28, 152: 0.28, 153: 0.28, 154: 0.28},
    "claw": {156: 1, 157: 0.9, 158: 0.3, 150: 0.3, 151: 0.4, 152: 0.4, 153: 0.42, 154: 0.42},
    "gap": {156: 1, 150: 0.42, 151: 0.42, 152: 1.2, 153: 1.22, 154: 1.22},
    "ring": {156: 1, 157: 0.6, 150: 0.6, 151: 0.7, 152: 0.2, 153: 0.1},
    "round": {156: 1, 157: -0.4, 150: 0.55, 151: 0.62, 152: 0.62, 153: 0.6, 154: 0.55},
    "pinch": {156: 1, 150: 0.6, 151: 0.66, 152: 0.9, 153: 1.05, 154: 1.1},
    "thumb": {156: 1, 158: 1, 151: 1.25, 152: 1.25, 153: 1.25, 154: 1.25},
}
