"""`grade verify`: the claims that make an exercise trustworthy, each one tested."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from graders import submission
from graders.authoring.trivial_programs import idlers
from graders.checks.calls.rules import predicate
from graders.checks.calls.suites import suite_of
from graders.checks.runs.recordings import Recordings
from graders.checks.schedule import Schedule
from graders.course import statement_files, transcript
from graders.course.checks import ManualCheck
from graders.course.document import Document
from graders.course.examples import FOUND_FILE
from graders.course.model import Exercise
from graders.course.records import Section, Text
from graders.errors import InputError
from graders.grading import Grader
from graders.messages import PLACEHOLDER
from graders.oracle import consult
from graders.report.words import Words
from graders.results import Phrase, Report, as_phrase, say
from graders.running.sandbox import keeping_warm
from graders.values import wire

if TYPE_CHECKING:
    from graders.authoring.mutants import Edited

SEEDS = 3
_IDLER_SHARE, _STARTER_SHARE = 0.45, 0.8


class Claim(Struct, frozen=True):
    holds: bool
    text: Phrase
    details: Sequence[Phrase] = ()


class Harmless(Section, frozen=True, kw_only=True):
    """Survivors that are right programs: all those in these functions, or with these lines."""

    why: str
    functions: tuple[str, ...] = ()
    lines: tuple[str, ...] = ()

    def covers(self, edited: "Edited") -> bool:
        changed = {line[1:].strip() for line in edited.diff if line[0] in "+-"}
        return edited.mutant.function in self.functions or not changed.isdisjoint(self.lines)


def verify(
    exercise: Exercise, seed: int, sandbox: str, lang: str = "en", *, is_new: bool = False
) -> Iterator[Claim]:
    """`lang` is that of the checks' own messages. What `is_new` is tried under one seed, and cached."""
    # Loading the spec would have failed otherwise.
    yield Claim(True, say("verify.points", points=exercise.spec.points))
    gaps = list(_missing_texts(exercise))
    yield Claim(not gaps, say("verify.texts"), gaps)
    with keeping_warm():
        try:
            yield from _grades(exercise, seed, sandbox, lang, is_new)
        except InputError as error:
            if not error.phrase.key.partition(".")[2].startswith("example-"):
                raise
            yield Claim(False, say("verify.examples"), [error.phrase])


def verify_mutants(exercise: Exercise, seed: int, sandbox: str) -> Iterator[Claim]:
    """The inputs that it takes to catch one are stored with the exercise."""
    from graders.authoring import mutants, summary

    document = Document(exercise.spec_folder / "survivors.yaml")
    harmless: tuple[Harmless, ...] = document.load_if_present(tuple[Harmless, ...])
    with consult(exercise, seed, sandbox=sandbox) as oracle:
        strength = mutants.search(oracle, is_whole=True)
    if strength.found:
        mutants.keep(exercise, strength.found)
        path = str(exercise.spec_folder / FOUND_FILE)
        yield Claim(True, say("verify.found", count=len(strength.found), path=path))
    if account := summary.about_tests(strength):
        yield Claim(True, account)
    holes = [one for one in strength.survivors if not any(h.covers(one) for h in harmless)]
    text = say(
        "verify.mutants",
        caught=strength.caught,
        total=strength.caught + len(strength.survivors),
        harmless=len(strength.survivors) - len(holes),
        left=len(holes),
    )
    lines = [line for one in holes for line in (f"{one.file} {one.mutant.function}", *one.diff)]
    advice = [say("verify.mutants-advice")] if holes else []
    yield Claim(not holes, text, [*map(as_phrase, lines), *advice])


def _grades(
    exercise: Exercise, seed: int, sandbox: str, lang: str, is_new: bool
) -> Iterator[Claim]:
    names = list(submission.entries(exercise))
    for number in range(seed, seed + (1 if is_new else SEEDS)):
        with Grader(exercise, seed=number, sandbox=sandbox, cached=is_new) as grader:
            for language in names:
                report = grader.grade(submission.reference(exercise, language))
                faults = _faults(report, exercise, lang)
                yield Claim(
                    not faults, say("verify.solution", language=language, seed=number), faults
                )
            if number == seed:
                yield from _transcripts(grader)
                yield from _predicates(grader)
                yield from (_starter(grader, language, lang) for language in names)
                # Whatever the teacher's tests accept is right.
                yield from [] if exercise.spec.tests else [_idlers(grader)]
                yield from _mistakes(grader)


def _faults(report: Report, exercise: Exercise, lang: str) -> list[Phrase]:
    manual = {check.id for check in exercise.spec.checks if isinstance(check, ManualCheck)}
    lost = (check for check in report.checks if check.status != "passed" and check.id not in manual)
    return [
        say("verify.fault", check=check.id, message=Words(lang).message(check)) for check in lost
    ]


def _idlers(grader: Grader) -> Claim:
    found = []
    for key, program in idlers(grader.exercise, grader.oracle):
        report = grader.grade(program, shrinks=False)
        if report.score > report.max_score * _IDLER_SHARE:
            found.append(say(f"idler.{key}", score=report.score, total=report.max_score))
    return Claim(not found, say("verify.idlers"), [*found, say("idler.advice")] if found else [])


def _predicates(grader: Grader) -> Iterator[Claim]:
    """A result equal to the solution's is right without asking, so no grade tries them on it."""
    schedule = Schedule(grader.oracle.solution, grader.oracle)
    for key, entry in grader.exercise.spec.functions.items():
        if entry.accepts:
            accepts, subject = predicate(schedule, entry), schedule.subject(key)
            refused = [
                say("verify-accepts.refused", call=subject.written(at), result=subject.expected(at))
                for at, case in enumerate(suite_of(grader.oracle, key).calls)
                if case.standing in ("vouched", "likely") and not case.expected.raises
                if not accepts(case.input, own := wire.decode(case.expected.value), own)
            ]
            yield Claim(not refused, say("verify-accepts.claim", name=entry.accepts), refused[:3])


def _transcripts(grader: Grader) -> Iterator[Claim]:
    """Also those that no check uses."""
    exercise, stale = grader.exercise, []
    recordings = Recordings(Schedule(grader.oracle.solution, grader.oracle))
    for name, case in recordings.transcripts.items():
        outcome = recordings.outcome(case)
        if outcome.slip or outcome.reworded:
            stale.append(say("verify.stale", name=name))
    if exercise.transcripts:
        yield Claim(not stale, say("verify.transcripts"), stale)
        outputs = [o for t in exercise.transcripts.values() for o in transcript.split(t.text)[0]]
        reader = recordings.patterns
        unseen = [n for n in exercise.spec.values if not any(reader.shows(n, o) for o in outputs)]
        details = [say("verify.unseen", name=name) for name in unseen]
        yield Claim(not unseen, say("verify.values"), details)


def _starter(grader: Grader, language: str, lang: str) -> Claim:
    report = grader.grade(submission.starter(grader.exercise, language), shrinks=False)
    holds = report.score <= report.max_score * _STARTER_SHARE and not report.has_error
    text = say("verify.starter", language=language, score=report.score, total=report.max_score)
    return Claim(holds, text, _faults(report, grader.exercise, lang) if report.has_error else [])


def _mistakes(grader: Grader) -> Iterator[Claim]:
    exercise, wrong = grader.exercise, []
    enabled = {check.id for check in exercise.spec.checks if not check.disabled}
    mistakes = [mistake for mistake in exercise.mistakes if enabled.intersection(mistake.checks)]
    for mistake in mistakes:
        for edits in mistake.forms:
            report = grader.grade(submission.reference(exercise, edits=edits), shrinks=False)
            failed = [check.id for check in report.checks if check.status == "failed"]
            named = {check.mistake for check in report.checks if check.mistake}
            if not set(failed).intersection(mistake.checks):
                wrong.append(
                    say("verify.uncaught", name=mistake.id, failed=", ".join(failed) or "–")
                )
            elif named != {mistake.id}:
                wrong.append(
                    say("verify.misnamed", name=mistake.id, named=", ".join(sorted(named)) or "–")
                )
    if mistakes:
        yield Claim(not wrong, say("verify.mistakes", count=len(mistakes)), wrong)


def _missing_texts(exercise: Exercise) -> Iterator[Phrase]:
    """One language is enough, but a text that is given in two must be the same in both."""
    texts: dict[str, Text | None] = {"title": exercise.spec.title}
    texts |= {f"{check.id} title": check.title for check in exercise.spec.checks}
    texts |= {f"{check.id} hint": check.hint for check in exercise.spec.checks}
    texts |= {f"{mistake.id} hint": mistake.hint for mistake in exercise.mistakes}
    texts |= exercise.messages
    for name, text in texts.items():
        if (
            isinstance(text, dict)
            and len({frozenset(PLACEHOLDER.findall(t)) for t in text.values()}) > 1
        ):
            yield say("verify.placeholders", name=name)
    if not statement_files(exercise):
        yield say("verify.no-statement")
