"""What to try at a prompt that we have never seen. The wording only decides the order."""

import re
import unicodedata

from graders import Prompt

# Even, and falling: a starting balance is asked before the stake that must fit in it.
NUMBERS = ["40", "12", "10"]
_OTHER_NUMBERS = ["4", "2", "500"]
_PAIRS = ["12 10", "12,10", "12;10"]
_WORDS = ["oui", "non", "y", "yes", "no", "O", "N", "Y", "Oui", "Non", "1", "2", "0", "", "q", "Q"]
COLOURS = {"noir": "rouge", "black": "red", "pair": "impair", "Noir": "Rouge", "n": "r", "N": "R"}

_OPTION_PATTERNS = (
    r"(?<![\w/])(\w{1,9}) ?/ ?(\w{1,9})(?: ?/ ?(\w{1,9}))?",
    r"(?<!\w)['\"«\[(<] ?([^\W\d]{1,9}|[1-4]) ?['\"»\])>]",
    r"(?:^|[ (,|])([0-4]|[A-Za-z]) ?(?:[-.:=)>]+ ?|pour |to |for |si )(?=[^\W\d]{2})",
    r"(?:[Tt]ape[zr]?|[Ee]ntre[zr]|sur|[Pp]ress|[Tt]ype|[Ee]nter|[^\W\d]{3} ?[:=]) ([A-Za-z1-4])(?![\w'’])",
    r"\b([^\W\d]{1,9}) (?:ou|or) ([^\W\d]{1,9})\b",
)
_ASKS_NAME = re.compile(r"\b(nom|prenom|pseudo\w*|name|appel\w+)\b")
_ASKS_ENTER = re.compile(r"\b(entree|touche|press)\b")
ASKS_NUMBER = re.compile(r"numero|number|case|chiffre|nombre|choix|49")
_ASKS_AMOUNT = re.compile(r"mise|combien|somme|montant|argent|solde|how m|\bbet\b|stake|money")


def question(prompt: Prompt) -> str:
    """The prompt's last line, in plain lower case."""
    line = prompt.text.strip().rpartition("\n")[2].casefold()
    return unicodedata.normalize("NFKD", line).encode("ascii", "ignore").decode()


def offered(prompt: Prompt) -> list[str]:
    """The answers that the prompt itself lists, the nearest to it first."""
    lines = [line[:300] for line in prompt.text.strip().split("\n")[-8:] if line.strip()]
    found = [
        word
        for line in (*lines[-1:], *lines[:-1])
        for pattern in _OPTION_PATTERNS
        for match in re.finditer(pattern, line)
        for word in match.groups()
        if word and not (word.isdigit() and len(word) > 1)
    ]
    return list(dict.fromkeys(form for word in found for form in (word, word.lower())))[:8]


def candidates(prompt: Prompt, numbers_typed: int, *, between_rounds: bool) -> list[str]:
    number = NUMBERS[min(numbers_typed, len(NUMBERS) - 1)]
    text, options = question(prompt), offered(prompt)
    if between_rounds:
        first = [*options, "o", "n", number]
    elif _ASKS_NAME.search(text):
        first = ["Camille", number]
    elif (ASKS_NUMBER.search(text) or _ASKS_AMOUNT.search(text)) and "/" not in text:
        first = [number, *options]
    elif _ASKS_ENTER.search(text):
        first = ["", *options, number]
    else:
        first = [*options, number]
    rest = [
        *_PAIRS[:1],
        "o",
        "n",
        *NUMBERS[1:],
        *_OTHER_NUMBERS,
        *_WORDS,
        "noir",
        "Camille",
        *_PAIRS,
        *("OUI", "NON", "jouer", "play"),
        *re.findall(r"(?<![\w'’])[^\W\d]{1,7}(?![\w'’])", prompt.text[-100:])[-12:],
    ]
    return list(dict.fromkeys([*first, *rest]))


def is_amount(answer: str) -> bool:
    return answer in (*NUMBERS, *_OTHER_NUMBERS)


def is_pair(answer: str) -> bool:
    return answer in _PAIRS
