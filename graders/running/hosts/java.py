"""Java submissions: one JVM that compiles in process, and gives each run a fresh class loader."""

import re
from pathlib import Path

import msgspec

from graders.course.model import Exercise
from graders.languages.java import jdk, sources
from graders.running import jvm
from graders.running.console import Console, new_token
from graders.running.hosts.host import Host
from graders.running.terminal import Pipes, kill
from graders.submission import Submission

_SOURCE = re.compile(rb'\{"source":("(?:[^"\\]|\\.)*")')


class JavaHost(Host):
    _pipes: Pipes | None = None
    _sources: sources.Sources | None = None
    _variant: tuple[Submission | None, sources.Sources | None] = None, None

    def __init__(self, submission: Submission, exercise: Exercise, sandbox: str) -> None:
        self._jdk = jdk.find()
        super().__init__(submission, exercise, sandbox)
        self._ahead: Pipes | None = None
        if started := jvm.take_over(sandbox, exercise.spec.limits, self.hidden):
            self._folder, self._ahead = started
            self.root = Path(self._folder.name).resolve()
        self.stage.mkdir(exist_ok=True)
        self.stage_files(
            {f"files/{n}": data for n, data in submission.files.items() if not n.endswith(".java")}
        )

    @property
    def pid(self) -> int:
        assert self._pipes
        return int(self._pipes.process.pid)

    def rewritten(self, variant: Submission) -> sources.Sources | None:
        if variant is not self._variant[0]:
            is_original = variant.files == self.submission.files
            prepared = None if is_original else self._prepare(variant)
            self._variant = variant, prepared
        return self._variant[1]

    def _prepare(self, program: Submission) -> sources.Sources:
        supplied = {
            name: program.files[name] for name in program.supplied if name.endswith(".java")
        }
        traced = self.exercise.spec.called_names
        return sources.prepare(program.used_sources(), supplied, traced, self._jdk.version)

    def completed(self, request: dict[str, object]) -> dict[str, object]:
        """Each piece of source in it is parsed here."""
        if not (found := _SOURCE.findall(msgspec.json.encode(request))):
            return request
        from graders.languages.java.translation import tree

        texts = map(msgspec.json.decode, dict.fromkeys(found))
        return request | {"trees": {text: tree(text) for text in texts}}

    def warm(self) -> None:
        if self._pipes:
            return
        self._pipes, self._ahead = self._ahead or self._start(), None
        # The sources are rewritten while the JVM starts.
        self._sources = self._sources or self._prepare(self.submission)
        setup = {"sources": self._sources, "entry": self.submission.entry}
        setup |= {"files": str(self.stage / "files"), "scratch": str(self.scratch)}
        self._pipes.send(msgspec.json.encode(setup) + b"\n")

    def _start(self) -> Pipes:
        self.clear_scratch()
        return jvm.start(self.root, self.sandbox, self.exercise.spec.limits, self.hidden)

    def open(self, reuse: bool) -> Console:
        self.warm()
        assert self._pipes
        return Console(self._pipes, new_token(), self._release)

    def _release(self, console: Console) -> None:
        if console.is_sound:
            console.send(None)
        else:
            self.stop()

    def stop(self) -> None:
        if pipes := self._pipes or self._ahead:
            kill(pipes.process)
            pipes.close()
            self._pipes = self._ahead = None
