"""Flags that take the whole class, or the folder's past, to see. None changes a mark."""

from collections.abc import Iterator

from graders.batch.folder.memory import Memory, Seen
from graders.batch.intake.roster import Person
from graders.batch.names import name_key, nearly_same, words
from graders.batch.settle.marks import Flags, Row
from graders.batch.settle.overrides import Override
from graders.batch.task import Task
from graders.results import say


def flag_outdated_decisions(
    rows: list[Row], overrides: dict[str, Override], memory: Memory, task: Task
) -> None:
    """Editing an override in any way shows that it has been reviewed."""
    memory.seen = {name: seen for name, seen in memory.seen.items() if name in overrides}
    scheme = task.scheme
    for row in rows:
        for name in filter(overrides.__contains__, row.claim.ids):
            override, seen = overrides[name], memory.seen.get(name)
            totals = {key: scheme[key] for key in _scheme_used(override, task)}
            if not seen or seen.decision != override.digest:
                # It was written with the last run's pages in view, and their totals.
                then = {key: memory.scheme.get(key, now) for key, now in totals.items()}
                seen = memory.seen[name] = Seen(decision=override.digest, scheme=then)
            row.flags |= _other_work(row, override, seen) | _other_totals(seen, totals)
            if not row.flags.keys() & {"changed", "total-changed"}:
                _flag_other_scores(row, override, seen)
            if name == row.id:
                row.flags |= _other_group(row.person, seen)
        _flag_idle_adjustments(row)
    memory.scheme = scheme


def _other_work(row: Row, override: Override, seen: Seen) -> Flags:
    work = _work(row, override)
    seen.work = work if seen.work is None else seen.work
    if seen.work is None or work in (None, seen.work):
        return {}
    if override.mark is not None and not seen.work.strip():
        return {"changed": say("flag.mark-before-work", mark=override.mark)}
    return {"changed": say("flag.changed")}


def _other_totals(seen: Seen, totals: dict[str, float]) -> Flags:
    for key, now in totals.items():
        if (before := seen.scheme.get(key, now)) != now:
            return {"total-changed": say("flag.total-changed", before=before, now=now)}
    return {}


def _flag_other_scores(row: Row, override: Override, seen: Seen) -> None:
    """Points given by hand may have made up for what an answer has since put right."""
    for part in row.parts:
        own, report = override.exercises.get(part.exercise.id), part.result.outcome.report
        if not report or not (override.is_about_points or (own and own.is_about_points)):
            continue
        now = None if report.undecided else float(report.score)
        before = seen.scores.setdefault(part.exercise.id, now)
        is_idle = part.mark == now and row.earned in (None, row.mark)
        if before != now and not is_idle:
            old, new = "?" if before is None else before, "?" if now is None else now
            row.flag(part, "regraded", say("flag.regraded", before=old, now=new))


def _other_group(person: Person, seen: Seen) -> Flags:
    """With no id from a platform, a name in another group may be another person."""
    if person.group and not person.keys:
        seen.group = seen.group or person.group
        if name_key(seen.group) != name_key(person.group):
            return {"regrouped": say("flag.regrouped", before=seen.group, now=person.group)}
    return {}


def _flag_idle_adjustments(row: Row) -> None:
    """A mark that is set is the last word, but an adjustment is kept for when it is removed."""
    for decision in (row.override, *row.override.exercises.values()):
        if decision.adjust and (decision.mark, row.override.mark) != (None, None):
            row.flags["idle-adjustment"] = say("flag.idle-adjustment", points=decision.adjust)


def _work(row: Row, override: Override) -> str | None:
    """What the decision is about; None when that cannot be known, or does not matter."""
    is_whole = override.is_about_points or override.comment or override.authors or override.lines
    parts = [p for p in row.parts if is_whole or p.exercise.id in override.exercises]
    if not parts or any(part.result.is_carried for part in parts):
        return None
    return " ".join(part.result.digest for part in parts)


def _scheme_used(override: Override, task: Task) -> list[str]:
    used = []
    for name, decision in {"": override, **override.exercises}.items():
        used += [name] if decision.mark is not None or decision.adjust else []
        counted = (i for i, text in decision.checks.items() if text not in ("passed", "failed"))
        used += [f"{name or task.id} {check_id}" for check_id in counted]
    return used


def flag_unused_decisions(
    rows: list[Row], overrides: dict[str, Override], memory: Memory
) -> list[str]:
    """Returns their ids, and flags those for whom they may have been meant."""
    used = {name for row in rows for name in row.claim.ids}
    unused = sorted(
        name for name, override in overrides.items() if name not in used and not override.authors
    )
    gone = {person.id: person for person in memory.people}
    open_rows = [(row, set(words(row.name))) for row in rows if unused and row.id not in overrides]
    for name in unused:
        for row in _meant(name, gone.get(name), open_rows):
            row.flags["unused-override"] = say("flag.unused-override", id=name, own=row.id)
    return unused


def _meant(name: str, person: Person | None, rows: list[tuple[Row, set[str]]]) -> Iterator[Row]:
    """By a like name, or by the same work. Each row comes with the words of its name."""
    said = set(words(person.name if person else name))
    work = person.content if person and not person.listed else ""
    for row, own in rows:
        is_same_work = bool(work) and work == row.person.content
        if is_same_work or own <= said or nearly_same(row.name, " ".join(said)):
            yield row
