"""Runs one check of any kind, and turns whatever happens into its result."""

import traceback
from pathlib import Path

from graders.checks import structure
from graders.checks.calls.sweeps import FunctionCheck
from graders.checks.custom import running as custom
from graders.checks.custom.trial import Trial
from graders.checks.dialogue import games as dialogues
from graders.checks.verdicts import Undecided, Verdict
from graders.course.model import translations
from graders.errors import InputError
from graders.oracle import NotFrozen
from graders.results import CheckResult, Finding, Status, say
from graders.running.program import OutOfPatience


def run_check(trial: Trial) -> CheckResult:
    check = trial.check
    status: Status = "passed"
    finding = None
    try:
        if check.transcripts:
            dialogues.check_transcripts(trial)
        elif check.function:
            FunctionCheck(trial).run()
        elif check.games:
            dialogues.check_games(trial)
        elif check.manual:
            raise Undecided(Finding(summary=say("run.manual")))
        elif check.python:
            custom.run(trial)
        else:
            dialogues.check_wording(trial)
        finding = trial.running.remark
    except Verdict as verdict:
        status, finding = verdict.status, verdict.finding
    except OutOfPatience:
        status, finding = "skipped", Finding(summary=say("run.gave-up"), cause="gave-up")
    except NotFrozen:
        status, finding = "undecided", Finding(summary=say("run.not-frozen"), cause="not-frozen")
    except InputError:
        raise
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        detail = f"{type(error).__name__}: {error} ({Path(frame.filename).name}:{frame.lineno})"
        status, finding = (
            "error",
            Finding(summary=say("run.grader-fault"), error=detail, cause=detail),
        )
    if status == "failed" and finding and (own := structure.own_interface(trial)):
        status, finding = "undecided", own
    # The program may well be right on the student's own system.
    if status == "failed" and finding and finding.summary.key == "run.no-module-here":
        status = "undecided"
    # A hint is about the rule, which is beside the point when the program crashed.
    has_hint = status == "failed" and finding and not (finding.error or "missing:" in finding.cause)
    return CheckResult(
        id=check.id,
        title=translations(check.title),
        status=status,
        max_score=check.points,
        finding=finding,
        hidden=check.hidden,
        hint=translations(check.hint) if check.hint and has_hint else None,
    )
