"""What one prompt or argument takes, as a domain, and how a line departs from that."""

from collections.abc import Mapping, Sequence

from graders.checks.runs.replies import Reply, has_repeats
from graders.course.forms import parse
from graders.course.program import Ask
from graders.course.transcript import read_line, show_line
from graders.results import END_OF_INPUT
from graders.values import domains as d
from graders.values.formats import Field, Format, one_of
from graders.values.traits import traits_of

UNWRITTEN = "unwritten"
"""In place of a trait, for a line that the spec's `asks` rule out."""


class PromptDomain:
    """As the examples show it. Its traits are bare names, such as `negative`."""

    is_written = False

    def __init__(self, forms: Sequence[Format], shown: Sequence[Reply]) -> None:
        self.forms, self.shown = list(forms), shown
        self.bad: list[d.Domain] = [d.Exactly(reply.line) for reply in shown if reply.is_refused]
        self.synonyms: list[str] = []
        """The solution's other words for one of its choices. They may be its own leniency."""
        words = [reply.line for reply in shown if len(reply.line.split()) > 2]
        self._is_distinct = bool(words) and not any(map(has_repeats, words))
        self._known: dict[bool, set[str]] = {}

    @property
    def domain(self) -> d.Domain:
        return d.either([*map(_domain_of, self.forms)])

    def widen(self, options: Mapping[str, Sequence[str]], synonyms: Sequence[str]) -> None:
        """`options` go to the field whose first option is their key."""

        def wider(field: Field) -> d.Domain:
            if not (field.options and (more := options.get(field.options[0]))):
                return field.domain
            words = one_of([*field.options, *more])
            return words if field.item is field.domain else d.with_child(field.domain, 0, words)

        self.forms = [form.with_parts([*map(wider, form.fields)]) for form in self.forms]
        self.synonyms, self._known = [*synonyms], {}

    def form_of(self, line: str) -> Format | None:
        """The nearest, of those that can read it."""
        line = show_line(line.strip(" ") or line)
        readers = [form for form in self.forms if form.cut(line) is not None]
        if len(readers) > 1:
            readers.sort(key=lambda form: len(self._against(form, line)))
        return next(iter(readers), None)

    def traits(self, line: str, is_refused: bool = False) -> set[str]:
        """Those that no example has. What is shown refused is only known as something to refuse."""
        if is_refused not in self._known:
            shown = (reply for reply in self.shown if is_refused or not reply.is_refused)
            self._known[is_refused] = {name for one in shown for name in self._departures(one.line)}
        return self._departures(line) - self._known[is_refused]

    def _departures(self, line: str) -> set[str]:
        if Format((show_line(line),)) in self.forms:
            return set()
        if line == END_OF_INPUT or not line.strip():
            return {"ended" if line == END_OF_INPUT else "empty"}
        bare = line.strip(" ")
        forms = [form] if (form := self.form_of(bare)) else self.forms
        found = min((self._against(one, bare) for one in forms), key=_gravity, default={"other"})
        return found | ({"loose-spaces"} if bare != line else set())

    def _against(self, form: Format, line: str) -> set[str]:
        found = {trait.partition(": ")[2] for trait in traits_of(line, form, "")}
        if "other" in found or "form" in found:
            is_synonym = not {*self.synonyms}.isdisjoint(form.cut(line, is_lax=True) or ())
            return {"synonym"} if is_synonym else found
        pairs = zip(form.parts, form.cut(line) or (), strict=False) if self._is_distinct else ()
        return found | {"repeats" for part, t in pairs if type(part) is d.Text and has_repeats(t)}


def _gravity(traits: set[str]) -> tuple[bool, int]:
    return "form" in traits, len(traits)


def _domain_of(form: Format) -> d.Domain:
    return form if form.fields else d.Exactly(read_line(form.literals[0]))


class WrittenDomain(PromptDomain):
    """As the spec's `asks` say."""

    is_written = True

    def __init__(self, ask: Ask, shown: Sequence[Reply]) -> None:
        super().__init__([*map(parse, ask.takes)], shown)
        self.ask = ask
        self.bad += [_domain_of(parse(form)) for form in ask.bad]

    def form_of(self, line: str) -> Format | None:
        line = show_line(line.strip(" ") or line)
        fitting = (form for form in self.forms if form.is_in_range(line))
        return next(fitting, None) or super().form_of(line)

    def traits(self, line: str, is_refused: bool = False) -> set[str]:
        shown = show_line(line)
        is_good = self.ask.accepts(shown) and not (self.ask.distinct and has_repeats(line))
        return set() if is_good or (is_refused and self.ask.refuses(shown)) else {UNWRITTEN}
