"""One fault makes one card, which says where to look."""

from html import unescape

import pytest
from support import SUBMISSIONS, check, edited, grade_path, grader, message, needs

from graders.report import html
from graders.report.problems import problems
from graders.report.text import TextReport
from graders.report.words import Words

PAIR_PAYS_3, SEQUENCE_PAYS_7 = ("return 4", "return 3"), ("return 2", "return 7")


def cards(exercise_id, *edits, only=(), language="python"):
    report = grader(exercise_id).grade(edited(exercise_id, *edits, language=language), only)
    return report, [problem for problem in problems(report) if problem.lead.counts]


def quoted(problem):
    return [place.code for place in problem.finding.marked]


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_wrong_payout_is_one_card_that_quotes_its_line(language):
    if language == "java":
        needs("javac")
    report, [card] = cards("pari", PAIR_PAYS_3, language=language)
    assert (card.lead.id, len(card.others), card.cost) == ("game.pair", 3, 3)
    printer, suspect = quoted(card)
    assert "Bravo" in printer
    assert suspect.startswith("return 3")
    assert card.finding.marked[-1].function == "multiplicateur"
    assert "This line runs here, but in " in message(report, "game.pair")
    assert "Cette ligne est exécutée ici" in message(report, "game.pair", "fr")


def test_two_faults_shown_by_one_line_stay_two_cards():
    _, found = cards("pari", PAIR_PAYS_3, SEQUENCE_PAYS_7)
    assert {card.lead.id: quoted(card)[-1] for card in found} == {
        "game.pair": "return 3",
        "game.sequence": "return 7",
    }


def test_a_wrong_bound_is_one_card():
    report, [card] = cards("pari", ("mise > maximum:", "mise >= maximum:"))
    assert (card.lead.id, report.score) == ("game.stake", 17)
    assert "Le montant doit etre entre" in quoted(card)[0]
    assert "mise >= maximum" in quoted(card)[-1]


def test_games_lost_to_a_wrong_function_are_on_its_card():
    report, [card] = cards("pari", ("abs(carte1 % 13 - carte2 % 13)", "carte1 % 13 - carte2 % 13"))
    assert card.lead.id == "rule.sequence"
    assert "Look at estUneSequence first" in message(report, card.others[0].id)


def test_a_run_with_forced_draws_is_located_too():
    _, [card] = cards("zcasino", ("3 * mise", "7 * mise"))
    assert quoted(card) == ['print(f"Vous avez {solde:.12g} $.")', "return 7 * mise"]


def test_the_caller_of_a_printing_helper_is_quoted():
    helper = (
        "def main()",
        "def dire(*a, **k):\n    __import__('builtins').print(*a, **k)\ndef main()",
    )
    _, [card] = cards("pari", ("  print(", "  dire("), helper, PAIR_PAYS_3, only=["game.pair"])
    assert "Bravo" in quoted(card)[0]


def test_nothing_is_pointed_at_without_a_wrong_line():
    report, _ = cards("zcasino", ('partir) : ", solde)', 'partir) : ", 999)'))
    assert not check(report, "bonus.stake-limit").finding.marked


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("just_begun.py", 9),
        ("no_balance.py", 3),
        ("one_round.py", 3),
        ("balance_never_updated.py", 5),
    ],
)
def test_a_roulette_that_lacks_a_whole_part_gets_one_card(name, count):
    [card] = [
        p for p in problems(grade_path(SUBMISSIONS / "zcasino" / name, "zcasino")) if p.lead.counts
    ]
    assert sum(check.counts for check in (card.lead, *card.others)) == count
    assert bool(card.lead.hint) == (name != "just_begun.py")


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_text_and_page_tell_the_fault_once_with_its_line(lang):
    report, [card] = cards("pari", PAIR_PAYS_3)
    words = Words(lang)
    for shown in (TextReport(report, lang, 120).render(verbose=True), html.render(report, lang)):
        text = " ".join(unescape(shown).split())
        for told in (card.finding.summary, card.finding.clues[0].why):
            assert text.count(" ".join(words(told).split())) == 1
        assert "return 3" in text


def test_lines_that_only_a_long_game_happens_to_reach_are_not_blamed():
    _, [card] = cards("pari", ("and sontMemeCouleur", "or sontMemeCouleur"))
    assert not [code for code in quoted(card) if "input" in code]


def test_a_crash_on_a_question_that_should_not_be_asked_is_on_its_card():
    _, found = cards("pari", ("(PAIRE, SEQUENCE, MEME_COULEUR):", "(PAIRE, SEQUENCE):"))
    assert "structure.calls" in {other.id for other in found[0].others if other.finding.error}
