import subprocess
import sys

import pytest
from support import check, edited, grader, write

from graders import read_svg

SVG = '<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">{}</svg>'


@pytest.mark.parametrize(
    ("exercise_id", "edit", "check_id", "at_most"),
    [
        (
            "blackjack",
            ("self.paquet.pop(0)", "self.paquet.pop(len(joueur.main) > 0)"),
            "game.table",
            12,
        ),
        ("dessin", ("self.y += dy", "self.y += abs(dy)"), "game.editing", 7),
        ("bataille-partie", ("posees += 2", "posees += 1"), "game.steps", 6),
    ],
)
def test_a_machines_fault_is_a_short_script_that_runs(
    tmp_path, exercise_id, edit, check_id, at_most
):
    program = edited(exercise_id, edit)
    finding = check(grader(exercise_id).grade(program, [check_id]), check_id).finding
    assert len(finding.calls) <= at_most
    write(program, tmp_path)
    for name in program.supplied:
        (tmp_path / name).write_bytes(program.files[name])
    script = "\n".join(finding.calls)
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert sorted(printed.strip()) == sorted(finding.got)


@pytest.mark.parametrize(
    "element",
    [
        '<rect height="4.0" width="3" y="2" x="1" rx="1"/>',
        '<polygon points="4,6 1,6 1,2 4,2"/>',
        '<path d="M1 2h3v4H1z"/>',
        '<g transform="translate(1 2) scale(.5)"><rect width="6" height="8"/></g>',
        '<defs><rect id="r" width="3" height="4"/></defs><use x:href="#r" x="1" y="2"/>',
    ],
)
def test_equal_geometry_reads_the_same(element):
    (figure,) = read_svg(SVG.format(element).encode()).figures
    assert (figure.kind, figure.corners) == ("rectangle", pytest.approx((1, 2, 4, 6)))


@pytest.mark.parametrize(
    "text",
    [
        "<html/>",
        SVG.format("<rect>"),
        SVG.format('<g id="a"><use x:href="#a"/></g>'),
        SVG.format("<g>" * 100 + "</g>" * 100),
        '<!DOCTYPE svg [<!ENTITY e SYSTEM "secret.txt">]>' + SVG.format("&e;"),
    ],
)
def test_unsafe_or_broken_svg_is_refused(text):
    with pytest.raises(ValueError, match=r"\w"):
        read_svg(text.encode())
