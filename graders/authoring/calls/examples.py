"""Finds the examples of calls, wherever the teacher has put them, and checks what they claim."""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec import structs

from graders.authoring.material import Material, Passage
from graders.checks.calls import claims
from graders.checks.calls.examples import Observed, observe
from graders.course import examples as notation
from graders.course.examples import Example, Step
from graders.errors import InputError
from graders.languages.python.statements import bound_by
from graders.languages.routines import Routines
from graders.running.program import Program
from graders.text import decode, shorten

_OUTSIDE = {"input", "sys", "random", "main", "argv", "doctest", "unittest", "open"}
_ARROW = re.compile(r"\s*(?:->|→|=>|==)\s*(.+)")


def gather(
    material: Material, solution: Program, routines: Routines, names: Collection[str]
) -> list[Observed]:
    """`names` are the solution's own functions and classes."""
    is_python = solution.language.has_scripts
    found: list[Example] = []
    for passage in material.passages:
        if passage.is_code:
            found += _from_code(passage, names)
            continue
        own = list(notation.read(passage.text, str(passage.origin), passage.first_line))
        found += [*(_chained(own) if is_python else own), *_from_prose(passage, names)]
    if is_python:
        sources = [decode(data) or "" for data in material.solution.used_sources().values()]
        found = [_without_imports(_parsed(example), sources, names) for example in found]
    distinct = {tuple(step.source for step in e.steps): e for e in reversed(found) if e.steps}
    observed = observe(solution, list(distinct.values())[::-1]) if distinct else []
    firm = {
        s.call.name for o in observed if o.example.is_firm for s in o.sightings if not s.is_nested
    }
    kept = []
    for example in observed:
        called = {sighting.call.name for sighting in example.sightings if not sighting.is_nested}
        if example.example.is_firm:
            for error in claims.contradictions(example, solution, routines):
                raise error
        elif any(result.error for result in example.results) or called <= firm:
            continue
        kept += [example] if called else []
    return kept


def completed(observed: Observed) -> Example:
    """With what the solution really shows after each step. A dialogue stays as it was written."""
    steps = zip(observed.example.steps, observed.results, strict=False)
    shown = tuple(s if s.typed else Step(s.source, claims.shown(r)) for s, r in steps)
    return structs.replace(observed.example, steps=shown)


def _parsed(example: Example) -> Example:
    for step in example.steps:
        try:
            ast.parse(step.source)
        except SyntaxError as error:
            if not example.is_firm:
                return Example(())
            call = shorten(step.source, 80)
            raise InputError(
                "example-syntax", path=example.origin, line=step.line, call=call, why=error.msg
            ) from None
    return example


def _names_in(source: str, use: type[ast.expr_context]) -> set[str]:
    with suppress(SyntaxError):
        tree = ast.parse(source)
        bound = (
            {name for node in tree.body for name in bound_by(node)} if use is ast.Store else set()
        )
        return bound | {
            n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)
        }
    return set()


def _chained(examples: list[Example]) -> Iterator[Example]:
    """An example that uses an earlier one's variables goes on from it, as in a doctest."""
    done: list[Example] = []
    for example in examples:
        known: set[str] = set()
        wanted: set[str] = set()
        for step in example.steps:
            wanted |= _names_in(step.source, ast.Load) - known
            known |= _names_in(step.source, ast.Store)
        for earlier in reversed(done):
            bound = {name for step in earlier.steps for name in _names_in(step.source, ast.Store)}
            if wanted & bound:
                example = structs.replace(example, steps=earlier.steps + example.steps)
                done.remove(earlier)
                wanted -= bound
        done.append(example)
    yield from done


def _without_imports(example: Example, sources: list[str], names: Collection[str]) -> Example:
    """It needs no import of the solution, and defines the solution's constants that it uses."""
    statements = [node for source in sources for node in ast.parse(source).body]
    plain = [n for n in statements if not isinstance(n, ast.FunctionDef | ast.ClassDef)]
    steps = [s for s in example.steps if not _imports(s.source, names)]
    while True:
        bound = {name for step in steps for name in _names_in(step.source, ast.Store)}
        wanted = (
            {name for step in steps for name in _names_in(step.source, ast.Load)} - bound - {*names}
        )
        if not (needed := [node for node in plain if wanted & {*bound_by(node)}]):
            return structs.replace(example, steps=tuple(steps))
        steps[:0] = [Step(ast.unparse(node), "", node.lineno) for node in needed]


def _imports(source: str, names: Collection[str]) -> bool:
    match ast.parse(source).body:
        case [ast.ImportFrom(names=[first, *_], module=module)]:
            return first.name in names or (first.name == "*" and module not in ("math", "numpy"))
    return False


def _from_code(passage: Passage, names: Collection[str]) -> Iterator[Example]:
    """Top-level asserts, those of test functions, and the calls of a demonstration."""
    try:
        tree = ast.parse(passage.text)
    except SyntaxError:
        return
    guards = [n for n in tree.body if isinstance(n, ast.If) and "__main__" in ast.unparse(n.test)]
    tests = [
        n for n in tree.body if isinstance(n, ast.FunctionDef) and re.match("_?test|main$", n.name)
    ]
    for body in (tree.body, *(guard.body for guard in guards), *(test.body for test in tests)):
        steps: list[Step] = []
        tainted = set(_OUTSIDE)
        for node in body:
            source = ast.unparse(node)
            used = _names_in(source, ast.Load)
            if used & tainted or not isinstance(
                node, ast.Assign | ast.AugAssign | ast.Expr | ast.Assert
            ):
                tainted |= _names_in(source, ast.Store) - {*names} if used & tainted else set()
            elif used - {"print"} or isinstance(node, ast.Assign):
                steps.append(Step(source, "", node.lineno))
        for group in _independent(steps):
            is_firm = any(step.source.startswith("assert") for step in group)
            yield Example(tuple(group), str(passage.origin), is_firm)


def _independent(steps: list[Step]) -> list[list[Step]]:
    """Steps go together where they share a variable."""
    variables = {name for step in steps for name in _names_in(step.source, ast.Store)}
    groups: list[tuple[set[str], list[Step]]] = []
    for step in steps:
        own = (_names_in(step.source, ast.Load) | _names_in(step.source, ast.Store)) & variables
        joined = [group for group in groups if group[0] & own]
        groups = [group for group in groups if group not in joined]
        earlier = sorted((s for _, group in joined for s in group), key=lambda s: s.line)
        groups.append((own.union(*(names for names, _ in joined)), [*earlier, step]))
    return [group for _, group in groups]


def _from_prose(passage: Passage, names: Collection[str]) -> Iterator[Example]:
    """A call in a sentence, or alone on its line with perhaps `-> result` after it."""
    start = re.compile(rf"(?<![\w.])({'|'.join(map(re.escape, names))})\(")
    for number, line in enumerate(passage.text.splitlines(), passage.first_line):
        for found in (
            start.finditer(line) if names and not re.search(r">>>|\.\.\. |def ", line) else ()
        ):
            depths = [
                line.count("(", found.start(), end) - line.count(")", found.start(), end)
                for end in range(found.end(), min(len(line), 2000) + 1)
            ]
            if 0 not in depths:
                continue
            end = found.end() + depths.index(0)
            is_alone = line[: found.start()].strip() in ("", "assert")
            claim = _ARROW.fullmatch(line[end:].rstrip()) if is_alone else None
            step = Step(line[found.start() : end], f"{claim[1]}\n" if claim else "", number)
            yield Example((step,), str(passage.origin), bool(claim))
