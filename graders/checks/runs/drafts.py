"""From the runs that the solution answered to those that count, given the teacher's answers."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial

from msgspec import structs

from graders.checks.dialogue import output_profile
from graders.checks.dialogue.cases import Case
from graders.checks.rulings import Rulings
from graders.checks.runs import choices, crashes, examples, ties, waiver_kinds
from graders.checks.runs.inputs import Inputs, place_of
from graders.checks.runs.mutant_subject import MutantSubject
from graders.checks.runs.reference import Observed, Reference
from graders.checks.runs.search import Search
from graders.checks.runs.selection import some_of
from graders.checks.runs.subject import ProgramSubject
from graders.checks.schedule import Schedule
from graders.course import content_files, transcript
from graders.course.checks import PROGRAM, RunsCheck
from graders.course.program import DATA_FOLDER, ProgramSpec
from graders.oracle import Oracle
from graders.oracle.trail import key_of
from graders.results import Phrase, as_phrase, say
from graders.running.program import OutOfPatience, Program
from graders.values.description import describe
from graders.values.formats import Format


def inputs_of(oracle: Oracle) -> Inputs:
    """Needs the solution, so it is only opened to fill the oracle or to shrink a failure."""

    def learn() -> Inputs:
        exercise = oracle.exercise
        reference = Reference(oracle.solution, exercise.spec.program or ProgramSpec())
        data = content_files(exercise.spec_folder / DATA_FOLDER)
        reference.learn(examples.stored(exercise, data, reference))
        inputs = Inputs(reference, data)
        shape = dict[str, choices.Choices]
        for name, found in oracle.groundwork(
            "choices", shape, lambda: choices.find(inputs)
        ).items():
            inputs.takes[name].widen(found.options, found.synonyms)
        return inputs

    return oracle.remember("inputs", None, learn)


def _search(oracle: Oracle) -> Search:
    return oracle.remember("search", None, lambda: Search(inputs_of(oracle), oracle.seed))


def draft(oracle: Oracle) -> list[Case]:
    """Before any answer, the smallest first."""

    def make() -> list[Case]:
        inputs, search = inputs_of(oracle), _search(oracle)
        shown = [*filter(None, map(inputs.rated, inputs.examples))]
        is_partial = examples.lacks_some(oracle.exercise)
        stored = [] if is_partial else [*examples.found(oracle.exercise, inputs)]
        room = search.room / (4 if len(stored) > search.room / 8 else 1)
        made = ties.settled(search.pool.kept(room), shown, oracle.solution)
        failing = map(inputs.rated, search.pool.crashes.values()) if inputs.spec.ask else ()
        made += crashes.worth_asking(filter(None, failing))
        cases = {case.identity: case for case in (*made, *stored, *shown)}
        return sorted(cases.values(), key=lambda case: case.size)

    return oracle.groundwork("runs", list[Case], make)


def spare_subject(mutant: Schedule, drawn: Callable[[Search], Iterable[Observed]]) -> MutantSubject:
    """On likely runs that were made and not kept, and on those that are `drawn` besides."""
    oracle = mutant.oracle

    def spare() -> list[Case]:
        kept, search = {case.identity for case in draft(oracle)}, _search(oracle)
        own = [case for case in search.pool.likely if case.identity not in kept]
        new = {c.identity: c for c in map(search.pool.rated, drawn(search)) if c and not c.traits}
        more = [case for key, case in new.items() if key not in search.pool.cases]
        others = some_of(own, search.room * 0.7) + some_of(more, search.room * 0.3)
        others.sort(key=lambda case: case.size)
        return ties.settled(others, inputs_of(oracle).examples, oracle.solution)

    cases = oracle.remember("spare runs", None, spare)
    return MutantSubject(mutant, cases, partial(_drafted_profile, oracle))


def settled(oracle: Oracle) -> list[Case]:
    def make() -> list[Case]:
        cases = _with_named(oracle, draft(oracle))
        rights = oracle.right_programs(PROGRAM).values()
        disputed = {at for program in rights for at in _kept_differences(oracle, cases, program)}
        cases = [
            _in_its_part(oracle, rated(oracle, case, at in disputed))
            for at, case in enumerate(cases)
        ]
        if oracle.exercise.is_public_part:
            return [*map(inputs_of(oracle).reference.without_code, cases)]
        return cases

    return oracle.remember("settled runs", None, make)


def rated(oracle: Oracle, case: Case, is_disputed: bool = False) -> Case:
    rulings = _rulings(oracle)
    text = _named(oracle).get(case.identity, "")
    is_waived = bool(oracle.exercise.waived) and not waiver_kinds.of_run(case).isdisjoint(
        oracle.exercise.waived
    )
    standing = rulings.standing(
        case.standing,
        case.traits,
        text,
        is_example=case.is_example,
        is_disputed=is_disputed or is_waived,
    )
    if case.error and standing == "vouched":
        answers = oracle.exercise.answers.about(PROGRAM, "solution")
        if result := next((a.expected for a in answers if a.input == text and a.is_yes), ""):
            case = crashes.with_result(case, result, inputs_of(oracle).reference.literals)
        else:
            standing = "unanswered"
    traits = rulings.new_traits(case.traits) if standing == "beyond" else case.traits
    return structs.replace(case, standing=standing, traits=traits, is_answered=bool(text))


def _rulings(oracle: Oracle) -> Rulings:
    return oracle.remember("rulings", None, lambda: Rulings(oracle.exercise.answers, PROGRAM))


def _named(oracle: Oracle) -> dict[Hashable, str]:
    """The runs that an answer names, as it writes them. A prompt may have been reworded since."""

    def read() -> dict[Hashable, str]:
        rulings, named = _rulings(oracle), {}
        for text in sorted(rulings.allowed | rulings.refused):
            with suppress(ValueError):
                inputs = inputs_of(oracle)
                run = examples.run_of(transcript.parse(text), inputs.data, inputs.reference)
                named[inputs.reference.play(run).case.identity] = text
        return named

    return oracle.remember("named runs", None, read)


def _with_named(oracle: Oracle, cases: list[Case]) -> list[Case]:
    """With the allowed runs that it lacks, as after an edit."""
    present, added = {case.identity for case in cases}, []
    for identity, text in () if examples.lacks_some(oracle.exercise) else _named(oracle).items():
        if identity not in present and text in _rulings(oracle).allowed:
            added += examples.played([transcript.parse(text)], inputs_of(oracle))
    return cases + added


def _in_its_part(oracle: Oracle, case: Case) -> Case:
    """Runs about what has no check of its own go with the ordinary ones."""
    parts = {c.runs for c in oracle.exercise.spec.checks if isinstance(c, RunsCheck)}
    part = _part_of(case)
    if part == "bad-input" and part not in parts and not case.is_example:
        spec = oracle.exercise.spec.program
        case = case if spec and spec.ask else structs.replace(case, standing="outside")
        part = "boundaries"
    return structs.replace(case, subject=part if part in parts else "ordinary")


def _part_of(case: Case) -> str:
    if case.refused:
        return "bad-input"
    if case.altered and case.subject != "boundaries":
        return "files"
    draws = list(zip(case.run.draws or (), case.sizes, strict=False))
    at_ends = [size > 4 and int(fraction * size) in (0, size - 1) for fraction, size in draws]
    return "chance" if 2 * sum(at_ends) > len(draws) and not case.is_example else case.subject


def profile_in(oracle: Oracle, cases: Sequence[Case]) -> output_profile.OutputProfile:
    """A kit holds them, so they tell nothing of the solution but what these runs show."""
    cases = [case for case in cases if case.has_result]
    texts = (text for case in cases for text in (*case.outputs, *case.written.values()))
    own = inputs_of(oracle).reference.literals.shown_in("\n".join(texts))
    strings = [*own.strings, *crashes.words_in_results(cases)]
    return output_profile.learn(cases, structs.replace(own, strings=strings))


def _kept_differences(oracle: Oracle, cases: list[Case], program: Program) -> list[int]:
    facts = key_of(program.submission.files, len(cases))
    compute = partial(differences, oracle, cases, program)
    return oracle.groundwork(f"right:{PROGRAM}:{facts}", list[int], compute)


def differences(oracle: Oracle, cases: list[Case], program: Program) -> list[int]:
    """Where a right program differs from the solution. One that never starts says nothing."""
    subject = ProgramSubject(Schedule(program, oracle), cases, partial(_drafted_profile, oracle))
    misses = []
    with suppress(OutOfPatience):
        misses = subject.survey()
    program.forgive()
    if any(miss.is_flagrant for miss in misses):
        return []
    return [miss.index for miss in misses if miss.is_certain]


def _drafted_profile(oracle: Oracle, is_wide: bool) -> output_profile.OutputProfile:
    def learn() -> output_profile.OutputProfile:
        return profile_in(oracle, [case for case in draft(oracle) if is_wide or not case.traits])

    return oracle.remember(f"drafted profile:{is_wide}", None, learn)


def domain_in_words(oracle: Oracle) -> list[Phrase]:
    return [
        say("domain.argument", name=place_of(name), domain=_either([*map(_described, takes.forms)]))
        for name, takes in inputs_of(oracle).takes.items()
        if takes.forms
    ]


def _either(phrases: list[Phrase]) -> Phrase:
    first, *others = phrases
    return say("domain.or", first=first, second=_either(others)) if others else first


def _described(form: Format) -> Phrase:
    if form.fields:
        return describe(form.parts[0] if form.literals == ("", "") else form)
    key = {"": "form.empty", transcript.CTRL_D: "form.end"}.get(form.literals[0])
    return say(key) if key else as_phrase(form.literals[0])
