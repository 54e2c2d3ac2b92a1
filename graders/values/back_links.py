"""Attributes that lead back to a node's holder, as in a doubly linked list or a tree with parents.

They follow from the rest of a call, so they are written again after any change to it.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from msgspec import structs

from graders.values import Action, Earlier, Made, Value, everything_in, parts, rebuilt

BackLink = tuple[str, str]
"""A class, and an assignment such as `prev=`."""


def back_links_in(calls: Sequence[Made]) -> list[BackLink]:
    """Those that lead to the holder in every node of these calls."""
    made = (part for call in calls for part in everything_in(call) if type(part) is Made)
    shared = dict.fromkeys(
        (one.name, action.name)
        for one in made
        for action in one.then
        if action.name.endswith("=") and isinstance(action.arguments[0], Earlier)
    )
    return [link for link in shared if all(are_kept(call, [link]) for call in calls)]


def relinked(call: Made, links: Collection[BackLink]) -> Made:
    return rebuilt(call, _Linker(links).inside(call, None)) if links else call


def are_kept(call: Made, links: Collection[BackLink]) -> bool:
    return not links or _assignments(call, links) == _assignments(relinked(call, links), links)


def _assignments(call: Made, links: Collection[BackLink]) -> list[list[Action]]:
    made = (part for part in everything_in(call) if type(part) is Made)
    return [[action for action in one.then if (one.name, action.name) in links] for one in made]


class _Linker:
    """It numbers objects as a host does: each once its constructor has returned."""

    def __init__(self, links: Collection[BackLink]) -> None:
        self._links, self._built = links, Counter[str]()

    def inside(self, value: Value, holder: Earlier | None) -> list[Value]:
        return [self._value(part, holder) for part in parts(value)]

    def _value(self, value: Value, holder: Earlier | None) -> Value:
        if type(value) is not Made:
            return rebuilt(value, self.inside(value, holder)) if parts(value) else value
        start = structs.replace(value, then=())
        start = rebuilt(start, self.inside(start, None))
        itself = Earlier(value.name, self._built[value.name])
        self._built[value.name] += 1
        onward = (action for action in value.then if (value.name, action.name) not in self._links)
        then = [rebuilt(action, self.inside(action, itself)) for action in onward]
        then += [
            Action(name, (holder,)) for kind, name in self._links if holder and kind == value.name
        ]
        return structs.replace(start, then=tuple(then))
