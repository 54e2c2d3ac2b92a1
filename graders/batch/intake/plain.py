"""A folder or a file for each student, as teachers collect them and as Capytale exports them."""

import posixpath
import re
from collections.abc import Collection

from graders.batch.intake.handin import Bundle, Clues, Handin
from graders.batch.intake.strays import stem, strays, without
from graders.batch.names import is_short_number, name_key, spellings, without_copy_number, words

_CAPYTALE_PUPIL = re.compile(
    r"(?im)^(?:.{0,20}?\d+/\d+)?[ \t*-]*([^\n(]+?) \(.*\)\s*:\s*(?:en cours|rendu|corrig)"
)


def pupils_in(capytale_report: str) -> list[str]:
    return [name.strip() for name in _CAPYTALE_PUPIL.findall(capytale_report)]


def plain_bundles(
    names: list[str], pupils: list[str], clues: Clues
) -> tuple[list[Bundle], list[str]]:
    """And an activity's own files, which Capytale's list of pupils tells from theirs."""
    known = {"".join(order): pupil for pupil in pupils for order in spellings(pupil)}
    shared = _activity_files(names, known, len(pupils), clues) if pupils else []
    found: dict[str, Bundle] = {}
    for name in without(set(shared), names):
        section, label, file = _parts(name, clues)
        group = section if name_key(section) in clues.groups else ""
        shown = spaced(without_copy_number(label) if known else label)
        handin = Handin(
            label=posixpath.join(group, label),
            name=known.get(_run_together(label), shown),
            platform="capytale" if known else "",
            group=group,
        )
        top = "/".join(name.split("/")[: 2 if section else 1])
        file = file if group or not section else f"{section}/{file}"
        found.setdefault(handin.label, Bundle(handin)).add(top, file, name)
    return [found[label] for label in sorted(found)], shared


def labels_of(names: Collection[str], clues: Clues) -> set[str]:
    """One for each student, if these are a class's files."""
    return {_parts(name, clues)[1] for name in without(strays(names, clues), names)}


def spaced(label: str) -> str:
    return " ".join(label.replace("_", " ").split()) or label


def _activity_files(
    names: list[str], known: Collection[str], count: int, clues: Clues
) -> list[str]:
    """While a pupil's file is still to be found, any `last_first` may be it."""
    is_complete = sum(_run_together(label) in known for label in labels_of(names, clues)) >= count
    loose = {name: _parts(name, clues)[1] for name in names if "/" not in name}
    return [
        name
        for name, label in loose.items()
        if _run_together(label) not in known and (is_complete or "_" not in label)
    ]


def _run_together(label: str) -> str:
    return "".join(words(without_copy_number(label)))


def _parts(name: str, clues: Clues, may_descend: bool = True) -> tuple[str, str, str]:
    """The folder of a group or an exercise if there is one, the student's label, and the file."""
    top, slash, rest = name.partition("/")
    if rest and may_descend:
        _, label, file = _parts(rest, clues, may_descend=False)
        if _is_section(top, label, clues):
            return top, label, file
    if slash:
        return "", top, rest
    return "", _author_part(stem(top), clues) if clues.several else stem(top), top


def _author_part(label: str, clues: Clues) -> str:
    """dupont_exo1.py and dupont_exo2.py have one author. exo_101.py may not be student 101's."""
    own = clues.without_exercises(label)
    if not 0 < len(words(own)) < len(words(label)) or clues.is_anonymous(label):
        return label
    if clues.names_someone(own):
        return label if is_short_number("".join(words(own))) else own
    return label if clues.names_someone(label) else own


def _is_section(folder: str, inside: str, clues: Clues) -> bool:
    if name_key(folder) in clues.groups:
        return clues.names_someone(inside)
    is_exercise = clues.several and not clues.without_exercises(folder)
    return is_exercise and not clues.is_anonymous(inside)
