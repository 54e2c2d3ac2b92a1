"""Reads the forms of a spec's `asks`, such as `{1..12}/{1..31}` or `{yes|no}`, as formats."""

import re
from functools import lru_cache

from graders.results import say
from graders.values import domains as d
from graders.values.formats import NUMBER, Field, Format, one_of, places_of, value_of

_RANGE = re.compile(rf"({NUMBER})\.\.({NUMBER})(?: x(\d+)\.\.(\d+)(?: by (.+))?)?")
_PIECE = re.compile(r"\{((?:\\.|[^{}\\])*)\}|((?:\\.|[^{}\\])+)")
_OPTION = re.compile(r"((?:\\.|[^|\\])*)\|")


@lru_cache(maxsize=512)
def parse(text: str) -> Format:
    """Raises ValueError, with the remedy, for text that is no form."""
    pieces = list(_PIECE.finditer(text))
    if "".join(piece[0] for piece in pieces) != text:
        raise ValueError(say("spec.lone-brace", form=text))
    literals, fields = [""], []
    for piece in pieces:
        if piece[1] is None:
            literals[-1] = _unescape(piece[2])
        else:
            fields.append(_field(piece[1]))
            literals.append("")
    return Format(tuple(literals), tuple(fields))


def _field(text: str) -> Field:
    if text.startswith("like "):
        from graders.values.format_likeness import text_like

        return Field(text_like(_options(text.removeprefix("like "))))
    if found := _RANGE.fullmatch(text):
        return _range(*found.groups())
    if len(options := _options(text)) < 2:
        raise ValueError(say("spec.no-field", field=text))
    return Field(one_of(options))


def _range(low: str, high: str, fewest: str | None, most: str, separator: str | None) -> Field:
    """The bounds show the decimals and the padding."""
    least, greatest = value_of(low), value_of(high)
    if least > greatest:
        raise ValueError(say("spec.empty-range", low=low, high=high))
    places, width = max(map(places_of, (low, high))), len(low) * bool(re.fullmatch(r"0\d+", low))
    domain: d.Domain = d.Real(least, greatest) if places else d.Whole(int(low), int(high))
    if fewest:
        longest = max(int(fewest), int(most))
        domain = d.Series(kind="list", item=domain, low=int(fewest), high=longest)
    mark = "," if "," in low + high else "."
    return Field(domain, places, width, mark, _unescape(separator or " "))


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def _options(text: str) -> list[str]:
    return [_unescape(option) for option in _OPTION.findall(text + "|")]
