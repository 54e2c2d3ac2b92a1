"""A run as evidence for a student, and in brief for a question."""

from collections.abc import Sequence
from math import prod

from msgspec import structs

from graders.checks import evidence
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.follower import Outcome, Slip
from graders.course import transcript
from graders.results import Exchange, Finding, say
from graders.running.events import Crashed, Stopped
from graders.text import printable

_LONGEST_PROMPT, _LONGEST_BRIEF = 60, 76


def shown(outcome: Outcome, slip: Slip) -> Finding:
    """The finding, with the whole run as far as the slip."""
    case, played, finding = outcome.case, outcome.played, slip.finding
    run, step = played.dialogue, played.steps[min(slip.step, len(played.steps) - 1)]
    expected = [""] * (step + 1)
    for own, text in zip(played.steps[: slip.step + 1], case.outputs, strict=False):
        expected[own] = text
    since = step + 1 if slip.file else step
    dialogue = evidence.exchanges(expected, run.outputs[: step + 1], run.inputs, since)
    if slip.file:
        texts = case.written[slip.file], played.case.written.get(slip.file, "")
        dialogue.append(Exchange(*evidence.file_sides(slip.file, *texts)))
    if finding.error and not finding.places and not any(run.outputs):
        dialogue = []
    return structs.replace(
        finding,
        dialogue=dialogue,
        inputs=run.inputs[:step],
        arguments=list(case.run.arguments),
        files=case.run.files,
        draws=list(case.run.draws) if case.run.draws else None,
        drawn=case.drawn[:12],
        forced=bool(case.sizes),
        step=None if slip.file else step,
    )


def wrong_range(outcome: Outcome) -> Slip | None:
    """Where it first draws among more or fewer outcomes than the solution.

    With as many outcomes in all, as two digits have for a number below 100, it may be right.
    """
    run = outcome.played.dialogue
    is_recut = prod(draw.size for draw in run.draws) == prod(outcome.case.sizes) != 0
    for size, draw in zip(outcome.case.sizes, run.draws, strict=False):
        if size and draw.size not in (0, size):
            if is_recut:
                doubt = Finding(summary=say("dialogue.no-draw"), cause="no-draw")
                return Slip(doubt, min(draw.step, len(outcome.case.outputs) - 1), is_doubtful=True)
            finding = Finding(
                summary=say("dialogue.wrong-range", expected=size, got=draw.size),
                dialogue=evidence.exchanges(None, run.outputs[: draw.step + 1], run.inputs, 0),
                inputs=run.inputs[: draw.step],
                cause="range",
            )
            return Slip(finding, draw.step)
    return None


def written(case: Case, entry: str) -> str:
    """As an example, with its prompts and none of its results."""
    run = case.run
    prompts = [text.rpartition("\n")[2] for text in case.outputs[: len(run.lines)]]
    prompts = [p if len(p) <= _LONGEST_PROMPT and {*"«»"}.isdisjoint(p) else "" for p in prompts]
    files = {name: run.files[name].decode() if name in run.files else None for name in case.altered}
    start = transcript.command(entry, run.arguments) + transcript.settings(files, run.draws or ())
    return (start + transcript.join([*prompts, ""], run.lines)).rstrip("\n")


def in_brief(case: Case, step: int | None = None) -> str:
    """What a run prints once it has been given something, up to this step."""
    last = len(case.outputs) - 1
    step = last if step is None else min(step, last)
    # That it asks again is all that may tell a refusal.
    outputs = [
        f"{text}«…»\n" if at in case.refused and at < step else text
        for at, text in enumerate(case.outputs[: step + 1])
    ][min(step, 1) :]
    waits = step < last or not case.ends
    lines = [line for text in outputs[:-1] for line in text.split("\n")[:-1]]
    lines += [*"".join(outputs[-1:]).split("\n"), *["«…»"] * waits]
    if not waits:
        lines += [f"{name}: {text}" for name, text in sorted(case.written.items())]
        lines += [f"exit({case.status})"] if case.status else []
    return _joined(lines)


def obtained(outcome: Outcome, slip: Slip) -> str:
    run = outcome.played.dialogue
    if run.is_broken and slip.step >= len(outcome.played.steps) - 1:
        if isinstance(run.ending, Crashed):
            return printable(run.ending.error.kind)
        return f"<{run.ending.limit if isinstance(run.ending, Stopped) else 'killed'}>"
    if slip.finding.cause == "range":
        sizes = slip.finding.summary.values
        return f"1/{sizes['got']} ≠ 1/{sizes['expected']}"
    return in_brief(outcome.played.case, slip.step)


def _joined(lines: Sequence[str]) -> str:
    text = " ⏎ ".join(" ".join(line.split()) for line in lines if line.strip())
    text = printable(text.replace(" ⏎ «…»", " «…»"))
    return (f"…{text[-_LONGEST_BRIEF:]}" if len(text) > _LONGEST_BRIEF else text) or '""'
