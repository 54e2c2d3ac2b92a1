"""Other lines to type in place of one: the notable values of a field, and good input damaged."""

from collections.abc import Iterator
from itertools import islice

from graders.checks.dialogue.literals import Literals
from graders.checks.runs.choices import NONSENSE
from graders.checks.runs.inputs import Spot
from graders.checks.runs.prompts import Takes
from graders.checks.runs.replies import numbers_in, replies
from graders.course.forms import Field, value_of
from graders.values import domains as d
from graders.values.generator import Generator
from graders.values.traits import widenings

_FEW_VALUES = 32
_MOST_NUMBERS = 48
_MOST_WORDS = 12


def notable_numbers(field: Field, literals: Literals) -> list[float]:
    """Its ends, round numbers, and the solution's constants with what lies on either side."""
    assert field.numbers
    low, high, step = field.numbers.low, field.numbers.high, field.step
    constants = sorted(literals.constants, key=abs)
    found = [low, 0, 1, -1, 2, high, *(n for n in (9, 10, 99, 100) if n <= high)]
    found += [c + by * step for by in (0, 1, -1) for c in constants if abs(c) < 1e9]
    for constant in (c for c in constants if c > 2):
        multiples = ((low // constant + times) * constant for times in range(1, 6))
        found += [number for number in multiples if number <= high]
    if not field.places and high - low <= _FEW_VALUES:
        found += range(int(low), int(high))
    return [*dict.fromkeys(value_of(field.write(number)) for number in found)][:_MOST_NUMBERS]


def notable_characters(literals: Literals) -> list[str]:
    listed = "".join(word for word in literals.sought[:_MOST_WORDS] if word.isalpha())
    return [*dict.fromkeys("azAZ09" + listed.lower() + listed.upper())][:30]


def notable(spot: Spot, takes: Takes, literals: Literals) -> Iterator[str]:
    field = spot.field
    if field.numbers:
        places = range(min(len(field.items(spot.text)), 3))
        others = [n for reply in replies(spot.case) for n in numbers_in(reply.line)][:4]
        for number in dict.fromkeys([*notable_numbers(field, literals), *others]):
            yield from (spot.with_item(field.write(number), -at) for at in places)
    elif field.options:
        yield from map(spot.with_item, [*field.options, *takes.synonyms])
    else:
        for texts in _with_each_piece(spot, takes, literals):
            lines = (spot.line_with(text) for text in texts)
            yield from islice((line for line in lines if not takes.traits(line)), 1)


def _with_each_piece(spot: Spot, takes: Takes, literals: Literals) -> Iterator[Iterator[str]]:
    """For each notable character or word, and each place for it, the texts that have it there."""
    shown = (reply.line for reply in takes.shown if not reply.is_refused and len(spot.texts) == 1)
    models = [spot.text, *sorted(shown, key=len)]

    def placed(piece: str, place: str) -> Iterator[str]:
        for model in models:
            for cut in {"start": [0], "end": [len(model)]}.get(place, range(1, len(model))):
                before, after = model[:cut], model[cut:]
                if len(piece) > 1:
                    yield f"{before} {piece} {after}".strip().replace("  ", " ")
                yield from (before + piece + after, before + piece + after[1:])

    for word in literals.sought[:_MOST_WORDS]:
        wholes = (word, word.upper(), word.title(), word[:-1], word + word[-1:], f"{word} {word}")
        yield from (iter([text]) for text in wholes)
        for piece in (word, word.upper()):
            yield from (placed(piece, place) for place in ("start", "middle", "end"))
    for place in ("middle", "start"):
        yield from (placed(character, place) for character in notable_characters(literals))


def unlike(spot: Spot, generator: Generator, literals: Literals) -> Iterator[str]:
    """Values that no example has: empty, negative, large, longer, with other characters."""
    field, text = spot.field, spot.text
    if field.numbers:
        item = field.items(text)[-1]
        yield spot.with_item(item.removeprefix("-") if item.startswith("-") else f"-{item}")
        yield from [] if field.places else (spot.with_item(f"{item}.5"), spot.with_item("1.5"))
        yield spot.with_item(field.write(field.numbers.high * 10 + 7))
        yield spot.with_item(item.lstrip("0") or "0")
    elif isinstance(field.domain, d.Text):
        half = len(text) // 2
        yield from map(spot.line_with, (text.upper(), text.lower(), text.title()))
        pieces = [*literals.sought[:_MOST_WORDS], *"7 !é"]
        yield from (spot.line_with(text[:half] + piece + text[half:]) for piece in pieces)
        yield from (spot.line_with(piece + text) for piece in pieces)
        yield from [spot.line_with(text.replace(" ", "  ", 1))] if " " in text else []
    for wider in widenings(field.domain) if not field.options else ():
        for _ in range(4):
            generator.start_case()
            yield spot.line_with(field.write(generator.draw(wider)))


def damaged(spot: Spot) -> Iterator[str]:
    """As people mistype: a word for a number, a field left out, a separator lost or changed."""
    line, literals = spot.reply.line, spot.form.literals
    yield from (spot.with_item(NONSENSE if spot.field.options else "abc"), spot.with_item(""))
    if spot.field.options:
        yield from (spot.with_item(spot.text[:-1]), spot.with_item(spot.text + spot.text[-1]))
    if mark := literals[spot.index + 1]:
        head = "".join(a + b for a, b in zip(literals, spot.texts[: spot.index + 1], strict=False))
        tail = line.strip(" ")[len(head) + len(mark) :]
        yield from (head + other + tail for other in ("", "-" if mark == " " else " ", mark * 2))
        yield from (head, tail, f"{line}{mark}{spot.text}")
    if not spot.index and spot.reply.step:
        yield ""


def restyled(spot: Spot) -> Iterator[str]:
    """The same words, which a solution may well take as such."""
    line = spot.reply.line
    if any(map(str.isalpha, spot.text)):
        yield from map(spot.line_with, (spot.text.upper(), spot.text.lower(), spot.text.title()))
        yield from (f" {line}", f"{line} ") if spot.reply.step and not spot.index else ()
