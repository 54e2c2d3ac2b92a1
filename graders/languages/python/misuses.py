"""Errors that come of using a value as what it is not, told with the values at hand."""

import ast
import builtins
import re
from collections.abc import Callable
from contextlib import suppress

from graders.languages.failure import Failure, Operand
from graders.languages.python.host.syntax import in_place_method
from graders.results import Phrase, joined, say
from graders.text import shorten

_FUNCTIONS = ("function", "method", "builtin_function_or_method")
_TYPES = (
    "int",
    "float",
    "bool",
    "str",
    "list",
    "tuple",
    "dict",
    "set",
    "range",
    "type",
    "NoneType",
)
_WHOLE, _DECIMAL = r"'\s*[-+]?\d+\s*'", r"'\s*[-+]?\d*\.\d+\s*'"
_NUMBER = "'(?:int|float)'"
Found = re.Match[str]


def explain(failure: Failure) -> list[Phrase]:
    for pattern, teller in _TELLERS:
        if found := re.match(pattern, f"{failure.kind}: {failure.message[:500]}"):
            if isinstance(teller, str):
                kinds = {key: _kind(name) for key, name in found.groupdict().items()}
                return [say(f"explain.{teller}", **kinds), *values(failure)]
            return teller(failure, found)
    return []


def values(failure: Failure) -> list[Phrase]:
    """Those that the line does not spell out."""
    known = {one.source: one.text for one in failure.operands if one.text not in ("", one.source)}
    each = [say("explain.value", source=s, value=shorten(text, 80)) for s, text in known.items()]
    return [say("explain.values", values=joined(each[:4], ", "))] if each else []


def _kind(name: str) -> Phrase:
    if name in _FUNCTIONS:
        return say("type.function")
    return say(f"type.{name}") if name in _TYPES else say("type.other", name=name[:100])


def _none(failure: Failure, _: Found) -> list[Phrase]:
    """The message says that an operand is None. It is the one that is, or the only one unknown."""
    unknown = [one for one in failure.operands if not one.type]
    known = [one for one in failure.operands if one.type == "NoneType"]
    if not known and len(unknown) != 1:
        return [say("explain.none")]
    source = (known or unknown)[0].source
    with suppress(SyntaxError, ValueError, RecursionError):
        if method := in_place_method(ast.parse(source, mode="eval").body):
            return [say("explain.none-in-place", source=source, method=method)]
    return [say("explain.none-named", source=source)]


def _index(failure: Failure, _: Found) -> list[Phrase]:
    owner = next(iter(failure.operands), Operand(""))
    is_its_own = failure.operation == "item" or failure.message.startswith("pop ")
    if not is_its_own or owner.size is None:
        return [say("explain.index"), *values(failure)]
    key = ("index-empty", "index-one", "index-many")[min(owner.size, 2)]
    told = say(f"explain.{key}", source=owner.source, size=owner.size, last=owner.size - 1)
    return [told, *values(failure)] if owner.size else [told]


def _text_as_number(failure: Failure, found: Found) -> list[Phrase]:
    """Converting is only advised for a text that may be a number, and to a type that can hold it."""
    texts = [one.text for one in failure.operands if one.type == "str"]
    if any(re.fullmatch(_DECIMAL, text) for text in texts):
        advice = ["to-float"]
    elif any(re.fullmatch(_WHOLE, text) for text in texts) or not texts:
        advice = ["to-int" if "interpreted" in failure.message else "to-number"]
    else:
        advice = []
    keys = ["text-as-number", *advice]
    if re.search(r"concatenate|for \+=?:", failure.message):
        keys = ["text-plus-number", *advice]
    return [*(say(f"explain.{key}") for key in keys), *values(failure)]


def _not_iterable(failure: Failure, found: Found) -> list[Phrase]:
    kind, first = _kind(found[1]), next(iter(failure.operands), Operand(""))
    if failure.operation == "+=" and first.type == "list":
        item = failure.operands[-1].source
        return [say("explain.extend", kind=kind, list=first.source, item=item), *values(failure)]
    if failure.operation != "loop":
        return [say("explain.not-iterable", kind=kind), *values(failure)]
    told = [say("explain.loop-over", kind=kind, source=first.source)]
    if re.fullmatch(r"len\([\w.]+\)", first.source):
        return [*told, say("explain.use-range", source=first.source)]
    return [*told, *values(failure)]


def _not_subscriptable(failure: Failure, found: Found) -> list[Phrase]:
    if found[1] in _FUNCTIONS:
        return [say("explain.brackets-on-function")]
    return [say("explain.not-subscriptable", kind=_kind(found[1])), *values(failure)]


def _not_callable(failure: Failure, found: Found) -> list[Phrase]:
    told = [say("explain.not-callable", kind=_kind(found[1]))]
    name = failure.operands[0].source if failure.operands and failure.operation == "call" else ""
    if callable(getattr(builtins, name, None)):
        told.append(say("explain.hides-builtin", name=name))
    elif found[1] in ("list", "tuple", "dict"):
        told.append(say("explain.use-brackets"))
    return [*told, *values(failure)]


_TELLERS: list[tuple[str, str | Callable[[Failure, Found], list[Phrase]]]] = [
    (r"(TypeError|AttributeError): .*('NoneType'|\"NoneType\"|non-iterable NoneType)", _none),
    (r'TypeError: can only concatenate str \(not "(int|float)"\)', _text_as_number),
    (rf"TypeError: .*('str' and {_NUMBER}|{_NUMBER} and 'str'|'str' and 'str')", _text_as_number),
    (r"TypeError: (not all arguments converted|'str' object cannot be interp)", _text_as_number),
    (r"TypeError: can't multiply sequence by non-int of type 'str'", _text_as_number),
    (r"TypeError: ('float' object cannot be interp|.* non-int of type 'float')", "float-for-int"),
    (r"ValueError: non-integer (arg|stop|step)", "float-for-int"),
    (r"TypeError: slice indices must be integers", "slice"),
    (r"TypeError: \w+ indices must be integers.*not '?float", "float-index"),
    (r"TypeError: \w+ indices must be integers.*not '?(?P<kind>\w+)", "other-index"),
    (r"TypeError: '(?P<kind>\w+)' object cannot be interpreted as an integer", "not-whole"),
    (r"TypeError: '(\w+)' object is not iterable", _not_iterable),
    (r"TypeError: argument of type '(?P<kind>\w+)' is not (a container or )?iterable", "in-what"),
    (r"TypeError: cannot unpack non-iterable (?P<kind>\w+)", "unpack-what"),
    (r"ValueError: (not enough|too many) values to unpack", "unpack-count"),
    (r"TypeError: '(\w+)' object is not subscriptable", _not_subscriptable),
    (r"TypeError: '(\w+)' object is not callable", _not_callable),
    (r"TypeError: (int|float)\(\) argument must be .* not '(?P<kind>\w+)'", "no-conversion"),
    (r"TypeError: object of type '(?P<kind>\w+)' has no len", "no-length"),
    (r"TypeError: '(?P<kind>\w+)' object does(n't| not) support item", "immutable"),
    (r'TypeError: can only concatenate (?P<left>\w+) \(not "(?P<right>\w+)"', "concatenate"),
    (r"TypeError: unsupported operand .*: '(?P<left>\w+)' and '(?P<right>\w+)'", "operands"),
    (r"TypeError: .* between instances of '(?P<left>\w+)' and '(?P<right>\w+)'", "unordered"),
    (r"TypeError: .*unhashable type: '(?P<kind>\w+)'", "unhashable"),
    (r"ValueError: (.* not in (list|tuple)|substring not found)", "absent"),
    (r"ValueError: (max|min)\(\) .*empty", "no-extreme"),
    (r"IndexError", _index),
    (r"KeyError", "key"),
    (r"ZeroDivisionError", "zero"),
]
