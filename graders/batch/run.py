"""One batch, from the class's archives to the results folder."""

from collections.abc import Callable
from functools import partial

from graders import languages
from graders.batch.export import class_page, feedback, results, sheets
from graders.batch.export.gradebooks import Gradebook
from graders.batch.folder import earlier, settings, sources, store
from graders.batch.folder.settings import Request
from graders.batch.grade.answers import Answers
from graders.batch.grade.queue import Progress, Queue, Workers
from graders.batch.identity.claims import Claim, claims
from graders.batch.identity.register import Register
from graders.batch.settle import likeness, overrides, review
from graders.batch.settle.lateness import timing_of
from graders.batch.settle.marks import Part, Row, row_of
from graders.cache import write_atomically
from graders.errors import InputError
from graders.messages import locale_language
from graders.report.words import Words
from graders.results import Phrase, say
from graders.running import sandbox as sandboxes

_SHOWN_SOURCE_CHARACTERS = 40_000
_LISTED = 8
Tell = Callable[[Phrase], None]


def run(
    request: Request, workers: Workers, progress: Progress, speak: Callable[[str], Tell]
) -> list[Row]:
    """`speak` is given the language, as soon as that is known."""
    if not workers.scheduler and sandboxes.choose(workers.sandbox) == "none" != workers.sandbox:
        raise InputError("no-isolation")
    with store.opened(request.out) as folder:
        batch = _Batch(request, folder, speak)
        rows = batch.settle(batch.identify(), workers, progress)
        batch.export(rows)
    return rows


class _Batch:
    def __init__(self, request: Request, folder: store.Store, speak: Callable[[str], Tell]) -> None:
        self._store, self._memory = folder, folder.memory
        settings.remember(request, folder)
        chosen = self._memory.settings
        speak(chosen.lang or locale_language())
        self._course = settings.course_of(request, folder)
        self._words = Words(chosen.lang or self._course.settings.lang or locale_language())
        self._tell = speak(self._words.lang)
        self._roster = roster = settings.roster_of(request, folder)
        people = roster.people if roster else []
        self._task = task = settings.task_for(request, folder, self._course, people)
        self._gradebook = Gradebook(roster, task, chosen) if roster else None
        self._overrides = overrides.read(folder.out, task)
        self._answers = Answers(folder, task, self._course)
        self._clues = settings.clues_for(task, people)
        self._unused: list[str] = []
        if not (request.sources or self._memory.sources or self._memory.carried):
            raise InputError("no-source", path=str(folder.out))
        sources.forget(folder, request.forget)
        sources.take_in(folder, request.sources, self._clues)

    def identify(self) -> list[Claim]:
        memory = self._memory
        if self._store.is_migrated:
            earlier.link(memory.handins, memory.people)
        authors = {name: override.authors for name, override in self._overrides.items()}
        found = claims(memory.handins, self._roster, Register(memory.people), self._clues, authors)
        found += earlier.still_carried(memory, found)
        known = {name for person in memory.people for name in (person.id, *person.also)}
        if strangers := {name for names in authors.values() for name in names} - known:
            self._tell(say("batch.unknown-authors", names=", ".join(sorted(strangers))))
        # From here on, an interrupted run is resumed by naming the folder alone.
        if self._roster:
            self._store.keep_roster(self._roster.table.data)
            memory.note_roster(self._roster.table.data)
        self._store.save()
        if not (path := self._store.out / overrides.FILE_NAME).exists():
            write_atomically(path, overrides.template(self._task))
        return found

    def settle(self, found: list[Claim], workers: Workers, progress: Progress) -> list[Row]:
        graded = [self._answers.results(claim) for claim in found]
        queue = Queue(self._store, self._task, self._course, self._answers)
        queue.grade(graded, workers, progress, self._tell)
        rows = []
        for claim, own in zip(found, graded, strict=True):
            written = [name for name in claim.ids if name in self._overrides]
            override, disagree = overrides.merged([self._overrides[name] for name in written])
            if disagree:
                claim.flags["two-overrides"] = say("flag.two-overrides", ids=", ".join(written))
            timing = timing_of(own, claim.person, self._roster, self._memory.roster_seen[1])
            rows.append(row_of(claim, own, timing, override, self._task))
        review.flag_outdated_decisions(rows, self._overrides, self._memory, self._task)
        self._unused = review.flag_unused_decisions(rows, self._overrides, self._memory)
        likeness.flag_likenesses(rows, self._task, self._answers)
        if self._gradebook:
            self._gradebook.flag(rows)
        return rows

    def export(self, rows: list[Row]) -> None:
        task, words, memory, stage = self._task, self._words, self._memory, self._store.stage
        scale, kept, unused = memory.settings.scale, memory.sources, self._unused
        stage("results.json", results.encoded(rows, task, kept, unused, words.lang))
        table = sheets.marks(rows, task, scale)
        stage("marks.csv", sheets.as_csv(table))
        stage("marks.xlsx", sheets.as_xlsx(table))
        stage("marks-to-paste.txt", sheets.to_paste(rows, task.points, scale))
        for name, content in self._gradebook.files(rows, self._tell) if self._gradebook else ():
            stage(name, content)
        for row in rows:
            if row.has_work or row.mark is not None:
                stage(_page_name(row), feedback.page(row, task, words))
        if any(handin.platform == "moodle" for handin in memory.handins):
            zipped = partial(feedback.moodle_zip, rows, self._roster, task, words)
            stage("moodle-feedback.zip", zipped(lambda row: self._store.staged(_page_name(row))))
        stage("index.html", class_page.page(rows, task, words, self._code, kept, unused))
        aside = self._store.publish()
        self._answers.tidy()
        self._report(aside)

    def _report(self, aside: list[str]) -> None:
        ignored = [
            f"{source.name}/{entry}"
            for source in self._memory.sources
            for entry, reason in source.ignored.items()
            if reason not in ("clutter", "shared")
        ]
        kind = "set-aside-all" if self._store.is_migrated else "set-aside"
        for key, names in (
            ("ignored", ignored),
            ("unknown-overrides", self._unused),
            (kind, aside),
        ):
            if names:
                listed = ", ".join(names[:_LISTED]) + (", …" if names[_LISTED:] else "")
                self._tell(say(f"batch.{key}", names=listed))
        if not self._task.assignment:
            for name, assignment in self._course.assignments.items():
                if self._task.id in assignment.weights:
                    self._tell(say("batch.part-of", exercise=self._task.id, assignment=name))

    def _code(self, part: Part) -> dict[str, str]:
        program = self._answers.program(part.result, part.exercise.id)
        files = program.used_sources() if program else {}
        return {
            name: languages.of(name).text(data)[: _SHOWN_SOURCE_CHARACTERS // len(files)]
            for name, data in files.items()
        }


def _page_name(row: Row) -> str:
    return f"feedback/{row.id}.html"
