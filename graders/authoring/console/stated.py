"""What a prompt or the statement says of an answer: `from 1 to 19`, `all different`."""

import re
from collections.abc import Collection, Sequence

from msgspec import structs

from graders.authoring.console.spots import Prober, Spot
from graders.checks.dialogue.answers import has_repeats, named
from graders.checks.dialogue.cases import Case
from graders.course.forms import Choice, Like, Numbers, escape, value_of
from graders.course.program import ProgramSpec
from graders.text import fold

SPAN = re.compile(
    r"(?:entre|between|de|from) (-?\d+) (?:et|and|a|to) (\d+)|[(\[](\d+) ?(?:-|\.\.) ?(\d+)[)\]]"
    r"|(?:always|toujours|,) (\d+) (?:to|a) (\d+)\b|(\d+) ?(?:<=|≤) ?\w+ ?(?:<=|≤) ?(\d+)"
)
_DISTINCT = re.compile(
    r"distinct|differente?s\b|all different|sans doublon|no (?:two|duplicate|repeat)"
)
_ANY_CASE = re.compile(
    r"(?:either|any|ignor\w+(?: the)?|regardless of) case|case.insensitiv"
    r"|majuscules? (?:accept|ou |comme )|ou (?:en )?majuscule|(?:compte de|importe) la casse"
)
_WHOLE_LINES = re.compile(
    r"(?:fini\w*|termin\w+) par un (?:saut de|retour a la) ligne|end\w* (?:in|with) a (?:newline|line break)"
)
_MANY_SPACES = re.compile(r"plusieurs espaces|(?:or more|multiple|several|any number of) spaces")
_SENTENCE_END = re.compile(r"\.\s|\n")


def plain(statement: str) -> str:
    return "\n".join(map(fold, statement.replace("`", "").split("\n")))


def span_of(prober: Prober, spot: Spot, statement: str) -> tuple[int, int] | None:
    """The only one that holds all its examples, and those of no other field of the same answer."""
    spots = [s for s in prober.spots(prober.examples) if isinstance(s.field, Numbers)]
    is_alone = len({s.key for s in spots}) == 1
    said = statement if is_alone else _passage(spot.name, prober.stage.questions, statement)
    found = SPAN.findall(f"{fold(spot.name)} {said}")
    spans = {tuple(int(n) for n in ends if n) for ends in found}
    fields = {s.key for s in spots if (s.name, s.form.text) == (spot.name, spot.form.text)}

    def holds(key: object, low: int, high: int) -> bool:
        return all(low <= value_of(s.text) <= high for s in spots if s.key == key)

    fitting = [
        (low, high)
        for low, high in spans
        if [key for key in fields if holds(key, low, high)] == [spot.key]
    ]
    return fitting[0] if len(fitting) == 1 else None


def about_files(spec: ProgramSpec, examples: Sequence[Case], statement: str) -> ProgramSpec:
    """Where the solution adds to a file, a last line with no line end would be glued to the next."""
    files = [data for case in examples for data in case.run.files.values() if data]
    if not files:
        return spec
    is_added_to = any(case.written.keys() & case.run.files.keys() for case in examples)
    statement = plain(statement)
    is_told = bool(_WHOLE_LINES.search(statement))
    return structs.replace(
        spec,
        whole_lines=all(data.endswith(b"\n") for data in files) and (is_added_to or is_told),
        no_ties=bool(_DISTINCT.search(statement)),
    )


def allow_many_spaces(prober: Prober, statement: str) -> None:
    """Between words, where the statement says so."""
    if not _MANY_SPACES.search(plain(statement)):
        return
    for spot in prober.each_field(lambda s: isinstance(s.field, Like) and " " in s.text):
        spaced = spot.text.replace(" ", "  ", 1)
        if not spot.field.holds(spaced) and prober.takes(spot, prober.put(spot, spaced)):
            prober.replace_field(spot, f"{spot.form.pieces[spot.index][:-1]}|{escape(spaced)}}}")


def follow_words(prober: Prober, statement: str) -> None:
    """Items that all differ, and choices in any case."""
    stage, statement = prober.stage, plain(statement)
    answers = [a for c in prober.examples for step in range(len(c.outputs)) for a in named(c, step)]
    asks = dict(stage.spec.asks)
    lists = {name for name, line in answers if re.search(r"\S[ ,;]+\S", line)}
    for name, ask in asks.items():
        lines = [line for own, line in answers if own == name]
        said = f"{fold(name)} {_passage(name, asks, statement) or statement}"
        is_told = _DISTINCT.search(said) or (lists == {name} and _DISTINCT.search(statement))
        if name in lists and is_told and not any(map(has_repeats, lines)):
            ask = structs.replace(ask, distinct=True)
        spots = (s for s in prober.spots(prober.examples) if s.name == name and s.text.isalpha())
        spot = next((s for s in spots if isinstance(s.field, Choice)), None)
        if spot and _ANY_CASE.search(said) and _ignores_case(prober, spot):
            ask = structs.replace(ask, any_case=True)
        asks[name] = ask
    stage.adopt(structs.replace(stage.spec, asks=asks))


def _ignores_case(prober: Prober, spot: Spot) -> bool:
    assert isinstance(spot.field, Choice)
    pairs = ((word.lower(), word.upper()) for word in spot.field.options)
    return all(
        len({(*prober.put(spot, word).case.outputs,) for word in pair}) == 1 for pair in pairs
    )


def _passage(question: str, questions: Collection[str], statement: str) -> str:
    """From where the statement quotes a question to its next one, or to the end of the sentence."""
    own = fold(question).strip()
    if len(own) < 3 or own not in statement:
        return ""
    text = statement.partition(own)[2]
    for other in (fold(name).strip() for name in questions if len(name) > 2):
        text = text.partition(other)[0]
    # A second sentence may go on about a lone question.
    return " ".join(_SENTENCE_END.split(text)[: 2 if len(questions) == 1 else 1])
