"""How a program is organised, judged by what it does when it runs."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import evidence, failures
from graders.checks.verdicts import Failed, Skipped
from graders.languages.language import Outline
from graders.results import Finding, Phrase, Place, say
from graders.running.dialogue import Dialogue
from graders.running.events import Stopped
from graders.running.program import OutOfPatience, Program
from graders.text import nearest

if TYPE_CHECKING:
    from graders.checks.custom.trial import Trial

_OWN_DESIGN_NAMES = 3
_TOP_LEVEL = ("<module>", "<listcomp>", "<genexpr>")


def require_functions(trial: "Trial", names: Sequence[str]) -> None:
    """Each of these functions exists."""
    for name in names:
        if failure := trial.student.lacks(name):
            raise Failed(failures.of_failure(failure, trial.student))


def require_public_static(trial: "Trial") -> None:
    """Every method is `public static`, in a language that leaves the choice."""
    names = {
        definition.name[:100]
        for outline in _outlines(trial.student)
        for definition in outline.definitions
        if definition.modifiers is not None and not definition.modifiers >= {"public", "static"}
        if definition.name != "main"  # Since Java 25, it needs neither.
    }
    if names:
        listed = ", ".join(sorted(names)[:10])
        raise Failed(Finding(summary=say("structure.not-public-static", names=listed)))


def require_calls(trial: "Trial", runs: Mapping[str, Sequence[object]]) -> None:
    """Each function, if it exists, is called in its run, given as what to type."""
    present = [name for name in runs if not trial.student.lacks(name)]
    if not present:
        require_functions(trial, list(runs))
    broken, seen = [], set()
    for name in present:
        run = trial.student.play([*map(str, runs[name])], present)
        seen.update(run.called)
        if name in run.called or _was_stopped_in(run, trial.student.spellings(name)):
            continue
        if not run.is_broken:
            summary = say("structure.not-called", name=trial.student.own_name(name))
            raise Failed(Finding(summary=summary, inputs=run.inputs))
        broken.append((name, run))
    for name, run in broken:
        if name not in seen:
            raise _cannot_observe(trial, run)


def require_own_functions(
    trial: "Trial",
    inputs: Sequence[object],
    questions: Mapping[int, Phrase],
    retries: Mapping[int, object],
) -> None:
    """Each question, by its position in `inputs`, is asked in a function that asks no other.

    `retries` gives an answer that a question must refuse: a function that only asks again
    counts as that question's own too.
    """
    typed = [*map(str, inputs)]
    run = trial.student.play(typed)
    if len(run.sites) <= max(questions):
        raise _cannot_observe(trial, run)
    for step, question in questions.items():
        others = [run.sites[other] for other in questions if other != step]
        if _has_own_function(trial, run.sites[step], others):
            continue
        again = trial.student.play([*typed[:step], str(retries[step])]).sites[step + 1 :]
        if again and _has_own_function(trial, again[0], others + run.sites[step + 1 :]):
            continue
        summary = say("structure.no-own-function", question=question)
        raise Failed(
            Finding(summary=summary, places=failures.locate(run.sites[step], trial.student))
        )


def require_quiet_import(trial: "Trial", names: Sequence[str]) -> None:
    """Importing the modules that define these names asks for no input."""
    defining = {trial.student.submission.defining_file(name) for name in names}
    trial.load()
    for name in names:
        trial.student.resolve(name)
    for problem in trial.student.load_problems:
        importing = [place.file for place in problem.places if place.function == "<module>"]
        if problem.kind == "input" and defining.intersection(importing):
            places = failures.locate(problem.places, trial.student)
            raise Failed(Finding(summary=say("structure.input-at-import"), places=places))


def require_sound(trial: "Trial", run: Dialogue) -> None:
    """The run neither crashed nor passed a limit."""
    if run.is_broken:
        finding = failures.of_dialogue(run, trial.student)
        dialogue = evidence.exchanges(None, run.outputs, run.inputs, 0)
        raise Failed(structs.replace(finding, dialogue=dialogue, inputs=run.inputs))


def own_interface(student: Program) -> Finding | None:
    """Says so if the program works, but with a design of its own that the checks cannot use."""
    if not (wanted := student.exercise.spec.interface):
        return None
    outlines = _outlines(student)
    definitions = [definition for outline in outlines for definition in outline.definitions][:1000]
    if not any(d.kind == "class" and d.scope == "top" for d in definitions):
        return None
    own = {d.name for d in definitions if not d.name.startswith("_")} - {*wanted, "main"}
    present = {name for outline in outlines for name in outline.names}
    absent = [name for name in wanted if name not in present and not nearest(name, own, 0.85)]
    if min(len(absent), len(own)) < _OWN_DESIGN_NAMES:
        return None
    with suppress(OutOfPatience):
        if not student.play([]).is_broken:
            summary = say("structure.own-interface", names=", ".join(absent[:8]))
            return Finding(summary=summary, cause="own-interface")
    return None


def _was_stopped_in(run: Dialogue, names: Sequence[str]) -> bool:
    return isinstance(run.ending, Stopped) and any(p.function in names for p in run.ending.places)


def _outlines(program: Program) -> list[Outline]:
    return [*map(program.language.outline, program.submission.used_sources().values())]


def _has_own_function(trial: "Trial", site: list[Place], others: list[list[Place]]) -> bool:
    own = trial.student.submission.own_sources()
    taken = {place.function for other in others for place in other}.union(_TOP_LEVEL)
    if any(place.function not in taken and place.file in own for place in site):
        return True

    # A decorator or a closure hides a function from the stack, but not from the calling line.
    def called(place: Place) -> set[str]:
        source = trial.student.submission.files.get(place.file, b"")
        return (
            trial.student.language.outline(source).calls_on(place.line)
            if place.file in own
            else set()
        )

    return any(
        len(called(place).difference(taken, *(called(p) for o in others for p in o if p != place)))
        > sum(place in other for other in others)
        for place in site[:-1]
    )


def _cannot_observe(trial: "Trial", run: Dialogue) -> Skipped:
    summary = say("structure.cannot-observe")
    if not run.is_broken:
        return Skipped(Finding(summary=summary))
    crash = failures.of_dialogue(run, trial.student)
    return Skipped(structs.replace(crash, notes=[*crash.notes, summary], inputs=run.inputs))
