"""Versions of a Java program that settle ties in rounding another way."""

from collections.abc import Iterator, Mapping

_ROUND = b"Math.round("


def variants(sources: Mapping[str, bytes]) -> Iterator[dict[str, bytes]]:
    if any(_ROUND in data for data in sources.values()):
        for nudge in (b"1e-6f + ", b"-1e-6f + "):
            yield {name: data.replace(_ROUND, _ROUND + nudge) for name, data in sources.items()}
