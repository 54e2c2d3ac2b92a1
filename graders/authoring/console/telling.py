"""What the teacher is told: what was assumed, what survived, and how to change either."""

from collections.abc import Iterator, Sequence
from functools import reduce

from graders.authoring.console.strengthening import Selection
from graders.course import program
from graders.course.forms import Choice, Form, Like, Numbers, Series
from graders.course.program import ProgramSpec
from graders.course.transcript import CTRL_D
from graders.results import Phrase, say

_MAX_SURVIVORS = 5
_MAX_OPTIONS = 6


def told(spec: ProgramSpec, selection: Selection, examples: int, folder: str) -> Iterator[Phrase]:
    runs = f"{folder}/{program.EXAMPLES_FILE}"
    yield say("program.runs", examples=examples, found=len(selection.cases))
    for name, ask in spec.asks.items():
        where = say("program.at", question=name)
        if name.startswith("argument "):
            where = say("program.as-argument", number=name.removeprefix("argument "))
        if ask.takes:
            yield say("program.takes", where=where, forms=_either(ask.takes))
        if ask.distinct:
            yield say("program.distinct", where=where)
        if ask.bad:
            yield say("program.refuses", where=where, forms=_either(ask.bad))
    if spec.whole_lines:
        yield say("program.whole-lines")
    if spec.no_ties:
        yield say("program.no-ties")
    for first, second in spec.rising:
        yield say("program.rising", first=first, second=second)
    for first, second in spec.counts:
        yield say("program.counts", first=first, second=second)
    if spec.asks:
        yield say(
            "program.edit" if "bad-input" in spec.subjects else "program.no-bad-input", file=runs
        )
    for name in selection.unanswered:
        yield say("program.unanswered", question=name, file=runs)
    if selection.mutants:
        caught = selection.mutants - len(selection.survivors)
        yield say("program.mutants", caught=caught, total=selection.mutants)
    for survivor in selection.survivors[:_MAX_SURVIVORS]:
        yield say("program.survivor", file=survivor.file, line=survivor.line, code=survivor.code)
    if selection.survivors:
        yield say("program.survivors", file=runs)
    yield say(f"program.{spec.wording}")


def _either(forms: Sequence[str]) -> Phrase:
    phrases = [_described(Form(form)) for form in forms]
    return reduce(lambda first, second: say("program.or", first=first, second=second), phrases)


def _described(form: Form) -> Phrase:
    if form.text in ("", CTRL_D):
        return say("form.end" if form.text else "form.empty")
    match form.fields:
        case [Numbers() as numbers] if numbers.low < numbers.high:
            low, high = numbers.show(numbers.low), numbers.show(numbers.high)
            return say("form.decimal" if numbers.places else "form.whole", low=low, high=high)
        case [Numbers() as numbers]:
            return say("form.choice", options=numbers.show(numbers.low))
        case [Series(numbers=numbers, counts=counts)]:
            low, high = numbers.show(numbers.low), numbers.show(numbers.high)
            return say("form.series", fewest=counts[0], most=counts[-1], low=low, high=high)
        case [Like(models=models)]:
            return say("form.like", options=_listed(models))
        case [Choice(options=options)]:
            return say("form.choice", options=_listed(options))
    return say("form.format", form=form.text)


def _listed(options: Sequence[str]) -> str:
    return ", ".join([*options[:_MAX_OPTIONS], *["…"] * (len(options) > _MAX_OPTIONS)])
