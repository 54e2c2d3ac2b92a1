"""An answer need not be the teacher's solution. So the code that students receive is graded too."""

from collections.abc import Iterator

from graders import languages, submission
from graders.authoring.handout import markup
from graders.authoring.handout.code_search import is_telling
from graders.authoring.handout.leaks import place
from graders.course import statement_files, statement_in
from graders.course.checks import RunsCheck
from graders.course.defaults import subject
from graders.course.model import Exercise
from graders.errors import InputError
from graders.grading import Grader
from graders.submission import Submission


def refuse(exercise: Exercise, sandbox: str) -> None:
    """Stops at code that earns all the points of a function, of a class or of the program."""
    with Grader(exercise, sandbox=sandbox) as grader:
        for where, program in _programs(exercise):
            for name, ids in _attempted(exercise, program).items():
                checks = grader.grade(program, ids, shrinks=False).checks
                if all(check.status == "passed" for check in checks):
                    raise InputError("answer-shown", place=where, name=name)


def _programs(exercise: Exercise) -> Iterator[tuple[str, Submission]]:
    for name, entry in submission.entries(exercise).items():
        starter, language = submission.starter(exercise, name), languages.of(entry)
        yield str(exercise.template_folder / entry), starter
        for path in statement_files(exercise):
            for block in markup.blocks(markup.public(statement_in(path))):
                if any(map(is_telling, language.declarations(block.code))):
                    files = starter.files | {entry: language.as_file(block.code, entry).encode()}
                    yield place(path, block.line), submission.assemble(files, entry, exercise)


def _attempted(exercise: Exercise, program: Submission) -> dict[str, list[str]]:
    """The checks on each thing that it has code for."""
    spec, language = exercise.spec, languages.of(program.entry)
    source = program.files[program.entry]
    begun = {one.owner for one in language.declarations(language.text(source)) if is_telling(one)}
    found: dict[str, list[str]] = {}
    for check in (check for check in spec.checks if check.counts and check.points):
        if subject(check) in begun.intersection(spec.called_names).difference(spec.given):
            found.setdefault(subject(check), []).append(check.id)
        elif isinstance(check, RunsCheck) and begun and language.outline(source).acts:
            found.setdefault(spec.entry, []).append(check.id)
    return found
