"""A submission in its host: starting a run there, reading from it, and its limits."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Self

from msgspec import structs

from graders import languages
from graders.course.model import Exercise
from graders.errors import GraderError
from graders.running.console import Console
from graders.running.events import Crashed, Event, Killed, Started, Stopped, failures_in
from graders.running.hosts import Host, host_for
from graders.running.patience import Patience
from graders.running.vigil import Vigil
from graders.submission import Submission

_START_SECONDS = 120
_MAX_STALLS = 2


class Hosted:
    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        self.submission = self._original = submission
        self.language = languages.of(submission.entry)
        self.limits = exercise.spec.limits
        self.exercise, self._sandbox = exercise, sandbox
        self._output_bytes = self.limits.output_kb * 1024
        self._forget()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if "host" in vars(self):
            vars(self).pop("host").close()

    @cached_property
    def host(self) -> Host:
        return host_for(self._original, self.exercise, self._sandbox)

    def spellings(self, name: str) -> list[str]:
        return self.language.spellings(name)

    def own_name(self, name: str) -> str:
        """The name as this program spells it."""
        if len(spellings := self.spellings(name)) == 1:
            return name
        outlines = [*map(self.language.outline, self.submission.used_sources().values())]
        used = (s for s in spellings if any(s in outline.names for outline in outlines))
        return next(used, name)

    @property
    def has_hung(self) -> bool:
        """So slowly or so often that looking for a smaller input would take too long."""
        return self._patience.is_worn

    @property
    def never_started(self) -> bool:
        """It cannot be read, or it broke down before its first question every time."""
        return self._broke_at_start and not self._started

    def rewrite(self, sources: Mapping[str, bytes]) -> None:
        """From now on, run the original with these files replaced, in the same warm host.

        For variants of one trusted program: two students never share a host.
        """
        self.submission = structs.replace(self._original, files={**self._original.files, **sources})
        self._forget()

    def forgive(self) -> None:
        """Forget where a trusted program has hung, so that it gets its whole allowances again."""
        self._patience = Patience(self.limits)

    def _forget(self) -> None:
        """Start with nothing known about the program."""
        self._patience = Patience(self.limits)
        self._started = self._broke_at_start = False
        self._stalls = 0

    def _start(
        self,
        request: dict[str, object],
        typed_ahead: Sequence[object] = (),
        variant: Submission | None = None,
    ) -> Console:
        if self._stalls >= _MAX_STALLS:
            raise GraderError("the program's host has stopped answering")
        request = request | {
            "output": self._output_bytes,
            "rewritten": self.host.rewritten(variant or self.submission),
        }
        # An earlier run may have taken the host down with it, so there are several tries.
        for attempt in range(3):
            console = (
                self.host.open(not attempt)
                if request["mode"] == "console"
                else self.host.open_bench()
            )
            # The host still hands over one line per read, and marks each read.
            console.send(request | {"token": console.token}, *typed_ahead)
            output, event = console.read(_START_SECONDS, self._output_bytes)
            if isinstance(event, Started):
                return console
            console.close()
            if attempt:
                self.host.stop()
        self.host.require_room()
        raise GraderError(f"the host did not start (sandbox: {self.host.sandbox}). {output[-500:]}")

    def _read(self, console: Console, room: int, part: str, calls: int = 1) -> tuple[str, Event]:
        """The output up to the next event. A limit that is reached goes on the part's account."""
        period = self.limits.wall_seconds
        # The host watches each call. This is behind it, and so is `room` behind its output limit.
        vigil = Vigil(self.host.pid, self.limits.cpu_seconds * (12 + calls / 10), period)
        output, event = console.read(period, room + 16384, vigil.keeps_waiting)
        if vigil.verdict == "stalled":
            self._stalls += 1
            raise GraderError("the program's host has stopped answering")
        if vigil.verdict == "cpu" or isinstance(event, Killed):
            output, places = self.host.last_words(output)
            if vigil.verdict == "cpu" or places is not None:
                event = Stopped("cpu", places or [])
        if isinstance(event, Killed) or any(f.limit == "disk" for f in failures_in(event)):
            self.host.require_room()
        if isinstance(event, Stopped):
            self._patience.note(part, event.failure)
        elif isinstance(event, Crashed):
            self._patience.note(part, event.error)
        return output, event
