"""All the runs of an exercise's `program`, by subject, with what the solution makes of them."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random

from msgspec import structs

from graders.checks.dialogue import doubts, examples, habits
from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Stage, Take
from graders.checks.dialogue.variation import Varier
from graders.course import content_files
from graders.course.checks import RunsCheck
from graders.course.document import Document
from graders.course.program import DATA_FOLDER, EXAMPLES_FILE, FOUND_FILE, FoundRun, ProgramSpec
from graders.course.transcript import read_line
from graders.errors import InputError
from graders.oracle import Oracle
from graders.running.dialogue import Run
from graders.text import decode

FRESH_RUNS = 16
"""Drawn for each seed, on top of those in runs.yaml."""


class Repertoire:
    """Needs the solution, so it is only ever opened to fill the oracle or to shrink a failure."""

    def __init__(self, oracle: Oracle) -> None:
        self._oracle, self._folder = oracle, oracle.exercise.spec_folder
        self._data = content_files(self._folder / DATA_FOLDER)

    @cached_property
    def stage(self) -> Stage:
        path = self._folder / EXAMPLES_FILE
        text = decode(path.read_bytes()) or "" if path.is_file() else ""
        stage = Stage(self._oracle.solution, self._oracle.exercise.spec.program or ProgramSpec())
        shown = list(examples.examples_in(text, path))
        if not shown:
            raise InputError("no-runs", path=str(path))
        stage.set_examples([examples.replay(one, self._data, stage, path) for one in shown])
        return stage

    @cached_property
    def cases(self) -> list[Case]:
        stage, spec = self.stage, self._oracle.exercise.spec
        shown = [take.case for take in stage.examples]
        found = Document(self._folder / FOUND_FILE).load_if_present(tuple[FoundRun, ...])
        varier, made = Varier(stage, self._oracle.seed), []
        for entry in found:
            take = stage.play(self._run(entry))
            if stage.is_fair(take) and varier.is_new(take.case):
                subject = "boundaries" if entry.boundary else "ordinary"
                made.append(structs.replace(take.case, subject=subject))
        # A spec written by hand has no runs.yaml, and needs more.
        count = FRESH_RUNS * (1 if found else 5)
        fresh = more_cases(varier, shown + made, count, self._oracle.seed)
        subjects = {check.runs for check in spec.checks if isinstance(check, RunsCheck)}
        cases = []
        for case in shown + made + doubts.settled(fresh, shown, stage.solution):
            subject = subject_of(case, self._data)
            if subject in subjects or subject != "bad-input" or case.is_example:
                cases.append(
                    structs.replace(case, subject=subject if subject in subjects else "ordinary")
                )
        return sorted(cases, key=lambda case: case.size)

    def habits(self, with_hidden: bool) -> habits.Habits:
        """A kit holds them, so they tell nothing of the solution but what these runs show."""
        checks = (c for c in self._oracle.exercise.spec.checks if isinstance(c, RunsCheck))
        hidden = {check.runs for check in checks if check.hidden and not with_hidden}
        cases = [case for case in self.cases if case.subject not in hidden]
        texts = (text for case in cases for text in (*case.outputs, *case.written.values()))
        return habits.learn(cases, self.stage.literals.shown_in("\n".join(texts)))

    def _run(self, entry: FoundRun) -> Run:
        files = {name: self._data[name] for name in entry.data if name in self._data}
        files |= {name: text.encode() for name, text in entry.files.items()}
        try:
            return Run(tuple(map(read_line, entry.typed)), entry.arguments, files, entry.draws)
        except ValueError as error:
            path = str(self._folder / FOUND_FILE)
            raise InputError("bad-run", path=path, why=str(error)) from None


def repertoire_of(oracle: Oracle) -> Repertoire:
    return oracle.remember("program", None, lambda: Repertoire(oracle))


def more_cases(varier: Varier, parents: Sequence[Case], count: int, seed: int) -> list[Case]:
    random, takes = Random(seed), list[Take]()
    for _ in range(3 * count):
        stock = [*parents, *(take.case for take in takes)]
        if len(takes) < count and (take := varier.child(random.choice(stock))):
            takes.append(take)
    return [take.case for take in takes]


def subject_of(case: Case, data: Mapping[str, bytes]) -> str:
    if case.refused:
        return "bad-input"
    if any(data.get(name) != content for name, content in case.run.files.items()):
        return "files"
    draws = list(zip(case.run.draws or (), case.sizes, strict=False))
    at_ends = [size > 4 and int(fraction * size) in (0, size - 1) for fraction, size in draws]
    return "chance" if 2 * sum(at_ends) > len(draws) and not case.is_example else case.subject
