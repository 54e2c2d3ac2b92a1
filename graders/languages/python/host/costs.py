"""What built-ins cost, in steps: one for each item that they read, copy or move."""

from collections import deque
from collections.abc import Callable, MappingView, Sequence
from typing import Any

Cost = Callable[[Any, Sequence[Any]], int]
"""From a method's object, or None, and the arguments."""

SERIES = (list, tuple, deque)
COLLECTIONS = (*SERIES, set, frozenset, dict)
_SIZED = (*COLLECTIONS, str, bytes, bytearray, MappingView)

_INSTANT = (
    "len isinstance issubclass type id hash callable getattr setattr hasattr abs round float bool"
    " ord chr divmod sqrt floor ceil log log2 log10 append appendleft add discard get setdefault"
    " popleft popitem clear keys values items choice randint randrange random"
)
_LAZY = "range iter next enumerate zip reversed map filter chain islice pairwise"
"""What these give is counted as it is read."""
_FRAME_BOUND = "super eval exec locals globals vars dir"
"""These look at their caller's frame, so nothing may come between."""
FREE = {*_INSTANT.split(), *_LAZY.split(), *_FRAME_BOUND.split()}


def size(value: object) -> int:
    if isinstance(value, range):
        return max((value.stop - value.start) // value.step, 0)
    if isinstance(value, _SIZED):
        return len(value)
    return int(getattr(value, "size", 0)) if type(value).__module__ == "numpy" else 0


def bits(value: object) -> int:
    return value.bit_length() if isinstance(value, int) else 0


def sorting(count: int) -> int:
    return count * max(count - 1, 1).bit_length()


def at_most(owner: Any, arguments: Sequence[Any]) -> int:
    """For what is not in the table: it may read all that it is given, and a number bit by bit."""
    return size(owner) + sum(map(size, arguments)) + max(map(bits, arguments), default=0)


def _arguments(_: Any, arguments: Sequence[Any]) -> int:
    return sum(map(size, arguments))


def _only_argument(_: Any, arguments: Sequence[Any]) -> int:
    return size(arguments[0]) if len(arguments) == 1 else 0


def _subject(owner: Any, arguments: Sequence[Any]) -> int:
    """`t.copy()` and `copy(t)` alike."""
    return size(owner if owner is not None or not arguments else arguments[0])


def _shifted(owner: Any, arguments: Sequence[Any]) -> int:
    """The items of a list that follow a position."""
    if not (isinstance(owner, list) and arguments and isinstance(arguments[0], int)):
        return 0
    return len(range(len(owner))[arguments[0] :])


def _removal(owner: Any, _: Sequence[Any]) -> int:
    return len(owner) if isinstance(owner, list) else 0


def _number(_: Any, arguments: Sequence[Any]) -> int:
    return max(arguments[-1], 0) if arguments and isinstance(arguments[-1], int) else 0


_READERS = (
    "list tuple set frozenset dict deque Counter OrderedDict bytearray sum fsum prod join extend"
    " extendleft update heapify reduce nlargest nsmallest mean shuffle"
)
READERS = {*_READERS.split(), "min", "max", "sorted", "median"}
"""Given an iterator, these read it to its end."""
_GROUPS: dict[str, Cost] = {
    _READERS: _arguments,
    "min max fromkeys": _only_argument,
    "count copy deepcopy reverse most_common insort insort_left insort_right": _subject,
    "lower upper casefold swapcase title capitalize split splitlines replace translate": _subject,
    "union symmetric_difference": at_most,
    "pop insert __delitem__": _shifted,
    "remove": _removal,
    "factorial comb perm": _number,
    "sort sorted median": lambda owner, arguments: sorting(_subject(owner, arguments)),
    "heappush heappop heappushpop heapreplace bisect_left bisect_right": (
        lambda owner, arguments: bits(_subject(owner, arguments))
    ),
}
COSTS = {name: cost for names, cost in _GROUPS.items() for name in names.split()}
