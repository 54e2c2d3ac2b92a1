"""The evidence that a call or a script goes wrong. Its lines give, when run, what is reported."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from graders.checks import failures
from graders.checks.calls.judge import Judge, changes
from graders.checks.subject import ORDERS, UNKNOWN
from graders.languages.language import Notation
from graders.oracle.frozen import Case, Expected
from graders.results import Finding, Phrase, say
from graders.running.events import Result
from graders.running.program import Program
from graders.text import printable, shorten, squash
from graders.values import (
    Instance,
    Items,
    Made,
    Value,
    Variable,
    kind_name,
    parts,
    rebuilt,
    reprs,
    steps,
    wire,
)
from graders.values.equality import Rules, same
from graders.values.steps import DRAWS, Step

_KINDS = {list: "list", tuple: "tuple", set: "set", dict: "dict", str: "str", Items: "generator"}
_ADDRESS = re.compile(r" at 0x[0-9a-f]+>'$")
_VALUES = ("value", *ORDERS)


def of_call(
    student: Program,
    notation: Notation,
    judge: Judge,
    difference: str,
    calls: list[Made],
    parameters: Sequence[tuple[str, str]],
    outcomes: tuple[Expected, Result],
) -> Finding:
    """The last of `calls` goes wrong."""
    name = student.own_name(calls[0].name)
    *earlier, call = (structs.replace(one, name=name) for one in calls)
    hints = [declared for own, declared in parameters if not own.startswith("*")]
    lines = [line for one in earlier for line in written(notation, [Step(one)], hints)]
    if difference == "after":
        finding, own, value = _changed(notation, judge, call, parameters, outcomes)
    else:
        finding = evidence(student, difference, name, *outcomes, judge.rules)
        own, value = written(notation, [Step(call)], hints), wire.decode(outcomes[1].value)
        if difference in _VALUES:
            own[-1], right, value = narrowed(own[-1], wire.decode(outcomes[0].value), value)
            finding = structs.replace(
                finding, expected=notation.show(right), got=notation.show(value)
            )
        if difference == "value" and judge.accepts:
            finding = structs.replace(finding, notes=[*finding.notes, say("tests.one-of-many")])
    if finding.kind == "missing" or student.never_started:
        return finding
    *lines, last = *lines, *own
    start = notation.preamble(student.submission, [name], [parts(one) for one in calls])
    finding = structs.replace(finding, forced=DRAWS in dict(call.keywords))
    if not (lines or start[1:] or isinstance(value, Items)):
        return structs.replace(finding, calls=[last])
    shows = difference in (*_VALUES, "after") or (
        difference == "exception" and not outcomes[1].error
    )
    notes = [say("call.remembers", name=name)] if earlier else []
    script = [*start, *lines, notation.display(last, value) if shows else last]
    return structs.replace(finding, calls=script, notes=finding.notes + notes)


def _changed(
    notation: Notation,
    judge: Judge,
    call: Made,
    parameters: Sequence[tuple[str, str]],
    outcomes: tuple[Expected, Result],
) -> tuple[Finding, list[str], Value]:
    """With the lines that show an argument after the call, and what they show."""
    expected, got = outcomes
    given, left = parts(call), changes(got.after)
    wanted = changes(expected.after) if judge.after == "changed" else {}
    before = dict(enumerate(given)) | changes(got.before)
    sides = {
        i: (wanted.get(i, before.get(i)), left.get(i, before.get(i))) for i in {*wanted, *left}
    }
    at = min(sides, key=lambda i: (bool(same(*sides[i], judge.rules)), i))
    named = [pair for pair in parameters if not pair[0].startswith("*")]
    keys = [name for name, _ in named[: len(call.arguments)]] + [key for key, _ in call.keywords]
    variable, hints = keys[at] if len(keys) == len(given) else "x", [hint for _, hint in named]
    at = min(at, len(given) - 1)
    passed = Step(rebuilt(call, [*given[:at], Variable(variable), *given[at + 1 :]]))
    if isinstance(made := given[at], Made):
        lines = written(notation, [Step(made, into=variable), passed])
    else:
        lines = [notation.assignment(variable, made, "".join(hints[at : at + 1]))]
        lines += written(notation, [passed], hints)
    last, right, value = narrowed(variable, *sides.get(at, (None, None)))
    key = "call.changed" if judge.after == "unchanged" else "call.wrong-after"
    summary = say(key if at in left else "call.not-in-place", name=call.name, argument=variable)
    finding = Finding(summary=summary, expected=notation.show(right), got=notation.show(value))
    return finding, [*lines, last], value


def of_script(
    student: Program,
    notation: Notation,
    script: Sequence[Case],
    results: Sequence[Result],
    difference: str,
    rules: Rules,
    own_names: Collection[str],
) -> Finding:
    """Its last step goes wrong."""
    case, got = script[-1], results[len(script) - 1]
    *lines, last = written_script(notation, script, [bool(r.error) for r in results])
    finding = evidence(student, difference, case.part or last, case.expected, got, rules)
    if finding.kind == "missing" or student.never_started:
        return finding
    value = wire.decode(got.value)
    into = steps.decode(case.input).into
    if difference == "exception" and not got.error and (into or re.match(r"\w+ = ", last)):
        finding, difference = structs.replace(finding, expected=None, got=None), ""
    elif into:
        lines, last = ([*lines, last], f"{into} is None") if not got.error else (lines, last)
        value, case = value is None, structs.replace(case, expected=Expected(value is not None))
    if difference in _VALUES:
        last, right, value = narrowed(last, wire.decode(case.expected.value), value)
        is_call = last.endswith((")", ");")) and f".{case.part}(" in last
        summary = finding.summary if is_call and value is None else say("call.differs")
        shown = _ADDRESS.sub(" at …", notation.show(value))
        finding = structs.replace(
            finding, summary=summary, expected=notation.show(right), got=shown
        )
    shows = difference in _VALUES or (difference == "exception" and not got.error)
    lines = "\n".join([*lines, notation.display(last, value) if shows else last]).split("\n")
    used = re.findall(r"(?<![\w.])\w+", "\n".join(lines))
    start = notation.preamble(student.submission, [name for name in used if name in own_names])
    return structs.replace(finding, calls=[*start, *lines])


def written(notation: Notation, script: list[Step], hints: Sequence[str] = ()) -> list[str]:
    """`hints` are the types that the last step's parameters declare."""
    *earlier, last = steps.unrolled(script)
    return [*map(notation.step, earlier), notation.step(last, hints)]


def written_script(notation: Notation, script: Sequence[Case], raised: Sequence[bool]) -> list[str]:
    """A step that raised an exception, unless it is the last, is written so as to go on."""
    lines: list[str] = []
    taken: set[str] = set()
    for at, step in enumerate(steps.decode(case.input) for case in script):
        own = [*map(notation.step, steps.unrolled([step], taken))]
        is_caught = at < len(script) - 1 and any(raised[at : at + 1])
        lines += [*own[:-1], notation.ignoring_errors(own[-1]) if is_caught else own[-1]]
    return lines


def evidence(
    student: Program, difference: str, name: str, expected: Expected, got: Result, rules: Rules
) -> Finding:
    """What is wrong with a result or with what was printed, without the calls that led to it."""
    show = student.language.notation.show
    if difference == "exception":
        crash = failures.of_failure(got.error, student) if got.error else None
        return Finding(
            summary=say("call.should-raise", name=name, error=expected.raises),
            expected=expected.raises,
            got=printable(got.error.kind) if got.error else show(wire.decode(got.value)),
            places=crash.places if crash else [],
            notes=crash.notes if crash else [],
        )
    if got.error:
        crash = failures.of_failure(got.error, student)
        return structs.replace(crash, wanted=_outcome(student.language.notation, expected))
    if difference == "printed":
        returns = not got.printed.strip() and got.value is not None
        summary = say("call.returns-instead" if returns else "call.wrong-print", name=name)
        return Finding(
            summary=summary, expected=printed(expected.printed), got=printed(got.printed)
        )
    if difference == UNKNOWN:
        return Finding(summary=say("call.incomparable", name=name), cause=f"incomparable:{name}")
    wanted, value = wire.decode(expected.value), wire.decode(got.value)
    summary = _summary(name, wanted, value, got, rules)
    if summary.key == "call.none" and student.language.is_compiled:
        summary = say("call.wrong-result", name=name)  # Its compiler has seen to every `return`.
    return Finding(
        summary=say("call.other-order", name=name) if difference in ORDERS else summary,
        expected=show(wanted),
        got=show(value),
        notes=[say("call.any-order")] if rules.any_order else [],
    )


def _outcome(notation: Notation, expected: Expected) -> str:
    """Its result, or failing that what it prints or leaves in its arguments."""
    if expected.value is not None:
        return notation.show(wire.decode(expected.value))
    left = ", ".join(map(notation.show, changes(expected.after).values()))
    return printed(expected.printed) or left or notation.show(None)


def narrowed(source: str, expected: Value, got: Value) -> tuple[str, Value, Value]:
    """Objects and long lists do not show all that they hold, so this goes down to what differs."""
    if isinstance(expected, Items) and isinstance(got, Items) and got.kind == "generator":
        end = _first_difference(expected.items, got.items)
        cut = (Items(s.kind, s.items[:end], len(s.items) > end) for s in (expected, got) if end)
        return source, next(cut, expected), next(cut, got)
    differing = (
        step for step in _ways_in(source, expected, got) if same(step[1], step[2]) is False
    )
    return narrowed(*step) if (step := next(differing, None)) else (source, expected, got)


def _ways_in(source: str, expected: Value, got: Value) -> Iterator[tuple[str, Value, Value]]:
    if "  # " in source:
        return
    source = source.removesuffix(";")
    if isinstance(expected, Instance) and isinstance(got, Instance):
        fields = dict(got.fields)
        for look, value in (pair for pair in expected.fields if pair[0] in fields):
            if not look.endswith("..."):
                yield look.format(source), value, fields[look]
            elif items := parts(fields[look]):
                yield _drained(look[:-3], source, len(items)), value, items
    elif type(expected) is type(got) and isinstance(got, list | tuple):
        is_cut, wanted = reprs.show(expected) == reprs.show(got), parts(expected)
        for at, pair in enumerate(zip(wanted, got, strict=True)) if len(wanted) == len(got) else ():
            if is_cut or isinstance(pair[0], Instance):
                yield f"{source}[{at}]", *pair


def _drained(look: str, source: str, count: int) -> str:
    """A call that gives the object must be made only once."""
    if "(" in source:
        return f"[{look.format('it')} for it in [{source}] for _ in range({count})]"
    return f"[{look.format(source)} for _ in range({count})]"


def _first_difference(expected: Sequence[Value], got: Sequence[Value]) -> int:
    """Counted from 1, or 0 if there is none as far as both go."""
    return next((at for at, is_same in enumerate(map(same, expected, got), 1) if not is_same), 0)


def _summary(name: str, wanted: Value, value: Value, got: Result, rules: Rules) -> Phrase:
    if value is None:
        return say("call.prints-instead" if got.printed.strip() else "call.none", name=name)
    is_text = isinstance(value, str) and not isinstance(wanted, str)
    if is_text and squash(str(value)) == squash(repr(wanted)):
        return say("call.text-instead", name=name)
    if rules.key_order and same(wanted, value, structs.replace(rules, key_order=False)):
        return say("call.key-order", name=name)
    kinds = _KINDS.get(type(wanted)), _KINDS.get(type(value))
    if rules.exact_type and same(wanted, value):
        kinds = kind_name(wanted), kind_name(value)
    if kinds[0] and kinds[1] and kinds[0] != kinds[1]:
        return say("call.wrong-type", name=name, expected=kinds[0], got=kinds[1])
    return say("call.wrong-result", name=name)


def printed(text: str) -> str:
    return shorten(printable(text).rstrip().lstrip("\n"), 400)
