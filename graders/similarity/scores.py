"""How much of what is rare in a class each two of its programs share."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

_FULL_WEIGHT = 16
"""That of a trait which only two programs have."""
_DOUBT = 8 * _FULL_WEIGHT
"""Added to every size, so that a few traits in common never make a high score."""
_ALL_COMMON = 10 * _FULL_WEIGHT
"""The most that common traits weigh together: they break ties, and never get a pair flagged."""
_FEW = 12


def much_of(size: int) -> float:
    """From this many holders, a trait is common. A few are a ring, even in a small class."""
    return size / 3 + 4


def scores(programs: Sequence[Sequence[int]]) -> Iterator[tuple[int, int, float]]:
    """Every pair. Its score is mostly the share of the smaller one, so padding hides nothing."""
    sizes, bits, rings = _weighed(programs)
    for one, (size, own) in enumerate(zip(sizes, bits, strict=True)):
        shared = [(own & theirs).bit_count() for theirs in bits[:one]]
        for members, weight in rings[one]:
            for other in members[: members.index(one)]:
                shared[other] += weight
        for other, weight in enumerate(shared):
            whole = 0.85 * min(size, sizes[other]) + 0.15 * max(size, sizes[other])
            yield other, one, weight / (whole + _DOUBT)


def _weighed(
    programs: Sequence[Sequence[int]],
) -> tuple[list[int], list[int], list[list[tuple[tuple[int, ...], int]]]]:
    """For each program: its weight, its frequent traits, and those who share its rare ones.

    Frequent traits are bits of an integer, as many as they weigh, so that a pair takes one `&`.
    """
    holders: dict[int, list[int]] = defaultdict(list)
    for index, traits in enumerate(programs):
        for trait in traits:
            holders[trait].append(index)
    sizes, bits, used = [0] * len(programs), [0] * len(programs), 0
    rings: list[list[tuple[tuple[int, ...], int]]] = [[] for _ in programs]
    for members, weight in _weights(Counter(map(tuple, holders.values())), len(programs)):
        is_rare = len(members) <= _FEW
        mask = 0 if is_rare else ((1 << weight) - 1) << used
        used += 0 if is_rare else weight
        for index in members:
            sizes[index] += weight
            if not is_rare:
                bits[index] |= mask
            elif members[1:]:
                rings[index].append((members, weight))
    return sizes, bits, rings


def _weights(counts: Counter[tuple[int, ...]], size: int) -> Iterator[tuple[tuple[int, ...], int]]:
    """`counts` has the number of traits that each group of programs holds alone."""
    weights = {members: n * _weight(len(members), size) for members, n in counts.items()}
    much = much_of(size)
    common = math.fsum(weight for members, weight in weights.items() if len(members) >= much)
    scale = _ALL_COMMON / max(common, _ALL_COMMON)
    for members, weight in weights.items():
        yield members, round(weight * scale if len(members) >= much else weight)


def _weight(holders: int, size: int) -> float:
    if holders == 1:  # It may be part of a disguise.
        return _FULL_WEIGHT / 2
    return _FULL_WEIGHT * math.pow(math.log((size + 1) / holders, (size + 1) / 2), 1.5)
