"""Plays a case on a student's program, past whatever it adds that is no part of the exercise."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import permutations
from typing import Literal

from msgspec import Struct, field, structs

from graders.checks.dialogue import piped, redraws
from graders.checks.dialogue.braces import in_order_of
from graders.checks.dialogue.cases import Case, case_of
from graders.checks.dialogue.meanings import Synonyms, gist
from graders.course.program import Wording
from graders.results import END_OF_INPUT
from graders.running.dialogue import Dialogue, Draw, Prompt, Run, Site
from graders.running.program import Program
from graders.running.steps import allowance
from graders.tokens import stem, tokens
from graders.toolkit import answers

_PAUSES = ("", "")
_MAX_ASIDES = 40
_GOES_ON = re.compile(
    r"(?:pour|to) (?:continu|commenc|quitt|ferm|lanc|jouer|start|begin|exit|quit|play)"
)
_YES_AND_NO = (("o", "oui", "y", "yes"), ("n", "non", "no"))


class Alignment(Struct, frozen=True):
    """How this program must be played."""

    asides: dict[Site, str] = field(default_factory=dict)
    """Questions of its own, and what gets past each."""
    turns: tuple[int, ...] = ()
    """Its own order for the first questions."""
    is_guessed: bool = False
    """The words of its questions do not confirm that order."""
    stride: int = 1
    """Where the solution draws this many a round, it draws all the first ones first."""
    rounds: int = 0
    """With a stride, how many rounds it draws for."""
    order: tuple[int, ...] = ()
    """Its own order for the outcomes of a draw of this many."""
    is_swapped: bool = False
    """It makes each pair of draws in the other order."""
    is_mirrored: bool = False
    """It takes the highest draws for what the solution takes the lowest."""
    dealing: Literal["", "redraws", "deals"] = ""
    """To get no repeat it draws again, where the solution takes items out; or the other way round."""
    shift: int | None = None
    """It draws among other outcomes, and ours lie this much further on."""


class Played(Struct, frozen=True):
    dialogue: Dialogue
    case: Case
    """As if it had asked the exercise's questions alone."""
    steps: list[int]
    """For each output of the case, which of the dialogue's it ends with."""
    lingers: bool = False
    """It ends on a pause or an offer of its own."""
    is_off_range: bool = False
    """It cannot draw what the solution drew, or be stopped where the solution was."""


class Player:
    def __init__(
        self,
        student: Program,
        wording: Wording,
        cases: Sequence[Case],
        *,
        with_synonyms: bool = True,
    ) -> None:
        self._student = student
        self._is_free, self._is_exact = wording == "free", wording == "exact"
        worded = sum(line[:1].isalpha() for case in cases for line in case.run.lines[:1])
        self._mostly_opens_on_words = 2 * worded > len(cases)
        self._whole_case = next((case for case in cases if case.ends and case.run.lines), None)
        self._synonyms = Synonyms(
            student.exercise.spec.synonyms if with_synonyms and not self._is_exact else {}
        )
        self._asked: dict[str, set[Site]] = defaultdict(set)
        """Where it takes the exercise's answers, for each alignment."""

    @cached_property
    def _reads_to_the_end(self) -> bool:
        return bool(self._whole_case and piped.reads_to_the_end(self._student, self._whole_case))

    def play(self, case: Case, alignment: Alignment) -> Played:
        if self._is_free or alignment != Alignment():
            played = self._converse(case, alignment)
        else:
            dialogue = self._student.run(case.run, steps=allowance(case.steps), sites=False)
            played = self._aligned(case, dialogue, list(range(len(dialogue.outputs))))
        run = played.dialogue
        if whole := piped.as_piped(self._student, case, run):
            return self._aligned(case, whole, list(range(len(whole.outputs))))
        is_behind = run.is_waiting and not case.ends and played.case.outputs != case.outputs
        if is_behind and self._reads_to_the_end:
            if begun := piped.so_far(self._student, case, run):
                return self._aligned(case, begun, list(range(len(begun.outputs))))
            return structs.replace(played, is_off_range=True)
        is_unfinished = run.is_waiting or (run.is_broken and END_OF_INPUT in case.run.lines[-1:])
        if not (case.ends and is_unfinished and len(played.steps) == len(case.outputs)):
            return played
        if self._is_free or self._is_exact:
            asked = self._asked[repr(alignment)]
            is_own = self._is_free and run.is_waiting and run.prompts[-1].site not in asked
            return structs.replace(played, lingers=is_own)
        paused = structs.replace(case.run, lines=case.run.lines + _PAUSES)
        again = self._student.run(paused, steps=allowance(case.steps), sites=False)
        if not again.has_exited or alignment != Alignment():
            return played
        return structs.replace(self._aligned(case, again, played.steps), lingers=True)

    def _converse(self, case: Case, alignment: Alignment) -> Played:
        lines, steps, off_range = list(case.run.lines), list[int](), list[bool]()
        if len(lines) >= len(alignment.turns):
            lines[: len(alignment.turns)] = [lines[turn] for turn in alignment.turns]
        drawn = list(zip(case.run.draws or (), case.sizes, strict=False))
        if alignment.is_swapped:
            drawn = [drawn[at ^ 1 if at ^ 1 < len(drawn) else at] for at in range(len(drawn))]
        if alignment.stride > 1:
            drawn += [(0.5, 0)] * (alignment.stride * alignment.rounds - len(drawn))
        fractions = (
            pair for first in range(alignment.stride) for pair in drawn[first :: alignment.stride]
        )
        own = {answers.seems_to_want(Prompt(text, (), 0)) for text in case.outputs}

        def answer(prompt: Prompt) -> str | None:
            want = answers.seems_to_want(prompt) if self._is_free else None
            is_aside = (
                want in ("name", "pause")
                and want not in own
                and self._is_beside(prompt, want, case)
            )
            goes_on = lines or want == "pause" or not steps
            has_room = prompt.step - len(steps) < _MAX_ASIDES
            if (prompt.site in alignment.asides or is_aside) and goes_on and has_room:
                return alignment.asides.get(prompt.site, answers.NAME if want == "name" else "")
            steps.append(prompt.step)
            if not lines:
                return None
            self._asked[repr(alignment)].add(prompt.site)
            return _in_own_words(lines.pop(0), prompt) if self._is_free else lines.pop(0)

        def draw(asked: Draw) -> float:
            fraction, size = next(fractions, (0.5, asked.size))
            fraction = 0.999999 - fraction if alignment.is_mirrored else fraction
            index = int(fraction * size)
            if size == len(alignment.order) > 0:
                fraction = (alignment.order[index] + 0.5) / size
            elif alignment.shift is not None and size and asked.size not in (0, size):
                off_range.append(not 0 <= index + alignment.shift < asked.size)
                return min(max(index + alignment.shift, 0), asked.size - 1)
            return int(fraction * asked.size) if asked.size else fraction

        given = case.run.draws
        if alignment.dealing:
            given = tuple(
                (redraws.redrawn if alignment.dealing == "redraws" else redraws.dealt)(drawn)
            )
        run = Run((), case.run.arguments, case.run.files, given)
        forced = (
            draw
            if case.sizes and alignment != Alignment(alignment.asides, dealing=alignment.dealing)
            else None
        )
        dialogue = self._student.converse(answer, forced, run=run, steps=allowance(case.steps))
        if not dialogue.is_waiting:
            steps.append(len(dialogue.outputs) - 1)
        return structs.replace(self._aligned(case, dialogue, steps), is_off_range=any(off_range))

    def _is_beside(self, prompt: Prompt, want: str, case: Case) -> bool:
        """`Name of the item?` and `Enter to stop` are the exercise's own, in other words."""
        if want == "pause":
            return "" not in case.run.lines and bool(_GOES_ON.search(answers.question(prompt)))
        return not (prompt.step or self._mostly_opens_on_words)

    def _aligned(self, case: Case, dialogue: Dialogue, steps: list[int]) -> Played:
        outputs = [
            self._synonyms.applied("\n".join(dialogue.outputs[start + 1 : end + 1]))
            for start, end in zip([-1, *steps], steps, strict=False)
        ]
        if not self._is_exact:
            outputs[: len(case.outputs)] = map(in_order_of, case.outputs, outputs)
        own = case_of(case.run, dialogue)
        is_whole = len(steps) == len(case.outputs)
        own = structs.replace(
            own,
            run=case.run,
            outputs=outputs,
            questions=case.questions,
            refused=case.refused,
            status=None if is_whole and steps[-1] < len(dialogue.outputs) - 1 else own.status,
        )
        return Played(dialogue, own, steps)

    def alignment_for(
        self, cases: Sequence[Case], agrees: Callable[[Case, Played], float]
    ) -> Alignment:
        """The way of playing under which most of these cases go right."""

        def score(alignment: Alignment, beat: float) -> float:
            misses = 0.0
            for case in cases:
                played = self.play(case, alignment)
                misses += 0 if played.is_off_range else 1 - agrees(case, played)
                if len(cases) - misses <= beat:
                    break
            return len(cases) - misses

        best, most = Alignment(), score(Alignment(), -1)
        for candidates in (self._with_turns, self._with_asides, self._with_draws):
            for alignment in candidates(cases, best) if most < len(cases) else ():
                # A way of playing that only helps a little explains nothing.
                if (found := score(alignment, beat := max(most, len(cases) // 2))) > beat:
                    best, most = alignment, found
                if most == len(cases) or self._student.has_hung:
                    break
        return best

    def _with_asides(self, cases: Sequence[Case], alignment: Alignment) -> Iterator[Alignment]:
        if not self._is_free:
            return
        case, frontier = max(cases, key=lambda case: len(case.run.lines)), [alignment]
        for depth in range(3):
            deeper = []
            for known in frontier[:4]:
                played = self.play(case, known)
                prompts = played.dialogue.prompts
                asked = [prompts[step] for step in played.steps if step < len(prompts)]
                distinct = list({prompt.site: prompt for prompt in reversed(asked)}.values())[::-1]
                for prompt in sorted(distinct, key=lambda p: p.step)[: 1 if depth else 4]:
                    for guess in _guesses(prompt):
                        deeper.append(Alignment(known.asides | {prompt.site: guess}))
                        yield deeper[-1]
            frontier = deeper

    def _with_turns(self, cases: Sequence[Case], alignment: Alignment) -> Iterator[Alignment]:
        questions = list(dict.fromkeys(cases[0].questions))
        if not self._is_free or questions != cases[0].questions or not 1 < len(questions) <= 4:
            return
        asked = self.play(cases[0], alignment).case.outputs[: len(questions)]
        own = [_words(text.strip().rpartition("\n")[2]) for text in asked]
        theirs = [_words(question) for question in questions]
        telling = [{w for w in words if sum(w in o for o in theirs) == 1} for words in theirs]
        meant = [[i for i, words in enumerate(telling) if words & said] for said in own]
        for turns in list(permutations(range(len(questions))))[1:]:
            if all(not found or turn in found for turn, found in zip(turns, meant, strict=False)):
                is_guessed = sum(len(found) == 1 for found in meant) < len(questions) - 1
                yield structs.replace(alignment, turns=turns, is_guessed=is_guessed)

    def _with_draws(self, cases: Sequence[Case], alignment: Alignment) -> Iterator[Alignment]:
        drawing = [case for case in cases if case.sizes]
        if not drawing:
            return
        sizes, own = drawing[-1].sizes, self.play(drawing[-1], alignment).case.sizes
        if len({*sizes[:2]}) == 2 and sizes[:2] == own[:2][::-1]:
            yield structs.replace(alignment, is_swapped=True)
        elif self.other_size(drawing, alignment):
            deals = any(case.sizes[1:2] == [case.sizes[0] - 1] for case in drawing)
            yield structs.replace(alignment, dealing="redraws" if deals else "deals")
            yield from (structs.replace(alignment, shift=shift) for shift in (0, 1, -1))
        yield structs.replace(alignment, is_mirrored=True)
        count = len(self.play(drawing[-1], alignment).dialogue.draws)
        for stride in (n for n in (2, 3) if count > n):
            yield structs.replace(alignment, stride=stride, rounds=count // stride)
        yield from (structs.replace(alignment, order=order) for order in _other_orders(drawing))

    def other_size(
        self, cases: Sequence[Case], alignment: Alignment
    ) -> tuple[Case, Played, int] | None:
        """A draw among more or fewer outcomes than the solution's, and which one it is."""
        for case in cases:
            played = self.play(case, alignment)
            for index, (size, draw) in enumerate(
                zip(case.sizes, played.dialogue.draws, strict=False)
            ):
                if size and draw.size not in (0, size):
                    return case, played, index
        return None


def _other_orders(cases: Sequence[Case]) -> Iterator[tuple[int, ...]]:
    """In which a program may keep the few things that it draws from."""
    for size in sorted({size for case in cases for size in case.sizes if 1 < size <= 60})[:2]:
        turns = [tuple((i + by) % size for i in range(size)) for by in (1, -1)]
        yield from permutations(range(size)) if size <= 4 else turns


def _guesses(prompt: Prompt) -> list[str]:
    """A name is tried first where nothing is known, as it cannot be taken for a result."""
    first = [] if answers.seems_to_want(prompt) else [answers.NAME]
    return list(dict.fromkeys([*first, *answers.guesses(prompt)[:3], answers.NAME]))


def _words(text: str) -> set[str]:
    return set(gist(" ".join(stem(token.key) for token in tokens(text) if token.kind == "word")))


def _in_own_words(line: str, prompt: Prompt) -> str:
    """`y` for `o`, where that is what the prompt offers."""
    for words in _YES_AND_NO:
        if line.lower() in words:
            offered = [word for word in answers.offered(prompt) if word.lower() in words]
            return line if line in offered or not offered else offered[0]
    return line
