"""What a student's copy of a supplied class has, and ours lacks."""

from typing import TYPE_CHECKING

from graders.languages.additions import Addition
from graders.languages.java import syntax

if TYPE_CHECKING:
    from tree_sitter import Node


def find(ours: bytes, theirs: bytes) -> tuple[str, list[Addition]]:
    source = syntax.source_text(ours).encode()
    own, additions = syntax.parse(source.decode()), []
    bodies = {syntax.field(n, "name"): n.child_by_field_name("body") for n in own.named_children}
    for node in syntax.parse(syntax.source_text(theirs)).named_children:
        home, body = bodies.get(syntax.field(node, "name")), node.child_by_field_name("body")
        if node.type == "import_declaration":
            name = syntax.text(node).rstrip("; ").rpartition(".")[2]
            additions.append(Addition({name}, syntax.text(node), 0, is_import=True))
        elif home and body:
            end = len(source[: home.end_byte - 1].decode())
            taken = {key for member in home.named_children for key in _signatures(member)}
            fields = {key for member in body.named_children for key in _signatures(member)}
            for member in body.named_children:
                keys = _signatures(member)
                if member.type == "static_initializer":
                    names = {syntax.text(part) for part in syntax.walk(member, "identifier")}
                    keys = {key for key in fields if len(key) == 1 and key[0] in names}
                if keys and not keys & taken:
                    additions.append(
                        Addition({k[0] for k in keys}, syntax.text(member) + "\n", end)
                    )
        elif body:
            at = len(source.decode())
            additions.append(Addition({syntax.field(node, "name")}, "\n" + syntax.text(node), at))
    return source.decode(), additions


def _signatures(member: "Node") -> set[tuple[str, ...]]:
    """A method is known by its parameters' types too, so an overload is an addition."""
    if parameters := member.child_by_field_name("parameters"):
        types = (
            syntax.field(p, "type") + syntax.field(p, "dimensions")
            for p in parameters.named_children
        )
        return {(syntax.field(member, "name"), "()", *("".join(kind.split()) for kind in types))}
    declared = member.children_by_field_name("declarator") or [member]
    return {(name,) for node in declared if (name := syntax.field(node, "name"))}
