"""What may be an example in a passage: by its prompts, brackets and signs, never by its words."""

import ast
import re
import textwrap
from collections.abc import Collection, Iterator
from itertools import takewhile

from msgspec import structs

from graders.authoring.calls import shown_results
from graders.authoring.handout import markup
from graders.authoring.material import Passage
from graders.course import examples as notation
from graders.course.examples import Example, Step
from graders.languages.language import Language
from graders.languages.python.outline import DEFINITIONS, parsed

_LONGEST_LINE, _MOST_WRAPS = 5000, 200
_BULLET = re.compile(r"[\s>]*(?:(?:[-*+•]|\d+[.)]) +)?")
_INLINE_CODE = re.compile(r"`(?:#!\w+ )?([^`]+)`")
_CALL = re.compile(r"(?<![\w.])(?<!def )[^\W\d][\w.]*\(")
_PIECE = re.compile(r"""(?s)"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|.""")
_TRAILER = re.compile(r"(?:\.[^\W\d]\w*)*")
_ARROW = r"[-=]+>|→|⟶|➞|➔|➜|⇒|⟹|↦|={2,3}"
_SIGN = re.compile(
    rf"[`*$; ]*(?:(?P<arrow>{_ARROW})|(?:#|//) *(?:{_ARROW})|[=≈]|(?P<weak>[#:|]|//))"
)
_BEFORE_A_LINE = re.compile(r"[`*$ ]*(?:#!\w+ +)?(?:assert +)?")
_BLOCK = re.compile(r"(?:def|class|for|while|if|try|with)\b.*:\s*(?:#.*)?$")
_CLAUSE = re.compile(r"\s*(?:else|elif|except|finally)\b")
_TEST = re.compile(r"_?test|main$")


def in_code(passage: Passage, names: Collection[str]) -> Iterator[Example]:
    """Each statement that the file runs. One that asserts something is firm."""
    tree, secret = parsed(passage.text), markup.secret_lines(passage.text)
    for node in _statements(tree.body) if tree else ():
        if not (isinstance(node, DEFINITIONS) and node.name in names):
            line = node.lineno + passage.first_line - 1
            step = Step(ast.unparse(node), "", line, str(passage.origin))
            is_hidden = not secret.isdisjoint(range(node.lineno, (node.end_lineno or 0) + 1))
            yield Example((step,), is_firm=_asserts(node), is_hidden=is_hidden)


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Those of a `__main__` guard or of a test function stand in its place."""
    tests = [node for node in body if isinstance(node, ast.FunctionDef) and is_a_test(node)]
    launches = {f"{test.name}()" for test in tests}
    for node in body:
        is_guard = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
        if isinstance(node, ast.If | ast.FunctionDef) and (is_guard or node in tests):
            yield from (one for one in _statements(node.body) if ast.unparse(one) not in launches)
        elif ast.unparse(node) not in launches:
            yield node


def is_a_test(function: ast.FunctionDef) -> bool:
    is_run = "auto_run" in map(ast.unparse, function.decorator_list)
    return is_run or (bool(_TEST.match(function.name)) and not function.args.args)


def _asserts(node: ast.AST) -> bool:
    inside = () if isinstance(node, DEFINITIONS) else ast.walk(node)
    return any(isinstance(one, ast.Assert | ast.Raise) for one in inside)


def in_text(passage: Passage, names: Collection[str], language: Language) -> list[Example]:
    """In the order of their lines."""
    is_python = language.has_top_level_code
    origin, lines = str(passage.origin), notation.lines_of(passage.text)
    found = list(notation.read(passage.text, origin))
    for step in (step for example in found for step in example.steps):
        count = step.source.count("\n") + 1 + step.output.count("\n")
        lines[step.line - 1 : step.line - 1 + count] = [""] * count
    found = [structs.replace(one, steps=tuple(map(_split, one.steps))) for one in found]
    at = 0
    while at < len(lines):
        if is_python and (code := _code_at(lines, at)):
            found += in_code(Passage(passage.origin, code, at + 1), names)
            at += code.count("\n")
        elif not is_python and _declares(code := lines[at].strip(), language):
            found.append(Example((Step(code, "", at + 1, origin),), is_firm=False))
        else:
            found += _in_line(lines, at, passage, is_python)
        at += 1
    found.sort(key=lambda example: example.steps[0].line)
    secret = markup.secret_lines(passage.text)
    found = [part for example in found for part in _by_secrecy(example, secret)]
    return [_moved(example, passage.first_line - 1) for example in found]


def _declares(line: str, language: Language) -> bool:
    """Whether it is a whole statement that sets a variable."""
    tree = parsed(language.notation.as_python(line)) if ";" in line else None
    return bool(tree and tree.body and isinstance(tree.body[0], ast.Assign))


def _by_secrecy(example: Example, secret: set[int]) -> Iterator[Example]:
    """What comes before its first secret line is still public."""
    public = tuple(takewhile(lambda step: step.line not in secret, example.steps))
    if public:
        yield structs.replace(example, steps=public)
    if rest := example.steps[len(public) :]:
        yield structs.replace(example, steps=rest, is_hidden=True)


def _moved(example: Example, lines: int) -> Example:
    steps = (structs.replace(step, line=step.line + lines) for step in example.steps)
    return structs.replace(example, steps=tuple(steps))


def _split(step: Step) -> Step:
    """A result may be on the line of its prompt: `>>> f(3) -> 6`."""
    source = shown_results.straightened(step.source)
    if not step.output and (call := _CALL.match(source)) and (end := _end_of_call(source, call)):
        rest = source[end:].strip()
        sign = _SIGN.match(rest)
        is_claim = rest.startswith("==") and shown_results.plain_value(rest[2:])
        if is_claim or (rest.strip(";") and not parsed(source)):
            shown = rest[sign.end() :].strip() if sign else rest
            return structs.replace(
                step, source=shown_results.straightened(source[:end]), output=f"{shown}\n"
            )
    return structs.replace(step, source=source)


def _code_at(lines: list[str], at: int) -> str:
    """The statement that starts on this line, unless it is only an expression."""
    if _BLOCK.match(lines[at].strip()):
        code = _block_at(lines, at)
    else:
        code = _wrapped(lines, at)
        code = code[_start_of(code) :]
    tree = parsed(code := shown_results.straightened(code))
    nodes = tree.body if tree else []
    return "" if all(isinstance(n, ast.Expr | ast.AnnAssign) for n in nodes) else code


def _block_at(lines: list[str], at: int) -> str:
    margin, end = len(lines[at]) - len(lines[at].lstrip()), at + 1
    while end < len(lines) and (not lines[end][: margin + 1].strip() or _CLAUSE.match(lines[end])):
        end += 1
    return textwrap.dedent("\n".join(lines[at:end])).rstrip()


def _wrapped(lines: list[str], at: int) -> str:
    """With the lines that it takes to close its brackets, if any do."""
    text = lines[at]
    for line in lines[at + 1 : at + _MOST_WRAPS]:
        if not notation.is_unfinished(text) or line.lstrip().startswith("```"):
            break
        text += f"\n{line}"
    return lines[at] if notation.is_unfinished(text) else text


def _start_of(line: str) -> int:
    bullet = _BULLET.match(line)
    return bullet.end() if bullet else 0


def _in_line(lines: list[str], at: int, passage: Passage, is_python: bool) -> Iterator[Example]:
    """The assignments that it quotes as code, then its calls, each with the result after its sign."""
    if len(lines[at]) > _LONGEST_LINE:
        return
    for code in _INLINE_CODE.findall(lines[at]) if is_python else ():
        if (tree := parsed(code)) and [type(node) for node in tree.body] == [ast.Assign]:
            yield Example((Step(code, "", at + 1, str(passage.origin)),), is_firm=False)
    text, end = _wrapped(lines, at), 0
    while call := _CALL.search(text, end, len(lines[at])):
        end = _end_of_call(text, call) or call.end()
        source, before = shown_results.straightened(text[call.start() : end]), text[: call.start()]
        shown, is_plain = _result_in(text[end:])
        is_alone = bool(_BEFORE_A_LINE.fullmatch(before, _start_of(before)))
        step = Step(source, shown, at + 1, str(passage.origin))
        if not notation.is_unfinished(source):
            yield Example((step,), is_firm=(is_alone and is_plain) or before.endswith(">>> "))


def _end_of_call(text: str, call: re.Match[str]) -> int:
    """With the methods and indexes that follow it. 0 if its brackets are never closed."""
    depth = 0
    for piece in _PIECE.finditer(text, call.end() - 1):
        depth += (piece[0] in "([{") - (piece[0] in ")]}")
        if not depth and piece[0] in ")]}":
            trailer = _TRAILER.match(text, piece.end())
            end = trailer.end() if trailer else piece.end()
            if not text.startswith(("(", "["), end):
                return end
    return 0


def _result_in(rest: str) -> tuple[str, bool]:
    """What follows a sign, and whether it can only be a result. A mere `=` may be a formula's."""
    if not (sign := _SIGN.match(rest)) or not (shown := rest[sign.end() :].strip()):
        return "", False
    is_value = shown_results.plain_value(shown) is not None
    if sign["weak"] and not is_value:
        return "", False
    return f"{shown}\n", is_value and bool(sign["arrow"])
