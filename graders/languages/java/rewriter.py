"""Rewrites Java source to call the host: for steps and lines, exits, chance, hashes and the clock.

Every rewrite keeps the line numbers, and reports quote the original text. The host's package is
`_croupier`, because a variable called `croupier` would hide a package of that name.
"""

import re
from collections.abc import Collection, Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from graders.languages.java import costs, syntax

if TYPE_CHECKING:
    from tree_sitter import Node

Edit = tuple[int, int, str]
_HOOKS, _CHANCE, _CONSOLE = "_croupier.Hooks", "_croupier.Chance", "_croupier.Console"
_LOOPS = ("while_statement", "for_statement", "enhanced_for_statement", "do_statement")
_SEQUENCES = ("block", "constructor_body", "switch_block_statement_group")
# A JVM with no SecurityManager cannot refuse to exit.
_ESSENTIAL_CALLS = {
    r"(System|Runtime\.getRuntime\(\))\.(exit|halt)": f"{_HOOKS}.exit",
    r"Thread(\.currentThread\(\))?\.sleep": f"{_HOOKS}.sleep",
    r"System\.console": f"{_CONSOLE}.get",
}
_REPEATABLE_CALLS = {
    r"(Strict)?Math\.random": f"{_CHANCE}.shared().nextDouble",
    r"ThreadLocalRandom\.current|RandomGenerator\.getDefault": f"{_CHANCE}.shared",
    r"Collections\.shuffle": f"{_CHANCE}.shuffle",
    r"System\.currentTimeMillis": f"{_HOOKS}.clock().millis",
    r"System\.nanoTime": f"{_HOOKS}.nanoTime",
}
_NOW = r"(Local(Date|Time|DateTime)|(Zoned|Offset)DateTime|Instant|Year|YearMonth)\.now"
_STREAMS = {
    "newFileInputStream(FileDescriptor.in)": "System.in",
    "newFileOutputStream(FileDescriptor.out)": "System.out",
}
_PACKAGE = re.compile(r"\bjava\.(?:[a-z]+\.)+(?=[A-Z])")
_ORDERINGS = ("<", "<=", ">", ">=")
_MOVE = re.compile(r"(\w+)(\+\+|--|([+-]=|=\1[+-])[1-9]\d*);?|(?:\+\+|--)(\w+);?")
_MAX_CALLEE_BYTES = 200
_NO_SUPERCLASS = ("", "extends Object")
_HASH_CODE = (
    "private transient int _croupier_hash;public int hashCode(){"
    "return _croupier_hash != 0 ? _croupier_hash : (_croupier_hash = _croupier.Hashes.next());}"
)


class Rewriter:
    def __init__(self, own_types: Collection[str]) -> None:
        self._own_types = own_types
        self.lines: dict[tuple[str, int], int] = {}

    def rewrite(self, file: str, text: str, traced: Collection[str]) -> tuple[str, str]:
        """With everything, and with only what a run cannot do without."""
        self._file = file
        nodes = list(syntax.walk(syntax.parse(text)))
        own = {syntax.field(n, "name") for n in nodes if n.type == "method_declaration"}
        imports = [_bare(node) for node in nodes if node.type == "import_declaration"]
        self._static = {
            member: f"{owner}.{member}"
            for owner, member in (
                ("Math", "random"),
                ("System", "exit"),
                ("System", "console"),
                ("Collections", "shuffle"),
            )
            if member not in own
            and any(i.endswith((f"{owner}.*;", f"{owner}.{member};")) for i in imports)
        }
        essential: list[Edit] = []
        everything: list[Edit] = []
        for node in nodes:
            needed = list(self._essential(node, traced))
            essential += needed
            everything += [
                *needed,
                *self._counting(node),
                *self._repeatable(node),
                *_steady_hash(node),
            ]
            for value, call in costs.wraps(node, self._own_types, own):
                everything += [_insert(value.start_byte, call), _insert(value.end_byte, ")")]
        return _apply(text, everything), _apply(text, essential)

    def _essential(self, node: "Node", traced: Collection[str]) -> Iterator[Edit]:
        if node.type == "method_invocation":
            yield from self._redirect(node, _ESSENTIAL_CALLS)
            arguments = node.child_by_field_name("arguments")
            if arguments and (unit := re.fullmatch(r"TimeUnit\.(\w+)\.sleep", self._callee(node))):
                sleep = f"{_HOOKS}.sleep(java.util.concurrent.TimeUnit.{unit[1]},"
                yield node.start_byte, arguments.start_byte + 1, sleep
        elif node.type == "object_creation_expression" and _bare(node) in _STREAMS:
            yield node.start_byte, node.end_byte, _STREAMS[_bare(node)]
        elif self._is_console_type(node):
            yield node.start_byte, node.end_byte, _CONSOLE
        elif node.type == "method_declaration" and (body := node.child_by_field_name("body")):
            name = syntax.field(node, "name")
            if name in traced:
                yield _insert(body.start_byte + 1, f'{_HOOKS}.enter("{name}");')

    def _is_console_type(self, node: "Node") -> bool:
        if node.type == "type_identifier" and syntax.text(node) == "Console":
            is_qualified = node.parent and node.parent.type == "scoped_type_identifier"
            return not is_qualified and "Console" not in self._own_types
        return node.type == "scoped_type_identifier" and syntax.text(node) == "java.io.Console"

    def _counting(self, node: "Node") -> Iterator[Edit]:
        if node.type in _SEQUENCES:
            for statement in node.named_children:
                if _is_statement(statement):
                    yield _insert(statement.start_byte, self._hook("at", statement))
        elif node.type == "if_statement":
            for branch in map(node.child_by_field_name, ("consequence", "alternative")):
                if branch and branch.type != "block":
                    yield _insert(branch.start_byte, "{" + self._hook("at", branch))
                    yield _insert(branch.end_byte, "}")
        elif node.type in _LOOPS and (body := node.child_by_field_name("body")):
            header = [c for c in node.children if c.end_byte <= body.start_byte and not c.is_extra]
            reached = "" if body.type == "block" else self._hook("at", body)
            yield _insert(
                header[-1].end_byte,
                "{" + self._hook("step" if _may_be_endless(node) else "count", node) + reached,
            )
            yield _insert(body.end_byte, "}")
        elif node.type in ("method_declaration", "lambda_expression"):
            body = node.child_by_field_name("body")
            if body and body.type == "block":
                yield _insert(body.start_byte + 1, self._hook("call", body))

    def _repeatable(self, node: "Node") -> Iterator[Edit]:
        if node.type == "type_identifier" and syntax.text(node) == "ThreadLocalRandom":
            yield node.start_byte, node.end_byte, "java.util.Random"
        if node.type not in ("method_invocation", "object_creation_expression"):
            return
        if not (arguments := node.child_by_field_name("arguments")):
            return
        is_bare = not arguments.named_child_count
        if node.type == "method_invocation":
            yield from self._redirect(node, _REPEATABLE_CALLS)
            if is_bare and re.fullmatch(_NOW, self._callee(node)):
                yield _insert(arguments.start_byte + 1, f"{_HOOKS}.clock()")
        elif (kind := syntax.field(node, "type")) not in self._own_types:
            kind = _PACKAGE.sub("", kind)
            if kind in ("Random", "SecureRandom") and node.end_byte == arguments.end_byte:
                yield _insert(node.start_byte, f"{_CHANCE}.{'unseeded' if is_bare else 'seeded'}(")
                yield _insert(node.end_byte, ")")
            elif kind == "Date" and is_bare:
                yield _insert(arguments.start_byte + 1, f"{_HOOKS}.clock().millis()")

    def _redirect(self, call: "Node", replacements: dict[str, str]) -> Iterator[Edit]:
        callee, name = self._callee(call), call.child_by_field_name("name")
        for pattern, replacement in replacements.items():
            if name and re.fullmatch(pattern, callee):
                yield call.start_byte, name.end_byte, replacement

    def _callee(self, call: "Node") -> str:
        """Such as `Math.random`. Empty if the class is one of the program's own."""
        name = syntax.field(call, "name")
        if not (owner := call.child_by_field_name("object")):
            return self._static.get(name, "")
        return "" if syntax.text(owner)[:100] in self._own_types else f"{_bare(owner)}.{name}"

    def _hook(self, name: str, node: "Node") -> str:
        number = self.lines.setdefault((self._file, syntax.line(node)), len(self.lines))
        return f"{_HOOKS}.{name}({number});"


def _steady_hash(node: "Node") -> Iterator[Edit]:
    """For a class that would have `Object`'s."""
    if node.type != "class_declaration" or syntax.field(node, "superclass") not in _NO_SUPERCLASS:
        return
    if body := node.child_by_field_name("body"):
        methods = (member for member in body.named_children if member.type == "method_declaration")
        if not any(syntax.field(method, "name") == "hashCode" for method in methods):
            yield _insert(body.start_byte + 1, _HASH_CODE)


def _may_be_endless(loop: "Node") -> bool:
    """Unless each turn moves a counter by a fixed amount, towards a bound in the condition."""
    condition, body = loop.child_by_field_name("condition"), loop.child_by_field_name("body")
    if not (condition and body):
        return loop.type != "enhanced_for_statement"
    if "||" in syntax.text(condition):
        return True
    statements = takewhile(
        lambda statement: statement.type in _LOOPS or not _skips_moves(statement),
        body.named_children if body.type == "block" else [body],
    )
    moves = {
        (found[1] or found[4], "+" in found[0])
        for node in (*loop.children_by_field_name("update"), *statements)
        if (found := _MOVE.fullmatch(_bare(node)))
    }
    for test in syntax.walk(condition, "binary_expression"):
        operator = syntax.field(test, "operator")
        for side, rises in (("left", "<" in operator), ("right", ">" in operator)):
            operand = test.child_by_field_name(side)
            names = syntax.walk(operand, "identifier") if operand and operator in _ORDERINGS else ()
            if any((syntax.text(name), rises) in moves for name in names):
                return False
    return True


def _skips_moves(statement: "Node") -> bool:
    """It may start the next turn without having moved a counter."""
    parts = list(syntax.walk(statement, "continue_statement", "expression_statement"))
    is_skipping = any(part.type == "continue_statement" for part in parts)
    return is_skipping and not any(_MOVE.fullmatch(_bare(part)) for part in parts)


def _is_statement(node: "Node") -> bool:
    return node.type.endswith("_statement") or node.type in (
        "local_variable_declaration",
        "switch_expression",
    )


def _bare(node: "Node") -> str:
    """Its text without spaces or packages, if it is short enough to be one that matters."""
    if node.end_byte - node.start_byte > _MAX_CALLEE_BYTES:
        return ""
    return "".join(_PACKAGE.sub("", syntax.text(node)).split())


def _insert(position: int, new: str) -> Edit:
    return position, position, new


def _apply(text: str, edits: list[Edit]) -> str:
    source, parts, done = text.encode(), [], 0
    # Where several meet, what closes comes first, and the rest goes from the outside in.
    for start, end, new in sorted(edits, key=lambda e: (e[0], e[2] != ")", e[2] != "}")):
        if start >= done:
            parts += [source[done:start], new.encode(), b"\n" * source.count(b"\n", start, end)]
            done = end
    return b"".join([*parts, source[done:]]).decode()
