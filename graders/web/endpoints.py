"""What the page asks of the engine. This module runs in the browser, where the kit is /course."""

import json
from base64 import b64decode
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from graders import submission
from graders.course import Course
from graders.course.model import Exercise
from graders.errors import InputError
from graders.grading import Grader
from graders.grading.replays import run_of
from graders.grading.traces import statements
from graders.messages import LANGUAGES
from graders.report import html
from graders.report.json import as_data
from graders.report.problems import problems
from graders.report.words import Words
from graders.results import Finding, Phrase, say
from graders.running.dialogue import Run
from graders.submission import Submission
from graders.web import console, newer_syntax, uploads

Data = dict[str, Any]
_SANDBOX = "browser"


def answer(question: str) -> str:
    request = json.loads(question)
    try:
        action = {"prepare": _prepare, "check": _check, "run": _run, "call": _call, "open": _open}
        reply = action[request["action"]](_course().exercise(request["exercise"]), request)
    except InputError as error:
        reply = {"refusal": Words(request["lang"])(error.phrase)}
    except Exception as error:
        fault = say("web.fault", detail=f"{type(error).__name__}: {error}")
        reply = {"refusal": Words(request["lang"])(fault)}
    return msgspec.json.encode(reply).decode()


@cache
def _course() -> Course:
    return Course(Path("/course"))


@cache
def _grader(exercise_id: str) -> Grader:
    grader = Grader(_course().exercise(exercise_id), sandbox="none")
    grader.sandbox = _SANDBOX
    return grader


def _prepare(exercise: Exercise, _: Data) -> Data:
    _grader(exercise.id)
    return {}


def _program(exercise: Exercise, request: Data) -> Submission:
    files = {name: text.encode(errors="replace") for name, text in request["files"].items()}
    files |= {name: b64decode(data) for name, data in request["binary"].items()}
    work = submission.gather(exercise.id, files, lambda name, size: files[name][:size])
    return submission.assemble(files | work.files, request["entry"], exercise)


def _check(exercise: Exercise, request: Data) -> Data:
    program = _program(exercise, request)
    report = _grader(exercise.id).grade(program)
    novelty = exercise.python and newer_syntax.too_new(program, exercise.python)
    return {
        "warning": novelty and {"place": novelty[0], "says": _in_both(novelty[1])},
        "report": as_data(report, request["lang"]),
        "html": {lang: html.render(report, lang) for lang in LANGUAGES},
        "problems": [
            {
                "says": _in_both(_about_its_line(problem.finding)),
                "place": problem.finding.marked[-1] if problem.finding.marked else None,
                "replay": _replay(problem.finding),
            }
            for problem in problems(report)
        ],
    }


def _about_its_line(finding: Finding) -> Phrase:
    return finding.clues[0].why if finding.clues and not finding.places else finding.summary


def _in_both(phrase: Phrase) -> dict[str, str]:
    return {lang: Words(lang)(phrase) for lang in LANGUAGES}


def _replay(finding: Finding) -> Data | None:
    if finding.calls:
        return {"calls": statements(finding.calls)}
    if not (finding.inputs or finding.dialogue or finding.arguments or finding.error):
        return None
    return {"run": run_of(finding), "forced": finding.forced and finding.draws is None}


def _run(exercise: Exercise, request: Data) -> Data:
    with console.WatchedProgram(_program(exercise, request), exercise, _SANDBOX) as program:
        run = msgspec.convert(request["run"], Run)
        return program.watched(run, request["seed"], request["live"], Words(request["lang"]))


def _call(exercise: Exercise, request: Data) -> Data:
    with console.WatchedProgram(_program(exercise, request), exercise, _SANDBOX) as program:
        return {"results": program.called(request["lines"], Words(request["lang"]))}


def _open(exercise: Exercise, request: Data) -> Data:
    given = {name: b64decode(data) for name, data in request["binary"].items()}
    return uploads.shared_out(_course(), exercise, given)
