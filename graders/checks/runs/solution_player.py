"""Plays the solution to a plan, and finds something to type wherever the plan does not fit."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import structs

from graders.checks import waivers
from graders.checks.dialogue.cases import Case, numbers_drawn
from graders.checks.runs.inputs import Inputs, Spot
from graders.checks.runs.reference import Observed
from graders.checks.runs.replies import numbers_in, replies
from graders.running.dialogue import Draw, Prompt, Run
from graders.values.generator import Generator
from graders.values.neighbours import near

Plan = list[tuple[str, str]]
"""What to type, at which prompt."""
Hint = Callable[[Prompt, list[Draw]], str | None]
"""A reply that is worked out from what the run has drawn and shown."""

_EXTRA_LINES = 8
_GAME = 40
"""A game of chance is played to its end, which the examples cannot foresee."""
_TRIES = 12
_ANYTHING = ("1", "2", "3", "abc")


def plan_of(case: Case) -> Plan:
    return list(zip(case.questions, case.run.lines, strict=False))


class SolutionPlayer:
    def __init__(self, inputs: Inputs, seed: int) -> None:
        self._inputs, self._reference = inputs, inputs.reference
        literals, examples = inputs.reference.literals, inputs.examples
        lines = [reply.line for case in examples for reply in replies(case)]
        self.generator = Generator(seed, [*literals.constants, *literals.sought], lines)
        self.random = self.generator.random
        self._longest = max(len(case.run.lines) for case in examples)
        self._exits: dict[str, list[str]] = defaultdict(list)
        """Replies that have led out of a prompt that comes over and over."""
        for case in examples:
            self.note(case)

    def note(self, case: Case) -> None:
        if case.ends and case.run.lines and len(case.outputs) - 1 not in case.refused:
            self._exits[case.questions[-1]].append(case.run.lines[-1])

    def put(self, spot: Spot, line: str) -> Observed:
        run, reply, plan = spot.case.run, spot.reply, plan_of(spot.case)
        if not reply.step:
            arguments = (
                *run.arguments[: reply.position],
                line,
                *run.arguments[reply.position + 1 :],
            )
            return self.follow(structs.replace(run, arguments=arguments), plan)
        # If a new last line is refused, the one that it replaces gets past the prompt.
        rest = plan[reply.step :] or plan[-1:]
        return self.follow(run, [*plan[: reply.step - 1], (reply.name, line), *rest])

    def follow(
        self, run: Run, plan: Plan, extreme: float | None = None, hint: Hint | None = None
    ) -> Observed:
        """Keeps to the plan where the prompts allow, then looks for a way to the end."""
        left, typed = list(plan), Plan()
        most = max(len(plan) + _EXTRA_LINES // 2, self._longest + _EXTRA_LINES)
        most = min(most, 3 * self._longest + 12)

        def answer(name: str, prompt: Prompt, draws: list[Draw]) -> str | None:
            is_known = name in self._inputs.takes or self._inputs.spec.ask
            if not is_known or len(typed) >= (_GAME if draws else most):
                return None
            planned = next((pair for pair in left[:3] if pair[0] == name), None)
            if planned:
                left.remove(planned)
            line = hint(prompt, draws) if hint else None
            if line is None or not self._is_usual(name, line):
                line = planned[1] if planned else None
            if line is None or self._is_waived(name, line):
                line = self._way_out(name, typed, run, draws, [*left, *filter(None, [planned])])
            typed.append((name, self._counted(name, line, typed)))
            return typed[-1][1]

        def pick(index: int, draw: Draw) -> float:
            if index < len(run.draws or ()):
                return (run.draws or ())[index]
            if extreme is not None and index < 12 and self.random.random() < 0.8:
                return round(extreme) * 0.999999 if draw.size else extreme
            return round(self.random.random() * 0.999, 4)

        return self._reference.improvise(run, answer, pick)

    def _way_out(self, name: str, typed: Plan, run: Run, draws: list[Draw], left: Plan) -> str:
        random, drawn = self.random, numbers_drawn(draws)[-1:]
        if drawn and random.random() < 0.5 and self._is_usual(name, drawn[0]):
            return drawn[0]
        if self._exits[name] and not left and not draws and random.random() < 0.6:
            return random.choice(self._exits[name])
        takes = self._inputs.takes.get(name)
        if takes and takes.forms:
            return self.fresh(name, [line for own, line in typed if own == name])
        # No example answers it. It may be an earlier prompt again, in other words.
        earlier = [self.fresh(own) for own, _ in typed[-1:] * 4 if own in self._inputs.takes]
        return random.choice(sorted(run.files) if takes and run.files else [*earlier, *_ANYTHING])

    def _counted(self, name: str, line: str, typed: Plan) -> str:
        """With as many items as an earlier reply has announced."""
        for first in (first for first, second in self._inputs.counts if second == name):
            told = [n for own, text in typed if own == first for n in numbers_in(text)[-1:]]
            form = self._inputs.takes[name].form_of(line) if name in self._inputs.takes else None
            values = form.read(line) if form else None
            if form and told and values and isinstance(items := values[0], list) and told[-1] < 50:
                field = form.fields[0]
                more = [self.generator.draw(field.item) for _ in range(int(told[-1]))]
                return form.write(([*items, *more][: max(int(told[-1]), 0)], *values[1:]))
        return line

    def _is_usual(self, name: str, line: str) -> bool:
        takes = self._inputs.takes.get(name)
        is_like = takes and takes.form_of(line) and not takes.traits(line)
        return bool(is_like) and not self._is_waived(name, line)

    def _is_waived(self, name: str, line: str) -> bool:
        """Or else nearly every long run would be left out."""
        waived = self._reference.solution.exercise.waived
        return bool(waived) and not waivers.of_answer(name, line).isdisjoint(waived)

    def fresh(self, name: str, taken: Sequence[str] = ()) -> str:
        """A line that is like the examples, and if it can be, none of those `taken`."""
        takes, line = self._inputs.takes[name], ""
        for _ in range(_TRIES if takes.forms else 0):
            line = str(self.generator.draw(takes.domain))
            if self._is_usual(name, line) and (line not in taken or numbers_in(line)):
                break
            self.generator.start_case()
        return line

    def bad(self, name: str) -> str | None:
        domains = self._inputs.takes[name].bad
        return str(self.generator.draw(self.random.choice(domains))) if domains else None

    def varied(self, name: str, line: str) -> str:
        """One small step away."""
        takes = self._inputs.takes[name]
        if not ((form := takes.form_of(line)) and form.fields):
            return self.fresh(name) if takes.forms else line
        for _ in range(_TRIES):
            other = str(near(self.generator, line.strip(" "), form))
            styles = [*[other] * 9, other.lower(), other.upper(), other.title(), f" {other} "]
            for one in (self.random.choice(styles), other):
                if one != line and self._is_usual(name, one):
                    return one
        return line

    def hint(self) -> Hint:
        """One way to play a game of chance, which is kept to for all of a run or for some of it."""
        random = self.random
        combine = random.choice((None, None, operator.add, operator.sub, operator.mul))
        skill = random.choice((0.3, 0.6, 1))

        def reply(prompt: Prompt, draws: list[Draw]) -> str | None:
            drawn = numbers_drawn(draws)
            shown = [int(n) for n in re.findall(r"\d+", prompt.text[-200:]) if n in drawn][-2:]
            if not drawn or random.random() > skill:
                return None
            if combine and len(shown) == 2:
                return str(combine(*shown))
            return str(int(drawn[-1]) + random.choice((0, 0, 1, -1)))

        return reply
