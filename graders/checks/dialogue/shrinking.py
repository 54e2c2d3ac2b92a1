"""The smallest fair run that goes wrong for the same cause."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from msgspec import structs

from graders.checks.dialogue import datafiles, doubts
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.judge import Judge, Outcome
from graders.checks.dialogue.stage import Stage
from graders.course.forms import Like, Numbers, Series, value_of
from graders.running.dialogue import Run
from graders.running.program import OutOfPatience

_TRIES = 80


def shrunk(outcome: Outcome, judge: Judge, stage: Stage) -> Outcome:
    assert outcome.slip
    cause, tries, found = outcome.slip.finding.cause, _TRIES, [outcome]
    with suppress(OutOfPatience):
        candidates = _smaller(outcome.case, stage)
        while tries and (run := next(candidates, None)):
            tries -= 1
            take, best = stage.play(run), found[-1].case
            is_like = bool(take.case.refused) <= bool(best.refused) and take.case.ends >= best.ends
            if _rank(take.case) < _rank(best) and is_like and stage.is_fair(take):
                other = judge.judged(take.case)
                if (
                    other.slip
                    and other.slip.finding.cause == cause
                    and not other.played.is_off_range
                ):
                    found.append(other)
                    candidates = _smaller(other.case, stage)
    examples = [take.case for take in stage.examples]
    settled = doubts.settled([one.case for one in found[1:]], examples, stage.solution)
    return next((one for one in reversed(found) if one.case in settled), outcome)


def _rank(case: Case) -> tuple[object, ...]:
    return *case.size, case.run.arguments, case.run.lines


def _smaller(case: Case, stage: Stage) -> Iterator[Run]:
    run, lines = case.run, case.run.lines
    for name, data in run.files.items():
        rows = datafiles.rows_of(data)
        if rows and datafiles.is_free_form(name, rows):
            first, end = datafiles.header_length(name, rows), "\n" * data.endswith(b"\n")
            for at in range(first, len(rows)) if len(rows) > first + 1 else ():
                yield datafiles.with_rows(run, name, rows[:at] + rows[at + 1 :], end)
    for width in sorted({len(lines) // 2, 3, 2, 1} - {0}, reverse=True):
        for at in range(0, len(lines) - width + (len(lines) > width), max(width // 2, 1)):
            yield structs.replace(run, lines=lines[:at] + lines[at + width :])
    for at, (name, line) in enumerate(zip(case.questions, lines, strict=False)):
        for simpler in _simpler(line, name, stage):
            yield structs.replace(run, lines=(*lines[:at], simpler, *lines[at + 1 :]))
            # One fewer to come: a count, and one of the lines that it counts.
            yield from (
                structs.replace(run, lines=(*lines[:at], simpler, *lines[at + 2 :]))
                for _ in lines[at + 2 : at + 3]
            )
    for at, text in enumerate(run.arguments):
        for simpler in _simpler(text, f"argument {at + 1}", stage) if text not in run.files else ():
            arguments = (*run.arguments[:at], simpler, *run.arguments[at + 1 :])
            yield structs.replace(run, arguments=arguments)


def _simpler(line: str, name: str, stage: Stage) -> Iterator[str]:
    question = stage.questions.get(name)
    form = question.form_of(line) if question else None
    parts = form.read(line, True) if form else None
    for at, field in enumerate(form.fields if form and parts else ()):
        assert parts
        text, options = parts[at], []
        if isinstance(field, Numbers):
            value, least = value_of(text), min(max(field.low, Decimal(0)), field.high)
            nearer = (least, Decimal(int(value)), (value + least) / 2, value - field.step)
            options = [field.show(number) for number in nearer]
        elif isinstance(field, Series | Like):
            mark = field.separator if isinstance(field, Series) else " "
            items = text.split(mark)
            options = [mark.join(items[:i] + items[i + 1 :]) for i in range(len(items))]
            if isinstance(field, Like) and len(text) <= 8:
                options += [text[:i] + text[i + 1 :] for i in range(len(text))]
        for option in dict.fromkeys(options):
            if option and option != text and field.holds(option):
                yield "".join([*parts[:at], option, *parts[at + 1 :]])
