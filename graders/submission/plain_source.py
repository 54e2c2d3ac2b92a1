"""Source as plain text, for searching its words."""

import re

from graders.text import fold

_MAX_READ = 200_000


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


def gist(text: str) -> str:
    """Without its opening docstring, its lines of comment, nor any spacing."""
    text = re.sub(r'(?s)\A\s*""".*?"""', "", text)
    return "".join(re.sub(r"(?m)^[ \t]*(#|//).*", "", text).split())


def plain_name(name: str) -> str:
    return fold(name).replace("_", "")
