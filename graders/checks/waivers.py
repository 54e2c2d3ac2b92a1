"""The kinds of input that an `overrides.yaml` may waive: `search(seq): empty`, `«Âge ?»: negative`.

A kind is where an input goes, and one fact about it. A case of a waived kind is outside the exercise.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import combinations, permutations
from typing import Any

from graders.results import Phrase, say
from graders.values import parts

Kinds = set[str]

_KIND = re.compile(
    r"(?:(?P<owner>[\w.]+)\((?P<names>[^()]*)\)|«(?P<asked>.*)»|program): (?P<trait>.+)", re.DOTALL
)
_OF_A_WHOLE = (
    "raises",
    "refused",
    "bad-input",
    "end-of-input",
    "fails",
    "empty-file",
    "unended-file",
)
_NUMBER = re.compile(r"(?<![\w.,])-?\d+(?:[.,]\d+)?")
_TEXTS = {
    "capitals": re.compile("[A-ZÀ-Þ]"),
    "spaces": re.compile(r"\S\s+\S"),
    "loose-spaces": re.compile(r"^\s|\s$|\s\s"),
    "punctuation": re.compile(r"[^\w\s]"),
    "digits": re.compile(r"\d"),
    "accents": re.compile("[À-ÖØ-öø-ɏ]"),
}
_LONGEST_VALUE = 12
_FACTS = (
    *("empty", "single", "repeats", "unsorted", "tuple", "none", "negative", "zero", "fraction"),
    *("has-empty", "has-none", "has-negative", "has-zero", "has-fraction", "letters", *_TEXTS),
    *("equal", "greater", "among", "not-among", "beyond", "other-length"),
)
"""Besides these, `= 100` is the trait of being that very value."""


def of_call(function: str, arguments: Mapping[str, Any], raises: bool) -> Kinds:
    found = {
        f"{function}({name}): {trait}"
        for name, value in arguments.items()
        for trait in _of_value(value)
    }
    found |= {f"{function}({a}, {b}): {trait}" for a, b, trait in _between(arguments)}
    return found | ({f"{function}(): raises"} if raises else set())


def of_answer(question: str, line: str) -> Kinds:
    return {f"«{question}»: {trait}" for trait in _of_line(line)}


def described(kind: str) -> Phrase | None:
    """In plain words. None for text that is no kind."""
    if not (found := _KIND.fullmatch(kind)):
        return None
    trait, names = found["trait"], (found["names"] or "").split(", ")
    is_value = trait.startswith("= ")
    if not (is_value or trait in _FACTS or trait in _OF_A_WHOLE):
        return None
    named = [say("kind.argument", number=name) if name.isdigit() else name for name in names]
    one = named[0] if found["asked"] is None else say("kind.answer", question=found["asked"])
    key = "value" if is_value else trait
    fact = say(f"trait.{key}", one=one, other=named[-1], value=trait.removeprefix("= "))
    if found["owner"]:
        return say("kind.calls", function=found["owner"], fact=fact)
    return say("kind.runs", fact=fact)


def _of_value(value: Any) -> set[str]:
    if value is None:
        return {"none"}
    if _is_number(value):
        return _of_number(value) | {f"= {value}"}
    if isinstance(value, str):
        return _of_size(value) | _of_text(value)
    if not isinstance(value, list | tuple | set | frozenset | dict):
        return set()
    items: list[Any] = list(value.values()) if isinstance(value, dict) else parts(value)
    found = _of_size(value) | ({"tuple"} if isinstance(value, tuple) else set())
    if len(set(map(repr, items))) < len(items):
        found.add("repeats")
    with suppress(TypeError):
        if isinstance(value, list | tuple) and items != sorted(items):
            found.add("unsorted")
    for trait in {trait for item in parts(value) for trait in _of_value(item)}:
        if trait in _TEXTS or trait.startswith("has-"):
            found.add(trait)
        elif f"has-{trait}" in _FACTS:
            found.add(f"has-{trait}")
    return found


def _of_line(line: str) -> set[str]:
    """Something typed, which may stand for one number or for several."""
    numbers = [float(text.replace(",", ".")) for text in _NUMBER.findall(line)]
    found = {f"= {line}"} if re.fullmatch(rf"[\w./-]{{1,{_LONGEST_VALUE}}}", line) else set()
    if _NUMBER.fullmatch(line):
        return found | _of_number(numbers[0])
    found |= {f"has-{trait}" for number in numbers for trait in _of_number(number)}
    found |= {"repeats"} if len(set(numbers)) < len(numbers) else set()
    found |= {"letters"} if any(map(str.isalpha, line)) else set()
    return found | _of_text(line) | (set() if line.strip() else {"empty"})


def _between(values: Mapping[str, Any]) -> Iterator[tuple[str, str, str]]:
    """Two names, and how their values stand to each other."""
    for (one, a), (other, b) in combinations(values.items(), 2):
        if a == b:
            yield one, other, "equal"
        if isinstance(a, str | list | tuple) and type(a) is type(b) and len(a) != len(b):
            yield one, other, "other-length"
    for (one, a), (other, b) in permutations(values.items(), 2):
        if _is_number(a) and _is_number(b) and a > b:
            yield one, other, "greater"
        elif isinstance(a, int | float | str) and isinstance(b, list | tuple | set | dict):
            yield one, other, "among" if a in b else "not-among"
            if type(a) is int and a > len(b):
                yield one, other, "beyond"


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _of_number(number: float) -> set[str]:
    facts = {"negative": number < 0, "zero": number == 0, "fraction": number % 1 > 0}
    return {trait for trait, holds in facts.items() if holds}


def _of_size(value: Any) -> set[str]:
    return {("empty", "single")[len(value)]} if len(value) < 2 else set()


def _of_text(text: str) -> set[str]:
    return {trait for trait, pattern in _TEXTS.items() if pattern.search(text)}
