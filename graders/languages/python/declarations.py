"""A Python text's functions, classes and variables. It may have blanks, so it is read as tokens."""

import re
from collections.abc import Iterator

from graders.languages.declarations import SCRIPT, Declaration, joined
from graders.languages.python.tokens import statements
from graders.languages.tokens import OWN, TEXT, Statement

_HEADER = re.compile(r"\A.*?\)\s*(->.*?)?:", re.DOTALL)
_FIELD = re.compile(r"\{[^{}]*\}")
_NOT_CODE = ("import", "from", "@")


def declarations(text: str) -> Iterator[Declaration]:
    lines, script = text.split("\n"), list[Statement]()
    for head, body in _blocks(list(statements(text))):
        if name := _defined(head, "def"):
            yield _routine(name, head, body, lines)
        elif name := _defined(head, "class"):
            yield from _class(name, head, body, lines)
        elif head.tokens[0] not in _NOT_CODE:
            script += [head, *body]
            if _is_a_constant(head):
                name = head.tokens[0].removeprefix(OWN)
                yield Declaration(name, "variable", head.first, *_content([head], lines))
    if script:
        yield Declaration(SCRIPT, "script", script[0].first, *_content(script, lines))


def _blocks(found: list[Statement]) -> list[tuple[Statement, list[Statement]]]:
    """Each of the outermost statements, with those that are indented under it."""
    blocks: list[tuple[Statement, list[Statement]]] = []
    for statement in found:
        if statement.depth == found[0].depth:
            blocks.append((statement, []))
        else:
            blocks[-1][1].append(statement)
    return blocks


def _is_a_constant(head: Statement) -> bool:
    """What a program reads from its user is a step of that program, and no definition."""
    reads = {"input", "argv", "stdin"}.intersection(map(_plain, head.tokens))
    return head.tokens[0].startswith(OWN) and head.tokens[1:2] in (["="], [":"]) and not reads


def _defined(head: Statement, keyword: str) -> str:
    return head.tokens[1].removeprefix(OWN) if head.tokens[1:] and head.tokens[0] == keyword else ""


def _class(
    name: str, head: Statement, body: list[Statement], lines: list[str]
) -> Iterator[Declaration]:
    fields, methods = list[Statement](), []
    for member, inside in _blocks(body):
        if method := _defined(member, "def"):
            methods.append(_routine(f"{name}.{method}", member, inside, lines))
        elif member.tokens[0] not in ("@", "pass"):
            fields += [member, *inside]
    yield Declaration(name, "class", head.first, *_content(fields, lines))
    yield from joined(methods)


def _routine(name: str, head: Statement, body: list[Statement], lines: list[str]) -> Declaration:
    text, code = _content(body, lines)
    if body and body[0].first == head.last:
        text = _HEADER.sub("", text, count=1)
    return Declaration(name, "routine", head.first, text, code)


def _content(body: list[Statement], lines: list[str]) -> tuple[str, tuple[object, ...]]:
    numbers = sorted({number for s in body for number in range(s.first, s.last + 1)})
    code = tuple(
        (s.depth - body[0].depth, *map(_plain, s.tokens), *_fields(s, lines)) for s in body
    )
    return "\n".join(lines[number - 1] for number in numbers), code


def _plain(token: str) -> str:
    return token.removeprefix(OWN)


def _fields(statement: Statement, lines: list[str]) -> list[str]:
    """What stands between the braces of its f-strings, which tokens leave out."""
    if not any(token.startswith(TEXT) and "{}" in token for token in statement.tokens):
        return []
    return _FIELD.findall("".join("".join(lines[statement.first - 1 : statement.last]).split()))
