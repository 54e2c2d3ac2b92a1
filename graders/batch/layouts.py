"""Who handed in what, from the file names of Moodle, Canvas, Capytale or a plain folder."""

import re
from collections import Counter
from collections.abc import Callable, Collection

from msgspec import Struct, field

from graders.batch.names import name_key, slug

_MOODLE = re.compile(
    r"(?:.*/)??(?P<name>[^/]*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<plugin>[a-z]+)(?:_?/|_)(?P<path>.*)"
)
_CANVAS = re.compile(
    r"(?:(?P<name>.*?)_)??(?:(?P<late>LATE|late)_)?(?P<user>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>\d+)_(?P<file>.+)|(?P<kind>text|link)\.html)"
)
_CANVAS_COPY = re.compile(r"-(\d|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=\.\w+$)")
_CAPYTALE_REPORT = "rapport.txt"
_CAPYTALE_PUPIL = re.compile(r"([^\n(]+?) \([^\n]*\)\s*:\s*(?:en cours|rendu|corrig)")
_SUFFIX = re.compile(r"(\.(py|java|ipynb))?\.\w{1,5}$", re.IGNORECASE)
_PROGRAM = re.compile(r"\.(py|java|ipynb)(w|\.txt)?$|\.zip$", re.IGNORECASE)
_NOT_A_STUDENT = re.compile(
    r"\.(csv|xlsx?|ods|tsv|ya?ml|md|json|ini|html?)$|^(readme|index)\b", re.IGNORECASE
)


class Handin(Struct):
    id: str
    name: str
    files: dict[str, str] = field(default_factory=dict)
    """From each file's name in the submission to its name in the source."""
    shared: dict[str, str] = field(default_factory=dict)
    """Likewise, the activity's own files, which the program may use."""
    platform_id: str = ""
    late: bool = False
    resubmitted: bool = False


def is_class(names: list[str]) -> bool:
    """Whether a zip holds several people's work, and not one student's."""
    inner = _unwrapped(names, ()).values()
    known = any(_MOODLE.fullmatch(name) for name in names) or _is_canvas(inner)
    return known or _CAPYTALE_REPORT in inner or len({name.split("/")[0] for name in inner}) > 4


def handins(
    names: list[str], supplied: Collection[str], read_text: Callable[[str], str]
) -> list[Handin]:
    inner = _unwrapped(names, supplied)
    if any(map(_MOODLE.fullmatch, names)):
        found = _moodle(names)
    elif _is_canvas(inner.values()):
        found = _canvas(inner)
    else:
        report = next((name for name, short in inner.items() if short == _CAPYTALE_REPORT), None)
        found = _plain(
            inner, supplied, _CAPYTALE_PUPIL.findall(read_text(report)) if report else []
        )
    # Ids name files, so they stay apart whatever the file system makes of case and accents.
    taken: Counter[str] = Counter()
    for handin in found:
        base = handin.id
        while taken[handin.id]:
            taken[base] += 1
            handin.id = f"{base}-{taken[base]}"
        taken[handin.id] += 1
    return found


def _unwrapped(names: list[str], supplied: Collection[str]) -> dict[str, str]:
    """Without the folders around the whole class, but with a lone student's own."""
    inner = {name: name for name in names}
    while inner and len({short.split("/")[0] for short in inner.values()}) == 1:
        if any("/" not in short for short in inner.values()):
            break
        deeper = {name: short.partition("/")[2] for name, short in inner.items()}
        programs = [s for s in deeper.values() if _PROGRAM.search(s) and s not in supplied]
        if (
            len(programs) < 2
            and not any("/" in short for short in deeper.values())
            and not _is_canvas(deeper.values())
        ):
            break
        inner = deeper
    return inner


def _moodle(names: list[str]) -> list[Handin]:
    people: dict[str, Handin] = {}
    for name in names:
        if match := _MOODLE.fullmatch(name):
            key = match["id"] or slug(match["name"])
            person = people.setdefault(
                key, Handin(key, match["name"], platform_id=match["id"] or "")
            )
            if match["plugin"] == "file":
                person.files[match["path"]] = name
    return list(people.values())


def _is_canvas(names: Collection[str]) -> bool:
    matching = sum("/" not in name and bool(_CANVAS.fullmatch(name)) for name in names)
    return matching * 2 > len(names)


def _canvas(inner: dict[str, str]) -> list[Handin]:
    people: dict[str, Handin] = {}
    matches = [
        (match, name) for name, short in inner.items() if (match := _CANVAS.fullmatch(short))
    ]
    for match, name in sorted(matches, key=lambda pair: int(pair[0]["attachment"] or 0)):
        user = match["user"]
        shown = match["name"] if match["name"] not in (None, "LATE", "late") else user
        person = people.setdefault(user, Handin(slug(user), shown, platform_id=user))
        person.late |= bool(match["late"]) or match["name"] in ("LATE", "late")
        if match["file"]:
            # A hyphen cannot be part of a module's or a class's name, so Canvas added it.
            file = _CANVAS_COPY.sub("", match["file"])
            person.resubmitted |= file in person.files
            person.files[file] = name
    return list(people.values())


def _plain(inner: dict[str, str], supplied: Collection[str], pupils: list[str]) -> list[Handin]:
    """A folder or a file per student. Capytale's report tells pupils' files from the activity's."""
    known = {name_key(pupil): pupil.strip(" -*\t") for pupil in pupils}
    people: dict[str, Handin] = {}
    shared = {}
    for name, short in inner.items():
        top, _, rest = short.partition("/")
        label = top if rest else _SUFFIX.sub("", top)
        pupil = known.get(name_key(re.sub(r"\(\d+\)$", "", label)))
        if not rest and (top in supplied or top == _CAPYTALE_REPORT or _NOT_A_STUDENT.search(top)):
            continue
        if known and not rest and not pupil and "_" not in label:
            shared[top] = name
            continue
        shown = pupil or " ".join(label.replace("_", " ").split())
        people.setdefault(label, Handin(slug(label), shown)).files[rest or top] = name
    for person in people.values():
        person.shared = shared
    return [people[label] for label in sorted(people)]
