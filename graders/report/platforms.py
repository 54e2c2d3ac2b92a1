"""Reports for CI systems and course platforms. Students' text only ever appears as data."""

import json
import os
import re
from collections.abc import Callable, Mapping
from xml.etree import ElementTree

import click

from graders.report.problems import problems
from graders.report.text import TextReport
from graders.report.words import SYMBOLS, Words
from graders.results import CheckResult, Report, tidy
from graders.text import printable

_MAX_ANNOTATIONS = 10


def junit(report: Report, lang: str) -> str:
    """Undecided checks, inputs to check, lost bonuses and advice are skipped: they fail no build."""
    words = Words(lang)
    root = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(root, "testsuite", name=report.exercise)
    properties = ElementTree.SubElement(suite, "properties")
    for name in ("score", "max_score", "undecided", "bonus", "sandbox"):
        ElementTree.SubElement(properties, "property", name=name, value=str(getattr(report, name)))
    for number, check in enumerate(report.checks, 1):
        names = {"classname": report.exercise, "name": f"{number:02} {check.id}"}
        case = ElementTree.SubElement(
            suite, "testcase", names, file=printable(report.entry), time="0"
        )
        text = printable(f"{words.title(check)}: {words.points(check)}\n{words.message(check)}")
        if words.look(check) == "passed" or not check.finding:
            ElementTree.SubElement(case, "system-out").text = text
            continue
        tag = "error" if check.status == "error" else "failure" if _loses(check) else "skipped"
        ElementTree.SubElement(case, tag, message=words(check.finding.summary)).text = text
    counted = {
        "tests": "testcase",
        "failures": "*/failure",
        "errors": "*/error",
        "skipped": "*/skipped",
    }
    for name, path in counted.items():
        suite.set(name, str(len(suite.findall(path))))
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def markdown(report: Report, lang: str) -> str:
    words = Words(lang)
    mark = words.fraction(report.score, report.max_score)
    lines = [f"## {_escaped(words.title(report))} · {mark}", "", _fenced(report.entry), ""]
    lines += [f"{_escaped(remark)}\n" for remark in words.remarks(report)]
    lines += [f"| | {words('report.check')} | {words('report.points')} |", "|---|---|--:|"]
    for check in report.checks:
        lines.append(
            f"| {SYMBOLS[words.look(check)]} | {_escaped(words.title(check))} | {words.points(check)} |"
        )
    for problem in problems(report):
        title = f"### {SYMBOLS[words.look(problem.lead)]} {_escaped(words.title(problem.lead))}"
        lines += ["", title, "", _fenced(words.message(problem.lead))]
    return "\n".join([*lines, "", words.isolation(report), ""])


def github(report: Report, lang: str, locate: Callable[[str], str]) -> str:
    """`locate` gives a submitted file's path in the repository."""
    words, token = Words(lang), os.urandom(16).hex()
    log = click.unstyle(TextReport(report, lang, 100).render(verbose=True))
    lines = [f"::stop-commands::{token}", log.rstrip("\n"), f"::{token}::"]
    for problem in problems(report)[:_MAX_ANNOTATIONS]:
        place = next((p for p in reversed(problem.finding.marked) if p.cell is None), None)
        properties = {
            "file": locate(place.file if place else report.entry),
            "line": str(place.line if place else 1),
            "title": f"{words.title(problem.lead)} ({words.points(problem.lead)})",
        }
        listed = ",".join(
            f"{name}={_command_data(value).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in properties.items()
        )
        level = "error" if _loses(problem.lead) else "warning"
        lines.append(f"::{level} {listed}::{_command_data(words.message(problem.lead))}")
    mark = words.fraction(report.score, report.max_score)
    lines.append(
        f"::notice title=Croupier::{_command_data(' '.join([mark, *words.remarks(report)]))}"
    )
    return "\n".join(lines) + "\n"


def gradescope(report: Report, lang: str) -> str:
    words = Words(lang)
    tests = [
        {
            "name": _name(check, words),
            "number": str(number),
            "score": tidy(check.score) if check.counts else 0,
            "max_score": tidy(check.max_score) if check.counts else 0,
            "status": "passed" if _is_settled_pass(check) else "failed",
            "output": words.message(check),
            "visibility": "after_published" if check.hidden else "visible",
        }
        for number, check in enumerate(report.checks, 1)
    ]
    output = "\n".join([*words.remarks(report), words.isolation(report)])
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    extra = {"undecided": report.undecided, "bonus": report.bonus, "spec": report.spec}
    data = {"score": report.score, "output": output, **formats, "extra_data": extra, "tests": tests}
    return json.dumps(data, indent=2) + "\n"


def classroom50(report: Report, lang: str, env: Mapping[str, str], committed: str) -> str:
    """The platform only takes whole points, so they are scaled by a power of ten."""
    words, counted = Words(lang), [check for check in report.checks if check.counts]
    scale = next(
        scale
        for scale in (1, 10, 100, 1000, 10_000)
        if scale == 10_000 or all(isinstance(tidy(c.max_score * scale), int) for c in counted)
    )
    # It has no place for a remark on the whole.
    unvouched = "\n" + words("standing.vouched-alone")
    tests = [
        {
            "test-name": _name(check, words),
            "passed": _is_settled_pass(check),
            "score": round(check.score * scale),
            "max-score": round(check.max_score * scale),
            "status": check.status,
            "message": words.message(check) + (unvouched if check.is_to_check else ""),
            "sandbox": report.sandbox,
        }
        for check in counted
    ]
    names = {"classroom": "CLASSROOM", "assignment": "ASSIGNMENT", "submission": "SUBMISSION_TAG"}
    names |= {"commit": "COMMIT_URL", "release": "RELEASE_URL"}
    data = {
        "schema": "classroom50/result/v1",
        **{key: env.get(name, "") for key, name in names.items()},
        "review": env.get("REVIEW_URL") or env.get("COMMIT_URL", ""),
        "datetime": committed,
        "score": round(report.score * scale),
        "max-score": round(report.max_score * scale),
        "tests": tests,
    }
    return json.dumps(data, indent=2) + "\n"


def _name(check: CheckResult, words: Words) -> str:
    """Where a platform has only passed and failed, the name says the rest."""
    is_plain = check.counts and words.look(check) != "undecided"
    return words.title(check) + ("" if is_plain else f" ({words.points(check)})")


def _is_settled_pass(check: CheckResult) -> bool:
    """Points that are only lent until a question is answered must not show green."""
    return check.status == "passed" and not (check.finding and check.finding.kind == "unvouched")


def _loses(check: CheckResult) -> bool:
    return check.counts and check.status in ("failed", "skipped")


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|#&~$])", r"\\\1", " ".join(text.split()))


def _fenced(text: str) -> str:
    text = printable(text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _command_data(text: str) -> str:
    # The runner also obeys the older ##[command] form, anywhere in a line.
    return printable(text).replace("##[", "## [").replace("%", "%25").replace("\n", "%0A")
