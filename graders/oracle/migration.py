"""Reads a frozen.json of format 1, in which calls had three shapes of their own."""

from typing import Any

import msgspec
from msgspec import structs

from graders import languages
from graders.course.calls import Function
from graders.course.checks import CallsCheck
from graders.course.model import Exercise
from graders.oracle.frozen import Case, Expected, Frozen, Suite
from graders.oracle.trail import key_of

Data = dict[str, Any]


class _First(msgspec.Struct):
    format: int
    seed: int
    answers: dict[str, msgspec.Raw]


def migrated(text: bytes, exercise: Exercise) -> Frozen:
    """Raises `msgspec.DecodeError` on anything else."""
    first = msgspec.json.decode(text, type=_First)
    if first.format != 1:
        raise msgspec.DecodeError
    reader, spec, suites = _Reader(first.answers, exercise), exercise.spec, {}
    try:
        for check in (check for check in spec.checks if isinstance(check, CallsCheck)):
            if cases := reader.read(f"{check.id}:1"):
                entry = spec.functions[check.calls]
                suites[check.calls] = reader.sweep(entry.name or check.calls, entry, cases)
        suites |= {n: _function(d) for n in spec.functions if (d := reader.read(f"function:{n}"))}
        suites |= {n: _class(d) for n in spec.classes if (d := reader.read(f"class:{n}"))}
    except (LookupError, TypeError, ValueError) as error:
        raise msgspec.DecodeError from error
    for name in (name for name, entry in spec.entries.items() if entry.unsure and name in suites):
        calls, scripts = suites[name].calls, suites[name].scripts
        suites[name] = structs.replace(
            suites[name], calls=_unsure(calls), scripts=[*map(_unsure, scripts)]
        )
    return Frozen(format=2, seed=first.seed, suites=suites, answers=first.answers)


class _Reader:
    def __init__(self, answers: dict[str, msgspec.Raw], exercise: Exercise) -> None:
        self._answers = answers
        self._spellings = languages.of(exercise.spec.entry).spellings

    def read(self, key: str) -> Any:
        return msgspec.json.decode(self._answers[key]) if key in self._answers else None

    def sweep(self, name: str, entry: Function, cases: list[Any]) -> Suite:
        outcomes = [*map(_expected, self._replies(name, cases))]
        changes = any(one.after for one in outcomes)
        in_place = changes and all(one.value is None for one in outcomes)
        columns = [{repr(v): v for v in column}.values() for column in zip(*cases, strict=True)]
        return Suite(
            calls=[Case(*pair) for pair in zip(cases, outcomes, strict=True)],
            labels=[self._labels(*pair) for pair in zip(entry.labels, columns, strict=False)],
            returns=not (entry.prints or in_place),
            in_place=in_place,
            prints=bool(entry.prints),
            is_whole=all(type(v) in (int, bool) for case in cases for v in case)
            and len({*map(repr, cases)}) >= _combinations(columns, entry.distinct),
        )

    def _replies(self, name: str, cases: list[Any]) -> list[Data]:
        """They were stored under the requests that were made, each key built on the last."""
        key, results = "", list[Data]()
        while rest := cases[len(results) :]:
            request = {"op": "sweep", "names": self._spellings(name), "cases": rest}
            request |= {"go_on": ["exception"]} if any(r.get("error") for r in results) else {}
            key = key_of(key, request)
            results += msgspec.json.decode(self._answers[key])[: len(rest)]
        return results

    def _labels(self, function: str, values: Any) -> dict[str, str]:
        request = {"op": "sweep", "names": self._spellings(function)}
        replies = {v: self.read(key_of("", request | {"cases": [[v]]})) for v in values if function}
        return {
            repr(value): str(reply[0].get("value")) for value, reply in replies.items() if reply
        }


def _unsure(cases: list[Case]) -> list[Case]:
    return [one if one.is_example else structs.replace(one, standing="likely") for one in cases]


def _combinations(columns: list[Any], distinct: bool) -> int:
    count = 1
    for taken, column in enumerate(columns):
        count *= max(column) - min(column) + 1 - taken * distinct
    return count


def _function(data: Data) -> Suite:
    judge = data["judge"]
    return Suite(
        calls=[
            Case(c["call"], _expected(c["expected"]), c["part"], is_example=c["part"] == "examples")
            for c in data["cases"]
        ],
        scripts=[_script(script, True) for script in data["examples"]],
        parameters=[(p["name"], p["declared"]) for p in data["parameters"]],
        looks=data["fields"],
        returns=judge["result"],
        in_place=judge["after"] == "changed",
        prints=judge["prints"],
        is_repeatable=data["is_repeatable"],
    )


def _class(data: Data) -> Suite:
    examples = [_script(script, True) for script in data["examples"]]
    sequences = [_script(script, False) for script in data["sequences"]]
    return Suite(
        scripts=examples + sequences, looks=data["fields"], is_repeatable=data["is_repeatable"]
    )


def _script(lines: list[Data], is_example: bool) -> list[Case]:
    return [
        Case(
            {"call": {"source": line["source"]}},
            _expected(line.get("expected", {})),
            line.get("member", ""),
            is_example=is_example,
            is_probe=line.get("is_probe", False),
            is_free=line.get("is_free", False),
            prints=line.get("prints", False),
        )
        for line in lines
    ]


def _expected(result: Data) -> Expected:
    raises = (result.get("error") or {}).get("kind", "")
    value, after = result.get("value"), result.get("after")
    return Expected(value, result.get("printed", ""), raises, after, result.get("steps") or 0)
