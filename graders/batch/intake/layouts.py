"""Divides a source among those who handed it in. Every entry at its top is accounted for."""

import posixpath
import re
from collections.abc import Collection

from msgspec import Struct

from graders.batch.intake import git, platforms
from graders.batch.intake.handin import Clues, Entry, Handin
from graders.batch.intake.source import Source
from graders.batch.names import name_key, spellings, without_copy_number, words
from graders.submission.files import is_archive, is_clutter, is_source
from graders.text import decode

_CAPYTALE_REPORT = "rapport.txt"
_CAPYTALE_PUPIL = re.compile(
    r"(?im)^(?:.{0,20}?\d+/\d+)?[ \t*-]*([^\n(]+?) \(.*\)\s*:\s*(?:en cours|rendu|corrig)"
)
_SUFFIX = re.compile(r"(\.(py|java|ipynb|tar))?\.\w{1,5}$", re.IGNORECASE)
_NOT_A_STUDENT = re.compile(
    r"\.(csv|xlsx?|ods|tsv|ya?ml|md|json|ini|html?)$|^(readme|index|errors)\b", re.IGNORECASE
)
_SMALLEST_CLASS = 5


class Division(Struct):
    entries: list[Entry]
    shared: dict[str, str]
    """An activity's own files, which programs may use, by their names in the source."""
    ignored: dict[str, str]
    """Why each of the other entries is nobody's work."""


def is_class(source: Source, is_alone: bool, clues: Clues) -> bool:
    """Whether an archive holds several people's work, and not one student's."""
    names = _below(_wrapper(source.names, clues), source.names)
    if platforms.is_platform(names):
        return True
    labels = _labels(names, clues)
    if not is_alone or _is_one_students(source.title, names, clues):
        return False
    known = _CAPYTALE_REPORT in names or any(map(clues.names_someone, labels))
    return known or len(labels) >= _SMALLEST_CLASS


def divide(source: Source, clues: Clues) -> Division:
    names = sorted(source.names + _empty_folders(source))
    wrapper = _wrapper(names, clues)
    inner = _below(wrapper, names)

    def text_of(name: str) -> str:
        return decode(source.read(wrapper + name, 1 << 20)) or ""

    entries, taken = platforms.read(inner, clues, text_of)
    rest = [name for name in inner if name not in taken]
    pupils = _CAPYTALE_PUPIL.findall(text_of(_CAPYTALE_REPORT)) if _CAPYTALE_REPORT in rest else []
    may_be_one = clues.several or clues.names_someone(_SUFFIX.sub("", source.title))
    if (
        may_be_one
        and not (entries or pupils or wrapper)
        and _is_one_students(source.title, rest, clues)
    ):
        label = source.title if source.folder else _SUFFIX.sub("", source.title)
        entries, shared = [Entry(Handin(label=label, name=_spaced(label)))], dict[str, str]()
        for name in rest:
            entries[0].add(name.partition("/")[0], name, name)
        entries[0].handin.time = git.last_commit(source, "")
    else:
        plain, shared = _plain(rest, pupils, clues)
        for entry in plain:
            entry.handin.time = git.last_commit(source, f"{wrapper}{entry.handin.shown}/")
        entries += plain
    for entry in entries:
        entry.files = {file: wrapper + name for file, name in entry.files.items()}
        entry.online_text = entry.online_text and wrapper + entry.online_text
    used = [wrapper + top for entry in entries for top in entry.handin.entries]
    ignored = _unaccounted(source, used, {wrapper + name for name in shared})
    return Division(entries, {name: wrapper + name for name in shared}, ignored)


def _plain(names: list[str], pupils: list[str], clues: Clues) -> tuple[list[Entry], dict[str, str]]:
    """A folder or a file per student. Capytale's report tells pupils' files from the activity's."""
    known = {"".join(order): pupil.strip() for pupil in pupils for order in spellings(pupil)}

    def pupil_of(label: str) -> str | None:
        return known.get("".join(words(without_copy_number(label))))

    labels = _labels(names, clues) if pupils else ()
    is_complete = sum(bool(pupil_of(label)) for label in labels) >= len(pupils)
    found: dict[str, Entry] = {}
    shared = {}
    for name in names:
        section, label, file = _parts(name, clues)
        pupil = pupil_of(label)
        is_loose = "/" not in name
        if is_loose and _is_nobodys(name, clues):
            continue
        if known and is_loose and not pupil and (is_complete or "_" not in label):
            shared[name] = name
            continue
        group = section if name_key(section) in clues.groups else ""
        handin = Handin(
            label=posixpath.join(group, label),
            name=pupil or _spaced(without_copy_number(label) if known else label),
            platform="capytale" if known else "",
            group=group,
        )
        top = "/".join(name.split("/")[: 2 if section else 1])
        file = file if group or not section else f"{section}/{file}"
        found.setdefault(handin.label, Entry(handin)).add(top, file, name)
    return [found[label] for label in sorted(found)], shared


def _parts(name: str, clues: Clues, may_descend: bool = True) -> tuple[str, str, str]:
    """The folder of a group or an exercise if there is one, the student's label, and the file."""
    top, slash, rest = name.partition("/")
    if rest and may_descend:
        _, label, file = _parts(rest, clues, may_descend=False)
        if _is_section(top, label, clues):
            return top, label, file
    if slash:
        return "", top, rest
    label = _SUFFIX.sub("", top)
    # dupont_exo1.py and dupont_exo2.py have one author.
    own = clues.without_exercises(label) if clues.several else label
    is_shorter = 0 < len(words(own)) < len(words(label)) and not clues.is_anonymous(label)
    if is_shorter and (clues.names_someone(own) or not clues.names_someone(label)):
        label = own
    return "", label, top


def _is_section(folder: str, inside: str, clues: Clues) -> bool:
    if name_key(folder) in clues.groups:
        return clues.names_someone(inside)
    is_exercise = clues.several and not clues.without_exercises(folder)
    return is_exercise and not clues.is_anonymous(inside)


def _is_nobodys(file: str, clues: Clues) -> bool:
    is_document = bool(_NOT_A_STUDENT.search(file)) and not clues.names_someone(
        _SUFFIX.sub("", file)
    )
    return is_document or file in clues.supplied or file == _CAPYTALE_REPORT


def _labels(names: Collection[str], clues: Clues) -> set[str]:
    return {_parts(n, clues)[1] for n in names if "/" in n or not _is_nobodys(n, clues)}


def _is_one_students(folder: str, names: list[str], clues: Clues) -> bool:
    """Whether a folder is one student's, and what it holds is files, not classmates."""
    labels = _labels(names, clues)
    if not labels or platforms.is_platform(names) or any(map(clues.names_someone, labels)):
        return False
    programs = _labels([name for name in names if _is_program(name)], clues) or labels
    return all(map(clues.is_anonymous, programs)) or (
        clues.names_someone(_SUFFIX.sub("", folder)) and len(labels) <= 4 * _SMALLEST_CLASS
    )


def _wrapper(names: list[str], clues: Clues) -> str:
    """The folders around the whole class, without a lone student's own."""
    wrapper = ""
    while not platforms.is_platform(names) or all(
        (match := platforms.MOODLE.fullmatch(name)) and match["wrapper"] for name in names
    ):
        tops = {n.partition("/")[:2] for n in names if "/" in n or not _is_nobodys(n, clues)}
        top, slash = min(tops, default=("", ""))
        inside = _below(top + "/", names)
        if len(tops) != 1 or not slash or not inside or _is_one_students(top, inside, clues):
            break
        programs = [n for n in inside if _is_program(n) and n not in clues.supplied]
        is_crowded = len(programs) > 1 or any("/" in name for name in inside)
        is_named = any(map(clues.names_someone, _labels(inside, clues))) or clues.is_anonymous(top)
        if not (is_crowded or is_named or platforms.is_platform(inside)):
            break
        wrapper, names = f"{wrapper}{top}/", inside
    return wrapper


def _below(prefix: str, names: list[str]) -> list[str]:
    return [name[len(prefix) :] for name in names if name.startswith(prefix) and name != prefix]


def _ancestors(name: str) -> list[str]:
    return [name[: slash.end()] for slash in re.finditer("/", name)]


def _empty_folders(source: Source) -> list[str]:
    """A student whose folder holds nothing usable still gets a row."""
    filled = {folder for name in source.names for folder in _ancestors(name)}
    firsts = {next((f for f in _ancestors(n) if f not in filled), "") for n in source.skipped}
    return [f for f in firsts if f and not any(is_clutter(p) or not p for p in f[:-1].split("/"))]


def _unaccounted(source: Source, used: list[str], shared: set[str]) -> dict[str, str]:
    around = {folder for name in used for folder in _ancestors(name)}
    taken, files = set(used), set(source.names)
    ignored = {}
    for name in (*source.names, *source.skipped):
        top = next((f for f in (*_ancestors(name), name) if f not in around), "").rstrip("/")
        if top and top not in taken:
            ignored[top] = (
                "shared" if top in shared
                else "clutter" if is_clutter(posixpath.basename(top))
                else "not-work" if top in files
                else "not-followed"
            )  # fmt: skip
    return dict(sorted(ignored.items()))


def _is_program(name: str) -> bool:
    return is_source(name) or is_archive(name)


def _spaced(label: str) -> str:
    return " ".join(label.replace("_", " ").split()) or label
