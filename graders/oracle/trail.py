"""Requests to the solution, each remembered under everything that was asked since its load."""

import hashlib
from collections.abc import Callable

import msgspec

from graders.running.events import Result
from graders.running.program import Program

Remember = Callable[[str, type[list[Result]], Callable[[], list[Result]]], list[Result]]


class Trail:
    """Stands in for a program's `load` and `request`, and runs it only to learn something new."""

    def __init__(self, program: Program, remember: Remember) -> None:
        self.program, self._remember = program, remember
        self.load()

    def load(self) -> Result:
        self._asked: list[dict[str, object]] = []
        self._key, self._sent = "", 0
        return Result()

    def request(self, request: dict[str, object]) -> list[Result]:
        self._asked.append(request)
        self._key = key_of(self._key, request)
        return self._remember(self._key, list[Result], self._catch_up)

    def _catch_up(self) -> list[Result]:
        if not self._sent and (loaded := self.program.load()).error:
            return [loaded]
        results = [self.program.request(request) for request in self._asked[self._sent :]]
        self._sent = len(self._asked)
        return results[-1]


def key_of(*parts: object) -> str:
    """Released kits hold these keys, so neither this nor a released request may change."""
    return hashlib.sha256(msgspec.json.encode(parts)).hexdigest()[:20]
