"""What varies from one run of a program to another, which is a value, and what never does."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal

from msgspec import Struct, structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.lines import MARKS, Line, Value, lines_of, slots_of, words_of
from graders.checks.dialogue.literals import Literals
from graders.checks.dialogue.slot_roles import Role, Seen, Slots

Level = Literal["error", "implied", "label", "verdict"]
"""A line that comes and goes. `implied`: by what the program does next, or by a menu's choice.
`label`: it stands beside computed values. `verdict`: its words are the answer."""

_MAX_CHOICES = 8


class OutputProfile(Struct, frozen=True, dict=True):
    literals: Literals
    roles: dict[str, list[Role]]
    """For each template, what fills each of its slots."""
    constants: dict[str, list[str]]
    messages: dict[str, dict[str, Level]]
    """After each question, the templates that are not always printed."""
    sentences: dict[str, str]
    """Each template as it was printed, without its values."""
    opening_varies: bool = True
    """Whether what comes before the first question depends on the run."""
    silences: tuple[str, ...] = ()
    """The last questions, after which to print nothing is one answer among others."""
    clues: tuple[str, ...] = ()
    """Verdicts after which the same question comes again."""

    def role(self, line: Line, value: Value) -> Role:
        roles = self.roles.get(line.template, [])
        if value.slot < len(roles):
            return roles[value.slot]
        if value.kind == "figure":
            return "constant" if value.first or set(value.text) <= set("=-_~ ") else "computed"
        is_written = value.key in self.literals.numerals and words_of(line.template)
        return "constant" if is_written else "computed"

    def roles_around_a_gap(self, template: str) -> list[Role] | None:
        """For a line that it prints with an empty text in one slot: the roles of the others."""
        if template in self.roles or not (gap := self._gaps.get(template)):
            return None
        whole, slot = gap
        return self.roles[whole][:slot] + self.roles[whole][slot + 1 :]

    @cached_property
    def _gaps(self) -> dict[str, tuple[str, int]]:
        return _with_gaps(self.roles)

    def beside(self, usual: "OutputProfile") -> "OutputProfile":
        """Learnt with odd runs too. These do not turn what `usual` ones echo or count into results."""

        def role(own: Role, known: Role) -> Role:
            return known if known in ("echo", "counter") else own

        roles = {
            template: [*map(role, own, usual.roles.get(template, own))]
            for template, own in self.roles.items()
        }
        return structs.replace(self, roles=roles)

    @cached_property
    def has_results(self) -> bool:
        levels = (level for found in self.messages.values() for level in found.values())
        return "verdict" in levels or any("computed" in roles for roles in self.roles.values())


def unknown(literals: Literals) -> OutputProfile:
    """For a program of which a single output has been seen."""
    return OutputProfile(literals, {}, {}, {}, {})


def learn(cases: Sequence[Case], literals: Literals) -> OutputProfile:
    seen = [
        [Seen(case, part, lines_of(part, case, literals)) for part in case.parts()]
        for case in cases
    ]
    seen = _without_gaps(seen)
    roles, constants = Slots(seen).roles_and_constants(literals)
    by_question = _by_question(seen)
    messages = {after: _messages(parts, roles) for after, parts in by_question.items()}
    if len({tuple(case.outputs) for case in cases}) == 1:
        for after, (one, *_) in by_question.items():
            messages[after] |= dict.fromkeys(_chosen_in_a_loop(one), "verdict")
    sentences = _sentences(seen)
    silences = tuple(after for after, parts in by_question.items() if _may_be_silent(parts))
    clues, varies = _clues(by_question, messages), _opening_varies(cases)
    profile = OutputProfile(
        literals, roles, constants, messages, sentences, varies, silences, clues
    )
    if profile.has_results or any("echo" in found for found in roles.values()):
        return profile
    # Nothing varies, so what the program prints is all that there is to it.
    for after, parts in by_question.items():
        for template in _last_templates(parts):
            messages[after][template] = "label" if slots_of(template) else "verdict"
            roles[template] = ["computed"] * len(roles[template])
    return OutputProfile(literals, roles, constants, messages, sentences)


def _chosen_in_a_loop(one: Seen) -> list[str]:
    """With one run to learn from: the sentences among which each turn of a loop chooses.

    A count that rises by one on each line, or would if the line showed it, marks the turns. What
    comes before the first or after the last is a title or a farewell.
    """
    lines, counts = [line for line in one.lines if not line.is_prompt], one.counts
    turns = [at for at, line in enumerate(lines) if counts[line.template] > 1]
    body = lines[turns[0] : turns[-1] + 1] if turns else []
    numbered = [(at, line.values[0].key) for at, line in enumerate(body) if line.values]
    offsets = {int(key) - at if key.isdecimal() else at for at, key in numbered}
    templates = dict.fromkeys(line.template for line in body)
    is_a_count = len(offsets) == 1 and len(numbered) > 1
    return [t for t in templates if words_of(t)] if is_a_count and len(templates) > 1 else []


def _with_gaps(templates: Iterable[str]) -> dict[str, tuple[str, int]]:
    """Each template less one of its texts, with the whole and the slot that is left out."""
    gaps = {}
    for template in templates:
        pieces = template.split()
        for at in (at for at, piece in enumerate(pieces) if piece == MARKS["text"]):
            slot = len(slots_of(" ".join(pieces[:at])))
            gaps[" ".join(pieces[:at] + pieces[at + 1 :])] = template, slot
    return gaps


def _without_gaps(seen: list[list[Seen]]) -> list[list[Seen]]:
    """A sentence about an empty item is no other sentence, and would make the usual one a verdict."""
    outputs = [one for parts in seen for one in parts]
    if all(one.case.is_filled for one in outputs):
        return seen
    usual = {line.template for one in outputs if one.case.is_filled for line in one.lines}
    gaps = _with_gaps(usual).keys() - usual
    return [[one for one in parts if gaps.isdisjoint(one.counts)] for parts in seen]


def _by_question(seen: list[list[Seen]]) -> dict[str, list[Seen]]:
    by_question: dict[str, list[Seen]] = defaultdict(list)
    for parts in seen:
        for one in parts:
            by_question[one.part.after].append(one)
    return by_question


def _sentences(seen: list[list[Seen]]) -> dict[str, str]:
    return {line.template: line.sentence for parts in seen for one in parts for line in one.lines}


def _clues(
    by_question: dict[str, list[Seen]], messages: dict[str, dict[str, Level]]
) -> tuple[str, ...]:
    clues = (
        template
        for after, parts in by_question.items()
        for one in parts
        for template in one.counts
        if one.part.flow == f"?{after}" and messages[after].get(template) == "verdict"
    )
    return tuple(dict.fromkeys(clues))


def _opening_varies(cases: Sequence[Case]) -> bool:
    return len(cases) < 3 or len({case.outputs[0] for case in cases if case.run.lines}) != 1


def _last_templates(parts: list[Seen]) -> Iterator[str]:
    return (template for one in parts if one.part.flow == "end" for template in one.counts)


def _may_be_silent(parts: list[Seen]) -> bool:
    sound = [one for one in parts if not one.is_refusal]
    is_last = all(one.part.flow == "end" for one in sound)
    return is_last and len({bool(one.lines) for one in sound}) == 2


def _messages(parts: list[Seen], roles: dict[str, list[Role]]) -> dict[str, Level]:
    counts = [one.counts for one in parts]
    sound = [(one, count) for one, count in zip(parts, counts, strict=True) if not one.is_refusal]
    levels: dict[str, Level] = {}
    for template in dict.fromkeys(template for count in counts for template in count):
        by_flow: dict[str, set[int]] = defaultdict(set)
        for one, count in sound:
            by_flow[one.part.flow].add(count[template])
        everywhere = {times for found in by_flow.values() for times in found}
        is_computed = "computed" in roles[template]
        is_wordless = bool(slots_of(template)) and not words_of(template)
        follows_flow = all(len(found) == 1 for found in by_flow.values())
        if not any(everywhere):
            levels[template] = "error"
        elif len(everywhere) == 1:
            continue
        elif is_wordless or follows_flow or template.endswith(":"):
            levels[template] = "implied"
        elif is_computed:
            levels[template] = "implied" if _is_chosen(template, sound) else "label"
        else:
            levels[template] = "implied" if _is_menu_text(template, sound) else "verdict"
    _promote_last_verdict(levels, sound)
    return levels


def _is_chosen(template: str, parts: list[tuple[Seen, Counter[str]]]) -> bool:
    """Whether the answer to some question with few answers decides if it is printed."""
    outcomes: dict[str, dict[str, set[bool]]] = defaultdict(lambda: defaultdict(set))
    for one, count in parts:
        run = one.case.run
        answers = dict(zip(one.case.questions[: one.part.step], run.lines, strict=False))
        for question, answer in (answers | dict(enumerate(run.arguments))).items():
            outcomes[str(question)][answer.lower()].add(template in count)
    return any(
        1 < len(by_answer) <= min(_MAX_CHOICES, len(parts) // 2)
        and all(len(found) == 1 for found in by_answer.values())
        for by_answer in outcomes.values()
    )


def _is_menu_text(template: str, parts: list[tuple[Seen, Counter[str]]]) -> bool:
    """`Done.` after one choice of a menu, some of whose choices lead to other questions."""
    flows = {one.part.flow for one, _ in parts if one.part.waits}
    return len(flows) > 1 and _is_chosen(template, parts)


def _promote_last_verdict(levels: dict[str, Level], parts: list[tuple[Seen, Counter[str]]]) -> None:
    """`Right!` ends a game, yet it stands where `Too small` does, and for the same answers."""
    doubted = {o.answer for o, count in parts if any(levels.get(t) == "verdict" for t in count)}
    for one, count in parts:
        first = next(iter(count), "")
        is_alone = not any(levels.get(t) == "verdict" for t in count if t != first)
        is_plain = levels.get(first) == "implied" and not slots_of(first)
        if one.part.flow == "end" and one.answer in doubted and is_plain and is_alone:
            levels[first] = "verdict"
