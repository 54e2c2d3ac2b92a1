"""What the statement and the solution's text say about one parameter."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import structs

from graders.languages.routines import Aspect, Comparison, Routine, Routines, reached
from graders.text import fold

_WORDS = {
    "sorted": r"\b(triee?s?|sorted|ordonnee?s?|ordered|(de)?croissante?s?|(in|de)creasing|(a|de)scending)\b|"
    r"dicho|binary.?search|bisect|fusion|merge",
    "search-tree": r"\b(abrs?|bst|triee?s?|ordonnee?s?|sorted|ordered)\b|recherche|search|inferieur|superieur|"
    r"plus (petit|grand)|smaller|less|greater|larger",
    "distinct": r"distinct|differente?s\b|sans doublon|no (two|duplicate)|all different|without duplicate|deux a deux",
    "non-empty": r"non.?vide|pas vide|jamais vide|non.?empty|not (be )?empty|never empty|au moins une? |at least one",
    "empty": r"\bvides?\b|\bempty\b",
    "signed": r"\b(entiers|integers|nombres|numbers|relatifs?)\b|"
    r"(valeur|element|etiquette|value|item|label)s?'? (est |is )?(un |an )?(entier|integer)",
    "zero": r"(>=|≥) ?0\b(?![.,]\d)|positi\w+ ou nul|non.?negati|\bnaturels?\b|\b(zero|0) (or more|ou plus)",
    "from-zero": r"partir de (0|zero)|commenc\w+ a (0|zero)|(from|at) (0|zero)\b|(0|zero).(based|indexed)",
    "interval": r"interval|creneau|\bplages?\b|\bslots?\b|\bdebut\b.{1,20}\bfin\b|\bstart\b.{1,20}\bend\b",
    "square": r"\bcarree?s?\b|\bsquare\b|\bn ?[x×] ?n\b",
    "oblong": r"rectangul|\b([a-z]) ?[x×] ?(?!\1)[a-z]\b|len\(\w+\[0\]\)|"
    r"(listes|lignes|lists|rows)[a-z ]{0,20} (meme longueur|(same|equal) length)",
    "strict": r"strictly (in|de)creasing|strictly (a|de)scending|strictement (de)?croissant",
    "decimal": r"(string|chaine|suite|sequence|code) (de caracteres )?(of|de) (\w+ )?(digits|chiffres)\b(?! binaires)",
    "digits": r"(letters|lettres),? (and|or|et|ou)? ?(de |des )?(digits|chiffres)|alphanum",
    "unsigned": r"positi|natur|non.?negati|\b(zero|0) (or more|ou plus)|"
    r"\b(notes?|ages?|prix|prices?|grades?|marks?|scores?)\b",
    "not-zero": r"> ?0\b(?![.,]\d)|(>=|≥) ?1\b|strict\w+ positi|\bnon.?nuls?\b|non.?zero|"
    r"(au moins|at least) 1\b(?![.,]\d| \w)|(greater than|above|superieure?s? a) (0|zero)\b(?![.,]\d)",
    "case": r"\bcasse\b|majuscul|\bcase\b|upper.?case|capital",
    "one-case": r"(que des|uniquement( des| de| en)?|only) (lettres )?(minuscules|lower.?case)|lower.?case( \w+)? only",
    "drawing": r"grille|grid|plateau|board|labyrinthe|maze|(meme longueur|(same|equal) length)",
    "ties": r"\b(premiere?s?|first|derniere?s?|last|egalite|ex.?aequo|ties?|stable|leftmost|earliest)\b",
    "any-answer": r"n'importe (le|la)quel|l'une? quelconque|any (one|of them|such|valid)|either one|"
    r"whichever|\b(renvoie|retourne|returns?) (un indice|une position|an index|a position)",
    "any-integer": r"(entier|nombre)s? (quelconque|relatif)|any (integer|number)|(peu\w+ etre|may be|can be) negati",
    "any-order": r"n'importe quel ordre|ordre (quelconque|indifferent|n'a pas d'importance|n'importe pas)|"
    r"ordre[^.]{0,70}(sans importance|indifferent|ne compte pas|libre)|"
    r"peu importe l'ordre|any order|order (does not|doesn't) matter",
    "inner-order": r"ordre[^.]{0,40}(dans|au sein de|a l'interieur de) chaque|order[^.]{0,40}(within|inside|in) each",
    "unchanged": r"ne (doit |doivent )?(pas )?(etre )?modifi\w+ pas|ne doi\w+ pas (etre )?modifi|sans (la |le |les )?modifier|"
    r"not (be )?(modif|chang|mutat)|without (modif|chang|mutat)|"
    r"(never|neither \w+ (may|must|should)) (modif|chang|mutat)|"
    r"unchanged|inchangee?|\bintacte?s?\b|untouched|leave [\w ]{1,25} as (it is|they are)",
    "in-place": r"en place|sur place|in.place",
    "recursive": r"recursi",
}
_RANGE = re.compile(
    r"(?:entre|between) (?:the years |les annees )?(-?\d+) (?:et|and) (-?\d+)|(?<![\w.])(-?\d+) ?(?:a|to|\.\.) ?(-?\d+)\b"
    r"|(-?\d+) ?(?:<=|≤) ?\w+ ?(?:(?:<=?|≤) ?[a-z]\w* ?)?(?:<=|≤) ?(-?\d+)"
)
# `a, b and c are integers `, just before a range.
_SUBJECTS = re.compile(r"((?:\w+(?:, | et | and ))*\w+) (?:sont|est|are|is) [a-z ]{0,30}$")
_CHOICES = re.compile(
    r"(?:one of|among|parmi|vaut|either) \W?(-?\d+(?:(?:, | o[ur] | et | and )-?\d+)+)"
)
_GIVEN = r"\b(donnee?s?|given|recoit|receives|takes|prend)\b"
RETURNED = re.compile(r"renvo[iy]|retourn|return|result|produi|yield|output")
_USUAL_RANGES = {
    "mois": (1, 12),
    "month": (1, 12),
    "heure": (0, 23),
    "hour": (0, 23),
    "minute": (0, 59),
}


def sections(statement: str, names: Collection[str]) -> dict[str, str]:
    """The paragraphs about each name: from one that names it up to one that names another."""
    found = dict.fromkeys(names, "")
    current, waiting = list(names), ""
    for paragraph in re.split(r"\n\s*\n|\n(?=\s*(?:[-*]|\d+[.)]) )|(?<=\.)\n(?=`\w+\()", statement):
        named = [name for name in names if re.search(rf"\b{re.escape(name)}\b", paragraph)]
        if not named and paragraph.lstrip().startswith("##"):
            current, waiting = [], paragraph
            continue
        current = named or current
        waiting += "" if current else f"\n{paragraph}"
        for name in current:
            found[name] += f"{waiting}\n{paragraph}\n"
        waiting = "" if current else waiting
    return found if len(names) > 1 else dict.fromkeys(names, statement)


class Evidence:
    """About a routine, or with `about` about one of its parameters."""

    def __init__(self, routines: Routines, routine: Routine, section: str, *, raises: bool) -> None:
        """`raises` says whether the exceptions that it raises are asked of students too."""
        self.routine, self.parameter, self.raises = routine, "", raises
        self.routines = routines
        prose = re.sub(r"(?m)^\s*(>>>|\.\.\.).*$", "", f"{section}\n{routine.documentation}")
        names = " ".join([routine.name, *(parameter.name for parameter in routine.parameters)])
        self.written, self.prose = prose, fold(prose)
        # What a constructor is given, the methods compare as an attribute of the same name.
        owner, _, member = routine.name.partition(".")
        methods = [
            r
            for name, r in routines.items()
            if member == "__init__" and name.startswith(f"{owner}.")
        ]
        self._compared = routine.comparisons + [
            structs.replace(c, parameter=c.parameter.lstrip("._"))
            for method in methods
            for c in method.comparisons
            if c.parameter.startswith(".")
        ]
        if len(routine.parameters) == 1 and not routine.comparisons:
            # Its only argument meets the guards of whatever it calls, perhaps on another scale.
            guards = (
                c
                for r in reached(routines, routine.name)
                for c in r.comparisons
                if c.role == "raise"
            )
            self._compared += [
                structs.replace(
                    c,
                    parameter=routine.parameters[0].name,
                    constant=c.constant * 2 if c.constant < 0 else c.constant,
                )
                for c in guards
                if type(c.constant) in (int, float) and c.aspect == "value"
            ]
        self._text = f"{self.prose} {fold(names).replace('_', ' ')}"
        used = list(reached(routines, routine.name)) or [routine]
        self.constants: list[Any] = [constant for one in used for constant in one.constants]
        self.uses = {name.rpartition(".")[2] for one in used for name in one.uses}
        self.is_recursive = any(
            one.name in other.calls
            for one in used
            for other in used[1:] + used[:1]
            if one is other or one is used[0]
        )
        # Facts that only running the solution can give.
        self.is_predicate = self.gives_empty = self.rearranges = self.ignores_sign = False
        self.is_keyed_by_items = self.gives_position = False
        self.has_the_numbers = False
        """Whether no other parameter holds one."""
        self.may_overflow = self.ignores_order = self.ignores_repeats = False

    def about(self, parameter: str) -> "Evidence":
        other = object.__new__(Evidence)
        vars(other).update(vars(self), parameter=parameter)
        return other

    def says(self, idea: str) -> bool:
        return bool(re.search(_WORDS[idea], self.prose if idea == "signed" else self._text))

    def comparisons(self, *aspects: Aspect) -> list[Comparison]:
        """Those with a constant. A guard that raises counts only if the exception is required."""
        return [
            c
            for c in self._compared
            if c.parameter == self.parameter
            and c.aspect in aspects
            and not c.other
            and (c.role != "raise" or self.raises)
        ]

    def stated_ranges(self) -> Iterator[tuple[int, int, bool]]:
        """Each with whether it is plainly about this parameter."""
        name = fold(self.parameter)
        for found in _RANGE.finditer(self.prose):
            low, high = map(int, filter(None, found.groups()))
            around = self.prose[max(found.start() - 25, 0) : found.end()]
            subjects = _SUBJECTS.search(self.prose[: found.start()][-80:].replace("'", ""))
            named = (around if len(name) > 1 else "") + f" {subjects[1] if subjects else ''}"
            yield low, high, bool(name and re.search(rf"\b{re.escape(name)}\b", named))
        if re.search(r"\b(notes?|marks?) (sur|out of) 20\b", self.prose):
            yield 0, 20, name.startswith(("note", "mark"))
        if name in _USUAL_RANGES:
            yield *_USUAL_RANGES[name], True

    @property
    def frees_order(self) -> bool:
        """Whether the result may come in any order. The same words are used of what is given."""
        names = [re.escape(fold(p.name)) for p in self.routine.parameters if len(p.name) > 1]
        given = "|".join([_GIVEN, *(f"'{name}'" for name in names)])
        return any(
            RETURNED.search(sentence) or not re.search(given, sentence)
            for sentence in re.split(r"(?<=\.)\s", self.prose)
            if re.search(_WORDS["any-order"], sentence)
        )

    @property
    def is_any_integer(self) -> bool:
        """Said of the parameter named last before it, if any. That Python takes index -1 is luck."""
        names = [re.escape(fold(parameter.name)) for parameter in self.routine.parameters]
        for found in re.finditer(_WORDS["any-integer"], self.prose):
            sentence = re.split(r"\.\s", self.prose[: found.start()])[-1]
            lists = re.findall(rf"(?:'(?:{'|'.join(names)})'(?:, | et | and )?)+", sentence)
            if not lists or f"'{fold(self.parameter)}'" in lists[-1]:
                return bool(lists) or self.parameter not in self.routine.positions
        return False

    @property
    def allows_zero(self) -> bool:
        """Whether the statement says so, and of nothing else that it could mean."""
        name = re.escape(fold(self.parameter))
        if self.parameter in self.routine.positions and self.says("from-zero"):
            return True
        if (len(self.routine.parameters) == 1 or self.has_the_numbers) and self.says("zero"):
            return not self.says("not-zero")
        floor = r"( ?(>=|≥) ?| (est |is )?(compris |un entier )?(entre|between) )0\b(?![.,]\d)"
        return bool(name and re.search(rf"\b{name}'?({floor}|[a-z, ]{{0,40}}ou nul)", self.prose))

    def stated_choices(self, values: Collection[float]) -> list[int]:
        """The numbers of `one of 10, 20 or 50`, if the examples keep to them."""
        for listed in _CHOICES.findall(self.prose):
            numbers = [int(number) for number in re.findall(r"-?\d+", listed)]
            if values and {*values} <= {*numbers}:
                return numbers
        return []

    @property
    def is_opened(self) -> bool:
        return self.parameter in self.routine.opened

    @property
    def allows_empty(self) -> bool:
        """Whether the teacher has shown that an empty one is part of the exercise."""
        if self.says("non-empty"):
            return False
        asked = (
            c.operator == "empty"
            or c.constant in ([], (), "", {})
            or (c.aspect == "length" and _admits_zero(c))
            for c in self.comparisons("value", "length")
            if c.role in ("branch", "raise")
        )
        return self.says("empty") or self.gives_empty or any(asked)


def _admits_zero(comparison: Comparison) -> bool:
    """Whether it sets apart a range of small numbers that holds 0, as `n == 0` and `n < 2` do."""
    constant, operator = comparison.constant, comparison.operator
    if type(constant) not in (int, float) or operator == "%":
        return False
    return constant == 0 or (operator in ("<", "<=", ">", ">=") and 0 < constant <= 2)


def admits_zero(comparisons: list[Comparison]) -> bool:
    return any(_admits_zero(c) for c in comparisons if c.role in ("branch", "raise"))
