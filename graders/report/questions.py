"""A question in words, and as JSON."""

import re

from graders.course.answers import Answer
from graders.questions.question import Question
from graders.results import Phrase, joined, say

_MOST_RESULTS = 4
_LONGEST_QUOTED = 30
_EFFECTS = {
    "order": ("lose", "any-order"),
    "solution": ("expected", "left-out"),
    "rule": ("lose", "nothing"),
    "domain": ("count", "nothing"),
}


def heading(question: Question, is_of_a_class: bool = True) -> Phrase:
    count = len(question.programs)
    number = "one" if count == 1 else "many"
    if question.kind == "rule":
        words = ", ".join(question.words)
        return say(
            f"rule-{number}.{question.rule}", count=count, name=question.subject, words=words
        )
    if question.kind == "domain":
        return say("question.domain", name=question.subject)
    if not is_of_a_class:
        return say("question.of-mutants", name=question.subject)
    key = "example" if question.is_example and question.kind == "input" else question.kind
    return say(f"question.{key}-{number}", count=count)


def results(question: Question) -> Phrase:
    """What the programs give, such as `2 (6), IndexError (1)`."""
    is_counted = len(question.programs) > 1
    shown = [f"{got} ({count})" if is_counted else got for got, count in question.got.items()]
    listed = ", ".join(shown[:_MOST_RESULTS] + ["…"] * bool(shown[_MOST_RESULTS:]))
    return say("question.theirs", results=listed)


def remarks(question: Question) -> list[Phrase]:
    found = []
    if question.traits and question.kind == "input":
        found.append(say("question.traits", traits=joined([*map(trait, question.traits)], "; ")))
    if question.doubts_solution:
        found.append(say("question.doubts-solution"))
    return found


def asking(question: Question) -> Phrase:
    """The sentence to which the answer is yes or no."""
    if question.kind == "rule":
        words = ", ".join(question.words)
        return say(f"rule-ask.{question.rule}", name=question.subject, words=words)
    if question.kind == "solution":
        return say("question.ask-solution", result=next(iter(question.got)))
    if question.kind == "order":
        return say("question.ask-inner-order" if question.words else "question.ask-order")
    if question.kind == "domain":
        return say("question.ask-domain")
    is_short = len(question.expected) <= _LONGEST_QUOTED
    result = question.expected if is_short else say("question.your-result")
    return say(f"question.ask-{'example' if question.is_example else 'input'}", result=result)


def effect(question: Question, is_yes: bool, taken_as_right: str | None = None) -> Phrase:
    """What that answer does. `taken_as_right` names the student whom a no would clear."""
    if taken_as_right and not is_yes:
        return say("effect.right", name=taken_as_right)
    if question.kind == "input" and question.is_example:
        yes, no = "nothing", "left-out"
    elif question.kind == "input":
        yes, no = "lose", "all-left-out" if question.traits else "left-out"
    else:
        yes, no = _EFFECTS[question.kind]
    yes = "count" if yes == "lose" and not question.programs else yes
    return say(f"effect.{yes if is_yes else no}")


def gist(asked: Question | Answer) -> Phrase | None:
    """In a list, what it is about besides its input."""
    name = asked.subject if isinstance(asked, Question) else asked.about
    if asked.kind == "rule":
        return say(f"rule-ask.{asked.rule}", name=name, words=", ".join(asked.words))
    if asked.kind == "order":
        return say("question.ask-inner-order" if asked.words else "question.ask-order")
    if asked.kind == "domain":
        return say("question.all-such", name=name)
    return joined([*map(trait, asked.traits)], "; ") if asked.traits else None


def trait(text: str) -> Phrase:
    place, _, fact = text.rpartition(": ")
    name, _, detail = fact.partition(" ")
    where: Phrase | str = place
    if inner := re.fullmatch(r"(.+?)(\[\])+", place):
        where = say("unlike.item", place=inner[1])
    return say(f"unlike.{name}", place=where, detail=detail)


def as_json(question: Question) -> dict[str, object]:
    told: dict[str, object] = {"id": question.id, "exercise": question.exercise}
    told |= {"kind": "input" if question.kind == "order" else question.kind}
    if question.kind == "rule":
        told |= {"rule": question.rule} | ({"words": question.words} if question.words else {})
        told |= {"parts": [*map(as_json, question.parts)]} if question.parts else {}
    else:
        told["input"] = question.input
    if question.kind not in ("rule", "domain"):
        told |= {"expected": question.expected, "got": [*question.got], "traits": question.traits}
        told |= {
            "order_only": question.kind == "order",
            "doubts_solution": question.doubts_solution,
        }
    return told | {
        "about": question.subject,
        "students": question.programs,
        "blocking": question.is_blocking,
    }
