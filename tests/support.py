"""What the tests share: building submissions, and grading them in and out of process."""

import atexit
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pexpect
import pytest
from msgspec import structs

from graders import submission
from graders.course import Course, write_files
from graders.grading import Grader
from graders.languages.python.runtime import INTERPRETER
from graders.report.words import Words
from graders.running.program import Program
from graders.submission import Submission

ROOT = Path(__file__).parent.parent
SUBMISSIONS = ROOT / "tests" / "submissions"
COURSE = Course()
ENGLISH = {"LANG": "C.UTF-8", "LC_ALL": "", "LANGUAGE": "", "COLUMNS": "100", "FORCE_COLOR": ""}


@cache
def grader(exercise_id):
    shared = Grader(COURSE.exercise(exercise_id))
    atexit.register(shared.close)
    return shared


def sampled(cases):
    """Of these names or files, `make test` runs one in four, and CI all."""
    return [
        pytest.param(case, id=getattr(case, "stem", case), marks=[pytest.mark.slow] * bool(at % 4))
        for at, case in enumerate(cases)
    ]


def needs(tool):
    """The tool's path. Its absence skips the test, except in CI."""
    if not (path := shutil.which(tool)):
        assert not os.environ.get("CROUPIER_TEST_EVERYTHING"), f"{tool} is not installed"
        pytest.skip(f"{tool} is not installed")
    return path


def wait_for(condition, seconds=240):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def edited(exercise_id, *edits, language="python"):
    """The reference, with each (old, new) replaced wherever it stands."""
    original = submission.reference(COURSE.exercise(exercise_id), language)
    files = dict(original.files)
    for old, new in edits:
        holders = [n for n in files if old.encode() in files[n] and n not in original.supplied]
        assert holders, f"the reference has no {old!r}"
        for name in holders:
            files[name] = files[name].replace(old.encode(), new.encode())
    return structs.replace(original, files=files)


def write(program, folder):
    """A submission as a student would have it on disk. Returns its entry."""
    for name, data in program.files.items():
        if name not in program.supplied:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(data)
    return folder / program.entry


def grade_path(path, exercise_id, only=()):
    program, exercise = submission.load(path, COURSE, exercise_id)
    return grader(exercise.id).grade(program, only)


def lost(report):
    return {check.id for check in report.checks if check.counts and check.status != "passed"}


def check(report, check_id):
    return next(result for result in report.checks if result.id == check_id)


def message(report, check_id, lang="en"):
    return Words(lang).message(check(report, check_id))


def assert_scripts_reproduce(report, program, folder):
    """Each script of a report, run beside the program, gives what the report says."""
    findings = {repr(c.finding.calls): c.finding for c in report.checks if c.finding}
    for finding in findings.values() if program.entry.endswith(".py") else ():
        if finding.calls and finding.kind != "hang" and (finding.error or finding.got):
            write_files(folder, program.files)
            done = _pasted(finding, folder / program.entry)
            if finding.error or finding.got.endswith("Error"):
                assert (finding.error or finding.got).partition(":")[0] in done.stderr, done
                continue
            # A set may come in any order, and an object shows its address, not its name.
            said, printed = (re.findall(r"[\w#-]+", text) for text in (finding.got, done.stdout))
            if "…" not in finding.got and " object at 0x" not in done.stdout:
                order = sorted if finding.got.startswith("{") else list
                assert order(printed[len(printed) - len(said) :]) == order(said), done


def _pasted(finding, entry):
    lines = list(finding.calls)
    if len(lines) == 1:
        is_printed = finding.summary.key in ("call.wrong-print", "call.returns-instead")
        lines = [
            f"from {entry.stem} import *",
            lines[0] if is_printed else f"print(repr({lines[0]}\n))",
        ]
    typed = re.findall(r"(\S*)⏎", "\n".join(lines))
    return subprocess.run(
        [sys.executable, "-B", "-c", "\n".join(lines)],
        input="".join(f"{line}\n" for line in typed),
        cwd=entry.parent,
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )


@contextmanager
def running(source, sandbox="none", entry="main.py", others=None, packages=(), **limits):
    exercise = COURSE.exercise("pari")
    spec = structs.replace(
        exercise.spec, limits=structs.replace(exercise.spec.limits, **limits), packages=packages
    )
    files = {entry: textwrap.dedent(source).encode(), **(others or {})}
    with Program(
        Submission(files, entry), structs.replace(exercise, spec=spec), sandbox
    ) as program:
        yield program


def cli(*arguments, cwd=None, env=None, module="graders", **options):
    return subprocess.run(
        [sys.executable, "-m", module, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env=os.environ | ENGLISH | (env or {}),
        timeout=300,
        check=False,
        **options,
    )


def at_a_terminal(*arguments, columns=80, cwd=None, **env):
    env = {
        k: v for k, v in (os.environ | ENGLISH | {"TERM": "xterm"} | env).items() if k != "COLUMNS"
    }
    command = ["-m", "graders", *map(str, arguments)]
    return pexpect.spawn(
        sys.executable,
        command,
        env=env,
        cwd=cwd,
        dimensions=(24, columns),
        encoding="utf-8",
        timeout=120,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def as_ordinary_user(*arguments, module="graders"):
    """Root hands the command to another user, in a view where that user can reach Python."""
    if os.geteuid():
        return cli(*arguments, cwd=ROOT, module=module)
    view = [needs("bwrap"), "--dev-bind", "/", "/", "--cap-add", "ALL"]
    view += ["--tmpfs", Path.home(), "--perms", "1777", "--tmpfs", "/tmp"]
    python = Path(sys.base_prefix)
    view += ["--perms", "0755", "--dir", python.parent, "--ro-bind", python, python]
    view += ["--ro-bind", sysconfig.get_path("purelib"), "/tmp/packages"]
    view += ["--ro-bind", ROOT, "/tmp/checkout", "--chdir", "/tmp/checkout"]
    user = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--inh-caps=-all"]
    return subprocess.run(
        [*view, *user, INTERPRETER, "-m", module, *arguments],
        env={"PATH": "/usr/bin:/bin", "PYTHONPATH": "/tmp/packages", "HOME": "/tmp"},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )


def cli_json(*arguments, **options):
    done = cli(*arguments, "--format", "json", **options)
    return done.returncode, json.loads(done.stdout)


def copy_course(folder, exercise_id="pari"):
    for part in ("specs", "reference", "student_template"):
        shutil.copytree(ROOT / part / exercise_id, folder / part / exercise_id)
    return folder


def replace_in(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")
