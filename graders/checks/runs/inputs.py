"""What a program is given: by the spec's `asks`, or like its examples. And what sets a run apart."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import permutations

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import words_of
from graders.checks.runs import datafiles
from graders.checks.runs.prompts import UNWRITTEN, PromptDomain, WrittenDomain
from graders.checks.runs.reference import Reference
from graders.checks.runs.refusals import said_at
from graders.checks.runs.replies import Reply, announced, numbers_in, replies, streaks
from graders.course.transcript import show_line
from graders.results import END_OF_INPUT
from graders.tokens import tokens
from graders.values import domains as d
from graders.values.format_likeness import OPTION, formats_like
from graders.values.formats import Filling, Format

ARGUMENTS = "argv"
"""The place of the traits that are about all the arguments."""


class Spot(Filling, frozen=True):
    """One field of one reply in a run."""

    case: Case
    reply: Reply

    @property
    def key(self) -> Hashable:
        return self.reply.name, self.form, self.index


class Inputs:
    def __init__(self, reference: Reference, data: Mapping[str, bytes]) -> None:
        """`data` are the teacher's files."""
        self.reference, self.data, self.spec = reference, data, reference.spec
        self.examples = sorted(reference.examples, key=lambda case: (not case.ends, case.size))
        shown: dict[str, list[Reply]] = defaultdict(list)
        for case in self.examples:
            for reply in replies(case):
                shown[reply.name] += [reply] * (reply.line not in case.run.files)
        self.takes: dict[str, PromptDomain] = {
            name: PromptDomain(self._forms(name, own), own)
            for name, own in shown.items()
            if self.spec.ask
        }
        self.takes |= {
            name: WrittenDomain(ask, shown[name]) for name, ask in self.spec.asks.items()
        }
        self.counts = [*self.spec.counts, *(self._counts() if self.spec.ask else ())]
        self._refusals = {self._refusal(c, step) for c in self.examples for step in c.refused}
        self._lines = {(r.name, r.line, r.is_refused) for own in shown.values() for r in own}
        self._known = {trait for case in self.examples for trait in self._of_the_whole(case)}

    def _forms(self, name: str, shown: list[Reply]) -> list[Format]:
        lines = [*dict.fromkeys(r.line.strip(" ") for r in shown if not r.is_refused)]
        fixed = [line for line in lines if line in ("", END_OF_INPUT) or self._is_exit(name, line)]
        asked = (c.outputs[c.questions.index(name)] for c in self.examples if name in c.questions)
        prompt = next(asked, "")
        offered = {token.key for token in tokens(prompt[-300:])}
        others = [line for line in lines if line not in fixed]
        literals = self.reference.literals
        forms = formats_like(others, [*literals.constants, *literals.strings], offered)
        return [*forms, *(Format((show_line(line),)) for line in fixed)]

    def _is_exit(self, name: str, line: str) -> bool:
        """A number that the solution names, and that only ever ends a loop: -1, 0 or 999."""
        literals = self.reference.literals
        uses = [
            (case.questions[: reply.step].count(name), name in case.questions[reply.step :])
            for case in self.examples
            for reply in replies(case)
            if (reply.name, reply.line) == (name, line) and not case.sizes
        ]
        is_named = line in (*literals.numbers, *literals.strings) and bool(numbers_in(line))
        is_last = not any(goes_on for _, goes_on in uses)
        loops = any(own == name and n > 1 for case in self.examples for own, n in streaks(case))
        return is_named and is_last and loops and any(times > 1 for times, _ in uses)

    def _counts(self) -> Iterator[tuple[str, str]]:
        """Where one reply announces, in every example, how many numbers another has."""
        for first, second in permutations(self.takes, 2):
            rows = [row for case in self.examples for row in announced(case, first, second)]
            if rows and all(told == count for told, count in rows) and max(rows)[1] > 1:
                yield first, second

    def spots(self, cases: Iterable[Case]) -> Iterator[Spot]:
        for case in cases:
            for reply in replies(case):
                takes = self.takes.get(reply.name)
                is_plain = takes and not reply.is_refused and reply.line not in case.run.files
                if takes and is_plain and (form := takes.form_of(reply.line)):
                    texts = form.cut(reply.line.strip(" ")) or []
                    yield from (Spot(form, texts, at, case, reply) for at in range(len(texts)))

    def rated(self, case: Case) -> Case | None:
        """With its traits, and its standing before any answer. None if the spec rules it out."""
        own = case.run.files
        altered = [name for name in own if self.data.get(name) != own[name]]
        case = structs.replace(case, altered=(*altered, *self._missing(case)))
        if case.is_example:
            return case
        traits = {*self._of_the_replies(case), *self._of_the_whole(case)} - self._known
        is_unwritten = any(trait.endswith(f": {UNWRITTEN}") for trait in traits)
        if is_unwritten or (traits and not self.spec.ask) or not self._keeps_to_the_spec(case):
            return None
        is_vouched = not traits and self._is_vouched(case)
        standing = "vouched" if is_vouched else "likely"
        return structs.replace(case, traits=tuple(sorted(traits)), standing=standing)

    def _is_vouched(self, case: Case) -> bool:
        """Other draws are no other input."""
        given = structs.replace(case.run, draws=None)
        if not self.spec.ask or any(
            given == structs.replace(shown.run, draws=None) for shown in self.examples
        ):
            return True
        names = {reply.name for reply in replies(case)}
        return bool(names) and not case.altered and names <= self.spec.asks.keys()

    def _keeps_to_the_spec(self, case: Case) -> bool:
        numbers = {r.name: numbers_in(r.line) for r in replies(case) if not r.is_refused}
        rises = all(
            numbers[first][:1] <= numbers[second][:1]
            for first, second in self.spec.rising
            if numbers.get(first) and numbers.get(second)
        )
        counts = all(a == b for pair in self.spec.counts for a, b in announced(case, *pair))
        is_whole = all(data.endswith(b"\n") for data in case.run.files.values() if data)
        ties = self.spec.no_ties and any(self._repeated_columns(case).values())
        return rises and counts and (is_whole or not self.spec.whole_lines) and not ties

    def _of_the_replies(self, case: Case) -> Iterator[str]:
        explained = set()
        for reply in replies(case):
            names = self._of_reply(case, reply)
            yield from (f"{place_of(reply.name)}: {name}" for name in names)
            ask = self.spec.asks.get(reply.name)
            explained |= {reply.step} if names or (ask and ask.refuses(reply.line)) else set()
        for step in (step for step in case.refused if step not in explained):
            if self._refusal(case, step) not in self._refusals and (
                step or self._is_as_called(case)
            ):
                yield f"{place_of(case.questions[step - 1]) if step else ARGUMENTS}: refused"

    def _of_reply(self, case: Case, reply: Reply) -> set[str]:
        takes = self.takes.get(reply.name)
        if reply.line in case.run.files:
            is_odd = reply.line.count(".") > 1 and not reply.is_refused and self.spec.ask
            return {"form"} if is_odd and reply.line not in self.data else set()
        if takes and takes.is_written:
            return takes.traits(reply.line, reply.is_refused)
        if (reply.name, reply.line, reply.is_refused) in self._lines:
            return set()
        if takes and takes.forms:
            return takes.traits(reply.line, reply.is_refused)
        is_spare = not reply.step and not self._is_as_called(case)
        return set() if is_spare or (takes and reply.is_refused) else {"unseen"}

    def _refusal(self, case: Case, step: int) -> Hashable:
        said = said_at(case, step, self.reference.literals)
        words = {tuple(words_of(line.template)) for line in said[:1] + said[-1:]}
        return case.questions[step - 1] if step else "", frozenset(words), case.raises

    def _is_as_called(self, case: Case) -> bool:
        return any(len(one.run.arguments) == len(case.run.arguments) for one in self.examples)

    def _of_the_whole(self, case: Case) -> Iterator[str]:
        if not self._is_as_called(case):
            yield f"{ARGUMENTS}: length"
        elif not any(self._outline(one) == self._outline(case) for one in self.examples):
            yield f"{ARGUMENTS}: form"
        for first, second in self.counts:
            if any(told != count for told, count in announced(case, first, second)):
                yield f"{place_of(second)}: miscounted"
        yield from self._empty_loops(case)
        if self.spec.ask:
            yield from self._repeats(case)
        yield from self._of_the_files(case)

    def _empty_loops(self, case: Case) -> Iterator[str]:
        """Those that every example goes round, and that this run leaves with its first reply."""
        for name in (name for name, length in streaks(case) if length == 1 and not case.sizes):
            shown = [n for one in self.examples for own, n in streaks(one) if own == name]
            values = (s for s in self.spots([case]) if s.reply.name == name and not s.field.options)
            if min(shown, default=1) > 1 and not any(values):
                yield f"{place_of(name)}: at-once"

    def _outline(self, case: Case) -> Hashable:
        """Options and commands decide what the other arguments mean, and how many there are."""
        arguments = case.run.arguments
        counts = {len(one.run.arguments) for one in self.examples if 0 not in one.refused}
        if len(counts) < 2:
            return len(arguments)
        command = {*arguments[:1]}.intersection(self.reference.literals.strings)
        return *command, *(bool(OPTION.fullmatch(argument)) for argument in arguments)

    def _repeats(self, case: Case) -> Iterator[str]:
        """The same text twice at one prompt."""
        texts = Counter(
            (spot.reply.name, spot.reply.line.lower())
            for spot in self.spots([case])
            if isinstance(spot.field.domain, d.Text) and len(spot.texts) == 1
        )
        yield from (f"{place_of(name)}: again" for (name, _), times in texts.items() if times > 1)

    def _of_the_files(self, case: Case) -> Iterator[str]:
        yield from (f"{_kind_of_file(name)}: missing" for name in self._missing(case))
        repeated = self._repeated_columns(case)
        for name, data in case.run.files.items() if 0 not in case.refused else ():
            place = _kind_of_file(name)
            if datafiles.is_empty(name, data):
                yield f"{place}: empty"
            elif self.spec.ask and not data.endswith(b"\n"):
                yield f"{place}: unended"
            if 0 in repeated[name] or (repeated[name] and self.spec.ask):
                yield f"{place}: repeats"

    def _repeated_columns(self, case: Case) -> dict[str, Sequence[int]]:
        return {
            name: datafiles.repeated_columns(name, case.run, self.examples)
            for name in case.run.files
        }

    def _missing(self, case: Case) -> list[str]:
        """The files that every example has without naming them."""
        fixed = ({*one.run.files} - {*one.run.arguments, *one.run.lines} for one in self.examples)
        return sorted(set.intersection(*fixed) - case.run.files.keys())


def place_of(name: str) -> str:
    return name if name.startswith("argument ") else f"«{name}»"


def _kind_of_file(name: str) -> str:
    """Runs give their files other names."""
    return f"*.{name.rpartition('.')[2]}" if "." in name else name
