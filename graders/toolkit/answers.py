"""What to try at a prompt that we have never seen. The wording only decides the order."""

import re
from collections.abc import Sequence
from typing import Literal

from graders.running.dialogue import Prompt
from graders.text import fold
from graders.toolkit.trial import Trial

Want = Literal["name", "number", "pause", "choice"]

NAME = "Camille"
_WORDS = ["o", "n", "oui", "non", "y", "yes", "no", "O", "N", "Y", "Oui", "Non", "1", "2", "0", ""]
_RARE_WORDS = ["q", "Q", NAME, "OUI", "NON", "jouer", "play"]
_WORD = re.compile(r"[^\W\d_][^\W_]{0,14}")
_MAX_WRITTEN = 30

_OPTION_PATTERNS = (
    r"(?<![\w/])(\w{1,9}) ?/ ?(\w{1,9})(?: ?/ ?(\w{1,9}))?",
    r"(?<!\w)['\"«\[(<] ?([^\W\d]{1,9}|[1-4]) ?['\"»\])>]",
    r"(?:^|[ (,|])([0-4]|[A-Za-z]) ?(?:[-.:=)>]+ ?|pour |to |for |si )(?=[^\W\d]{2})",
    r"(?:[Tt]ape[zr]?|[Ee]ntre[zr]|sur|[Pp]ress|[Tt]ype|[Ee]nter|[^\W\d]{3} ?[:=]) ([A-Za-z1-4])(?![\w'’])",
    r"\b([^\W\d]{1,9}) (?:ou|or) ([^\W\d]{1,9})\b",
)
_ASKS_NAME = re.compile(r"\b(nom|prenom|pseudo\w*|name|appel\w+|qui e\w+|who are)\b")
_ASKS_ENTER = re.compile(r"\b(entree|touche|press)\b")
_ASKS_NUMBER = re.compile(r"numero|number|chiffre|nombre|combien|somme|montant|how m")
_ASKS_IF_SURE = re.compile(r"\b(sure?|confirm\w*|certaine?|vraiment|really)\b")
_TO_LEAVE = re.compile(
    r"(?<![\w-])(-?\w{1,9})\W{1,3}(?:pour|to) (?:quit|part|sort|arr.t|stop|fin|termin|exit|leave|end)"
)


def question(prompt: Prompt) -> str:
    """The prompt's last line, in plain lower case."""
    return fold(prompt.text.strip().rpartition("\n")[2])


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


def seems_to_want(prompt: Prompt) -> Want | None:
    """A first guess from French and English keywords, which only an experiment can confirm."""
    text = question(prompt)
    if _ASKS_NAME.search(text):
        return "name"
    if _ASKS_NUMBER.search(text) and "/" not in text:
        return "number"
    if _ASKS_ENTER.search(text):
        return "pause"
    return "choice" if offered(prompt) else None


def asks_to_confirm(prompt: Prompt) -> bool:
    """Rather than for another try at what was just typed."""
    return bool(_ASKS_IF_SURE.search(question(prompt))) or seems_to_want(prompt) in (
        "choice",
        "pause",
    )


def guesses(
    prompt: Prompt, number: str = "1", others: Sequence[str] = (), want: Want | None = None
) -> list[str]:
    """Everything worth typing, the likeliest first.

    `number` is the one to type if a number is wanted, and `others` are the exercise's own
    answers. `want` overrules the prompt's wording: after a game, a prompt offers a choice.
    """
    options = offered(prompt)
    first = {
        "name": [NAME, number],
        "number": [number, *options],
        "pause": ["", *options, number],
        "choice": [*options, *(("o", "n") if want else ()), number],
        None: [number],
    }[want or seems_to_want(prompt)]
    shown = re.findall(r"(?<![\w'’])[^\W\d]{1,7}(?![\w'’])", prompt.text[-100:])[-12:]
    return list(dict.fromkeys([*first, *others, *_WORDS, *_RARE_WORDS, *shown]))


def written_words(trial: Trial) -> list[str]:
    """The strings in the program's code that could be answers, such as "encore"."""
    student = trial.student
    outlines = map(student.language.outline, student.submission.used_sources().values())
    words = (text for outline in outlines for text in outline.strings if _WORD.fullmatch(text))
    return list(dict.fromkeys(words))[:_MAX_WRITTEN]


def ways_to_leave(prompt: Prompt) -> list[str]:
    """What the text says to type in order to leave, as in "-1 to quit"."""
    return [match[1] for match in _TO_LEAVE.finditer(prompt.text[-2000:])]
