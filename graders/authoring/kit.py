"""A kit: a course with the reference's answers frozen, in place of the reference."""

import re
from collections.abc import Mapping
from typing import TypeVar

import msgspec
from msgspec import structs

from graders import submission
from graders.authoring.handout import leaks, packet, public_files, shown_answers
from graders.authoring.handout.check_code import needed_code
from graders.checks.calls.examples import lacks_examples
from graders.checks.calls.suites import for_a_kit, suite_of
from graders.checks.pytests import sources
from graders.course import Course, content_files
from graders.course.adaptation import FILE_NAME, CourseFile
from graders.course.calls import CONSTRUCTOR, Class, Function
from graders.course.checks import (
    Check,
    GamesCheck,
    ManualCheck,
    RunsCheck,
    TranscriptsCheck,
)
from graders.course.document import dump
from graders.course.model import FROZEN, Exercise, Option, Spec, Value
from graders.errors import InputError
from graders.grading import Grader
from graders.oracle import consult
from graders.results import tidy
from graders.running.sandbox import keeping_warm
from graders.submission import signs
from graders.submission.files import Files

# What a spec's folder holds for the teacher alone, or that a kit writes anew.
_NEVER_COPIED = re.compile(
    r".*\.py|(also|answers|tests)/.*|(exercise|transcripts|messages|mistakes|survivors|runs|examples|found|answers|statement.*)\.\w+"
)

Counted = TypeVar("Counted", Value, Function, Class)


def kit(
    course: Course,
    name: str,
    lang: str | None,
    python: str,
    seed: int,
    sandbox: str,
    *,
    hidden: bool,
) -> Files:
    """Of an exercise or an assignment. It has the `hidden` and manual checks only if asked."""
    settings = msgspec.convert({"format": 1, "lang": lang, "python": python}, CourseFile)
    assignments = {i: assignment for i, assignment in course.assignments.items() if i == name}
    files = {FILE_NAME: dump(structs.replace(settings, assignments=assignments))}
    exercises = course.under(name)
    if not hidden:
        # Freezing takes a while, and the commonest leaks can be told before it.
        packet.require_no_leak(exercises)
    for exercise in exercises:
        shown = exercise if hidden else _public_part(exercise, seed)
        if not shown.spec.points:
            raise InputError("nothing-public", exercise=exercise.id)
        files |= packet.files(exercise, hidden=hidden)
        home = f"student_template/{exercise.id}/"
        supplied = tuple(file for file in shown.spec.supplied if home + file in files)
        own = _spec_files(shown, _freeze(shown, exercise, seed, sandbox))
        own["exercise.yaml"] = dump(structs.replace(_bare(shown), supplied=supplied))
        files |= {f"specs/{exercise.id}/{file}": data for file, data in own.items()}
        files[f"specs/{exercise.id}/{signs.KIT_FILE}"] = _signs(exercise, files)
    if not hidden:
        leaks.refuse(exercises, files)
        for exercise in exercises:
            shown_answers.refuse(exercise, sandbox)
    return files


def _signs(exercise: Exercise, files: Files) -> bytes:
    """Of the solution's words, only those that students can read in the kit anyway."""
    known = signs.vocabulary(exercise)
    text = b"\n".join(data for name, data in files.items() if f"/{exercise.id}/" in name)
    public = signs.words_of(text.decode(errors="replace").replace("\\n", " "))
    return msgspec.json.encode(structs.replace(known, said=[w for w in known.said if w in public]))


def _spec_files(shown: Exercise, frozen: bytes) -> Files:
    checks, own = shown.spec.checks, content_files(shown.spec_folder)
    used = {name for c in checks if isinstance(c, TranscriptsCheck) for name in c.transcripts}
    # The edits are pieces of the reference. How each mistake behaves is frozen in their place.
    mistakes = [
        structs.replace(m, edits=(), variants=((),) * len(m.variants)) for m in shown.mistakes
    ]
    code = needed_code(own, _targets(shown))
    text = b"".join(code.values()).decode()
    return {
        **{
            name: data
            for name, data in own.items()
            if public_files.is_named(name, text) and not _NEVER_COPIED.fullmatch(name)
        },
        **code,
        **{f"tests/{name}": data for name, data in sources.files_of(shown).items()},
        "transcripts.yaml": dump([t for name, t in shown.transcripts.items() if name in used]),
        "messages.yaml": dump({k: said for k, said in shown.messages.items() if _may_say(text, k)}),
        "mistakes.yaml": dump(mistakes),
        FROZEN: frozen,
    }


def _targets(shown: Exercise) -> list[str]:
    """The functions of the exercise's own code that its spec names."""
    targets = [check.code for check in shown.spec.checks if check.code]
    targets += [entry.accepts for entry in _bare(shown).functions.values() if entry.accepts]
    targets += [entry.theirs for entry in _bare(shown).classes.values() if entry.theirs]
    return targets


def _may_say(code: str, key: str) -> bool:
    """A key may be built, as in f"{part}-missing"."""
    return any(
        key == word
        or (word.startswith("-") and key.endswith(word))
        or (word.endswith("-") and key.startswith(word))
        for word in re.findall(r"[\w-]+", code)
    )


def _bare(shown: Exercise) -> Spec:
    """Every case is frozen, so what only served to make them is left out."""
    spec = shown.spec
    called = {key for check in spec.checks for key in check.entries}
    program = spec.program if any(isinstance(check, RunsCheck) for check in spec.checks) else None
    return structs.replace(
        spec,
        format=2,
        options={
            n: Option(choices=o.choices, default=shown.options[n]) for n, o in spec.options.items()
        },
        functions={
            n: structs.replace(f, calls=()) for n, f in spec.functions.items() if n in called
        },
        classes={n: structs.replace(c, calls=()) for n, c in spec.classes.items() if n in called},
        program=program and structs.replace(program, asks={}, rising=(), counts=()),
    )


def _public_part(exercise: Exercise, seed: int) -> Exercise:
    lacks_tests = any(check.hidden for check in sources.checks_of(exercise))
    exercise = structs.replace(exercise, is_public_part=True, lacks_tests=lacks_tests)
    unseen = _without_public_cases(exercise, seed)
    checks = tuple(
        check
        for check in exercise.spec.checks
        if not (
            check.hidden or isinstance(check, ManualCheck) or unseen.intersection(check.entries)
        )
    )
    ids = {check.id for check in checks}
    checks += _stand_ins(exercise, checks)
    spec = exercise.spec

    def within(sections: Mapping[str, Counted]) -> dict[str, Counted]:
        return {
            name: structs.replace(one, counted_in=tuple(i for i in one.counted_in if i in ids))
            for name, one in sections.items()
        }

    points = tidy(sum(check.points for check in checks if check.counts))
    mistakes = (
        structs.replace(m, checks=tuple(filter(ids.__contains__, m.checks)))
        for m in exercise.mistakes
    )
    return structs.replace(
        exercise,
        spec=structs.replace(
            spec,
            checks=checks,
            points=points,
            values=within(spec.values),
            functions=within(spec.functions),
            classes=within(spec.classes),
        ),
        mistakes=tuple(mistake for mistake in mistakes if mistake.checks),
    )


def _stand_ins(exercise: Exercise, public: tuple[Check, ...]) -> tuple[ManualCheck, ...]:
    """A public check may ask how a hidden one went. It is told `undecided`."""
    code = b"".join(path.read_bytes() for path in exercise.spec_folder.glob("*.py"))
    focuses = [check.focus for check in public if isinstance(check, GamesCheck) and check.focus]
    focused_on = {i for focus in focuses for i in focus.if_failed}
    shown = {"wording", *(check.id for check in public)}
    left_out = (check.id for check in exercise.spec.checks if check.id not in shown)
    asked = (i for i in left_out if i in focused_on or i.encode() in code)
    return tuple(ManualCheck(id=i, title=i, points=0, manual=True, disabled=True) for i in asked)


def _without_public_cases(exercise: Exercise, seed: int) -> set[str]:
    """The functions and classes whose inputs all come from hidden examples."""
    if not lacks_examples(exercise):
        return set()
    with consult(exercise, seed, cached=False) as oracle:
        suites = {key: suite_of(oracle, key) for key in exercise.spec.entries}
    return {key for key, suite in suites.items() if not (suite.calls or suite.scripts)}


def _hidden_parts(public: Exercise, whole: Exercise, key: str) -> set[str]:
    """A public check on the whole bears every part."""
    shown, parts = (
        {getattr(check, "part", "") for check in one.spec.checks if key in check.entries}
        for one in (public, whole)
    )
    return set() if "all" in shown else parts - shown - {CONSTRUCTOR}


def _freeze(public: Exercise, whole: Exercise, seed: int, sandbox: str) -> bytes:
    # The runs of a subject that has no check at all would count as ordinary ones, and be frozen.
    hidden = (
        c for c in whole.spec.checks if isinstance(c, RunsCheck) and c not in public.spec.checks
    )
    checks = (*public.spec.checks, *(structs.replace(c, disabled=True) for c in hidden))
    public = structs.replace(public, spec=structs.replace(public.spec, checks=checks))
    with keeping_warm(), Grader(public, seed=seed, sandbox=sandbox, cached=False) as grader:
        for check in grader.grade(submission.reference(public)).checks:
            if check.status in ("failed", "error"):
                raise InputError("unsound", check=check.id)
        for edits in (form for mistake in public.mistakes for form in mistake.forms):
            grader.grade(submission.reference(public, edits=edits), shrinks=False)
        stored = grader.oracle.stored
        suites = {
            key: for_a_kit(suite, _hidden_parts(public, whole, key))
            for key, suite in stored.suites.items()
        }
        return msgspec.json.encode(structs.replace(stored, suites=suites))
