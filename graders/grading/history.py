"""A trace beside the program's text: which moment follows from which."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from graders.languages.flow import Node
from graders.results import Finding, Moment

Flows = Mapping[str, Mapping[int, Node]]


@dataclass(eq=False)
class Visit:
    """One run of one statement. Its moments are several if it calls a function."""

    at: int
    moment: Moment
    """The last of them."""
    node: Node
    changed: dict[str, str]
    values: dict[str, str]
    """All the variables of its call, afterwards."""
    answers: "list[Visit]" = field(default_factory=list)
    """Where each function that it called ended."""
    following: int = 0
    """The next line of its call, or 0."""

    @property
    def place(self) -> tuple[str, int]:
        return self.moment.file, self.node.line

    @property
    def goes_in(self) -> bool:
        return self.following in self.node.body

    @property
    def choice(self) -> Literal["", "true", "false", "end"]:
        has_gone_on = self.following or self.moment.returned is not None
        if not self.node.is_branch or self.moment.raised or not has_gone_on:
            return ""
        if self.node.kind == "for":
            return "" if self.goes_in else "end"
        return "true" if self.goes_in else "false"

    def writes(self, name: str) -> bool:
        is_set = name in self.node.sets and (self.goes_in or not self.node.is_loop)
        return is_set or name in self.changed or name in self.node.alters


class History:
    def __init__(self, moments: list[Moment], flows: Flows) -> None:
        self.flows = flows
        self.visits: list[Visit] = []
        """In the order in which they end."""
        last = max((moment.line for moment in moments if not moment.file), default=0)
        start = next((at for at, m in enumerate(moments) if not m.file and m.line == last), 0)
        self._ends_in_the_program = any(moment.file for moment in moments[start:])
        latest: dict[int, Visit] = {}
        for moment in moments:
            if moment.skipped:
                latest.clear()
            if moment.line in flows.get(moment.file, ()):
                latest[moment.call] = self._visit(moment, latest.get(moment.call))
        for at, visit in enumerate(self.visits):
            visit.at = at

    def _visit(self, moment: Moment, before: Visit | None) -> Visit:
        values = (before.values if before else {}) | moment.changed
        changed = {} if moment.is_entry else dict(moment.changed)
        visit = Visit(0, moment, self.flows[moment.file][moment.line], changed, values)
        if before and before.node is visit.node and before is not self.visits[-1]:
            visit.changed = before.changed | changed
            visit.answers = [*before.answers, self.visits[-1]]
            self.visits.remove(before)
        elif before:
            before.following = moment.line
        self.visits.append(visit)
        return visit

    def before(self, visit: Visit) -> Iterator[Visit]:
        """Those of the same call, the latest first."""
        earlier = reversed(self.visits[: visit.at])
        return (one for one in earlier if one.moment.call == visit.moment.call)

    @property
    def falls_off(self) -> bool:
        """Whether the last call ends without a return."""
        last = self.visits[-1:]
        return any(v.moment.returned == "None" and v.node.kind != "return" for v in last)

    def looked_at(self, finding: Finding) -> list[str]:
        """The attributes that a script's last line reads, if it runs none of the program."""
        if self._ends_in_the_program:
            return []
        return [f"self.{name}" for name in re.findall(r"\.(\w+)", finding.calls[-1])]

    def within(self, visit: Visit) -> list[Node]:
        """The statements that a test or a loop holds, whichever way it goes."""
        flow = self.flows[visit.moment.file]
        return [
            flow[line] for line in range(visit.node.line + 1, visit.node.end + 1) if line in flow
        ]

    def writer(self, name: str, visit: Visit) -> Visit | None:
        """The statement that gave the variable the value that it has here."""
        return next((one for one in self._sharing(name, visit) if one.writes(name)), None)

    def decider(self, visit: Visit) -> Visit | None:
        """The test or the loop that let it run."""
        found = (one for one in self.before(visit) if one.node.line == visit.node.parent)
        return next((one for one in found if one.node.is_branch), None)

    def passed_by(
        self, name: str, visit: Visit, since: Visit | None
    ) -> Iterator[tuple[Visit, list[Node]]]:
        """The tests and loops since then, each with the statements that it kept from running."""
        for one in self._sharing(name, visit):
            if since and one.at <= since.at:
                return
            if one.node.is_branch and not (one.node.is_loop and one.goes_in):
                yield one, [n for n in self.within(one) if (n.line in one.node.body) != one.goes_in]

    def _sharing(self, name: str, visit: Visit) -> Iterator[Visit]:
        """The earlier visits where this name is the same variable. An attribute outlives a call."""
        is_attribute = name.startswith("self.")
        return reversed(self.visits[: visit.at]) if is_attribute else self.before(visit)

    def loops_around(self, visit: Visit) -> list[Node]:
        flow = self.flows[visit.moment.file].values()
        return [node for node in flow if node.kind == "for" and visit.node.line in node.body]

    def comes_back_to(self, loop: Node, visit: Visit) -> bool:
        """Whether the loop goes on after this visit to its body."""
        later = (one for one in self.visits[visit.at :] if one.moment.call == visit.moment.call)
        return next((one.node for one in later if one.node.line not in loop.body), None) is loop

    def turns(self, visit: Visit) -> int:
        """How many a loop has begun by this visit to its heading."""
        count = int(visit.goes_in)
        for one in self.before(visit):
            if not visit.node.line <= one.node.line <= visit.node.end:
                break
            if one.node is visit.node and not one.goes_in:
                break
            count += one.node is visit.node
        return count
