"""The answers that a roulette may want, beside those that any program may."""

import re

from graders import Prompt
from graders.toolkit import guesses, question, seems_to_want

# Even, and falling: a starting balance is asked before the stake that must fit in it.
NUMBERS = ["40", "12", "10"]
_OTHER_NUMBERS = ["4", "2", "500"]
_PAIRS = ["12 10", "12,10", "12;10", "12/10", "12-10"]
_EARLY = [_PAIRS[0], "o", "n", *NUMBERS[1:], *_OTHER_NUMBERS]
COLOURS = {"noir": "rouge", "black": "red", "pair": "impair", "Noir": "Rouge", "n": "r", "N": "R"}

ASKS_NUMBER = re.compile(r"numero|number|case|chiffre|nombre|choix|49")
_ASKS_AMOUNT = re.compile(r"mise|argent|solde|\bbet\b|stake|money")


def candidates(
    prompt: Prompt, written: list[str], numbers_typed: int = 2, *, between_rounds: bool = True
) -> list[str]:
    """`written` are the words in the program's code."""
    number, text = NUMBERS[min(numbers_typed, len(NUMBERS) - 1)], question(prompt)
    # A least sum or stake is usually written in the question, or just above it.
    named = [
        n for n in re.findall(r"\b\d{1,5}0\b", prompt.text[-150:]) if n != "50" or "49" not in text
    ]
    others = [*_EARLY, *named[-3:], "100", "1000"]
    if re.search(r"joueurs|players|combien de (numeros|cases|paris)", text):
        number = "1"
    if between_rounds:
        found = guesses(prompt, number, _EARLY, "choice")
    elif wants_a_number(prompt):
        found = guesses(prompt, number, others, "number")
    else:
        found = guesses(prompt, number, others)
    said = [word for word in written if len(word) > 3 and word.casefold() in prompt.text.casefold()]
    return list(dict.fromkeys([*found[:2], *said[:4], *found, "noir", *_PAIRS, *written]))


def wants_a_number(prompt: Prompt) -> bool:
    text = question(prompt)
    is_numeric = ASKS_NUMBER.search(text) or _ASKS_AMOUNT.search(text)
    return bool(is_numeric) and "/" not in text and seems_to_want(prompt) != "name"


def is_amount(answer: str) -> bool:
    return answer in _OTHER_NUMBERS or (answer.isdecimal() and len(answer) > 1)


def is_pair(answer: str) -> bool:
    return answer in _PAIRS
