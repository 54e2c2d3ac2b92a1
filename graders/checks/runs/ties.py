"""Leaves out the runs that turn on what a statement rarely settles: ties and noise in rounding.

Each variant of the solution settles them another way. One that still gives the examples' outputs
is as right as the solution, so no run on which the two differ is asked of a student.
"""

from collections.abc import Sequence

from graders.checks.dialogue.cases import Case, text_of
from graders.running.dialogue import Dialogue
from graders.running.program import Program
from graders.running.steps import allowance
from graders.tokens import same_words


def settled(cases: Sequence[Case], examples: Sequence[Case], solution: Program) -> list[Case]:
    kept = list(cases)
    sources = solution.submission.own_sources()
    variants = list(solution.language.tie_variants(sources)) if kept else []
    try:
        for variant in variants:
            solution.rewrite(variant)
            if all(is_alike(case, _played(case, solution)) for case in examples):
                kept = [case for case in kept if is_alike(case, _played(case, solution))]
    finally:
        if variants:
            solution.rewrite({})
    return kept


def _played(case: Case, solution: Program) -> Dialogue:
    return solution.run(case.run, steps=allowance(case.steps), sites=False)


def is_alike(case: Case, run: Dialogue) -> bool:
    written = {name: text_of(data) for name, data in run.written.items()}
    return (
        len(run.outputs) == len(case.outputs)
        and (run.is_waiting, bool(run.status)) == (not case.ends, bool(case.status))
        and (case.raises or not run.is_broken)
        and all(a == b or same_words(a, b) for a, b in zip(case.outputs, run.outputs, strict=True))
        and written.keys() == case.written.keys()
        and all(same_words(text, written[name]) for name, text in case.written.items())
    )
