"""The `program` of a spec: a console program, learnt from its solution."""

from typing import Literal, get_args

from msgspec import field

from graders.course.calls import divide
from graders.course.checks import Check, RunsCheck
from graders.course.forms import parse
from graders.course.records import Section, Text
from graders.messages import LANGUAGES, word
from graders.results import say

Wording = Literal["exact", "loose", "free"]
Subject = Literal["ordinary", "boundaries", "bad-input", "files", "chance"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)
EXAMPLES_FILE, FOUND_FILE, DATA_FOLDER = "runs.txt", "runs.yaml", "data"
_WEIGHTS = {"ordinary": 9, "boundaries": 4, "bad-input": 4, "files": 4, "chance": 2}


class Ask(Section, frozen=True, kw_only=True):
    """What may be typed at one question, or given as one argument."""

    takes: tuple[str, ...] = ()
    bad: tuple[str, ...] = ()
    once: bool = False
    """It is asked again only when an answer is refused."""
    any_case: bool = False
    any_spaces: bool = False
    """Spaces may come before and after the answer."""
    distinct: bool = False
    """The words or numbers of one answer all differ."""
    also: tuple[str, ...] = ()
    """Other words in which the solution asks it."""

    def __post_init__(self) -> None:
        for form in (*self.takes, *self.bad):
            parse(form)

    def accepts(self, line: str) -> bool:
        return self._fits(self.takes, line)

    def refuses(self, line: str) -> bool:
        """Text like any other is bad only where no narrower form takes it."""
        return self._fits(self.bad, line) and not self.accepts(line)

    def _fits(self, forms: tuple[str, ...], line: str) -> bool:
        bare = line.strip(" ") if self.any_spaces else line
        fitting = (form for form in map(parse, forms) if form.is_in_range(bare))
        return any(self.any_case or not form.is_recased(bare) for form in fitting)


class FoundRun(Section, frozen=True, kw_only=True):
    """An entry of runs.yaml."""

    arguments: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    data: tuple[str, ...] = ()
    """Files of the data folder, as they are."""
    files: dict[str, str] = field(default_factory=dict)
    draws: tuple[float, ...] = ()
    boundary: bool = False


class ProgramSpec(Section, frozen=True, kw_only=True):
    ask: bool = False
    """What `asks` leaves out is learnt from the examples, and counts once the teacher says so."""
    wording: Wording = "loose"
    subjects: tuple[Subject, ...] = ("ordinary",)
    any_errors: bool = False
    """The words of a refusal are the student's own, whatever the wording."""
    whole_lines: bool = False
    """The last line of a data file always has its line end."""
    no_ties: bool = False
    """In a data file, a column that has no repeats in the examples never gets any."""
    asks: dict[str, Ask] = field(default_factory=dict)
    """By the words of the prompt, or as `argument 1`."""
    rising: tuple[tuple[str, str], ...] = ()
    """Pairs of questions where the first answer is never above the second."""
    counts: tuple[tuple[str, str], ...] = ()
    """Pairs of questions where the first answer ends with the number of items in each second."""

    def checks(self, points: float) -> list[Check]:
        """The checks that it gets when the spec lists none of its own."""
        for_wording = min(1, points / 10) if self.wording == "loose" else 0
        weights: dict[str, int] = {s: _WEIGHTS[s] for s in self.subjects}
        checks: list[Check] = [
            RunsCheck(
                id=f"game.{subject}",
                title=_both(f"subject.{subject}"),
                hint=_both(f"subject-hint.{subject}"),
                points=share,
                runs=subject,
            )
            for subject, share in divide(points - for_wording, weights).items()
        ]
        if for_wording:
            title, hint = _both("subject.wording"), _both("subject-hint.wording")
            checks.append(Check(id="wording", title=title, hint=hint, points=for_wording))
        return checks


def _both(key: str) -> Text:
    return {lang: word(say(key), lang) for lang in LANGUAGES}  # type: ignore[misc]
