"""The words that a prompt takes besides those that the examples type: the solution's own."""

import re
from collections.abc import Hashable

from msgspec import Struct, field

from graders.checks.dialogue.cases import Case
from graders.checks.runs.inputs import Inputs, Spot
from graders.checks.runs.solution_player import SolutionPlayer
from graders.text import fold
from graders.values.format_variants import NONSENSE

_MOST_CANDIDATES = 80
_TABLE = 5
"""So many different words are a table, whose every entry is part of the exercise."""


class Choices(Struct):
    options: dict[str, list[str]] = field(default_factory=dict)
    """For each field, by its first option: the words that do something of their own there."""
    synonyms: list[str] = field(default_factory=list)


def find(inputs: Inputs) -> dict[str, Choices]:
    player, found = SolutionPlayer(inputs, 0), dict[str, Choices]()
    for spot in inputs.spots(inputs.examples):
        options = spot.field.options
        is_open = options and not inputs.takes[spot.reply.name].is_written
        own = found.setdefault(spot.reply.name, Choices())
        if is_open and options[0] not in own.options:
            own.options[options[0]], twins = _sorted_out(inputs, player, spot)
            own.synonyms += twins
    return found


def _sorted_out(inputs: Inputs, player: SolutionPlayer, spot: Spot) -> tuple[list[str], list[str]]:
    def effect(word: str) -> Hashable:
        """What comes of it, but for its being printed back. None if it is refused."""
        observed = player.put(spot, spot.with_item(word))
        if not observed.is_sound or spot.reply.step in observed.case.refused:
            return None
        return _effect(observed.case, spot, word, inputs)

    options, offered = spot.field.options, _offered(spot)
    nonsense, seen = effect(NONSENSE), {*map(effect, options)}
    new, twins = list[str](), list[str]()
    for word in _candidates(inputs, spot, offered):
        if (own := effect(word)) and (own != nonsense or word in offered):
            (twins if own in seen and word not in offered else new).append(word)
            seen.add(own)
    is_table = len(seen) >= _TABLE or (len(seen) > 2 and len(twins) > 2 and len(options) > 2)
    return (new + twins, []) if is_table else (new, twins)


def _offered(spot: Spot) -> list[str]:
    """As in `(y/n)`."""
    prompt = spot.case.outputs[spot.reply.step - 1] if spot.reply.step else ""
    lists = [words.split("/") for words in re.findall(r"\w+(?:/\w+)+", prompt[-200:])]
    known = {option.lower() for option in spot.field.options}
    return [word for words in lists if known & {*map(str.lower, words)} for word in words]


def _candidates(inputs: Inputs, spot: Spot, offered: list[str]) -> list[str]:
    strings = [text.strip().removeprefix(".") for text in inputs.reference.literals.strings]
    options = spot.field.options
    if {*options}.isdisjoint(strings):
        styles = (s for s in (str.lower, str.title, str.upper) if s(options[0]) == options[0])
        strings = [*map(next(styles, str), strings)]
    is_word, known = any(map(str.isalpha, options[0])), {*map(fold, options)}

    def is_alike(text: str) -> bool:
        is_plain = text[:1].isalnum() and text[-1:].isalnum() and len(text) <= 30
        is_sign = 0 < len(text) <= 2 and not any(map(str.isalnum, text))
        is_option = text.startswith("-") and options[0].startswith("-")
        return fold(text) not in known and (is_option or (is_plain if is_word else is_sign))

    return [*dict.fromkeys(filter(is_alike, [*offered, *strings]))][:_MOST_CANDIDATES]


def _effect(case: Case, spot: Spot, word: str, inputs: Inputs) -> Hashable:
    step, before = spot.reply.step, spot.case
    is_on_plan = case.run.lines[step:] == before.run.lines[step : len(case.run.lines)]
    said = fold("".join(case.outputs[step : None if is_on_plan else step + 1]))
    is_written = any(said == fold(text) for text in inputs.reference.literals.strings)
    # A word of the solution's own sentences is there whatever is typed.
    usual = fold("".join(before.outputs[step:])).count(fold(word)) * (word not in spot.text)
    if is_written or said.count(fold(word)) <= usual:
        return said, case.ends
    return said.replace(fold(word), ""), case.ends
