"""A results folder held open. The files are the truth: others may edit them, or run a batch."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, structs

from graders.batch.cohort import Cohort
from graders.batch.export.feedback import Pages
from graders.batch.export.outputs import Maker, outputs
from graders.batch.folder import earlier, store
from graders.batch.folder.settings import Request
from graders.batch.grade.jobs import Outcomes
from graders.batch.grade.workers import Progress, Workers
from graders.batch.intake.source import MEMORY_FILE
from graders.batch.run import Batch, require_isolation
from graders.batch.settle import overrides
from graders.batch.settle.draft import Change, Draft
from graders.batch.settle.moves import Move, moves
from graders.course.answers import FILE_NAME as ANSWERS_FILE
from graders.errors import InputError
from graders.results import Phrase, say
from graders.review.amendments import Amendment
from graders.review.forms import require

_HISTORY, _KEPT_STEPS = ("history", "steps"), 50
_QUIET_SECONDS, _PATIENCE_SECONDS, _RETRY_SECONDS = 1.0, 0.5, 3.0
Action = Callable[[], None]


class Step(Struct, frozen=True):
    id: str
    label: Phrase
    changes: list[Change]
    amendment: Amendment | None = None
    """An answer changes the exercise, and not overrides.yaml."""


class _Stamps(NamedTuple):
    """They change with the files."""

    memory: object
    decisions: object
    answers: list[object]


class OpenBatch:
    def __init__(self, request: Request, workers: Workers, progress: Progress) -> None:
        self.out, self._workers, self._progress = request.out, workers, progress
        if not store.holds_results(self.out):
            raise InputError("no-results", path=str(self.out))
        if not (self.out / MEMORY_FILE).exists():
            request = structs.replace(request, lang=earlier.language(self.out))
        self._request = request
        self.tell: Callable[[Phrase], None] = lambda _: None
        self.trouble: Phrase | None = None
        """Why `cohort` is behind the files."""
        self.unwritten: Phrase | None = None
        """Why the folder's outputs are behind `cohort`."""
        self.moves: list[Move] = []
        """What the last answer, or its undoing, did to the marks."""
        self._undone: set[str] = set()
        self._answer_files: list[Path] = []
        self.order: dict[str, None] = {}
        """Everyone who has been in the queue, so that settling one moves no other."""
        self._turn, self._stirred = threading.Lock(), threading.Event()
        with store.locked(self.out, briefly=True):
            self._load()
        # A folder of the first release stays as it is until something is decided.
        self._is_untouched = self.batch.store.is_migrated

    @property
    def lang(self) -> str:
        return self.batch.words.lang

    def current(self, patience: float = _PATIENCE_SECONDS) -> Cohort:
        """While a regrade is under way, the last one; a `patience` of -1 waits for it."""
        if self._stamps() != self._seen and self._turn.acquire(timeout=patience):
            try:
                with store.locked(self.out, briefly=True):
                    self._catch_up()
            except InputError as error:
                self.trouble = _explained(error)
            finally:
                self._turn.release()
        return self.cohort

    def decide(self, change: Callable[[Draft, Cohort], Phrase]) -> None:
        """`change` amends the draft, and says what it did."""
        with self._draft() as draft:
            label = change(draft, self.cohort)
            if draft.changes:
                step = Step(secrets.token_hex(4), label, draft.changes)
                self._commit(draft, [*self.history, step][-_KEPT_STEPS:])

    def amend(self, make: Callable[[Cohort], Amendment | None]) -> None:
        with self._draft():
            if amendment := make(self.cohort):
                step = Step(secrets.token_hex(4), amendment.label, [], amendment)
                self._commit_amendment(amendment, [*self.history, step][-_KEPT_STEPS:])

    def undo(self, step_id: str) -> None:
        """Only the step that the page showed: another tab may have gone further."""
        with self._draft() as draft:
            if step_id in self._undone:
                return
            if not (step := next((s for s in self.history if s.id == step_id), None)):
                raise InputError("changed-since")
            left = [other for other in self.history if other is not step]
            amendment = step.amendment and step.amendment.reversed()
            try:
                draft.undo(step.changes)
                require(not amendment or amendment.can_apply(self.cohort))
            except InputError:
                self._remember(left)
                raise
            if amendment:
                self._commit_amendment(amendment, left)
            else:
                self._commit(draft, left)
            self._undone.add(step_id)

    @contextmanager
    def _draft(self) -> Iterator[Draft]:
        try:
            with self._turn, store.locked(self.out, briefly=True):
                self._catch_up()
                yield Draft(self.out, self.cohort.task)
        except InputError as error:
            raise InputError.saying(_explained(error), error.code) from None

    def _commit(self, draft: Draft, history: list[Step]) -> None:
        decisions = draft.save()
        self._follow(history, partial(self._apply, decisions), draft.restore)

    def _commit_amendment(self, amendment: Amendment, history: list[Step]) -> None:
        amendment.apply(self.cohort)
        self._follow(history, self._load, partial(amendment.reversed().apply, self.cohort))

    def _follow(self, history: list[Step], update: Action, restore: Action) -> None:
        """Brings the marks in line with what has just been written, or else takes that back."""
        steps, rows, batch = self.history, self.cohort.rows, self.batch
        try:
            self._remember(history)
            update()
        except (InputError, OSError):
            restore()
            self._remember(steps)
            raise
        self.moves = [] if self.batch is batch else moves(rows, self.cohort.rows)
        self._is_untouched = False

    def _remember(self, history: list[Step]) -> None:
        self.history = history
        self.batch.store.put(*_HISTORY, history)

    def _stamps(self) -> _Stamps:
        memory, decisions = (_stamp(self.out / n) for n in (MEMORY_FILE, overrides.FILE_NAME))
        return _Stamps(memory, decisions, [*map(_stamp, self._answer_files)])

    def _catch_up(self) -> None:
        stamps = self._stamps()
        if (stamps.memory, stamps.answers) != (self._seen.memory, self._seen.answers):
            self._load()
        elif stamps != self._seen:
            self.history = self.batch.store.get(*_HISTORY, list[Step]) or []
            self._apply(overrides.read(self.out, self.cohort.task), stamps)
            self._is_untouched = False

    def _apply(self, decisions: overrides.Overrides, stamps: _Stamps | None = None) -> None:
        if self.batch.can_settle(decisions):
            stamps = stamps or self._seen._replace(decisions=self._stamps().decisions)
            self._settle(self.batch, self.pages, decisions, stamps)
        else:
            self._load()

    def _load(self) -> None:
        decisions = self._stamps().decisions
        batch = Batch(self._request, store.Store(self.out), lambda _: self._pass_on)
        self._answer_files = [one.spec_folder / ANSWERS_FILE for one in batch.task.exercises]
        stamps = self._stamps()._replace(decisions=decisions)
        self._seen = _Stamps(None, None, [])
        batch.grade(self._workers, self._watched)
        self.history = batch.store.get(*_HISTORY, list[Step]) or []
        self._settle(batch, Pages(batch.words), batch.decisions, stamps)

    def _settle(
        self, batch: Batch, pages: Pages, decisions: overrides.Overrides, stamps: _Stamps
    ) -> None:
        cohort = batch.settle(decisions)
        batch.store.save()  # Which work each decision was made about.
        self.batch, self.pages, self.cohort, self.trouble = batch, pages, cohort, None
        self.order = self.order | dict.fromkeys(row.id for row in cohort.queue)
        self._seen, self.moves = stamps._replace(memory=self._stamps().memory), []
        self._stirred.set()

    def _watched(self, outcomes: Outcomes, count: int) -> Outcomes:
        """Only called when there is something to grade, which alone needs a sandbox."""
        require_isolation(self._workers)
        return self._progress(outcomes, count)

    def _pass_on(self, phrase: Phrase) -> None:
        if phrase.key in ("batch.set-aside", "batch.set-aside-all"):
            self.tell(phrase)

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """Meanwhile, and at the end, the folder's own outputs follow the decisions."""
        is_over = threading.Event()

        def follow() -> None:
            while not is_over.is_set():
                self._stirred.wait(_RETRY_SECONDS if self.unwritten else None)
                self._stirred.clear()
                if not (is_over.wait(_QUIET_SECONDS) or self._stirred.is_set()):
                    self.publish(self._stirred.is_set)

        thread = threading.Thread(target=follow, daemon=True)
        thread.start()
        yield
        is_over.set()
        self._stirred.set()
        thread.join()
        self.current(-1)
        self.publish()
        if self.unwritten:
            raise InputError.saying(self.unwritten)

    def publish(self, is_outdated: Callable[[], bool] = lambda: False) -> None:
        """Brings the folder's outputs up to date, or says in `unwritten` why they are not."""
        try:
            self._publish(is_outdated)
            self.unwritten = None
        except Exception as error:
            is_busy = isinstance(error, InputError) and error.code == "busy"
            # That batch writes them itself.
            self.unwritten = None if is_busy else say("app.unwritten", why=reason(error, self.out))

    def _publish(self, is_outdated: Callable[[], bool]) -> None:
        """The files are made before any lock is taken, so that no decision waits for them."""
        with self._turn:
            batch, pages, cohort = self.batch, self.pages, self.cohort
        if self._is_untouched or batch.is_published(cohort):
            return
        made = {}
        for name, make in outputs(cohort, pages, lambda _: None).items():
            if is_outdated():
                return
            made[name] = partial(bytes, content_of(make))
        with self._turn, store.locked(self.out, briefly=True):
            if cohort is self.cohort and self._stamps() == self._seen:
                try:
                    # No work comes or goes here, so an undo can make any page again.
                    batch.publish(cohort, made, keeps_outdated=False)
                finally:
                    self._seen = self._seen._replace(memory=self._stamps().memory)


def _stamp(path: Path) -> object:
    stat = path.stat() if path.exists() else None
    return stat and (stat.st_mtime_ns, stat.st_size, stat.st_ino)


def content_of(make: Maker) -> bytes:
    content = make()
    return content if isinstance(content, bytes) else b"".join(content)


def reason(error: Exception, out: Path) -> Phrase:
    if isinstance(error, InputError):
        return error.phrase
    if isinstance(error, OSError):
        path = error.filename2 or error.filename or out
        return say("error.unwritable", path=str(path), why=error.strerror or "")
    return say("app.own-fault", detail=f"{type(error).__name__}: {error}")


def _explained(error: InputError) -> Phrase:
    return say("app.busy") if error.code == "busy" else error.phrase
