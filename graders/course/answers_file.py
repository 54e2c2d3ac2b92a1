"""Reads answers.yaml, which a person may have typed in."""

import ast
from contextlib import suppress

from msgspec import structs

from graders.course.answers import NO_ANSWERS, Answer, Answers
from graders.course.checks import PROGRAM
from graders.course.document import Document
from graders.course.model import Spec
from graders.results import say
from graders.text import fold
from graders.values import Made, reprs


def read(document: Document, spec: Spec) -> Answers:
    """An answer about something that is no longer graded is no error: it may be graded again."""
    if not document.path.exists():
        return NO_ANSWERS
    answers: Answers = document.load(Answers)
    names = [*spec.functions, *spec.classes, PROGRAM]
    for at, answer in enumerate(answers.answers):
        for unknown in (name for name in answer.subjects if name not in names):
            if meant := [name for name in names if fold(name) == fold(unknown).strip(".()")]:
                advice = say("spec.did-you-mean", name=meant[0])
                problem = say("spec.not-allowed", value=unknown, advice=advice)
                document.report(("answers", at, "about"), problem)
        if (
            answer.kind == "input"
            and answer.about != PROGRAM
            and not (answer.input or answer.traits)
        ):
            document.report(("answers", at), say("spec.missing", name="input"))
    if spec.entry.endswith(".java"):
        return answers
    return structs.replace(answers, answers=tuple(map(_respelt, answers.answers)))


def _respelt(answer: Answer) -> Answer:
    """An input is known by its text, so a plain call is spaced and quoted as the cases are."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError):
        try:
            call = ast.parse(answer.input, mode="eval").body
        except SyntaxError:
            call = ast.parse(" ".join(answer.input.split()), mode="eval").body
        match call:
            case ast.Call(ast.Name(name), arguments, []) if "  # " not in answer.input:
                text = reprs.source(Made(name, tuple(map(ast.literal_eval, arguments))))
                return structs.replace(answer, input=text)
    return answer
