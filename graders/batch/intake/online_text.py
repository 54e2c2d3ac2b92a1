"""A program typed or pasted into a platform's text editor, which saves it as HTML."""

import re
import textwrap
from html.parser import HTMLParser

_BLOCKS = {"p", "div", "pre", "li", "tr", "h2", "h3", "h4", "h5"}
# Canvas heads the text with the assignment's title and the student's name.
_NOT_TEXT = {"title", "style", "script", "h1"}
_JAVA = re.compile(
    r"^[ \t]*(public\s+)?(final\s+)?class\s+(\w{1,80})\b[^:\n]{0,200}\s*\{", re.MULTILINE
)


def as_program(html: str) -> tuple[str, bytes]:
    """A file's name and content."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    text = textwrap.dedent("".join(reader.parts).replace("\xa0", " ")).strip("\n") + "\n"
    java = _JAVA.search(text)
    return f"{java[3]}.java" if java else "onlinetext.py", text.encode()


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._open: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open.add(tag)
        if tag == "br":
            self.parts.append("\n")
        elif tag in _BLOCKS:
            self._end_line()

    def handle_endtag(self, tag: str) -> None:
        self._open.discard(tag)
        if tag in _BLOCKS:
            self._end_line()

    def handle_data(self, data: str) -> None:
        data = data.replace("\r\n", "\n")
        if "pre" not in self._open and self._is_at_line_start():
            # Line ends after a tag only lay the HTML out.
            data = data.removeprefix("\n") if data.strip(" \t\n") or "\n" not in data else ""
        if data and not self._open & _NOT_TEXT:
            self.parts.append(data)

    def _is_at_line_start(self) -> bool:
        return not self.parts or self.parts[-1].endswith("\n")

    def _end_line(self) -> None:
        if not self._is_at_line_start():
            self.parts.append("\n")
