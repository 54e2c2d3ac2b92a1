"""A submission that can be played with and called, whatever its language."""

from collections.abc import Callable, Sequence
from contextlib import closing

import msgspec
from msgspec import structs

from graders.course.model import Exercise
from graders.running import steps as counted
from graders.running.bench import Bench
from graders.running.console import Console
from graders.running.dialogue import END_OF_INPUT, Dialogue, Draw, Prompt, Run
from graders.running.events import (
    Crashed,
    Drawing,
    Drawn,
    Event,
    Killed,
    Printing,
    Stopped,
    Waiting,
)
from graders.running.patience import OutOfPatience
from graders.running.recorder import Recorder
from graders.submission import Submission

__all__ = ["OutOfPatience", "Program"]

_MAIN = "main program"
_MAX_REMEMBERED_BYTES = 50_000
_TRUSTED_AFTER = 3
_BARE = Run()


class Program(Bench):
    _sound_runs: int

    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        super().__init__(submission, exercise, sandbox)
        self.required = {*exercise.spec.called_names, *exercise.spec.interface}
        self._twins: list[Program] = []

    def close(self) -> None:
        for twin in self._twins:
            twin.close()
        super().close()

    def without_own_tests(self, is_cautious: bool = False) -> "Program | None":
        """The same without the top-level tests that may change what it remembers, if it has any."""
        texts = {n: self.language.text(data) for n, data in self.submission.own_sources().items()}
        bare = {n: self.language.without_own_tests(t, is_cautious) for n, t in texts.items()}
        if not (changed := {n: text.encode() for n, text in bare.items() if text != texts[n]}):
            return None
        twin = structs.replace(self.submission, files=self.submission.files | changed)
        self._twins.append(Program(twin, self.exercise, self._sandbox))
        return self._twins[-1]

    def play(
        self, inputs: Sequence[str], watch: Sequence[str] = (), sites: bool = True
    ) -> Dialogue:
        """Run the program with nothing but these lines."""
        return self.run(Run(tuple(inputs)), watch=watch, sites=sites)

    def run(
        self,
        run: Run,
        *,
        steps: int | None = None,
        watch: Sequence[str] = (),
        sites: bool = True,
        trace: bool = False,
        printers: bool = True,
    ) -> Dialogue:
        """Run the program, typing one line each time it waits, until it ends or they run out.

        Without `sites`, each is left empty, and the run is faster. With `trace`, it is slower, and
        tells which lines it reached and, with `printers`, which printed what.
        """
        key = (msgspec.json.encode(run), steps, tuple(watch), sites, trace, printers)
        if key not in self.played:
            watched = {name: self.spellings(name) for name in watch}
            options = {"watch": watched, "sites": sites, "printers": printers}
            dialogue = self._type_ahead(run, self._request(run, steps, trace) | options)
            size = sum(map(len, dialogue.outputs)) + sum(map(len, dialogue.written.values()))
            if size > _MAX_REMEMBERED_BYTES and not dialogue.is_broken:
                return dialogue
            self.played[key] = dialogue
        return self.played[key]

    def record_run(self, run: Run, lines: int) -> Dialogue:
        """Its ending has the tape. The program is stopped after that many lines."""
        tape = {"lines": lines, "inputs": len(run.lines)}
        request = self._request(run, None, False) | {"sites": False, "tape": tape}
        return self._follow(self._start(request, _typed(run.lines)), run.lines, None, None)

    def converse(
        self,
        answer: Callable[[Prompt], str | None],
        draw: Callable[[Draw], float] | None = None,
        *,
        run: Run = _BARE,
        steps: int | None = None,
        trace: bool = False,
    ) -> Dialogue:
        """Run the program, deciding as it goes once the run's lines are typed.

        An answer of None ends the run. `draw` gives the index of the outcome to force, or the
        fraction.
        """
        console = self._start(self._request(run, steps, trace) | {"forced": draw is not None})
        return self._follow(console, run.lines, answer, draw)

    def _type_ahead(self, run: Run, request: dict[str, object]) -> Dialogue:
        """A program that has run soundly may tell a whole run at its end, which is faster.

        If the kernel ends it, that is lost, so it is run again.
        """
        holds_back = self._sound_runs >= _TRUSTED_AFTER and not self.has_hung
        console = self._start(request | {"holds_back": holds_back}, _typed(run.lines))
        dialogue = self._follow(console, run.lines, None, None)
        if dialogue.is_broken and not (
            self._started or run.arguments or run.files or dialogue.draws
        ):
            self._patience.note_no_start(_MAIN)
        is_cut = isinstance(dialogue.ending, Killed) or (holds_back and self.has_hung)
        self._sound_runs = 0 if is_cut else self._sound_runs + 1
        return self._type_ahead(run, request) if is_cut and holds_back else dialogue

    def _forget(self) -> None:
        super()._forget()
        self._sound_runs = 0
        self.played: dict[object, Dialogue] = {}
        self.first_crash: Dialogue | None = None

    def _request(self, run: Run, steps: int | None, trace: bool) -> dict[str, object]:
        self._leave_bench()
        steps = steps or counted.DEFAULT
        return {
            "mode": "console",
            "arguments": run.arguments,
            "files": run.files,
            "draws": run.draws,
            "forced": False,
            "watch": {},
            "sites": True,
            "trace": trace,
            "printers": True,
            "holds_back": False,
            "cpu": self._patience.cpu_seconds(_MAIN),
            "steps": steps,
            "brief": counted.brief(steps),
            **self._patience.known_stops,
        }

    def _follow(
        self,
        console: Console,
        lines: Sequence[str],
        answer: Callable[[Prompt], str | None] | None,
        draw: Callable[[Draw], float] | None,
    ) -> Dialogue:
        """With no `answer`, the lines have been typed ahead."""
        recorder = Recorder(self._output_bytes)
        event: Event = Killed()

        def turn() -> bool:
            nonlocal event
            output, event = self._read(console, recorder.room, _MAIN)
            recorder.show(output)
            if isinstance(event, Printing | Drawn) and recorder.note(event):
                return True
            if isinstance(event, Drawing) and draw:
                if recorder.note(event):
                    console.send(draw(recorder.draws[-1]))
                    return True
                event = Stopped("cpu", event.site)
            if not isinstance(event, Waiting):
                return False
            step = recorder.wait(event)
            is_listed = step < len(lines)
            line = lines[step] if is_listed else answer(recorder.prompt) if answer else None
            if line is None:
                return False
            if answer:
                console.send(_typed(lines)[step] if is_listed else _once(line))
            recorder.type(line)
            return True

        with closing(console):
            console.follow(turn)
        dialogue = recorder.dialogue(event)
        self._started |= bool(dialogue.sites) or not dialogue.is_broken
        self._broke_at_start |= dialogue.is_broken
        if not dialogue.is_broken:
            self._patience.note_answer(_MAIN)
        if isinstance(event, Crashed) and not self.first_crash:
            self.first_crash = dialogue
        return dialogue


def _typed(lines: Sequence[str]) -> list[str | bool]:
    """As a host takes them: the end of the input is false for one read, and true for good."""
    typed = [*map(_once, lines)]
    return [*typed[:-1], True] if typed and typed[-1] is False else typed


def _once(line: str) -> str | bool:
    return False if line == END_OF_INPUT else line
