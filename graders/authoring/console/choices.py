"""Which words a question takes, beyond those that the examples type."""

import re
from collections.abc import Hashable

from graders.authoring.console.spots import Prober, Spot
from graders.checks.dialogue.generalising import OPERATORS, YES_OR_NO, choice
from graders.course.forms import Choice, Like
from graders.text import fold

_NONSENSE = "zqx"
_LETTER = re.compile(r"\b(lettre|letter|voyelle|vowel|(un|a|one) (seul |single )?c\w?aract)")
_MAX_CANDIDATES = 80
_TABLE = 5
"""So many different words are a table, whose every entry is part of the exercise."""


def close_choices(prober: Prober) -> None:
    """Text is a choice after all where the solution refuses anything near it, such as `AM`."""
    for spot in prober.each_field(lambda s: isinstance(s.field, Like) and len(s.parts) > 1):
        assert isinstance(spot.field, Like)
        others = (spot.text + spot.text[-1], spot.text[:-1] + "q", spot.text[:-1] + "Q")
        if not spot.case.run.files and not any(
            prober.takes(spot, prober.put(spot, other)) for other in others if other != spot.text
        ):
            prober.replace_field(spot, choice(spot.field.models))


def close_letters(prober: Prober, statement: str) -> None:
    """One letter is a code, such as a suit or a column, unless it is asked for as a letter."""
    strings = [text for text in prober.stage.literals.strings if text.isalpha()]
    statement = fold(statement)
    for spot in prober.each_field(lambda s: isinstance(s.field, Like)):
        assert isinstance(spot.field, Like)
        letters = spot.field.models
        are_letters = all(len(text) == 1 and text.isalpha() for text in letters)
        if are_letters and not _LETTER.search(f"{fold(spot.name)} {statement}"):
            listed = (s for s in strings if {*letters} <= {*s} and [*s] == sorted({*s}))
            prober.replace_field(spot, choice([*letters, *next(listed, "")]))


def add_choices(prober: Prober) -> None:
    """The solution's other strings that do something of their own there."""
    strings = [*dict.fromkeys(text.strip() for text in prober.stage.literals.strings)]
    words = {fold(text).strip(".") for text in strings}

    def is_choice(spot: Spot) -> bool:
        is_word = any(map(str.isalpha, spot.text))
        is_named = fold(spot.text) in words and (is_word or len(words & OPERATORS) > 1)
        return isinstance(spot.field, Choice) and is_named

    for spot in prober.each_field(lambda s: is_choice(s) and not _has_commands(prober, s.name)):
        assert isinstance(spot.field, Choice)
        options, model = spot.field.options, spot.text
        if any(o in strings or f".{o}" in strings for o in options):
            spelt = [text.removeprefix(".") for text in strings]
        else:
            styles = (s for s in (str.lower, str.title, str.upper) if s(model) == model)
            spelt = [*map(next(styles, str), strings)]
        known = {fold(option) for option in options}
        candidates = [t for t in spelt if fold(t) not in known and _is_like(t, model)]
        nonsense = _effect(prober, spot, _NONSENSE)
        seen = {_effect(prober, spot, option) for option in options}
        new, twins = list[str](), list[str]()
        for text in dict.fromkeys(candidates[:_MAX_CANDIDATES]):
            if (effect := _effect(prober, spot, text)) and effect != nonsense:
                (twins if effect in seen or fold(text) in YES_OR_NO else new).append(text)
                seen.add(effect)
        # Outside a table, a second word for the same thing may be the solution's own leniency.
        is_table = len(seen) >= _TABLE or (len(seen) > 2 and len(twins) >= 3 and len(known) > 2)
        twins = [t for t in twins if is_table and not any(fold(t) == o[:1] for o in known)]
        prober.replace_field(spot, choice([*options, *new, *twins]))


def _has_commands(prober: Prober, name: str) -> bool:
    """One word takes nothing after it and another does, and only an example tells which."""
    forms = prober.stage.questions[name].takes
    lengths = {len(form.fields) for form in forms if isinstance(form.fields[0], Choice)}
    return 1 in lengths and len(lengths) > 1


def _effect(prober: Prober, spot: Spot, text: str) -> Hashable:
    """What comes of this word, but for its being printed back. None if it is refused."""
    take = prober.put(spot, text)
    if not prober.takes(spot, take):
        return None
    lines = tuple(take.case.run.lines[spot.step :])
    is_on_plan = lines == spot.case.run.lines[spot.step : spot.step + len(lines)]
    said = fold("".join(take.case.outputs[spot.step : None if is_on_plan else spot.step + 1]))
    is_open = any("{like" in form.text for form in prober.stage.questions[spot.name].takes)
    is_written = any(said == fold(string) for string in prober.stage.literals.strings)
    # A word of the solution's own sentences is there whatever is typed.
    usual = fold("".join(spot.case.outputs[spot.step :])).count(fold(text)) * (text != spot.text)
    if is_written or said.count(fold(text)) <= usual:
        return said or "nothing"
    return frozenset(take.dialogue.reached) if is_open else said.replace(fold(text), "") or "echo"


def _is_like(text: str, model: str) -> bool:
    is_word = any(map(str.isalpha, model))
    is_plain = text[:1].isalnum() and text[-1:].isalnum()
    return len(text) <= 30 and (is_plain if is_word else text in OPERATORS)
