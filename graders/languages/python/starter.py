"""A Python starter, built up from a solution's headers. No other code gets in unless it is given."""

import ast
import copy
import textwrap
from collections.abc import Iterator
from contextlib import suppress

from graders.languages.declarations import Wanted
from graders.languages.python.statements import bound_by, parse

_Function = ast.FunctionDef | ast.AsyncFunctionDef
_Import = ast.Import | ast.ImportFrom
# These say how a thing is called. Any other decorator is a way of solving the exercise.
_DECORATORS = {"staticmethod", "classmethod", "property", "setter", "abstractmethod", "dataclass"}


def starter(source: str, wanted: Wanted) -> str:
    """Empty if the file has nothing that is wanted."""
    tree = parse(source)
    writer = _Writer(tree, wanted)
    blocks = [block for node in writer.last_of_each_name() if (block := writer.block(node))]
    used = {node.id for node in ast.walk(parse("\n".join(blocks))) if isinstance(node, ast.Name)}
    imports = [line for node in tree.body for line in _imports(node, used, wanted)]
    parts = ["\n".join(imports), *blocks]
    return "".join(f"{part}\n\n\n" for part in parts if part).removesuffix("\n\n")


def _imports(node: ast.stmt, used: set[str], wanted: Wanted) -> Iterator[str]:
    if not isinstance(node, _Import):
        return
    module, kept = getattr(node, "module", None), copy.copy(node)
    kept.names = [
        alias
        for alias in node.names
        if (alias.asname or alias.name.partition(".")[0]) in used
        or (module or alias.name) in (*wanted.modules, "__future__")
        or (alias.name == "*" and (module == "typing" or wanted.whole))
    ]
    if kept.names:
        yield ast.unparse(kept)


class _Writer:
    def __init__(self, tree: ast.Module, wanted: Wanted) -> None:
        self._tree, self._wanted = tree, wanted
        own = (node for node in tree.body if not isinstance(node, _Import))
        self._own = {name for node in own for name in bound_by(node)}
        self._written: set[str] = set()

    def last_of_each_name(self) -> list[ast.stmt]:
        nodes = self._tree.body
        last = {node.name: node for node in nodes if isinstance(node, _Function | ast.ClassDef)}
        return [node for node in nodes if last.get(getattr(node, "name", ""), node) is node]

    def block(self, node: ast.stmt) -> str:
        text = ""
        if isinstance(node, _Function):
            text = self._function(node, node.name)
        elif isinstance(node, ast.ClassDef):
            text = self._class(node)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            text = self._variable(node)
        self._written |= bound_by(node) if text else set()
        return text

    def _variable(self, node: ast.Assign | ast.AnnAssign) -> str:
        name = ast.unparse(node.targets[0] if isinstance(node, ast.Assign) else node.target)
        if name in self._written:
            return ""
        if name in self._wanted.whole:
            return ast.unparse(node)
        if name in self._wanted.headers and isinstance(node.value, ast.Lambda):
            header = parse(f"def {name}({ast.unparse(node.value.args)}): pass").body[0]
            return self.block(header)
        return f"{name} = None  # {self._wanted.prompt}" if name in self._wanted.headers else ""

    def _function(self, node: _Function, name: str) -> str:
        if self._wanted.is_whole(name):
            return ast.unparse(node)
        if name not in self._wanted.headers:
            return ""
        header = copy.copy(node)
        header.args = arguments = copy.deepcopy(node.args)
        header.returns = self._annotation(node.returns)
        for argument in (n for n in ast.walk(arguments) if isinstance(n, ast.arg)):
            argument.annotation = self._annotation(argument.annotation)
        arguments.defaults = [self._default(value) for value in arguments.defaults]
        arguments.kw_defaults = [value and self._default(value) for value in arguments.kw_defaults]
        return self._under(header, [f"pass  # {self._wanted.prompt}"])

    def _class(self, node: ast.ClassDef) -> str:
        if node.name in self._wanted.whole:
            return ast.unparse(node)
        functions = (member for member in node.body if isinstance(member, _Function))
        methods = [self._function(member, f"{node.name}.{member.name}") for member in functions]
        if not (any(methods) or node.name in self._wanted.headers):
            return ""
        header = copy.copy(node)
        header.bases = [base for base in node.bases if self._is_a_name(base)]
        header.keywords = []
        # The fields of a dataclass or a named tuple are the parameters of its constructor.
        fields = "\n".join(self._field(m) for m in node.body if isinstance(m, ast.AnnAssign))
        members = [member for member in (fields, *methods) if member]
        return self._under(header, members or [f"pass  # {self._wanted.prompt}"])

    def _field(self, node: ast.AnnAssign) -> str:
        field = copy.copy(node)
        field.annotation = self._annotation(node.annotation) or node.annotation
        is_plain = isinstance(node.value, ast.Constant) and "ClassVar" not in ast.unparse(node)
        field.value = node.value if is_plain else node.value and ast.Constant(None)
        return ast.unparse(field)

    def _under(self, header: _Function | ast.ClassDef, members: list[str]) -> str:
        documentation = ast.get_docstring(header) if self._wanted.has_documentation else None
        header.body = [ast.Pass()]
        header.decorator_list = [d for d in header.decorator_list if _called(d) in _DECORATORS]
        text = ast.unparse(header).removesuffix("\n    pass").strip("\n")
        inside = (f"{_quoted(documentation)}\n" if documentation else "") + "\n\n".join(members)
        return f"{text}\n{textwrap.indent(inside, '    ')}"

    def _default(self, value: ast.expr) -> ast.expr:
        """Only a plain value is part of a header."""
        with suppress(ValueError, TypeError):
            literal = ast.literal_eval(value)
            if not (literal and isinstance(literal, dict | list | set)):
                return value
        return (
            value
            if self._named(value) <= self._written and _is_dotted(value)
            else ast.Constant(...)
        )

    def _annotation(self, annotation: ast.expr | None) -> ast.expr | None:
        """In quotes if it names something that the starter lacks."""
        if annotation and not self._named(annotation) <= self._written:
            return ast.Constant(ast.unparse(annotation))
        return annotation

    def _is_a_name(self, base: ast.expr) -> bool:
        is_name = _is_dotted(base.value if isinstance(base, ast.Subscript) else base)
        return is_name and self._named(base) <= self._written

    def _named(self, node: ast.expr) -> set[str]:
        return self._own & {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}


def _is_dotted(node: ast.expr) -> bool:
    return _is_dotted(node.value) if isinstance(node, ast.Attribute) else isinstance(node, ast.Name)


def _called(decorator: ast.expr) -> str:
    return ast.unparse(decorator).partition("(")[0].rpartition(".")[2]


def _quoted(documentation: str) -> str:
    prefix = "r" * ("\\" in documentation)
    ending = "\n" if "\n" in documentation or documentation.endswith('"') else ""
    return f'{prefix}"""{documentation.replace(chr(34) * 3, chr(39) * 3)}{ending}"""'
