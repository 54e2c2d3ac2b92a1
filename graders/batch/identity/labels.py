"""Who a file or folder's name stands for. Every word of it must be explained."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import accumulate
from typing import NamedTuple

from graders.batch.intake.roster import Person
from graders.batch.names import spellings, words

_JOINER = re.compile(r"(?i)[ _-](?:et|and|und|avec|with)[ _-]|[&+;]")
_JOINERS = {"et", "and", "und", "avec", "with", "binome"}
_LONGEST_NAME = 8
_LONGEST_LABEL = 24
_MOST_READINGS = 50
_MOST_OFFERS = 3


class Span(NamedTuple):
    """Words that are the whole name, login or number of each of these people."""

    people: frozenset[int]
    text: str
    """The words, run together."""

    @property
    def is_number(self) -> bool:
        return self.text.isdigit()


WordTest = Callable[[str], bool]
Reading = tuple[tuple[Span, ...], tuple[str, ...]]


class Names:
    """People are known here by their index."""

    def __init__(self, people: list[Person]) -> None:
        self._people = people
        self._exact: dict[str, set[int]] = defaultdict(set)
        self._joined: dict[str, list[tuple[int, set[int]]]] = defaultdict(list)
        self._by_word: dict[str, set[int]] = defaultdict(set)
        self._group_words = {word for person in people for word in words(person.group)}
        for index, person in enumerate(people):
            self._exact[" ".join(sorted(words(person.name)))].add(index)
            for spelling in spellings(person.name):
                self._joined["".join(spelling)].append((index, _cuts(spelling)))
            for word in words(person.name):
                self._by_word[word].add(index)
        for index, person in enumerate(people):
            for parts in filter(None, map(words, aliases(person))):
                # The login `lea` is also what any other Léa might call her file.
                others = set.intersection(*(self._by_word.get(word, set()) for word in parts))
                self._exact[" ".join(parts)] |= {index, *others}
                self._exact["".join(parts)] |= {index, *others}

    def is_part_of_a_name(self, word: str) -> bool:
        return word in self._by_word

    def mentions(self, label: str) -> bool:
        parts = words(label)[:_LONGEST_LABEL]
        spans = (span for start in range(len(parts)) for _, span in self._spans(parts, start))
        return any(not span.is_number or len(parts) == 1 for span in spans)

    def authors(self, label: str, is_noise: WordTest, is_weak: WordTest) -> list[int]:
        """Nobody, unless there is one way alone to read the label.

        A login or a number that `is_weak` can tell namesakes apart, and names nobody by itself.
        """
        parts = words(label)
        if len(parts) > _LONGEST_LABEL:
            return []
        readings = self._readings(parts, is_noise)
        fewest = min((len(rest) for spans, rest in readings if spans), default=0)
        found = {self._resolved(*r, is_weak) for r in readings if r[0] and len(r[1]) == fewest}
        # `lmartin-2` may be lmartin's second try, or lmartin2.
        run_together = self._exact.get("".join(parts), set()) if fewest else set()
        if len(found) != 1 or len(readings) == _MOST_READINGS:
            return []
        authors = found.pop()
        return sorted(authors) if run_together <= authors else []

    def likely(self, label: str) -> tuple[list[int], bool]:
        """Those whom it may stand for, and whether more than one word says so."""
        parts = words(label)[:_LONGEST_LABEL]
        votes = Counter(index for word in set(parts) for index in self._by_word.get(word, ()))
        for start in range(len(parts)):
            for _, span in self._spans(parts, start):
                votes.update(dict.fromkeys(span.people, _LONGEST_LABEL))
        votes.update(dict.fromkeys(self._exact.get("".join(parts), ()), _LONGEST_LABEL))
        if max(votes.values(), default=0) < 2:
            same_start = [name for name in self._joined if name[:2] == "".join(parts)[:2]]
            for name in get_close_matches("".join(parts), same_start, 1, 0.8):
                votes.update({index: 2 for index, _ in self._joined[name]})
        best = min(max(votes.values(), default=0), _LONGEST_LABEL)
        found = sorted(index for index, count in votes.items() if count >= best)
        return (found if len(found) <= _MOST_OFFERS or best > 1 else []), best > 1

    def _spans(self, parts: list[str], start: int) -> Iterator[tuple[int, Span]]:
        for end in range(min(len(parts), start + _LONGEST_NAME), start, -1):
            run, cuts = parts[start:end], _cuts(parts[start:end])
            keys = (" ".join(run), " ".join(sorted(run)))
            people = {index for key in keys for index in self._exact.get(key, ())}
            # Delatour is De La Tour, but Anna Lee is not Ann Alee.
            joined = self._joined.get("".join(run), ())
            people |= {index for index, theirs in joined if theirs <= cuts or cuts <= theirs}
            if people:
                yield end, Span(frozenset(people), "".join(run))

    def _readings(self, parts: list[str], is_noise: WordTest) -> list[Reading]:
        """As people, and the words left over."""
        known: dict[int, list[Reading]] = {len(parts): [((), ())]}
        for at in reversed(range(len(parts))):
            found = [
                ((span, *spans), rest)
                for end, span in self._spans(parts, at)
                for spans, rest in known[end]
            ]
            word = parts[at]
            if is_noise(word) or word in _JOINERS or word in self._group_words:
                found += [(spans, (word, *rest)) for spans, rest in known[at + 1]]
            known[at] = found[:_MOST_READINGS]
        return known[0]

    def _resolved(
        self, spans: tuple[Span, ...], rest: tuple[str, ...], is_weak: WordTest
    ) -> frozenset[int]:
        """A login, a number or a group may tell namesakes apart. None may contradict the name."""
        certain = _people_of(span for span in spans if len(span.people) == 1)
        authors: set[int] = set()
        for span in spans:
            fitting = span.people & certain or self._in_group(span.people, rest)
            if len(fitting) != 1:
                return frozenset()
            authors |= fitting
        firm = [span for span in spans if not is_weak(span.text)]
        proven = _people_of(span for span in firm if not span.is_number) or _people_of(firm)
        is_sound = authors <= proven and not self._has_other_group(authors, rest)
        return frozenset(authors if is_sound else ())

    def _has_other_group(self, authors: set[int], rest: tuple[str, ...]) -> bool:
        own = {word for index in authors for word in words(self._people[index].group)}
        others = [word for word in self._group_words.intersection(rest) - own if not word.isdigit()]
        if not others:
            return False
        everyone = range(len(self._people))
        return bool(self._in_group(everyone, rest)) or any(map(self.is_part_of_a_name, others))

    def _in_group(self, people: Iterable[int], rest: tuple[str, ...]) -> set[int]:
        return {index for index in people if self._is_in_group(index, rest)}

    def _is_in_group(self, index: int, rest: tuple[str, ...]) -> bool:
        """A bare number is more likely a version than a group."""
        group = " ".join(words(self._people[index].group))
        group = f"groupe? {group}" if group.isdigit() else group
        return bool(group and re.search(rf"\b{group}\b", " ".join(rest)))


def halves(label: str) -> list[str]:
    return [part for part in _JOINER.split(label) if words(part)]


def aliases(person: Person) -> set[str]:
    """What a file may be called after, besides the name."""
    keys = [person.keys.get(kind, "") for kind in ("email", "login", "number", "moodle", "canvas")]
    keys.append(person.details.get("id", ""))
    return {alias for key in keys for alias in (key, key.partition("@")[0]) if len(alias) > 2}


def _people_of(spans: Iterable[Span]) -> set[int]:
    return {index for span in spans for index in span.people}


def _cuts(parts: list[str]) -> set[int]:
    return set(accumulate(map(len, parts)))
