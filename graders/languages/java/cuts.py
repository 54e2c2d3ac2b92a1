"""Takes the body of a method or a constructor that does not compile out of a Java file.

Its header stays, so the rest means what it did, and javac still has the last word on all of it.
"""

from graders.languages.java import syntax
from graders.languages.java.declarations import ROUTINES
from graders.languages.language import Cut


def cut(source: bytes, line: int) -> Cut | None:
    text = syntax.source_text(source)
    for method in syntax.walk(syntax.parse(text), *ROUTINES):
        body = method.child_by_field_name("body")
        if not (body and syntax.line(body) <= line <= body.end_point[0] + 1):
            continue
        name, code, whole = syntax.field(method, "name"), syntax.text(body), text.encode()
        if body.children[-1].is_missing or text.count("{") != text.count("}"):
            return None  # Where the method ends would be a guess.
        # A constructor has to start by calling its parent's.
        parent = next(syntax.walk(body, "explicit_constructor_invocation"), None)
        start = code.encode()[: parent.end_byte - body.start_byte].decode() if parent else "{"
        lines = "\n" * (code.count("\n") - start.count("\n"))
        stub = f'{start}throw new NoSuchMethodError("{name}");{lines}}}'
        return Cut(whole[: body.start_byte] + stub.encode() + whole[body.end_byte :], name)
    return None
