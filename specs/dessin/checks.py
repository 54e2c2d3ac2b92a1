import re
from typing import Any

from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from graders import Trial, agree, outline, read, require_quiet_import, wanted

from .pictures import ATTRIBUTES, FILE, Shape, require_shown, saved

# Every value differs from every other, so that no two can be swapped unnoticed.
SAMPLES = [Shape(kind, (10, 20, 30, 40)[: len(names)]) for kind, names in ATTRIBUTES.items()]
AWKWARD = [Shape(kind, (-7.5, -3, 12.5, 8.5)[: len(names)]) for kind, names in ATTRIBUTES.items()]
_SVG_NAME = re.compile(r"svg|^xml|^sauvegarder$", re.IGNORECASE)
_SVG_TEXT = re.compile(r"<(svg|rect|line|circle|ellipse|polygon|polyline|path)\b|^c[xy]$|2000/svg")

halves = st.integers(-80, 160).map(lambda n: n // 2 if n % 2 == 0 else n / 2)
sizes = st.integers(1, 60)
values = st.tuples(halves, halves, sizes, sizes)
any_shape = st.builds(
    lambda kind, given: Shape(kind, given[: len(ATTRIBUTES[kind])]),
    st.sampled_from(list(ATTRIBUTES)),
    values,
).filter(lambda shape: shape.values[:2] != shape.values[2:])


def _new(program: Any, shape: Shape) -> Any:
    return getattr(program, shape.kind)(*shape.values)


def shapes(trial: Trial) -> None:
    for first, second in zip(SAMPLES, AWKWARD, strict=True):
        program = trial.load_both()
        agree([_new(program, first), _new(program, second)], *ATTRIBUTES[first.kind])


@given(tried=st.lists(any_shape, min_size=1, max_size=1), dx=halves, dy=halves)
@example(tried=SAMPLES, dx=1, dy=2)
@example(tried=AWKWARD, dx=-4.5, dy=-2)
def move(trial: Trial, tried: list[Shape], dx: float, dy: float) -> None:
    for shape in tried:
        made = _new(trial.load_both(), shape)
        for _ in range(2):
            made.deplacer(dx, dy)
            agree(made, *ATTRIBUTES[shape.kind])
    for shape in tried if tried == SAMPLES else ():
        _saves_the_change(trial, shape, "deplacer", (dx, dy))


def modify(trial: Trial) -> None:
    for before, after in zip(SAMPLES, AWKWARD, strict=True):
        for new_values in (after.values, (0, 0, *after.values[2:])):
            made = _new(trial.load_both(), before)
            made.modifier(*new_values)
            agree(made, *ATTRIBUTES[before.kind])
    for before, after in zip(SAMPLES, AWKWARD, strict=True):
        _saves_the_change(trial, before, "modifier", after.values)


def _can_save(trial: Trial) -> bool:
    return all(trial.result(c).status == "passed" for c in ("rule.svg-document", "rule.svg-shapes"))


def _saves_the_change(trial: Trial, shape: Shape, method: str, given: tuple[float, ...]) -> None:
    """The file must follow the shape, not what it was when it was made, added or last saved."""
    if _can_save(trial):
        program = trial.load_both()
        drawing, made = program.Dessin(), _new(program, shape)
        drawing.ajouter(made)
        program.sauvegarder(drawing, FILE)
        getattr(made, method)(*given)
        program.sauvegarder(drawing, FILE)
        require_shown(trial, program, [_as_wanted(shape.kind, made)])


def _as_wanted(kind: str, made: Any) -> Shape:
    return Shape(kind, tuple(read(wanted(made), name) for name in ATTRIBUTES[kind]))


def add(trial: Trial) -> None:
    program = trial.load_both()
    drawing = program.Dessin()
    agree(drawing, "formes.*")
    for shape in (SAMPLES[2], SAMPLES[2], SAMPLES[0]):
        drawing.ajouter(_new(program, shape))
        agree(drawing, "formes.*")
    agree(program.Dessin(), "formes.*", why=trial.say("own-list"))


def remove(trial: Trial) -> None:
    square, circle = SAMPLES[2], SAMPLES[4]
    for held in ([square], [square, circle], [square, square], [square, circle, square]):
        for position in range(len(held)):
            program = trial.load_both()
            drawing = program.Dessin()
            made = [_new(program, shape) for shape in held]
            for one in made:
                drawing.ajouter(one)
            drawing.supprimer(made[position])
            agree(drawing, "formes.*")


def _save(trial: Trial, held: list[Shape], times: int = 1) -> Any:
    program = trial.load()
    drawing = program.Dessin()
    for shape in held:
        drawing.ajouter(_new(program, shape))
    for _ in range(times):
        program.sauvegarder(drawing, FILE)
    return program


def svg_document(trial: Trial) -> None:
    for held, times in (([], 1), (SAMPLES, 1), ([], 2)):
        if not saved(trial, _save(trial, held, times)).has_namespace:
            trial.fail(trial.say("no-namespace"))


@given(drawings=st.lists(st.lists(any_shape, max_size=3), min_size=1, max_size=1))
@example(drawings=[*([shape] for shape in (*SAMPLES, *AWKWARD)), SAMPLES, [SAMPLES[2]] * 2])
def svg_shapes(trial: Trial, drawings: list[list[Shape]]) -> None:
    for held in drawings:
        require_shown(trial, _save(trial, held), held)


def svg_visible(trial: Trial) -> None:
    if trial.result("rule.svg-shapes").status != "passed":
        return
    for shape in SAMPLES:
        if not require_shown(trial, _save(trial, [shape]), [shape])[0].visible:
            trial.fail(trial.say("invisible"))


class Editing(RuleBasedStateMachine):
    def __init__(self, trial: Trial) -> None:
        super().__init__()
        self.trial = trial
        self.can_save = _can_save(trial)
        self.program = trial.load_both()
        self.drawing = self.program.Dessin()
        self.held: list[tuple[str, Any]] = []

    @rule(shape=any_shape, twice=st.booleans())
    def add(self, shape: Shape, twice: bool) -> None:
        for _ in range(1 + twice):
            self.held.append((shape.kind, _new(self.program, shape)))
            self.drawing.ajouter(self.held[-1][1])

    @precondition(lambda self: self.held)
    @rule(index=st.integers(0, 5), dx=halves, dy=halves)
    def move(self, index: int, dx: float, dy: float) -> None:
        kind, shape = self.held[index % len(self.held)]
        shape.deplacer(dx, dy)
        agree(shape, *ATTRIBUTES[kind])

    @precondition(lambda self: self.held)
    @rule(index=st.integers(0, 5), given=values.filter(lambda given: given[:2] != given[2:]))
    def modify(self, index: int, given: tuple[float, ...]) -> None:
        kind, shape = self.held[index % len(self.held)]
        shape.modifier(*given[: len(ATTRIBUTES[kind])])
        agree(shape, *ATTRIBUTES[kind])

    @precondition(lambda self: self.held)
    @rule(index=st.integers(0, 5))
    def remove(self, index: int) -> None:
        self.drawing.supprimer(self.held.pop(index % len(self.held))[1])

    @precondition(lambda self: self.can_save)
    @rule()
    def save(self) -> None:
        self.program.sauvegarder(self.drawing, FILE)
        require_shown(self.trial, self.program, [_as_wanted(*one) for one in self.held])

    @invariant()
    def only_the_chosen_shape_moves_or_goes(self) -> None:
        agree(self.drawing, "formes.*")
        for kind, names in ATTRIBUTES.items():
            if alike := [shape for its_kind, shape in self.held if its_kind == kind]:
                agree(alike, *names, why=self.trial.say("only-chosen"))


def script(trial: Trial) -> None:
    drawing = trial.load().dessin_exemple()
    trial.expect(read(drawing, "formes.*.__class__.__name__"), ["Droite", "Droite", "Carre"])
    program = trial.load()
    whole, removed = trial.intercept(program.Dessin, "supprimer", program.dessin_exemple)
    if removed and len(shapes := list(whole.formes)) == 4 and list(removed) == shapes[2:3]:
        trial.fail(trial.say("first-square"))


def inheritance(trial: Trial) -> None:
    program = trial.load()
    ancestors = {kind: set(outline(getattr(program, kind)).ancestors) for kind in ATTRIBUTES}
    if not set.intersection(*ancestors.values()):
        name = min(ancestors, key=lambda k: sum(bool(ancestors[k] & a) for a in ancestors.values()))
        trial.fail(trial.say("no-common-class", name=name))


def dependency(trial: Trial) -> None:
    if not saved(trial, _save(trial, SAMPLES)).figures:
        trial.fail(trial.say("shape-absent", shape=str(SAMPLES[0]), found="∅"))
    program = trial.load()
    for name in (*ATTRIBUTES, "Dessin"):
        found = outline(getattr(program, name))
        for word in (
            *filter(_SVG_NAME.search, found.names),
            *filter(_SVG_TEXT.search, found.texts),
        ):
            trial.fail(trial.say("knows-svg", name=name, word=word))


def quiet_import(trial: Trial) -> None:
    require_quiet_import(trial, [*ATTRIBUTES, "Dessin", "sauvegarder"])
