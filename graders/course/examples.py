"""Examples of calls, in the notation of Python's console: `>>> f(1)`, then what it shows."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

FILE_NAME, FOUND_FILE = "examples.txt", "found.txt"
"""The teacher's examples, and the inputs that were found to catch mutants."""
_PROMPT = re.compile(r"[ \t>*]*?(?P<sign>>>>|jshell>|In ?\[\d*\] ?:)(?P<source>[^>].*)?$")
_RESULT = re.compile(r"^[$\w]+ ==> |^Out ?\[\d*\] ?: ?")
HIDDEN = "# hidden"
_MORE = re.compile(r"[ \t*]*(?:\.\.\.:?|…)(?: (.*))?$")
_TEXT_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*""")
_END = re.compile(r"""\s*(?:$|```|~~~|\$ |\*/|\"{3}|'{3})""")


class Step(Struct, frozen=True):
    source: str
    output: str = ""
    """What the teacher says that it shows, if anything."""
    line: int = 1
    origin: str = ""
    written: str = ""
    """As the teacher wrote it, once `source` has been put into Python's syntax."""

    @property
    def typed(self) -> tuple[str, ...]:
        """What is typed while it runs: `«9»` at the end of a line of output, or `# 9⏎` after it."""
        remark = self.source.rpartition("  # ")[2] if "  # " in self.source else ""
        shown = re.findall(r"(?m)«(.*)»[ \t]*$", self.output)
        return tuple(re.findall(r"(.*?)⏎ ?", remark) or map(str.strip, shown))


class Example(Struct, frozen=True):
    steps: tuple[Step, ...]
    is_firm: bool = True
    """False for a call that was merely seen in prose or in a demo, and may be no example at all."""
    is_hidden: bool = False
    """It counts in a mark, and students never receive it. A line `# hidden` comes just before it."""


def read(text: str, origin: str = "", first_line: int = 1) -> Iterator[Example]:
    """A blank line ends an example. Whatever else the text holds is passed over."""
    steps: list[Step] = []
    margin, is_javadoc, is_hidden = 0, False, False
    for number, line in enumerate([*lines_of(text), ""], first_line):
        if prompt := _PROMPT.match(line):
            margin, is_javadoc = prompt.start("sign"), line.lstrip().startswith("*")
            if source := (prompt["source"] or "").strip():
                steps.append(Step(source, "", number, origin))
        elif not steps or _ends(line, is_javadoc):
            yield from [Example(tuple(steps), is_hidden=is_hidden)] if steps else []
            steps, is_hidden = [], line.strip() == HIDDEN
        else:
            shown = line[margin:] if not line[:margin].strip(" *>") else line.lstrip()
            steps[-1] = _extended(steps[-1], shown.rstrip())


def lines_of(text: str) -> list[str]:
    return text.replace("\xa0", " ").replace("\u202f", " ").expandtabs(4).splitlines()


def is_unfinished(source: str) -> bool:
    """Whether a bracket is still open, or it ends with a backslash."""
    code = _TEXT_OR_COMMENT.sub("", source)
    return code.endswith("\\") or sum(map(code.count, "([{")) > sum(map(code.count, ")]}"))


def _extended(step: Step, line: str) -> Step:
    """People leave out the `...` before the rest of a long line, or of a loop."""
    if not step.output:
        if more := _MORE.match(line):
            return structs.replace(step, source=f"{step.source}\n{more[1] or ''}".rstrip())
        if is_unfinished(step.source) or _takes_into_its_block(step.source, line):
            return structs.replace(step, source=f"{step.source}\n{line}")
        # jshell repeats what a declaration has stored, which is no result.
        if (echo := re.match(r"(\w+) ==> ", line)) and re.search(
            rf"\b{echo[1]} *=(?!=)", step.source
        ):
            return step
    return structs.replace(step, output=f"{step.output}{_RESULT.sub('', line)}\n")


def _takes_into_its_block(source: str, line: str) -> bool:
    """With no dots, a block is further in than `>>> ` is long."""
    head, *body = source.split("\n")
    return head.endswith(":") and (not body or all(one[:5].isspace() for one in (*body, line)))


def _ends(line: str, is_javadoc: bool) -> bool:
    return bool(_END.match(line)) or line.strip() in (HIDDEN, "*" if is_javadoc else "")


def write(examples: Iterable[Example]) -> str:
    def written(step: Step) -> str:
        output = "".join(f"{line or '<BLANKLINE>'}\n" for line in step.output.splitlines())
        return ">>> " + step.source.replace("\n", "\n... ") + f"\n{output}"

    return "\n".join(
        f"{HIDDEN}\n" * example.is_hidden + "".join(map(written, example.steps))
        for example in examples
    )
