"""The kinds of a run that an `overrides.yaml` may waive."""

from graders.checks import waivers
from graders.checks.dialogue.cases import Case
from graders.results import END_OF_INPUT


def of_run(case: Case) -> waivers.Kinds:
    run = case.run
    answers = [(f"argument {number}", text) for number, text in enumerate(run.arguments, 1)]
    answers += zip(case.questions, run.lines, strict=False)
    found = {
        kind for pair in answers if pair[1] != END_OF_INPUT for kind in waivers.of_answer(*pair)
    }
    asked = dict(enumerate(case.questions, 1))
    found |= {f"«{asked[step]}»: refused" for step in case.refused if step in asked}
    facts = {
        "bad-input": bool(case.refused),
        "end-of-input": END_OF_INPUT in run.lines,
        "fails": bool(case.status),
        "empty-file": any(not data.strip() for data in run.files.values()),
        "unended-file": any(data and not data.endswith(b"\n") for data in run.files.values()),
    }
    return found | {f"program: {trait}" for trait, holds in facts.items() if holds}
