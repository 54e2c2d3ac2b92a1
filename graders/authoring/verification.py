"""`grade verify`: the claims that make an exercise trustworthy, each one tested."""

from collections.abc import Iterator

from msgspec import Struct

from graders import submission
from graders.checks.dialogue.comparison import Comparison, Script
from graders.checks.dialogue.patterns import ValueReader
from graders.course import transcript
from graders.course.checks import ManualCheck
from graders.course.model import Exercise
from graders.course.records import Text
from graders.grading import Grader
from graders.messages import LANGUAGES, PLACEHOLDER
from graders.report.words import Words
from graders.results import Report, tidy

SEEDS = 3


class Claim(Struct, frozen=True):
    holds: bool
    text: str
    detail: str = ""


def verify(exercise: Exercise, seed: int, sandbox: str, lang: str | None) -> Iterator[Claim]:
    """A course with a `lang` of its own needs no other."""
    # Loading the spec would have failed otherwise.
    yield Claim(True, f"the points add up to {tidy(exercise.spec.points)}")
    gaps = list(_missing_texts(exercise, (lang,) if lang else LANGUAGES))
    yield Claim(not gaps, "no hint or translation is missing", "\n".join(gaps))
    languages = ["python", "java"] if exercise.spec.java_entry else ["python"]
    for number in range(seed, seed + SEEDS):
        with Grader(exercise, seed=number, sandbox=sandbox, cached=False) as grader:
            for language in languages:
                faults = _faults(grader.grade(submission.reference(exercise, language)), exercise)
                yield Claim(
                    not faults,
                    f"the {language} reference passes everything (seed {number})",
                    faults,
                )
            if number == seed:
                yield from _transcripts(grader)
                yield from (_starter(grader, language) for language in languages)
                yield from _mistakes(grader)


def _faults(report: Report, exercise: Exercise) -> str:
    manual = {check.id for check in exercise.spec.checks if isinstance(check, ManualCheck)}
    lost = (check for check in report.checks if check.status != "passed" and check.id not in manual)
    return "\n".join(f"{check.id}: {Words('en').message(check)}" for check in lost)


def _transcripts(grader: Grader) -> Iterator[Claim]:
    """Also those that no check uses."""
    exercise, stale = grader.exercise, []
    for recorded in exercise.transcripts.values():
        script = Script(*transcript.split(recorded.text), recorded.ends)
        comparison = Comparison(
            script, grader.oracle.solution, ValueReader(exercise.spec), lambda _: False
        )
        if not comparison.agrees or comparison.reworded:
            stale.append(f"{recorded.id} differs from the reference's run. Record it again.")
    if exercise.transcripts:
        yield Claim(not stale, "every transcript is a run of the reference", "\n".join(stale))
        outputs = [o for t in exercise.transcripts.values() for o in transcript.split(t.text)[0]]
        reader = ValueReader(exercise.spec)
        unseen = [n for n in exercise.spec.values if not any(reader.shows(n, o) for o in outputs)]
        detail = (
            f"the pattern of `{name}` matches nothing. Fix it, or record a run that shows it."
            for name in unseen
        )
        yield Claim(not unseen, "every value appears in a transcript", "\n".join(detail))


def _starter(grader: Grader, language: str) -> Claim:
    report = grader.grade(submission.starter(grader.exercise, language))
    holds = report.score < report.max_score and not report.has_error
    text = f"the {language} starter does not get full marks ({report.score} / {report.max_score})"
    return Claim(holds, text, _faults(report, grader.exercise) if report.has_error else "")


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
                    f"{mistake.id} is not caught by its checks. It fails: {', '.join(failed) or 'none'}."
                )
            elif named != {mistake.id}:
                wrong.append(f"{mistake.id} is named as: {', '.join(sorted(named)) or 'nothing'}.")
    if mistakes:
        yield Claim(
            not wrong, f"each known mistake ({len(mistakes)}) is caught and named", "\n".join(wrong)
        )


def _missing_texts(exercise: Exercise, languages: tuple[str, ...]) -> Iterator[str]:
    texts: dict[str, Text | None] = {"the title": exercise.spec.title}
    for check in exercise.spec.checks:
        texts[f"the title of {check.id}"] = check.title
        if not isinstance(check, ManualCheck):
            texts[f"the hint of {check.id}"] = check.hint
    texts |= {f"the hint of {mistake.id}": mistake.hint for mistake in exercise.mistakes}
    texts |= {f"the message {key}": text for key, text in exercise.messages.items()}
    for name, text in texts.items():
        if not text:
            yield f"{name} is missing"
        elif isinstance(text, dict):
            yield from (f"{name} has no `{lang}`" for lang in languages if not text.get(lang))  # type: ignore[call-overload]
            if len({frozenset(PLACEHOLDER.findall(words)) for words in text.values()}) > 1:
                yield f"{name} has other {{placeholders}} in each language"
        elif len(languages) > 1 and not name.startswith("the title"):
            yield f"{name} is in one language. Write {{fr: ..., en: ...}}, or set lang in course.yaml"
    for lang in languages:
        if not (exercise.spec_folder / f"statement.{lang}.md").is_file():
            yield f"statement.{lang}.md is missing"
