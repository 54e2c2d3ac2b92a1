"""The evidence that a test fails: the calls that it made, what it expected and what it got."""

import ast
import re
import traceback
from contextlib import suppress
from pathlib import Path
from types import FrameType

from msgspec import structs

from graders.checks import failures
from graders.checks.pytests.channel import Channel, Comparison, Halt
from graders.checks.pytests.journal import Line
from graders.checks.pytests.standins import is_stand_in
from graders.results import Finding, Phrase, say
from graders.text import printable, shorten

_EQUALITIES = re.compile(r"assert(?!Not)(\w*Equals?|Is)$")
_CONSTANTS = {"assertTrue": True, "assertFalse": False, "assertIsNone": None}
_UNRAISED = re.compile(r"DID NOT RAISE (?:<class ')?([\w.]+)|^(\w+) not raised")
_MAX_CLAIM = 240


def finding(error: BaseException, channel: Channel) -> Finding:
    journal, program = channel.journal, channel.program
    claim, message = _claim(error, channel.root)
    for raised, failure in channel.raised:
        if raised is error:
            crash = failures.of_failure(failure, program)
            return structs.replace(crash, calls=journal.script(program))
    if unraised := _UNRAISED.search(_text(error)):
        name = (unraised[1] or unraised[2]).rpartition(".")[2]
        summary = say("call.should-raise", error=name)
        return Finding(summary=summary, calls=journal.script(program), cause=_cause(journal.last))
    compared = (
        _of_unittest(error) or channel.compared if isinstance(error, AssertionError) else None
    )
    channel.compared = None
    found = (compared and _difference(channel, compared)) or _unmet(channel, claim, compared)
    notes = [say("tests.equals-anything")] if journal.is_indiscriminate else []
    if not isinstance(error, AssertionError) and type(error).__name__ != "Failed":
        notes.append(say("tests.broke", error=brief(error)))
    if message or type(error).__name__ == "Failed":
        notes.append(say("tests.message", text=message or shorten(_text(error), _MAX_CLAIM)))
    given = {name: text.encode("latin-1") for name, text in journal.files.items() if text}
    files = {name.rpartition("/")[2]: data for name, data in given.items()}
    return structs.replace(found, notes=[*found.notes, *notes], files=files)


def _difference(channel: Channel, compared: Comparison) -> Finding | None:
    """Where one side comes straight from the program."""
    journal = channel.journal
    sides = (compared.left, compared.right), (compared.right, compared.left)
    for got, wanted in sides:
        if type(got) is str and journal.printed and got.strip() == journal.printed.strip():
            name, calls = _called(journal.last), journal.script(channel.program)
            summary = say("call.wrong-print", name=name)
            return _with_values(
                Finding(summary=summary, calls=calls, cause=_cause(journal.last)),
                channel,
                wanted,
                got,
            )
    given = [(line, got, wanted) for got, wanted in sides if (line := journal.giving(got))]
    if len(given) == 2:
        # What the program gave long before, such as one of its constants, is what is expected.
        given = [one for one in given if one[0] is journal.last and one[0].operation == "call"]
    if len(given) != 1 or is_stand_in(given[0][2]):
        return None
    line, got, wanted = given[0]
    found = Finding(
        summary=_summary(line, got, has_printed=bool(journal.printed.strip())),
        calls=journal.script(channel.program, line, shows=True),
        notes=[say("call.any-order")] if compared.any_order else [],
        cause=_cause(line),
    )
    return _with_values(found, channel, wanted, got)


def _with_values(found: Finding, channel: Channel, wanted: object, got: object) -> Finding:
    return structs.replace(found, expected=_shown(channel, wanted), got=_shown(channel, got))


def _summary(line: Line, got: object, has_printed: bool) -> Phrase:
    if line.operation != "call":
        return say("call.differs")
    if got is None:
        return say("call.prints-instead" if has_printed else "call.none", name=_called(line))
    return say("call.wrong-result", name=_called(line))


def _unmet(channel: Channel, claim: str, compared: Comparison | None) -> Finding:
    journal, notes = channel.journal, []
    last = journal.last
    shows = bool(last and not last.has_raised and not is_stand_in(last.value))
    if last and last.has_raised:
        notes.append(say("tests.raises", error=brief(last.value)))
    elif last and shows and not (last.value is None and journal.printed):
        notes.append(say("tests.gives", value=last.shown))
    elif journal.printed:
        shows = False
        notes.append(say("tests.prints", text=journal.show(journal.printed)))
    calls = journal.script(channel.program, last, shows)
    if compared:
        left, right = _shown(channel, compared.left), _shown(channel, compared.right)
        notes.append(say("tests.compares", left=left, right=right))
    summary = say("call.assertion", claim=claim)
    return Finding(summary=summary, calls=calls, notes=notes, cause=_cause(last))


def _shown(channel: Channel, value: object) -> str:
    if is_stand_in(value):
        with suppress(Exception, Halt):
            if " at 0x" not in (text := repr(value)):
                return shorten(printable(text), _MAX_CLAIM)
        return f"<{type(value).__name__}>"
    return channel.journal.show(value)


def _called(line: Line | None) -> str:
    return line.source.partition("(")[0].rpartition(".")[2] if line else ""


def _cause(line: Line | None) -> str:
    """That of the checks on generated inputs too, so that one function is told of once."""
    if not (line and line.names):
        return ""
    name = min(line.names)
    return f"calls:{name}:False" if _called(line) == name or not line.operation else ""


def _of_unittest(error: BaseException) -> Comparison | None:
    """The arguments of the `assert…` method that the test called."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    frame = next((f for f in frames if _is_assertion(f)), None)
    if frame is None:
        return None
    name, code = frame.f_code.co_name, frame.f_code
    values = [frame.f_locals[own] for own in code.co_varnames[1 : code.co_argcount]]
    if name in _CONSTANTS:
        return Comparison(values[0], _CONSTANTS[name])
    is_equality = _EQUALITIES.match(name) and "Greater" not in name and "Less" not in name
    return Comparison(values[0], values[1], "Count" in name) if is_equality else None


def _is_assertion(frame: FrameType) -> bool:
    return "__unittest" in frame.f_globals and frame.f_code.co_name.startswith("assert")


def _claim(error: BaseException, root: Path) -> tuple[str, str]:
    """The statement of the tests that failed, and the message that the teacher gave it."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(root)]
    if not own:
        return shorten(printable(_text(error)), _MAX_CLAIM), ""
    tree, line = ast.parse(Path(own[-1].filename).read_bytes()), own[-1].lineno or 0
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    node = [s for s in statements if s.lineno <= line <= (s.end_lineno or 0)][-1]
    if isinstance(node, ast.Assert):
        message = _text(error).partition("\nassert ")[0] if node.msg else ""
        return shorten(ast.unparse(node.test), _MAX_CLAIM), shorten(printable(message), _MAX_CLAIM)
    text = ast.unparse(node).partition("\n")[0].removesuffix(":").replace("self.assert", "assert")
    return shorten(text, _MAX_CLAIM), _unittest_message(error)


def _unittest_message(error: BaseException) -> str:
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    message = next((f.f_locals.get("msg") for f in frames if _is_assertion(f)), None)
    return shorten(printable(message), _MAX_CLAIM) if isinstance(message, str) else ""


def _text(error: BaseException) -> str:
    with suppress(Exception, Halt):
        return printable(str(error))
    return ""


def brief(error: BaseException) -> str:
    text = f"{type(error).__name__}: {_text(error)}".partition("\n")[0].removesuffix(": ")
    return shorten(printable(text), _MAX_CLAIM)
