"""From the cases that the solution answered to those that count, given the teacher's answers."""

import ast
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from itertools import count, islice

from msgspec import structs

from graders.checks.calls.class_cases import ClassCases
from graders.checks.calls.examples import lacks_examples
from graders.checks.calls.function import FunctionSubject
from graders.checks.calls.function_cases import FunctionCases
from graders.checks.calls.reference import reference_of
from graders.checks.calls.scripts import Script
from graders.checks.calls.subject import CallSubject
from graders.checks.calls.suites import subject_with
from graders.checks.rulings import Rulings
from graders.checks.schedule import Schedule
from graders.checks.subject import ORDERS
from graders.course.calls import CONSTRUCTOR, Function, Graded
from graders.oracle import Oracle
from graders.oracle.frozen import Case, Expected, Suite
from graders.oracle.trail import key_of
from graders.results import Phrase, say
from graders.running.program import OutOfPatience, Program
from graders.values import Made, parts, steps, wire
from graders.values.description import describe
from graders.values.smaller import simpler, size

_CANDIDATES, _SMALLER_SCRIPTS = 150, 60


def function_cases(oracle: Oracle, key: str) -> FunctionCases:
    entry = oracle.exercise.spec.functions[key]
    return oracle.remember(
        f"cases:{key}", None, lambda: FunctionCases(reference_of(oracle), key, entry)
    )


def class_cases(oracle: Oracle, key: str) -> ClassCases:
    entry = oracle.exercise.spec.classes[key]
    return oracle.remember(
        f"cases:{key}", None, lambda: ClassCases(reference_of(oracle), key, entry)
    )


def domain_in_words(oracle: Oracle, key: str) -> list[Phrase]:
    if key in oracle.exercise.spec.functions:
        members = {"": function_cases(oracle, key).inputs}
    else:
        own = class_cases(oracle, key).members.inputs.items()
        members = {f"{name.replace(CONSTRUCTOR, key).rstrip('=')}.": one for name, one in own}
    return [
        say("domain.argument", name=prefix + name, domain=describe(domain))
        for prefix, inputs in members.items()
        for name, domain in inputs.domains.items()
        if name != steps.DRAWS
    ]


def draft(oracle: Oracle, key: str) -> Suite:
    """Before any answer."""
    entry = oracle.exercise.spec.entries[key]

    def make() -> Suite:
        cases = function_cases if isinstance(entry, Function) else class_cases
        return cases(oracle, key).suite(oracle.seed)

    return oracle.groundwork(f"suite:{key}", Suite, make) if entry.has_questions else make()


def settled(oracle: Oracle, key: str) -> Suite:
    entry, suite = oracle.exercise.spec.entries[key], draft(oracle, key)
    rulings, rights = Rulings(oracle.exercise.answers, key), oracle.right_programs(key)
    if not (entry.has_questions or rulings.names_inputs or rights):
        return suite
    suite = structs.replace(suite, open_orders=rulings.still_open(suite.open_orders))
    suite, texts = _with_named(oracle, key, suite, rulings)
    disputed = {
        index
        for program in rights.values()
        for index in _kept_differences(oracle, key, suite, program)
    }
    fixed = {
        a.input: a.expected for a in oracle.exercise.answers.about(key, "solution") if a.is_yes
    }
    rated = iter(enumerate(texts))

    def rate(case: Case, is_cut_off: bool = False) -> Case:
        index, text = next(rated)
        case = _rated(case, rulings, text, index in disputed or is_cut_off)
        return structs.replace(case, expected=_literal(fixed[text])) if text in fixed else case

    calls = [*map(rate, suite.calls)]
    scripts = []
    for script in suite.scripts:
        scripts.append(own := list[Case]())
        for case in script:
            own.append(rate(case, any(c.standing == "outside" and not c.is_probe for c in own)))
    return structs.replace(suite, calls=calls, scripts=scripts)


def _rated(case: Case, rulings: Rulings, text: str = "", is_disputed: bool = False) -> Case:
    standing = rulings.standing(
        case.standing, case.traits, text, is_example=case.is_example, is_disputed=is_disputed
    )
    return structs.replace(
        case,
        standing=standing,
        traits=case.traits if standing != "beyond" else rulings.new_traits(case.traits),
        is_answered=text in rulings.allowed or text in rulings.refused,
    )


def _with_named(
    oracle: Oracle, key: str, suite: Suite, rulings: Rulings
) -> tuple[Suite, list[str]]:
    """With the allowed inputs that it lacks, as after an edit. And how each case is written."""
    entry = oracle.exercise.spec.entries[key]

    def texts_of(own: Suite) -> list[str]:
        subject = subject_with(Schedule(oracle.solution, oracle), key, entry, own)
        total = len(subject.cases)
        return [*map(subject.written, range(total))] if rulings.names_inputs else [""] * total

    texts = texts_of(suite)
    if not (absent := sorted(rulings.allowed - {*texts})) or lacks_examples(oracle.exercise):
        return suite, texts
    if isinstance(entry, Function):
        suite = structs.replace(
            suite, calls=suite.calls + function_cases(oracle, key).named(absent)
        )
    else:
        suite = structs.replace(
            suite, scripts=suite.scripts + class_cases(oracle, key).named(absent)
        )
    return suite, texts_of(suite)


def _literal(text: str) -> Expected:
    with suppress(ValueError, SyntaxError):
        return Expected(wire.encode(ast.literal_eval(text)))
    return Expected(text)


def _kept_differences(oracle: Oracle, key: str, suite: Suite, program: Program) -> list[int]:
    entry = _results_alone(oracle.exercise.spec.entries[key])
    facts = key_of(
        program.submission.files, entry, suite.open_orders, len(suite.calls), len(suite.scripts)
    )
    compute = partial(_differences, oracle, key, suite, program)
    return oracle.groundwork(f"right:{key}:{facts}", list[int], compute)


def _differences(oracle: Oracle, key: str, suite: Suite, program: Program) -> list[int]:
    """Where a right program differs from the solution. One that lacks the subject says nothing."""
    entry = _results_alone(oracle.exercise.spec.entries[key])
    misses = []
    with suppress(OutOfPatience):
        misses = subject_with(Schedule(program, oracle), key, entry, suite).survey()
    program.forgive()
    if any(miss.is_flagrant for miss in misses):
        return []
    return [m.index for m in misses if m.difference not in ORDERS and m.standing != "unanswered"]


def _results_alone(entry: Graded) -> Graded:
    """A program is taken as right for its results, whatever rule is set afterwards."""
    entry = structs.replace(entry, exact_type=False, key_order=False, forbid=())
    is_function = isinstance(entry, Function)
    return structs.replace(entry, unchanged=False, recursive=False) if is_function else entry


def _undisputed(subject: CallSubject, suite: Suite) -> set[int]:
    oracle, total = subject.schedule.oracle, len(suite.calls) + sum(map(len, suite.scripts))
    rights = oracle.right_programs(subject.name).values() if total else ()
    disputed = (at for one in rights for at in _differences(oracle, subject.name, suite, one))
    return {*range(total)}.difference(disputed)


def smaller_calls(subject: FunctionSubject, standings: Collection[str], case: Case) -> list[Case]:
    """Many students go wrong on the same input, so its candidates are worked out once for all."""
    oracle = subject.schedule.oracle
    key = f"smaller:{subject.name}:{case.input!r}"
    found = oracle.remember(key, None, partial(_smaller_calls, subject, case))
    return [
        one
        for one in found
        if one.standing in standings and {*one.traits} <= {*case.traits} | _likely(one)
    ]


def _likely(case: Case) -> set[str]:
    return set() if case.standing == "beyond" else {*case.traits}


def _smaller_calls(subject: FunctionSubject, case: Case) -> list[Case]:
    oracle, call = subject.schedule.oracle, subject.call(case)
    source, bound = function_cases(oracle, subject.name), size(call)
    smaller = (one for one in simpler(call) if isinstance(one, Made) and one.name == call.name)
    calls = islice(
        (one for one in smaller if size(one) < bound and source.inputs.holds(one)), _CANDIDATES
    )
    rulings = Rulings(oracle.exercise.answers, subject.name)
    cases = source.cases(sorted(calls, key=size))
    kept = _undisputed(subject, structs.replace(subject.suite, calls=cases, scripts=[]))
    return [_rated(one, rulings, subject.text(one)) for at, one in enumerate(cases) if at in kept]


def smaller_scripts(subject: CallSubject, script: Script) -> list[Script]:
    oracle = subject.schedule.oracle
    source, rulings = (
        class_cases(oracle, subject.name),
        Rulings(oracle.exercise.answers, subject.name),
    )
    drafts = [script[:at] + script[at + 1 :] for at in reversed(range(len(script) - 1))]
    drafts += _with_simpler_arguments(source, script)
    with reference_of(oracle).exploring():
        scripts = source.outcomes.accepted(drafts[:_SMALLER_SCRIPTS], repairs=1)
    kept, indexes = _undisputed(subject, structs.replace(subject.suite, scripts=scripts)), count()
    whole = [one for one in scripts if kept >= {*islice(indexes, len(one))}]
    return [[_rated(case, rulings) for case in one] for one in whole]


def _with_simpler_arguments(source: ClassCases, script: Script) -> Iterator[Script]:
    for at, case in enumerate(script):
        step = steps.decode(case.input)
        for call in islice(simpler(step.call), 60) if source.members.call_in(case) else ():
            if not isinstance(call, Made) or size(call) >= size(step.call):
                continue
            other = structs.replace(case, input=steps.encode(structs.replace(step, call=call)))
            known = (
                source.members.call_in(other) if len(parts(call)) == len(parts(step.call)) else None
            )
            if known and source.members.inputs_for(known).holds(known):
                yield [*script[:at], other, *script[at + 1 :]]
