"""The few inputs of one function, class or program whose answers settle a whole class."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from functools import cache, cached_property
from itertools import islice
from math import log
from typing import Any

from msgspec.structs import replace

from graders.checks.subject import COUNTED, INNER_ORDER, ORDERS, Subject
from graders.course.answers import Kind
from graders.course.model import Exercise
from graders.questions.question import Question
from graders.results import Divergence

Failures = dict[str, set[int]]
"""The cases that each program differs on."""

_QUOTED = re.compile(r"""(?:'[^']*'|"[^"]*")""")
_READABLE = 200
_CONSIDERED = 60
_FEWEST_AGREEING, _LEAST_SHARE = 3, 0.2
_FOR_MUTANTS = 2


class Inquiry:
    def __init__(
        self,
        exercise: Exercise,
        subject: Subject[Any],
        programs: Mapping[str, Divergence],
        are_mutants: bool = False,
    ) -> None:
        self._exercise, self._subject, self._cases = exercise, subject, subject.cases
        self._programs, self._are_mutants = programs, are_mutants
        self._unrefuted = {name: own for name, own in programs.items() if not own.is_wrong}
        self._answers = exercise.answers.about(subject.name)
        self.written = cache(subject.written)

    def questions(self) -> Iterator[Question]:
        yield from self._about_order()
        yield from self._about_likely_inputs()
        yield from self._about_traits()
        if self._are_mutants:
            yield from self._about_the_domain()
        else:
            yield from self._about_examples()
            yield from self._about_the_solution()
            yield from self._about_rules()

    def about(
        self, index: int, kind: Kind = "input", names: Iterable[str] | None = None
    ) -> Question:
        """By default, for all the programs that differ there and are not yet known to be wrong."""
        case = self._cases[index]
        among = self._programs if case.is_example else self._unrefuted
        names = (
            [n for n, own in among.items() if index in own.outcomes] if names is None else [*names]
        )
        got = Counter(self._programs[name].outcomes.get(index, "") for name in names)
        agreeing = max(got.values(), default=0)
        is_majority = agreeing >= _FEWEST_AGREEING and 2 * agreeing > len(among)
        return Question(
            exercise=self._exercise.id,
            subject=self._subject.name,
            kind=kind,
            input=self.written(index),
            index=index,
            expected=self._subject.expected(index),
            traits=case.traits if case.standing in ("beyond", "unanswered") else (),
            programs=[] if self._are_mutants else names,
            got=dict(got.most_common()),
            is_blocking=not self._are_mutants and (case.standing == "likely" or kind == "order"),
            is_example=case.is_example,
            doubts_solution=kind == "solution"
            or (is_majority and kind == "input" and not self._are_mutants),
        )

    def _failures(self, standing: str) -> Failures:
        found = {
            name: {at for at in self._missed(own) if self._cases[at].standing == standing}
            for name, own in self._unrefuted.items()
        }
        return {name: cases for name, cases in found.items() if cases}

    def _missed(self, own: Divergence) -> list[int]:
        """An order that only differs on inputs beyond the examples is asked about with them."""
        return own.cases if any(map(self._counts, own.reordered)) else [*own.cases, *own.reordered]

    def _about_order(self) -> Iterator[Question]:
        for level in ORDERS:
            shown = {
                name: {at for at, how in own.reordered.items() if how == level and self._counts(at)}
                for name, own in self._programs.items()
            }
            if shown := {name: cases for name, cases in shown.items() if cases}:
                index = min({*set().union(*shown.values())}, key=self._vouched_and_short)
                question = self.about(index, "order", [n for n in shown if index in shown[n]])
                words = ("inner",) if level == INNER_ORDER else ()
                yield replace(question, words=words, programs=[*shown] * (not self._are_mutants))

    def _counts(self, index: int) -> bool:
        return self._cases[index].standing in COUNTED

    def _vouched_and_short(self, index: int) -> tuple[bool, int, int]:
        return self._cases[index].standing != "vouched", len(self.written(index)), index

    def _about_likely_inputs(self) -> Iterator[Question]:
        """A program that was let off once is asked about first, as it may prove right."""
        left, asked = self._failures("likely"), 0
        while left and not (self._are_mutants and asked + len(self._answered) >= _FOR_MUTANTS):
            if doubted := [name for name in left if self._refusals(name)]:
                name = max(doubted, key=lambda name: len(left[name]))
                index = self._best(self._unlike(name), {})
            else:
                index = self._best(set().union(*left.values()), left)
            yield self.about(index)
            left, asked = {n: cases for n, cases in left.items() if index not in cases}, asked + 1

    @cached_property
    def _answered(self) -> list[str]:
        return [a.input for a in self._answers if a.kind == "input" and not a.traits]

    @cached_property
    def _refused(self) -> set[int]:
        """The inputs that got a no, though no trait set them apart."""
        own = (at for at, case in enumerate(self._cases) if case.is_answered)
        return {
            at
            for at in own
            if self._cases[at].standing == "outside" and self.written(at) in self._answered
        }

    def _refusals(self, name: str) -> set[int]:
        return (
            set() if self._are_mutants else self._refused.intersection(self._programs[name].cases)
        )

    def _unlike(self, name: str) -> set[int]:
        """Its failures that are least like those already refused: in another way, and on its own."""
        failures = self._failures("likely")
        sharers = Counter(index for cases in failures.values() for index in cases)
        known = {self._way(name, index) for index in self._refusals(name)}
        ranks = {at: (self._way(name, at) in known, sharers[at]) for at in failures.get(name, ())}
        return {index for index, rank in ranks.items() if rank == min(ranks.values())}

    def _way(self, name: str, index: int) -> str:
        """The exception that it raises there, if it does."""
        outcome = self._programs[name].outcomes.get(index, "")
        return outcome if outcome.endswith(("Error", "Exception", ">")) else ""

    def shown_right_by(self, index: int) -> str | None:
        """The program that a no to this input shows to be right.

        It has been let off before, and this input was as unlike that one as its failures allow.
        """
        failures = self._failures("likely")
        for name in sorted(failures, key=lambda name: -len(failures[name])):
            refusals = self._refusals(name)
            if not refusals or index not in self._unlike(name):
                continue
            ways = {self._way(name, at) for at in (*refusals, index)}
            has_other_way = any(self._way(name, at) not in ways for at in failures[name])
            if len(refusals) > 1 or not has_other_way:
                return name
        return None

    def _best(self, indexes: Iterable[int], failures: Failures) -> int:
        """One that can be read, that settles most programs, and that is nearest the examples.

        An invented word may get a no of its own, so the examples' words come first.
        """
        settled = Counter(index for cases in failures.values() for index in cases)
        ranks = {at: (self._invents_a_word(at), -settled[at]) for at in indexes}
        ranked = sorted(ranks, key=lambda at: (ranks[at], at))
        readable = [
            *islice((at for at in ranked if len(self.written(at)) <= _READABLE), _CONSIDERED)
        ]
        if not readable:
            return min(ranked[:_CONSIDERED], key=lambda at: len(self.written(at)))
        tied = [at for at in readable if ranks[at] == ranks[readable[0]]]
        return max(tied, key=self._nearness)

    def _invents_a_word(self, index: int) -> bool:
        return not self._words.issuperset(_QUOTED.findall(self.written(index)))

    @cached_property
    def _words(self) -> set[str]:
        shown = (self.written(at) for at, case in enumerate(self._cases) if case.is_example)
        return {word for text in shown for word in _QUOTED.findall(text)}

    def _nearness(self, index: int) -> float:
        """As texts, 140 is nearer 14 than 15 is, so the size of its numbers counts too."""
        text = self.written(index)
        ratios = (SequenceMatcher(None, text, example).ratio() for example in self._examples)
        gaps = (min(abs(own - other) for other in self._sizes) for own in _sizes_in(text))
        return max(ratios, default=0) - len(text) / 1000 - max(gaps, default=0) / 20

    @cached_property
    def _examples(self) -> list[str]:
        shown = [at for at, case in enumerate(self._cases) if case.is_example]
        return [self.written(at)[:_READABLE] for at in shown[:: len(shown) // 8 + 1]]

    @cached_property
    def _sizes(self) -> set[float]:
        return _sizes_in(" ".join(self._examples)) or {0}

    def _about_traits(self) -> Iterator[Question]:
        """One for each trait. Several at once are asked about only where one alone shows nothing.

        A program that waits on a likely input is left out, as that answer may settle it.
        Mutants stay, to raise the inputs that a class would: but for size, which few mistakes need.
        """
        groups: dict[tuple[str, ...], Failures] = defaultdict(lambda: defaultdict(set))
        waiting = self._failures("likely")
        for name, cases in self._failures("beyond").items():
            for index in cases:
                traits = self._cases[index].traits
                is_of_size = any(trait.endswith((": large", ": long")) for trait in traits)
                if name not in waiting or (self._are_mutants and not is_of_size):
                    groups[traits][name].add(index)
        asked: set[str] = set()
        for traits in sorted(
            groups, key=lambda traits: (len(traits), -len(groups[traits]), traits)
        ):
            if asked.isdisjoint(traits):
                asked.update(traits)
                yield self.about(self._best(set().union(*groups[traits].values()), groups[traits]))

    def _about_examples(self) -> Iterator[Question]:
        """Where many programs give one other result, the example's may not be the only right one.

        A program that fails an example which the teacher has upheld is simply wrong.
        """
        shown = {at for at, c in enumerate(self._cases) if c.is_example and c.standing == "vouched"}
        upheld = {at for at in shown if self._cases[at].is_answered}
        voters = {name: own for name, own in self._programs.items() if upheld.isdisjoint(own.cases)}
        agreeing: dict[int, list[str]] = {}
        for index in sorted(shown - upheld):
            got = {
                n: own.outcomes.get(index, "") for n, own in voters.items() if index in own.cases
            }
            result, count = self._commonest(got.values())
            if count >= max(_FEWEST_AGREEING, _LEAST_SHARE * len(self._programs)):
                agreeing[index] = [name for name in got if got[name] == result]
        if agreeing:
            index = max(agreeing, key=lambda at: len(agreeing[at]))
            yield self.about(index, names=agreeing[index])

    def _about_the_solution(self) -> Iterator[Question]:
        """Where it fails, and most programs agree on a result."""
        if any(answer.kind == "solution" and not answer.is_yes for answer in self._answers):
            return
        for index, case in sorted(enumerate(self._cases), key=lambda pair: len(pair[1].traits)):
            if case.standing == "unanswered":
                own = {name: d.outcomes.get(index, "") for name, d in self._unrefuted.items()}
                result, count = self._commonest(own.values())
                if count > 1 and 2 * count > len(own):
                    yield self.about(index, "solution", [n for n in own if own[n] == result])
                    return

    @staticmethod
    def _commonest(outcomes: Iterable[str]) -> tuple[str, int]:
        """A crash, or None, is what a program gives when it has no result."""
        results = (
            o
            for o in outcomes
            if o not in ("", "None") and not o.endswith(("Error", "Exception", ">"))
        )
        return next(iter(Counter(results).most_common(1)), ("", 0))

    def _about_rules(self) -> Iterator[Question]:
        breakers: dict[str, list[str]] = defaultdict(list)
        for name, own in self._unrefuted.items():
            for habit in own.habits:
                breakers[habit].append(name)
        answered = {" ".join([answer.rule or "", *answer.words]) for answer in self._answers}
        for habit in (habit for habit in breakers if habit not in answered):
            rule, *words = habit.split()
            yield Question(
                exercise=self._exercise.id,
                subject=self._subject.name,
                kind="rule",
                rule=rule,  # type: ignore[arg-type]
                words=tuple(words),
                programs=breakers[habit],
            )

    def _about_the_domain(self) -> Iterator[Question]:
        """After a no, there is more to the statement than the domain says."""
        likely = [at for at, case in enumerate(self._cases) if case.standing == "likely"]
        is_answered = any(answer.kind == "domain" for answer in self._answers)
        if likely and not (is_answered or self._refused):
            sample = [
                at for at in likely[:: len(likely) // 150 + 1] if len(self.written(at)) <= _READABLE
            ]
            oddest = dict.fromkeys([*sample[:2], *sorted(sample, key=self._nearness)[:2]])
            yield Question(
                exercise=self._exercise.id,
                subject=self._subject.name,
                kind="domain",
                input="\n".join(map(self.written, oddest)),
                domain=self._subject.domain_in_words(),
            )


def _sizes_in(text: str) -> set[float]:
    """The logarithm of each number's whole part."""
    return {log(int(digits[:30]) + 1) for digits in re.findall(r"(?<![\w.])[0-9]+", text)}
