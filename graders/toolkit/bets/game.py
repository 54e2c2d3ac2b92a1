"""A game in which the player stakes money on a number, round after round."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from graders.running.dialogue import Prompt
from graders.toolkit.answers import guesses, question, seems_to_want
from graders.toolkit.numbers import without_numbers

# Even, and falling: a starting balance is asked before the stake that must fit in it.
AMOUNTS = ["40", "12", "10"]
_OTHER_AMOUNTS = ["4", "2", "500"]
PAIRS = ["12 10", "12,10", "12;10", "12/10", "12-10"]
_EARLY = [PAIRS[0], "o", "n", *AMOUNTS[1:], *_OTHER_AMOUNTS]
_ASKS_MONEY = re.compile(r"mise|argent|solde|\bbet\b|stake|money")
_ASKS_HOW_MANY = re.compile(r"joueurs|players|combien de (numeros|cases|paris)")


class Bet(NamedTuple):
    number: int
    stake: int | str
    draw: int


class NotUnderstood(Exception):
    """Its arguments are `no-stake`, `no-number` or `assembled`, and a run that shows it."""


@dataclass(frozen=True)
class Game:
    pockets: range
    rates: Callable[[Bet], Sequence[float]]
    """What the rules may pay for a bet, in stakes."""
    number: int
    """An even one to bet on."""
    losing: int
    also_losing: int
    winning: int
    """Pockets that do so against any even number."""
    adjectives: str = "(?!)"
    """A pattern for the words of a result that only describe the pocket."""
    words: Sequence[str] = ()
    """Other answers to try."""
    kinds: Callable[[str, Prompt], Sequence[str]] = lambda answer, prompt: ()
    """If this answer says what kind of number is played: the words for 0, for 1, and so on."""

    def shape(self, text: str) -> str:
        """The words of a result, which stay the same from one stake or pocket to another."""
        return without_numbers(re.sub(self.adjectives, "", text))

    def asks_number(self, prompt: Prompt) -> bool:
        words = rf"numero|number|case|chiffre|nombre|choix|{self.pockets[-1]}"
        return bool(re.search(words, question(prompt)))

    def wants_digits(self, prompt: Prompt) -> bool:
        text = question(prompt)
        is_numeric = self.asks_number(prompt) or _ASKS_MONEY.search(text)
        return bool(is_numeric) and "/" not in text and seems_to_want(prompt) != "name"

    def answers(self, prompt: Prompt, written: list[str], typed: int | None = None) -> list[str]:
        """What to try in a first round, after `typed` amounts, or else between two rounds.

        `written` are the words in the program's code.
        """
        amount = AMOUNTS[-1 if typed is None else min(typed, len(AMOUNTS) - 1)]
        amount = "1" if _ASKS_HOW_MANY.search(question(prompt)) else amount
        if typed is None:
            found = guesses(prompt, amount, _EARLY, "choice")
        else:
            others = [*_EARLY, *self._least_amounts(prompt), "100", "1000"]
            found = guesses(prompt, amount, others, "number" if self.wants_digits(prompt) else None)
        said = [w for w in written if len(w) > 3 and w.casefold() in prompt.text.casefold()]
        return list(dict.fromkeys([*found[:2], *said[:4], *found, *self.words, *PAIRS, *written]))

    def _least_amounts(self, prompt: Prompt) -> list[str]:
        """A least sum or stake is usually written in the question, or just above it."""
        size = str(len(self.pockets)) if str(self.pockets[-1]) in question(prompt) else ""
        return [n for n in re.findall(r"\b\d{1,5}0\b", prompt.text[-150:]) if n != size][-3:]


def is_amount(answer: str) -> bool:
    """Rather than a choice in a menu."""
    return answer in _OTHER_AMOUNTS or (answer.isdecimal() and len(answer) > 1)
