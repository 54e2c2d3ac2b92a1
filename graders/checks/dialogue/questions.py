"""What each of the solution's questions takes and refuses, as far as the examples show."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from msgspec import Struct, structs

from graders.checks.dialogue.answers import accepted_numbers, announced, named
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.generalising import Generaliser
from graders.checks.dialogue.lines import lines_of
from graders.checks.dialogue.stage import Stage
from graders.checks.dialogue.tokens import tokens
from graders.course.program import Ask, ProgramSpec
from graders.results import END_OF_INPUT
from graders.running.dialogue import Draw
from graders.text import fold

_GLUED_NUMBER = re.compile(r"(?<!\d)[1-9](?=\d*[^\W\d_])|(?<=[^\W\d_])[1-9]")


class _Answer(Struct, frozen=True):
    case: Case
    step: int
    """Of the output that follows it."""
    line: str
    is_idle: bool

    @property
    def next_question(self) -> str | None:
        return next(iter(self.case.questions[self.step :]), None) if self.step else None


def learn_questions(stage: Stage) -> ProgramSpec:
    answers: dict[str, list[_Answer]] = defaultdict(list)
    for take in stage.examples:
        for step in range(len(take.case.outputs)):
            for position, (name, line) in enumerate(named(take.case, step)):
                answer = _Answer(take.case, step, line, is_idle(stage, take.case, step))
                is_suspect = step or _is_to_blame(stage, take.case, position)
                answers[name] += [answer] if is_suspect else []
    aliases: dict[str, list[str]] = {name: [] for name in answers}
    for name in list(answers):
        # `Day 1:` is asked before the loop that asks `Day …:`.
        if (numbered := re.sub(r"\d+", "…", name)) != name and numbered in answers:
            aliases[numbered].append(name)
            answers[numbered][:0] = answers.pop(name)
    for name in list(answers):
        for answer in answers.get(name, ()):
            other = answer.next_question
            if answer.is_idle and other and other != name and other not in aliases[name]:
                aliases[name].append(other)
                answers[name] += answers.pop(other, [])
    asks = {
        name: _ask(stage, [name, *aliases[name]], found) for name, found in answers.items() if found
    }
    return structs.replace(stage.spec, asks=asks)


def _is_to_blame(stage: Stage, case: Case, position: int) -> bool:
    """Where arguments are refused, whether this one has a part in it."""
    arguments = case.run.arguments
    sound = [take.case.run for take in stage.examples if 0 not in take.case.refused]
    if 0 not in case.refused or not sound:
        return True
    model = next((run for run in sound if len(run.arguments) == len(arguments)), None)
    if not model:
        return position >= max(len(run.arguments) for run in sound)
    mixed = (*model.arguments[:position], arguments[position], *model.arguments[position + 1 :])
    run = structs.replace(model, arguments=mixed, files=model.files | case.run.files)
    return bool(stage.play(run).case.refused)


def is_idle(stage: Stage, case: Case, step: int) -> bool:
    """Whether the run goes on the same without the line before this output."""
    lines = case.run.lines
    if not step or (step == len(lines) and case.ends):
        return False
    if step == len(lines):
        return case.questions[step] == case.questions[step - 1]
    other = stage.play(structs.replace(case.run, lines=lines[: step - 1] + lines[step:])).case
    return (other.outputs[step:], other.status) == (case.outputs[step + 1 :], case.status)


def _ask(stage: Stage, names: list[str], answers: list[_Answer]) -> Ask:
    first = answers[0]
    prompt = first.case.outputs[first.step - 1] if first.step else ""
    calm = [a for a in answers if a.step not in a.case.refused]
    offered = [token.key for token in tokens(prompt[-300:])]
    general = Generaliser(stage.literals, offered, any(_is_read_as_number(stage, a) for a in calm))
    usual = {_kind(a.line, general) for a in calm if not a.is_idle} or {"positive"}

    def is_odd(answer: _Answer) -> bool:
        kind = _kind(answer.line, general)
        return answer.is_idle and kind not in {*usual, "positive", "choice"}

    def is_refusal(answer: _Answer) -> bool:
        return answer not in calm or is_odd(answer) or _is_turned_down(stage, answer, general)

    repeats = [answer for answer in answers if answer.next_question in names]
    is_game = any(a.case.sizes and a.case.outputs[a.step].strip() for a in calm[-1:])
    once = bool(first.step) and (all(map(is_refusal, repeats)) if repeats else not is_game)
    bad = [a for a in answers if a not in calm or is_odd(a) or (once and a in repeats)]
    # Letters for a sum are bad input, even where they are only told to be a wrong answer.
    letters = [a for a in answers if _kind(a.line, general) == "text"]
    if is_game and 3 * len(letters) <= len(answers):
        bad += letters
    good = [a.line for a in answers if a not in bad and a.line not in a.case.run.files]
    padded = [line for line in good if line.strip(" ") not in (line, "")]
    any_spaces = bool(padded) and all(_is_stripped(stage, a) for a in answers if a.line in padded)
    good = [line.strip(" ") for line in good] if any_spaces else good
    commands = general.commands(good) if good and repeats and not once else None
    takes = commands or general.forms(good)
    refused = [answer.line for answer in bad if answer.line not in answer.case.run.files]
    return Ask(
        takes=tuple(takes),
        bad=tuple(general.refusals(refused, takes)),
        once=once,
        any_case=_shows_any_case(good, stage),
        any_spaces=any_spaces,
        also=tuple(names[1:]),
    )


def _is_read_as_number(stage: Stage, answer: _Answer) -> bool:
    """Whether another digit, beside letters, changes more of the output than that digit."""
    run, line = answer.case.run, answer.line
    if line in run.files or not (found := _GLUED_NUMBER.search(line)):
        return False
    old, new = found[0], str(int(found[0]) % 9 + 1)
    changed = {line: line[: found.start()] + new + line[found.end() :]}
    lines, arguments = (tuple(changed.get(t, t) for t in own) for own in (run.lines, run.arguments))
    other = stage.play(structs.replace(run, lines=lines, arguments=arguments)).case
    return len({"".join(case.outputs).replace(new, old) for case in (answer.case, other)}) > 1


def _is_stripped(stage: Stage, answer: _Answer) -> bool:
    run = answer.case.run
    lines = tuple(line.strip(" ") for line in run.lines)
    return stage.play(structs.replace(run, lines=lines)).case.outputs == answer.case.outputs


def _kind(line: str, general: Generaliser) -> str:
    pieces = general.pieces(line)
    if line == END_OF_INPUT:
        return "choice"
    if [kind for kind, _ in pieces] != ["number"]:
        return next((kind for kind, _ in pieces if kind), "empty")
    return "negative" if line.startswith("-") else "positive" if line.strip("0.,") else "zero"


def _is_turned_down(stage: Stage, answer: _Answer, general: Generaliser) -> bool:
    """Asked again, with a word at most: no clue in a game, and no choice from a menu."""
    part = [*answer.case.parts()][answer.step]
    said = [line for line in lines_of(part, answer.case, stage.literals) if not line.is_prompt]
    known = stage.literals.numerals | {token.key for token in tokens(answer.line)}
    shows_more = len(said) > 1 or any(v.key not in known for line in said for v in line.values)
    is_clue = bool(said) and any(draw.step < answer.step for draw in _draws(stage, answer.case))
    return answer.is_idle and not (shows_more or is_clue or fold(answer.line) in general.words)


def _draws(stage: Stage, case: Case) -> Iterator[Draw]:
    return (draw for take in stage.examples if take.case is case for draw in take.dialogue.draws)


def _shows_any_case(lines: list[str], stage: Stage) -> bool:
    """One of the solution's words is typed in another case than its own, and not all alike."""
    spelt = {text.strip() for text in stage.literals.strings}
    words = [
        line for line in lines if fold(line) in map(fold, spelt) and line.lower() != line.upper()
    ]
    styles = [str.lower, str.upper, str.title, str.capitalize]
    is_uniform = any(all(style(word) == word for word in words) for style in styles)
    return not is_uniform and any(word not in spelt for word in words)


def learn_relations(stage: Stage) -> ProgramSpec:
    """What holds between two answers in every example, where that can hardly be chance."""
    cases = [take.case for take in stage.examples if not take.case.refused]
    runs = [
        {n: found for n, found in accepted_numbers(case).items() if case.questions.count(n) <= 1}
        for case in cases
    ]
    rising, counts = [], []
    for first, second in permutations(stage.spec.asks, 2):
        widths = [found for case in cases if (found := announced(case, first, second))]
        rows = [row for found in widths for row in found]
        if len(widths) > 1 and all(a == b for a, b in rows) and max(b for _, b in rows) > 1:
            counts.append((first, second))
            continue
        pairs = [(run[first], run[second]) for run in runs if run.get(first) and run.get(second)]
        if len(pairs) < 2 or any(len(one) > 1 for one, _ in pairs):
            continue
        if _are_comparable(pairs) and (
            _are_bounds(first, second) or _is_void_reversed(stage, cases, first, second)
        ):
            rising.append((first, second))
    return structs.replace(stage.spec, rising=tuple(rising), counts=tuple(counts))


def _are_comparable(pairs: list[tuple[list[float], list[float]]]) -> bool:
    """In order, and not merely because one is in metres and the other in kilograms."""
    is_whole = all(number.is_integer() for one, other in pairs for number in (*one, *other))
    is_close = any(other[0] <= 10 * one[0] for one, other in pairs)
    return all(len(other) == 1 and one <= other for one, other in pairs) and (is_whole or is_close)


def _are_bounds(first: str, second: str) -> bool:
    ends = [("min", "max"), ("debut", "fin"), ("start", "end"), ("inf", "sup"), ("low", "high")]
    return any(low in fold(first) and high in fold(second) for low, high in ends)


def _is_void_reversed(stage: Stage, cases: list[Case], first: str, second: str) -> bool:
    """The other way round, the solution shows nothing, zero or a negative number."""
    results = []
    for case in cases:
        if (
            first in case.questions[: len(case.run.lines)]
            and second in case.questions[: len(case.run.lines)]
        ):
            lines, i, j = list(case.run.lines), *map(case.questions.index, (first, second))
            lines[i], lines[j] = lines[j], lines[i]
            other = stage.play(structs.replace(case.run, lines=tuple(lines))).case
            if lines[i] != lines[j]:
                results.append(_shows_amount(case) and not _shows_amount(other))
    return bool(results) and all(results)


def _shows_amount(case: Case) -> bool:
    typed = {token.key for line in case.given for token in line}
    numbers = [t.key for t in tokens(case.outputs[-1]) if t.kind == "number" and t.key not in typed]
    return any(float(number) > 0 for number in numbers)
