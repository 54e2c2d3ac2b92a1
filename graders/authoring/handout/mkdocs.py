"""The Markdown of MkDocs, as the plain kind that the site, a terminal and any editor can show."""

import re
import textwrap

FOLDED = "▸"
"""Starts the title of a quotation that was folded away, as a hint is."""
_FRONT_MATTER = re.compile(r"\A\s*---\n(?=[\w-]+ ?:)(?s:(.*?))\n---[ \t]*(?:\n+|\Z)")
_TITLE = re.compile(r"""(?m)^title ?: *["']?(.*?)["']? *$""")
_HEADING = re.compile(r"\s*#[^\S\n]+(.*\w.*)")
_PIECE = re.compile(
    r"""^[ \t]*(?P<fence>`{3,}|~{3,})[^\n`]*\n(?s:.*?)^[ \t]*(?P=fence)
      | ^(?P<margin>[ \t]*)(?P<opener>!!!|\?\?\?\+?|===\+?(?=[ ]"))[^\S\n]*
            (?P<kind>[^\W\d][\w -]*|(?="))(?:"(?P<title>.*)")?[ \t]*$
            (?P<body>(?:\n+(?P=margin)[ \t].*)*)
      | ^(?P<heading>\#+)[\xa0\u202f]
      | (?P<code>`)\#!\w+[ ]
      | ^[ \t]*\{\{[ ]*\w+\((?s:[^{}]*)\)[ ]*\}\}[ \t]*$""",
    re.VERBOSE | re.MULTILINE,
)


def plain(statement: str) -> str:
    """Without its front matter and macros. An admonition or a tab becomes a quotation."""
    if head := _FRONT_MATTER.match(statement):
        statement, title = statement[head.end() :], _TITLE.search(head[1])
        if title and not _HEADING.match(statement):
            statement = f"# {title[1]}\n\n{statement}"
    return _PIECE.sub(_as_plain, statement)


def title_of(statement: str) -> str:
    heading = _HEADING.match(plain(statement))
    return heading[1].strip() if heading else ""


def _as_plain(piece: re.Match[str]) -> str:
    if piece["fence"]:
        return piece[0]
    if piece["opener"]:
        return _quotation(piece)
    return f"{piece['heading']} " if piece["heading"] else piece["code"] or ""


def _quotation(piece: re.Match[str]) -> str:
    title = (piece["title"] or piece["kind"].partition(" ")[0].capitalize()).strip()
    title = f"{FOLDED} {title}" if piece["opener"] == "???" else title
    text = f"**{title}**\n\n" + textwrap.dedent(piece["body"]).strip("\n")
    lines = _PIECE.sub(_as_plain, text).split("\n")
    return "\n".join(f"{piece['margin']}> {line}".rstrip() for line in lines) + "\n"
