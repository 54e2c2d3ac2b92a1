"""Kinds of input, which a teacher may waive: `search(seq): empty`, `«Âge ?»: negative`.

A kind is where an input goes, and one of its traits. A check drops the cases of a waived kind and
judges all the others, and tells when every case that a program gets wrong is of one kind.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from graders.results import Phrase, say
from graders.values import Value, traits

T = TypeVar("T")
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
_WIDEST = 0.92
"""A kind that has more than this share of the cases is the exercise itself."""
_LEAST_WRONG = 0.2
"""Below this share of a kind's cases, that the failures are all among them explains nothing."""


def of_call(function: str, arguments: Mapping[str, Value], raises: bool) -> Kinds:
    found = {
        f"{function}({name}): {trait}"
        for name, value in arguments.items()
        for trait in traits.of_value(value)
    }
    found |= {f"{function}({a}, {b}): {trait}" for a, b, trait in traits.between(arguments)}
    return found | ({f"{function}(): raises"} if raises else set())


def of_answer(question: str, line: str) -> Kinds:
    return {f"«{question}»: {trait}" for trait in traits.of_line(line)}


def narrowest(
    wrong: Sequence[T],
    cases: Sequence[T],
    kinds_of: Callable[[T], Kinds],
    is_enough: Callable[[list[T]], bool] = bool,
) -> str:
    """The kind of all the `wrong` cases, if the other cases would be enough to grade with."""
    if not (shared := common(map(kinds_of, wrong))):
        return ""
    known = [(case, kinds_of(case)) for case in cases]
    ranked = []
    for kind in shared:
        rest = [case for case, kinds in known if kind not in kinds]
        count = len(cases) - len(rest)
        if _LEAST_WRONG * count <= len(wrong) and count <= _WIDEST * len(cases) and is_enough(rest):
            trait = kind.rpartition(": ")[2]
            order = (*traits.TRAITS, *_OF_A_WHOLE, trait).index(trait)
            ranked.append((count, order, kind))
    return min(ranked)[2] if ranked else ""


def common(kinds: Iterable[Kinds]) -> Kinds:
    shared = None
    for own in kinds:
        if not (shared := own if shared is None else shared & own):
            break
    return shared or set()


def described(kind: str) -> Phrase | None:
    """In plain words. None for text that is no kind."""
    if not (found := _KIND.fullmatch(kind)):
        return None
    trait, names = found["trait"], (found["names"] or "").split(", ")
    is_value = trait.startswith("= ")
    if not (is_value or trait in traits.TRAITS or trait in _OF_A_WHOLE):
        return None
    named = [say("kind.argument", number=name) if name.isdigit() else name for name in names]
    one = named[0] if found["asked"] is None else say("kind.answer", question=found["asked"])
    key = "value" if is_value else trait
    fact = say(f"trait.{key}", one=one, other=named[-1], value=trait.removeprefix("= "))
    if found["owner"]:
        return say("kind.calls", function=found["owner"], fact=fact)
    return say("kind.runs", fact=fact)
