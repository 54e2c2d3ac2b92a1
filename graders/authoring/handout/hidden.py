"""What belongs to hidden checks alone: their code, calls, examples and transcripts."""

import re
from collections.abc import Iterator, Sequence

from graders import languages
from graders.authoring.handout.code_search import Text, declared_in, first_line
from graders.authoring.handout.public_files import code_of_checks
from graders.checks.calls.examples import examples_of
from graders.checks.pytests.sources import source_of
from graders.checks.runs import examples as runs
from graders.course import content_files, transcript
from graders.course.calls import listed
from graders.course.checks import Check, PytestCheck, TranscriptsCheck
from graders.course.model import Exercise
from graders.languages.declarations import Declaration
from graders.text import shorten

Secret = tuple[str, Declaration | str]
"""With the id of its check."""
_FEWEST_CHARACTERS = 8


def secrets(exercise: Exercise) -> Iterator[Secret]:
    checks = exercise.spec.checks
    if hidden := [check for check in checks if check.hidden]:
        shown = (check for check in checks if not check.hidden)
        public = {part for check in shown for part in _parts(exercise, check)}
        for check in hidden:
            yield from ((check.id, part) for part in _parts(exercise, check) if part not in public)
    yield from _hidden_calls(exercise)
    yield from _hidden_runs(exercise)


def _hidden_runs(exercise: Exercise) -> Iterator[Secret]:
    stored = runs.given(exercise) if exercise.spec.program else []
    texts = [(one.is_hidden, transcript.join(one.outputs, one.inputs)) for one in stored]
    public = "".join(text for is_hidden, text in texts if not is_hidden)
    for is_hidden, text in texts:
        if is_hidden and "«" in text and text not in public and len(text) >= _FEWEST_CHARACTERS:
            yield "game.ordinary", text


def _hidden_calls(exercise: Exercise) -> Iterator[Secret]:
    """The lines that only hidden examples have, and that say more than a name."""
    stored, names = examples_of(exercise), exercise.spec.called_names
    public = "\n".join(step.source for one in stored if not one.is_hidden for step in one.steps)
    for step in (step for one in stored if one.is_hidden for step in one.steps):
        name = next((name for name in names if f"{name}(" in step.source), "")
        if name and step.source not in public and re.search(r"\([^()]{4}", step.source):
            yield f"rule.{name}.examples", step.source


def found_in(text: str, sought: Sequence[Secret]) -> Iterator[tuple[str, str, int]]:
    """The check, the passage and its line."""
    searched = Text(text, languages.of("checks.py"))
    for check, part in sought:
        if not isinstance(part, str):
            if line := searched.find(part):
                yield check, first_line(part), line
        elif found := re.search(r"\s*".join(map(re.escape, "".join(part.split()))), text):
            passage = shorten(part.strip().partition("\n")[0], 60)
            yield check, passage, text.count("\n", 0, found.start()) + 1


def _parts(exercise: Exercise, check: Check) -> Iterator[Declaration | str]:
    spec, code = exercise.spec, code_of_checks(exercise, [check])
    reached = {(file, one.name) for file, one in declared_in(code) if one.kind == "routine"}
    # As the teacher wrote it, which is how it would have been pasted.
    written = {n: data for n, data in content_files(exercise.spec_folder).items() if n in code}
    yield from (one for file, one in declared_in(written) if (file, one.name) in reached)
    for entry in (spec.entries[key] for key in check.entries):
        yield from (call for call in listed(entry.calls) if len(call) >= _FEWEST_CHARACTERS)
    if isinstance(check, PytestCheck):
        yield from source_of(exercise, check)
    if isinstance(check, TranscriptsCheck):
        yield from (exercise.transcripts[name].text for name in check.transcripts)
