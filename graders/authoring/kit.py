"""A student kit: an exercise's public checks, with the reference's answers frozen."""

import ast
import re
from collections.abc import Iterable

import msgspec
from msgspec import structs

from graders import submission
from graders.checks.calls.sweeps import answers
from graders.course import content_files
from graders.course.adaptation import FILE_NAME, CourseFile
from graders.course.checks import GamesCheck, ManualCheck, PythonCheck, TranscriptsCheck
from graders.course.document import dump
from graders.course.model import FROZEN, Exercise, Option, split_target
from graders.errors import InputError
from graders.grading import Grader
from graders.results import tidy


def kit(exercise: Exercise, lang: str | None, seed: int, sandbox: str) -> dict[str, bytes]:
    public = _public_part(exercise)
    spec, home = public.spec, f"specs/{exercise.id}"
    used = {
        name
        for check in spec.checks
        if isinstance(check, TranscriptsCheck)
        for name in check.transcripts
    }
    # The edits are pieces of the reference. How each mistake behaves is frozen in their place.
    mistakes = [
        structs.replace(m, edits=(), variants=((),) * len(m.variants)) for m in public.mistakes
    ]
    options = {
        n: Option(choices=o.choices, default=exercise.options[n]) for n, o in spec.options.items()
    }
    own = content_files(exercise.spec_folder)
    code = _needed_code(
        own, (check.python for check in spec.checks if isinstance(check, PythonCheck))
    )
    words = set(re.findall(r"[\w-]+", b"".join(code.values()).decode()))
    files = {
        "exercise.yaml": dump(structs.replace(spec, options=options)),
        "transcripts.yaml": dump([t for name, t in exercise.transcripts.items() if name in used]),
        "messages.yaml": dump(
            {key: text for key, text in exercise.messages.items() if key in words}
        ),
        "mistakes.yaml": dump(mistakes),
        FROZEN: _freeze(public, seed, sandbox),
        **{
            name: data
            for name, data in own.items()
            if name.startswith("statement") or name in words
        },
        **code,
    }
    starter = content_files(exercise.template_folder)
    return {
        FILE_NAME: dump(msgspec.convert({"format": 1, "lang": lang}, CourseFile)),
        **{f"{home}/{name}": data for name, data in files.items()},
        **{f"student_template/{exercise.id}/{name}": data for name, data in starter.items()},
    }


def _public_part(exercise: Exercise) -> Exercise:
    checks = tuple(c for c in exercise.spec.checks if not (c.hidden or isinstance(c, ManualCheck)))
    ids = {check.id for check in checks}
    # A public check may ask how a hidden one went. It is told `undecided`.
    code = b"".join(path.read_bytes() for path in exercise.spec_folder.glob("*.py"))
    focused_on = {
        i
        for check in checks
        if isinstance(check, GamesCheck) and check.focus
        for i in check.focus.if_failed
    }
    left_out = (check.id for check in exercise.spec.checks if check.id not in ids)
    asked = (i for i in left_out if i in focused_on or i.encode() in code)
    checks += tuple(
        ManualCheck(id=i, title=i, points=0, manual=True, disabled=True)
        for i in asked
        if i != "wording"
    )
    values = {
        name: structs.replace(value, counted_in=tuple(i for i in value.counted_in if i in ids))
        for name, value in exercise.spec.values.items()
    }
    points = tidy(sum(check.points for check in checks if check.counts))
    mistakes = (
        structs.replace(m, checks=tuple(filter(ids.__contains__, m.checks)))
        for m in exercise.mistakes
    )
    return structs.replace(
        exercise,
        spec=structs.replace(exercise.spec, checks=checks, points=points, values=values),
        mistakes=tuple(mistake for mistake in mistakes if mistake.checks),
    )


def _freeze(public: Exercise, seed: int, sandbox: str) -> bytes:
    with Grader(public, seed=seed, sandbox=sandbox, cached=False) as grader:
        for check in grader.grade(submission.reference(public)).checks:
            if check.status in ("failed", "error"):
                raise InputError("unsound", check=check.id)
        for edits in (form for mistake in public.mistakes for form in mistake.forms):
            grader.grade(submission.reference(public, edits=edits), shrinks=False)
        for domain in public.spec.domains.values():
            for value in range(domain.min, domain.max + 1)[:1000] if domain.label else ():
                answers(grader.oracle, domain.label or "", [[value]])
        return msgspec.json.encode(grader.oracle.stored)


def _needed_code(files: dict[str, bytes], targets: Iterable[str]) -> dict[str, bytes]:
    """The Python files, cut down to what these checks can reach."""
    trees = {name[:-3]: ast.parse(data) for name, data in files.items() if name.endswith(".py")}
    waiting = [split_target(target) for target in targets]
    reached: set[tuple[str, str]] = set()
    while waiting:
        module, name = target = waiting.pop()
        if target in reached or module not in trees:
            continue
        reached.add(target)
        waiting.append((module, ""))
        for statement in trees[module].body:
            if isinstance(statement, ast.ImportFrom) and statement.level:
                for alias in (a for a in statement.names if (a.asname or a.name) == name):
                    whole = [
                        (alias.name, n)
                        for s in trees.get(alias.name, ast.Module([], [])).body
                        for n in _bound(s)
                    ]
                    waiting += [(statement.module, alias.name)] if statement.module else whole
            elif name in _bound(statement):
                waiting += [(module, n.id) for n in ast.walk(statement) if isinstance(n, ast.Name)]
    kept = {}
    for module in sorted({module for module, _ in reached}):
        body: list[ast.stmt] = []
        for statement in trees[module].body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                statement.names = [
                    a
                    for a in statement.names
                    if (module, _imported(a)) in reached or a.name in ("*", "annotations")
                ]
                body += [statement] if statement.names else []
            elif any((module, name) in reached for name in _bound(statement)):
                body.append(statement)
        kept[f"{module}.py"] = ast.unparse(ast.Module(body, [])).encode() + b"\n"
    return kept


def _imported(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _bound(statement: ast.stmt) -> list[str]:
    """The names that a statement defines. One that defines none, named "", is always kept."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        names = (
            n.id
            for n in ast.walk(statement)
            if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        )
        return list(names) or [""]
    return [""]
