"""From overrides.yaml as teachers type it to YAML that means the same, line for line.

To YAML, `#` ends a comment's text, `: ` is an error in it, and `12,5` is two things.
"""

import json
import re

_KEYS = "checks|adjust|mark|comment|exercises|author|extension|days-late"
_BLOCK_COMMENT = re.compile(r"(?P<indent> *)comment\s*:\s*(?P<text>.*)")
_FLOW_COMMENT = re.compile(r"(?P<head>\s*[^\s#].*?[{,]\s*|\s*\{\s*)comment\s*:\s*(?P<text>.*)")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')(\s*[,}].*|\s+#.*|\s*)""", re.DOTALL)
_BLOCK_MARK = re.compile(r"[|>][+-]?\d?(\s+#.*)?\s*")
_REMARK = re.compile(r"\s{2,}# .*")


def as_yaml(text: str) -> str:
    lines, done = re.split(r"\r\n?|\n", text), list[str]()
    while len(done) < len(lines):
        line = re.sub(r"^[ \xa0]+", lambda indent: " " * len(indent[0]), lines[len(done)])
        if comment := _BLOCK_COMMENT.fullmatch(line):
            more = _continuation(lines, len(done) + 1, len(comment["indent"]))
            done += _block_comment(comment["indent"], comment["text"], more)
        elif flow := _FLOW_COMMENT.fullmatch(line):
            done.append(_flow_comment(flow["head"], flow["text"]))
        else:
            done.append(_plain(line))
    return "\n".join(done)


def _continuation(lines: list[str], start: int, indent: int) -> list[str]:
    end = start
    for index in range(start, len(lines)):
        if lines[index].strip():
            if len(lines[index]) - len(lines[index].lstrip(" ")) <= indent:
                break
            end = index + 1
    return lines[start:end]


def _block_comment(indent: str, text: str, more: list[str]) -> list[str]:
    whole = "\n".join([text, *more]).strip()
    quoted = _QUOTED.fullmatch(whole)
    if _BLOCK_MARK.fullmatch(text) or (quoted and not quoted[2].lstrip().startswith((",", "}"))):
        return [f"{indent}comment: {text}", *more]
    # A key that was indented too far is left for YAML to refuse.
    if any(re.match(rf"\s*({_KEYS})\s*:", line) for line in more):
        return [f"{indent}comment: {text}", *more]
    parts = [_REMARK.sub("", line.strip()) for line in (text, *more)]
    folded = "\n".join(" ".join(p.split("\n")) for p in "\n".join(parts).strip().split("\n\n"))
    return [f"{indent}comment: {_quoted(folded)}", *[""] * len(more)]


def _flow_comment(head: str, text: str) -> str:
    """In braces, the text runs to the next key, or to the braces that end the line."""
    depth = head.count("{") - head.count("}")
    ending = rf",\s*(?:{_KEYS})\s*:.*|(?:\}}\s*){{1,{max(depth, 1)}}},?(?:\s+#.*)?\s*"
    if quoted := _QUOTED.fullmatch(text):
        return f"{_plain(head)}comment: {quoted[1]}{_plain(quoted[2])}"
    found = re.fullmatch(rf"(.*?)\s*({ending})", text)
    if not found or re.search(r"\},[^{}]*:\s*\{", found[1]):  # The next student is on this line.
        return f"{_plain(head)}comment: {text}"
    return f"{_plain(head)}comment: {_quoted(found[1])}{_plain(found[2])}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _plain(line: str) -> str:
    line = re.sub(r"[\xa0\u202f]", " ", line)
    line = re.sub(rf"\b({_KEYS}) *:(?=[^\s:])", r"\1: ", line)
    line = re.sub(r"(: +)[−–](?=\d)", r"\1-", line)
    return re.sub(r"""(?<!author)(: +["']?[+-]?\d+),(\d+)(?=["']?\s*($|[,}#]))""", r"\1.\2", line)
