"""From a solution and its examples to the `functions` and `classes` of a spec."""

from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.authoring.calls import entries, examples
from graders.authoring.formats import points
from graders.authoring.material import Learnt, Material
from graders.checks.calls.class_cases import ClassCases
from graders.checks.calls.examples import observe
from graders.checks.calls.function_cases import FunctionCases
from graders.checks.calls.reference import Reference
from graders.course import examples as notation
from graders.course.calls import Class, Function
from graders.course.calls_file import written
from graders.errors import InputError
from graders.languages.routines import Routines, routines_of, use_of
from graders.results import Phrase, say
from graders.running.program import Program
from graders.running.sandbox import TRUSTED

Entries = dict[str, Function | Class]


def learn(material: Material, forbid: Sequence[str], has_program: bool) -> Learnt:
    routines, told = routines_of(material.solution), list[Phrase]()
    names = entries.defined(routines)
    with Program(material.solution, material.exercise, TRUSTED) as solution:
        observed, notices = examples.gather(material, solution, routines, names)
        observed = [one for one in observed if one.example.is_firm or not has_program]
        tested = observe(solution, [*material.tested])
        reference = Reference(solution, observed + tested)
        found = {
            name: structs.replace(entry, forbid=_forbidden(routines, name, forbid, told))
            for name, entry in _entries(reference, material, has_program, told)
        }
    if unusable := [w for w in forbid if found and all(w not in e.forbid for e in found.values())]:
        raise InputError("forbidden-in-solution", name=unusable[0])
    if not (has_program or material.exercise.spec.tests):
        found = _with_points(found, material, notices)
    used = [example for example in observed if any(map(example.direct, found))]
    text = notation.write(map(examples.completed, used))
    files = {f"specs/{material.exercise.id}/{notation.FILE_NAME}": text.encode()} if used else {}
    return Learnt(yaml=_yaml(found), files=files, told=notices, warnings=told)


def _entries(
    reference: Reference, material: Material, has_program: bool, told: list[Phrase]
) -> Iterator[tuple[str, Function | Class]]:
    chosen = list(entries.chosen(reference, material, has_program))
    by_tests = tests.names if (tests := material.exercise.spec.tests) else ()
    unasked = entries.unasked(reference, material, [*chosen, *by_tests])
    if unasked and not has_program:
        told.append(say("left-out.unasked", names=", ".join(unasked)))
    for name in chosen:
        material.progress(say("progress.subject", name=name))
        # What the tests use is graded, whether or not inputs can be generated for it.
        if entry := _entry(reference, name, material.statement, [] if name in by_tests else told):
            yield name, entry


def _entry(
    reference: Reference, name: str, statement: str, told: list[Phrase]
) -> Function | Class | None:
    """None for what cannot be graded, and `told` then says why."""
    if name in reference.routines:
        function = entries.function(reference, name)
        why = FunctionCases(reference, name, function).obstacle()
        told += [say(f"left-out.{why}", name=name)] if why else []
        return None if why else function
    entry = entries.class_(reference, name, statement)
    cases = ClassCases(reference, name, entry)
    usable = [method for method in entry.methods if cases.can_use(method)]
    entry = structs.replace(entry, methods=tuple(usable))
    if why := cases.obstacle() or ("" if entry.members else "no-example"):
        told.append(say(f"left-out.{why}", name=name))
        return None
    if ungraded := [m for m in entries.public_methods(reference, name) if m not in entry.members]:
        told.append(say("left-out.members", name=name, names=", ".join(ungraded)))
    return entry


def _forbidden(
    routines: Routines, name: str, forbid: Sequence[str], told: list[Phrase]
) -> tuple[str, ...]:
    """What the solution uses itself cannot be forbidden there."""
    used = [word for word in forbid if use_of(routines, name, word)]
    told += [say("told.not-forbidden", name=name, word=word) for word in used]
    return tuple(word for word in forbid if word not in used)


def _with_points(found: Entries, material: Material, told: list[Phrase]) -> Entries:
    shares = points.shares(material.awards, [*found], material.exercise.spec.points)
    if not shares:
        return found
    told.append(say("told.points", shares=", ".join(f"{n} {p:g}" for n, p in shares.items())))
    if lost := points.left_out(material.awards, [*found]):
        told.append(say("told.points-left-out", points=lost))
    return {name: structs.replace(entry, points=shares[name]) for name, entry in found.items()}


def _yaml(found: Entries) -> str:
    sections = {
        key: {name: entry for name, entry in found.items() if isinstance(entry, kind)}
        for key, kind in (("functions", Function), ("classes", Class))
    }
    return written({key: own for key, own in sections.items() if own}) if found else ""
