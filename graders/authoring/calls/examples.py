"""Gathers the examples of calls, wherever the teacher has put them, each with what it needs."""

import ast
import re
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress

from msgspec import structs

from graders.authoring.calls import candidates, shared_variables, shown_results
from graders.authoring.calls.example_outcomes import Trial
from graders.authoring.material import Material, Passage
from graders.checks.calls import claims, scripts
from graders.checks.calls.examples import Observed, observe, translated
from graders.course.examples import Example, Step
from graders.errors import InputError
from graders.languages.language import Language
from graders.languages.python.outline import parsed
from graders.languages.routines import Routines, draws_at_random
from graders.results import Phrase
from graders.running.program import OutOfPatience, Program

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")


def gather(
    material: Material, solution: Program, routines: Routines, names: Collection[str]
) -> tuple[list[Observed], list[Phrase]]:
    """With what was passed over. `names` are the solution's own functions and classes."""
    found = [(p, _candidates(p, names, solution.language)) for p in material.passages]
    examples = list(_with_their_data(found, names))
    _require_nothing_left_behind(solution, routines, examples)
    trial = Trial(solution, routines, names)
    observed = [one for one in trial.run(_distinct(examples)) if _called(one)]
    firm = {name for one in observed if one.example.is_firm for name in _called(one)}
    useful = [one for one in observed if one.example.is_firm or not _called(one) <= firm]
    by_example = {one.example: one for one in useful}
    return [by_example[one] for one in _distinct([*by_example], by_source=True)], trial.notices()


def _require_nothing_left_behind(
    solution: Program, routines: Routines, examples: list[Example]
) -> None:
    """The solution's own tests run when it is loaded, and so before every case."""
    is_by_chance = any(draws_at_random(routines, name) for name in routines)
    if is_by_chance or not (twin := solution.without_own_tests(is_cautious=True)):
        return
    with suppress(OutOfPatience):
        for one, bare in zip(observe(solution, examples), observe(twin, examples), strict=True):
            if step := _first_difference(one, bare):
                raise InputError("left-behind", **claims.located(step))
    solution.forgive()


def _first_difference(loaded: Observed, bare: Observed) -> Step | None:
    for step, *results in zip(loaded.example.steps, loaded.results, bare.results, strict=False):
        if results[1].error:
            return None
        if len({_ADDRESS.sub("", repr(scripts.outcome(result))) for result in results}) > 1:
            return step
    return None


def completed(observed: Observed) -> Example:
    """With what the solution really shows after each step. A dialogue stays as it was written."""
    steps = zip(observed.example.steps, observed.results, strict=False)
    shown = tuple(
        Step(s.written or s.source, s.output)
        if s.typed
        else Step(s.written or s.source, claims.shown(r))
        for s, r in steps
    )
    return structs.replace(observed.example, steps=shown)


def _called(observed: Observed) -> set[str]:
    return {sighting.call.name for sighting in observed.sightings if not sighting.is_nested}


def _candidates(passage: Passage, names: Collection[str], language: Language) -> list[Example]:
    found = (
        candidates.in_code(passage, names)
        if passage.is_code
        else candidates.in_text(passage, names, language)
    )
    tidied = []
    for example in (translated(one, language) for one in found):
        steps = tuple(s for s in example.steps if not _imports_the_solution(s.source, names))
        is_hidden = example.is_hidden or passage.is_secret
        tidied += [structs.replace(example, steps=steps, is_hidden=is_hidden)] if steps else []
    return tidied


def _imports_the_solution(source: str, names: Collection[str]) -> bool:
    match tree.body if (tree := parsed(source)) else None:
        case [ast.ImportFrom(names=[first, *_], module=module)]:
            return first.name in names or (first.name == "*" and not _is_a_library(module or ""))
    return False


def _is_a_library(module: str) -> bool:
    return module.partition(".")[0] in ("math", "numpy", "random", "fractions", "collections")


def _with_their_data(
    found: list[tuple[Passage, list[Example]]], names: Collection[str]
) -> Iterator[Example]:
    """What an example lacks comes from earlier in its file, or else from any code that sets it up."""
    set_up = [one for _, own in found[::-1] for one in own if _sets_up(one)]
    history = list[Example]()
    for passage, own in found:
        history = history if passage.goes_on else []
        for example in own:
            steps = [*example.steps]
            for source in (history, set_up):
                steps[:0] = _borrowed(steps, source, names, is_hidden=example.is_hidden)
            if _mentions(steps, names) or _is_misnamed(example):
                yield structs.replace(example, steps=_with_constants(steps))
            history += [example] if example.is_firm or _is_code(example, passage) else []


def _borrowed(
    steps: list[Step], source: list[Example], names: Collection[str], *, is_hidden: bool
) -> list[Step]:
    """A public example takes nothing from a hidden one."""
    usable = [one for one in source if is_hidden or not one.is_hidden]
    earlier = [step for one in usable for step in _as_set_up(one, names) if step not in steps]
    return shared_variables.needed(steps, earlier)


def _sets_up(example: Example) -> bool:
    """Whether it makes or fills a variable, and shows nothing."""
    step, *others = example.steps
    if example.is_firm:
        return not (others or step.output) and bool(shared_variables.names_in(step.source).bound)
    return not step.output and bool(
        shared_variables.names_in(step.source).bound or _is_a_command(step)
    )


def _is_a_command(step: Step) -> bool:
    return bool(re.match(r"\w+(\.\w+|\[)", step.source))


def _is_code(example: Example, passage: Passage) -> bool:
    """As opposed to a call that a sentence speaks of."""
    step = example.steps[0]
    line = passage.text.splitlines()[step.line - passage.first_line]
    is_alone = line.strip().startswith((step.written or step.source).partition("\n")[0])
    return passage.is_code or is_alone or bool(shared_variables.names_in(step.source).bound)


def _as_set_up(example: Example, names: Collection[str]) -> list[Step]:
    """A result that is in doubt is not held against another example, nor is the solution replaced."""
    steps = example.steps if example.is_firm else [structs.replace(example.steps[0], output="")]
    return [
        step for step in steps if shared_variables.names_in(step.source).bound.isdisjoint(names)
    ]


def _mentions(steps: Iterable[Step], names: Collection[str]) -> bool:
    return any(word in names for step in steps for word in re.findall(r"\w+", step.source))


def _is_misnamed(example: Example) -> bool:
    """It may call the solution by a name that it lacks, which the teacher should hear of."""
    return example.is_firm and any(step.output for step in example.steps)


def _with_constants(steps: list[Step]) -> tuple[Step, ...]:
    """`true` is Python's `True`, where it is no variable."""
    bound = {name for step in steps for name in shared_variables.names_in(step.source).bound}
    if any(shown_results.with_constants(name) != name for name in bound):
        return tuple(steps)
    return tuple(_respelt(step) for step in steps)


def _respelt(step: Step) -> Step:
    used = shared_variables.names_in(step.source).used
    if all(shown_results.with_constants(name) == name for name in used):
        return step
    return structs.replace(step, source=shown_results.with_constants(step.source))


def _distinct(examples: list[Example], by_source: bool = False) -> list[Example]:
    """Without those that another repeats or goes on from. Firm ones prevail, then public ones."""

    def rank(at: int) -> tuple[bool, bool, int]:
        return not examples[at].is_firm, examples[at].is_hidden, -len(examples[at].steps)

    met, texts, kept = set[Step](), set[tuple[str, ...]](), []
    for at in sorted(range(len(examples)), key=rank):
        steps = examples[at].steps
        text = tuple(step.source for step in steps)
        if not (met.issuperset(steps) or (by_source and text in texts)):
            kept.append(at)
        met.update(steps if examples[at].is_firm else ())
        texts.add(text)
    return [examples[at] for at in sorted(kept)]
