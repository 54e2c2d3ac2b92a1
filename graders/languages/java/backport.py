"""Lets an older JDK run what Java 25 gives beginners: compact files, `IO` and `import module`."""

import re

from graders.languages.java import syntax

VERSION = 25
_BASE_PACKAGES = (
    *("io", "math", "nio.charset", "nio.file", "security", "text", "time", "time.format"),
    *("time.temporal", "util", "util.concurrent", "util.concurrent.atomic", "util.function"),
    *("util.random", "util.regex", "util.stream"),
)
_BASE = "".join(f"import java.{package}.*;" for package in _BASE_PACKAGES)
# The parser does not know this form.
_MODULE_IMPORT = re.compile(r"^[ \t]*import[ \t]+module[ \t]+java\.(base|se)[ \t]*;", re.MULTILINE)
_HEADERS = ("import_declaration", "package_declaration")


def backport(text: str, has_own_io: bool) -> str:
    """The same program, on the same lines."""
    text = _MODULE_IMPORT.sub(_BASE, text)
    root, source = syntax.parse(text), text.encode()
    code = [node for node in root.named_children if not node.is_extra and node.type not in _HEADERS]
    if not code or root.has_error:
        return text
    before = after = ""
    if not has_own_io and any(syntax.text(n) == "IO" for n in syntax.walk(root, "identifier")):
        before = "import _croupier.IO;"
    if any(n.type == "method_declaration" and syntax.field(n, "name") == "main" for n in code):
        before, after = f"{before}{_BASE}final class Main_ {{", "\n}"
    start = code[0].start_byte
    text = source[:start].decode() + before + source[start:].decode() + after
    return text.replace("java.lang.IO.", "_croupier.IO.").replace("import java.lang.IO;", "")
