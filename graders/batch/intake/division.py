"""Divides a source among those who handed it in. Every entry at its top is accounted for."""

import posixpath
import re
from collections.abc import Collection

from msgspec import Struct

from graders.batch.intake import git, platforms
from graders.batch.intake.handin import Bundle, Clues, Handin
from graders.batch.intake.manifests import GRADESCOPE
from graders.batch.intake.plain import labels_of, plain_bundles, pupils_in, spaced
from graders.batch.intake.source import Source
from graders.batch.intake.strays import CAPYTALE_REPORT, is_program, stem, strays, without
from graders.batch.names import name_key
from graders.submission.files import is_clutter, is_source, source_name
from graders.submission.recognition import Program, programs_in
from graders.text import decode

_SMALLEST_CLASS = 5
_MOST_FILES_OF_ONE = 20
_MAX_TEXT_BYTES = 1 << 20
_MAX_MANIFEST_BYTES = 200 << 20


class Division(Struct):
    bundles: list[Bundle]
    shared: dict[str, str]
    """An activity's own files, which programs may use, by their names in the source."""
    ignored: dict[str, str]
    """Why each of the other entries is nobody's work."""


class _Folder(Struct, frozen=True):
    """A folder of a source, or its top."""

    source: Source
    path: str
    """With its final slash."""
    names: list[str]

    @property
    def title(self) -> str:
        title = posixpath.basename(self.path[:-1]) or self.source.title
        return title if self.path or self.source.folder else stem(title)

    def inside(self, top: str) -> "_Folder":
        below = (name.removeprefix(top + "/") for name in self.names if name.startswith(top + "/"))
        return _Folder(self.source, f"{self.path}{top}/", list(filter(None, below)))

    def read(self, name: str) -> bytes:
        most = _MAX_MANIFEST_BYTES if name == GRADESCOPE else _MAX_TEXT_BYTES
        return self.source.read(self.path + name, most) if name in self.names else b""

    def text(self, name: str) -> str:
        return decode(self.read(name)) or ""


def is_class(source: Source, is_alone: bool, clues: Clues) -> bool:
    """Whether an archive holds several people's work, and not one student's."""
    folder = _class_folder(_Folder(source, "", source.names), clues)[0]
    if platforms.is_platform(folder.names):
        return True
    if not is_alone or _is_one_students(folder, clues):
        return False
    labels = labels_of(folder.names, clues)
    known = CAPYTALE_REPORT in folder.names or any(map(clues.names_someone, labels))
    return known or len(labels) >= _SMALLEST_CLASS


def divide(source: Source, clues: Clues) -> Division:
    whole = _Folder(source, "", sorted(source.names + _empty_folders(source)))
    folder, reasons = _class_folder(whole, clues)
    bundles, rest = platforms.read(folder.names, clues.several, folder.text)
    pupils = pupils_in(folder.text(CAPYTALE_REPORT))
    shared: list[str] = []
    if not (bundles or pupils or folder.path) and _is_one_students_source(folder, clues):
        bundles = [_lone_bundle(folder)]
    else:
        others = strays(rest, clues) | (_papers(rest, clues) if bundles else {})
        plain, shared = plain_bundles(without(others, rest), pupils, clues)
        for handin in (bundle.handin for bundle in plain):
            handin.time = git.last_commit(source, f"{folder.path}{handin.shown}/")
        bundles += plain
        others |= dict.fromkeys(shared, "shared")
        reasons |= {folder.path + top: reason for top, reason in others.items()}
    for bundle in bundles:
        bundle.files = {file: folder.path + name for file, name in bundle.files.items()}
        bundle.online_text = bundle.online_text and folder.path + bundle.online_text
    used = [folder.path + top for bundle in bundles for top in bundle.handin.entries]
    ignored = _unaccounted(source, used, reasons)
    return Division(bundles, {name: folder.path + name for name in shared}, ignored)


def _class_folder(folder: _Folder, clues: Clues) -> tuple[_Folder, dict[str, str]]:
    """Below the folders that wrap the whole class. Also gives the strays that lie on the way."""
    reasons: dict[str, str] = {}
    while platforms.is_wrapped(folder.names) or not platforms.is_platform(folder.names):
        others = strays(folder.names, clues)
        if not without(others, folder.names):  # The class may be inside a course's folder.
            others = {top: why for top, why in others.items() if why != "course"}
        tops = {name.partition("/")[0] for name in without(others, folder.names)}
        if len(tops) != 1 or not _holds_class(inside := folder.inside(tops.pop()), clues):
            break
        reasons |= {folder.path + top: reason for top, reason in others.items()}
        folder = inside
    return folder, reasons


def _holds_class(folder: _Folder, clues: Clues) -> bool:
    """Of a folder that is alone of its kind, and may be one student's."""
    if not folder.names or _is_one_students(folder, clues):
        return False
    programs = [name for name in folder.names if is_program(name) and name not in clues.supplied]
    return (
        len(programs) > 1
        or any("/" in name for name in folder.names)
        or any(map(clues.names_someone, labels_of(folder.names, clues)))
        or clues.is_anonymous(folder.title)
        or platforms.is_platform(folder.names)
    )


def _is_one_students_source(folder: _Folder, clues: Clues) -> bool:
    """A whole source is more often a class than a folder inside one is."""
    if not _is_one_students(folder, clues):
        return False
    if clues.several or _is_someones(folder.title, clues):
        return True
    return not clues.is_anonymous(folder.title) and _is_one_program(_programs(folder))


def _is_one_students(folder: _Folder, clues: Clues) -> bool:
    """Whether what a folder holds is one person's files, and not classmates."""
    labels = labels_of(folder.names, clues)
    if not labels or platforms.is_platform(folder.names) or any(map(clues.names_someone, labels)):
        return False
    programs = labels_of(list(filter(is_program, folder.names)), clues) or labels
    if not (named := [label for label in programs if not clues.is_anonymous(label)]):
        return True
    if len(labels) > _MOST_FILES_OF_ONE or any(name_key(label) in clues.seen for label in named):
        return False
    if _is_someones(folder.title, clues):
        return True
    return not clues.is_anonymous(folder.title) and _is_one_answer(folder, clues)


def _is_someones(title: str, clues: Clues) -> bool:
    is_seen = name_key(title) in clues.seen and not clues.is_anonymous(title)
    return is_seen or clues.names_someone(title)


def _is_one_answer(folder: _Folder, clues: Clues) -> bool:
    """One program with its modules, or a file named after the exercise with a few scraps."""
    programs = _programs(folder)
    heads = {program.name: program for program in _heads(programs)}
    if not any("/" not in name and clues.is_anonymous(stem(name)) for name in heads):
        return _is_one_program(programs)
    tops = {name: stem(name.partition("/")[0]) for name in heads}
    others = {name: top for name, top in tops.items() if not clues.is_anonymous(top)}
    answers = {top for name, top in others.items() if clues.is_answer(heads[name])}
    return len(answers) <= 1 and len(set(others.values())) + 1 < _SMALLEST_CLASS


def _is_one_program(programs: list[Program]) -> bool:
    heads = _heads(programs)
    return len(programs) > len(heads) == 1 and "/" not in heads[0].name


def _programs(folder: _Folder) -> list[Program]:
    """None, if there are too many to be one student's."""
    sources = [name for name in folder.names if is_source(name)]
    if len(sources) > _MOST_FILES_OF_ONE:
        return []
    return programs_in({source_name(name): folder.read(name) for name in sources}, ())


def _heads(programs: list[Program]) -> list[Program]:
    """Those that no other imports."""
    modules = {name for program in programs for name in program.reach if name != program.name}
    return [program for program in programs if program.name not in modules]


def _lone_bundle(folder: _Folder) -> Bundle:
    time = git.last_commit(folder.source, "")
    bundle = Bundle(Handin(label=folder.title, name=spaced(folder.title), time=time))
    for name in folder.names:
        bundle.add(name.partition("/")[0], name, name)
    return bundle


def _papers(names: list[str], clues: Clues) -> dict[str, str]:
    """Among a platform's hand-ins, a loose file that is no program is the platform's or the teacher's."""
    loose = [name for name in names if "/" not in name and not is_program(name)]
    return {name: "not-work" for name in loose if not clues.names_someone(stem(name))}


def _ancestors(name: str) -> list[str]:
    return [name[: slash.end()] for slash in re.finditer("/", name)]


def _empty_folders(source: Source) -> list[str]:
    """A student whose folder holds nothing usable still gets a row."""
    filled = {folder for name in source.names for folder in _ancestors(name)}
    firsts = {next((f for f in _ancestors(n) if f not in filled), "") for n in source.skipped}
    return [f for f in firsts if f and not any(is_clutter(p) or not p for p in f[:-1].split("/"))]


def _unaccounted(source: Source, used: Collection[str], reasons: dict[str, str]) -> dict[str, str]:
    around = {folder for name in used for folder in _ancestors(name)}
    tops = {
        next((f for f in (*_ancestors(name), name) if f not in around), "").rstrip("/")
        for name in (*source.names, *source.skipped)
    }
    reasons = dict.fromkeys(source.names, "not-work") | reasons
    return {
        top: "clutter" if is_clutter(posixpath.basename(top)) else reasons.get(top, "not-followed")
        for top in sorted(tops - {"", *used})
    }
