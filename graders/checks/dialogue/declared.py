"""The `values` that a spec declares, such as amounts and cards, read by their patterns."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from graders.checks import evidence
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.differences import Difference
from graders.course.model import Spec
from graders.text import fold, squash
from graders.tokens import likeness, same_words, tokens, ungrouped

_SAME_QUESTION = 0.8
_WHOLE_DECIMAL = re.compile(r"(?<=\d)[.,]00?(?!\d)")


class Mismatch(Struct, frozen=True):
    name: str
    expected: str
    got: str | None
    """None when the value is not shown at all."""


class Patterns:
    def __init__(self, spec: Spec) -> None:
        self._values = spec.values
        self._patterns = {name: _compile(value.pattern) for name, value in spec.values.items()}
        self._synonyms = {fold(word): fold(same) for word, same in spec.synonyms.items()}
        words = sorted(self._synonyms, key=len, reverse=True)
        whole = (
            rf"(?<![a-z]){re.escape(w)}(?![a-z])" if w[:1].isalpha() else re.escape(w)
            for w in words
        )
        self._synonym = re.compile("|".join(whole) or "(?!)")
        # The same few prompts come back in every dialogue.
        self.plain = lru_cache(maxsize=32)(self._plain)

    def mismatches(self, expected: str, got: str) -> Iterator[Mismatch]:
        expected, got = self.plain(expected), self.plain(got)
        if not self._patterns:
            yield from _number_mismatches(expected, got)
        for name, pattern in self._patterns.items():
            wanted, shown = _read(pattern, expected), _read(pattern, got)
            if wanted in (shown, []) or (self._values[name].optional and not shown):
                continue
            if _are_equal(wanted, shown) or _are_equal(wanted, _read(pattern, _pointed(got))):
                continue
            is_contradicted = not set(shown) <= set(wanted)
            if is_contradicted or not self._unclaimed(got) >= _said(" ".join(wanted)):
                yield Mismatch(name, ", ".join(wanted), ", ".join(shown[:10]) or None)

    def share_a_value(self, expected: str, got: str) -> bool:
        expected, got = self.plain(expected), self.plain(got)
        read = ((_read(p, expected), _read(p, got)) for p in self._patterns.values())
        return any(wanted and _are_equal(wanted, shown) for wanted, shown in read)

    def agree_on(self, name: str, exactly: bool, expected: str, got: str) -> bool:
        """Whether this value is shown in both or in neither, and with `exactly` is the same."""
        wrong = (one for one in self.mismatches(expected, got) if one.name == name)
        is_unexpected = self.shows(name, got) and not self.shows(name, expected)
        return not (is_unexpected or any(exactly or one.got is None for one in wrong))

    def miscased(self, expected: str, got: str, typed: Sequence[str]) -> Iterator[Mismatch]:
        """Case counts in a value that is the typed text, put in another case."""
        for line in (line for line in typed if line != line.swapcase()):
            wanted, shown = (re.search(re.escape(line), t, re.IGNORECASE) for t in (expected, got))
            if not (wanted and shown) or wanted[0] in (line, line.capitalize()) or wanted[0] in got:
                continue
            for name, pattern in self._patterns.items():
                if any(fold(line) in value for value in _read(pattern, self.plain(expected))):
                    yield Mismatch(name, wanted[0], shown[0])

    def _unclaimed(self, text: str) -> set[str]:
        """In other words than the spec's, a value still counts wherever no other claims it."""
        characters = list(text)
        for pattern in self._patterns.values():
            for match in pattern.finditer(text):
                characters[match.start() : match.end()] = " " * len(match[0])
        loose = "".join(characters)
        return _said(loose) | _said(ungrouped(loose))

    def same_wording(
        self, expected: str, got: str, excused: Callable[[str], bool], open_end: bool
    ) -> bool:
        """`excused` values may be anything; with `open_end`, more text may follow."""
        expected, got = fold(expected), fold(got).replace(" ", "")
        for name in filter(excused, self._patterns):
            expected = self._patterns[name].sub(_blank_groups, expected)
        first, *others = expected.replace(" ", "").split("\0")
        position = len(first) if got.startswith(first) else -1
        for piece in others:
            if position >= 0 and (position := got.find(piece, position)) >= 0:
                position += len(piece)
        return position == len(got) or (position >= 0 and (open_end or others[-1:] == [""]))

    def values_in(self, text: str) -> list[str]:
        plain = self.plain(text)
        return [value for pattern in self._patterns.values() for value in _read(pattern, plain)]

    def shows(self, name: str, text: str) -> bool:
        return bool(self._patterns[name].search(self.plain(text)))

    def _plain(self, text: str) -> str:
        text = self._synonym.sub(lambda word: f" {self._synonyms[word[0]]} ", fold(text))
        return " ".join(_WHOLE_DECIMAL.sub("", text).split())


class DeclaredValues:
    def __init__(self, patterns: Patterns, is_excused: Callable[[str], bool]) -> None:
        """`is_excused` says if a wrong value of this name has been counted in another check."""
        self._patterns, self._is_excused = patterns, is_excused
        self.excused: dict[int, set[str]] = {}
        """By step."""

    def difference(self, parts: tuple[Part, Part], cases: tuple[Case, Case]) -> Difference | None:
        part, shown = parts
        if part.file:
            return _first_wrong_row(part.text, shown.text)
        mismatches = []
        for mismatch in self._mismatches(part.text, shown.text, cases[0].run.lines[: part.step]):
            if self._is_excused(mismatch.name):
                self.excused.setdefault(part.step, set()).add(mismatch.name)
            else:
                mismatches.append(mismatch)
        if wrong := next((one for one in mismatches if one.got is not None), None):
            return Difference("wrong", wrong.expected, wrong.got or "", wrong.name)
        if not mismatches:
            return None
        is_early = shown.waits and closeness(*(question(p.text) for p in parts)) <= _SAME_QUESTION
        first = mismatches[0]
        return Difference("asked-early" if is_early else "missing", first.expected, "", first.name)

    def excuses_wording(self, parts: tuple[Part, Part], is_open: bool) -> bool:
        part, shown = parts
        is_excused = self.excused.get(part.step, set()).__contains__
        return bool(part.file) or self._patterns.same_wording(
            part.text, shown.text, is_excused, is_open
        )

    def _mismatches(self, wanted: str, got: str, typed: Sequence[str]) -> Iterator[Mismatch]:
        if wanted != got:
            yield from self._patterns.miscased(wanted, got, typed)
            if not (same_words(wanted, got) or squash(wanted) == squash(got)):
                yield from self._patterns.mismatches(wanted, got)


@lru_cache(maxsize=256)
def question(output: str) -> str:
    """The prompt that ends an output, whatever numbers it holds."""
    return re.sub(r"\d", "", squash(evidence.last_line(output)))


def closeness(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _first_wrong_row(wanted: str, got: str) -> Difference | None:
    rows = zip_longest(*(text.strip("\n").split("\n") for text in (wanted, got)), fillvalue="")
    wrong = (Difference("wrong", row, own, "") for row, own in rows if not same_words(row, own))
    return next(wrong, None)


def _compile(pattern: str) -> re.Pattern[str]:
    """Case, accents and spacing never cost marks, so they mean nothing in a pattern either."""
    plain = "".join(c if c.isascii() else re.escape(fold(c)) for c in pattern)
    return re.compile(re.sub(r"(?<!\\) (?![?*+])(?![^\[]*\])", " ?", plain), re.IGNORECASE)


def _read(pattern: re.Pattern[str], text: str) -> list[str]:
    found = (" ".join(filter(None, match.groups())) for match in pattern.finditer(text))
    return list(dict.fromkeys(found))


def _said(text: str) -> set[str]:
    return {token.text for token in tokens(text) if token.kind != "symbol"}


def _pointed(text: str) -> str:
    return re.sub(r"(?<=\d),(?=\d)", ".", text)


def _are_equal(wanted: Sequence[str], shown: Sequence[str]) -> bool:
    """Numbers compare as numbers: 2.5 is 2.50, and 36.99999999999999 is 37."""
    first, second = (tokens(" ".join(values)) for values in (wanted, shown))
    return len(first) == len(second) and all(
        likeness(a, b) in ("same", "restyled") if a.kind == b.kind == "number" else a.key == b.key
        for a, b in zip(first, second, strict=True)
    )


def _blank_groups(match: re.Match[str]) -> str:
    spans = [span for span in match.regs[1:] if span[0] >= 0] or [match.span()]
    return (
        match.string[match.start() : spans[0][0]] + "\0" + match.string[spans[-1][1] : match.end()]
    )


def _number_mismatches(expected: str, got: str) -> Iterator[Mismatch]:
    """In a kit that has neither declared values nor learnt ones, the numbers are the values."""
    wanted, shown = (
        [t.text for t in tokens(text) if t.kind == "number"] for text in (expected, got)
    )
    remaining = iter(shown)
    if not all(any(_are_equal([number], [own]) for own in remaining) for number in wanted):
        yield Mismatch("", ", ".join(wanted), ", ".join(shown[:10]) or None)
