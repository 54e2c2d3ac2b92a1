"""Where the solution turns an input down: it fails, complains, or asks again as if it had none."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from msgspec import structs

from graders.checks.dialogue.cases import Case, case_of
from graders.checks.dialogue.lines import Line, lines_of
from graders.checks.dialogue.literals import Literals
from graders.checks.dialogue.meanings import is_complaint
from graders.checks.runs.replies import Reply, replies
from graders.course.program import ProgramSpec
from graders.course.transcript import show_line
from graders.results import END_OF_INPUT
from graders.running.dialogue import Dialogue, Run
from graders.text import fold
from graders.tokens import tokens
from graders.values.formats import NUMBER, value_of

Play = Callable[[Run], Dialogue]


def is_idle(case: Case, step: int, play: Play) -> bool:
    """Whether the run goes on the same without the line before this output."""
    lines = case.run.lines
    if step == len(lines):
        return case.questions[step:] == case.questions[step - 1 : step]
    run = structs.replace(case.run, lines=lines[: step - 1] + lines[step:])
    other = case_of(run, play(run))
    ends_alike = (other.status, other.written) == (case.status, case.written)
    return ends_alike and other.outputs[step:] == case.outputs[step + 1 :]


def said_at(case: Case, step: int, literals: Literals) -> list[Line]:
    """The lines of this output, but for its prompt."""
    part = next(part for part in case.parts() if part.step == step)
    return [line for line in lines_of(part, case, literals) if not line.is_prompt]


class Refusals:
    def __init__(
        self,
        spec: ProgramSpec,
        literals: Literals,
        examples: Sequence[tuple[Case, Dialogue]],
        play: Play,
    ) -> None:
        self._spec, self._literals, self._play = spec, literals, play
        cases = [case for case, _ in examples]
        # Instructions may speak of errors too, and a solution may always leave by `exit("Bye")`.
        self._innocent = {t for c in cases if c.questions for t in self._complaints(c, 0)}
        self._fails_on_purpose = not all(case.status for case in cases if case.ends)
        self._loops: set[str] = set()
        """The prompts that come again after a reply that counts."""
        self._usual: dict[str, set[str]] = defaultdict(lambda: {"positive", "word"})
        self._loud: set[str] = set()
        for case in cases:
            for reply in replies(case):
                self._note(case, reply)

    def _note(self, case: Case, reply: Reply) -> None:
        is_again = _is_again(case, reply.step)
        if self._is_loud(case, reply.step):
            self._loud.add(reply.name)
        elif not (is_again and is_idle(case, reply.step, self._play)):
            self._usual[reply.name].add(self._kind(reply.line))
            self._loops.update([reply.name] * is_again)

    def steps(self, case: Case, dialogue: Dialogue) -> list[int]:
        first_draw = min((draw.step for draw in dialogue.draws), default=len(case.outputs))
        found = {step for step in range(len(case.outputs)) if self._is_loud(case, step)}
        for reply in (reply for reply in replies(case) if reply.step not in found):
            if self._is_declared(case, reply) or self._is_passed_over(case, reply, first_draw):
                found.add(reply.step)
        return sorted(found)

    def _is_loud(self, case: Case, step: int) -> bool:
        fails = step == len(case.outputs) - 1 and bool(case.status) and self._fails_on_purpose
        return fails or bool(self._complaints(case, step) - self._innocent)

    def _is_declared(self, case: Case, reply: Reply) -> bool:
        """By the spec's `asks`. A reply may be bad only beside others, as 9 is after 1 and 2."""
        if not (ask := self._spec.asks.get(reply.name)):
            return False
        if ask.once and _is_again(case, reply.step):
            return True
        moves_on = ask.once and reply.step < len(case.questions)
        is_bad = ask.refuses(show_line(reply.line)) and reply.line not in case.run.files
        return is_bad and not moves_on and reply.name not in self._loud

    def _is_passed_over(self, case: Case, reply: Reply, first_draw: int) -> bool:
        if not _is_again(case, reply.step):
            return False
        is_odd = self._kind(reply.line) not in self._usual[reply.name]
        is_suspect = is_odd or (
            reply.name not in self._loops and self._gets_nothing(case, reply, first_draw)
        )
        return is_suspect and is_idle(case, reply.step, self._play)

    def _gets_nothing(self, case: Case, reply: Reply, first_draw: int) -> bool:
        """A word at most: no clue in a game, and no choice from a menu."""
        said = said_at(case, reply.step, self._literals)
        known = self._literals.numerals | {token.key for token in tokens(reply.line)}
        shows_more = len(said) > 1 or any(v.key not in known for line in said for v in line.values)
        is_clue = bool(said) and first_draw < reply.step
        return not (shows_more or is_clue or fold(reply.line) in self._literals.words)

    def _kind(self, line: str) -> str:
        if line == END_OF_INPUT or fold(line) in self._literals.words:
            return "word"
        if re.fullmatch(NUMBER, line):
            sign = "negative" if value_of(line) < 0 else "positive" if value_of(line) else "zero"
            return sign if line.lstrip("-").isdecimal() else "decimal"
        return "text" if line.strip() else "empty"

    def _complaints(self, case: Case, step: int) -> set[str]:
        if not is_complaint(case.outputs[step]):
            return set()
        part = next(part for part in case.parts() if part.step == step)
        lines = lines_of(part, case, self._literals)
        return {ln.template for ln in lines if is_complaint(ln.sentence, self._literals.strings)}


def _is_again(case: Case, step: int) -> bool:
    return 0 < step < len(case.questions) and case.questions[step] == case.questions[step - 1]
