"""Whether a call's outcome is the solution's, and the evidence when it is not."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct, structs

from graders.checks import failures
from graders.checks.calls.asking import is_exception
from graders.languages.routines import Parameter
from graders.results import Finding, Phrase, say
from graders.running.events import Result
from graders.running.program import Program
from graders.text import printable, shorten, squash
from graders.values import Instance, Items, Made, Value, parts, showing, wire
from graders.values.comparing import STRICT, Rules, same

Difference = Literal["failure", "exception", "value", "after", "printed", "unknown"]
Misprints = Callable[[str, str, str], bool]
"""Whether a printed text is wrong, given the one expected and the call that printed it."""
_KINDS = {list: "list", tuple: "tuple", set: "set", dict: "dict", str: "str", Items: "generator"}


class Judge(Struct, frozen=True, kw_only=True):
    """What counts in an outcome."""

    rules: Rules = STRICT
    result: bool = True
    after: Literal["", "changed", "unchanged"] = ""
    """Whether the arguments must end as the solution leaves them, or as they were given."""
    prints: bool = False

    def difference(
        self, expected: Result, got: Result, misprints: Misprints, call: wire.Wire = ""
    ) -> Difference | None:
        if expected.error:
            if got.error and expected.error.kind in (got.error.kind, *got.error.bases):
                return None
            return "exception" if not got.error or is_exception(got.error) else "failure"
        if got.error:
            return "failure"
        verdicts: dict[Difference, bool | None] = {}
        if self.result:
            verdicts["value"] = self._same(expected.value, got.value)
        if self.after:
            wanted = expected.after if self.after == "changed" else None
            verdicts["after"] = wanted is got.after or self._same_after(wanted, got.after, call)
        if self.prints and expected.printed != got.printed:
            verdicts["printed"] = not misprints(expected.printed, printable(got.printed), str(call))
        wrong = next((name for name, verdict in verdicts.items() if verdict is False), None)
        return wrong or ("unknown" if None in verdicts.values() else None)

    def _same_after(self, expected: wire.Wire, got: wire.Wire, call: wire.Wire) -> bool | None:
        """An argument may have changed and still be equal, as a dict is in another order."""
        before = dict(enumerate(parts(wire.decode(call))))
        wanted, left = (wire.decode(side) or {} for side in (expected, got))
        sides = [
            [s.get(i, before.get(i)) for i in sorted({*wanted, *left})] for s in (wanted, left)
        ]
        return same(sides[0], sides[1], structs.replace(self.rules, any_order=False))

    def _same(self, expected: wire.Wire, got: wire.Wire) -> bool | None:
        if expected == got and not isinstance(expected, list | dict):
            return True
        return same(wire.decode(expected), wire.decode(got), self.rules)


def evidence(
    student: Program, difference: Difference, name: str, expected: Result, got: Result, rules: Rules
) -> Finding:
    """What is wrong with a result or with what was printed, without the calls that led to it."""
    show = student.language.notation.show
    if difference == "exception":
        assert expected.error
        crash = failures.of_failure(got.error, student) if got.error else None
        return Finding(
            summary=say("call.should-raise", name=name, error=expected.error.kind),
            expected=expected.error.kind,
            got=printable(got.error.kind) if got.error else show(wire.decode(got.value)),
            places=crash.places if crash else [],
            notes=crash.notes if crash else [],
        )
    if got.error:
        return failures.of_failure(got.error, student)
    if difference == "printed":
        returns = not got.printed.strip() and got.value is not None
        summary = say("call.returns-instead" if returns else "call.wrong-print", name=name)
        return Finding(summary=summary, expected=_printed(expected), got=_printed(got))
    wanted, value = wire.decode(expected.value), wire.decode(got.value)
    if difference == "unknown":
        return Finding(summary=say("call.incomparable", name=name), cause=f"incomparable:{name}")
    notes = [say("call.any-order")] if rules.any_order else []
    return Finding(
        summary=_summary(name, wanted, value, got),
        expected=show(wanted),
        got=show(value),
        notes=notes,
    )


def explain_call(
    student: Program,
    judge: Judge,
    difference: Difference,
    calls: list[Made],
    parameters: list[Parameter],
    outcomes: tuple[Result, Result],
) -> Finding:
    """The last of `calls` goes wrong. The lines shown give, when run, what is reported."""
    literals = student.language.notation
    (*earlier, call), (expected, got) = calls, outcomes
    name = student.own_name(call.name)
    named = [parameter for parameter in parameters if not parameter.name.startswith("*")]
    hints = [parameter.declared for parameter in named] + [""] * len(call.arguments)

    def written(made: Made, variable: tuple[int, str] | None = None) -> str:
        texts = [*map(literals.expression, parts(made), hints + [""] * len(made.keywords))]
        if variable:
            texts[variable[0]] = variable[1]
        keys = [""] * len(made.arguments) + [f"{key}=" for key, _ in made.keywords]
        return f"{name}({', '.join(map(str.__add__, keys, texts))})"

    lines = [written(made) for made in earlier]
    if difference == "after":
        wanted = wire.decode(expected.after) if judge.after == "changed" and expected.after else {}
        changed, before = wire.decode(got.after) or {}, parts(call)
        at = next(
            i
            for i in sorted({*wanted, *changed})
            if not same(wanted.get(i, before[i]), changed.get(i, before[i]), judge.rules)
        )
        keys = [p.name for p in named[: len(call.arguments)]] + [key for key, _ in call.keywords]
        variable = keys[at] if len(keys) == len(before) else "x"
        lines += [
            literals.assignment(variable, before[at], hints[at]),
            written(call, (at, variable)),
        ]
        last, right, value = narrowed(
            variable, wanted.get(at, before[at]), changed.get(at, before[at])
        )
        key = "call.changed" if judge.after == "unchanged" else "call.wrong-after"
        key = "call.not-in-place" if at not in changed else key
        summary = say(key, name=name, argument=variable)
        finding = Finding(summary=summary, expected=literals.show(right), got=literals.show(value))
    else:
        finding = evidence(student, difference, name, expected, got, judge.rules)
        last, value = written(call), wire.decode(got.value)
        if difference == "value":
            last, right, value = narrowed(last, wire.decode(expected.value), value)
            finding = structs.replace(
                finding, expected=literals.show(right), got=literals.show(value)
            )
    if finding.kind == "missing" or student.never_started:
        return finding
    start = literals.preamble(student.submission, [name], [parts(made) for made in calls])
    if not (lines or start[1:] or isinstance(value, Items)):
        return structs.replace(finding, calls=[last])
    shows = difference in ("value", "after") or (difference == "exception" and not got.error)
    notes = [say("call.remembers", name=name)] if earlier else []
    script = [*start, *lines, literals.display(last, value) if shows else last]
    return structs.replace(finding, calls=script, notes=finding.notes + notes)


def narrowed(source: str, expected: Value, got: Value) -> tuple[str, Value, Value]:
    """Objects and long lists do not show all that they hold, so this goes down to what differs."""
    steps: list[tuple[str, Value, Value]] = []
    if isinstance(expected, Instance) and isinstance(got, Instance):
        fields = dict(got.fields)
        steps = [
            (f.format(source), value, fields[f]) for f, value in expected.fields if f in fields
        ]
    elif (
        type(expected) is type(got) and isinstance(got, list | tuple) and len(expected) == len(got)
    ):
        is_cut = showing.show(expected) == showing.show(got)
        pairs = enumerate(zip(expected, got, strict=True))
        steps = [
            (f"{source}[{i}]", a, b) for i, (a, b) in pairs if isinstance(a, Instance) or is_cut
        ]
    elif isinstance(expected, Items) and isinstance(got, Items) and got.kind == "generator":
        pairs_alike = map(same, expected.items, got.items)
        if end := next((i for i, is_same in enumerate(pairs_alike, 1) if not is_same), None):
            cut = (
                Items(side.kind, side.items[:end], len(side.items) > end)
                for side in (expected, got)
            )
            return source, next(cut), next(cut)
    differing = (step for step in steps if same(step[1], step[2]) is False)
    return narrowed(*step) if (step := next(differing, None)) else (source, expected, got)


def _summary(name: str, wanted: Value, value: Value, got: Result) -> Phrase:
    if value is None:
        return say("call.prints-instead" if got.printed.strip() else "call.none", name=name)
    if (
        isinstance(value, str)
        and not isinstance(wanted, str)
        and squash(value) == squash(repr(wanted))
    ):
        return say("call.text-instead", name=name)
    kinds = _KINDS.get(type(wanted)), _KINDS.get(type(value))
    if kinds[0] and kinds[1] and kinds[0] != kinds[1]:
        return say("call.wrong-type", name=name, expected=kinds[0], got=kinds[1])
    return say("call.wrong-result", name=name)


def _printed(result: Result) -> str:
    return shorten(printable(result.printed).rstrip().lstrip("\n"), 400)
