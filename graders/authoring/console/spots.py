"""The fields of a run's answers, and experiments on the solution that change some of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from decimal import Decimal

from msgspec import Struct, structs

from graders.checks.dialogue.answers import named
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.generalising import stretched
from graders.checks.dialogue.stage import Stage, Take
from graders.checks.dialogue.variation import Varier
from graders.course.forms import Field, Form, Numbers, Series, value_of
from graders.course.program import Ask


class Spot(Struct, frozen=True):
    """One field of one answer in a run."""

    case: Case
    step: int
    position: int
    """Among the arguments."""
    name: str
    form: Form
    index: int
    parts: list[str]

    @property
    def key(self) -> Hashable:
        return self.name, self.form.text, self.index

    @property
    def field(self) -> Field:
        return self.form.fields[self.index]

    @property
    def text(self) -> str:
        return self.parts[self.index]

    @property
    def numbers(self) -> Numbers | None:
        if isinstance(self.field, Series):
            return self.field.numbers
        return self.field if isinstance(self.field, Numbers) else None


class Prober:
    def __init__(self, stage: Stage, varier: Varier) -> None:
        self.stage, self._varier = stage, varier
        self.spans: dict[tuple[str, int], tuple[Decimal, Decimal]] = {}
        """By question and field, the ranges that the statement gives."""

    def keeps_to_spans(self, case: Case) -> bool:
        for step in (step for step in range(len(case.outputs)) if step not in case.refused):
            for name, line in named(case, step):
                forms = self.stage.questions[name].takes if name in self.stage.questions else ()
                form = next((form for form in forms if form.cut(line)), None)
                for index, part in enumerate(form.cut(line) or ()) if form else ():
                    span = self.spans.get((name, index))
                    is_number = form and isinstance(form.fields[index], Numbers)
                    if span and is_number and not span[0] <= value_of(part) <= span[1]:
                        return False
        return True

    @property
    def examples(self) -> list[Case]:
        """The shortest of those that go to the end first."""
        cases = (take.case for take in self.stage.examples)
        return sorted(cases, key=lambda case: (not case.ends, case.size))

    def spots(self, cases: Sequence[Case], is_bad: bool = False) -> Iterator[Spot]:
        for case in cases:
            for step in range(len(case.outputs)):
                for position, (name, line) in enumerate(named(case, step)):
                    question = self.stage.questions.get(name)
                    if question and (step in case.refused) == is_bad:
                        form = question.form_of(line, question.bad if is_bad else None)
                        if form and (parts := form.read(question.bare(line), True)):
                            for index in range(len(parts)):
                                yield Spot(case, step, position, name, form, index, parts)

    def each_field(self, is_wanted: Callable[[Spot], object]) -> Iterator[Spot]:
        """The first use of each such field. The forms may change in between."""
        done: set[Hashable] = set()
        while True:
            for spot in filter(is_wanted, self.spots(self.examples)):
                position = self.stage.spec.asks[spot.name].takes.index(spot.form.text)
                if (key := (spot.name, position, spot.index)) not in done:
                    done.add(key)
                    yield spot
                    break
            else:
                return

    def put(self, spot: Spot, text: str) -> Take:
        return self.put_all([(spot, text)])

    def put_number(self, spot: Spot, number: Decimal, item: int = -1) -> Take:
        assert spot.numbers
        if not isinstance(spot.field, Series):
            return self.put(spot, spot.numbers.show(number))
        items = spot.text.split(spot.field.separator)
        items[item] = spot.numbers.show(number)
        return self.put(spot, spot.field.separator.join(items))

    def put_all(self, changes: Sequence[tuple[Spot, str]]) -> Take:
        """The spots are all in one run."""
        case, answers = changes[0][0].case, dict[tuple[int, int], list[str]]()
        for spot, text in changes:
            answers.setdefault((spot.step, spot.position), [*spot.parts])[spot.index] = text
        arguments, lines = [*case.run.arguments], [*case.run.lines]
        for (step, position), parts in answers.items():
            (lines if step else arguments)[step - 1 if step else position] = "".join(parts)
        run = structs.replace(case.run, arguments=tuple(arguments))
        plan = list(zip(case.questions, lines, strict=False))
        return self._varier.follow(run, plan, is_faithful=True)

    def twice(self, case: Case) -> Take:
        """Everything before the last answer is typed again."""
        plan = list(zip(case.questions, case.run.lines, strict=False))
        return self._varier.follow(case.run, plan[:-1] + plan, is_faithful=True)

    def takes(self, spot: Spot, take: Take) -> bool:
        """Whether the solution accepted what was put there."""
        return not take.dialogue.is_broken and spot.step not in take.case.refused

    def replace(self, name: str, old: Form, new: str) -> Form:
        ask = self.stage.spec.asks[name]
        takes, bad = (tuple(new if f == old.text else f for f in fs) for fs in (ask.takes, ask.bad))
        self.revise(name, structs.replace(ask, takes=takes, bad=bad))
        return Form(new)

    def revise(self, name: str, ask: Ask) -> None:
        spec = self.stage.spec
        self.stage.adopt(structs.replace(spec, asks=spec.asks | {name: ask}))

    def replace_field(self, spot: Spot, text: str) -> None:
        pieces = spot.form.pieces
        new = "".join([*pieces[: spot.index], text, *pieces[spot.index + 1 :]])
        self.replace(spot.name, spot.form, new)

    def cover(self, case: Case) -> None:
        """Widen the ranges so that they hold this run's numbers."""
        for step in range(len(case.outputs)):
            for name, line in named(case, step):
                question = self.stage.questions.get(name)
                is_refused = step in case.refused and not self.stage.is_taken_after_all(case, step)
                if not question or is_refused or question.form_of(line):
                    continue
                if not (form := next((f for f in question.takes if f.cut(line)), None)):
                    continue
                for index, part in enumerate(form.cut(line) or ()):
                    if isinstance(field := form.fields[index], Numbers | Series):
                        for item in part.split(getattr(field, "separator", " ")):
                            form = self.replace(name, form, stretched(form, index, item))


def bisect(
    inside: Decimal, outside: Decimal, step: Decimal, holds: Callable[[Decimal], bool]
) -> tuple[Decimal, Decimal]:
    """The last number for which it holds, and the first for which it does not."""
    while abs(outside - inside) > step:
        middle = inside + int((outside - inside) / step / 2) * step
        if middle == inside:
            break
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return inside, outside
