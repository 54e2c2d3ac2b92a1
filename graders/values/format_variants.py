"""Other texts in place of one that has a format: notable values, odd ones, and good input damaged."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from graders.values import domains as d
from graders.values.enumeration import smallest
from graders.values.formats import Field, Filling, value_of
from graders.values.generator import Generator
from graders.values.neighbours import near
from graders.values.traits import widenings

NONSENSE = "zqx"
MOST_WORDS = 12
_FEW_VALUES = 32
_MOST_NUMBERS = 48


def notable_numbers(field: Field, constants: Sequence[float]) -> list[float]:
    """Its ends, round numbers, and the constants with what lies on either side."""
    assert field.numbers
    low, high, step = field.numbers.low, field.numbers.high, field.step
    constants = sorted(constants, key=abs)
    found = [low, 0, 1, -1, 2, high, *(n for n in (9, 10, 99, 100) if n <= high)]
    found += [c + by * step for by in (0, 1, -1) for c in constants if abs(c) < 1e9]
    for constant in (c for c in constants if c > 2):
        multiples = ((low // constant + times) * constant for times in range(1, 6))
        found += [number for number in multiples if number <= high]
    if not field.places and high - low <= _FEW_VALUES:
        found += range(int(low), int(high))
    return [*dict.fromkeys(value_of(field.write(number)) for number in found)][:_MOST_NUMBERS]


def round_numbers(number: int) -> list[int]:
    """On either side of a long one, those with two digits and then zeros."""
    unit = 10 ** (len(str(abs(number))) - 2)
    return [number // unit * unit, number // unit * unit + unit] if unit >= 10 else []


def notable_characters(words: Sequence[str]) -> list[str]:
    listed = "".join(word for word in words[:MOST_WORDS] if word.isalpha())
    return [*dict.fromkeys("azAZ09" + listed.lower() + listed.upper())][:30]


def notable_texts(models: Sequence[str], words: Sequence[str]) -> Iterator[Iterator[str]]:
    """For each word or notable character, and each place for it, the texts that have it there."""
    for word in words[:MOST_WORDS]:
        wholes = (word, word.upper(), word.title(), word[:-1], word + word[-1:], f"{word} {word}")
        yield from (iter([text]) for text in wholes)
        for piece in (word, word.upper()):
            yield from (_placed(piece, place, models) for place in ("start", "middle", "end"))
    for place in ("middle", "start"):
        yield from (_placed(character, place, models) for character in notable_characters(words))


def _placed(piece: str, place: str, models: Sequence[str]) -> Iterator[str]:
    for model in models:
        for cut in {"start": [0], "end": [len(model)]}.get(place, range(1, len(model))):
            before, after = model[:cut], model[cut:]
            if len(piece) > 1:
                yield f"{before} {piece} {after}".strip().replace("  ", " ")
            yield from (before + piece + after, before + piece + after[1:])


def one_character_away(filling: Filling, generator: Generator) -> Iterator[str]:
    """At each place: one left out, and one of each kind put in or in its stead."""
    domain, text = filling.field.domain, filling.text
    assert isinstance(domain, d.Text)
    kinds: dict[str, list[str]] = defaultdict(list)
    # Its own characters are likelier, since a repeat is a case of its own.
    for character in (*domain.alphabet, *text * 8):
        kinds["0" if character == "0" else d.kind_of(character)].append(character)
    for at in range(len(text), -1, -1):
        news = [generator.random.choice(characters) for characters in [*kinds.values()][-5:]]
        others = [text[:at] + new + text[at + 1 :] for new in ("", *news)]
        others += [text[:at] + new + text[at:] for new in news]
        others.append(str(near(generator, text, domain)))
        yield from (other for other in others if domain.holds(other, domain))


def unlike(filling: Filling, generator: Generator) -> Iterator[str]:
    """Values that no example has: empty, negative, large, longer, with other characters."""
    field, text = filling.field, filling.text
    if field.numbers:
        item = field.items(text)[-1]
        others = [item.removeprefix("-") if item.startswith("-") else f"-{item}"]
        others += [] if field.places else [f"{item}.5", "1.5"]
        others += [field.write(field.numbers.high * 10 + 7), item.lstrip("0") or "0"]
        yield from map(filling.with_item, others)
    elif isinstance(field.domain, d.Text):
        others = [text.upper(), text.lower(), text.title(), text.replace(" ", "  ", 1)]
        others += [word + text for word in generator.texts[:MOST_WORDS]]
        yield from map(filling.line_with, others)
    for wider in widenings(field.domain) if not field.options else ():
        generator.start_case()
        values = [near(generator, field.read(text), wider) for _ in range(3)]
        values += [*smallest(wider, 2), generator.draw(wider), generator.draw(wider)]
        yield from (filling.line_with(field.write(value)) for value in values)


def damaged(filling: Filling) -> Iterator[str]:
    """As people mistype: a word for a number, a field left out, a separator lost or changed."""
    text, literals, index = filling.text, filling.form.literals, filling.index
    words = (NONSENSE, "", text[:-1], text + text[-1:]) if filling.field.options else ("abc", "")
    yield from map(filling.with_item, words)
    if mark := literals[index + 1]:
        line = filling.line_with(text)
        head = "".join(a + b for a, b in zip(literals, filling.texts[: index + 1], strict=False))
        tail = line[len(head) + len(mark) :]
        yield from (head + other + tail for other in ("", "-" if mark == " " else " ", mark * 2))
        yield from (head, tail, f"{line}{mark}{text}")


def restyled(filling: Filling) -> Iterator[str]:
    """The same words, in another case or between spaces."""
    text = filling.text
    if any(map(str.isalpha, text)):
        yield from map(filling.line_with, (text.upper(), text.lower(), text.title()))
        line = filling.line_with(text)
        yield from () if filling.index else (f" {line}", f"{line} ")
