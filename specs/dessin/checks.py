import re
from typing import Any

from graders import Trial, agree, for_all, outline, read, require_quiet_import, wanted

from .pictures import ATTRIBUTES, FILE, Shape, require_shown, saved

# Every value differs from every other, so that no two can be swapped unnoticed.
SAMPLES = [Shape(kind, (10, 20, 30, 40)[: len(names)]) for kind, names in ATTRIBUTES.items()]
AWKWARD = [Shape(kind, (-7.5, -3, 12.5, 8.5)[: len(names)]) for kind, names in ATTRIBUTES.items()]
_SVG_NAME = re.compile(r"svg|^xml|^sauvegarder$", re.IGNORECASE)
_SVG_TEXT = re.compile(r"<(svg|rect|line|circle|ellipse|polygon|polyline|path)\b|^c[xy]$|2000/svg")

# A drawn shape is its kind, and two coordinates and two sizes, of which it takes what it needs.
Drawn = tuple[int, float, float, float, float]
OFFSET = "int -40..80 | -7.5 | -0.5 | 2.5 | 12.5"
SHAPE = f"tuple[int 0..4, {OFFSET}, {OFFSET}, int 1..60, int 1..60]"


def _shape(drawn: Shape | Drawn, kind: str = "") -> Shape:
    if isinstance(drawn, Shape):
        return drawn
    index, x, y, width, height = drawn
    kind = kind or list(ATTRIBUTES)[index]
    # A line has two different ends.
    width += (x, y) == (width, height)
    return Shape(kind, (x, y, width, height)[: len(ATTRIBUTES[kind])])


def _new(program: Any, shape: Shape) -> Any:
    return getattr(program, shape.kind)(*shape.values)


def saved_as_moved(trial: Trial) -> None:
    for shape in SAMPLES:
        _saves_the_change(trial, shape, "deplacer", (1, 2))


def saved_as_modified(trial: Trial) -> None:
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


@for_all(
    f"list[{SHAPE}] 0..3",
    examples=[*(([shape],) for shape in (*SAMPLES, *AWKWARD)), (SAMPLES,), ([SAMPLES[2]] * 2,)],
)
def svg_shapes(trial: Trial, drawn: list[Shape | Drawn]) -> None:
    held = [*map(_shape, drawn)]
    require_shown(trial, _save(trial, held), held)


def svg_visible(trial: Trial) -> None:
    if trial.result("rule.svg-shapes").status != "passed":
        return
    for shape in SAMPLES:
        if not require_shown(trial, _save(trial, [shape]), [shape])[0].visible:
            trial.fail(trial.say("invisible"))


@for_all(f"list[tuple['add' | 'move' | 'remove' | 'twice' | 'modify' | 'save', {SHAPE}]] 1..20")
def editing(trial: Trial, steps: list[tuple[str, Drawn]]) -> None:
    """A step's shape is what to add, or else says which to change and with what numbers."""
    can_save, program = _can_save(trial), trial.load_both()
    drawing, held = program.Dessin(), list[tuple[str, Any]]()
    for action, drawn in steps:
        if action in ("add", "twice") or not held:
            for shape in [_shape(drawn)] * (1 + (action == "twice")):
                held.append((shape.kind, _new(program, shape)))
                drawing.ajouter(held[-1][1])
        elif action == "remove":
            # Which of two identical shapes goes is counted in rule.remove.
            shown = [_as_wanted(*one) for one in held]
            drawing.supprimer(held.pop(shown.index(shown[drawn[0] % len(held)]))[1])
        elif action != "save":
            kind, made = held[drawn[0] % len(held)]
            if action == "move":
                made.deplacer(*drawn[1:3])
            else:
                made.modifier(*_shape(drawn, kind).values)
            agree(made, *ATTRIBUTES[kind])
        else:
            # The solution is asked the same either way, or a kit would lack its answers.
            saver, whole = (program, drawing) if can_save else map(wanted, (program, drawing))
            saver.sauvegarder(whole, FILE)
            shown = [_as_wanted(*one) for one in held]
            if can_save:
                require_shown(trial, program, shown)
        agree(drawing, "formes.*")
        for kind, names in ATTRIBUTES.items():
            if alike := [made for its_kind, made in held if its_kind == kind]:
                agree(alike, *names, why=trial.say("only-chosen"))


def script(trial: Trial) -> None:
    drawing = trial.load().dessin_exemple()
    trial.expect(read(drawing, "formes.*.__class__.__name__"), ["Droite", "Droite", "Carre"])
    program = trial.load()
    whole, removed = trial.intercept(program.Dessin, "supprimer", program.dessin_exemple)
    if (
        whole
        and removed
        and len(shapes := list(whole.formes)) == 4
        and list(removed) == shapes[2:3]
    ):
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
