"""Examples of calls, in the notation of Python's console: `>>> f(1)`, then what it shows."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

FILE_NAME, FOUND_FILE = "examples.txt", "found.txt"
"""The teacher's examples, and the inputs that were found to catch mutants."""
_PROMPT = re.compile(r"[ \t>*]*?(?:>>>|jshell>)(?: (.*)|([^\s>].*))?$")
_HIDDEN = "# hidden"
_MORE = re.compile(r"[ \t*]*\.\.\.(?: (.*))?$")
_END = re.compile(r"""\s*(?:$|```|~~~|\$ |\*/|\"{3}|'{3})""")


class Step(Struct, frozen=True):
    source: str
    output: str = ""
    """What the teacher says that it shows, if anything."""
    line: int = 1

    @property
    def typed(self) -> tuple[str, ...]:
        """What is typed while it runs: `«9»` at the end of a line of output, or `# 9⏎` after it."""
        remark = self.source.rpartition("  # ")[2] if "  # " in self.source else ""
        shown = re.findall(r"(?m)«(.*)»[ \t]*$", self.output)
        return tuple(re.findall(r"(.*?)⏎ ?", remark) or map(str.strip, shown))


class Example(Struct, frozen=True):
    steps: tuple[Step, ...]
    origin: str = ""
    is_firm: bool = True
    """False for a call that was merely seen in prose or in a demo, and may be no example at all."""
    is_hidden: bool = False
    """It counts in a mark, and students never receive it. A line `# hidden` comes just before it."""


def read(text: str, origin: str = "", first_line: int = 1) -> Iterator[Example]:
    """A blank line ends an example. Whatever else the text holds is passed over."""
    steps: list[Step] = []
    margin, is_javadoc, is_hidden = 0, False, False
    lines = text.replace("\xa0", " ").replace("\u202f", " ").expandtabs(4).splitlines()
    for number, line in enumerate([*lines, ""], first_line):
        if prompt := _PROMPT.match(line):
            margin = max(line.rfind(">>>", 0, prompt.start(prompt.lastindex or 0) + 3), 0)
            is_javadoc = line.lstrip().startswith("*")
            if source := (prompt[1] or prompt[2] or "").strip():
                steps.append(Step(source, "", number))
        elif not steps or _ends(line, is_javadoc):
            yield from [Example(tuple(steps), origin, is_hidden=is_hidden)] if steps else []
            steps, is_hidden = [], line.strip() == _HIDDEN
        else:
            last, more = steps[-1], _MORE.match(line)
            if more and not last.output:
                steps[-1] = Step(f"{last.source}\n{more[1] or ''}".rstrip(), "", last.line)
            else:
                shown = line[margin:] if not line[:margin].strip(" *>") else line.lstrip()
                steps[-1] = Step(last.source, f"{last.output}{shown.rstrip()}\n", last.line)


def _ends(line: str, is_javadoc: bool) -> bool:
    return bool(_END.match(line)) or line.strip() in (_HIDDEN, "*" if is_javadoc else "")


def write(examples: Iterable[Example]) -> str:
    def written(step: Step) -> str:
        output = "".join(f"{line or '<BLANKLINE>'}\n" for line in step.output.splitlines())
        return ">>> " + step.source.replace("\n", "\n... ") + f"\n{output}"

    return "\n".join(
        f"{_HIDDEN}\n" * example.is_hidden + "".join(map(written, example.steps))
        for example in examples
    )
