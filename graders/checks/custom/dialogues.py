"""The runs that a check in Python plays, with all that it takes to play them again without it."""

from collections.abc import Callable

from msgspec import structs

from graders.checks import evidence, failures
from graders.results import Exchange, Finding, Phrase
from graders.running.dialogue import Dialogue, Draw, Prompt, Run
from graders.running.program import Program
from graders.text import squash


def forced(
    program: Program, answer: Callable[[Prompt], str | None], draw: Callable[[Draw], float]
) -> Dialogue:
    """Each of its draws has the fraction that gives the same outcome."""
    fractions: list[float] = []

    def noting(asked: Draw) -> float:
        choice = draw(asked)
        fractions.append((choice % asked.size + 0.5) / asked.size if asked.size else choice)
        return choice

    run = program.converse(answer, noting)
    draws = [structs.replace(d, fraction=f) for d, f in zip(run.draws, fractions, strict=False)]
    return structs.replace(run, draws=draws)


def again(run: Dialogue) -> Run:
    return Run(tuple(run.inputs), draws=tuple(_fractions(run)) or None)


def finding(program: Program, why: Phrase, run: Dialogue, at: str) -> Finding:
    crash = failures.of_dialogue(run, program) if run.is_broken else None
    return structs.replace(
        crash or Finding(summary=why),
        summary=why,
        notes=[crash.summary, *crash.notes] if crash else [],
        dialogue=_marked(evidence.exchanges(None, run.outputs, run.inputs, 0), at),
        inputs=run.inputs,
        draws=_fractions(run) or None,
        forced=bool(run.draws),
    )


def _fractions(run: Dialogue) -> list[float]:
    return [draw.fraction for draw in run.draws if draw.fraction is not None]


def _marked(exchanges: list[Exchange], wrong: str) -> list[Exchange]:
    """With the last line that reads so marked."""
    for exchange in reversed(exchanges if squash(wrong) else []):
        for index, line in reversed(list(enumerate(exchange.obtained))):
            if squash(line.printed) == squash(wrong):
                exchange.obtained[index] = structs.replace(line, marked=True)
                return exchanges
    return exchanges
