"""Other data files, and other names for them, made from the examples' own."""

import re
from collections.abc import Collection, Iterator, Sequence

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.running.dialogue import Run
from graders.values import domains as d
from graders.values.formats import Field, places_of
from graders.values.generator import Generator
from graders.values.neighbours import edited

STEMS = ("a", "data", "file_2")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MOST_ROWS, _SAMPLE = 60, 10


def rows_of(data: bytes) -> list[str]:
    """Its lines, if it is text. Latin-1 leaves every byte as it is."""
    is_text = b"\0" not in data and data.decode(errors="ignore").encode() == data
    return data.decode("latin-1").removesuffix("\n").split("\n") if data and is_text else []


def with_rows(run: Run, name: str, rows: Sequence[str], end: str = "\n") -> Run:
    return structs.replace(run, files=run.files | {name: ("\n".join(rows) + end).encode("latin-1")})


def header_length(name: str, rows: Sequence[str]) -> int:
    """A first line that is unlike the others, such as the names of columns, stays as it is."""
    has_digits = [any(map(str.isdigit, row)) for row in rows[:3]]
    is_table = name.endswith((".csv", ".tsv")) and not any(has_digits[:1])
    return int(is_table or (has_digits == [False, True, True] and _separator(rows) != " "))


def is_free_form(name: str, rows: Sequence[str]) -> bool:
    """Whether lines may come and go. Not so in JSON, or after a first line that counts them."""
    counts = rows[0].split() if rows else []
    is_counted = 0 < len(counts) <= 2 and str(len(rows) - 1) in counts and len(rows) > 2
    is_markup = name.endswith((".json", ".xml", ".html", ".svg", ".ppm", ".pgm"))
    return bool(rows) and not (is_markup or is_counted)


def is_empty(name: str, data: bytes) -> bool:
    rows = rows_of(data[:2000])
    return not data.strip() or (len(rows) == 1 and bool(header_length(name, rows)))


def rewritten(run: Run, examples: Sequence[Case], generator: Generator) -> Run:
    """One file with lines dropped, repeated, moved or changed."""
    random = generator.random
    name = random.choice(sorted(run.files))
    rows = rows_of(abridged(run).files[name])
    kept = header_length(name, rows)
    head, body = rows[:kept], rows[kept:]
    models = _models(name, examples) or [rows]
    stock = [row for model in models if model[:kept] == head for row in model[kept:]]
    if not body or not stock or len(rows) > _MOST_ROWS:
        return run
    if not is_free_form(name, rows):
        at = random.randrange(1, len(rows)) if len(rows) > 1 else 0
        rows[at] = _renumbered(rows[at], rows[1:], generator)
        return with_rows(run, name, rows)
    for _ in range(random.choice([1, 2, 3])):
        body = _edited(body, stock[:: len(stock) // 200 + 1], generator)
    if not (is_whole := random.random() < 0.7):
        body = [*body, random.choice(_one_of_each_kind(stock) or body)]
    for column in _unique_columns(name, examples):
        if not column or random.random() < 0.8:
            body = _without_repeats(body, _separator(stock), column)
    return with_rows(run, name, head + body, "\n" * is_whole)


def _one_of_each_kind(rows: Sequence[str]) -> list[str]:
    """A last line may lack its line end, whatever kind of line it is."""
    return list({row.strip()[:1]: row for row in rows if row}.values())


def abridged(run: Run) -> Run:
    """With a few rows in place of each long file."""
    for name, data in run.files.items():
        rows = rows_of(data)
        if len(rows) > _MOST_ROWS and is_free_form(name, rows):
            kept = header_length(name, rows)
            run = with_rows(run, name, rows[:kept] + rows[kept :: len(rows) // _SAMPLE])
    return run


def _edited(body: list[str], stock: list[str], generator: Generator) -> list[str]:
    random = generator.random
    at, other, roll = random.randrange(len(body)), random.choice(stock), random.random()
    if roll < 0.15:
        mark = _separator(stock)
        cells, others = body[at].split(mark), other.split(mark)
        cut = random.randrange(len(cells)) if len(cells) == len(others) else 0
        return [*body[:at], mark.join(cells[:cut] + others[cut:]), *body[at + 1 :]]
    if roll < 0.35:
        return [*body[:at], _renumbered(body[at], stock, generator), *body[at + 1 :]]
    return edited(random, body, other) or body


def _models(name: str, examples: Sequence[Case]) -> list[list[str]]:
    """The examples' files of the same type."""
    ending = name.rpartition(".")[2]
    files = {
        data: None
        for case in examples
        for other, data in case.run.files.items()
        if other.rpartition(".")[2] == ending and not case.refused
    }
    return [*filter(None, map(rows_of, files))]


def _unique_columns(name: str, examples: Sequence[Case]) -> list[int]:
    """Where each line is a name or a record that starts with one, those that no example repeats."""
    tables = [rows[header_length(name, rows) :] for rows in _models(name, examples)]
    rows = [row for table in tables for row in table]
    mark = _separator(rows)
    if not rows or not all(row[:1].isalpha() and (mark != " " or mark not in row) for row in rows):
        return []
    columns = range(min(row.count(mark) for row in rows) + 1)
    return [at for at in columns if not any(_has_repeats(table, mark, at) for table in tables)]


def repeated_columns(name: str, run: Run, examples: Sequence[Case]) -> list[int]:
    """Those with a repeat in this file, and none in the examples."""
    rows = rows_of(run.files[name])
    body = rows[header_length(name, rows) :]
    return [
        at for at in _unique_columns(name, examples) if _has_repeats(body, _separator(body), at)
    ]


def _without_repeats(rows: Sequence[str], mark: str, column: int) -> list[str]:
    return list({tuple(row.split(mark)[column:][:1]): row for row in rows}.values())


def _has_repeats(rows: Sequence[str], mark: str, column: int) -> bool:
    return len(_without_repeats(rows, mark, column)) < len(rows)


def renamed(run: Run, stem: str, more: str = "") -> Run:
    """Another name for a file that the run is told of, with `more` after its ending."""
    old = next((name for name in sorted(run.files) if name in (*run.arguments, *run.lines)), "")
    new = stem + ("." + old.rpartition(".")[2] if "." in old else "") + more
    if not old or new in (*run.files, *run.arguments, *run.lines):
        return run
    return Run(
        tuple(new if line == old else line for line in run.lines),
        tuple(new if text == old else text for text in run.arguments),
        {new if name == old else name: data for name, data in run.files.items()},
        run.draws,
    )


def oddities(run: Run, strings: Collection[str]) -> Iterator[Run]:
    """A file that is empty or absent, or whose name is nearly what the solution looks for."""
    for name, data in sorted(run.files.items())[:3]:
        rows = rows_of(data)
        yield structs.replace(run, files={n: own for n, own in run.files.items() if n != name})
        if is_free_form(name, rows):
            head = rows[: header_length(name, rows)]
            yield with_rows(run, name, head, "\n" * len(head))
        if {ending := name.rpartition(".")[2], f".{ending}"}.intersection(strings):
            blank = structs.replace(run, files=run.files | {name: b""})
            yield from (
                renamed(run, "my.file"),
                renamed(blank, "a", "c"),
                renamed(blank, "a", ".bak"),
            )


def _separator(rows: Sequence[str]) -> str:
    filled = [row for row in rows if row.strip()]
    return next((mark for mark in ";,\t:" if all(mark in row for row in filled)), " ")


def _renumbered(row: str, stock: Sequence[str], generator: Generator) -> str:
    """A number changed, within what its column holds."""
    if not (found := [*_NUMBER.finditer(row)]):
        return row
    index = generator.random.randrange(len(found))
    column = [n[index] for other in stock if len(n := _NUMBER.findall(other)) == len(found)]
    column = column or [found[index][0]]
    low, high = min(map(float, column)), max(map(float, column))
    width = max((len(text) for text in column if re.fullmatch(r"0\d+", text)), default=0)
    field = Field(d.Real(low, high), max(map(places_of, column)), width)
    new = field.write(generator.draw(field.domain))
    return row[: found[index].start()] + new + row[found[index].end() :]
