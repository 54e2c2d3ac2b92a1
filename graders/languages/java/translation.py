"""A line of an example, from Java into Python's syntax, in which the engine reads all examples.

A line that is already in that form, or in a mixture of the two, comes through too.
"""

import ast
import re
from typing import Any

from graders.values import wire

_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|(?://|#)(.*)""")
_GENERIC = r"<[\w\s,.?<>\[\]]*>"
_DECLARATION = rf"(^|;)\s*(?:final\s+)?(?!assert\b)([\w.]+)\s*(?:{_GENERIC})?((?:\s*\[\])*)\s+(\w+)(?:\[\])*\s*=(?!=)"
_PRINTING = re.compile(r"^\s*(?:System\.out|IO)\.print(?:ln)?\((.*)\);?\s*$")
_CAUGHT = re.compile(r"\s*try\s*\{(.*)\}\s*catch\s*\(.*\)\s*\{\s*\}\s*")
_BODY = r"\s*(?:\{(?P<block>.+)\}|(?P<line>[^;]+);?)\s*"
_COUNTING = re.compile(
    r"(?s)\s*for\s*\(\s*\w+\s+(?P<name>\w+)\s*=(?P<first>[^;]+);\s*(?P=name)\s*<(?P<too>=?)(?P<end>[^;]+);"
    rf"\s*(?:(?P=name)\+\+|\+\+(?P=name))\s*\){_BODY}"
)
_VISITING = re.compile(
    rf"(?s)\s*for\s*\(\s*\w+\s+(?P<name>\w+)\s*:(?P<items>(?:[^()]|\([^()]*\))+)\){_BODY}"
)
_ZEROS = {"double": "0.0", "float": "0.0", "boolean": "False"}
_ZEROS |= dict.fromkeys(("int", "long", "short", "byte"), "0")
_REWRITES = {
    r"\s*\n\s*": " ",
    _PRINTING.pattern: r"\1",
    _DECLARATION: r"\1\4 =",
    r"\bjava\.(?:[a-z]+\.)+(?=[A-Z])": "",
    r"\bnew\s+[\w.]+(?:\s*\[\])+\s*": "",
    r"\b\w+\[\d+\](?:\[\])* (?=\{)": "",  # As jshell shows an array.
    rf"\bnew\s+([\w.]+)\s*(?:{_GENERIC})?\s*\(": r"\1(",
    r"\bArrays\.(?:deepToString|toString)\(": "(",
    r"\bSystem\.in\b": "getattr(System, '\1')",
    r"\((?:Object|[A-Z]\w*|long|short|byte)\)\s*(?=[\w\0])": "",
    r"\b(\d+(?:\.\d+)?)[lLfFdD]\b": r"\1",
    r"\s+instanceof\s+(\w+)": r" in \1",
    r"&&": " and ",
    r"\|\|": " or ",
    r"!(?!=)": " not ",
    r"\btrue\b": "True",
    r"\bfalse\b": "False",
    r"\bnull\b": "None",
    r";\s*$": "",
}
_ARRAY = re.compile(r"\bnew\s+(\w+)((?:\[\d{1,3}\]){1,2})(?!\[)")
_LIST = re.compile(r"\b(?:List\.of|Arrays\.asList)\(")
_MOST_ITEMS = 1000


def as_python(text: str) -> str:
    """A statement or a value."""
    quoted: list[str] = []
    remarks: list[str] = []

    def hidden(found: re.Match[str]) -> str:
        (quoted if found[1] is None else remarks).append(found[1] or found[0])
        return "\0" if found[1] is None else ""

    code = _QUOTED.sub(hidden, text)
    code = re.sub("\0", lambda _: quoted.pop(0), _statement(code)).replace("\1", "in")
    return code + "".join(f"  # {remark.strip()}" for remark in remarks)


def _statement(code: str) -> str:
    if caught := _CAUGHT.fullmatch(code):
        return f"try: {_rewritten(caught[1])}\nexcept Exception: pass"
    if loop := _COUNTING.fullmatch(code):
        items = f"range({_rewritten(loop['first'])}, {_rewritten(loop['end'])}{' + 1' * len(loop['too'])})"
    elif loop := _VISITING.fullmatch(code):
        items = _rewritten(loop["items"])
    else:
        return _rewritten(code)
    return f"for {loop['name']} in {items}: {_rewritten(loop['block'] or loop['line'])}"


def _rewritten(code: str) -> str:
    code = _ARRAY.sub(_filled, code)
    for pattern, replacement in _REWRITES.items():
        code = re.sub(pattern, replacement, code)
    if not re.search(r"\{[^{}]*:", code):
        code = code.replace("{", "[").replace("}", "]")
    while (start := _LIST.search(code)) and (end := _closing(code, start.end())):
        code = f"{code[: start.start()]}[{code[start.end() : end]}]{code[end + 1 :]}"
    return code.strip()


def _filled(array: re.Match[str]) -> str:
    text = _ZEROS.get(array[1], "None")
    for length in reversed(re.findall(r"\d+", array[2])):
        text = f"[{', '.join([text] * int(length))}]"
    return text if text.count(",") < _MOST_ITEMS else array[0]


def _closing(code: str, start: int) -> int:
    depth = 1
    for at in range(start, len(code)):
        depth += (code[at] == "(") - (code[at] == ")")
        if not depth:
            return at
    return 0


def tree(text: str) -> dict[str, Any]:
    """For the host's `Expressions`: Python's own tree, with the types that the line declares."""
    code = _QUOTED.sub("", text)
    declared = {
        name: "" if brackets or kind == "var" else kind.rpartition(".")[2]
        for _, kind, brackets, name in re.findall(_DECLARATION, code)
    }
    try:
        found: dict[str, Any] = _data(ast.parse(as_python(text)), declared)
    except (SyntaxError, ValueError, TypeError, RecursionError):
        return {"is": "", "text": text}
    return found | ({"printed": True} if _PRINTING.match(code) else {})


def _data(node: Any, declared: dict[str, str]) -> Any:
    match node:
        case list():
            return [_data(item, declared) for item in node]
        case ast.operator() | ast.unaryop() | ast.boolop() | ast.cmpop() | ast.expr_context():
            return type(node).__name__
        case ast.Constant(None | int() | float() | str() as value):
            return {"is": "Constant", "value": wire.encode(value)}
        case ast.Call(ast.Name("getattr"), [owner, ast.Constant(str(name))]):
            return _data(ast.Attribute(owner, name, ast.Load()), declared)
        case ast.Compare(value, [ast.In()], [ast.Name(kind)]) if kind[0].isupper():
            return {"is": "InstanceOf", "value": _data(value, declared), "type": kind}
        case ast.Compare(left, [operator], [right]):
            return _data(ast.BinOp(left, operator, right), declared)  # type: ignore[arg-type]
        case ast.Assign([ast.Name() | ast.Attribute() | ast.Subscript() as target], value):
            parts = {"target": _data(target, declared), "value": _data(value, declared)}
            return {"is": "Assign", "type": declared.get(getattr(target, "id", ""), ""), **parts}
        case ast.Assign() | ast.Compare() | ast.Constant() | ast.Call(keywords=[_, *_]):
            raise ValueError
        case ast.AST():
            fields = {name: _data(part, declared) for name, part in ast.iter_fields(node)}
            return {"is": type(node).__name__, **fields}
    return node
