"""Runs the solution, and names its prompts."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from msgspec import Struct, structs

from graders.checks import failures
from graders.checks.dialogue.cases import Case, case_of, numbers_drawn
from graders.checks.dialogue.lines import label
from graders.checks.dialogue.literals import literals_of
from graders.checks.runs.refusals import Refusals, is_idle
from graders.course.program import ProgramSpec
from graders.running.dialogue import Dialogue, Draw, Prompt, Run, Site
from graders.running.events import Crashed
from graders.running.program import Program

_FEWEST_STEPS = 30_000
_RAISE = re.compile(r"(?:^|[:){] )(?:raise|throw)\b")


class Observed(Struct, frozen=True):
    """One run of the solution."""

    case: Case
    dialogue: Dialogue

    @property
    def is_sound(self) -> bool:
        return self.case.raises or not self.dialogue.is_broken


class Reference:
    def __init__(self, solution: Program, spec: ProgramSpec) -> None:
        self.solution, self.spec = solution, spec
        self.literals = literals_of(solution.submission.files)
        self.examples: list[Case] = []
        self.traces = False
        """Whether runs tell which lines they reach, which takes longer."""
        self._steps: int | None = None
        self._names = {own: name for name, ask in spec.asks.items() for own in (name, *ask.also)}
        self._by_site: dict[Site, str] = {}
        self._retries: dict[tuple[str, Site], str] = {}
        """For each prompt met so far, the one that it asks again in other words, if it does."""
        self._refusals: Refusals | None = None
        self._stand_ins: dict[str, str] = {}

    def learn(self, shown: Sequence[Observed]) -> None:
        """From the teacher's examples. A made-up run may not take much longer than these."""
        self._steps = max(_FEWEST_STEPS, *(10 * one.dialogue.steps for one in shown))
        labels = {self._label(prompt) for one in shown for prompt in one.dialogue.prompts}
        for own in sorted(labels) if self.spec.ask else ():
            # `Day 1:` is asked before the loop that asks `Day …:`.
            numbered = re.sub(r"\d+", "…", own)
            self._names.setdefault(own, numbered if numbered in labels else own)
        shown = [Observed(self._named(one.case, one.dialogue), one.dialogue) for one in shown]
        runs = [(one.case, one.dialogue) for one in shown]
        self._refusals = refusals = Refusals(self.spec, self.literals, runs, self._bare)
        self.examples = [
            structs.replace(case, refused=refusals.steps(case, dialogue), is_example=True)
            for case, dialogue in runs
        ]

    def play(self, run: Run) -> Observed:
        dialogue = self.solution.run(run, steps=self._steps, trace=self.traces, printers=False)
        used = tuple(draw.fraction or 0 for draw in dialogue.draws)
        return self._observed(structs.replace(run, draws=used), dialogue)

    def improvise(
        self,
        run: Run,
        answer: Callable[[str, Prompt, list[Draw]], str | None],
        pick: Callable[[int, Draw], float],
    ) -> Observed:
        """`answer` is told the prompt's name, and the draws so far."""
        draws: list[Draw] = []

        def draw(asked: Draw) -> float:
            fraction = pick(len(draws), asked)
            index = int(fraction * asked.size)
            middle = round((index + 0.5) / asked.size, 9) if asked.size else fraction
            draws.append(structs.replace(asked, fraction=middle))
            return index if asked.size else fraction

        dialogue = self.solution.converse(
            lambda prompt: answer(self._name(prompt), prompt, draws),
            draw,
            run=Run((), run.arguments, run.files),
            steps=self._steps,
            trace=self.traces,
        )
        fractions = tuple(one.fraction or 0 for one in draws)
        run = structs.replace(run, lines=tuple(dialogue.inputs), draws=fractions)
        if draws and self.mentions(rb"\b(?:sample|shuffle|choices)\b"):
            # Several items at once are dealt otherwise when the draws come with the run.
            return self.play(run)
        case = self._observed(run, dialogue).case
        return Observed(structs.replace(case, drawn=numbers_drawn(draws)), dialogue)

    def mentions(self, pattern: bytes) -> bool:
        return bool(re.search(pattern, self._source))

    @cached_property
    def _source(self) -> bytes:
        return b"\n".join(self.solution.submission.own_sources().values())

    def _bare(self, run: Run) -> Dialogue:
        return self.solution.run(run, steps=self._steps, sites=False)

    def _observed(self, run: Run, dialogue: Dialogue) -> Observed:
        case = case_of(run, dialogue)
        if dialogue.is_broken and dialogue.status:
            places = failures.of_dialogue(dialogue, self.solution).places
            raises = bool(places and _RAISE.search(places[-1].code))
            ending = dialogue.ending
            error = ending.error.kind if isinstance(ending, Crashed) and not raises else ""
            case = structs.replace(case, raises=raises, error=error)
        if self._refusals and Observed(case, dialogue).is_sound:
            case = self._named(case, dialogue)
            case = structs.replace(case, refused=self._refusals.steps(case, dialogue))
        elif self._refusals:
            case = structs.replace(case, questions=[*map(self._name, dialogue.prompts)])
        return Observed(case, dialogue)

    def _named(self, case: Case, dialogue: Dialogue) -> Case:
        """A new prompt is a retry if the run goes on the same without the line before it."""
        names: list[str] = []
        for step, prompt in enumerate(dialogue.prompts):
            key = self._label(prompt), prompt.site
            if self.spec.ask and key not in self._retries and step < len(case.run.lines):
                is_other = bool(step) and self._name(prompt) != names[-1]
                is_retry = is_other and is_idle(case, step, self._bare)
                self._retries[key] = names[-1] if is_retry else ""
            names.append(self._name(prompt))
        return structs.replace(case, questions=names)

    def _name(self, prompt: Prompt) -> str:
        own = self._label(prompt)
        if name := self._retries.get((own, prompt.site)) or self._names.get(own):
            self._by_site.setdefault(prompt.site, name)
            return name
        return self._by_site.get(prompt.site, own)

    def _label(self, prompt: Prompt) -> str:
        """Its words, or else the line of code that asks it."""
        if (own := label(prompt.text, self.literals)) or not prompt.site:
            return own
        file, number = prompt.site[-1]
        code = failures.source_lines(file, self.solution.submission.files.get(file, b""))
        line = code[number - 1].strip() if number <= len(code) else ""
        self._stand_ins.setdefault(line, " ".join([*re.findall(r"\w+", line)[:1], f"#{number}"]))
        return line

    def without_code(self, case: Case) -> Case:
        """For a kit: a prompt that is named by a line of the solution gets that line's first word."""
        traits = case.traits
        for line, name in self._stand_ins.items():
            traits = tuple(trait.replace(f"«{line}»", f"«{name}»") for trait in traits)
        questions = [self._stand_ins.get(name, name) for name in case.questions]
        return structs.replace(case, questions=questions, traits=traits)
