"""Other data files, and other names for them, made from the examples' own."""

import re
from collections.abc import Sequence
from random import Random

from msgspec import structs

from graders.checks.dialogue.cases import Case
from graders.checks.dialogue.stage import Stage
from graders.course.forms import Numbers, value_of
from graders.running.dialogue import Run

_STEMS = ("a", "data", "my.file", "file_2")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MAX_LINES = 60


def rows_of(data: bytes) -> list[str] | None:
    """Its lines, if it is a small text. Latin-1 leaves every byte as it is."""
    rows = data.decode("latin-1").removesuffix("\n").split("\n")
    is_small = 0 < len(data) < 20_000 and len(rows) <= _MAX_LINES and b"\0" not in data
    return rows if (is_small and data.isascii()) or (is_small and _is_utf8(data)) else None


def _is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def with_rows(run: Run, name: str, rows: Sequence[str], end: str = "\n") -> Run:
    return structs.replace(run, files=run.files | {name: ("\n".join(rows) + end).encode("latin-1")})


def header_length(name: str, rows: Sequence[str]) -> int:
    """A first line that is unlike the others, such as the names of columns, stays as it is."""
    has_digits = [any(map(str.isdigit, row)) for row in rows[:3]]
    is_table = name.endswith((".csv", ".tsv")) and not any(has_digits[:1])
    return int(is_table or (has_digits == [False, True, True] and _separator(rows) != " "))


def is_free_form(name: str, rows: Sequence[str]) -> bool:
    """Whether lines may come and go. Not so in JSON, or after a first line that counts them."""
    counts = rows[0].split()
    is_counted = 0 < len(counts) <= 2 and str(len(rows) - 1) in counts and len(rows) > 2
    return not (name.endswith((".json", ".xml", ".html", ".svg", ".ppm", ".pgm")) or is_counted)


def rewritten(run: Run, stage: Stage, random: Random) -> Run:
    """One file with lines dropped, repeated, moved or changed."""
    examples, constants = [take.case for take in stage.examples], stage.literals.numbers
    name = random.choice(sorted(run.files))
    if not (rows := rows_of(run.files[name])):
        return run
    extension = name.rpartition(".")[2]
    models = [
        found
        for case in examples
        for other, data in case.run.files.items()
        if other.rpartition(".")[2] == extension
        and (found := rows_of(data))
        and (not case.refused or other == name)
    ] or [rows]
    kept = header_length(name, rows)
    head, body = rows[:kept], rows[kept:]
    stock = [row for model in models if model[:kept] == head for row in model[kept:]]
    if not body or not stock:
        return run
    if not is_free_form(name, rows):
        at = random.randrange(1, len(rows)) if len(rows) > 1 else 0
        rows[at] = _renumbered(rows[at], rows[1:], constants, random)
        return with_rows(run, name, rows)
    for _ in range(random.choice([1, 2, 3])):
        at, other = random.randrange(len(body)), random.choice(stock)
        body = random.choice(
            [
                body[:at] + body[at + 1 :] or body,
                body[: at + 1],
                [*body[:at], other, *body[at:]],
                [*body, other],
                random.sample(body, len(body)),
                [*body[:at], _crossed(body[at], other, stock, random), *body[at + 1 :]],
                [*body[:at], _renumbered(body[at], stock, constants, random), *body[at + 1 :]],
            ]
        )
    is_whole = random.random() < 0.6
    if not is_whole:
        # A last line may lack its line end, whatever kind of line it is.
        kinds = list({row.strip()[:1]: row for row in stock if row}.values())
        body = [*body, random.choice(kinds or body)]
    mark = _separator(stock)
    for column in _unique_columns([model[kept:] for model in models], mark):
        if not column or stage.spec.no_ties:
            body = list({tuple(row.split(mark)[column:][:1]): row for row in body}.values())
    return with_rows(run, name, head + body, "\n" * is_whole)


def _unique_columns(tables: Sequence[Sequence[str]], mark: str) -> list[int]:
    """Where each line is a name or a record that starts with one, those that no example repeats."""
    rows = [row for table in tables for row in table]
    if not all(row[:1].isalpha() and (mark != " " or mark not in row) for row in rows):
        return []
    return [
        column
        for column in range(min(row.count(mark) for row in rows) + 1)
        if all(len({row.split(mark)[column] for row in table}) == len(table) for table in tables)
    ]


def renamed(run: Run, examples: Sequence[Case], random: Random) -> Run:
    """Another name for a file that the run is told of. A wrong ending, if an example has one."""
    told = [name for name in sorted(run.files) if name in (*run.arguments, *run.lines)]
    if not told:
        return run
    old = random.choice(told)
    ending = "." + old.rpartition(".")[2] if "." in old else ""
    endings = [ending, ending]
    if any(case.refused and set(_endings(case)) - {ending} for case in examples):
        endings += [f"{ending}c", f"{ending}.bak"]
    new = random.choice(_STEMS[: 4 if ending else 2]) + random.choice(endings)
    if new in (*run.files, *run.arguments, *run.lines):
        return run
    return Run(
        tuple(new if line == old else line for line in run.lines),
        tuple(new if text == old else text for text in run.arguments),
        {new if name == old else name: data for name, data in run.files.items()},
        run.draws,
    )


def _endings(case: Case) -> list[str]:
    return [f".{name.rpartition('.')[2]}" for name in case.run.files if "." in name]


def _separator(rows: Sequence[str]) -> str:
    filled = [row for row in rows if row.strip()]
    return next((mark for mark in ";,\t:" if all(mark in row for row in filled)), " ")


def _crossed(row: str, other: str, stock: Sequence[str], random: Random) -> str:
    """The start of one line and the end of another, cut at the same column."""
    mark = _separator(stock)
    cells, others = row.split(mark), other.split(mark)
    if len(cells) != len(others) or len(cells) < 2:
        return row
    at = random.randrange(1, len(cells))
    return mark.join(cells[:at] + others[at:])


def _renumbered(row: str, stock: Sequence[str], constants: Sequence[str], random: Random) -> str:
    """A number changed, within what its column holds."""
    if not (found := [*_NUMBER.finditer(row)]):
        return row
    index = random.randrange(len(found))
    column = [n[index] for other in stock if len(n := _NUMBER.findall(other)) == len(found)]
    column = sorted(column or [found[index][0]], key=value_of)
    field = Numbers(column[0], column[-1])
    edges = [field.show(value_of(n) + by * field.step) for n in constants for by in (0, 0, 1, -1)]
    favoured = [*filter(field.holds, edges)] if random.randrange(2) else []
    new = random.choice(favoured or [field.sample(random)])
    return row[: found[index].start()] + new + row[found[index].end() :]
