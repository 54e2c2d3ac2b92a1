"""What a source defines and whether it converses, read so that broken code works too."""

import ast
import re
import warnings

from graders.text import fold

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_MAX_READ = 200_000
_DEFINED = re.compile(
    r"^[ \t]{0,20}(?:async )?(?:def|class)[ \t]+(\w+)|^(\w+) *= *lambda\b"
    r"|\bstatic [\w<>\[\], ?.]{1,100}? (\w+) *\(|\b(?:public|final) (?:class|record) (\w+)",
    re.MULTILINE,
)
_READS = re.compile(
    r"\binput *\(|\bstdin\b|\bargv\b|\bargparse\b|System\.in\b|\breadln\b|Clavier\."
)


def text_of(source: bytes) -> str:
    """Good enough to search, whatever the encoding."""
    data = source[:_MAX_READ].replace(b"\0", b"")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("latin-1").removeprefix("ÿþ")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoded(text: str) -> bytes:
    """As UTF-8, without the comment by which the original may have declared something else."""
    return re.sub(r"\A((?:.*\n)?[ \t]*#.*coding)[:=]", r"\1 ", text).encode()


def parse(source: str | bytes) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def parsed(source: str | bytes) -> ast.Module | None:
    try:
        return parse(source)
    except UNPARSABLE:
        return None


def plain_name(name: str) -> str:
    return fold(name).replace("_", "")


def defined_names(text: str) -> set[str]:
    return {plain_name("".join(groups)) for groups in _DEFINED.findall(text)} - {"main"}


def reads_input(text: str) -> bool:
    return bool(_READS.search(re.sub(r"(?m)^[ \t]*(#|//).*", "", text)))


def acts(text: str) -> bool:
    """Whether running this Python file does more than define things. Broken code might."""
    tree = parsed(text)
    if tree is None:
        return True
    own = {s.name for s in tree.body if isinstance(s, DEFINITIONS)} | {"input", "print"}
    return any(
        isinstance(node, ast.Call)
        and (isinstance(statement, ast.Expr | ast.If) or getattr(node.func, "id", "") in own)
        for statement in tree.body
        if not isinstance(statement, DEFINITIONS)
        for node in ast.walk(statement)
    )


def bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, DEFINITIONS):
        return {statement.name}
    nodes = list(ast.walk(statement))
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)} | {
        n.asname or n.name.partition(".")[0] for n in nodes if isinstance(n, ast.alias)
    }


def first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in (statement, *getattr(statement, "decorator_list", ())))
