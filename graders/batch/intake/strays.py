"""What lies in a class's folder without being anyone's work."""

import re
from collections import defaultdict
from collections.abc import Collection

from graders.batch.intake.handin import Clues
from graders.batch.intake.source import MEMORY_FILE
from graders.batch.names import words
from graders.course import CONTENT_FOLDERS
from graders.submission.files import is_archive, is_source

CAPYTALE_REPORT = "rapport.txt"
_SUFFIX = re.compile(r"(\.(py|java|ipynb|tar))?\.\w{1,5}$", re.IGNORECASE)
_DOCUMENT = re.compile(
    r"\.(csv|xlsx?|ods|tsv|ya?ml|md|json|ini|html?|log|toml|xml|url|lnk)$|^(readme|index|errors)\b",
    re.IGNORECASE,
)
_PAPERS = re.compile(
    r"report|statement|enonce|sujet|consignes?|instructions?|bareme|rubric|ex[ae]mples?|notes"
    r"|grades|marks|roster|liste?|solutions?|corrige|correction|requirements|licen[cs]e|makefile"
    r"|v?env"
)
_SPEC = re.compile(r"((?:.*/)?)specs/([^/]+)/exercise\.yaml")
_OUTPUTS = (
    {"results.json", "overrides.yaml"},
    {"results.json", MEMORY_FILE},
    {"site.json", "index.html", "offline.js"},
    {"vpl_evaluate.sh", "croupier.bin"},
)


def strays(names: Collection[str], clues: Clues) -> dict[str, str]:
    """Why each is nobody's, by its entry at the top. A program's name alone is never a reason."""
    contents: dict[str, list[str]] = defaultdict(list)
    for name in names:
        top, slash, rest = name.partition("/")
        contents[top] += [rest] if slash else []
    found = (
        dict.fromkeys(contents.keys() & CONTENT_FOLDERS, "course") if "" in _courses(names) else {}
    )
    for top, inside in contents.items():
        label = top if inside else stem(top)
        if top in clues.supplied or top == CAPYTALE_REPORT:
            found[top] = "not-work"
        elif reason := _reason(top, inside, label, clues):
            found |= {} if clues.names_someone(label) else {top: reason}
    return found


def without(tops: Collection[str], names: Collection[str]) -> list[str]:
    return [name for name in names if name.partition("/")[0] not in tops]


def is_program(name: str) -> bool:
    return is_source(name) or is_archive(name)


def stem(file: str) -> str:
    return _SUFFIX.sub("", file)


def _reason(top: str, inside: list[str], label: str, clues: Clues) -> str | None:
    programs = list(filter(is_program, inside or [top]))
    if any(files <= set(inside) for files in _OUTPUTS):
        return "output"
    if _is_course(inside, programs):
        return "course"
    if not inside and _DOCUMENT.search(top):
        return "not-work"
    rest = [word for word in words(label) if not _PAPERS.fullmatch(word)]
    is_paper = len(rest) < len(words(label)) and (not rest or clues.is_anonymous(" ".join(rest)))
    return "not-work" if is_paper and not programs else None


def _is_course(inside: list[str], programs: list[str]) -> bool:
    """Beside its own folders, a course may hold the files that it was made from."""
    roots = _courses(inside)
    if not roots:
        return "course.yaml" in inside and not programs
    own = tuple(f"{root}{folder}/" for root in roots for folder in CONTENT_FOLDERS)
    return all(
        name.startswith(own) or name.rpartition("/")[0] in _folders(roots) for name in programs
    )


def _folders(roots: set[str]) -> set[str]:
    return {"", *(root.rstrip("/") for root in roots)}


def _courses(names: Collection[str]) -> set[str]:
    """The folders that hold an exercise with its solution, which a student's kit lacks."""
    specs = [found for name in names if (found := _SPEC.fullmatch(name))]
    return {
        spec[1]
        for spec in specs
        if any(name.startswith(f"{spec[1]}reference/{spec[2]}/") for name in names)
    }
