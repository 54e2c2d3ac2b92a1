"""What a statement promises of the inputs in prose, which the solution need never check.

Its words say which conditions are worth a try. One is assumed only if every example meets it.
"""

import re
from collections.abc import Callable, Iterator
from itertools import permutations

from graders.authoring.inference.bounds import bounds_in
from graders.authoring.inference.evidence import RETURNED, Evidence
from graders.checks.calls.assuming import satisfies
from graders.languages.routines import Comparison
from graders.text import fold
from graders.values import Value

_PROMISE = re.compile(
    r"toujours|jamais|always|never|assume|suppos|garanti|guarante|bien forme|well.formed"
)
_CONDITION = re.compile(r"\b(si|s'il|if|when|quand|lorsqu\w*|sinon|otherwise|raises?|leve)\b")
_WELL_FORMED = re.compile(r"bien (forme|parenthes)|well.formed|\blegale?\b|coherente?\b|consistent")
_ABOUT_CALLS = re.compile(
    r"\bon n(e |')\w+ (jamais|que)\b|jamais appele|never (be )?(call|play|ask)|only (be )?called"
    r"|(always|toujours).{0,40}(increasing|croissant|chronolog)"
)
_AT_LEAST = re.compile(
    r"(?:(?:au moins|at least) |\b(?=\w+ (?:or more|ou plus)))(\w+)((?: \w+)? (?:diff|distin))?"
)
_NO_OVERLAP = r"(never|not|non|no two \w+)[ -]overlap|ne se (chevauch|recouvr)\w+|disjoint"
_COUNTS = {
    "deux": 2,
    "two": 2,
    "trois": 3,
    "three": 3,
    "quatre": 4,
    "four": 4,
    "2": 2,
    "3": 3,
    "4": 4,
}
_NO_TIES = r"(jamais|pas|aucune?) (d')?(ex.?aequo|egalite)|\bno (ties|two)|never (a )?tie|distinct|(all|tou\w+) differ"


def clauses(text: str) -> list[str]:
    """Those that describe what is given, and not what to do with it."""
    parts = re.split(r"(?<=[.;])\s|\n\s*\n|\n(?=\s*[-*>])", re.sub(r"(?m)^\s*(>>>|#).*$", "", text))
    return [
        " ".join(part.split())
        for part in parts
        if _PROMISE.search(plain := fold(part))
        or not (RETURNED.search(plain) or _CONDITION.search(plain))
    ]


def conditions(examples: list[dict[str, Value]], evidence: Evidence) -> list[str]:
    reader = _Reader(examples)
    found = [c for clause in clauses(evidence.written) for c in reader.conditions(fold(clause))]
    if not (evidence.is_predicate or evidence.raises):
        found += reader.shapes(evidence.prose)
    return found


def bounds(values: list[float], evidence: Evidence) -> list[Comparison]:
    """On a number, as if the solution asserted them. What it tests for itself is no promise."""
    name = evidence.parameter
    tests = (c for c in evidence.comparisons("value") if c.operator != "%")
    is_tested = any(c.role in ("branch", "raise") for c in tests)
    return [
        Comparison(name, "value", sign, "assert", number)
        for clause in map(fold, clauses(evidence.written))
        if name and (_PROMISE.search(clause) or not is_tested)
        for sign, number in bounds_in(clause, fold(name))
        if all(satisfies(f"x {sign} {number}", {"x": value}) for value in values)
    ]


def unmet_about_arguments(evidence: Evidence, assumed: list[str], domains: dict[str, str]) -> str:
    """A promise of well-formed input that nothing in the entry keeps."""
    is_kept = any(re.search(r"roman|format\[|date\[|self|directed", d) for d in domains.values())
    has_form = any(re.search(r"\b(str|list|tuple|dict)\b", d) for d in domains.values())
    if assumed or is_kept or not has_form or evidence.is_predicate or evidence.raises:
        return ""
    return next((c for c in clauses(evidence.written) if _WELL_FORMED.search(fold(c))), "")


def unmet_about_calls(statement: str, is_checked: Callable[[str], bool]) -> str:
    """A promise about when a method is called, which only the solution can keep."""
    found = (clause for clause in clauses(statement) if _ABOUT_CALLS.search(fold(clause)))
    return next((clause for clause in found if not is_checked(fold(clause))), "")


class _Reader:
    def __init__(self, examples: list[dict[str, Value]]) -> None:
        self._examples = examples
        self._series, self._wholes = self._of(list, tuple, str), self._of(int)
        self._lists = self._of(list, tuple)

    def _of(self, *kinds: type) -> list[str]:
        names = filter(str.isidentifier, self._examples[0])
        return [n for n in names if all(type(e.get(n)) in kinds for e in self._examples)]

    def _kept(self, *candidates: str) -> list[str]:
        return [c for c in candidates if all(satisfies(c, e) for e in self._examples)]

    def conditions(self, clause: str) -> Iterator[str]:
        named = [n for n in self._examples[0] if re.search(rf"\b{re.escape(fold(n))}\b", clause)]

        def meant(names: list[str]) -> list[str]:
            return [name for name in names if name in named] or names

        of_numbers = {b for n in self._of(int, float) for b in bounds_in(clause, fold(n))}
        for count, differ in _AT_LEAST.findall(clause):
            is_count = count in _COUNTS and (">=", _COUNTS[count]) not in of_numbers
            for name in meant(self._series) if is_count else ():
                yield from self._kept(
                    f"len({f'set({name})' if differ else name}) >= {_COUNTS[count]}"
                )
        if re.search(r"permutation|une (seule )?fois|\bonce\b|\b[01] (a|to) n\b", clause):
            yield from (c for name in meant(self._lists) for c in self._numbering(name)[:1])
        for number in re.findall(r"(?<![\w.])-?\d+\b", clause):
            for name in meant(self._lists):
                if re.search(r"derni|\blast\b|termin|\bends?\b|finit", clause):
                    yield from self._kept(f"{name}[-1] == {number}")
                elif re.search(rf"(contient|contains|includes)[a-z ]{{0,15}} {number}\b", clause):
                    yield from self._kept(f"{number} in {name}")
        if re.search(
            r"present|figure|apparti|appara|belongs|appears|occurs|\b(is in|est dans)\b", clause
        ):
            pairs = permutations(self._examples[0], 2)
            yield from self._kept(*(f"{a} in {b}" for a, b in pairs if b in self._series))
        yield from self._multiples(clause, meant)
        yield from self._sizes(clause, named)
        yield from self._capped(clause, named)
        if re.search(_NO_OVERLAP, clause):
            yield from self._kept(*(f"are_apart({name})" for name in meant(self._lists)))
        if re.search(_NO_TIES, clause):
            yield from (c for name in self._lists for c in self._unique(name, clause, int, float))

    def shapes(self, prose: str) -> Iterator[str]:
        """What examples hardly ever are by accident."""
        for name in self._series:
            values = [example[name] for example in self._examples]
            texts = [str(value) for value in values]
            if any(re.search(r"\d\W*[-+*/]\W*$", text) for text in texts):
                yield from self._kept(f"is_postfix({name})")
            if isinstance(values[0], str) and _WELL_FORMED.search(prose) and "(" in "".join(texts):
                yield from self._kept(f"is_balanced({name})")
            if isinstance(values[0], str) and re.search(r"[A-Z][a-z][A-Z\d]", " ".join(texts)):
                # Symbols, as in a formula, and not words.
                yield from self._kept(f"not re.search('[a-z][a-z]', {name})")
            if name in self._lists and re.search(r"gagn|vainq|\bwin", prose):
                yield from self._kept(f"has_one_winner({name})")
            if name in self._lists and "date" in prose and all(len(value) == 3 for value in values):
                orders = (f"is_date(*{name}[::-1])", f"is_date(*{name})")
                yield from self._kept(*orders)[:1]
            if name in self._lists and max(map(len, values)) > 3:
                yield from self._unique(name, "", str)[:1]

    def _capped(self, clause: str, named: list[str]) -> Iterator[str]:
        """One number is a ceiling on all that another argument holds."""
        for cap in (name for name in self._wholes if name in named):
            if re.search(rf"\b[01] (a|to|et|and) '?{re.escape(fold(cap))}\b", clause):
                sign = "<" if re.search(rf"{re.escape(fold(cap))}'? ?- ?1", clause) else "<="
                tests = (f"all(v {sign} {cap} for v in integers_in({n}))" for n in self._lists)
                yield from self._kept(*tests)
            if re.search(r"\b(no word|aucun mot)\b", clause):
                tests = (f"all(len(w) <= {cap} for w in {n}.split())" for n in self._of(str))
                yield from self._kept(*tests)

    def _numbering(self, name: str) -> list[str]:
        once = f"len(set({name})) == len({name})"
        return self._kept(
            f"sorted({name}) == list(range(len({name})))",
            f"sorted({name}) == list(range(1, len({name}) + 1))",
            f"{once} and all(0 < n <= len({name}) + 1 for n in {name})",
            f"{once} and all(0 <= n <= len({name}) for n in {name})",
        )

    def _unique(self, name: str, clause: str, *kinds: type) -> list[str]:
        """Fields that no two records share: those that the clause names, or else of these kinds."""
        rows = [row for example in self._examples for row in example[name]]
        first = rows[0] if rows and isinstance(rows[0], dict | tuple) else {}
        fields = dict(first if isinstance(first, dict) else enumerate(first))
        words = {word.removesuffix("s") for word in re.findall(r"[a-z]{3,}", clause)}
        tests = {key: f"len({{row[{key!r}] for row in {name}}}) == len({name})" for key in fields}
        named = (tests[key] for key in fields if fold(str(key)).removesuffix("s") in words)
        others = (tests[key] for key, value in fields.items() if type(value) in kinds)
        return self._kept(*named) or self._kept(*others)

    def _multiples(self, clause: str, meant: Callable[[list[str]], list[str]]) -> Iterator[str]:
        is_length = re.search(
            r"longueur|taille|length|size|nombre (im)?pair|(odd|even) number of", clause
        )
        terms = [f"len({n})" for n in meant(self._series)] if is_length else []
        terms = terms or meant(self._wholes)
        if re.search(r"\b(impaire?|odd)\b", clause):
            yield from self._kept(*(f"{term} % 2 == 1" for term in terms))
        elif re.search(r"\b(pair|even)\b(?! of| if| when)|(longueur|taille) paire", clause):
            yield from self._kept(*(f"{term} % 2 == 0" for term in terms))
        elif re.search(r"(puissance de|power of) (2|deux|two)\b", clause):
            yield from self._kept(*(f"{term}.bit_count() == 1" for term in terms))
        elif re.search(r"multiple (de|of)|divisible", clause) and _PROMISE.search(clause):
            by = [*self._wholes, *re.findall(r"(?:de|of|par|by) (\d+)\b(?![.,]\d)", clause)]
            yield from self._kept(*(f"{a} % {b} == 0" for a in terms for b in by if a != b))

    def _sizes(self, clause: str, named: list[str]) -> Iterator[str]:
        def sizes(name: str) -> list[str]:
            if name not in self._series:
                return [name] if name in self._wholes else []
            has_rows = self._kept(f"isinstance({name}[0], list | tuple)")
            return [f"len({name}[0])"] * len(has_rows) + [f"len({name})"]

        names = named if len(named) > 1 else [*self._examples[0]]
        for one, other in permutations(names, 2):
            pairs = [(a, b) for a in sizes(one) for b in sizes(other)]
            if re.search(r"autant|as many", clause) and names.index(one) < names.index(other):
                yield from self._kept(*(f"{a} == {b}" for a, b in pairs[1:] + pairs[:1]))[:1]
            elif re.search(
                r"memes? (taille|longueur|dimension)|same (length|size|dimension|shape)", clause
            ):
                alike = zip(sizes(one)[::-1], sizes(other)[::-1], strict=False)
                yield from self._kept(*(f"{a} == {b}" for a, b in alike if one < other))
            elif len(named) > 1 and re.search(
                r"longer|shorter|larger|smaller|greater|less|exceed|at most|au plus|depass"
                r"|plus (long|court|grand|petit)|inferieur|superieur",
                clause,
            ):
                yield from self._kept(*(f"{a} <= {b}" for a, b in pairs[-1:]))
