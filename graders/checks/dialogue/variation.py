"""New runs from old ones: lines changed, repeated and moved, other arguments, files and draws."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from decimal import Decimal
from random import Random

from msgspec import structs

from graders.checks.dialogue import datafiles
from graders.checks.dialogue.cases import Case, numbers_drawn
from graders.checks.dialogue.lines import lines_of
from graders.checks.dialogue.stage import Question, Stage, Take
from graders.checks.dialogue.tokens import tokens
from graders.course.forms import Choice, Field, Like, Numbers, Series, value_of
from graders.course.transcript import read_line
from graders.running.dialogue import Draw, Prompt, Run

Plan = list[tuple[str, str]]
"""What to answer, to which question."""

_EXTRA_LINES = 8
_GAME = 40
"""A game of chance is played to its end, which the examples cannot foresee."""
_MAX_REFUSALS_IN_A_ROW = 2


class Varier:
    def __init__(self, stage: Stage, seed: int, *, stretches: bool = False) -> None:
        self._stage, self._random, self._stretches = stage, Random(seed), stretches
        self._examples = [take.case for take in stage.examples]
        self._longest = max(len(case.run.lines) for case in self._examples)
        self._hints = stage.literals.sought
        self._exits: dict[str, list[str]] = defaultdict(list)
        """Answers that have led out of a question asked over and over."""
        self._seen: set[object] = set()
        for case in self._examples:
            self.is_new(case)

    def is_new(self, case: Case) -> bool:
        run = case.run
        if case.identity in self._seen:
            return False
        self._seen.add(case.identity)
        if case.ends and run.lines and len(case.outputs) - 1 not in case.refused:
            self._exits[case.questions[-1]].append(run.lines[-1])
        return True

    def child(self, parent: Case) -> Take | None:
        """A fair run that has not been made yet, if this try gives one."""
        random, run = self._random, parent.run
        moves = ["lines"] * 4 * bool(run.lines) + ["arguments"] * 2 * bool(run.arguments)
        moves += ["rows", "rows", "rows", "name"] * bool(run.files) + ["draws"] * bool(run.draws)
        moves += ["count"] * (len({len(case.run.arguments) for case in self._examples}) > 1)
        move = random.choice(moves or ["lines"])
        if move == "rows":
            run = datafiles.rewritten(run, self._stage, random)
        elif move == "name":
            run = datafiles.renamed(run, self._examples, random)
        plan = list(zip(parent.questions, run.lines, strict=False))
        if move == "arguments":
            at = random.randrange(len(run.arguments))
            changed = [*run.arguments]
            changed[at] = self._varied(f"argument {at + 1}", changed[at], changed, run)
            run = structs.replace(run, arguments=tuple(changed))
        elif move == "count":
            # As many arguments as another example has, so that nothing else is wrong with them.
            others = random.choice(self._examples).run.arguments
            arguments = (*run.arguments[: len(others)], *others[len(run.arguments) :])
            run = structs.replace(run, arguments=arguments)
        elif move == "lines":
            for _ in range(random.choice([1, 1, 2, 3]) * bool(plan)):
                plan = self._edited(plan, run) or plan
        if move == "draws" or (run.draws and random.random() < 0.3):
            run = structs.replace(run, draws=())
        take = self.follow(run, plan, random.choice([None, None, None, 0.001, 0.999]))
        is_kept = self._stage.is_fair(take, stretches=self._stretches) and self.is_new(take.case)
        return take if is_kept else None

    def follow(
        self, run: Run, plan: Plan, extreme: float | None = None, *, is_faithful: bool = False
    ) -> Take:
        """Keep to the plan where the solution's questions allow, then look for a way to the end."""
        left, typed, random = list(plan), list[tuple[str, str]](), self._random
        most = max(len(plan) + _EXTRA_LINES // 2, self._longest + _EXTRA_LINES)
        most = min(most, 3 * self._longest + 12)

        def answer(name: str, prompt: Prompt, draws: list[Draw]) -> str | None:
            if name not in self._stage.questions or len(typed) >= (_GAME if draws else most):
                return None
            question, lines = self._stage.questions[name], [line for _, line in typed]
            planned = next((pair for pair in left[:3] if pair[0] == name), None)
            recent = typed[-_MAX_REFUSALS_IN_A_ROW:]
            is_stuck = len(recent) > 1 and all(n == name and question.is_bad(x) for n, x in recent)
            guesses = self._guesses(question, prompt, draws)
            if planned and is_faithful:
                line = planned[1]
            elif guesses and random.random() < (0.25 if planned else 0.7):
                line = random.choice(guesses)
            elif planned and not is_stuck:
                line = planned[1]
            elif self._exits[name] and not left and random.random() < 0.6:
                line = random.choice(self._exits[name])
            else:
                line = self._fresh(question, lines, run, may_be_bad=False)
            if planned:
                left.remove(planned)
            typed.append((name, line))
            return line

        def pick(index: int, _: Draw) -> float:
            if index < len(run.draws or ()):
                return (run.draws or ())[index]
            if extreme is not None and index < 12 and random.random() < 0.8:
                return round(extreme) * 0.999999 if _.size else extreme
            return round(random.random() * 0.999, 4)

        return self._stage.improvise(run, answer, pick)

    def _guesses(self, question: Question, prompt: Prompt, draws: list[Draw]) -> list[str]:
        """In a game of chance, the right answer is a number drawn, or follows from those shown."""
        forms = [form for form in question.takes if len(form.fields) == 1]
        if not (drawn := numbers_drawn(draws)) or not any(
            isinstance(form.fields[0], Numbers) for form in forms
        ):
            return []
        asked = tokens(prompt.text.strip().rpartition("\n")[2])
        shown = [int(t.key) for t in asked if t.text.isdecimal() and t.key in drawn][-2:]
        if len(shown) == 2:
            signs = {token.key for token in asked}
            sums = {"+": sum(shown), "-": shown[0] - shown[1]}
            numbers = [n for sign, n in sums.items() if sign in signs] or [shown[0] * shown[1]]
        else:
            low, high = draws[-1].low or 0, draws[-1].high or 0
            near = (int(drawn[-1]) + offset for offset in (0, 0, 0, 0, 1, -1))
            numbers = [number for number in near if low <= number <= high]
        may_stretch = self._stretches and not question.ask.once
        return [str(n) for n in numbers if (may_stretch and n > 0) or question.form_of(str(n))]

    def _edited(self, plan: Plan, run: Run) -> Plan:
        random, lines = self._random, [line for _, line in plan]
        at, other = random.randrange(len(plan)), random.randrange(len(plan))
        name, line = plan[at]
        if name not in self._stage.questions:
            return plan
        varied = name, self._varied(name, line, lines, run)
        fresh = name, self._fresh(self._stage.questions[name], lines, run)
        mate = random.choice(self._examples)
        edits = [
            *[[*plan[:at], varied, *plan[at + 1 :]]] * 4,
            *[[*plan[:at], fresh, *plan[at + 1 :]]] * 2,
            [*plan[:at], fresh, *plan[at:]],
            [*plan[:at], varied, *plan[at:]],
            [*plan[:at], plan[at], *plan[at:]],
            plan[:at] + plan[at + 1 :],
            [*plan[:at], *plan[min(at, other) : max(at, other)], *plan[at:]],
            [*plan[:at], *zip(mate.questions, mate.run.lines, strict=False)],
        ]
        if plan[other][0] == name:
            swapped = list(plan)
            swapped[at], swapped[other] = plan[other], plan[at]
            edits += [swapped, swapped]
        return random.choice(edits)

    def _fresh(
        self, question: Question, others: Sequence[str], run: Run, may_be_bad: bool = True
    ) -> str:
        random = self._random
        if may_be_bad and question.bad and random.random() < 0.25:
            return read_line(random.choice(question.bad).sample(random))
        repeats = [line for line in others if question.form_of(line)]
        if repeats and random.random() < 0.2:
            return random.choice(repeats)
        if not question.takes:
            return random.choice([*sorted(run.files), ""][: max(len(run.files), 1)])
        weights = [4 if "{" in form.text else 1 for form in question.takes]
        line = random.choices(question.takes, weights)[0].sample(random)
        return read_line(line) if line == "^D" else self._recased(question, line)

    def _recased(self, question: Question, line: str) -> str:
        cases = [line, line, line.lower(), line.upper(), line.title()]
        line = self._random.choice(cases) if question.ask.any_case else line
        padded = [*[line] * 12, f" {line}", f"{line} ", f"  {line} "]
        return self._random.choice(padded) if question.ask.any_spaces and line else line

    def _varied(self, name: str, line: str, others: Sequence[str], run: Run) -> str:
        random, question = self._random, self._stage.questions.get(name)
        if not question or line in run.files:
            return line
        form = question.form_of(line) or question.form_of(line, question.bad)
        parts = form.read(question.bare(line), question.ask.any_case) if form else None
        if not form or not parts or "{" not in form.text:
            return self._fresh(question, others, run)
        movable = [i for i, f in enumerate(form.fields) if not _is_plain(f)]
        at = random.choice(movable)
        parts[at] = self._moved(form.fields[at], parts[at], [*others, *parts])
        return self._recased(question, "".join(parts))

    def _moved(self, field: Field, text: str, others: Sequence[str]) -> str:
        random = self._random
        if isinstance(field, Like):
            return field.vary(text, random, self._hints)
        if isinstance(field, Series):
            items = text.split(field.separator)
            at, new = random.randrange(len(items)), field.numbers.sample(random)
            shuffled, changed = (
                random.sample(items, len(items)),
                [*items[:at], new, *items[at + 1 :]],
            )
            edits = [shuffled, changed, [*items, new], items[:at] + items[at + 1 :] or items]
            return field.separator.join(random.choice(edits))
        if not isinstance(field, Numbers):
            return field.sample(random)
        # Ties with the run's other numbers, and what the solution itself names.
        near = [t.text for line in others for t in tokens(line) if t.kind == "number"]
        centre = random.choice([text, random.choice(near or [text]), *self._constants(field)])
        moved = field.show(value_of(centre) + random.choice([-1, 0, 0, 1]) * field.step)
        return moved if field.holds(moved) and random.random() < 0.6 else field.sample(random)

    def _constants(self, field: Numbers) -> list[str]:
        numbers = self._stage.literals.numbers
        inside = [n for n in numbers if field.low <= Decimal(n) <= field.high]
        return [self._random.choice(inside)] if inside else []


def _is_plain(field: Field) -> bool:
    return isinstance(field, Choice) and len(field.options) == 1


def features(take: Take, stage: Stage) -> Iterator[Hashable]:
    """What a run shows of the solution: the lines that it reaches, and what it says when."""
    yield from take.dialogue.reached
    for part in take.case.parts():
        said = [line.template for line in lines_of(part, take.case, stage.literals)]
        yield part.after, part.flow
        yield from ((part.after, template) for template in said)
