"""Whether a sentence in a student's words says what one of the solution's does, or its opposite."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from graders.checks.dialogue.lines import Line, slots_of, words_of
from graders.text import fold
from graders.tokens import stem, tokens

Stance = Literal["right", "rival"]

_LITTLE_WORDS = (
    "le la les l un une des de du d c ce cet cette ceci est sont vous tu avez as etes es il elle "
    "y votre ton ta et en n ne the an is are it you your have has that this of to"
)
_FILLERS = frozenset(map(stem, _LITTLE_WORDS.split()))
NEGATIONS = frozenset(["pas", "non", "not", "no", "isn", "aren", "doesn", "aucun", "aucune"])
_SMALL = r"(?:petite?|bas(?:se)?|faible|small|low|little)"
_BIG = r"(?:grande?|haute?|elevee?|forte?|big|high|large|much)"
_MORE = rf"plus {_BIG}|superieure?|au.dessus|higher|bigger|larger|greater|above"
_LESS = rf"plus {_SMALL}|moins {_BIG}|inferieure?|(?:en|au).dessous|lower|smaller|below"
# Said of the player's guess, "bigger" asks for the opposite of what it asks said of the secret.
_GUESS = r"(?:votre|ton|ta|your|vous etes|tu es|proposition est|guess is)\b[^.!,]*"
_SCALES = [
    [
        ("go-up", rf"(?:trop|too) {_SMALL}|pas assez|{_GUESS}(?:{_LESS})"),
        ("go-down", rf"(?:trop|too) {_BIG}|{_GUESS}(?:{_MORE})"),
        ("go-up", rf"{_MORE}|monte[zr]?|augmente[zr]?"),
        ("go-down", rf"{_LESS}|descende?[sz]|diminue[zr]?|baisse[zr]?"),
        ("go-up", r"(?:c'est |^)plus(?= *[!.,]|$)|more|up"),
        ("go-down", r"(?:c'est |^)moins(?= *[!.,]|$)|less|down"),
    ],
    [("odd", "impaire?|odd"), ("even", "paire?|even")],
    [
        ("tie", "egalite|match nul|ex.aequo|tie|draw"),
        ("lost", r"(?:ordinateur|ordi|machine|computer|je|j'ai|i) (?:a )?(?:gagne|wins?|won)"),
        ("lost", "perdu|perdez|perds|dommage|defaite|lost|lose"),
        ("won", "gagne[zs]?|victoire|won|win|bravo|felicitations|congratulations|well done"),
    ],
    [
        ("no", "faux|fausse|false|incorrecte?|invalide?|mauvaise?|wrong|rate|^non|^no|refusee?"),
        ("yes", "vraie?|true|correcte?|valide?|bonne|right|exact|juste|bravo|^oui|^yes|acceptee?"),
    ],
    [("below-zero", "negati(?:f|ve)"), ("above-zero", "positi(?:f|ve)"), ("zero", "nul|zero")],
]
_ERROR = re.compile(
    r"\b(erreur|error|usage|inconnue?|unknown|introuvable|not found|n'existe pas|does not exist"
    r"|doit|doivent|devez|must|hors|out of range|(?:non|pas|not) (?:un |une |a )?(?:valide?|nombre|number)"
    r"|i[nm](?P<root>valid|correct|possible)e?)\b"
)


class Sentence(Struct, frozen=True):
    template: str
    text: str


@lru_cache(maxsize=1024)
def senses(text: str) -> dict[int, str]:
    """On each scale of common opposites that the text touches, where it stands."""
    plain, found = fold(text), {}
    for index, scale in enumerate(_SCALES):
        for sense, pattern in scale:
            if match := re.search(rf"(?<!\w)(?:{pattern})(?!\w)", plain):
                before = re.findall(r"\w+", plain[: match.start()])[-3:]
                if not NEGATIONS.intersection(before[-2:]) or sense.startswith("go"):
                    found[index] = sense
                break
    return found


def is_complaint(text: str, others: Iterable[str] = ()) -> bool:
    """`Invalid` is none for a program that also says `Valid`, among its `others`."""
    if not (found := _ERROR.search(fold(text))):
        return False
    plain = (fold(other) for other in others if found["root"] and len(other.split()) <= 4)
    opposite = rf"\b{found['root']}e?\b"
    return not any(re.search(opposite, other) and not _ERROR.search(other) for other in plain)


def telling(template: str, others: Iterable[str]) -> list[str]:
    """The words of a template that none of the others has. Symbols, if no word tells."""
    known = {piece for other in others for piece in other.split()}
    words = [word for word in words_of(template) if word not in known]
    if words:
        return [word for word in words if word not in _FILLERS] or words
    if any(set(words_of(other)) == set(words_of(template)) for other in others):
        return [p for p in template.split() if p not in known and not slots_of(p)]
    return []


def keys(template: str, rivals: Sequence[str]) -> list[list[str]]:
    """Groups of words, one of each of which it takes to tell this line from all its rivals."""
    if not rivals:
        return [telling(template, []) or template.split()]
    if len(rivals) == 1 and (subject := subject_of(template, rivals[0])):
        return [subject]
    groups: list[list[str]] = []
    for group in sorted(filter(None, (telling(template, [r]) for r in rivals)), key=len):
        if not any(set(group) & set(chosen) for chosen in groups):
            groups.append(group)
    return groups


class Synonyms:
    """The spec's `synonyms`: each of the student's phrases becomes the solution's."""

    def __init__(self, synonyms: Mapping[str, str]) -> None:
        pairs = [([t.key for t in tokens(own)], same) for own, same in synonyms.items()]
        self._pairs = sorted((pair for pair in pairs if pair[0]), key=lambda pair: -len(pair[0]))

    def applied(self, text: str) -> str:
        return "\n".join(map(self._line, text.split("\n"))) if self._pairs else text

    def _line(self, line: str) -> str:
        found, pieces, at, copied = tokens(line), [], 0, 0
        while at < len(found):
            for own, same in self._pairs:
                if [token.key for token in found[at : at + len(own)]] == own:
                    last = found[at + len(own) - 1]
                    pieces += [line[copied : found[at].start], same]
                    at, copied = at + len(own) - 1, last.start + len(last.text)
                    break
            at += 1
        return "".join(pieces) + line[copied:]


def label_of(line: Line, at: int) -> list[str]:
    """The words between a value and the one before, the nearest first. Or else those after it."""
    start = max((value.end for value in line.values if value.end <= at), default=0)
    end = min((value.first for value in line.values if value.first > at), default=len(line.tokens))
    sides = reversed(line.tokens[start:at]), line.tokens[at + 1 : end]
    before, after = ([stem(t.key) for t in side if t.kind == "word"] for side in sides)
    words = after if line.values and not line.values[0].first else before
    return [word for word in words if word not in _FILLERS and f"({word})" not in line.text]


def denies(template: str) -> bool:
    return bool(NEGATIONS.intersection(template.split()))


def subject_of(one: str, other: str) -> list[str]:
    """What one of two lines affirms and the other denies, if they differ in nothing else."""
    words = [{*words_of(t)} - _FILLERS - NEGATIONS for t in (one, other)]
    return sorted(words[0]) if words[0] == words[1] and denies(one) != denies(other) else []


@lru_cache(maxsize=1024)
def gist(template: str) -> tuple[str, ...]:
    """The same for `1 is left` and `2 are left`."""
    return tuple(telling(template, []) or template.split())


def _cognate(word: str, known: set[str]) -> str:
    """`maigreur` for `maigre`, if it is the only such word that the solution has."""
    roots = {other: other[: max(4, min(len(other), len(word)) - 2)] for other in known}
    kin = [other for other, root in roots.items() if len(root) >= 4 and word.startswith(root)]
    return kin[0] if len(kin) == 1 else word


def _stance_on(subject: list[str], line: Sentence, is_denied: bool) -> Stance | None:
    """`Non bissextile`, or plain `Non`, for `n'est pas bissextile`."""
    said = line.template.split()
    places = [at for at, word in enumerate(said) if word in subject]
    if places:
        is_no = bool(NEGATIONS.intersection(said[: places[-1]] + said[-1:]))
    elif answer := {"yes", "no"}.intersection(senses(line.text).values()):
        is_no = "no" in answer
    else:
        return None
    return "right" if is_no == is_denied else "rival"


@lru_cache(maxsize=4096)
def stance(line: Sentence, right: Sentence, rival: Sentence, sure: bool) -> Stance | None:
    """Which of two of the solution's lines the student's sides with, if that can be told.

    Unless `sure` that the two exclude each other, it takes all of the rival's words.
    """
    if line.template in (right.template, rival.template):
        return "right" if line.template == right.template else "rival"
    if by_sense := _stance_by_sense(line, right, rival):
        return by_sense
    if subject := subject_of(right.template, rival.template):
        return _stance_on(subject, line, denies(right.template))
    contrast = _Contrast(line, right.template, rival.template)
    if contrast.right_denies != contrast.rival_denies:
        return contrast.stance_by_negation()
    return contrast.stance_by_words(sure)


def _stance_by_sense(line: Sentence, right: Sentence, rival: Sentence) -> Stance | None:
    for scale, sense in senses(line.text).items():
        meant = [senses(sentence.text).get(scale) for sentence in (right, rival)]
        if None not in meant and meant[0] != meant[1] and sense in meant:
            return "right" if sense == meant[0] else "rival"
    # `Higher` for `Too small` needs no word in common with it to be no `Well done`.
    shared = senses(line.text).items() & senses(right.text).items()
    return "right" if any(sense not in senses(rival.text).items() for sense in shared) else None


class _Contrast:
    """A student's line, against the words that tell two of the solution's templates apart."""

    def __init__(self, line: Sentence, right: str, rival: str) -> None:
        self._right, self._rival, self._words = right, rival, words_of(line.template)
        self._known = {*words_of(right), *words_of(rival)}
        self._said = [_cognate(word, self._known) for word in line.template.split()]
        self._own, self._other = telling(right, [rival]), telling(rival, [right])
        self.right_denies = bool(NEGATIONS.intersection(self._own))
        self.rival_denies = bool(NEGATIONS.intersection(self._other))

    def stance_by_negation(self) -> Stance | None:
        """Where only one of the two denies something."""
        said = set(self._said)
        shares = said & set(gist(self._right)) & set(gist(self._rival))
        if bool(NEGATIONS & said) == self.right_denies:
            return "right" if shares or self.right_denies else None
        if said.intersection(self._own):
            return "right"
        familiar = {*self._right.split(), *self._rival.split()} | _FILLERS | NEGATIONS
        return "rival" if shares and familiar.issuperset(self._words) else None

    def stance_by_words(self, sure: bool) -> Stance | None:
        denied = set() if self.right_denies else _denied_among(self._said)
        affirmed, other = set(self._said) - denied, self._other
        has_own, others = bool(affirmed.intersection(self._own)), len(affirmed.intersection(other))
        is_all_rival = bool(other) and others == len(other)
        if has_own and is_all_rival and len(self._words) <= len(self._known):
            return "rival"
        if has_own or denied.intersection(other):
            return "right"
        is_mostly_rival = others * 2 > len(other)
        return "rival" if is_all_rival or (sure and is_mostly_rival) else None


def _denied_among(words: list[str]) -> set[str]:
    """Those that closely follow a negation."""
    return {w for at, w in enumerate(words) if NEGATIONS.intersection(words[max(at - 2, 0) : at])}
