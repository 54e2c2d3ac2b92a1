"""Follows a student's run beside the solution's, output by output, to where it first goes wrong."""

from typing import TYPE_CHECKING, Protocol

from msgspec import Struct, field, structs

from graders.checks import failures
from graders.checks.dialogue.cases import Case, Part
from graders.checks.dialogue.differences import Difference
from graders.checks.dialogue.lines import BLANK
from graders.checks.dialogue.player import Played
from graders.results import Finding, say
from graders.running.events import Crashed
from graders.running.program import Program
from graders.tokens import same_words, trimmed

if TYPE_CHECKING:
    from graders.checks.dialogue.reader import Reading


class Reader(Protocol):
    """Tells the values in one run from its wording. Each pair is the solution's, then the student's."""

    def difference(
        self, parts: tuple[Part, Part], cases: tuple[Case, Case]
    ) -> Difference | None: ...

    def excuses_wording(self, parts: tuple[Part, Part], is_open: bool) -> bool:
        """Whether texts whose words differ are worded alike. `is_open` lets more text follow."""


class Slip(Struct, frozen=True):
    """Where a run first goes wrong."""

    finding: Finding
    step: int
    file: str = ""
    is_in_a_value: bool = False
    is_doubtful: bool = False

    @property
    def origin(self) -> str:
        """One fault spoils different lines in different runs, so all wrong values count as one."""
        cause = self.finding.cause
        return "value" if cause.startswith("value:") else cause


class Outcome(Struct):
    case: Case
    played: Played
    slip: Slip | None = None
    reworded: list[Part] = field(default_factory=list)
    readings: "list[Reading]" = field(default_factory=list)


def follow(
    case: Case, played: Played, reader: Reader, student: Program, *, has_status: bool = False
) -> Outcome:
    """With `has_status`, it counts whether the program ends on a failure."""
    outcome, got = Outcome(case, played), {(p.step, p.file): p for p in played.case.parts()}
    is_moved = _is_only_late(case, played)
    for part in case.parts():
        shown = got.get((part.step, part.file))
        outcome.slip = _absence(case, played, part, shown, student)
        if outcome.slip or not shown:
            break
        is_read = part.file or not is_moved
        difference = reader.difference((part, shown), (case, played.case)) if is_read else None
        flow = None if part.file else _flow(case, played, part.step, has_status)
        if difference and (not flow or difference.kind == "wrong"):
            outcome.slip = slip_of(difference, part)
        if slip := outcome.slip or flow:
            outcome.slip = slip
            break
        is_open = played.lingers and part.step == len(case.outputs) - 1
        if not (is_moved or same_words(part.text, shown.text, open_end=is_open)):
            outcome.reworded += [] if reader.excuses_wording((part, shown), is_open) else [part]
    return outcome


def _absence(
    case: Case, played: Played, part: Part, shown: Part | None, student: Program
) -> Slip | None:
    """A crash in place of this output, or a file that was never written."""
    run, is_last = played.dialogue, part.step == len(case.outputs) - 1
    has_broken = run.is_broken and not part.file and part.step >= len(played.steps) - 1
    if has_broken and not (case.raises and is_last and isinstance(run.ending, Crashed)):
        return Slip(failures.of_dialogue(run, student), part.step)
    if shown is None:
        missing = say("dialogue.no-file", name=part.file)
        return Slip(Finding(summary=missing, cause="no-file"), part.step, part.file)
    return None


def _is_only_late(case: Case, played: Played) -> bool:
    """With no prompts, nothing says whether to answer each line or to read them all first."""
    own = played.case.outputs
    is_prompted = any(text.rpartition("\n")[2] for text in case.outputs[:-1])
    is_same = trimmed("".join(own)) == trimmed("".join(case.outputs))
    return own != case.outputs and not is_prompted and is_same


def _flow(case: Case, played: Played, step: int, has_status: bool) -> Slip | None:
    run, is_last = played.dialogue, step == len(case.outputs) - 1
    has_ended = step == len(played.steps) - 1 and not run.is_waiting and not played.lingers
    if has_ended and not (is_last and case.ends):
        key = "dialogue.not-refused" if step in case.refused else "dialogue.ended-early"
        asked = case.questions[step]
        return Slip(Finding(summary=say(key), cause=f"ended:{asked}"), step)
    if not (is_last and case.ends) or played.lingers:
        return None
    if not has_ended:
        more = Finding(summary=say("dialogue.asked-more"), kind="asked-more", cause="asked-more")
        return Slip(more, step)
    if has_status and bool(run.status) != bool(case.status):
        key = "dialogue.should-fail" if case.status else "dialogue.gives-up"
        return Slip(Finding(summary=say(key, status=run.status or 0), cause=key), step)
    return None


def slip_of(difference: Difference, part: Part) -> Slip:
    expected, got = (text.replace(BLANK, "_") for text in (difference.expected, difference.got))
    kind, cause = difference.kind, f"value:{part.after}:{difference.template}"
    if kind == "wrong":
        summary = say("dialogue.wrong-value")
        finding = Finding(summary=summary, expected=expected, got=got, cause=cause)
    else:
        keys = {"missing": "value-missing", "extra": "value-extra"}
        key = f"dialogue.{keys.get(kind, kind)}"
        summary = say(key, expected=expected, got=got)
        finding = Finding(summary=summary, cause=cause)
    if part.file:
        notes = [finding.summary] * (kind != "wrong")
        summary = say("dialogue.wrong-file", name=part.file)
        finding = structs.replace(finding, summary=summary, notes=notes)
    return Slip(
        finding,
        part.step,
        part.file,
        kind not in ("missing", "asked-early"),
        kind == "other-symbols",
    )


def is_identical(case: Case, played: Played) -> bool:
    own = played.case
    return (
        (case.raises or not played.dialogue.is_broken)
        and (own.outputs, own.written) == (case.outputs, case.written)
        and (own.ends, bool(own.status)) == (case.ends, bool(case.status))
    )
