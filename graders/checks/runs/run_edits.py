"""New runs from old ones: lines changed, repeated and moved, other arguments, files and draws."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.runs import datafiles
from graders.checks.runs.inputs import Inputs
from graders.checks.runs.reference import Observed
from graders.checks.runs.replies import replies
from graders.checks.runs.solution_player import Plan, SolutionPlayer, plan_of
from graders.results import END_OF_INPUT
from graders.running.dialogue import Run
from graders.values.format_variants import MOST_WORDS
from graders.values.neighbours import edited


class RunEditor:
    def __init__(self, inputs: Inputs, player: SolutionPlayer) -> None:
        self._inputs, self._player, self._random = inputs, player, player.random
        self._literals = inputs.reference.literals

    def child(self, parent: Case) -> Observed:
        """One random move away."""
        random, run, plan = self._random, parent.run, plan_of(parent)
        self._player.generator.start_case()
        for spot in self._inputs.spots([parent]):
            self._player.generator.remember(spot.field.read(spot.text))
        moves = ["lines"] * 4 * bool(run.lines) + ["arguments"] * 2 * bool(run.arguments)
        moves += ["rows", "rows", "rows", "name"] * bool(run.files) + ["draws"] * bool(run.draws)
        move = random.choice(moves or ["lines"])
        if move == "rows":
            run = datafiles.rewritten(run, self._inputs.examples, self._player.generator)
        elif move == "name":
            run = datafiles.renamed(run, random.choice(datafiles.STEMS))
            plan = list(zip(parent.questions, run.lines, strict=False))
        elif move == "arguments":
            run = self._with_other_argument(run)
        for _ in range(random.choice([1, 1, 2, 3]) if move == "lines" and plan else 0):
            plan = self._edited(plan, run) or plan
        if move == "draws" or (run.draws and random.random() < 0.3):
            run = structs.replace(run, draws=())
        extreme = random.choice([None, None, None, 0.001, 0.999])
        hint = self._player.hint() if parent.sizes and random.random() < 0.6 else None
        return self._player.follow(run, plan, extreme, hint)

    def _with_other_argument(self, run: Run) -> Run:
        arguments, at = [*run.arguments], self._random.randrange(len(run.arguments))
        name = f"argument {at + 1}"
        if name in self._inputs.takes and arguments[at] not in run.files:
            bad = self._player.bad(name) if self._random.random() < 0.15 else None
            arguments[at] = bad or self._player.varied(name, arguments[at])
        return structs.replace(run, arguments=tuple(arguments))

    def _edited(self, plan: Plan, run: Run) -> Plan:
        random, player = self._random, self._player
        at, roll = random.randrange(len(plan)), random.random()
        name, line = plan[at]
        if name not in self._inputs.takes or line in run.files:
            return plan
        if roll < 0.06 and (bad := player.bad(name)) is not None:
            return [*plan[:at], (name, bad), *plan[at:]]
        if roll < 0.12:
            return [*plan[:at], *plan_of(random.choice(self._inputs.examples))]
        if roll < 0.5 and sum(asked == name for asked, _ in plan) > 1:
            return edited(random, plan, (name, player.fresh(name)))
        new = player.fresh(name) if random.random() < 0.3 else player.varied(name, line)
        return [*plan[:at], (name, new), *plan[at + 1 :]]

    def recast(self, case: Case) -> Iterator[Observed]:
        """With more or less of everything: refusals, turns of a loop, arguments, data."""
        follow, run, plan = self._player.follow, case.run, plan_of(case)
        for step in (step for step in case.refused[:2] if step):
            yield follow(run, [*plan[:step], *plan[step - 1 :]])
        if plan and case.questions.count(case.questions[0]) > 1:
            yield from (follow(run, plan[:-1] + plan), follow(run, plan[-1:]))
        if plan and self._inputs.reference.mentions(b"EOFError"):
            yield follow(run, [*plan[:-1], (plan[-1][0], END_OF_INPUT)])
        if run.arguments and not case.refused:
            # Their contents have no part in it, and a hidden check may rest on them.
            blank = dict.fromkeys(run.files, b"")
            for arguments in (run.arguments[:-1], (*run.arguments, run.arguments[-1])):
                files = {n: b"" for n in blank if n in arguments or n not in run.arguments}
                yield follow(Run((), arguments, files, run.draws), plan)
        for other in datafiles.oddities(run, self._literals.strings) if not case.refused else ():
            yield follow(other, list(zip(case.questions, other.lines, strict=False)))

    def steered(self, cases: Sequence[Case]) -> Iterator[Observed]:
        """A word that the solution shows or holds may be its secret. It is typed, or spelt out."""
        held = [text for text in self._literals.strings if text.isalpha()]
        for case in cases:
            shown = re.findall(r"[^\W\d_]{2,}", "".join(case.outputs[-1:]))[::-1]
            last = [*replies(case)][-1:]
            for reply in (r for r in last if r.step and r.name in self._inputs.takes):
                start, takes = case.questions.index(reply.name), self._inputs.takes[reply.name]
                is_spelt = len(reply.line) == 1 and case.questions.count(reply.name) > 1
                for word in [*dict.fromkeys([*shown, *held])][:MOST_WORDS]:
                    lines = [*dict.fromkeys(word)] if is_spelt else [word]
                    if not any(map(takes.traits, lines)):
                        rest = [(reply.name, line) for line in lines]
                        yield self._player.follow(case.run, plan_of(case)[:start] + rest)
