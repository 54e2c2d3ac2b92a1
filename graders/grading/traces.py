"""Records the student's own program on the input of a finding."""

import re
from collections.abc import Iterator, Sequence

from msgspec import structs

from graders.checks.failures import source_lines
from graders.grading.replays import run_of, shows_the_same
from graders.results import Finding, Moment, Trace
from graders.running.events import Crashed, Traced
from graders.running.program import Program
from graders.submission.notebook import cell_of
from graders.text import printable, shorten

_LINES, _ENDLESS_LINES = 3000, 150
# The host keeps within these too, but nothing that it says is trusted.
_MAX_MOMENTS, _MAX_CHARACTERS, _MAX_LISTED, _MAX_WIDTH = 300, 100_000, 200, 200
_TYPED = re.compile(r"  # ((?:.*?⏎ ?)+)$")
_ENDLESS = ("limit.cpu", "limit.output", "limit.eof", "limit.memory")


def record(finding: Finding, student: Program) -> Trace | None:
    """None unless the program can be made to do again what the finding shows."""
    if finding.work or finding.summary.key == "run.syntax" or finding.kind == "unavailable":
        return None
    is_endless = finding.summary.key in _ENDLESS or finding.error.startswith("RecursionError")
    lines = _ENDLESS_LINES if is_endless else _LINES
    script = statements(finding.calls)
    tape = (
        _of_calls(finding, script, student, lines) if script else _of_run(finding, student, lines)
    )
    return _with_code(tape, script, student) if tape else None


def _with_code(tape: Trace, script: list[str], student: Program) -> Trace | None:
    """Its moments in the student's own files and in the script, with the lines around them."""
    own = student.submission.own_sources()
    texts = {name: source_lines(name, source) for name, source in own.items()} | {"": script}
    moments = [
        _cleaned(moment)
        for moment in tape.moments[:_MAX_MOMENTS]
        if 0 < moment.line <= len(texts.get(moment.file, ()))
        if moment.file or not _is_import(script[moment.line - 1])
    ]
    if not any(moment.file for moment in moments) or len(repr(moments)) > _MAX_CHARACTERS:
        return None
    code = {}
    for file in dict.fromkeys(moment.file for moment in moments):
        visited = {moment.line for moment in moments if moment.file == file}
        listed = _around(visited, student, file, len(texts[file])) if file else visited
        code[file] = {line: _as_shown(file, texts[file], line) for line in sorted(listed)}
    return Trace(moments, tape.is_cut, code)


def statements(lines: Sequence[str]) -> list[str]:
    """A report's script, with each statement's lines together."""
    whole: list[str] = []
    for line in lines:
        if whole and line.startswith((" ", "except", "else", "finally")):
            whole[-1] += "\n" + line
        else:
            whole.append(line)
    return whole


def typed_in(script: Sequence[str]) -> list[str]:
    """The lines that a script's comments say to type."""
    remarks = (remark for line in script for remark in _TYPED.findall(line))
    return [line for remark in remarks for line in re.findall("(.*?)⏎ ?", remark)]


def _of_calls(finding: Finding, script: list[str], student: Program, lines: int) -> Trace | None:
    if finding.forced:
        return None
    # The program is loaded already, and may not be importable by its file's name.
    modules = [name.rpartition("/")[2].removesuffix(".py") for name in student.submission.files]
    own = tuple(f"from {module} import " for module in modules)
    played = ["pass" if line.startswith(own) else line for line in script]
    ending, tape = student.record_calls(played, typed_in(script), lines)
    raised = ending.error.kind if ending.error and ending.error.kind[:1].isupper() else ""
    told = finding.error or finding.got or ""
    is_alike = told.startswith(raised) if raised else not finding.error
    return tape if tape and (is_alike or tape.is_cut) else None


def _of_run(finding: Finding, student: Program, lines: int) -> Trace | None:
    has_run = finding.dialogue or finding.inputs or finding.arguments or finding.error
    if not has_run or (finding.forced and finding.draws is None):
        return None
    again = student.record_run(run_of(finding), lines)
    tape = again.ending.tape if isinstance(again.ending, Traced) else None
    raised = again.ending.error.kind if isinstance(again.ending, Crashed) else ""
    is_alike = finding.error.partition(":")[0] == raised
    return tape if tape and (tape.is_cut or (is_alike and shows_the_same(finding, again))) else None


def _is_import(statement: str) -> bool:
    return statement.startswith(("from ", "import ", "# "))


def _cleaned(moment: Moment) -> Moment:
    return structs.replace(
        moment,
        function=printable(moment.function)[:100],
        depth=min(max(moment.depth, 0), _MAX_MOMENTS),
        changed={printable(name): printable(text) for name, text in moment.changed.items()},
        printed=printable(moment.printed),
        returned=moment.returned and printable(moment.returned),
        raised=printable(moment.raised),
    )


def _around(visited: set[int], student: Program, file: str, length: int) -> set[int]:
    """The whole of each function that ran, and of each statement of the main program."""
    flow = student.language.flow(student.submission.files[file])

    def wholes() -> Iterator[range]:
        for node in filter(None, map(flow.get, visited)):
            while node.kind != "function" and node.parent in flow:
                node = flow[node.parent]
            yield range(node.line, min(node.end, length) + 1)

    listed = visited.union(*wholes())
    return listed if len(listed) <= _MAX_LISTED else visited


def _as_shown(file: str, lines: list[str], line: int) -> tuple[int, str]:
    number = cell_of(lines, line)[1] if file.endswith(".ipynb") else line
    return number, shorten(printable(lines[line - 1]).expandtabs(4).rstrip(), _MAX_WIDTH)
