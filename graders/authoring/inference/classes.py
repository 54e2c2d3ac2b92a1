"""The entry of one class in a spec: the members that its examples and its statement use."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import structs

from graders.authoring.inference import relations
from graders.authoring.inference.evidence import Evidence
from graders.authoring.inference.functions import domains, named_exceptions
from graders.checks.calls import asking, members
from graders.checks.calls.inputs import bind
from graders.checks.calls.observing import Observed
from graders.checks.calls.sequences import mapped_arguments
from graders.course.calls import CONSTRUCTOR, Class
from graders.languages.routines import Parameter, Routine, Routines, reached
from graders.results import Place
from graders.running.program import Program
from graders.text import fold
from graders.values import Made, Value, showing, wire

_ABOUT_ATTRIBUTES = re.compile(r"attribut|propriete|propert|champ|field")
_SENTENCE_END = re.compile(r"(?<=\.)\s+|\n\s*\n")
_FEWEST_KEYS = 3
_MAKER = re.compile(r"(?i)constructeur|constructor|__init__")
_COPY = re.compile(r"\bcopie\b|\bcopy\b|nouve\w+ (liste|dict|ensemble)|new (list|dict|set)")
_SPOKEN = {"__len__": r"\blen\b", "__str__": r"\bstr\b|\bprint\(", "__eq__": "=="}


def infer(
    solution: Program, routines: Routines, name: str, observed: list[Observed], statement: str
) -> tuple[Class, list[str]] | None:
    """With the public methods that are left out. None if nothing says how to make an object."""
    examples = [example for example in observed if example.direct(name)]
    calls: dict[str, list[Made]] = {}
    for sighting in (s for example in examples for s in example.direct(name)):
        member = sighting.call.name.partition(".")[2]
        calls.setdefault(member, []).append(
            mapped_arguments(Made(member, sighting.call.arguments, sighting.call.keywords), name)
        )
    own = {
        key.partition(".")[2]: r
        for key, r in routines.items()
        if key.startswith(f"{name}.") and ">" not in key
    }
    trees = [ast.parse(step.source) for example in examples for step in example.example.steps]
    raised = {r.error.kind for example in examples for r in example.results if r.error} - {
        "AssertionError"
    }
    prose = " ".join([statement, *(routine.documentation for routine in own.values())])
    raised |= named_exceptions(routines, name, prose)
    assumed: list[str] = []

    def arguments(member: str, routine: Routine, given: list[Made]) -> dict[str, str] | None:
        # A parent or a child class may have the examples that this one lacks.
        given = given + [
            mapped_arguments(structs.replace(s.call, name=member), s.call.name.partition(".")[0])
            for example in observed
            for s in example.sightings
            if s.call.name.partition(".")[2] == member != CONSTRUCTOR
            and not s.is_nested
            and (not given or _shares(routines, f"{name}.{member}", s.call.name))
        ]
        values = [bound for call in given if (bound := bind(routine.parameters, call)) is not None]
        evidence = Evidence(
            routines,
            routine,
            _about_making(statement, name, routines)
            if member == CONSTRUCTOR
            else _sentences(statement, member.rstrip("=")),
            raises=any(raised & r.raises for r in reached(routines, routine.name)),
        )
        evidence.ignores_repeats = True
        is_made = member == CONSTRUCTOR
        found = relations.assumptions(values if is_made else [], evidence, not is_made)
        assumed.extend(f"{member}: {text}" for text in found)
        others = {p.name: "self" for p in routine.parameters if name in p.hint and not values}
        if (
            member in members.SPECIAL
            and not values
            and not others
            and re.search("other|autre", "".join(p.name for p in routine.parameters))
        ):
            others = {routine.parameters[0].name: "self"}
        # The starter shows a constructor's optional parameters, and nothing else says to ignore them.
        is_open = is_made and not statement
        if others:
            return others
        inferred = domains(values, evidence, has_examples=bool(given) and not is_open)
        if is_made or not inferred:
            return inferred
        for key, domain in inferred.items():
            names = _shared_names([v[key] for v in values if key in v], calls)
            if names and domain.startswith("str"):
                inferred[key] = " | ".join([*map(repr, names), domain])
        return inferred

    nowhere = Routine(name=CONSTRUCTOR, place=Place("", 1))
    made = calls.get(CONSTRUCTOR, [])
    constructor = arguments(CONSTRUCTOR, own.get(CONSTRUCTOR, nowhere), made)
    if constructor is None:
        return None
    wanted = [
        m
        for m in dict.fromkeys([*own, *calls])
        if m in calls or _is_asked(m, own, statement, bool(examples))
    ]
    wanted += _shown_texts(examples, own)
    methods = {}
    for member in dict.fromkeys(m for m in wanted if m != CONSTRUCTOR and not m.endswith("=")):
        routine = own.get(member) or Routine(
            name=member,
            place=Place("", 1),
            parameters=[Parameter(f"x{i}") for i in range(len(calls[member][0].arguments))],
        )
        is_usable = member in members.SPECIAL or member == "__call__" or not member.startswith("_")
        if (
            is_usable
            and routine.kind == "function"
            and (found := arguments(member, routine, calls.get(member, []))) is not None
        ):
            methods[member] = {"other": "self"} if member == "__hash__" else found
    present = _attributes_of(solution, name, made) or [
        m for m, r in own.items() if r.kind == "property"
    ]
    read = {n.attr for tree in trees for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
    classes = {key.partition(".")[0] for key in routines if "." in key and key[0] != "<"}
    about = _about_attributes(statement, name, classes, present)
    attributes = [
        a for a in present
        if a in read or re.search(rf"\w\.{a}\b", statement) or a in about or (a in wanted and a in own)
    ]  # fmt: skip
    settable: dict[str, str] = {}
    for attribute in attributes:
        if given := [Made(attribute, (value,)) for value in _assigned(trees, attribute)]:
            setter = own.get(f"{attribute}=") or Routine(
                name=attribute, place=Place("", 1), parameters=[Parameter("x")]
            )
            settable.update(
                zip(
                    [attribute],
                    (arguments(f"{attribute}=", setter, given) or {}).values(),
                    strict=False,
                )
            )
    left_out = [
        m
        for m, r in own.items()
        if not m.startswith("_") and not m.endswith("=") and m not in (*methods, *attributes)
    ]
    spec = Class(
        arguments=constructor, methods=dict(methods), attributes=tuple(attributes), settable=settable,
        raises=tuple(sorted(raised)), assume=tuple(assumed),
        calls=tuple(_with_copies_emptied(examples, methods, statement)),
    )  # fmt: skip
    return spec, left_out


def _with_copies_emptied(
    examples: list[Observed], methods: Iterable[str], statement: str
) -> Iterator[str]:
    """Where a method is said to return a copy, an example that then empties it and asks again."""
    for member in (m for m in methods if _COPY.search(fold(_sentences(statement, m)))):
        for example in examples:
            sources = [step.source for step in example.example.steps]
            for at, result in enumerate(example.results):
                if result.error or "\n" in sources[at] or "#" in sources[at]:
                    break
                value = wire.decode(result.value[0])
                is_call = re.fullmatch(rf"\w+\.{member}\(\)", sources[at])
                if is_call and value and isinstance(value, list | dict | set):
                    yield "; ".join([*sources[:at], f"{sources[at]}.clear()", sources[at]])
                    break


def _sentences(statement: str, name: str) -> str:
    found = (
        part
        for text in _SENTENCE_END.split(statement)
        for part in re.split(r";\s*(?=`)|\n *[-*] ", text)
    )
    return "\n".join(part for part in found if re.search(rf"\b{re.escape(name)} ?\(", part))


def _shared_names(values: list[Value], calls: dict[str, list[Made]]) -> list[str]:
    """Names that go from one method to another are keys: made-up ones would seldom meet."""
    columns = (
        [call.arguments[at] for call in given if at < len(call.arguments)]
        for given in calls.values()
        for at in range(max(len(call.arguments) for call in given))
    )
    linked = [column for column in columns if any(value in column for value in values)]
    names = [name for column in linked for name in column]
    if len(linked) < 2 or not all(isinstance(name, str) for name in names):
        return []
    return [*dict.fromkeys(names)] if len({*names}) >= _FEWEST_KEYS else []


def _about_making(statement: str, name: str, routines: Routines) -> str:
    """With several classes, "the constructor" may be another's."""
    is_alone = sum(key.endswith(f".{CONSTRUCTOR}") for key in routines) == 1
    said = (s for s in _SENTENCE_END.split(statement) if is_alone and _MAKER.search(s))
    return "\n".join([_sentences(statement, name), *said])


def _shares(routines: Routines, one: str, other: str) -> bool:
    """Whether two classes' methods are one, or one of them builds on the other."""
    if one == other or not {one, other} <= routines.keys():
        return False
    first, second = routines[one], routines[other]
    return first.place == second.place or other in first.calls or one in second.calls


def _about_attributes(statement: str, name: str, classes: set[str], present: list[str]) -> set[str]:
    """The attributes named where the statement speaks of this class's."""
    found, current = set(), name
    for sentence in _SENTENCE_END.split(statement):
        pieces = re.split(rf"(`?\b(?:{'|'.join(map(re.escape, {name, *classes}))})\b)", sentence)
        owners = [piece.strip("`") for piece in pieces[1::2]]
        if len(set(owners)) > 1:
            pairs = zip(pieces[1::2], pieces[2::2], strict=True)
            sentence = "".join(owner + rest for owner, rest in pairs if owner.strip("`") == name)
        elif (owners or [current])[0] != name:
            sentence = ""
        current = (owners or [current])[-1]
        if _ABOUT_ATTRIBUTES.search(fold(sentence)):
            # A name on its own in code says more than a parameter, or than a word of the prose.
            quoted = {a for a in present if f"`{a}`" in sentence}
            found |= quoted or {a for a in present if re.search(rf"\b{fold(a)}\b", fold(sentence))}
    return found


def _is_asked(member: str, own: dict[str, Routine], statement: str, has_examples: bool) -> bool:
    """Of a member that no example uses. Without a statement, the starter will be asking for it."""
    if statement and member in _SPOKEN and re.search(_SPOKEN[member], statement):
        return True
    if statement:
        return bool(
            re.search(
                rf"[`.]{member}\b|\b{member} ?\(|(?i:m[ée]thod)e?s? {member}\b"
                if "_" not in member
                else rf"\b{member}\b",
                statement,
            )
        )
    if member.startswith("_"):
        return not has_examples and member in members.SPECIAL and member != "__repr__"
    return not any(
        own[member].name in other.calls for other in own.values() if other is not own[member]
    )


def _shown_texts(examples: list[Observed], own: dict[str, Routine]) -> list[str]:
    """A console calls `__repr__` to show an object, so the example asks for it if it gives the text."""
    steps = (
        pair
        for example in examples
        for pair in zip(example.example.steps, example.results, strict=False)
    )
    is_shown = any(
        step.output
        and not result.error
        and isinstance(result.value[0], dict)
        and "instance" in result.value[0]
        for step, result in steps
    )
    return ["__repr__"] if is_shown and "__repr__" in own else []


def _attributes_of(solution: Program, name: str, made: list[Made]) -> list[str]:
    sources = [
        [showing.source(Made(name, call.arguments, call.keywords))]
        for call in made or [Made(name, ())]
    ]
    shared = (
        f"[k for k, v in vars({name}).items() if isinstance(v, int | float | str) and k[0] != '_']"
    )
    *objects, of_class = (
        wire.decode(r[0].value) for r in asking.perform(solution, [*sources, [shared]])
    )
    own = [field[3:] for value in objects for field, _ in getattr(value, "fields", ())]
    return list(dict.fromkeys(own + (of_class or [])))


def _assigned(trees: list[ast.Module], attribute: str) -> Iterator[Value]:
    for node in (node for tree in trees for node in tree.body if isinstance(node, ast.Assign)):
        if getattr(node.targets[0], "attr", "") == attribute:
            with suppress(ValueError):
                yield ast.literal_eval(node.value)
