"""What to grade, and the keys that its examples call for. A statement gives names, and no more."""

import re
from collections.abc import Collection, Iterator
from functools import partial

from graders.authoring.material import Material
from graders.checks.calls import requests
from graders.checks.calls.examples import Observed
from graders.checks.calls.reference import Reference
from graders.course.calls import CONSTRUCTOR, Class, Function
from graders.languages.python.literals import SPECIAL
from graders.languages.routines import Routine, Routines, reached
from graders.running.events import Result
from graders.values import Instance, Made, Source, everything_in, parts, steps, wire


def defined(routines: Routines) -> list[str]:
    """The solution's functions, then its classes."""
    functions = [n for n, r in routines.items() if r.kind == "function" and n.isidentifier()]
    owners = (name.partition(".")[0] for name in routines if "." in name)
    return [*functions, *dict.fromkeys(name for name in owners if name.isidentifier())]


def chosen(reference: Reference, material: Material, has_program: bool) -> Iterator[str]:
    """What an example calls, or the statement names. With no statement, whatever is no helper."""
    for name in (name for name in defined(reference.routines) if name not in material.given):
        is_tried = _is_tried(reference, name)
        if is_tried is None and _is_public(reference.routines, name):
            stands_alone = not (has_program or _is_helper(reference.routines, name))
            is_tried = (
                _is_named(name, material.statement, stands_alone)
                if material.statement
                else stands_alone
            )
        if is_tried:
            yield name


def unasked(reference: Reference, material: Material, graded: Collection[str]) -> list[str]:
    """What looks like a part of the work, as nothing else uses it, and yet is not graded."""
    routines = reference.routines
    left = (name for name in defined(routines) if name not in (*graded, *material.given))
    unused = (name for name in left if _is_tried(reference, name) is None)
    return [
        name for name in unused if _is_public(routines, name) and not _is_helper(routines, name)
    ]


def _is_tried(reference: Reference, name: str) -> bool | None:
    """None if no example uses it. A class whose objects are only made as arguments is not tried."""
    own = [example for example in reference.examples if example.direct(name)]
    if not own or name in reference.routines:
        return True if own else None
    return any(not _calls_a_function(example) or _reads_a_method(example, name) for example in own)


def _calls_a_function(example: Observed) -> bool:
    return any("." not in s.call.name and not s.is_nested for s in example.sightings)


def _reads_a_method(example: Observed, name: str) -> bool:
    """Whether it uses a method, and not only the constructor."""
    return any(not s.call.name.endswith(CONSTRUCTOR) for s in example.direct(name))


def _is_public(routines: Routines, name: str) -> bool:
    if routine := routines.get(name):
        return routine.is_public and name != "main" and not name.startswith(("_", "test"))
    if (constructor := routines.get(f"{name}.{CONSTRUCTOR}")) and not constructor.is_public:
        return False
    members = (key for key in routines if key.startswith(f"{name}."))
    is_exception = name.endswith(("Error", "Exception", "Erreur"))
    return not is_exception and any(not key.endswith(CONSTRUCTOR) for key in members)


def _is_helper(routines: Routines, name: str) -> bool:
    own = {key for key in routines if name in (key, key.partition(".")[0])}
    users = (r for key, r in routines.items() if key not in own and r.kind != "variable")
    return any(own & user.calls for user in users if not user.name.startswith(("main", "test")))


def _is_named(name: str, statement: str, even_in_prose: bool) -> bool:
    """As code. A name such as `total` may also be a plain word."""
    is_no_word = "_" in name or name[1:] != name[1:].lower()
    pattern = rf"\b{name}\b" if even_in_prose or is_no_word else rf"[`.]{name}\b|\b{name} ?\("
    return bool(re.search(pattern, statement))


def function(reference: Reference, name: str) -> Function:
    own = [example for example in reference.examples if example.direct(name)]
    calls = [s.call for example in own for s in example.direct(name) if s.can_be_repeated]
    cases = [*map(requests.encode, calls)]
    sweep = partial(requests.sweep, reference.program, name, go_on=("exception",), private=True)
    results = sweep(cases) if cases else []
    sound = [result for result in results if not result.error]
    text = _sources(own)
    changes, is_shown = any(result.after for result in sound), _shows_argument(own, name)
    is_mutable = any(isinstance(a, list | dict | set | Made) for call in calls for a in parts(call))
    return Function(
        ask=True,
        raises=_raised(results),
        tolerance=_tolerance(text, name, reference.routines, sound),
        any_order=bool(re.search(rf"\b(sorted|set)\((map\(\w+, *)?{name}\(", text)),
        any_inner_order=bool(
            re.search(rf"(map\((sorted|set), *|(sorted|set)\(\w+\) for \w+ in ){name}\(", text)
        ),
        prints=_shows_printing(own, sound) or None,
        in_place=(changes and is_shown) or None,
        unchanged=is_shown and is_mutable and not changes,
    )


def _raised(results: list[Result]) -> tuple[str, ...]:
    failures = (result.error for result in results if result.error)
    return tuple(sorted({failure.kind for failure in failures if requests.is_exception(failure)}))


def _shows_argument(examples: list[Observed], name: str) -> bool:
    """Whether an example looks at a variable after passing it to the function."""
    for example in examples:
        sources = [step.source for step in example.example.steps]
        others = {s.line for s in example.sightings if "." not in s.call.name and not s.is_nested}
        for line in (sighting.line for sighting in example.direct(name)):
            passed = re.sub(r"'[^']*'|\"[^\"]*\"", "", sources[line]).partition(f"{name}(")[2]
            variables = set(re.findall(r"\b[A-Za-z_]\w*\b(?! ?\()", passed))
            variables -= set(re.findall(r"^(\w+) =[^=]", sources[line]))
            later = (
                source
                for at, source in enumerate(sources)
                if at > line and at not in others and _shows_something(example, at)
            )
            if any(variables.intersection(re.findall(r"\w+", source)) for source in later):
                return True
    return False


def _shows_something(example: Observed, at: int) -> bool:
    result = example.results[at]
    is_assert = example.example.steps[at].source.startswith("assert")
    return is_assert or bool(result.printed) or (not result.error and result.value[0] is not None)


def _shows_printing(examples: list[Observed], sound: list[Result]) -> bool:
    return any(result.printed for result in sound) and any(
        result.printed.strip()
        and result.printed.split()[0] in step.output
        and not (step.source.startswith("print(") or step.typed)
        for example in examples
        for step, result in zip(example.example.steps, example.results, strict=False)
    )


def _tolerance(text: str, name: str, routines: Routines, sound: list[Result]) -> float | None:
    """That of the examples' own `round` and `abs`, or else where the solution stops refining."""
    found = [10.0 ** -int(digits) for digits in re.findall(rf"round\({name}\(.*\), *(\d+)\)", text)]
    found += map(float, re.findall(rf"abs\(.*{name}\(.*\) *<=? *([\d.]+(?:e-?\d+)?)", text))
    used = list(reached(routines, name))
    if any("while" in routine.uses for routine in used):
        constants = (constant for routine in used for constant in routine.constants)
        found += [10 * c for c in constants if isinstance(c, float) and 0 < c <= 1e-3]
    given = (part for result in sound for part in everything_in(wire.decode(result.value)))
    return (
        float(f"{max(found):.3g}") if found and any(isinstance(p, float) for p in given) else None
    )


def class_(reference: Reference, name: str, statement: str) -> Class:
    examples = [example for example in reference.examples if example.direct(name)]
    own = _members(reference.routines, name)
    called = [s.call.name.partition(".")[2] for example in examples for s in example.direct(name)]
    asked = [member for member in own if _is_asked(member, own, statement, bool(examples))]
    wanted = dict.fromkeys(
        [*(m for m in own if m in (*called, *asked)), *called, *_shown(examples, own)]
    )
    text = _sources(examples)
    attributes = _asked_attributes(reference, name, statement, asked)
    return Class(
        ask=True,
        raises=tuple(sorted({r.error.kind for e in examples for r in e.results if r.error})),
        attributes=tuple(attributes),
        methods=tuple(m for m in wanted if _is_method(m, own.get(m))),
        settable=tuple(a for a in attributes if re.search(rf"(?m)^[\w.]+\.{a} ?=[^=]", text)),
    )


def _asked_attributes(
    reference: Reference, name: str, statement: str, asked: list[str]
) -> list[str]:
    """Those that an example reads or the statement names, and the properties that are `asked`."""
    examples = [example for example in reference.examples if example.direct(name)]
    own, text = _members(reference.routines, name), _sources(examples)
    properties = [member for member, routine in own.items() if routine.kind == "property"]
    parameters = {parameter.name for routine in own.values() for parameter in routine.parameters}

    def is_asked(attribute: str) -> bool:
        if re.search(rf"\.{attribute}\b", text) or re.search(rf"\w\.{attribute}\b", statement):
            return True
        is_quoted = f"`{attribute}`" in statement and attribute not in parameters
        return is_quoted or (attribute in asked and attribute in properties)

    return [*filter(is_asked, _attributes(reference, name, examples) or properties)]


def _sources(examples: list[Observed]) -> str:
    return "\n".join(step.source for example in examples for step in example.example.steps)


def public_methods(reference: Reference, name: str) -> list[str]:
    own = _members(reference.routines, name).items()
    return [m for m, routine in own if m.isidentifier() and m[0] != "_" and routine.is_public]


def _members(routines: Routines, name: str) -> dict[str, Routine]:
    own = {key: routine for key, routine in routines.items() if key.startswith(f"{name}.")}
    return {key.partition(".")[2]: routine for key, routine in own.items() if ">" not in key}


def _is_method(member: str, routine: Routine | None) -> bool:
    is_usable = member in (*SPECIAL, "__call__") or (member.isidentifier() and member[0] != "_")
    return is_usable and (not routine or routine.kind == "function")


def _is_asked(member: str, own: dict[str, Routine], statement: str, has_examples: bool) -> bool:
    """Of a member that no example uses. Without a statement, the starter will be asking for it."""
    if statement:
        spoken = member in ("__len__", "__str__") and re.search(
            rf"\b{member.strip('_')}\(", statement
        )
        return bool(spoken) or _is_named(re.escape(member), statement, False)
    if member.startswith("_"):
        return not has_examples and member in SPECIAL and member != "__repr__"
    others = (other for other in own.values() if other is not own[member])
    return own[member].is_public and not any(own[member].name in other.calls for other in others)


def _shown(examples: list[Observed], own: dict[str, Routine]) -> list[str]:
    """A console calls `__repr__` to show an object, so the example asks for it if it gives the text."""
    pairs = (p for one in examples for p in zip(one.example.steps, one.results, strict=False))
    is_shown = any(
        step.output and not result.error and isinstance(wire.decode(result.value[0]), Instance)
        for step, result in pairs
    )
    return ["__repr__"] if is_shown and "__repr__" in own else []


def _attributes(reference: Reference, name: str, examples: list[Observed]) -> list[str]:
    """The public ones of its objects, and the plain values of the class itself."""
    made = (s for e in examples for s in e.direct(name) if s.call.name.endswith(CONSTRUCTOR))
    calls = [Made(name, s.call.arguments, s.call.keywords) for s in made if s.can_be_repeated]
    scripts: list[list[wire.Wire]] = [
        [steps.encode(steps.Step(c))] for c in calls or [Made(name, ())]
    ]
    plain = "isinstance(v, int | float | str) and k[0] != '_'"
    constants = Source(f"[k for k, v in vars({name}).items() if {plain}]")
    scripts.append([steps.encode(steps.Step(constants))])
    found: list[str] = []
    for value in (
        wire.decode(own[0].value) for own in requests.perform(reference.program, scripts)
    ):
        found += (
            [look[3:] for look, _ in value.fields]
            if isinstance(value, Instance)
            else map(str, parts(value))
        )
    return list(dict.fromkeys(found))
