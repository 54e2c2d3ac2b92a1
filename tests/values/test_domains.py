import pytest

from graders.values import notation, notation_writer
from graders.values.enumeration import smallest
from graders.values.generator import Generator
from graders.values.reprs import source
from graders.values.smaller import simpler, size

DOMAINS = [
    "list[tuple[int 0..9, int 0..9] where 0 < 1] 0..6",
    "[int 0..9, int 0..9, int 0..9] where 1 <= 2",
    "int -3..500",
    "float 0..1.5",
    "bool",
    "'pierre' | 'feuille' | None",
    "str 1..8 of 'a-zA-Z ' like 'Aa a'",
    "bytes 0..4 of 'xyz'",
    "format['{:02}h{:02}', int 0..23, int 0..59]",
    "date['%d/%m/%Y'] 1999..2001",
    "roman",
    "list[tuple[float 0..20, int 1..5]] 1..8 sorted distinct by 1",
    "tuple[int 0..9, ...] 0..5 descending",
    "list[list[int 0..1] 1..4] 1..4 square",
    "set[str 1..2 of 'ab'] 0..3",
    "array[float -1..1] 1..3",
    "dict[str 1..3 of 'abc', list[int 0..3] 0..2] 0..4",
    "dict[int 0..5, list[int 0..5] 0..6] 2..6 undirected",
    "{'nom': str 1..3 of 'ab', 'age': int 1..99}",
    "list[int 0..5 | self] 0..3",
    "(Noeud(int 1..30, self | None, self | None) | None) sorted",
    "`lambda x: -x` | `abs`",
]


@pytest.mark.parametrize("text", DOMAINS)
def test_a_domain_reads_back_and_gives_varied_values_of_its_own(text):
    domain, generator, drawn = notation.read(text), Generator(0), []
    assert notation_writer.write(domain) == text
    for _ in range(60):
        generator.start_case()
        drawn.append(generator.draw(domain))
    held = [value for value in drawn if domain.holds(value, domain)]
    assert len(held) > 30
    assert len(set(map(source, held))) > 1
    assert all(domain.holds(value, domain) for value in smallest(domain, 20))


def test_small_values_come_first():
    assert smallest(notation.read("list[int] sorted"), 5) == [[], [0], [1], [-1], [0, 0]]


def test_shrinking_keeps_what_is_repeated_equal():
    value = [7, 12, 5, 12]
    while found := [v for v in simpler(value) if len(set(v)) < len(v) and size(v) < size(value)]:
        value = min(found, key=size)
    assert value == [0, 0]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("list[int", ""),
        ("entier", "entier"),
        ("int 5..1", "5..1"),
        ("int sorted", "sorted"),
        ("list[int] 0..99999", "0..99999"),
        ("tuple[int, self]", "self"),
        ("tuple[int, int] where 0 < 2", "where"),
        ("list[" * 50, "list"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_domain_names_its_word(text, word):
    with pytest.raises(notation.NotationError) as caught:
        notation.read(text)
    assert caught.value.args == (word,)
