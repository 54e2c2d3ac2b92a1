"""What one prompt or argument takes, and how a line departs from that."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec import structs

from graders.checks.runs.replies import Reply, has_repeats
from graders.course.forms import NUMBER, Field, Form, one_of, parse, places_of
from graders.course.program import Ask
from graders.course.transcript import show_line
from graders.results import END_OF_INPUT
from graders.values import domains as d
from graders.values.traits import traits_of

UNWRITTEN = "unwritten"
"""In place of a trait, for a line that the spec's `asks` rule out."""


class Takes:
    """As the examples show it. Its traits are bare names, such as `negative`."""

    is_written = False

    def __init__(self, forms: Sequence[Form], shown: Sequence[Reply]) -> None:
        self.forms, self.shown = list(forms), shown
        self.bad: list[Form] = []
        self.synonyms: list[str] = []
        """The solution's other words for one of its choices. They may be its own leniency."""
        words = [reply.line for reply in shown if len(reply.line.split()) > 2]
        self._is_distinct = bool(words) and not any(map(has_repeats, words))
        self._known: dict[bool, set[str]] = {}

    def widen(self, options: Mapping[str, Sequence[str]], synonyms: Sequence[str]) -> None:
        """`options` go to the field whose first option is their key."""

        def wider(field: Field) -> Field:
            if not (field.options and (more := options.get(field.options[0]))):
                return field
            words = one_of([*field.options, *more])
            is_series = isinstance(field.domain, d.Series)
            domain = d.with_child(field.domain, 0, words) if is_series else words
            return structs.replace(field, domain=domain)

        self.forms = [Form(form.literals, tuple(map(wider, form.fields))) for form in self.forms]
        self.synonyms, self._known = [*synonyms], {}

    def form_of(self, line: str) -> Form | None:
        """The nearest, of those that can read it."""
        line = show_line(line.strip(" ") or line)
        readers = (form for form in self.forms if form.cut(line) is not None)
        return min(readers, key=lambda form: len(self._against(form, line)), default=None)

    def traits(self, line: str, is_refused: bool = False) -> set[str]:
        """Those that no example has. What is shown refused is only known as something to refuse."""
        if is_refused not in self._known:
            shown = (reply for reply in self.shown if is_refused or not reply.is_refused)
            self._known[is_refused] = {name for one in shown for name in self._departures(one.line)}
        return self._departures(line) - self._known[is_refused]

    def _departures(self, line: str) -> set[str]:
        if any(not form.fields and form.literals[0] == show_line(line) for form in self.forms):
            return set()
        if line == END_OF_INPUT or not line.strip():
            return {"ended" if line == END_OF_INPUT else "empty"}
        bare = line.strip(" ")
        if form := self.form_of(bare):
            found = self._against(form, bare)
        else:
            found = min(
                (self._damage(f, bare) for f in self.forms), key=_gravity, default={"other"}
            )
        return found | ({"loose-spaces"} if bare != line else set())

    def _against(self, form: Form, line: str) -> set[str]:
        pairs = zip(form.fields, form.cut(line) or (), strict=True)
        found = {name for field, text in pairs for name in self._of_field(field, text)}
        return found | ({"case"} if form.is_recased(line) else set())

    def _of_field(self, field: Field, text: str) -> Iterator[str]:
        value = field.read(text)
        names = [trait.partition(": ")[2] for trait in traits_of(value, field.domain, "")]
        yield from ("decimal" if name == "type float" else name for name in names)
        if not names and isinstance(field.domain, d.Text) and field.domain.like:
            yield from [] if d.successions(text) <= field.domain.allowed else ["layout"]
        if field.keeps_zeros and places_of(text) != field.places:
            yield "form"
        if isinstance(field.domain, d.Whole):
            yield from _of_digits(text, field.width, field.domain.low)
        if isinstance(field.domain, d.Text) and self._is_distinct and has_repeats(text):
            yield "repeats"

    def _damage(self, form: Form, line: str) -> set[str]:
        """For a line that the form cannot read."""
        texts = form.cut(line, is_lax=True)
        pairs = zip(form.fields, texts, strict=True) if texts else ()
        items = ((field, item) for field, text in pairs for item in field.items(text))
        broken = (
            (f, item) for f, item in items if not re.fullmatch(f.pattern, item, re.IGNORECASE)
        )
        return {self._of_item(*pair) for pair in broken} or {"form"}

    def _of_item(self, field: Field, item: str) -> str:
        if field.numbers:
            return "text" if item.isalpha() else "form"
        is_one = item.isalnum() or re.fullmatch(rf"{NUMBER}|\S", item)
        return "synonym" if item in self.synonyms else "other" if is_one else "form"


def _of_digits(text: str, width: int, low: int) -> Iterator[str]:
    """For a number that keeps its length, padded or not."""
    length = width or (len(str(low)) if low > 1 else 0)
    if length and text.isdecimal() and len(text) != length:
        yield "large" if len(text) > length else "form" if width else "small"


def _gravity(traits: set[str]) -> tuple[bool, int]:
    return "form" in traits, len(traits)


class Written(Takes):
    """As the spec's `asks` say."""

    is_written = True

    def __init__(self, ask: Ask, shown: Sequence[Reply]) -> None:
        super().__init__([*map(parse, ask.takes)], shown)
        self.ask, self.bad = ask, [*map(parse, ask.bad)]

    def form_of(self, line: str) -> Form | None:
        line = show_line(line.strip(" ") or line)
        fitting = (form for form in self.forms if form.holds(line, any_case=True))
        return next(fitting, None) or super().form_of(line)

    def traits(self, line: str, is_refused: bool = False) -> set[str]:
        shown = show_line(line)
        is_good = self.ask.accepts(shown) and not (self.ask.distinct and has_repeats(line))
        return set() if is_good or (is_refused and self.ask.refuses(shown)) else {UNWRITTEN}
