"""Finds the hand-ins that a platform has named, by any of the layouts.

Names are those below the class's own folder.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from graders.batch.intake.dates import date_in
from graders.batch.intake.handin import Bundle, Handin, ReadText
from graders.batch.intake.layouts import LAYOUTS, Layout
from graders.batch.intake.strays import is_program


class Fit(NamedTuple):
    """A file's name, and the parts of it that a layout names. A part that is absent is empty."""

    path: str
    parts: defaultdict[str, str]

    @property
    def top(self) -> str:
        wrapper = self.parts["wrapper"]
        return wrapper + self.path.removeprefix(wrapper).partition("/")[0]


def is_platform(names: Collection[str]) -> bool:
    return any(_is_most(_fits(layout, names), names) for layout in LAYOUTS)


def is_wrapped(names: Collection[str]) -> bool:
    """Whether these are a platform's names, all inside other folders."""
    fits = (fit for layout in LAYOUTS for fit in _fits(layout, names))
    return all(fit.parts["wrapper"] for fit in fits)


def read(names: list[str], several: bool, text_of: ReadText) -> tuple[list[Bundle], list[str]]:
    """The hand-ins, and the other names. With `several`, a student hands in several exercises."""
    bundles = []
    for layout in LAYOUTS:
        fits = _fits(layout, names)
        is_sure = layout.is_unmistakable and not all(fit.parts["wrapper"] for fit in fits)
        if not (is_sure or _is_most(fits, names)):
            continue
        by_label = defaultdict(list)
        for fit in fits:
            by_label[fit.parts["label"]].append(fit)
        found = [_bundle(layout, own, several) for own in by_label.values()]
        bundles += layout.completed(found, text_of)
        taken = {fit.path for fit in fits} | {fit.top for fit in fits}
        names = [name for name in names if not taken & {name, name.partition("/")[0]}]
    return bundles, names


def _fits(layout: Layout, names: Collection[str]) -> list[Fit]:
    if layout.manifest and layout.manifest not in names:
        return []
    matches = filter(None, map(layout.match, names))
    fits = [Fit(match[0], defaultdict(str, match.groupdict(""))) for match in matches]
    # dupont_2026_10_tp.py and martin_2026_10_tp.py only look like Canvas's: one id, two names.
    people = {(fit.parts["label"], fit.parts["name"]) for fit in fits}
    return fits if layout.is_unmistakable or len(dict(people)) == len(people) else []


def _is_most(fits: list[Fit], names: Collection[str]) -> bool:
    """Counted by entry, so that one student's many files weigh no more than another's one."""
    fitting = {fit.path.partition("/")[0] for fit in fits}
    work = {name.partition("/")[0] for name in names if "/" in name or is_program(name)}
    return bool(fitting) and len(fitting) >= len(work - fitting)


def _bundle(layout: Layout, fits: list[Fit], several: bool) -> Bundle:
    latest = max(fits, key=lambda fit: _rank(fit.parts["version"])).parts
    handin = Handin(
        label=latest["label"],
        name=latest["name"] or latest["login"] or latest["label"],
        entries=list(dict.fromkeys(fit.top for fit in fits)),
        platform=layout.platform,
        number=latest["number"],
        login=latest["login"],
        time=_time(latest["time"]),
        late=any(fit.parts["late"] for fit in fits),
    )
    current = [fit for fit in fits if fit.parts["version"] == latest["version"]]
    uploads = [fit for fit in current if fit.parts["file"][-1:] not in ("", "/")]
    uploads.sort(key=lambda fit: _rank(fit.parts["upload"]))
    names = _file_names(uploads, layout.copy_mark, several)
    files = {name: fit.path for name, fit in zip(names, uploads, strict=True)}
    handin.resubmitted = len(files) < len(uploads)
    return Bundle(handin, files, next((fit.path for fit in current if fit.parts["text"]), ""))


def _file_names(uploads: list[Fit], copy_mark: str, several: bool) -> list[str]:
    """As the student meant them. Two are equal if one replaces the other."""
    meant = [re.sub(copy_mark, "", fit.parts["file"]) for fit in uploads]
    uses = Counter(meant)
    questions = defaultdict(set)
    for name, fit in zip(meant, uploads, strict=True):
        questions[name].add(fit.parts["question"])
    names = []
    for name, fit in zip(meant, uploads, strict=True):
        if len(questions[name]) > 1:
            names.append(f"{fit.parts['question']}/{name}")
        else:  # exo-1.py and exo-2.py may be two exercises.
            names.append(fit.parts["file"] if several and uses[name] > 1 else name)
    return names


def _rank(digits: str) -> tuple[int, str]:
    return len(digits), digits


def _time(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(text, "%Y-%m-%d-%H-%M-%S")
    return date_in(text) if text else None
