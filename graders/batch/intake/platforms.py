"""The file names that Moodle, its VPL, Canvas and Blackboard give to students' work.

Each reader takes the names below the class's own folder, and leaves alone those not of its kind.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from datetime import datetime
from itertools import takewhile

from graders.batch.intake.handin import Clues, Entry, Handin
from graders.batch.names import slug

Read = Callable[[str], str]
Found = tuple[list[Entry], set[str]]
"""The hand-ins, and the names that were recognised."""

MOODLE = re.compile(
    r"(?P<wrapper>(?:.*/)??)(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)"
    r"(?:_?/|_)(?P<path>.*)"
)
_CANVAS = re.compile(
    r"(?:(?P<name>[^/]*?)_)??(?:(?P<late>LATE|late)_)?(?P<user>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>[^/]+)|(?P<kind>text|link)\.html)"
)
_CANVAS_COPY = re.compile(r"-(\d|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_STAMP = r"(?P<time>\d{4}(?:-\d\d){5})"
_BLACKBOARD = re.compile(rf"(?P<head>[^/]+_[^/]+?)_[^\W\d_]+_{_STAMP}(?:\.txt|_(?P<file>[^/]+))")
_RECEIPT = re.compile(r"[^:\n]{1,20}: *(?P<name>[^\n]+) \((?P<login>[^()\n]+)\)")
_VPL = re.compile(rf"(?P<top>[^/]+)/{_STAMP}(?P<results>\.ceg)?/(?P<file>.*)")
_VPL_USER = re.compile(r"(?P<name>.+) \d+ (?P<login>\S+)")


def is_platform(names: Collection[str]) -> bool:
    patterns = (MOODLE, _BLACKBOARD, _VPL)
    return _is_canvas(names) or any(_most(pattern, names) for pattern in patterns)


def read(names: list[str], clues: Clues, text_of: Read) -> Found:
    if _most(MOODLE, names) or any(m and not m["wrapper"] for m in map(MOODLE.fullmatch, names)):
        return _moodle(names)
    if _most(_VPL, names):
        return _vpl(names)
    if _most(_BLACKBOARD, names):
        return _blackboard(names, text_of)
    return _canvas(names, clues.several) if _is_canvas(names) else ([], set())


def _most(pattern: re.Pattern[str], names: Collection[str]) -> bool:
    """Counted by entry, so that one student's many files weigh no more than another's one."""
    tops = {name.partition("/")[0] for name in names}
    return len({m[0].partition("/")[0] for m in _matches(pattern, names)}) * 2 >= max(len(tops), 1)


def _matches(pattern: re.Pattern[str], names: Collection[str]) -> list[re.Match[str]]:
    return [match for name in names if (match := pattern.fullmatch(name))]


def _time(stamp: str) -> datetime | None:
    try:
        return datetime.strptime(stamp, "%Y-%m-%d-%H-%M-%S")
    except ValueError:
        return None


def _moodle(names: list[str]) -> Found:
    found: dict[str, Entry] = {}
    matches = _matches(MOODLE, names)
    for match in matches:
        number = match["id"] or ""
        label = f"{match['wrapper']}{match['name']}_{number}" if number else match["name"]
        handin = Handin(label=label, name=match["name"], platform="moodle", number=number)
        entry = found.setdefault(label, Entry(handin))
        top = match["wrapper"] + match[0][len(match["wrapper"]) :].partition("/")[0]
        entry.add(top, match["path"] if match["plugin"] == "file" else "", match[0])
        if match["plugin"] == "onlinetext" and match["path"].endswith(".html"):
            entry.online_text = match[0]
    return list(found.values()), {match[0] for match in matches}


def _is_canvas(names: Collection[str]) -> bool:
    """`dupont_2026_10_tp.py` and `martin_2026_10_tp.py` only look like it: one id, two names."""
    users = {(m["user"], m["name"]) for m in _matches(_CANVAS, names)}
    return _most(_CANVAS, names) and len(dict(users)) == len(users)


def _canvas(names: list[str], several: bool) -> Found:
    found: dict[str, Entry] = {}
    matches = sorted(_matches(_CANVAS, names), key=lambda match: int(match["attachment"] or 0))
    uploads = Counter((m["user"], _CANVAS_COPY.sub("", m["file"] or "")) for m in matches)
    for match in matches:
        user, is_marker = match["user"], match["name"] in ("LATE", "late")
        name = user if is_marker else match["name"] or user
        handin = Handin(label=user, name=name, platform="canvas", number=user)
        entry = found.setdefault(user, Entry(handin))
        entry.handin.late |= bool(match["late"]) or is_marker
        # A hyphen cannot be part of a module's or a class's name, so Canvas added it.
        file = _CANVAS_COPY.sub("", match["file"] or "")
        if several and uploads[user, file] > 1:
            file = match["file"] or ""  # Unless these are exo-1.py and exo-2.py.
        entry.handin.resubmitted |= file in entry.files
        entry.add(match[0], file, match[0])
        if match["kind"] == "text":
            entry.online_text = match[0]
    return list(found.values()), {match[0] for match in matches}


def _blackboard(names: list[str], text_of: Read) -> Found:
    """`Title_login_attempt_TIME_file`, beside a receipt. Title and login may hold underscores."""
    matches = _matches(_BLACKBOARD, names)
    titles = zip(*(match["head"].split("_")[:-1] for match in matches), strict=False)
    title = "_".join(parts[0] for parts in takewhile(lambda parts: len(set(parts)) == 1, titles))
    found: dict[str, Entry] = {}
    for match in matches:
        login, label = match["head"][len(title) :].lstrip("_"), f"{match['head']} {match['time']}"
        handin = Handin(
            label=label, name=login, platform="blackboard", login=login, time=_time(match["time"])
        )
        entry = found.setdefault(label, Entry(handin))
        entry.add(match[0], match["file"] or "", match[0])
        receipt = None if match["file"] else _RECEIPT.match(text_of(match[0]))
        if receipt and match["head"].endswith("_" + receipt["login"]):
            entry.handin.name, entry.handin.login = receipt["name"], receipt["login"]
    return list(found.values()), {match[0] for match in matches}


def _vpl(names: list[str]) -> Found:
    """A folder for each save. The number in a name is the user's id, and no participant's."""
    matches = _matches(_VPL, names)
    latest = {m["top"]: m["time"] for m in sorted(matches, key=lambda m: m["time"])}
    found: dict[str, Entry] = {}
    for match in matches:
        top, user = match["top"], _VPL_USER.fullmatch(match["top"])
        name, login = (user["name"], user["login"]) if user else (top, "")
        time = _time(latest[top])
        handin = Handin(label=slug(top), name=name, platform="vpl", login=login, time=time)
        is_work = match["time"] == latest[top] and not match["results"]
        found.setdefault(top, Entry(handin)).add(top, match["file"] if is_work else "", match[0])
    taken = {name for name in names if name.partition("/")[0] in found}
    return list(found.values()), taken
