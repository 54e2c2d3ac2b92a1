"""How a program is organised, judged by what it does when it runs."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import structs

from graders.checks import failures
from graders.checks.verdicts import Failed, Skipped
from graders.results import Finding, Phrase, Place, say
from graders.running.dialogue import Dialogue
from graders.running.events import Failure

if TYPE_CHECKING:
    from graders.checks.trial import Trial

_TOP_LEVEL = ("<module>", "<listcomp>", "<genexpr>")


def require_functions(trial: "Trial", names: Sequence[str]) -> None:
    """Each of these functions exists."""
    for name in names:
        if failure := _lookup_failure(trial, name):
            raise Failed(failures.of_failure(failure, trial.student))


def require_calls(trial: "Trial", runs: Mapping[str, Sequence[object]]) -> None:
    """Each function, if it exists, is called in its run, given as what to type."""
    present = [name for name in runs if not _lookup_failure(trial, name)]
    if not present:
        require_functions(trial, list(runs))
    broken = []
    for name in present:
        run = trial.student.play([*map(str, runs[name])], present)
        if name in run.called:
            continue
        if not run.is_broken:
            summary = say("structure.not-called", name=trial.student.own_name(name))
            raise Failed(Finding(summary=summary, inputs=run.inputs))
        broken.append(run)
    if broken:
        raise _cannot_observe(trial, broken[0])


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
    stacks = {step: _functions(run.sites[step]) for step in questions}
    for step, question in questions.items():
        others = set().union(*(stack for other, stack in stacks.items() if other != step))
        if stacks[step] - others:
            continue
        again = trial.student.play([*typed[:step], str(retries[step])]).sites[step + 1 :]
        later = [_functions(site) for site in run.sites[step + 1 :]]
        if again and _functions(again[0]) - others - set().union(*later):
            continue
        summary = say("structure.no-own-function", question=question)
        raise Failed(
            Finding(summary=summary, places=failures.locate(run.sites[step], trial.student))
        )


def _functions(site: list[Place]) -> set[tuple[str, str]]:
    return {(place.file, place.function) for place in site if place.function not in _TOP_LEVEL}


def _lookup_failure(trial: "Trial", name: str) -> Failure | None:
    return trial.student.resolve(name).error


def _cannot_observe(trial: "Trial", run: Dialogue) -> Skipped:
    summary = say("structure.cannot-observe")
    if not run.is_broken:
        return Skipped(Finding(summary=summary))
    crash = failures.of_dialogue(run, trial.student)
    return Skipped(structs.replace(crash, notes=[*crash.notes, summary], inputs=run.inputs))
