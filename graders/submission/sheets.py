"""One Python file or notebook that answers several exercises, cut into a program for each.

Definitions, imports and constants serve all. What acts is grouped, by title, cell or paragraph and
by the variables that it shares, and goes to the exercise that its words show. Lines keep their numbers.
"""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice, pairwise
from textwrap import dedent

from graders.languages.python.outline import DEFINITIONS, parsed
from graders.languages.python.statements import bound_by, first_line
from graders.submission.notebook import MARK
from graders.submission.plain_source import encoded, plain_name
from graders.submission.signs import Code, Signs

_TITLE = re.compile(
    r"""(?:#|print\(f?["']|["']{3})(?:[^\w\n]|_|\\n){0,80}"""
    r"(?:(exerci[cs]e|exo|ex(?!.?.?:)|probl[eè]me?)|question|partie|part)[\s._:n°]{0,5}(\d\d?)(?!\d)",
    re.IGNORECASE,
)
_BLOCK = re.compile(r"(?!(else|elif|except|finally)\b)[\w@]")
_CODE = re.compile(r"[(=]|^(if|else|for|while|try|import|from|print|return|def|class)\b")
_MAX_STATEMENTS = 400
_MAX_JOINED = 12


@dataclass(eq=False)
class _Statement:
    lines: range
    text: str
    node: ast.stmt | None
    """None for a stretch that Python cannot read."""
    section: int
    stretch: int
    guard: bool = False

    @property
    def acts(self) -> bool:
        if self.node is None or isinstance(self.node, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
            return self.node is None
        is_value = isinstance(self.node, ast.Assign | ast.AnnAssign | ast.Expr)
        return not is_value or any(isinstance(n, ast.Call) for n in ast.walk(self.node))

    @property
    def is_prose(self) -> bool:
        return self.node is None and not _CODE.search(self.text)

    @property
    def is_stray(self) -> bool:
        """Unreadable, and no part of a script: a broken definition, the rest of one, or prose."""
        is_function = re.search(r"\A(def|class)\b|^\s*return\b", self.text, re.MULTILINE)
        return self.is_prose or (self.node is None and bool(is_function))

    def __post_init__(self) -> None:
        nodes = list(ast.walk(self.node)) if self.node else []
        self.binds = (
            bound_by(self.node)
            if self.node
            else set(re.findall(r"^(?:def |class |(?!\w+ *\())(\w+)", self.text)[:1])
        )
        # A name that it sets, on an earlier line than it reads it, comes from nowhere else.
        names = sorted((n for n in nodes if isinstance(n, ast.Name)), key=_order, reverse=True)
        raised = {n.target for n in nodes if isinstance(n, ast.AugAssign)}
        first = {name.id: name for name in names}
        self.uses = {
            name for name, node in first.items() if isinstance(node.ctx, ast.Load) or node in raised
        }


@dataclass(eq=False)
class Part:
    """Statements that act together."""

    statements: list[_Statement]
    number: int | None
    """That of its title, if it stands under one such as "Exercice 2"."""
    code: Code = field(init=False)
    owners: list[str] = field(default_factory=list)
    is_sure: bool = False
    """Whether its own code shows its owners, rather than its neighbours."""


class Sheet:
    def __init__(self, text: str, pool: Sequence[Signs]) -> None:
        self._lines = text.split("\n")
        self._numbers: list[int | None] = [None]
        self._statements = list(islice(self._read(), _MAX_STATEMENTS + 1))
        self.parts = self._group() if len(self._statements) <= _MAX_STATEMENTS else []
        for part in self.parts:
            part.code = Code("\n".join(s.text for s in self._reached(part.statements)))
            part.owners = part.code.answers(pool)
            part.is_sure = bool(part.owners)
        self._adopt(pool)

    def program(self, parts: Sequence[Part]) -> bytes:
        """Without the other parts, but for those that compute something that these use."""
        needed = self._reached([s for part in parts for s in part.statements])
        return self._without([s for s in self._statements if s.acts and s not in needed])

    def definitions(self, signs: Signs) -> bytes:
        """Without what other exercises break, or define anew under the same name."""
        own = [s for s in self._statements if Code(s.text).names_of(signs)]
        harmful = self._harmful_under_other_titles({s.section for s in own})
        for part in self.parts:
            if part.is_sure and signs.id not in part.owners:
                harmful += [s for s in part.statements if s.node is None and s not in own]
        return self._without(harmful + self._broken_and_unneeded(own))

    def _harmful_under_other_titles(self, sections: set[int]) -> list[_Statement]:
        taken = {name for s in self._statements if s.section in sections for name in s.binds}
        others = [s for s in self._statements if s.section > 0 and s.section not in sections]
        last = max(sections, default=0)
        return [s for s in others if s.node is None or (s.section > last and s.binds & taken)]

    def _broken_and_unneeded(self, own: list[_Statement]) -> list[_Statement]:
        if not own:
            return []
        needed = {name for s in self._reached(own) for name in s.uses - _locals(s)}
        broken = [s for s in self._statements if s.node is None and s not in own]
        return [s for s in broken if not (s.binds & needed or self._continues(s, own))]

    def _continues(self, broken: _Statement, own: list[_Statement]) -> bool:
        """Whether it may be the rest of one of these, as after a line that lost its indent."""
        if broken.is_prose or broken.text.startswith(("def ", "class ")):
            return False
        below = broken
        for above in reversed(self._statements[: self._statements.index(broken)]):
            if not (above.lines.stop == below.lines.start or broken.is_stray):
                return False
            if above in own or above.text.startswith(("def ", "class ")):
                return above in own
            below = above
        return False

    def _without(self, statements: list[_Statement]) -> bytes:
        lines = list(self._lines)
        for statement in statements:
            for at in statement.lines:
                lines[at] = lines[at] if lines[at].startswith(MARK) else ""
            if statement.guard and statement.node:
                first = statement.lines[0]
                lines[first] = self._lines[first][: statement.node.col_offset] + "pass"
        return encoded("\n".join(lines))

    def _read(self) -> Iterator[_Statement]:
        titles = {at: t for at, line in enumerate(self._lines) if (t := _TITLE.match(line))}
        section = stretch = 0
        for start, end in pairwise(self._cuts(titles)):
            if (title := titles.get(start)) and title[1] and int(title[2]) != self._numbers[-1]:
                section += 1
                self._numbers.append(int(title[2]))
            stretch, last = stretch + 1, start
            for lines, node, guard in self._parse(start, end):
                own = dedent("\n".join(self._lines[at] for at in lines))
                stands_alone = node is None or bool(re.fullmatch(r"\w+\(\)\s*", own))
                stretch += stands_alone or not all(map(str.strip, self._lines[last : lines[0]]))
                yield _Statement(lines, own, node, section, stretch, guard)
                stretch, last = stretch + (node is None), lines.stop

    def _cuts(self, titles: Iterable[int]) -> list[int]:
        """At titles and cells, unless they lie within a statement."""
        cuts = {0, len(self._lines), *titles}
        cuts |= {at for at, line in enumerate(self._lines) if line.startswith("# %%")}
        if whole := parsed("\n".join(self._lines)):
            cuts -= {at for s in whole.body for at in range(first_line(s), s.end_lineno or 0)}
        return sorted(cuts)

    def _parse(self, start: int, end: int) -> Iterator[tuple[range, ast.stmt | None, bool]]:
        """Around a syntax error, the unindented blocks that Python can read are still read."""
        starts = [at for at in range(start + 1, end) if _BLOCK.match(self._lines[at])]
        while start < end:
            # A block may hold unindented lines, in a text or between brackets.
            stops = [*(at for at in starts if at > start), end]
            for stop in (end, *stops[:_MAX_JOINED]):
                if tree := parsed("\n".join(self._lines[start:stop])):
                    for node, guard in _unguarded(tree.body):
                        yield (
                            range(start + first_line(node) - 1, start + (node.end_lineno or 0)),
                            None if _returns(node) else node,
                            guard,
                        )
                    break
            else:
                stop = stops[0]
                yield range(start, stop), None, False
            start = stop

    def _group(self) -> list[Part]:
        parts: list[Part] = []
        for statement in (s for s in self._statements if s.acts):
            sources = [s for s in self._reached([statement]) if s.acts]
            joined = [part for part in parts if _goes_with(statement, part, sources)]
            together = [*(s for part in joined for s in part.statements), statement]
            parts = [part for part in parts if part not in joined]
            parts.append(Part(together, self._numbers[statement.section]))
        return parts

    def _reached(self, statements: list[_Statement]) -> list[_Statement]:
        """With those that give, at that point of the file, the names that they use."""
        found = list(statements)
        for statement in statements:
            latest: dict[str, _Statement] = {}
            for earlier in self._statements[: self._statements.index(statement)]:
                latest |= dict.fromkeys(earlier.binds, earlier)
            waiting = list(statement.uses)
            while waiting:
                if (source := latest.pop(waiting.pop(), None)) and source not in found:
                    found.append(source)
                    waiting += source.uses - _locals(source)
        return found

    def _adopt(self, pool: Sequence[Signs]) -> None:
        """A greeting or a last question goes with the neighbour that it resembles most."""
        owned = [part for part in self.parts if part.owners]
        asked = {name for signs in pool if signs.by_names for name in signs.names}
        for at, part in enumerate(self.parts):
            is_foreign = all(_is_foreign(statement, asked) for statement in part.statements)
            if not (part.owners or part.number is not None or is_foreign):
                after = [p for p in self.parts[at:] if p in owned][:1]
                before = [p for p in self.parts[:at] if p in owned][-1:]
                _join_the_likeliest(part, after + before, pool)


def _goes_with(statement: _Statement, part: Part, sources: list[_Statement]) -> bool:
    """Under one title; or, before any title, in one paragraph or sharing a variable."""
    last = part.statements[-1]
    is_near = last.stretch == statement.stretch or any(s in part.statements for s in sources)
    return last.section == statement.section and bool(statement.section or is_near)


def _is_foreign(statement: _Statement, asked: set[str]) -> bool:
    called = map(plain_name, re.findall(r"(\w+)\(", statement.text))
    return statement.is_stray or (statement.node is None and not asked.isdisjoint(called))


def _join_the_likeliest(part: Part, neighbours: list[Part], pool: Sequence[Signs]) -> None:
    weights = {signs.id: part.code.weight(signs) for signs in pool}
    fit = {one: max(weights[owner] for owner in one.owners) for one in neighbours}
    if fit and (not part.code.reads or max(fit.values()) == max(weights.values())):
        part.owners = max(fit, key=fit.__getitem__).owners


def has_titles(text: str) -> bool:
    return any(map(_TITLE.match, text.split("\n")))


def _unguarded(body: list[ast.stmt]) -> Iterator[tuple[ast.stmt, bool]]:
    for node in body:
        test = getattr(node, "test", None)
        is_guard = isinstance(test, ast.Compare) and getattr(test.left, "id", "") == "__name__"
        if isinstance(node, ast.If) and is_guard and node.body[0].lineno > node.lineno:
            yield from ((inner, True) for inner in node.body)
        else:
            yield node, False


def _returns(node: ast.AST) -> bool:
    """Outside any function: the parser lets that pass, and the compiler does not."""
    waiting = [node]
    while waiting and not isinstance(waiting[-1], ast.Return):
        last = waiting.pop()
        waiting += () if isinstance(last, DEFINITIONS) else ast.iter_child_nodes(last)
    return bool(waiting)


def _order(name: ast.Name) -> tuple[int, bool]:
    return name.lineno, isinstance(name.ctx, ast.Store)


def _locals(statement: _Statement) -> set[str]:
    if not isinstance(statement.node, DEFINITIONS):
        return set()
    nodes = list(ast.walk(statement.node))
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    shared = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
    return (stored | {n.arg for n in nodes if isinstance(n, ast.arg)}) - shared
