"""The sources to compile: those that the program uses, decoded, and lightly rewritten.

Every rewrite keeps the line numbers, and reports quote the original text.
"""

import posixpath
import re
from collections.abc import Collection

from graders.submission import Submission
from graders.text import decode

_NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|""".*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'',
    re.DOTALL,
)
_QUALIFIER = r"(?<![\w.])(?:java\.[a-z.]+\.)?"
_REPLACED = {
    # A JVM with no SecurityManager cannot refuse to exit.
    rf"{_QUALIFIER}(?:System|Runtime\.getRuntime\(\))\.(?:exit|halt)\b": "croupier.Hooks.exit",
    rf"{_QUALIFIER}(?:Thread(?:\.currentThread\(\))?|TimeUnit\.\w+)\.sleep\b": "croupier.Hooks.sleep",
    rf"new {_QUALIFIER}FileInputStream\({_QUALIFIER}FileDescriptor\.in\)": "System.in",
    rf"new {_QUALIFIER}FileOutputStream\({_QUALIFIER}FileDescriptor\.out\)": "System.out",
}


def prepare(submission: Submission, traced: Collection[str]) -> tuple[dict[str, str], list[str]]:
    """The text of each file to compile, and which of them are supplied."""
    own = submission.used_sources()
    texts = {name: _text(data) for name, data in own.items()}
    codes = [_code(text) for text in texts.values()]
    supplied = {}
    for name in submission.supplied:
        if name.endswith(".java"):
            for index, package in enumerate(
                _packages_needing(posixpath.basename(name)[:-5], codes)
            ):
                header = f"package {package};" if package else ""
                supplied[f"{index}:{name}"] = header + _text(submission.files[name])
    rewritten = {name: _rewrite(text, traced) for name, text in texts.items()}
    return rewritten | supplied, list(supplied)


def _text(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", decode(data) or "").lstrip("\ufeff")


def _code(text: str) -> str:
    """With comments and literals blanked, and every position kept."""
    return _NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def _packages_needing(name: str, codes: list[str]) -> list[str]:
    """Wherever the program looks for this class, unless it declares the class there itself."""
    needing, declaring = set(), set()
    for code in codes:
        own = found[1] if (found := re.search(r"\bpackage\s+([\w.]+)\s*;", code)) else ""
        if re.search(rf"\bclass\s+{name}\b", code):
            declaring.add(own)
        imported = re.search(rf"\bimport\s+(?:static\s+)?([\w.]+)\.{name}\b", code)
        needing.add(imported[1] if imported else own)
    return sorted(needing - declaring)


def _rewrite(text: str, traced: Collection[str]) -> str:
    code = _code(text)
    edits = [
        (found.start(), found.end(), new + "\n" * found[0].count("\n"))
        for pattern, new in _REPLACED.items()
        for found in re.finditer(_spaced(pattern), code)
    ]
    for name in traced:
        for header in re.finditer(rf"\b{name}\s*\([^()]*\)\s*(?:throws[\w\s,.]*)?\{{", code):
            edits.append((header.end(), header.end(), f'croupier.Hooks.enter("{name}");'))
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text


def _spaced(pattern: str) -> str:
    """Java allows white space around dots and parentheses."""
    return re.sub(r"\\[.(]", lambda token: rf"\s*{token[0]}\s*", pattern).replace(r"\)", r"\s*\)")
