"""One batch, from the class's archives to the results folder."""

import hashlib
from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial

import msgspec
from msgspec import structs

from graders import languages
from graders.batch.cohort import Cohort
from graders.batch.export.feedback import Pages
from graders.batch.export.gradebooks import Gradebook
from graders.batch.export.outputs import Maker, outputs
from graders.batch.folder import earlier, settings, sources, store
from graders.batch.folder.settings import Request
from graders.batch.grade import waivers
from graders.batch.grade.answers import Answers
from graders.batch.grade.jobs import Outcomes
from graders.batch.grade.queue import Queue
from graders.batch.grade.result import Result
from graders.batch.grade.tally import tally
from graders.batch.grade.workers import Progress, Workers
from graders.batch.identity.claims import Claim, claims
from graders.batch.identity.register import Register
from graders.batch.intake.handin import Clues
from graders.batch.settle import agenda, decision_flags, likeness, overrides, row_flags
from graders.batch.settle.lateness import receipt_of
from graders.batch.settle.marks import Part, Row, row_of
from graders.batch.settle.open_questions import OpenQuestions
from graders.batch.settle.overrides import Override, Overrides
from graders.cache import engine_digest, write_atomically
from graders.errors import InputError
from graders.messages import locale_language
from graders.report.words import Words
from graders.results import Phrase, say
from graders.running import sandbox as sandboxes

_LISTED = 8
_EARLIER_CODE, _PUBLISHED = ("earlier", "programs"), ("published", "stamp")
Tell = Callable[[Phrase], None]


def run(
    request: Request,
    workers: Workers,
    progress: Progress,
    speak: Callable[[str], Tell],
    if_changed: bool = False,
) -> Cohort:
    """`speak` is given the language, as soon as that is known.

    With `if_changed`, a folder that is up to date is left as it is.
    """

    def isolated(outcomes: Outcomes, count: int) -> Outcomes:
        require_isolation(workers)
        return progress(outcomes, count)

    if not if_changed:
        require_isolation(workers)
    with store.opened(request.out) as folder:
        batch = Batch(request, folder, speak)
        batch.grade(workers, isolated)
        cohort = batch.settle(batch.decisions)
        if not (if_changed and (folder.is_migrated or batch.is_published(cohort))):
            batch.publish(cohort, outputs(cohort, Pages(batch.words), batch.tell))
    return cohort


def require_isolation(workers: Workers) -> None:
    if not workers.scheduler and sandboxes.choose(workers.sandbox) == "none" != workers.sandbox:
        raise InputError("no-isolation")


class Batch:
    def __init__(self, request: Request, folder: store.Store, speak: Callable[[str], Tell]) -> None:
        self.store, self._memory = folder, folder.memory
        settings.remember(request, folder)
        chosen = self._memory.settings
        speak(chosen.lang or locale_language())
        self._course = settings.course_of(request, folder)
        self.words = Words(chosen.lang or self._course.settings.lang or locale_language())
        self.tell = speak(self.words.lang)
        self._roster = roster = settings.roster_of(request, folder)
        people = roster.people if roster else []
        self.task = task = settings.task_for(request, folder, self._course, people)
        self._gradebook = Gradebook(roster, task, chosen, self.words.lang) if roster else None
        self.decisions = overrides.read(folder.out, task)
        """Those that it was identified and graded with."""
        self.answers = Answers(folder, task, self._course)
        if not (request.sources or self._memory.sources or self._memory.carried):
            raise InputError("no-source", path=str(folder.out))
        clues = settings.clues_for(task, people)
        sources.forget(folder, request.forget)
        sources.take_in(folder, request.sources, clues, request.rereads)
        self._claims = self._identify(clues)
        self._results: list[list[Result]] = []

    def _identify(self, clues: Clues) -> list[Claim]:
        memory, authors = self._memory, self.decisions.authors
        if self.store.is_migrated or memory.carried:
            earlier.link(memory.handins, memory.people)
        found = claims(memory.handins, self._roster, Register(memory.people), clues, authors)
        found += earlier.still_carried(memory, found)
        if strangers := {name for names in authors.values() for name in names} - self._known_ids:
            self.tell(say("batch.unknown-authors", names=", ".join(sorted(strangers))))
        # From here on, an interrupted run is resumed by naming the folder alone.
        if self._roster:
            self.store.keep_roster(self._roster.table.data)
            memory.note_roster(self._roster.table.data)
        if self.store.is_migrated and memory.carried:
            self.store.put(*_EARLIER_CODE, earlier.programs(self.store.out))
        self.store.save()
        if not (path := self.store.out / overrides.FILE_NAME).exists():
            write_atomically(path, overrides.template(self.task))
        return found

    @property
    def _known_ids(self) -> set[str]:
        return {name for person in self._memory.people for name in (person.id, *person.also)}

    def grade(self, workers: Workers, progress: Progress) -> None:
        seed = self._memory.settings.seed or 0
        self._questions = OpenQuestions(self.answers, seed, workers.sandbox)
        self._results = graded = [self.answers.results(claim) for claim in self._claims]
        exercises = self.task.exercises
        hire = partial(workers.hired, self._course, seed=seed, progress=progress)
        queue = partial(Queue, self.store, answers=self.answers, sandbox=workers.sandbox)
        lenient = [e.waiving(self.decisions.waived(e.id)) for e in exercises]
        with hire(exercises) as run:
            queue(self.task).grade(graded, run, self.tell)
            if any(exercise.waived for exercise in lenient):
                second = queue(structs.replace(self.task, exercises=lenient), shelf="waived")
                with hire(lenient) as run_leniently:
                    waivers.regrade(graded, lenient, partial(second.grade, run=run_leniently))
            for at, exercise in enumerate(exercises):
                tally(exercise, [own[at] for own in graded], self.store, self.answers, run)

    def can_settle(self, decisions: Overrides) -> bool:
        """Whether these leave whose work is whose, and what was graded, as they are."""

        def basis(given: Overrides) -> object:
            authors = {name: named for name, named in given.authors.items() if named}
            waived = [given.waived(exercise.id) for exercise in self.task.exercises]
            return authors, waived, given.students.keys() - self._known_ids

        return basis(decisions) == basis(self.decisions)

    def settle(self, decisions: Overrides) -> Cohort:
        rows, students, memory, task = [], decisions.students, self._memory, self.task
        for claim, own in zip(self._claims, self._results, strict=True):
            written = [name for name in claim.ids if name in students]
            override, disagree = overrides.merged([students[name] for name in written], Override)
            receipt = receipt_of(own, claim.person, self._roster, memory.roster_seen[1])
            rows.append(row_of(claim, own, receipt, override, task, decisions.groups))
            row_flags.flag(rows[-1], receipt, task)
            if disagree:
                rows[-1].flags["two-overrides"] = say("flag.two-overrides", ids=", ".join(written))
        decision_flags.flag_outdated_decisions(rows, students, memory, task)
        unused = decision_flags.flag_unused_decisions(rows, students, memory)
        likeness.flag_likenesses(rows, task, self.answers)
        if self._gradebook:
            self._gradebook.flag(rows)
        for row in rows:
            agenda.dismiss(row)
        return Cohort(
            task=task,
            rows=rows,
            decisions=decisions,
            unused=unused,
            memory=memory,
            roster=self._roster,
            gradebook=self._gradebook,
            code=self._code,
            sheets=cache(partial(self._questions.sheets, task.exercises, rows)),
            likeness=cache(partial(likeness.likeness_of, rows, answers=self.answers)),
        )

    def publish(
        self, cohort: Cohort, made: Mapping[str, Maker], keeps_outdated: bool = True
    ) -> None:
        if not self.is_published(cohort):
            self.store.put(*_PUBLISHED, "")  # If this stops halfway, the files are a mixture.
        aside = self.store.publish(made, keeps_outdated)
        self.store.put(*_PUBLISHED, self._stamp(cohort))
        self.answers.tidy()
        self._report(cohort, aside)

    def is_published(self, cohort: Cohort) -> bool:
        return self.store.get(*_PUBLISHED, str) == self._stamp(cohort)

    def _stamp(self, cohort: Cohort) -> str:
        marks = [(row.id, row.mark, [p.result.digest for p in row.parts]) for row in cohort.rows]
        specs = [exercise.digest for exercise in self.task.exercises]
        facts = cohort.decisions, marks, specs, self._memory.roster_seen, engine_digest()
        return hashlib.sha256(msgspec.json.encode(facts)).hexdigest()

    def _report(self, cohort: Cohort, aside: list[str]) -> None:
        ignored = [
            f"{source.name}/{entry}"
            for source in self._memory.sources
            for entry, reason in source.ignored.items()
            if reason not in ("clutter", "shared")
        ]
        kind = "set-aside-all" if self.store.is_migrated else "set-aside"
        for key, names in (
            ("ignored", ignored),
            ("unknown-overrides", cohort.unused),
            (kind, aside),
        ):
            if names:
                listed = ", ".join(names[:_LISTED]) + (", …" if names[_LISTED:] else "")
                self.tell(say(f"batch.{key}", names=listed))
        if not self.task.assignment:
            for name, assignment in self._course.assignments.items():
                if self.task.id in assignment.weights:
                    self.tell(say("batch.part-of", exercise=self.task.id, assignment=name))

    def _code(self, row: Row, part: Part) -> dict[str, str]:
        if part.result.is_carried:
            return self._earlier_code.get(row.id, {})
        program = self.answers.program(part.result, part.exercise.id)
        files = program.used_sources() if program else {}
        return {name: languages.of(name).text(data) for name, data in files.items()}

    @cached_property
    def _earlier_code(self) -> dict[str, dict[str, str]]:
        return self.store.get(*_EARLIER_CODE, dict[str, dict[str, str]]) or {}
