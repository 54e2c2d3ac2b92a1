"""Texts that a solution only tells apart, as it does names: their spelling makes no other case."""

from collections.abc import Collection, Sequence

from graders.checks.calls.accidents import Answered, Ask
from graders.checks.calls.inputs import Inputs
from graders.values import Made, Value, everything_in, mapped, parts, rebuilt, wire
from graders.values.domains import kind_of
from graders.values.equality import same
from graders.values.traits import is_about_spelling

_CASES = str.maketrans("01", "aA")


def are_opaque(answered: Answered, ask: Ask, constants: Collection[Value]) -> bool:
    """Whether the results stay the same when every text is given another name."""
    labels: dict[str, str] = {}

    def relabel(part: Value) -> Value:
        if not isinstance(part, str) or part in constants:
            return part
        # Labels differ by case alone, so that a solution which ignores case takes them for one.
        return labels.setdefault(part, f" {len(labels):016b}.".translate(_CASES))

    sound = [(call, result) for call, result in answered if not result.error]
    calls = [rebuilt(call, [mapped(one, relabel) for one in parts(call)]) for call, _ in sound]
    if not labels or len({repr(result.value) for _, result in sound}) < 2:
        return False
    return all(
        not again.error
        and same(mapped(wire.decode(first.value), relabel), wire.decode(again.value))
        for (_, first), again in zip(sound, ask(calls), strict=False)
    )


def texts_in(*values: Value) -> list[str]:
    inside = (part for value in values for part in everything_in(value))
    return [*dict.fromkeys(part for part in inside if isinstance(part, str))]


def in_known_words(calls: list[Made], inputs: Inputs) -> list[Made]:
    """Most calls then use the examples' words, which nobody can object to."""
    known = texts_in(*inputs.models)
    free = [word for word in known if word not in inputs.constants]
    usual = {*known, *texts_in(*inputs.constants)}
    renamed = [_with_words(call, free, usual) for call in calls]
    # A few keep their invented words, for programs that know only those of the examples.
    numerals = [word for word in free if word.isdecimal()]
    renamed += [_with_words(call, numerals, usual) for call in calls[::6]]
    return [
        call
        for call in filter(inputs.holds, renamed)
        if usual.issuperset(texts_in(call)) or not inputs.traits(call)
        if not any(map(is_about_spelling, inputs.traits(call)))
    ]


def _with_words(call: Made, known: Sequence[str], kept: Collection[str]) -> Made:
    """Each invented text gives way to an unused word of the same kinds of character, if any is left."""
    own = texts_in(call)
    unused, words = [word for word in known if word not in own], {}
    for text in (text for text in own if text not in kept):
        alike = (word for word in unused if {*map(kind_of, word)} == {*map(kind_of, text)})
        if (word := next(alike, None)) is not None:
            words[text] = word
            unused.remove(word)

    def rename(part: Value) -> Value:
        return words.get(part, part) if isinstance(part, str) else part

    return rebuilt(call, [mapped(one, rename) for one in parts(call)])
