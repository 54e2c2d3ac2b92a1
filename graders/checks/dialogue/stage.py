"""Runs the solution, names its questions, and says which runs are fair to ask of a student."""

import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property

from msgspec import Struct, structs

from graders.checks import failures
from graders.checks.dialogue.answers import accepted_numbers, announced, has_repeats, named, streaks
from graders.checks.dialogue.calendars import is_off_calendar
from graders.checks.dialogue.cases import Case, case_of, numbers_drawn
from graders.checks.dialogue.generalising import OPTION
from graders.checks.dialogue.lines import label, lines_of
from graders.checks.dialogue.literals import literals_of
from graders.course.forms import Form
from graders.course.program import Ask, ProgramSpec
from graders.course.transcript import show_line
from graders.results import END_OF_INPUT
from graders.running.dialogue import Dialogue, Draw, Prompt, Run, Site
from graders.running.program import Program
from graders.text import fold

_ERROR = re.compile(
    r"\b(erreur|error|usage|inconnue?|unknown|introuvable|not found|n'existe pas|does not exist"
    r"|doit|doivent|devez|must|hors|out of range|(?:non|pas|not) (?:un |une |a )?(?:valide?|nombre|number)"
    r"|i[nm](?P<root>valid|correct|possible)e?)\b"
)
_MAX_OUTPUT = 20_000
_MAX_STEPS = 300_000


class Take(Struct, frozen=True):
    """One run of the solution."""

    case: Case
    dialogue: Dialogue


class Question:
    def __init__(self, ask: Ask) -> None:
        self.ask = ask
        self.takes, self.bad = ([*map(Form, forms)] for forms in (ask.takes, ask.bad))

    def form_of(self, line: str, forms: Sequence[Form] | None = None) -> Form | None:
        shown, any_case = show_line(self.bare(line)), self.ask.any_case
        if forms is None and self.repeats(line):
            return None
        fitting = (f for f in (self.takes if forms is None else forms))
        if line == END_OF_INPUT:
            return next((form for form in fitting if form.text == shown), None)
        return next((form for form in fitting if form.read(shown, any_case) is not None), None)

    def repeats(self, line: str) -> bool:
        """Whether it has an item twice, where they must all differ."""
        return self.ask.distinct and has_repeats(line)

    def bare(self, line: str) -> str:
        return line.strip(" ") if self.ask.any_spaces else line

    def is_bad(self, line: str) -> bool:
        """Text like any other is bad only where no narrower form takes it."""
        return bool(self.form_of(line, self.bad)) and not self.form_of(line)


class Stage:
    def __init__(self, solution: Program, spec: ProgramSpec, *, traces: bool = False) -> None:
        self.solution, self._traces = solution, traces
        self.literals = literals_of(solution.submission.files)
        self.examples: list[Take] = []
        self._by_site: dict[Site, str] = {}
        self.adopt(spec)

    def adopt(self, spec: ProgramSpec) -> None:
        self.spec = spec
        vars(self).pop("_shown", None)
        self.questions = {name: Question(ask) for name, ask in spec.asks.items()}
        self._names = {own: name for name, ask in spec.asks.items() for own in (name, *ask.also)}

    def set_examples(self, takes: Sequence[Take]) -> None:
        self.examples = list(takes)
        for name in ("_innocent", "_shown", "_fails_on_purpose"):
            vars(self).pop(name, None)
        self.examples = [self._marked(take) for take in self.examples]
        vars(self).pop("_shown", None)

    def name(self, prompt: Prompt) -> str:
        """Its words, or else the line of code that asks it."""
        own = label(prompt.text, self.literals)
        if not own and prompt.site:
            file, number = prompt.site[-1]
            code = failures.source_lines(file, self.solution.submission.files.get(file, b""))
            own = code[number - 1].strip() if number <= len(code) else ""
        if own in self._names:
            self._by_site.setdefault(prompt.site, self._names[own])
            return self._names[own]
        return self._by_site.get(prompt.site, own)

    def play(self, run: Run) -> Take:
        dialogue = self.solution.run(run, steps=self._allowed, trace=self._traces)
        used = tuple(draw.fraction or 0 for draw in dialogue.draws)
        return self._take(structs.replace(run, draws=used), dialogue)

    def improvise(
        self,
        run: Run,
        answer: Callable[[str, Prompt, list[Draw]], str | None],
        pick: Callable[[int, Draw], float],
    ) -> Take:
        """`answer` is told the question's name, and the draws so far."""
        fractions: list[float] = []
        draws: list[Draw] = []

        def draw(asked: Draw) -> float:
            fraction = pick(len(fractions), asked)
            index = int(fraction * asked.size)
            fractions.append(round((index + 0.5) / asked.size, 9) if asked.size else fraction)
            draws.append(structs.replace(asked, fraction=fractions[-1]))
            return index if asked.size else fraction

        dialogue = self.solution.converse(
            lambda prompt: answer(self.name(prompt), prompt, draws),
            draw,
            run=Run((), run.arguments, run.files),
            steps=self._allowed,
            trace=self._traces,
        )
        run = structs.replace(run, lines=tuple(dialogue.inputs), draws=tuple(fractions))
        if draws and self._deals:
            return self.play(run)
        take = self._take(run, dialogue)
        return Take(structs.replace(take.case, drawn=numbers_drawn(draws)), dialogue)

    @cached_property
    def _deals(self) -> bool:
        """Several items at once are dealt otherwise when the draws come with the run."""
        sources = self.solution.submission.own_sources().values()
        return any(re.search(rb"\b(?:sample|shuffle|choices)\b", source) for source in sources)

    @property
    def _allowed(self) -> int | None:
        """A made-up run may not take much longer than the teacher's own."""
        longest = max((take.dialogue.steps for take in self.examples), default=None)
        return None if longest is None else max(_MAX_STEPS // 10, 10 * longest)

    def _take(self, run: Run, dialogue: Dialogue) -> Take:
        raises = False
        if dialogue.is_broken and dialogue.status:
            places = failures.of_dialogue(dialogue, self.solution).places
            raises = bool(places) and places[-1].code.startswith(("raise ", "throw "))
        case = structs.replace(case_of(run, dialogue), raises=raises)
        return self._marked(self.named(Take(case, dialogue)))

    def named(self, take: Take) -> Take:
        questions = [self.name(prompt) for prompt in take.dialogue.prompts]
        return Take(structs.replace(take.case, questions=questions), take.dialogue)

    def _marked(self, take: Take) -> Take:
        case, refused = take.case, []
        for step in range(len(case.outputs)):
            is_refused = any(question.is_bad(line) for question, line in self.answers(case, step))
            is_refused = is_refused and not self._passes_quietly(case, step)
            if step and (question := self.questions.get(case.questions[step - 1])):
                is_again = case.questions[step : step + 1] == [case.questions[step - 1]]
                is_refused |= question.ask.once and is_again
            if step == len(case.outputs) - 1 and case.status:
                is_refused |= self._fails_on_purpose
            if is_refused or self.complaints(case, step) - self._innocent:
                refused.append(step)
        return Take(structs.replace(case, refused=refused), take.dialogue)

    def _passes_quietly(self, case: Case, step: int) -> bool:
        """The examples' bad answers there all meet a complaint, and this one does not.

        So it was only bad beside the other answers, as 9 is for a triangle with sides 1 and 2.
        """

        def is_loud(one: Case, at: int) -> bool:
            return bool(self.complaints(one, at) or (one.status and at == len(one.outputs) - 1))

        shown = [
            is_loud(take.case, at)
            for take in self.examples
            for at in take.case.refused
            if take.case.questions[at - 1 : at] == case.questions[step - 1 : step]
        ]
        return bool(shown) and all(shown) and not is_loud(case, step)

    def answers(self, case: Case, step: int) -> Iterator[tuple[Question, str]]:
        """What this output follows: a typed line, or for the first the arguments."""
        for name, line in named(case, step):
            if name in self.questions and line not in case.run.files:
                yield self.questions[name], line

    def complaints(self, case: Case, step: int) -> set[str]:
        """The templates of an output that read as an error. `Invalid` is none beside `Valid`."""
        if not _ERROR.search(fold(case.outputs[step])):
            return set()
        part = [*case.parts()][step]
        return {
            line.template
            for line in lines_of(part, case, self.literals)
            if (found := _ERROR.search(fold(line.sentence)))
            and not (found["root"] and self._says(found["root"]))
        }

    def _says(self, root: str) -> bool:
        plain = (fold(text) for text in self.literals.strings if len(text.split()) <= 4)
        return any(re.search(rf"\b{root}e?\b", text) and not _ERROR.search(text) for text in plain)

    @cached_property
    def _innocent(self) -> set[str]:
        """Instructions may speak of errors too. They come before any answer."""
        opened = (take.case for take in self.examples if take.case.questions)
        return {template for case in opened for template in self.complaints(case, 0)}

    @cached_property
    def _fails_on_purpose(self) -> bool:
        """Not so for a solution that always leaves by `sys.exit("Bye")`."""
        return not self.examples or not all(t.case.status for t in self.examples if t.case.ends)

    @cached_property
    def _shown(self) -> set[Hashable]:
        return {self._refusal(t.case, step) for t in self.examples for step in t.case.refused}

    def _refusal(self, case: Case, step: int) -> Hashable:
        part = [*case.parts()][step]
        is_bad = any(question.is_bad(line) for question, line in self.answers(case, step))
        said = tuple(line.template for line in lines_of(part, case, self.literals))
        return part.after, is_bad, said[-1:] + tuple(self.complaints(case, step)), case.raises

    def is_fair(self, take: Take, *, stretches: bool = False) -> bool:
        """Whether the examples allow it. With `stretches`, a number may lie beyond its range."""
        case = take.case
        if take.dialogue.is_broken and not case.raises:
            return False
        if sum(map(len, (*case.outputs, *case.written.values()))) > _MAX_OUTPUT:
            return False
        if self.spec.whole_lines and not all(
            d.endswith(b"\n") for d in case.run.files.values() if d
        ):
            return False
        for step in range(len(case.outputs)):
            is_bad = False
            for name, line in named(case, step):
                question = self.questions.get(name)
                if step not in case.refused and is_off_calendar(line):
                    return False
                if line in case.run.files or (question and question.form_of(line)):
                    continue
                if question and question.is_bad(line) and step in case.refused:
                    is_bad = not (stretches and self.is_taken_after_all(case, step))
                elif not (question and stretches and step not in case.refused) or question.repeats(
                    line
                ):
                    return False
            if is_bad and step and self._moves_on(case, step):
                return False
            needs_model = step in case.refused and (not is_bad or case.raises)
            needs_model &= not self.is_taken_after_all(case, step)
            if needs_model and self._refusal(case, step) not in self._shown:
                return False
        return (
            self._is_called_as_shown(case)
            and self._keeps_relations(case)
            and not self._is_empty_loop(case)
        )

    def is_taken_after_all(self, case: Case, step: int) -> bool:
        """Item 3 is refused in a list of two, and fine in a longer one."""
        is_count = bool(step) and re.fullmatch(r"[1-9]\d*", case.run.lines[step - 1])
        is_known = bool(is_count) and case.questions[step - 1] in self.questions
        return is_known and self._moves_on(case, step)

    def _moves_on(self, case: Case, step: int) -> bool:
        """The solution took a line that it was expected to refuse."""
        name = case.questions[step - 1]
        is_once = self.questions[name].ask.once
        is_calm = not (case.status or self.complaints(case, step))
        return is_once and is_calm and case.questions[step : step + 1] != [name]

    def _is_called_as_shown(self, case: Case) -> bool:
        """Options and commands decide what the other arguments mean, and how many there are."""
        own, cases = case.run.arguments, [take.case for take in self.examples]
        sound = [other.run.arguments for other in cases if 0 not in other.refused]
        if len({*map(len, sound)}) < 2:
            return True
        shown = [other.run.arguments for other in cases] if 0 in case.refused else sound
        commands = {other[0] for other in sound if other}.intersection(self.literals.strings)

        def outline(arguments: Sequence[str]) -> list[bool]:
            return [bool(OPTION.fullmatch(argument)) for argument in arguments]

        return any(
            outline(other) == outline(own) and (other[:1] == own[:1] or own[0] not in commands)
            for other in shown
        )

    def _keeps_relations(self, case: Case) -> bool:
        numbers = accepted_numbers(case)
        return all(
            numbers[first][:1] <= numbers[second][:1]
            for first, second in self.spec.rising
            if first in numbers and second in numbers
        ) and all(a == b for pair in self.spec.counts for a, b in announced(case, *pair))

    def _is_empty_loop(self, case: Case) -> bool:
        """It leaves at once a loop that every example goes round."""
        for name, length in streaks(case):
            shown = [n for t in self.examples for own, n in streaks(t.case) if own == name]
            is_loop = name in self.questions and not self.questions[name].ask.once
            if length == 1 and is_loop and shown and min(shown) > 1 and not case.sizes:
                forms = self.questions[name].takes
                if len(forms) > 1 or case.questions.count(name) == 1:
                    return True
        return False
