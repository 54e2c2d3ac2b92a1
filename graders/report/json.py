"""The JSON report, format 1. Keys may be added, never changed or removed."""

import json
from typing import Any

from graders.report.words import Words
from graders.results import Report, tidy

FORMAT = 1


def as_data(report: Report, lang: str) -> dict[str, Any]:
    words = Words(lang)
    checks = [
        {
            "id": check.id,
            "title": words.title(check),
            "status": check.status,
            "score": tidy(check.score),
            "max_score": tidy(check.max_score),
            "message": words.message(check),
            "mistake": check.mistake,
            **({"to_check": True} if check.is_to_check else {}),
            **({"hidden": True} if check.hidden else {}),
        }
        for check in report.checks
    ]
    return {
        "format": FORMAT,
        "grader": report.grader,
        "spec": report.spec,
        "exercise": report.exercise,
        "language": report.language,
        "entry": report.entry,
        "score": report.score,
        "max_score": report.max_score,
        "undecided": report.undecided,
        "bonus": report.bonus,
        "seed": report.seed,
        "sandbox": report.sandbox,
        **({"partial": True} if report.partial else {}),
        **({"notes": [words(note) for note in report.notes]} if report.notes else {}),
        "checks": checks,
    }


def render(report: Report, lang: str) -> str:
    return json.dumps(as_data(report, lang), indent=2) + "\n"


def render_error(code: str, message: str) -> str:
    return json.dumps({"format": FORMAT, "error": {"code": code, "message": message}}) + "\n"
